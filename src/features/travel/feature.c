// Getting about: running a route, travelling to a known place, exploring, and maps.
#include "features/feature.h"
#include "commands/gmcp.h"
#include "map.h"
#include "world/beings/character.h"

static json_t *map_state(World *world, Entity *character) {
    Buffer plan = {0};
    const bool tiled = map_add_plan(world, character, &plan);
    json_t *rows = json_array();
    for (const char *row = plan.bytes, *end = NULL; (end = strchr(row, '\n')); row = end + 1) {
        json_array_append_new(rows, json_stringn(row, (size_t)(end - row)));
    }
    buffer_free(&plan);
    return json_pack("{sb so}", "tiled", tiled, "rows", rows);
}

static const GmcpPackage map_package = {"Mudkiln.Map", 8, GMCP_SURROUNDINGS, map_state};

static void add_room_heading(const World *world, const Entity *viewer, bool brief, Buffer *out) {
    const bool hurried = brief && !character_prefers(viewer, TOGGLE_BRIEF);
    if (character_prefers(viewer, TOGGLE_MINIMAP) &&
        !character_prefers(viewer, TOGGLE_SCREEN_READER) && !hurried) {
        map_add_minimap(world, viewer, out);
    }
}

extern const Command command_run, command_travel, command_explore, command_map;

const Feature travel_feature = {
    .name = "travel",
    .commands =
        LIST_OF(const Command, &command_run, &command_travel, &command_explore, &command_map),
    .packages = LIST_OF(const GmcpPackage, &map_package),
    .add_room_heading = add_room_heading,
};
