#include "respell.h"

#include "base/text.h"
#include "code_ids.h"
#include "content/decode.h"
#include "content/editing/edit.h"
#include "content/editing/source.h"
#include "content/files/normalize.h"
#include "content/kinds/thing.h"

#include <string.h>

static json_t *walk_field(Respelling *respelling, const Field *field, const char *key,
                          json_t *value);

// Finds what had a key before the renames, or NULL. With `area_from`, the key is an id in its area.
static const Definition *find_formerly(const Respelling *respelling, Kind kind,
                                       const Definition *area_from, const char *spelt) {
    Buffer key = {0};
    if (area_from) {
        buffer_add(&key, area_from->key);
        for (size_t i = arrlenu(respelling->since); i-- > 0;) {
            key_swap_apply(&respelling->since[i], area_from->kind, buffer_text(&key), &key);
        }
        const size_t area_length = strcspn(key.bytes, ":");
        const bool has_area = area_length < key.length || area_from->kind == KIND_AREA;
        buffer_truncate(&key, has_area ? area_length : 0);
        buffer_add(&key, has_area ? ":" : "");
    }
    buffer_add(&key, spelt);
    EACH_IN (swap, respelling->since) {
        key_swap_apply(swap, kind, buffer_text(&key), &key);
    }
    const Definition *found = content_find(respelling->content, kind, NULL, buffer_text(&key));
    buffer_free(&key);
    return found;
}

static const Definition *find(const Respelling *respelling, Kind kind, const char *spelt) {
    const bool relative = !respelling->whole && !strchr(spelt, ':');
    if (!respelling->since) {
        return content_find(respelling->content, kind, relative ? respelling->holder->area : NULL,
                            spelt);
    }
    const Definition *own =
        relative ? find_formerly(respelling, kind, respelling->holder, spelt) : NULL;
    return own ? own : find_formerly(respelling, kind, NULL, spelt);
}

// Returns a reference's new spelling, or NULL if it stays as it is.
static const char *respell_reference(Respelling *respelling, const Definition *meant,
                                     const char *spelt) {
    const char *spelling = meant ? respelling->visit(respelling, meant, spelt) : NULL;
    return spelling && strcmp(spelling, spelt) != 0 ? spelling : NULL;
}

static json_t *walk_reference(Respelling *respelling, Kind kind, json_t *value) {
    Buffer spelt = {0};
    decode_add_id(value, &spelt);
    const Definition *meant = kind ? find(respelling, kind, buffer_text(&spelt)) : NULL;
    const char *spelling = respell_reference(respelling, meant, buffer_text(&spelt));
    json_t *result = spelling ? json_string(spelling) : json_incref(value);
    respelling->changed = respelling->changed || spelling;
    buffer_free(&spelt);
    return result;
}

// Sets `agreed` to the new spelling. False if there is none; or if the id is that of several
// things, which would not all be spelt the same.
static bool respell_code_id(Respelling *respelling, const CodeId *id, const char *spelt,
                            Buffer *agreed) {
    respelling->whole = id->whole;
    bool differs = false;
    bool ambiguous = false;
    EACH_KIND (kind) {
        const Definition *meant =
            id->kinds >> kind->number & 1U ? find(respelling, kind, spelt) : NULL;
        if (meant) {
            const char *changed = respell_reference(respelling, meant, spelt);
            const char *spelling = changed ? changed : spelt;
            differs = differs || changed;
            ambiguous = ambiguous || (agreed->length > 0 && strcmp(agreed->bytes, spelling) != 0);
            buffer_truncate(agreed, 0);
            buffer_add(agreed, spelling);
        }
    }
    respelling->whole = false;
    return differs && !ambiguous;
}

static json_t *walk_code(Respelling *respelling, json_t *value) {
    const char *code = json_string_value(value);
    CodeId *ids = code ? code_ids(code, respelling->holder->kind) : NULL;
    Buffer result = {0};
    size_t copied = 0;
    EACH_IN (id, ids) {
        Buffer written = {0};
        Buffer spelt = {0};
        Buffer spelling = {0};
        buffer_append(&written, code + id->start, id->length);
        text_add_lower(&spelt, buffer_text(&written));
        if (respell_code_id(respelling, id, buffer_text(&spelt), &spelling)) {
            buffer_append(&result, code + copied, id->start - copied);
            buffer_printf(&result, id->quoted ? "%s" : "'%s'", spelling.bytes);
            copied = id->start + id->length;
        }
        buffer_free(&written);
        buffer_free(&spelt);
        buffer_free(&spelling);
    }
    arrfree(ids);
    if (copied == 0) {
        return json_incref(value);
    }
    buffer_add(&result, code + copied);
    json_t *respelt = json_string(result.bytes);
    buffer_free(&result);
    respelling->changed = true;
    return respelt;
}

// Returns the kind that the holder's attribute refers to; NULL if it is not a reference.
static Kind attribute_refers(const Respelling *respelling, const char *name) {
    const Attribute *attribute = attributes_find(&as_thing(respelling->holder)->attributes, name);
    return attribute && attribute->type == ATTRIBUTE_REFERENCE ? kind_named(attribute->refers)
                                                               : NULL;
}

// `key` is the record's own, if it is in a map: it names the attribute that a default is for.
static json_t *walk_record(Respelling *respelling, const Shape *shape, const char *key,
                           json_t *value) {
    if (!json_is_object(value) && !json_is_null(value)) {
        return walk_field(respelling, shape->fields, "", value);
    }
    json_t *record = json_copy(value);
    const bool outermost = !respelling->field;
    EACH_OF (field, shape->fields, shape->count) {
        json_t *member = json_object_get(value, field->name);
        if (outermost) {
            respelling->field = field->name;
        }
        if (member) {
            json_object_set_new(record, field->name, walk_field(respelling, field, key, member));
        }
    }
    return record;
}

static Kind kind_of_commands(void) {
    EACH_KIND (kind) {
        if (kind->is_command) {
            return kind;
        }
    }
    return NULL;
}

static json_t *walk_one(Respelling *respelling, const Field *field, const char *key,
                        json_t *value) {
    switch (field->type) {
    case VALUE_RECORD:
        return walk_record(respelling, field->shape, key, value);
    case VALUE_ATTRIBUTE:
        return walk_reference(respelling, attribute_refers(respelling, key), value);
    case VALUE_CODE:
        return walk_code(respelling, value);
    default:
        return walk_reference(
            respelling, field->rules & FIELD_COMMAND ? kind_of_commands() : field->refers, value);
    }
}

static json_t *walk_field(Respelling *respelling, const Field *field, const char *key,
                          json_t *value) {
    if (field->plurality == FIELD_ONE || json_is_null(value)) {
        return walk_one(respelling, field, key, value);
    }
    json_t *result = json_is_array(value) ? json_array() : json_object();
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(result, walk_one(respelling, field, "", json_array_get(value, i)));
    }
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(value, name, member) {
        if (field->plurality == FIELD_MAP) {
            json_object_set_new(result, name, walk_one(respelling, field, name, member));
            continue;
        }
        json_t *spelt = json_string(name);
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
    json_t *respelt = walk_record(respelling, respelling->holder->kind->shape, "", tree);
    char *result = normalize_dump(respelt);
    json_decref(tree);
    json_decref(respelt);
    buffer_free(&respelling->scratch);
    return result;
}

const char *respell_key(const Respelling *respelling, const char *key, const Definition *area) {
    if (respelling->whole || !area) {
        return key;
    }
    const size_t length = strlen(area->id);
    return strncmp(key, area->id, length) == 0 && key[length] == ':' ? key + length + 1 : key;
}

static const char *spell_for_area(Respelling *respelling, const Definition *meant,
                                  const char *spelt) {
    (void)spelt;
    return respell_key(respelling, meant->key, *(const Definition **)respelling->context);
}

json_t *respell_for_area(const Content *content, const Definition *holder, const Definition *area,
                         const Field *field, json_t *value) {
    return walk_field(&(Respelling){content, holder, spell_for_area, &area, .field = field->name},
                      field, "", value);
}

char *source_moved(const Content *content, const Definition *definition, const Definition *area) {
    return respell_source(&(Respelling){content, definition, spell_for_area, .context = &area},
                          definition_source(definition));
}

static const char *spell_if_renamed(Respelling *respelling, const Definition *meant,
                                    const char *spelt) {
    const Definition *area = respelling->holder->area;
    if (content_find(respelling->content, meant->kind, respelling->whole ? NULL : area, spelt) ==
        meant) {
        return NULL;
    }
    return respell_key(respelling, meant->key, area);
}

char *source_after_renames(const Content *content, const Definition *definition, const char *source,
                           const KeySwap *since) {
    return respell_source(&(Respelling){content, definition, spell_if_renamed, .since = since},
                          source);
}

typedef struct Search {
    const Definition *used;
    const char *field;
} Search;

static const char *note_use(Respelling *respelling, const Definition *meant, const char *spelt) {
    (void)spelt;
    Search *search = respelling->context;
    if (!search->field && meant == search->used) {
        search->field = respelling->field;
    }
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
