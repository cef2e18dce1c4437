// Goes through the references in a source and the ids in its programs, to find them or to spell
// them anew: after a rename, or for another area.
#include "base/text.h"
#include "content/code/ids.h"
#include "content/decode.h"
#include "content/editing/edit.h"
#include "content/editing/source.h"
#include "content/files/normalize.h"
#include "content/kinds/thing.h"
#include "content/kinds/variation.h"

#include <assert.h>
#include <string.h>

typedef struct Respelling {
    const Content *content;
    const Definition *holder; // whose source it is
    // Given what a reference means, and how it is spelt, returns a new spelling or NULL.
    const char *(*visit)(struct Respelling *respelling, const Definition *meant, const char *spelt);
    void *context;
    const char *field;    // the outermost that the walk is in
    bool whole;           // the reference in hand must be spelt as a whole key
    const KeySwap *since; // an array of the renames since the source was written, in order
    Buffer scratch;       // for `visit` to use
    bool changed;
    const Definition *varied; // the item whose own attributes are being walked, or NULL
} Respelling;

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

static json_t *walk_reference(Respelling *respelling, Kind kind, json_t *value) {
    Buffer spelt = {0};
    decode_add_id(value, &spelt);
    const Definition *meant = kind ? find(respelling, kind, buffer_text(&spelt)) : NULL;
    const char *spelling = meant ? respelling->visit(respelling, meant, buffer_text(&spelt)) : NULL;
    const bool differs = spelling && strcmp(spelling, buffer_text(&spelt)) != 0;
    json_t *result = differs ? json_string(spelling) : json_incref(value);
    respelling->changed = respelling->changed || differs;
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
            const char *changed = respelling->visit(respelling, meant, spelt);
            const char *spelling = changed ? changed : spelt;
            differs = differs || strcmp(spelling, spelt) != 0;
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
    const Definition *thing = respelling->varied ? respelling->varied : respelling->holder;
    if (!thing->kind->types) {
        return NULL;
    }
    const Attribute *attribute = attributes_find(&as_thing(thing)->attributes, name);
    return attribute && attribute->type == ATTRIBUTE_REFERENCE ? kind_named(attribute->refers)
                                                               : NULL;
}

// `key` is the record's own, if it is in a map: it names the attribute that a default is for.
static json_t *walk_record(Respelling *respelling, const Shape *shape, const char *key,
                           json_t *value) {
    if (!json_is_object(value) && !json_is_null(value)) {
        return walk_field(respelling, shape->fields, shape == &own_attribute_shape ? key : "",
                          value);
    }
    const Definition *outer = respelling->varied;
    const char *item = json_string_value(json_object_get(value, "item"));
    if (item && json_object_get(value, "attributes")) {
        respelling->varied = find(respelling, KIND_ITEM, item);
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
    respelling->varied = outer;
    return record;
}

// The last kind that has a command of that word, which is the one that it means; or NULL.
static Kind kind_of_command(const Respelling *respelling, const json_t *word) {
    Kind found = NULL;
    EACH_KIND (kind) {
        if (kind->is_command && json_is_string(word) &&
            find(respelling, kind, json_string_value(word))) {
            found = kind;
        }
    }
    return found;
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
        return walk_reference(respelling,
                              field->rules & FIELD_COMMAND ? kind_of_command(respelling, value)
                                                           : field->refers,
                              value);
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

// Returns the holder's source, respelt, for the caller to free.
static char *respell_source(Respelling *respelling, const char *source) {
    json_t *tree = json_loads(source, 0, NULL);
    respelling->field = NULL;
    json_t *respelt = walk_record(respelling, respelling->holder->kind->shape, "", tree);
    char *result = normalize_dump(respelt);
    json_decref(tree);
    json_decref(respelt);
    buffer_free(&respelling->scratch);
    return result;
}

// Returns the shortest spelling of a key that will do in an area, which may be NULL.
static const char *respell_key(const Respelling *respelling, const char *key,
                               const Definition *area) {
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

json_t *source_value_moved(const Content *content, const Definition *holder, const Definition *area,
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

typedef struct Renaming {
    KeySwap swap;
    const Definition *renamed;
    const Definition *new_area;
    const Definition *clash; // what a respelt reference would come to mean instead
} Renaming;

static const char *spell_renamed(Respelling *respelling, const Definition *meant,
                                 const char *spelt) {
    Renaming *renaming = respelling->context;
    const bool whole_area = renaming->renamed->kind == KIND_AREA;
    const bool moving = !whole_area && respelling->holder == renaming->renamed;
    if (whole_area ? !strchr(spelt, ':') && meant != renaming->renamed
                   : meant != renaming->renamed && !moving) {
        return NULL;
    }
    const char *key =
        key_swap_apply(&renaming->swap, meant->kind, meant->key, &respelling->scratch);
    if (whole_area) {
        return key;
    }
    const Definition *area = moving ? renaming->new_area : respelling->holder->area;
    const Definition *found = respelling->whole || strchr(key, ':')
                                  ? NULL
                                  : content_find(respelling->content, meant->kind, area, key);
    if (found && found != meant) {
        renaming->clash = found;
    }
    return respell_key(respelling, key, area);
}

// A program is not listed among the users of an id in its code, so every source that has the id in
// its text is searched.
static void respell_all(Edit *edit, Content *content, Renaming *renaming) {
    EACH_KIND (kind) {
        EACH_IN (each, content_all(content, kind)) {
            if (*each == renaming->renamed ||
                strcasestr(definition_source(*each), renaming->renamed->id)) {
                Respelling respelling = {content, *each, spell_renamed, .context = renaming};
                char *source = respell_source(&respelling, edit_source(edit, *each));
                if (respelling.changed) {
                    edit_put(edit, content, content_slot(content, kind, (*each)->key), source);
                }
                free(source);
            }
        }
    }
}

bool edit_rename(Edit *edit, Content *content, Definition *definition, const char *key,
                 Error *error) {
    const Definition *slot = content_slot(content, definition->kind, key);
    const Definition *hidden = content_find(content, slot->kind, NULL, slot->id);
    if (definition_exists(slot) || (hidden && hidden != definition)) {
        return error_set(error, "there is already the %s %s", slot->kind->name,
                         definition_exists(slot) ? slot->key : hidden->key);
    }
    if (definition->built_in || definition->kind == KIND_RULES) {
        return error_set(error, "the game needs %s by that id", definition->key);
    }
    Renaming renaming = {
        {definition->kind, definition->key, slot->key}, definition, slot->area, NULL};
    edit_put(edit, content, definition, definition_source(definition));
    assert(edit->changes[0].definition == definition);
    edit->changes[0].old_key = arena_copy_text(&edit->arena, definition->key);
    edit->changes[0].new_key = arena_copy_text(&edit->arena, key);
    respell_all(edit, content, &renaming);
    if (renaming.clash) {
        return error_set(error, "some references would come to mean %s instead",
                         renaming.clash->key);
    }
    return true;
}
