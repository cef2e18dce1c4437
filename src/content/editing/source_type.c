// Reads a typed line as a path through the field tables and then a value, and makes of that what
// someone might have written in a file. Whether the value is good is left to normalizing.
#include "base/text.h"
#include "content/editing/source.h"
#include "content/files/normalize.h"
#include "content/kinds/direction.h"
#include "content/lineage.h"
#include "respell.h"

#include <ctype.h>
#include <string.h>

typedef struct Typing {
    const Content *content;
    const Definition *definition;
    Typed *typed;
    const char *rest;
    Buffer word;
    const Shape **records; // an array of those that the line is inside, the definition's first
    bool asking;
} Typing;

// One value of the source: the definition's own, which may be NULL and is replaced as the line is
// read, and what the layers above give for it.
typedef struct Slot {
    json_t *own;
    Givens inherited;
} Slot;

static bool type_field(Typing *typing, const Field *field, Slot *slot);

static void replace(Slot *slot, json_t *value) {
    json_decref(slot->own);
    slot->own = value;
}

// A word ends at a space or a comma, or is in quotes. Returns what follows it.
static const char *read_word(const char *text, Buffer *word) {
    const char *closing = *text && strchr("'\"", *text) ? strchr(text + 1, *text) : NULL;
    const char *end = closing ? closing : text + strcspn(text, " ,");
    buffer_truncate(word, 0);
    buffer_append(word, text + (closing != NULL), (size_t)(end - text) - (closing != NULL));
    end += closing != NULL;
    return end + strspn(end, " ,");
}

static const char *take_word(Typing *typing) {
    typing->rest = read_word(typing->rest, &typing->word);
    return buffer_text(&typing->word);
}

static bool take_if(Typing *typing, const char *wanted) {
    const char *after = read_word(typing->rest, &typing->word);
    const bool found = text_equal(buffer_text(&typing->word), wanted);
    if (found) {
        typing->rest = after;
    }
    return found;
}

// The field whose name the text starts with, as a whole word; `after` is set to what follows.
static const Field *field_at(const Shape *shape, const char *text, const char **after) {
    EACH_OF (field, shape->fields, shape->count) {
        const size_t length = strlen(field->name);
        if (text_starts_with(text, field->name) && strchr(" .,=", text[length])) {
            *after = text + length + strspn(text + length, text[length] == '.' ? "." : " ,=");
            return field;
        }
    }
    return NULL;
}

static bool is_text(const Field *field) {
    return field->type == VALUE_TEXT || field->type == VALUE_CODE;
}

// Whether the text starts with a field of the list that a record's bare value stands for.
static bool begins_shorthand(const Shape *shape, const char *text) {
    const char *after = NULL;
    return shape->shorthand && shape->fields->shape && field_at(shape->fields->shape, text, &after);
}

static bool begins_inner_field(const Typing *typing, const char *text) {
    const char *after = NULL;
    for (size_t i = 1; i < arrlenu(typing->records); i++) {
        if (field_at(typing->records[i], text, &after) ||
            begins_shorthand(typing->records[i], text)) {
            return true;
        }
    }
    return false;
}

// Words end only at a comma and another field. A formula or an amount cannot have prose in it, so
// it also ends at any other comma, or where a field follows a finished value.
static bool ends_phrase(const Typing *typing, const Field *field, const char *end) {
    const char *next = text_skip_spaces(end + 1);
    const char *after = NULL;
    if (field->type != VALUE_FORMULA && field->type != VALUE_MONEY) {
        return *end == ',' && begins_inner_field(typing, next);
    }
    const size_t digits = strspn(next, "0123456789");
    return *end == ',' ? field->type == VALUE_FORMULA || digits == 0 || next[digits] == '*'
                       : *end == ' ' && (isalnum((unsigned char)end[-1]) || end[-1] == ')') &&
                             field_at(arrlast(typing->records), next, &after);
}

// A value that may be of several words.
static json_t *take_phrase(Typing *typing, const Field *field) {
    const char *end = typing->rest;
    for (int depth = 0;
         *end && (depth > 0 || end == typing->rest || !ends_phrase(typing, field, end)); end++) {
        depth += (*end == '(') - (*end == ')');
    }
    json_t *phrase = json_stringn(typing->rest, (size_t)(end - typing->rest));
    typing->rest = end + strspn(end, " ,");
    return phrase;
}

// Takes over a string, and gives the flag or number that it spells, if that is wanted.
static json_t *interpret(json_t *string, bool flags, bool numbers) {
    static const char *const answers[] = {"off", "on", "no", "yes", "false", "true", NULL};
    const int answer = flags ? text_index(answers, json_string_value(string)) : -1;
    json_t *meant = answer >= 0 ? json_boolean(answer % 2)
                    : numbers   ? json_loads(json_string_value(string), JSON_DECODE_ANY, NULL)
                                : NULL;
    if (!meant || json_is_object(meant) || json_is_array(meant) || json_is_null(meant)) {
        json_decref(meant);
        return string;
    }
    json_decref(string);
    return meant;
}

static json_t *take_scalar(Typing *typing, const Field *field) {
    switch (field->type) {
    case VALUE_TEXT:
    case VALUE_CODE:
        return take_phrase(typing, field);
    case VALUE_LINE:
    case VALUE_LITERAL:
        return interpret(take_phrase(typing, field), field->when_true, false);
    case VALUE_MONEY:
    case VALUE_FORMULA:
    case VALUE_ATTRIBUTE:
        return interpret(take_phrase(typing, field), field->type == VALUE_ATTRIBUTE,
                         field->type != VALUE_MONEY);
    default:
        return interpret(json_string(take_word(typing)), field->type == VALUE_FLAG, false);
    }
}

static void enter(Typing *typing, const char *name) {
    buffer_printf(&typing->typed->path, "%s%s", typing->typed->path.length > 0 ? " " : "", name);
}

// The line has stopped here.
static bool stop(Typing *typing, const Field *field, Slot *slot) {
    Typed *typed = typing->typed;
    const json_t *present = slot->own ? slot->own
                            : slot->inherited.count > 0
                                ? slot->inherited.at[slot->inherited.count - 1].json
                                : NULL;
    buffer_add(&typed->present, json_is_string(present) ? json_string_value(present) : "");
    if (typed->unsets) {
        replace(slot, NULL);
    } else if (typed->text && is_text(field)) {
        replace(slot, json_string(typed->text));
    } else {
        typed->asked = field;
        typing->asking = true;
    }
    return true;
}

// A flag with no value is a question, unless the line has `stated` something of this record.
static bool type_member(Typing *typing, const Shape *shape, const Field *field, Slot *record,
                        bool stated) {
    Slot member = {.own = json_incref(json_object_get(record->own, field->name))};
    decode_gather_field(shape, field, &record->inherited, &member.inherited);
    const size_t mark = typing->typed->path.length;
    enter(typing, field->name);
    const bool bare_flag = stated && field->type == VALUE_FLAG &&
                           (!*typing->rest || begins_inner_field(typing, typing->rest));
    if (bare_flag) {
        member.own = json_true();
    }
    const bool good = bare_flag || type_field(typing, field, &member);
    EACH_OF (other, shape->fields, field->rules & FIELD_ALTERNATIVE ? shape->count : 0) {
        if (other->rules & FIELD_ALTERNATIVE) {
            json_object_del(record->own, other->name);
        }
    }
    if (member.own) {
        json_object_set_new(record->own, field->name, member.own);
    } else {
        json_object_del(record->own, field->name);
    }
    buffer_truncate(&typing->typed->path, typing->asking ? typing->typed->path.length : mark);
    return good;
}

static bool refuse_field(Typing *typing, const Shape *shape) {
    const char **names = NULL;
    EACH_OF (field, shape->fields, shape->count) {
        arrput(names, field->name);
    }
    arrput(names, NULL);
    Buffer choices = {0};
    text_add_choices(&choices, names);
    const char *word = take_word(typing);
    error_set(&typing->typed->error, "%s: expected %s, not '%.*s'",
              buffer_text(&typing->typed->path), choices.bytes, CLIPPED(word, 40));
    buffer_free(&choices);
    arrfree(names);
    return false;
}

// Reads "2*" before an entry that has a count.
static void take_count(Typing *typing, const Shape *shape, Slot *record) {
    const size_t digits = strspn(typing->rest, "0123456789");
    const char *after = NULL;
    if (digits > 0 && typing->rest[digits] == '*' && field_at(shape, "count", &after)) {
        json_object_set_new(record->own, "count", json_stringn(typing->rest, digits));
        typing->rest = text_skip_spaces(typing->rest + digits + 1);
    }
}

// Reads fields and their values until something else comes. A `fresh` one is an entry of a list,
// which also ends where the next begins.
static bool type_record(Typing *typing, const Shape *shape, Slot *slot, bool fresh) {
    if (!json_is_object(slot->own)) {
        json_t *record = json_object();
        json_object_set(record, shape->fields[0].name, json_is_null(slot->own) ? NULL : slot->own);
        replace(slot, record);
    }
    take_count(typing, shape, slot);
    arrput(typing->records, shape);
    bool good = true;
    for (bool first = true; good && (first || (*typing->rest && !typing->asking)); first = false) {
        // Where a text may stand, a capital begins that and not a field.
        const bool prose = first && shape->shorthand && is_text(shape->fields) &&
                           isupper((unsigned char)*typing->rest);
        const char *after = typing->rest;
        const Field *field = prose ? NULL : field_at(shape, typing->rest, &after);
        const bool begins_next =
            field && fresh && (field->rules & FIELD_ALTERNATIVE || field == shape->fields);
        if (!first && (field ? begins_next : !begins_shorthand(shape, typing->rest))) {
            break;
        }
        typing->rest = after;
        if (field && field->type == VALUE_REFERENCE) {
            take_count(typing, shape, slot);
        }
        good = field || shape->shorthand ? type_member(typing, shape, field ? field : shape->fields,
                                                       slot, fresh || !first)
                                         : refuse_field(typing, shape);
    }
    ARRAY_TRUNCATE(typing->records, arrlenu(typing->records) - 1);
    return good;
}

static bool type_one(Typing *typing, const Field *field, Slot *slot, bool fresh) {
    const bool record = field->type == VALUE_RECORD;
    if (!*typing->rest && !(record && field->shape->shorthand && is_text(field->shape->fields) &&
                            !typing->typed->unsets)) {
        return stop(typing, field, slot);
    }
    if (record) {
        return type_record(typing, field->shape, slot, fresh);
    }
    replace(slot, take_scalar(typing, field));
    return true;
}

// A list that is inherited is copied when it is first changed.
static void own_list(const Typing *typing, const Field *field, Slot *slot) {
    const Given *above =
        slot->inherited.count > 0 ? &slot->inherited.at[slot->inherited.count - 1] : NULL;
    if (!json_is_array(slot->own)) {
        replace(slot, above && !slot->own
                          ? respell_for_area(typing->content, above->from, typing->definition->area,
                                             field, above->json)
                          : json_array());
    }
}

static bool add_entries(Typing *typing, const Field *field, json_t *list) {
    const char *after = NULL;
    bool good = true;
    do {
        Slot entry = {0};
        good = type_one(typing, field, &entry, true);
        json_array_append_new(list, entry.own);
    } while (good && *typing->rest && !typing->asking &&
             (field->type != VALUE_RECORD || field_at(field->shape, typing->rest, &after) ||
              !field_at(arrlast(typing->records), typing->rest, &after)));
    return good;
}

static bool is_entry(json_t *entry, const char *word) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(entry, name, value) {
        return text_equal(name, word) || is_entry(value, word);
    }
    return json_is_string(entry) && text_equal(json_string_value(entry), word);
}

// "#2", or what an entry begins with, or its bare number.
static bool take_place(Typing *typing, const json_t *list, size_t *place) {
    const char *word = take_word(typing);
    for (*place = 0; *word != '#' && *place < json_array_size(list); ++*place) {
        if (is_entry(json_array_get(list, *place), word)) {
            return true;
        }
    }
    int64_t number = 0;
    const bool found = text_to_integer(word + (*word == '#'), &number) && number >= 1 &&
                       (size_t)number <= json_array_size(list);
    *place = found ? (size_t)number - 1 : 0;
    if (!found) {
        return error_set(&typing->typed->error,
                         "%s has no entry '%.*s'; it has %zu, counted from #1",
                         typing->typed->path.bytes, CLIPPED(word, 40), json_array_size(list));
    }
    return true;
}

static bool type_entry(Typing *typing, const Field *field, json_t *list) {
    size_t place = 0;
    if (!take_place(typing, list, &place)) {
        return false;
    }
    Slot entry = {.own = json_incref(json_array_get(list, place))};
    const bool good = type_one(typing, field, &entry, false);
    if (entry.own) {
        json_array_set_new(list, place, entry.own);
    } else {
        json_array_remove(list, place);
    }
    return good;
}

static bool move_entry(Typing *typing, json_t *list) {
    size_t from = 0;
    size_t to = 0;
    const bool good =
        take_place(typing, list, &from) && (take_if(typing, "to"), take_place(typing, list, &to));
    json_t *entry = good ? json_incref(json_array_get(list, from)) : NULL;
    return good && json_array_remove(list, from) == 0 &&
           json_array_insert_new(list, to, entry) == 0;
}

static bool type_list(Typing *typing, const Field *field, Slot *slot) {
    size_t place = 0;
    own_list(typing, field, slot);
    if (*typing->rest == '#') {
        return type_entry(typing, field, slot->own);
    }
    if (take_if(typing, "move")) {
        return move_entry(typing, slot->own);
    }
    if (take_if(typing, "remove")) {
        return take_place(typing, slot->own, &place) && json_array_remove(slot->own, place) == 0;
    }
    if (!take_if(typing, "add")) {
        json_array_clear(slot->own);
    }
    return add_entries(typing, field, slot->own);
}

static bool is_inherited_member(const Slot *slot, const char *word) {
    bool member = false;
    EACH (given, slot->inherited) {
        const json_t *stated = json_object_get(given->json, word);
        if (stated) {
            member = json_is_true(stated);
        }
        for (size_t i = 0; i < json_array_size(given->json); i++) {
            member = member || is_entry(json_array_get(given->json, i), word);
        }
    }
    return member;
}

// It is worked on as an object, and left as a list unless something is taken away.
static bool type_set(Typing *typing, Slot *slot) {
    const bool removing = take_if(typing, "remove") || typing->typed->unsets;
    const bool keeps = removing || take_if(typing, "add");
    json_t *set = keeps && json_is_object(slot->own) ? json_copy(slot->own) : json_object();
    for (size_t i = 0; keeps && i < json_array_size(slot->own); i++) {
        json_object_set(set, json_string_value(json_array_get(slot->own, i)), json_true());
    }
    Buffer word = {0};
    for (; *typing->rest; buffer_truncate(&word, 0)) {
        text_add_lower(&word, take_word(typing));
        const char *member = buffer_text(&word);
        if (!removing || is_inherited_member(slot, member)) {
            json_object_set(set, member, removing ? json_null() : json_true());
        } else {
            json_object_del(set, member);
        }
    }
    buffer_free(&word);
    json_t *list = json_array();
    const char *member = NULL;
    json_t *value = NULL;
    json_object_foreach(set, member, value) {
        json_array_append_new(list, json_is_true(value) ? json_string(member) : NULL);
    }
    replace(slot, json_object_size(set) == 0
                      ? NULL
                      : json_incref(json_array_size(list) == json_object_size(set) ? list : set));
    json_decref(list);
    json_decref(set);
    return true;
}

// One of an extra's keywords will do for them all.
static void take_key(Typing *typing, const Field *field, const Slot *slot, Buffer *key) {
    const size_t length = field->keys == KEY_WORDS ? SIZE_MAX : strcspn(typing->rest, ".");
    if (length < strcspn(typing->rest, " ,")) {
        buffer_append(key, typing->rest, length);
        typing->rest += length + 1;
    } else {
        text_add_lower(key, take_word(typing));
    }
    const Direction direction =
        field->keys == KEY_EXIT ? direction_named(buffer_text(key)) : DIRECTION_NONE;
    const char *meant = direction != DIRECTION_NONE ? directions[direction].word : NULL;
    const char *other = NULL;
    json_t *value = NULL;
    json_object_foreach(field->keys == KEY_WORDS && !json_object_get(slot->own, buffer_text(key))
                            ? slot->own
                            : NULL,
                        other, value) {
        if (!meant && text_has_word(other, buffer_text(key))) {
            meant = other;
        }
    }
    if (meant) {
        buffer_truncate(key, 0);
        buffer_add(key, meant);
    }
}

static bool type_map(Typing *typing, const Field *field, Slot *slot) {
    const bool removing = !take_if(typing, "add") && take_if(typing, "remove");
    Buffer key = {0};
    take_key(typing, field, slot, &key);
    const char *name = buffer_text(&key);
    if (!json_is_object(slot->own)) {
        replace(slot, json_object());
    }
    Slot entry = {.own = json_incref(json_object_get(slot->own, name))};
    decode_gather(&slot->inherited, name, &entry.inherited);
    enter(typing, name);
    bool good = true;
    if (removing) {
        good = entry.own || entry.inherited.count > 0;
        if (!good) {
            error_set(&typing->typed->error, "there is no %s", typing->typed->path.bytes);
        }
        replace(&entry, entry.inherited.count > 0 ? json_null() : NULL);
    } else {
        good = type_one(typing, field, &entry, false);
    }
    if (entry.own) {
        json_object_set_new(slot->own, name, entry.own);
    } else {
        json_object_del(slot->own, name);
    }
    buffer_free(&key);
    return good;
}

static bool takes_any_words(const Field *field) {
    return is_text(field) || field->type == VALUE_LINE || field->type == VALUE_LITERAL;
}

static bool type_field(Typing *typing, const Field *field, Slot *slot) {
    const char *rest = typing->rest;
    const bool plural = field->plurality != FIELD_ONE;
    json_t *written = (plural || field->type == VALUE_RECORD || field->type == VALUE_SET) &&
                              *rest && strchr("[{", *rest)
                          ? json_loads(rest, 0, NULL)
                          : NULL;
    if (written || (text_equal(rest, "none") && !takes_any_words(field))) {
        replace(slot, written ? written : slot->inherited.count > 0 ? json_null() : NULL);
        typing->rest += strlen(rest);
        return true;
    }
    bool good = true;
    if (!*rest && (plural || field->type == VALUE_SET)) {
        good = stop(typing, field, slot);
    } else if (field->type == VALUE_SET || field->plurality == FIELD_UNION) {
        good = type_set(typing, slot);
    } else {
        good = field->plurality == FIELD_LIST ? type_list(typing, field, slot)
               : plural                       ? type_map(typing, field, slot)
                                              : type_one(typing, field, slot, false);
    }
    // Nothing at all is kept only where it hides something.
    const bool empty = json_is_array(slot->own)
                           ? json_array_size(slot->own) == 0 && slot->inherited.count == 0
                           : json_is_object(slot->own) && json_object_size(slot->own) == 0;
    if (empty) {
        replace(slot, NULL);
    }
    return good;
}

bool source_type(Content *content, const Definition *definition, const char *source, Typed *typed) {
    const Shape *shape = definition->kind->shape;
    Typing typing = {content, definition, typed, .rest = typed->line};
    Slot root = {.own = json_loads(source, 0, NULL)};
    IdTable trees = {0};
    lineage_of(content, definition, root.own, &trees, &root.inherited);
    root.inherited.count--;
    bool good = type_record(&typing, shape, &root, false);
    if (good && *typing.rest) {
        good = error_set(&typed->error, "'%.*s' is more than that takes", CLIPPED(typing.rest, 40));
    }
    if (good && !typing.asking) {
        typed->source = normalize_to_text(definition->kind, root.own, &typed->error);
        good = typed->source != NULL;
    }
    json_decref(root.own);
    lineage_release(&trees);
    buffer_free(&typing.word);
    arrfree(typing.records);
    return good;
}

void typed_free(Typed *typed) {
    free(typed->source);
    buffer_free(&typed->path);
    buffer_free(&typed->present);
}
