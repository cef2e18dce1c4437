#include "respell.h"

#include "base/text.h"
#include "content/source.h"
#include "content/thing.h"
#include "normalize.h"

#include <string.h>

static json_t *walk_field(Respelling *respelling, const Field *field, json_t *value);

static json_t *walk_reference(Respelling *respelling, Kind kind, json_t *value) {
    Buffer spelt = {0};
    if (json_is_integer(value)) {
        buffer_printf(&spelt, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_string(value)) {
        text_add_lower(&spelt, json_string_value(value));
    }
    const Definition *meant = kind ? content_find(respelling->content, kind,
                                                  respelling->holder->area, buffer_text(&spelt))
                                   : NULL;
    const char *spelling = meant ? respelling->visit(respelling, meant, spelt.bytes) : NULL;
    const bool differs = spelling && strcmp(spelling, buffer_text(&spelt)) != 0;
    json_t *result = differs ? json_string(spelling) : json_incref(value);
    respelling->changed = respelling->changed || differs;
    buffer_free(&spelt);
    return result;
}

// KIND_NONE unless the holder's attribute of that name is a reference.
static Kind attribute_refers(const Respelling *respelling, const char *name) {
    const Attribute *attribute = attributes_find(&as_thing(respelling->holder)->attributes, name);
    return attribute && attribute->type == ATTRIBUTE_REFERENCE ? kind_named(attribute->refers)
                                                               : KIND_NONE;
}

// `key` is the record's own, if it is in a map.
static json_t *walk_record(Respelling *respelling, const Shape *shape, const char *key,
                           json_t *value) {
    if (!json_is_object(value) && !json_is_null(value)) {
        return walk_field(respelling, shape->fields, value);
    }
    json_t *record = json_copy(value);
    const bool outermost = !respelling->field;
    EACH_OF (field, shape->fields, shape->count) {
        json_t *member = json_object_get(value, field->name);
        respelling->field = outermost ? field->name : respelling->field;
        if (member && field->type == VALUE_ATTRIBUTE && field->plurality == FIELD_ONE) {
            json_object_set_new(
                record, field->name,
                walk_reference(respelling, attribute_refers(respelling, key), member));
        } else if (member) {
            json_object_set_new(record, field->name, walk_field(respelling, field, member));
        }
    }
    return record;
}

static json_t *walk_one(Respelling *respelling, const Field *field, const char *key,
                        json_t *value) {
    switch (field->type) {
    case VALUE_RECORD:
        return walk_record(respelling, field->shape, key, value);
    case VALUE_ATTRIBUTE:
        return walk_reference(respelling, attribute_refers(respelling, key), value);
    default:
        return walk_reference(respelling,
                              field->type == VALUE_REFERENCE ? field->refers : KIND_NONE, value);
    }
}

static json_t *walk_field(Respelling *respelling, const Field *field, json_t *value) {
    if (field->plurality == FIELD_ONE || json_is_null(value)) {
        return walk_one(respelling, field, "", value);
    }
    json_t *result = json_is_array(value) ? json_array() : json_object();
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(result, walk_one(respelling, field, "", json_array_get(value, i)));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (field->plurality == FIELD_MAP) {
            json_object_set_new(result, key, walk_one(respelling, field, key, member));
            continue;
        }
        json_t *spelt = json_string(key);
        json_t *respelt = walk_one(respelling, field, "", spelt);
        json_object_set(result, json_string_value(respelt), member);
        json_decref(respelt);
        json_decref(spelt);
    }
    return result;
}

char *respell_source(Respelling *respelling, const char *source) {
    json_t *tree = json_loads(source, 0, NULL);
    respelling->field = NULL;
    json_t *respelt = walk_record(respelling, kind_info(respelling->holder->kind)->shape, "", tree);
    char *result = normalize_dump(respelt);
    json_decref(tree);
    json_decref(respelt);
    buffer_free(&respelling->scratch);
    return result;
}

const char *respell_key(const char *key, const char *area) {
    const size_t length = area ? strlen(area) : 0;
    return area && strncmp(key, area, length) == 0 && key[length] == ':' ? key + length + 1 : key;
}

static const char *spell_for_area(Respelling *respelling, const Definition *meant,
                                  const char *spelt) {
    (void)spelt;
    return respell_key(meant->key, *(const char **)respelling->context);
}

json_t *respell_for_area(const Content *content, const Definition *holder, const Definition *area,
                         const Field *field, json_t *value) {
    const char *id = area ? area->id : NULL;
    return walk_field(&(Respelling){content, holder, spell_for_area, &id, .field = field->name},
                      field, value);
}

char *source_moved(const Content *content, const Definition *definition, const Definition *area) {
    const char *id = area ? area->id : NULL;
    return respell_source(&(Respelling){content, definition, spell_for_area, .context = &id},
                          definition_source(definition));
}

typedef struct Search {
    const Definition *used;
    const char *field;
} Search;

static const char *note_use(Respelling *respelling, const Definition *meant, const char *spelt) {
    (void)spelt;
    Search *search = respelling->context;
    search->field = !search->field && meant == search->used ? respelling->field : search->field;
    return NULL;
}

bool source_add_use(const Content *content, const Definition *user, const Definition *used,
                    Buffer *out) {
    Search search = {used, NULL};
    free(respell_source(&(Respelling){content, user, note_use, .context = &search},
                        definition_source(user)));
    buffer_add(out, search.field ? search.field : "");
    return search.field != NULL;
}
