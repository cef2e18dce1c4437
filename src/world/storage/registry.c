#include "world/storage/registry.h"

#include "base/log.h"
#include "content/editing/edit.h"
#include "world/world.h"

#include <assert.h>
#include <string.h>

const Register logins_register = {"seats", true};
const Register sanctions_register = {"sanctions", true};
const Register set_aside_register = {"set_aside", true};
const Register grants_register = {"grants", false};
const Register tickets_register = {"tickets", false};
const Register closed_register = {"closed", false};

json_t *registry_entries(const World *world, const Register *in) {
    assert(in->in_memory);
    return json_object_get(world->registers, in->name);
}

void registry_write(World *world, const Register *in, const char *key, json_t *value) {
    char *text = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    arrput(world->registry_changes,
           ((RegistryChange){in, arena_copy_text(&world->pass_texts, key),
                             text ? arena_copy_text(&world->pass_texts, text) : NULL}));
    free(text);
    json_decref(value);
}

// `key` may point into the register's own entry, so that entry is changed last.
void registry_put(World *world, const Register *in, const char *key, json_t *value) {
    registry_write(world, in, key, json_incref(value));
    if (value) {
        json_object_set_new(registry_entries(world, in), key, value);
    } else {
        json_object_del(registry_entries(world, in), key);
    }
}

bool registry_read(World *world, const Register *in, const char *key, json_t **value,
                   Error *error) {
    for (size_t i = arrlenu(world->registry_changes); i-- > 0;) {
        const RegistryChange *waiting = &world->registry_changes[i];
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

json_t *registry_read_range(const World *world, const RegistryRange *range) {
    json_t *entries = json_object();
    Error error;
    if (!world->archive.read_range(world->archive.context, range, entries, &error)) {
        log_write(LOG_ERROR, "cannot read the register '%s': %s", range->in->name, error.text);
    }
    return entries;
}

void registry_follow_rename(World *world, const Register *in, Kind kind, const KeySwap *swap) {
    json_t *moved = json_object();
    Buffer scratch = {0};
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(registry_entries(world, in), next, key, value) {
        const char *renamed = key_swap_apply(swap, kind, key, &scratch);
        if (strcmp(renamed, key) != 0) {
            json_object_set(moved, renamed, value);
            registry_put(world, in, key, NULL);
        }
    }
    json_object_foreach(moved, key, value) {
        registry_put(world, in, key, json_incref(value));
    }
    buffer_free(&scratch);
    json_decref(moved);
}
