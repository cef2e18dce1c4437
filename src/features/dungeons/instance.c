// The stored fields of an instance, and the RoomMaker by which the kernel asks it for its rooms.
#include "instance.h"

#include <string.h>

static const StateField grid_fields[] = {
    {MEMBER(FloorGrid, width), .type = STATE_INT32},
    {MEMBER(FloorGrid, tiles), .type = STATE_TEXT},
};

static const StateField placement_fields[] = {
    {MEMBER(Placement, spot), .type = STATE_INT32},
    {"kind", offsetof(Placement, subject), .type = STATE_KIND},
    {"key", offsetof(Placement, subject), .type = STATE_DEFINITION},
};

static const StateTable placement_row = STATE_TABLE(Placement, placement_fields);

static const StateField instance_fields[] = {
    {"seed", offsetof(DungeonInstance, layout.seed), .type = STATE_INT64},
    {"way_out", offsetof(DungeonInstance, leaves_up), .type = STATE_FLAG},
    {MEMBER(DungeonInstance, members), .type = STATE_INT64, .count = STATE_ARRAY},
    {"floors", offsetof(DungeonInstance, layout.grids), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_TABLE_AT(FloorGrid, grid_fields)},
    {"features", offsetof(DungeonInstance, layout.placements), .type = STATE_ROW,
     .count = STATE_ARRAY, .row = &placement_row},
    {"locks", offsetof(DungeonInstance, layout.locks), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = &placement_row},
};

const Component dungeon_component = {&entity_type_dungeon,
                                     STATE_TABLE(DungeonInstance, instance_fields)};

static bool is_walled_round(const char *tiles, size_t width) {
    const size_t size = strlen(tiles);
    bool walled = width > 0 && width < SPOT_ROW && size % width == 0;
    for (size_t cell = 0; walled && cell < size; cell++) {
        walled = tiles[cell] == TILE_WALL || (cell >= width && cell < size - width &&
                                              cell % width > 0 && cell % width < width - 1);
    }
    return walled;
}

static bool restored(World *world, Entity *entity) {
    (void)world;
    EACH_IN (grid, dungeon_instance(entity->instance)->layout.grids) {
        if (!is_walled_round(grid->tiles, (size_t)grid->width)) {
            return false;
        }
        grid->height = (int32_t)strlen(grid->tiles) / grid->width;
    }
    return true;
}

Site dungeon_site(const World *world, const Instance *instance) {
    return (Site){world->content, as_dungeon(instance->entity->definition),
                  &dungeon_instance(instance)->layout};
}

static bool has_room(const Instance *instance, Spot spot) {
    return layout_has_room(&dungeon_instance(instance)->layout, spot);
}

static json_t *source_of(const World *world, const Instance *instance, Spot spot) {
    const Site site = dungeon_site(world, instance);
    json_t *source = site_room(&site, spot);
    const char *name = json_string_value(json_object_get(source, "name"));
    site_translate(&site, spot, name ? name : "", "");
    if (spot_floor(spot) == 1 && layout_tile(site.layout, spot) == TILE_UP) {
        const Definition *entrance = instance->entity->holder->definition;
        const Definition *outside =
            definition_exists(entrance) ? entrance : world_start_room(world);
        json_object_set_new(json_object_get(source, "exits"),
                            dungeon_instance(instance)->leaves_up ? "up" : "out",
                            json_string(outside->key));
    }
    return source;
}

static Spot copy_of(const Instance *instance, const Definition *room, Spot near) {
    return layout_copy_of(&dungeon_instance(instance)->layout, room, near);
}

static const Definition *substitute(const Instance *instance, const Definition *item) {
    return dungeon_override(as_dungeon(instance->entity->definition), item);
}

static void add_title(const Instance *instance, Spot spot, Buffer *out) {
    const bool several = arrlenu(dungeon_instance(instance)->layout.grids) > 1;
    sentence_add(out, several ? N_("{bold}$1{/}, floor $2") : N_("{bold}$1{/}"),
                 as_dungeon(instance->entity->definition)->name, spot_floor(spot));
}

const EntityType entity_type_dungeon = {
    "dungeon", ENTITY_ROOM, .restored = restored,
    .rooms = &(const RoomMaker){has_room, source_of, copy_of, substitute, .add_title = add_title}};
