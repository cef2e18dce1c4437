// A dungeon's floor is drawn from its tiles. Anywhere else, rooms are set out by following exits,
// and where two would fall in one place the nearer is drawn.
#include "map.h"

#include "base/styled.h"
#include "base/text.h"
#include "features/dungeons/instance.h"
#include "features/shops/fields.h"
#include "features/traps/trap.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/rooms/room.h"

#include "world/perception.h"
#include <string.h>
#include <sys/param.h>

// How far a picture reaches from its middle, in characters; and how far apart rooms are.
enum {
    MAP_ACROSS = 34,
    MAP_DOWN = 9,
    PLAN_ACROSS = 14,
    PLAN_DOWN = 6,
    MINIMAP_ACROSS = 9,
    MINIMAP_DOWN = 2,
    ROOM_ACROSS = 4,
    ROOM_DOWN = 2,
    TILE_ACROSS = 2,
};

#define YOU BOLD(IN_YELLOW "@" STYLE_END)
#define UNEXPLORED IN_MAGENTA "?" STYLE_END
#define DOOR IN_YELLOW "+" STYLE_END
#define WALL IN_GREY "#" STYLE_END

// A map's key: each `symbol` that is drawn, explained by its type or the first room that has it.
typedef struct Key {
    Buffer text;
    Table explained;
} Key;

typedef struct Canvas {
    const World *world;
    const Entity *viewer;
    int across;
    int down;
    const char *signs[2 * MAP_DOWN + 1][2 * MAP_ACROSS + 1]; // each is styled, and one column wide
    Key *key;                                                // NULL if none is wanted
} Canvas;

// Returns the place of a sign, counted from the middle; or NULL off the canvas.
static const char **sign_at(Canvas *canvas, int x, int y) {
    return abs(x) <= canvas->across && abs(y) <= canvas->down
               ? &canvas->signs[y + canvas->down][x + canvas->across]
               : NULL;
}

static void put(Canvas *canvas, int x, int y, const char *sign) {
    const char **place = sign_at(canvas, x, y);
    if (place) {
        *place = sign;
    }
}

static const char *sign_of(const Canvas *canvas, const Definition *room, const char *plain) {
    const Room *defined = as_room(room);
    bool down = false;
    bool up = false;
    EACH_SEEN_EXIT (exit, canvas->viewer, room) {
        down = down || exit->entrance || exit->direction == DIRECTION_DOWN;
        up = up || exit->direction == DIRECTION_UP ||
             (room->instance && strcmp(exit->key, "out") == 0);
    }
    return room == canvas->viewer->holder->definition ? YOU
           : down                                     ? BOLD(">")
           : up                                       ? BOLD("<")
           : *defined->symbol                         ? defined->symbol
           : room_shop(room)                          ? IN_GREEN "$" STYLE_END
                                                      : plain;
}

// Returns the type from which a room has its symbol, or NULL if that is its own.
static const Definition *type_with_symbol(const Content *content, const Definition *room) {
    EACH_IN (type, content_all(content, KIND_ROOM_TYPE)) {
        if (definition_is(room, *type) &&
            strcmp(as_room(*type)->symbol, as_room(room)->symbol) == 0) {
            return *type;
        }
    }
    return NULL;
}

static void explain(const Content *content, Key *key, const Definition *definition) {
    const Room *room = as_room(definition);
    if (!table_get(&key->explained, room->symbol)) {
        const Definition *type = type_with_symbol(content, definition);
        table_put(&key->explained, room->symbol, key);
        buffer_printf(&key->text, "%s%s ", key->text.length > 0 ? "  " : "", room->symbol);
        if (room_has_trap(definition)) {
            sentence_add(&key->text, "trap");
        } else if (type) {
            text_add_spaced(&key->text, type->id);
        } else {
            buffer_add(&key->text, room->thing.name);
        }
    }
}

static void put_room(Canvas *canvas, int x, int y, const Definition *room, const char *plain) {
    const char *sign = sign_of(canvas, room, plain);
    put(canvas, x, y, sign);
    if (canvas->key && sign == as_room(room)->symbol && sign_at(canvas, x, y)) {
        explain(canvas->world->content, canvas->key, room);
    }
}

typedef struct Placed {
    const Definition *room;
    int x;
    int y;
} Placed;

static const struct {
    int x;
    int y;
    const char *line;
} bearings[DIRECTION_NONE + 1] = {
    [DIRECTION_NORTH] = {0, -1, "|"},     [DIRECTION_EAST] = {1, 0, "-"},
    [DIRECTION_SOUTH] = {0, 1, "|"},      [DIRECTION_WEST] = {-1, 0, "-"},
    [DIRECTION_NORTHEAST] = {1, -1, "/"}, [DIRECTION_NORTHWEST] = {-1, -1, "\\"},
    [DIRECTION_SOUTHEAST] = {1, 1, "\\"}, [DIRECTION_SOUTHWEST] = {-1, 1, "/"},
};

static void draw_way(Canvas *canvas, Placed from, const Exit *exit) {
    const char **sign = sign_at(canvas, from.x + bearings[exit->direction].x * ROOM_ACROSS / 2,
                                from.y + bearings[exit->direction].y * ROOM_DOWN / 2);
    const char *line = bearings[exit->direction].line;
    if (sign && room_door_state(room_find(canvas->world, from.room), exit) != DOOR_OPEN) {
        *sign = DOOR;
    } else if (sign) {
        *sign = !*sign || strcmp(*sign, line) == 0 ? line : strchr("/\\", **sign) ? "X" : *sign;
    }
}

static void draw_room(Canvas *canvas, Placed placed) {
    put(canvas, placed.x - 1, placed.y, "[");
    put_room(canvas, placed.x, placed.y, placed.room, " ");
    put(canvas, placed.x + 1, placed.y, "]");
}

static void draw_rooms(Canvas *canvas) {
    Placed *placed = NULL;
    IdTable drawn = {0};
    arrput(placed, ((Placed){canvas->viewer->holder->definition, 0, 0}));
    id_table_put(&drawn, (uintptr_t)placed->room, &drawn);
    draw_room(canvas, *placed);
    for (size_t i = 0; i < arrlenu(placed); i++) {
        const Placed from = placed[i];
        EACH_SEEN_EXIT (exit, canvas->viewer, from.room) {
            if (!bearings[exit->direction].line) {
                continue;
            }
            const Placed next = {exit->to, from.x + bearings[exit->direction].x * ROOM_ACROSS,
                                 from.y + bearings[exit->direction].y * ROOM_DOWN};
            const char **sign = sign_at(canvas, next.x, next.y);
            draw_way(canvas, from, exit);
            if (!sign || id_table_get(&drawn, (uintptr_t)next.room)) {
                continue;
            }
            if (!chart_has(canvas->world, canvas->viewer, next.room)) {
                if (!*sign) {
                    *sign = UNEXPLORED;
                }
            } else if (!*sign || strcmp(*sign, UNEXPLORED) == 0) {
                id_table_put(&drawn, (uintptr_t)next.room, &drawn);
                draw_room(canvas, next);
                arrput(placed, next);
            }
        }
    }
    arrfree(placed);
    id_table_free(&drawn);
}

// Walls are seen from corner to corner too, but ways only from beside them.
static void draw_surroundings(Canvas *canvas, const Layout *layout, Spot spot, int x, int y) {
    for (int i = 0; i < 9; i++) {
        const int across = i % 3 - 1;
        const int down = i / 3 - 1;
        const Tile tile = layout_tile(layout, spot + down * SPOT_ROW + across);
        const char **sign = sign_at(canvas, (x + across) * TILE_ACROSS, y + down);
        if (sign && !*sign && (tile == TILE_WALL || across == 0 || down == 0)) {
            *sign = tile == TILE_WALL ? WALL : tile_is_door(tile) ? DOOR : UNEXPLORED;
        }
    }
}

static void draw_tiles(Canvas *canvas, const Instance *instance, Spot middle) {
    const int reach = canvas->across / TILE_ACROSS + 1;
    for (int y = -canvas->down - 1; y <= canvas->down + 1; y++) {
        for (int x = -reach; x <= reach; x++) {
            const Spot spot = middle + y * SPOT_ROW + x;
            const Tile tile = layout_tile(&dungeon_instance(instance)->layout, spot);
            const Definition *room = tile == TILE_WALL ? NULL : instance_find_room(instance, spot);
            if (room && chart_has(canvas->world, canvas->viewer, room)) {
                draw_surroundings(canvas, &dungeon_instance(instance)->layout, spot, x, y);
                put_room(canvas, x * TILE_ACROSS, y, room, tile_is_door(tile) ? DOOR : ".");
            }
        }
    }
}

// Draws the viewer's surroundings, and returns whether they are a dungeon's tiles.
static bool draw(Canvas *canvas) {
    const Definition *here = canvas->viewer->holder->definition;
    if (room_is_in_dungeon(here) &&
        layout_is_open(&dungeon_instance(here->instance)->layout, instance_spot(here))) {
        draw_tiles(canvas, here->instance, instance_spot(here));
        return true;
    }
    draw_rooms(canvas);
    return false;
}

static void add_signs(const char *const *signs, int first, int end, Buffer *out) {
    for (int x = first; x < end; x++) {
        buffer_add(out, signs[x] ? signs[x] : " ");
    }
}

void map_add_map(const World *world, const Entity *character, Buffer *out) {
    Key key = {0};
    Canvas canvas = {
        .world = world, .viewer = character, .across = MAP_ACROSS, .down = MAP_DOWN, .key = &key};
    const bool tiled = draw(&canvas);
    int ends[COUNT_OF(canvas.signs)] = {0};
    int first = MAP_ACROSS;
    for (size_t y = 0; y < COUNT_OF(canvas.signs); y++) {
        for (int x = 0; x <= 2 * MAP_ACROSS; x++) {
            if (canvas.signs[y][x]) {
                first = MIN(first, x);
                ends[y] = x + 1;
            }
        }
    }
    for (size_t y = 0; y < COUNT_OF(canvas.signs); y++) {
        if (ends[y] > 0) {
            buffer_add(out, "  ");
            add_signs(canvas.signs[y], first, ends[y], out);
            buffer_add_byte(out, '\n');
        }
    }
    sentence_add(out, "$1 you  $2 unexplored  $3 door  < up  > down  $4 $5\n", YOU, UNEXPLORED,
                 DOOR, tiled ? WALL : "$", tiled ? N_("wall") : N_("shop"));
    buffer_printf(out, "%s%s", buffer_text(&key.text), key.text.length > 0 ? "\n" : "");
    buffer_free(&key.text);
    table_free(&key.explained);
}

static json_t *map_state(World *world, Entity *character) {
    Canvas canvas = {.world = world, .viewer = character, .across = PLAN_ACROSS, .down = PLAN_DOWN};
    const bool tiled = draw(&canvas);
    json_t *rows = json_array();
    for (int y = 0; y <= 2 * PLAN_DOWN; y++) {
        Buffer row = {0};
        add_signs(canvas.signs[y], 0, 2 * PLAN_ACROSS + 1, &row);
        json_array_append_new(rows, json_take_plain(&row));
    }
    return json_pack("{sb so}", "tiled", tiled, "rows", rows);
}

const GmcpPackage map_package = {"Mudkiln.Map", 8, GMCP_SURROUNDINGS, map_state};

void map_add_minimap(const World *world, const Entity *viewer, bool brief, Buffer *out) {
    const bool hurried = brief && !character_prefers(viewer, TOGGLE_BRIEF);
    if (!character_prefers(viewer, TOGGLE_MINIMAP) ||
        character_prefers(viewer, TOGGLE_SCREEN_READER) || hurried) {
        return;
    }
    Canvas canvas = {
        .world = world, .viewer = viewer, .across = MINIMAP_ACROSS, .down = MINIMAP_DOWN};
    draw(&canvas);
    for (int y = 0; y <= 2 * MINIMAP_DOWN; y++) {
        buffer_add_byte(out, STYLE_ASIDE);
        add_signs(canvas.signs[y], 0, 2 * MINIMAP_ACROSS + 1, out);
        buffer_add(out, "  \n");
    }
}
