#include "stored.h"

#include "base/text.h"

void stored_put_number(json_t *object, const char *name, int64_t value, int64_t unstated) {
    if (value != unstated) {
        json_object_set_new(object, name, json_integer(value));
    }
}

int64_t stored_get_number(const json_t *object, const char *name, int64_t unstated) {
    const json_t *value = json_object_get(object, name);
    return value ? json_integer_value(value) : unstated;
}

void stored_put_text(json_t *object, const char *name, const char *text) {
    if (text) {
        json_object_set_new(object, name, json_string(text));
    }
}

const char *stored_get_text(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

void stored_put_definition(json_t *object, const Definition *definition) {
    if (definition) {
        stored_put_text(object, kind_info(definition->kind)->name, definition->key);
    }
}

const Definition *stored_get_definition(World *world, const json_t *object, Kind kind) {
    const char *key = stored_get_text(object, kind_info(kind)->name);
    return key ? content_stored_slot(world->content, kind, key) : NULL;
}

void stored_append(json_t *object, const char *name, json_t *element) {
    if (!json_object_get(object, name)) {
        json_object_set_new(object, name, json_array());
    }
    json_array_append_new(json_object_get(object, name), element);
}

int stored_get_choice(const json_t *object, const char *name, const char *const *choices) {
    const int index =
        stored_get_text(object, name) ? text_index(choices, stored_get_text(object, name)) : 0;
    return index > 0 ? index : 0;
}

// A list of four numbers, in the order of the aptitudes.
void stored_put_points(json_t *object, const char *name, const Points *points) {
    EACH_OF (each, points->in, APTITUDE_COUNT) {
        stored_append(object, name, json_integer(*each));
    }
}

bool stored_get_points(const json_t *object, const char *name, Points *points) {
    const json_t *list = json_object_get(object, name);
    for (size_t i = 0; i < APTITUDE_COUNT; i++) {
        points->in[i] = (int32_t)json_integer_value(json_array_get(list, i));
    }
    return list != NULL;
}
