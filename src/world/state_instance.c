// "floors" is a list of [width, tiles], and "features" and "locks" of [spot, kind, key].
#include "stored.h"
#include "world/instance.h"

#include <string.h>

static void write_features(const Feature *features, const char *name, json_t *state) {
    EACH_IN (feature, features) {
        stored_append(state, name,
                      json_pack("[iss]", feature->spot, kind_info(feature->subject->kind)->name,
                                feature->subject->key));
    }
}

void state_write_instance(const Instance *instance, json_t *state) {
    stored_put_number(state, "seed", instance->layout.seed, 0);
    stored_put_number(state, "way_out", instance->way_out == DIRECTION_UP, false);
    EACH_IN (member, instance->members) {
        stored_append(state, "members", json_integer((json_int_t)*member));
    }
    EACH_IN (storey, instance->layout.storeys) {
        stored_append(state, "floors", json_pack("[is]", storey->width, storey->tiles));
    }
    write_features(instance->layout.features, "features", state);
    write_features(instance->layout.locks, "locks", state);
}

static bool read_features(World *world, const json_t *list, Feature **features) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        int spot = 0;
        const char *kind = NULL;
        const char *key = NULL;
        if (json_unpack(json_array_get(list, i), "[iss]", &spot, &kind, &key) != 0 ||
            !kind_named(kind)) {
            return false;
        }
        arrput(*features,
               ((Feature){spot, content_stored_slot(world->content, kind_named(kind), key)}));
    }
    return true;
}

static bool is_walled_round(const char *tiles, size_t width) {
    const size_t size = strlen(tiles);
    bool walled = width > 0 && width < SPOT_ROW && size % width == 0;
    for (size_t cell = 0; walled && cell < size; cell++) {
        walled = tiles[cell] == TILE_WALL || (cell >= width && cell < size - width &&
                                              cell % width > 0 && cell % width < width - 1);
    }
    return walled;
}

bool state_read_instance(World *world, Instance *instance, const json_t *state) {
    Layout *layout = &instance->layout;
    const json_t *members = json_object_get(state, "members");
    const json_t *floors = json_object_get(state, "floors");
    layout->seed = stored_get_number(state, "seed", 0);
    instance->way_out = stored_get_number(state, "way_out", false) ? DIRECTION_UP : DIRECTION_NONE;
    for (size_t i = 0; i < json_array_size(members); i++) {
        arrput(instance->members, (EntityId)json_integer_value(json_array_get(members, i)));
    }
    for (size_t i = 0; i < json_array_size(floors); i++) {
        int width = 0;
        const char *tiles = NULL;
        if (json_unpack(json_array_get(floors, i), "[is]", &width, &tiles) != 0 ||
            !is_walled_round(tiles, (size_t)width)) {
            return false;
        }
        arrput(layout->storeys,
               ((Storey){width, (int32_t)strlen(tiles) / width, memory_copy_text(tiles)}));
    }
    return read_features(world, json_object_get(state, "features"), &layout->features) &&
           read_features(world, json_object_get(state, "locks"), &layout->locks);
}
