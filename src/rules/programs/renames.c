// A program that is waiting keeps the code that it began with, and so the ids. What is renamed
// meanwhile is written down here, until a start finds that no program is waiting.
#include "internal.h"
#include "rules/programs/sleeper.h"
#include "world/world.h"

#include <string.h>

#define KEY "all"
enum { KIND, ONE, OTHER };

// Its one entry is a list of [kind, key, key], earliest first.
const Register renames_register = {"renames", true};

static json_t *renames_of(const World *world) {
    return json_object_get(registry_entries(world, &renames_register), KEY);
}

size_t renames_count(const World *world) {
    return json_array_size(renames_of(world));
}

void renames_note(World *world, const KeySwap *swap) {
    json_t *renames = renames_of(world) ? json_incref(renames_of(world)) : json_array();
    json_array_append_new(renames, json_pack("[sss]", swap->kind->name, swap->one, swap->other));
    registry_put(world, &renames_register, KEY, renames);
}

void renames_forget(World *world) {
    if (renames_of(world)) {
        registry_put(world, &renames_register, KEY, NULL);
    }
}

static void apply(const World *world, size_t place, Kind kind, Buffer *key) {
    const json_t *rename = json_array_get(renames_of(world), place);
    const KeySwap swap = {kind_named(json_string_value(json_array_get(rename, KIND))),
                          json_string_value(json_array_get(rename, ONE)),
                          json_string_value(json_array_get(rename, OTHER))};
    key_swap_apply(&swap, kind, buffer_text(key), key);
}

void renames_follow(const World *world, Kind kind, size_t seen, Buffer *key) {
    for (size_t place = seen; place < renames_count(world); place++) {
        apply(world, place, kind, key);
    }
}

const Definition *renames_find(const World *world, Kind kind, const Definition *area,
                               const char *reference, size_t seen) {
    if (seen >= renames_count(world)) {
        return content_find(world->content, kind, area, reference);
    }
    Buffer key = {0};
    if (area && !strchr(reference, ':')) {
        buffer_add(&key, area->key);
        for (size_t place = renames_count(world); place-- > seen;) {
            apply(world, place, KIND_AREA, &key);
        }
        buffer_add_byte(&key, ':');
    }
    buffer_add(&key, reference);
    renames_follow(world, kind, seen, &key);
    const Definition *found = content_find(world->content, kind, NULL, buffer_text(&key));
    buffer_free(&key);
    return found || !area ? found : renames_find(world, kind, NULL, reference, seen);
}
