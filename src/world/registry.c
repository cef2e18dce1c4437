#include "world/registry.h"

#include "world/world.h"

#include <string.h>

const char *const register_names[] = {"seats",  "sanctions", "set_aside", "channels", "ladder",
                                      "grants", "tickets",   "closed",    NULL};

void registry_write(World *world, Register in, const char *key, json_t *value) {
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    arrput(world->amendments,
           ((Amendment){in, arena_copy_text(&world->pass_texts, key),
                        text ? arena_copy_text(&world->pass_texts, text) : NULL}));
    free(text);
    json_decref(value);
}

// The key may be the register's own copy, so that goes last.
void registry_put(World *world, Register in, const char *key, json_t *value) {
    registry_write(world, in, key, json_incref(value));
    if (value) {
        json_object_set_new(world->registers[in], key, value);
    } else {
        json_object_del(world->registers[in], key);
    }
}

bool registry_read(World *world, Register in, const char *key, json_t **value, Error *error) {
    for (size_t i = arrlenu(world->amendments); i-- > 0;) {
        const Amendment *waiting = &world->amendments[i];
        if (waiting->in == in && strcmp(waiting->key, key) == 0) {
            *value = waiting->value ? json_loads(waiting->value, JSON_DECODE_ANY, NULL) : NULL;
            return true;
        }
    }
    json_t *entries = json_object();
    const bool read = world->archive.read_entry(world->archive.context, in, key, entries, error);
    *value = json_incref(json_object_get(entries, key));
    json_decref(entries);
    return read;
}
