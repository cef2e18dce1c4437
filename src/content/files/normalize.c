#include "normalize.h"

#include "base/nearest.h"
#include "base/text.h"
#include "content/editing/source.h"
#include "content/kinds/direction.h"

#include <ctype.h>
#include <string.h>

static json_t *normalize_one(Reporter *reporter, const Field *field, json_t *written) {
    return field->type == VALUE_RECORD ? normalize_record(reporter, field->shape, written)
                                       : normalize_scalar(reporter, field, written);
}

// In a list of words, "oak door" is two.
static void add_element(Reporter *reporter, const Field *field, json_t *written, json_t *list) {
    if (field->type != VALUE_WORD || !json_is_string(written)) {
        json_array_append_new(list, normalize_one(reporter, field, written));
        return;
    }
    Buffer word = {0};
    for (const char *cursor = json_string_value(written); text_next_word(&cursor, &word);) {
        json_t *single = json_string(word.bytes);
        json_array_append_new(list, normalize_one(reporter, field, single));
        json_decref(single);
    }
    buffer_free(&word);
}

static json_t *normalize_list(Reporter *reporter, const Field *field, json_t *written) {
    json_t *list = json_array();
    if (!json_is_array(written)) {
        add_element(reporter, field, written, list);
    }
    for (size_t i = 0; i < json_array_size(written); i++) {
        const size_t mark = reporter_enter_element(reporter, i);
        add_element(reporter, field, json_array_get(written, i), list);
        reporter_leave(reporter, mark);
    }
    return list;
}

// A set is a list of the members to add, or an object in which null takes an inherited one away.
static json_t *normalize_set(Reporter *reporter, const Field *field, json_t *written) {
    if (!json_is_object(written)) {
        return normalize_list(reporter, field, written);
    }
    json_t *set = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(written, key, value) {
        json_t *typed = json_string(key);
        json_t *member = normalize_scalar(reporter, field, typed);
        if (!json_is_boolean(value) && !json_is_null(value)) {
            normalize_expected(reporter, "true or null", value);
        } else if (member) {
            json_object_set(set, json_string_value(member),
                            json_is_true(value) ? value : json_null());
        }
        json_decref(member);
        json_decref(typed);
    }
    return set;
}

static bool normalize_exit(Reporter *reporter, Buffer *key) {
    const Direction direction = direction_named(buffer_text(key));
    if (direction != DIRECTION_NONE) {
        buffer_truncate(key, 0);
        buffer_add(key, directions[direction].word);
        return true;
    }
    Nearest nearest = {.wanted = buffer_text(key)};
    EACH_OF (each, directions, DIRECTION_NONE) {
        nearest_offer(&nearest, each->word);
    }
    if (nearest.best && nearest.distance == 1) {
        reporter_warn(reporter, "is a named exit and not a direction%s", nearest_hint(&nearest));
    }
    if (key->length == 0 || strchr(key->bytes, ' ')) {
        return reporter_error(reporter, "an exit is a direction or a name of one word");
    }
    return true;
}

// Sets `key` to a map's key in stable form. False once reported.
static bool normalize_key(Reporter *reporter, const Field *field, const char *written,
                          Buffer *key) {
    Buffer printable = {0};
    text_add_printable(&printable, written);
    buffer_truncate(key, 0);
    text_add_lower(key, printable.bytes ? text_trim(printable.bytes) : "");
    buffer_free(&printable);

    const char *text = buffer_text(key);
    if (field->keys == KEY_EXIT) {
        return normalize_exit(reporter, key);
    }
    if (field->keys == KEY_CHOICE || field->keys == KEY_LABELLED) {
        const char *colon = field->keys == KEY_LABELLED ? strchrnul(text, ':') : strchr(text, '\0');
        json_t *typed = json_stringn(text, (size_t)(colon - text));
        json_t *choice = normalize_scalar(
            reporter, &(Field){.type = VALUE_CHOICE, .choices = field->choices}, typed);
        const bool known = choice != NULL;
        json_decref(typed);
        json_decref(choice);
        if (known && *colon && !definition_id_is_valid(colon + 1)) {
            return reporter_error(reporter, "a label is letters, digits and _");
        }
        return known;
    }
    if (field->keys == KEY_WORDS && !*text) {
        return reporter_error(reporter, "needs at least one keyword");
    }
    if (field->keys == KEY_NAME &&
        !(definition_id_is_valid(text) && islower((unsigned char)*text))) {
        return reporter_error(reporter, "a name is a letter and then letters, digits and _");
    }
    return true;
}

static json_t *normalize_map(Reporter *reporter, const Field *field, json_t *written) {
    if (!json_is_object(written)) {
        return normalize_expected(reporter, "an object", written);
    }
    json_t *map = json_object();
    Buffer key = {0};
    const char *written_key = NULL;
    json_t *value = NULL;
    json_object_foreach(written, written_key, value) {
        const size_t mark = reporter_enter(reporter, written_key);
        const bool valid = normalize_key(reporter, field, written_key, &key);
        if (valid && json_object_get(map, key.bytes)) {
            reporter_error(reporter, "duplicate key: '%s' is given twice", key.bytes);
        } else if (valid) {
            json_object_set_new(map, key.bytes,
                                json_is_null(value) ? value
                                                    : normalize_one(reporter, field, value));
        }
        reporter_leave(reporter, mark);
    }
    buffer_free(&key);
    return map;
}

static json_t *normalize_field(Reporter *reporter, const Field *field, json_t *written) {
    if (json_is_null(written)) {
        return written;
    }
    if (json_array_size(written) > ENTRY_LIMIT || json_object_size(written) > ENTRY_LIMIT) {
        return reporter_error(reporter, "has more than the limit of %d entries", ENTRY_LIMIT);
    }
    if (field->type == VALUE_SET || field->plurality == FIELD_UNION) {
        return normalize_set(reporter, field, written);
    }
    switch (field->plurality) {
    case FIELD_LIST:
        return normalize_list(reporter, field, written);
    case FIELD_MAP:
        return normalize_map(reporter, field, written);
    default:
        return normalize_one(reporter, field, written);
    }
}

// Returns the field of that name, or NULL once reported.
static const Field *find_field(Reporter *reporter, const Shape *shape, const char *name) {
    const Field *field = shape_field(shape, name);
    if (!field) {
        Nearest nearest = {.wanted = name};
        EACH_OF (other, shape->fields, shape->count) {
            nearest_offer(&nearest, other->name);
        }
        return reporter_error(reporter, "unknown %s field '%s'%s", shape->name, name,
                              nearest_hint(&nearest));
    }
    if (!field_applies(field, reporter->kind)) {
        return reporter_error(reporter, "%s has this field",
                              kind_is_type(reporter->kind) ? "no type" : "only a type");
    }
    return field;
}

// An unknown field, which has been reported, may be the missing alternative misspelt.
static bool has_one_alternative(Reporter *reporter, const Shape *shape, const json_t *written,
                                bool all_known) {
    const char **names = NULL;
    size_t given = 0;
    EACH_OF (field, shape->fields, shape->count) {
        if (field->rules & FIELD_ALTERNATIVE) {
            const json_t *value = json_object_get(written, field->name);
            given += value && !json_is_null(value);
            arrput(names, field->name);
        }
    }
    const bool good = !names || given == 1;
    if (!good && (all_known || given > 1)) {
        Buffer choices = {0};
        arrput(names, NULL);
        phrases_add_choices(&choices, names);
        reporter_error(reporter, "needs exactly one of %s", choices.bytes);
        buffer_free(&choices);
    }
    arrfree(names);
    return good;
}

// Returns a new reference to a record's shorthand, if that will do; or to its fields in order.
static json_t *stable_form(const Shape *shape, const json_t *record) {
    json_t *first = json_object_get(record, shape->fields[0].name);
    if (shape->shorthand && json_object_size(record) == 1 && first && !json_is_null(first)) {
        return json_incref(first);
    }
    json_t *ordered = json_object();
    EACH_OF (field, shape->fields, shape->count) {
        json_object_set(ordered, field->name, json_object_get(record, field->name));
    }
    return ordered;
}

json_t *normalize_record(Reporter *reporter, const Shape *shape, json_t *written) {
    if (shape->shorthand && !json_is_object(written) && !json_is_null(written)) {
        return normalize_field(reporter, &shape->fields[0], written);
    }
    if (!json_is_object(written)) {
        return normalize_expected(reporter, "an object", written);
    }
    json_t *record = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    bool all_known = true;
    json_object_foreach(written, name, value) {
        const size_t mark = reporter_enter(reporter, name);
        const Field *field = find_field(reporter, shape, name);
        if (field) {
            json_object_set_new(record, name, normalize_field(reporter, field, value));
        } else {
            all_known = false;
        }
        reporter_leave(reporter, mark);
    }
    json_t *normal = has_one_alternative(reporter, shape, written, all_known)
                         ? stable_form(shape, record)
                         : NULL;
    json_decref(record);
    return normal;
}

char *normalize_dump(const json_t *normal) {
    return json_dumps(normal, JSON_COMPACT | JSON_REAL_PRECISION(15));
}

// False if there is an error, and then `error` has the first.
static bool has_no_errors(const Findings *findings, Error *error) {
    EACH_IN (finding, findings->kept) {
        if (finding->severity == SEVERITY_ERROR) {
            return error_set(error, "%s%s%s", finding->field, *finding->field ? ": " : "",
                             finding->cause);
        }
    }
    return true;
}

json_t *source_normalize(Kind kind, json_t *written, Error *error) {
    Findings findings = {0};
    Reporter reporter = {.findings = &findings, .kind = kind};
    json_t *normal = normalize_record(&reporter, kind->shape, written);
    if (!has_no_errors(&findings, error)) {
        json_decref(normal);
        normal = NULL;
    }
    reporter_free(&reporter);
    findings_free(&findings);
    return normal;
}

char *source_from_tree(Kind kind, json_t *written, Error *error) {
    json_t *normal = source_normalize(kind, written, error);
    char *source = normal ? normalize_dump(normal) : NULL;
    json_decref(normal);
    return source;
}

bool shape_set(const Shape *shape, json_t *record, const char *name, const char *typed,
               Error *error) {
    Findings findings = {0};
    Reporter reporter = {.findings = &findings};
    json_t *written = json_string(typed);
    const Field *field = find_field(&reporter, shape, name);
    json_t *value = NULL;
    reporter_enter(&reporter, name);
    if (field && written) {
        value = normalize_field(&reporter, field, written);
    } else if (field) {
        reporter_error(&reporter, "is not valid UTF-8");
    }
    const bool good = has_no_errors(&findings, error);
    if (good && json_array_extend(json_object_get(record, name), value) != 0) {
        json_object_set(record, name, value);
    }
    json_decref(value);
    json_decref(written);
    reporter_free(&reporter);
    findings_free(&findings);
    return good;
}
