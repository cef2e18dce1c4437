// For the tile painter: what the generators make of a map, and reading Tiled's files.
#include "features/dungeons/layout/layout.h"
#include "features/dungeons/tiled/tiled.h"
#include "request.h"

static bool is_map(const PageRequest *request) {
    if (request->subject->kind != KIND_MAP) {
        return refuse(request->call.actor, "That needs a map.");
    }
    return true;
}

// Returns a floor that is drawn by a map, and sets its dungeon; or NULL.
static const Floor *floor_with(const Definition *map, const Definition **dungeon) {
    EACH_IN (user, map->users) {
        if ((*user)->kind != KIND_DUNGEON) {
            continue;
        }
        EACH (floor, as_dungeon(*user)->floors) {
            if (floor->map == map) {
                *dungeon = *user;
                return floor;
            }
        }
    }
    return NULL;
}

// The map is laid out alone, with the settings of the first floor that it is, if it is one.
bool request_layout(PageRequest *request) {
    if (!is_map(request)) {
        return false;
    }
    const Definition *dungeon = NULL;
    const Floor *used = floor_with(request->subject, &dungeon);
    Floor floor = used ? *used : (Floor){.map = request->subject, .level = 1};
    Dungeon alone = dungeon ? *as_dungeon(dungeon) : (Dungeon){.name = ""};
    alone.floors.at = &floor;
    alone.floors.count = 1;
    int32_t left_out = 0;
    Layout layout =
        layout_make(&alone, json_integer_value(json_object_get(request->data, "seed")), &left_out);
    const FloorGrid *grid = layout.grids;
    json_t *rows = json_array();
    for (int32_t y = 0; y < grid->height; y++) {
        json_array_append_new(
            rows, json_stringn(grid->tiles + (ptrdiff_t)y * grid->width, (size_t)grid->width));
    }
    json_t *tiles = json_object();
    for (size_t i = 0; tile_names[i]; i++) {
        json_object_set_new(tiles, tile_names[i], json_stringn(&tile_symbols[i], 1));
    }
    request_reply(request, "rows", rows);
    request_reply(request, "symbols", tiles);
    request_reply(request, "margin", json_integer(LAYOUT_MARGIN));
    request_reply(request, "left_out", json_integer(left_out));
    request_reply(request, "dungeon", dungeon ? json_definition(dungeon) : json_null());
    layout_free(&layout);
    return true;
}

// Returns an area's ids, as its file would have them.
static json_t *ids_in(const Content *content, const Definition *area) {
    json_t *sections = json_object();
    EACH_KIND_IN_AREA (kind) {
        const References members = content_in_area(content, kind, area);
        json_t *ids = json_object();
        EACH (member, members) {
            json_object_set_new(ids, (*member)->id, json_true());
        }
        json_object_set_new(sections, kind->plural, ids);
    }
    return sections;
}

// Reads the file `name` of `files`, and replies with a map's source. Nothing is changed. The
// subject is the map that it is for; or its area, if the map is yet to be made.
bool request_tiled(PageRequest *request) {
    const Content *content = request->call.world->content;
    const json_t *files = json_object_get(request->data, "files");
    const bool is_new = request->subject->kind == KIND_AREA;
    if ((!is_new && !is_map(request)) || !editor_may_edit(&request->call, request->subject)) {
        return false;
    }
    if (!json_is_object(files)) {
        return refuse(request->call.actor, "That needs files.");
    }
    Findings findings = {0};
    json_t *area = ids_in(content, request->subject->area);
    const char *layer = request_line(request, "layer");
    json_t *map = tiled_read(&(TiledRequest){request_line(request, "name"), *layer ? layer : NULL,
                                             area, content, &findings, files});
    request_reply(request, "findings", json_findings(&findings));
    request_reply(request, "source", map ? map : json_null());
    json_decref(area);
    findings_free(&findings);
    return map != NULL;
}
