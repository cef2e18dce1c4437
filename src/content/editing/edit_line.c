// Reads a typed line as a path through the field tables and then a value, and makes of that what
// someone might have written in a file. Whether the value is good is left to normalizing.
#include "base/text.h"
#include "content/editing/source.h"
#include "content/files/normalize.h"
#include "content/kinds/direction.h"
#include "content/lineage.h"

#include <ctype.h>
#include <string.h>

typedef struct Parser {
    const Content *content;
    const Definition *definition;
    EditLine *typed;
    const char *rest;
    Buffer word;
    const Shape **records; // an array of those that the line is inside, the definition's first
} Parser;

// One value of the source: the definition's own, which may be NULL and is replaced as the line is
// read, and what the layers above give for it.
typedef struct Slot {
    json_t *own;
    Layers inherited;
} Slot;

static bool parse_field(Parser *parser, const Field *field, Slot *slot);

// Puts a member in an object, taking it over; or with NULL, removes it.
static void put_member(json_t *object, const char *name, json_t *member) {
    if (member) {
        json_object_set_new(object, name, member);
    } else {
        json_object_del(object, name);
    }
}

static void replace(Slot *slot, json_t *value) {
    json_decref(slot->own);
    slot->own = value;
}

// A word ends at a space or a comma, or is in quotes. Returns what follows it.
static const char *read_word(const char *text, Buffer *word) {
    const char *end = text_read_quoted(text, word);
    if (!end) {
        end = text + strcspn(text, " ,");
        buffer_truncate(word, 0);
        buffer_append(word, text, (size_t)(end - text));
    }
    return end + strspn(end, " ,");
}

static const char *take_word(Parser *parser) {
    parser->rest = read_word(parser->rest, &parser->word);
    return buffer_text(&parser->word);
}

static bool take_if(Parser *parser, const char *wanted) {
    const char *after = read_word(parser->rest, &parser->word);
    const bool found = text_equal(buffer_text(&parser->word), wanted);
    if (found) {
        parser->rest = after;
    }
    return found;
}

// Returns the field whose name the text starts with, as a whole word; or NULL.
static const Field *field_at(const Shape *shape, const char *text) {
    EACH_OF (field, shape->fields, shape->count) {
        if (text_starts_with(text, field->name) && strchr(" .,=", text[strlen(field->name)])) {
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
    return shape->shorthand && shape->fields->shape && field_at(shape->fields->shape, text);
}

static bool begins_inner_field(const Parser *parser, const char *text) {
    for (size_t i = 1; i < arrlenu(parser->records); i++) {
        if (field_at(parser->records[i], text) || begins_shorthand(parser->records[i], text)) {
            return true;
        }
    }
    return false;
}

// Words end only at a comma and another field. A formula or an amount cannot have prose in it, so
// it also ends at any other comma, or where a field follows a finished value.
static bool ends_phrase(const Parser *parser, const Field *field, const char *end) {
    const char *next = text_skip_spaces(end + 1);
    if (field->type != VALUE_FORMULA && field->type != VALUE_MONEY) {
        return *end == ',' && begins_inner_field(parser, next);
    }
    const size_t digits = strspn(next, "0123456789");
    return *end == ',' ? field->type == VALUE_FORMULA || digits == 0 || next[digits] == '*'
                       : *end == ' ' && (isalnum((unsigned char)end[-1]) || end[-1] == ')') &&
                             field_at(arrlast(parser->records), next);
}

// Reads a value that may be of several words.
static json_t *take_phrase(Parser *parser, const Field *field) {
    const char *end = parser->rest;
    for (int depth = 0;
         *end && (depth > 0 || end == parser->rest || !ends_phrase(parser, field, end)); end++) {
        depth += (*end == '(') - (*end == ')');
    }
    json_t *phrase = json_stringn(parser->rest, (size_t)(end - parser->rest));
    parser->rest = end + strspn(end, " ,");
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

static json_t *take_scalar(Parser *parser, const Field *field) {
    if (field->type == VALUE_INTEGER && field->rules & FIELD_RELATIVE) {
        return take_phrase(parser, &(Field){.type = VALUE_FORMULA});
    }
    switch (field->type) {
    case VALUE_TEXT:
    case VALUE_CODE:
        return take_phrase(parser, field);
    case VALUE_LINE:
    case VALUE_LITERAL:
        return interpret(take_phrase(parser, field), field->when_true, false);
    case VALUE_MONEY:
    case VALUE_FORMULA:
    case VALUE_ATTRIBUTE:
        return interpret(take_phrase(parser, field), field->type == VALUE_ATTRIBUTE,
                         field->type != VALUE_MONEY);
    default:
        return interpret(json_string(take_word(parser)), field->type == VALUE_FLAG, false);
    }
}

static void enter(Parser *parser, const char *name) {
    buffer_printf(&parser->typed->path, "%s%s", parser->typed->path.length > 0 ? " " : "", name);
}

// Deals with a line that ends at a field: it unsets it, gives it its text, or is a question.
static void end_at_field(Parser *parser, const Field *field, Slot *slot) {
    EditLine *typed = parser->typed;
    const Layer *above = layers_last(&slot->inherited);
    const json_t *present = !slot->own && above ? above->json : slot->own;
    buffer_add(&typed->present, json_is_string(present) ? json_string_value(present) : "");
    if (typed->unsets) {
        replace(slot, NULL);
    } else if (typed->text && is_text(field)) {
        replace(slot, json_string(typed->text));
    } else {
        typed->asked = field;
    }
}

// A flag with no value is a question, unless the line has `stated` something of this record.
static bool parse_member(Parser *parser, const Shape *shape, const Field *field, Slot *record,
                         bool stated) {
    Slot member = {.own = json_incref(json_object_get(record->own, field->name))};
    decode_gather_field(shape, field, &record->inherited, &member.inherited);
    const size_t mark = parser->typed->path.length;
    enter(parser, field->name);
    const bool bare_flag = stated && field->type == VALUE_FLAG &&
                           (!*parser->rest || begins_inner_field(parser, parser->rest));
    if (bare_flag) {
        member.own = json_true();
    }
    const bool good = bare_flag || parse_field(parser, field, &member);
    EACH_OF (other, shape->fields, shape->count) {
        if (field->rules & other->rules & FIELD_ALTERNATIVE) {
            json_object_del(record->own, other->name);
        }
    }
    put_member(record->own, field->name, member.own);
    if (!parser->typed->asked) {
        buffer_truncate(&parser->typed->path, mark);
    }
    return good;
}

static bool refuse_field(Parser *parser, const Shape *shape) {
    Phrases names = {.alternatives = true};
    EACH_OF (field, shape->fields, shape->count) {
        buffer_add(phrases_next(&names), field->name);
    }
    return error_sentence(&parser->typed->error, "$1: expected $2, not '$3'", &parser->typed->path,
                          &names, arg_clipped(take_word(parser), 40));
}

// Reads "2*" before an entry that has a count.
static void take_count(Parser *parser, const Shape *shape, Slot *record) {
    const size_t digits = strspn(parser->rest, "0123456789");
    if (digits > 0 && parser->rest[digits] == '*' && shape_field(shape, "count")) {
        json_object_set_new(record->own, "count", json_stringn(parser->rest, digits));
        parser->rest = text_skip_spaces(parser->rest + digits + 1);
    }
}

// Reads fields and their values until something else comes. A `fresh` one is an entry of a list,
// which also ends where the next begins.
static bool parse_record(Parser *parser, const Shape *shape, Slot *slot, bool fresh) {
    if (!json_is_object(slot->own)) {
        json_t *record = json_object();
        json_object_set(record, shape->fields[0].name, json_is_null(slot->own) ? NULL : slot->own);
        replace(slot, record);
    }
    take_count(parser, shape, slot);
    arrput(parser->records, shape);
    bool good = true;
    for (bool first = true; good && (first || (*parser->rest && !parser->typed->asked));
         first = false) {
        // Where a text is allowed, a word with a capital begins the text and is not a field name.
        const bool prose = first && shape->shorthand && is_text(shape->fields) &&
                           isupper((unsigned char)*parser->rest);
        const Field *field = prose ? NULL : field_at(shape, parser->rest);
        const bool begins_next =
            field && fresh && (field->rules & FIELD_ALTERNATIVE || field == shape->fields);
        if (!first && (field ? begins_next : !begins_shorthand(shape, parser->rest))) {
            break;
        }
        if (field) {
            parser->rest += strlen(field->name);
            parser->rest += strspn(parser->rest, *parser->rest == '.' ? "." : " ,=");
        }
        if (field && field->type == VALUE_REFERENCE) {
            take_count(parser, shape, slot);
        }
        if (field || shape->shorthand) {
            good =
                parse_member(parser, shape, field ? field : shape->fields, slot, fresh || !first);
        } else {
            good = refuse_field(parser, shape);
        }
    }
    ARRAY_TRUNCATE(parser->records, arrlenu(parser->records) - 1);
    return good;
}

static bool parse_one(Parser *parser, const Field *field, Slot *slot, bool fresh) {
    const bool record = field->type == VALUE_RECORD;
    if (!*parser->rest && !(record && field->shape->shorthand && is_text(field->shape->fields) &&
                            !parser->typed->unsets)) {
        end_at_field(parser, field, slot);
    } else if (record) {
        return parse_record(parser, field->shape, slot, fresh);
    } else {
        replace(slot, take_scalar(parser, field));
    }
    return true;
}

static bool add_entries(Parser *parser, const Field *field, json_t *list) {
    bool good = true;
    do {
        Slot entry = {0};
        good = parse_one(parser, field, &entry, true);
        json_array_append_new(list, entry.own);
    } while (good && *parser->rest && !parser->typed->asked &&
             (field->type != VALUE_RECORD || field_at(field->shape, parser->rest) ||
              !field_at(arrlast(parser->records), parser->rest)));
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

// Reads which entry of a list is meant: "#2", or what the entry begins with, or its bare number.
static bool take_place(Parser *parser, const json_t *list, size_t *place) {
    const char *word = take_word(parser);
    for (*place = 0; *word != '#' && *place < json_array_size(list); ++*place) {
        if (is_entry(json_array_get(list, *place), word)) {
            return true;
        }
    }
    int64_t number = 0;
    if (!text_to_integer(word + (*word == '#'), &number) || number < 1 ||
        (size_t)number > json_array_size(list)) {
        return error_sentence(&parser->typed->error,
                              "$1 has no entry '$2'; it has $3, counted from #1",
                              &parser->typed->path, arg_clipped(word, 40), json_array_size(list));
    }
    *place = (size_t)number - 1;
    return true;
}

static bool parse_entry(Parser *parser, const Field *field, json_t *list) {
    size_t place = 0;
    if (!take_place(parser, list, &place)) {
        return false;
    }
    Slot entry = {.own = json_incref(json_array_get(list, place))};
    const bool good = parse_one(parser, field, &entry, false);
    if (entry.own) {
        json_array_set_new(list, place, entry.own);
    } else {
        json_array_remove(list, place);
    }
    return good;
}

static bool move_entry(Parser *parser, json_t *list) {
    size_t from = 0;
    size_t to = 0;
    if (!take_place(parser, list, &from)) {
        return false;
    }
    take_if(parser, "to");
    if (!take_place(parser, list, &to)) {
        return false;
    }
    json_t *entry = json_incref(json_array_get(list, from));
    json_array_remove(list, from);
    json_array_insert_new(list, to, entry);
    return true;
}

static bool parse_list(Parser *parser, const Field *field, Slot *slot) {
    const Layer *above = layers_last(&slot->inherited);
    if (above && !slot->own) {
        // A list that is inherited is copied when it is first changed.
        slot->own = source_value_moved(parser->content, above->from, parser->definition->area,
                                       field, above->json);
    } else if (!json_is_array(slot->own)) {
        replace(slot, json_array());
    }
    if (*parser->rest == '#') {
        return parse_entry(parser, field, slot->own);
    }
    if (take_if(parser, "move")) {
        return move_entry(parser, slot->own);
    }
    if (take_if(parser, "remove")) {
        size_t place = 0;
        return take_place(parser, slot->own, &place) && json_array_remove(slot->own, place) == 0;
    }
    if (!take_if(parser, "add")) {
        json_array_clear(slot->own);
    }
    return add_entries(parser, field, slot->own);
}

// A set is worked on as an object, and left as a list unless something is taken away.
static void parse_set(Parser *parser, Slot *slot) {
    const bool removing = take_if(parser, "remove") || parser->typed->unsets;
    const bool keeps = removing || take_if(parser, "add");
    json_t *set = keeps && json_is_object(slot->own) ? json_copy(slot->own) : json_object();
    for (size_t i = 0; keeps && i < json_array_size(slot->own); i++) {
        json_object_set(set, json_string_value(json_array_get(slot->own, i)), json_true());
    }
    Buffer word = {0};
    for (; *parser->rest; buffer_truncate(&word, 0)) {
        text_add_lower(&word, take_word(parser));
        const char *member = buffer_text(&word);
        if (!removing || decode_has_member(&slot->inherited, member)) {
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
}

// An extra can be named by any one of its keywords.
static void take_key(Parser *parser, const Field *field, const Slot *slot, Buffer *key) {
    const size_t length = field->keys == KEY_WORDS ? SIZE_MAX : strcspn(parser->rest, ".");
    if (length < strcspn(parser->rest, " ,")) {
        buffer_append(key, parser->rest, length);
        parser->rest += length + 1;
    } else {
        text_add_lower(key, take_word(parser));
    }
    const Direction direction =
        field->keys == KEY_EXIT ? direction_named(buffer_text(key)) : DIRECTION_NONE;
    const char *meant = direction != DIRECTION_NONE ? directions[direction].word : NULL;
    const char *other = NULL;
    json_t *value = NULL;
    const bool by_keyword =
        field->keys == KEY_WORDS && !json_object_get(slot->own, buffer_text(key));
    json_object_foreach(slot->own, other, value) {
        if (by_keyword && !meant && text_has_word(other, buffer_text(key))) {
            meant = other;
        }
    }
    if (meant) {
        buffer_truncate(key, 0);
        buffer_add(key, meant);
    }
}

static bool parse_map(Parser *parser, const Field *field, Slot *slot) {
    const bool removing = !take_if(parser, "add") && take_if(parser, "remove");
    Buffer key = {0};
    take_key(parser, field, slot, &key);
    const char *name = buffer_text(&key);
    if (!json_is_object(slot->own)) {
        replace(slot, json_object());
    }
    Slot entry = {.own = json_incref(json_object_get(slot->own, name))};
    decode_gather(&slot->inherited, name, &entry.inherited);
    enter(parser, name);
    bool good = true;
    if (!removing) {
        good = parse_one(parser, field, &entry, false);
    } else if (entry.own || entry.inherited.count > 0) {
        replace(&entry, entry.inherited.count > 0 ? json_null() : NULL);
    } else {
        good = error_sentence(&parser->typed->error, "there is no $1", &parser->typed->path);
    }
    put_member(slot->own, name, entry.own);
    buffer_free(&key);
    return good;
}

static bool parse_field(Parser *parser, const Field *field, Slot *slot) {
    const char *rest = parser->rest;
    const bool plural = field->plurality != FIELD_ONE;
    const bool compound = plural || field->type == VALUE_RECORD || field->type == VALUE_SET;
    const bool prose = is_text(field) || field->type == VALUE_LINE || field->type == VALUE_LITERAL;
    json_t *written = compound && *rest && strchr("[{", *rest) ? json_loads(rest, 0, NULL) : NULL;
    if (written || (text_equal(rest, "none") && !prose)) {
        if (!written && slot->inherited.count > 0) {
            written = json_null();
        }
        replace(slot, written);
        parser->rest += strlen(rest);
        return true;
    }
    bool good = true;
    if (!*rest && (plural || field->type == VALUE_SET)) {
        end_at_field(parser, field, slot);
    } else if (field->type == VALUE_SET || field->plurality == FIELD_UNION) {
        parse_set(parser, slot);
    } else if (field->plurality == FIELD_LIST) {
        good = parse_list(parser, field, slot);
    } else if (field->plurality == FIELD_MAP) {
        good = parse_map(parser, field, slot);
    } else {
        good = parse_one(parser, field, slot, false);
    }
    // An empty list is kept only where it hides an inherited one.
    const bool empty = json_is_array(slot->own)
                           ? json_array_size(slot->own) == 0 && slot->inherited.count == 0
                           : json_is_object(slot->own) && json_object_size(slot->own) == 0;
    if (empty) {
        replace(slot, NULL);
    }
    return good;
}

bool source_apply_line(Content *content, const Definition *definition, const char *source,
                       EditLine *typed) {
    Parser parser = {content, definition, typed, .rest = typed->line};
    Slot root = {.own = json_loads(source, 0, NULL)};
    IdTable trees = {0};
    lineage_of(content, definition, root.own, &trees, &root.inherited);
    root.inherited.count--;
    bool good = parse_record(&parser, definition->kind->shape, &root, false);
    if (good && *parser.rest) {
        good = error_sentence(&typed->error, "'$1' is more than that takes",
                              arg_clipped(parser.rest, 40));
    }
    if (good && !typed->asked) {
        typed->source = source_from_tree(definition->kind, root.own, &typed->error);
        good = typed->source != NULL;
    }
    json_decref(root.own);
    lineage_release(&trees);
    buffer_free(&parser.word);
    arrfree(parser.records);
    return good;
}

void edit_line_free(EditLine *typed) {
    free(typed->source);
    buffer_free(&typed->path);
    buffer_free(&typed->present);
}
