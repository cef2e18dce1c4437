// A dungeon's floor is drawn from its tiles, and anywhere else from a plan.
#include "map.h"

#include "base/styled.h"
#include "base/text.h"
#include "features/dungeons/instance.h"
#include "features/shops/fields.h"
#include "features/traps/trap.h"
#include "plan.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <string.h>
#include <sys/param.h>

// How far a picture reaches from its middle, in characters; and how far apart rooms are.
enum {
    MAP_ACROSS = 34,
    MAP_DOWN = 9,
    GMCP_MAP_ACROSS = 14,
    GMCP_MAP_DOWN = 6,
    MINIMAP_ACROSS = 9,
    MINIMAP_DOWN = 2,
    ROOM_ACROSS = 4,
    ROOM_DOWN = 2,
    TILE_ACROSS = 2,
};

#define YOU BOLD(IN_YELLOW "@" STYLE_END)
#define UNEXPLORED IN_MAGENTA "?" STYLE_END
#define DOOR IN_YELLOW "+" STYLE_END
#define ELSEWHERE IN_CYAN "*" STYLE_END
#define WALL IN_GREY "#" STYLE_END

// A map's key: each `symbol` that is drawn, explained by its type or the first room that has it.
typedef struct MapKey {
    Buffer text;
    json_t *meanings; // an object, by symbol
} MapKey;

typedef struct Canvas {
    World *world;
    const Entity *viewer;
    int across;
    int down;
    const char *signs[2 * MAP_DOWN + 1][2 * MAP_ACROSS + 1]; // each is styled, and one column wide
    MapKey *key;                                             // NULL if none is wanted
    json_t *rooms;                                           // a list for a client, or NULL
    bool has_elsewhere;
} Canvas;

// Returns the place of a sign, counted from the middle; or NULL off the canvas.
static const char **sign_at(Canvas *canvas, int x, int y) {
    return abs(x) <= canvas->across && abs(y) <= canvas->down
               ? &canvas->signs[y + canvas->down][x + canvas->across]
               : NULL;
}

static void put_sign(Canvas *canvas, int x, int y, const char *sign) {
    const char **place = sign_at(canvas, x, y);
    if (place) {
        *place = sign;
    }
}

static const char *sign_of(const Canvas *canvas, const Definition *room, const char *plain) {
    const Room *defined = as_room(room);
    bool down = false;
    bool up = false;
    EACH (exit, defined->exits) {
        if (!plan_shows(canvas->viewer, room, exit)) {
            continue;
        }
        down = down || exit->entrance || exit->direction == DIRECTION_DOWN;
        up = up || exit->direction == DIRECTION_UP ||
             (room->instance && strcmp(exit->key, "out") == 0);
    }
    if (room == canvas->viewer->holder->definition) {
        return YOU;
    }
    if (down || up) {
        return down ? BOLD(">") : BOLD("<");
    }
    if (*defined->symbol) {
        return defined->symbol;
    }
    return room_shop(room) ? IN_GREEN "$" STYLE_END : plain;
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

static void add_to_key(const Content *content, MapKey *key, const Definition *definition) {
    const Room *room = as_room(definition);
    if (json_object_get(key->meanings, room->symbol)) {
        return;
    }
    const Definition *type = type_with_symbol(content, definition);
    Buffer meaning = {0};
    if (room_has_trap(definition)) {
        sentence_add(&meaning, "trap");
    } else if (type) {
        text_add_spaced(&meaning, translate_in(GROUP_TYPE, type->id));
    } else {
        buffer_add(&meaning, translate(room->thing.name));
    }
    buffer_printf(&key->text, "%s%s %s", key->text.length > 0 ? "  " : "", room->symbol,
                  buffer_text(&meaning));
    json_object_set_new(key->meanings, room->symbol, json_take_plain(&meaning));
}

static void put_room(Canvas *canvas, int x, int y, const Definition *room, const char *plain) {
    const char *sign = sign_of(canvas, room, plain);
    put_sign(canvas, x, y, sign);
    if (canvas->key && sign == as_room(room)->symbol && sign_at(canvas, x, y)) {
        add_to_key(canvas->world->content, canvas->key, room);
    }
}

// Lists a room for a client, and returns its entry; or NULL.
static json_t *list_room(Canvas *canvas, Square square, const char *sign) {
    if (!canvas->rooms) {
        return NULL;
    }
    const Entity *here = canvas->viewer->holder;
    const char *name = square.room == here->definition ? sight_room_name(canvas->viewer, here)
                                                       : as_thing(square.room)->name;
    json_t *entry =
        json_pack("{sI so si si so}", "num", (json_int_t)room_number(canvas->world, square.room),
                  "name", json_plain(square.known ? name : ""), "x", square.x, "y", square.y,
                  "sign", json_plain(sign));
    json_array_append_new(canvas->rooms, entry);
    return entry;
}

// Where ways share a sign, one that leads elsewhere has it; and then a door.
static void draw_way(Canvas *canvas, const Square *from, const Exit *exit, Way way) {
    const Bearing bearing = bearings[exit->direction];
    const char **sign = sign_at(canvas, from->x * ROOM_ACROSS + bearing.x * ROOM_ACROSS / 2,
                                from->y * ROOM_DOWN + bearing.y * ROOM_DOWN / 2);
    if (!sign || (*sign && strcmp(*sign, ELSEWHERE) == 0)) {
        return;
    }
    if (way != WAY_OPEN) {
        *sign = way == WAY_DOOR ? DOOR : ELSEWHERE;
        canvas->has_elsewhere = canvas->has_elsewhere || way == WAY_ELSEWHERE;
    } else if (!*sign) {
        *sign = bearing.line;
    } else if (strchr("/\\", **sign) && strcmp(*sign, bearing.line) != 0) {
        *sign = "X";
    }
}

static void draw_square(Canvas *canvas, const Plan *plan, const Square *square) {
    static const char *const way_names[] = {
        [WAY_OPEN] = "open", [WAY_DOOR] = "closed", [WAY_ELSEWHERE] = "elsewhere"};
    const int x = square->x * ROOM_ACROSS;
    const int y = square->y * ROOM_DOWN;
    if (square->known) {
        put_sign(canvas, x - 1, y, "[");
        put_room(canvas, x, y, square->room, " ");
        put_sign(canvas, x + 1, y, "]");
    } else {
        put_sign(canvas, x, y, UNEXPLORED);
    }
    json_t *entry = list_room(canvas, *square, *sign_at(canvas, x, y));
    json_t *ways = entry ? json_object() : NULL;
    EACH (exit, as_room(square->room)->exits) {
        const Way way = plan_way(plan, square, exit);
        if (way != WAY_NONE) {
            draw_way(canvas, square, exit, way);
            json_object_set_new(ways, exit->key, json_string(way_names[way]));
        }
    }
    json_object_set_new(entry, "ways", ways);
}

static void draw_rooms(Canvas *canvas) {
    Plan plan = plan_make(canvas->world, canvas->viewer, canvas->across / ROOM_ACROSS,
                          canvas->down / ROOM_DOWN);
    EACH_IN (square, plan.squares) {
        if (sign_at(canvas, square->x * ROOM_ACROSS, square->y * ROOM_DOWN)) {
            draw_square(canvas, &plan, square);
        }
    }
    plan_free(&plan);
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
                const char **sign = sign_at(canvas, x * TILE_ACROSS, y);
                if (sign) {
                    list_room(canvas, (Square){room, x, y, true}, *sign);
                }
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

// Appends a canvas, without the blank rows and columns round what is drawn.
static void add_cropped(const Canvas *canvas, Buffer *out) {
    int ends[COUNT_OF(canvas->signs)] = {0};
    int first = MAP_ACROSS;
    size_t top = MAP_DOWN;
    size_t bottom = MAP_DOWN;
    for (size_t y = 0; y < COUNT_OF(canvas->signs); y++) {
        for (int x = 0; x <= 2 * MAP_ACROSS; x++) {
            if (canvas->signs[y][x]) {
                first = MIN(first, x);
                top = MIN(top, y);
                bottom = MAX(bottom, y);
                ends[y] = x + 1;
            }
        }
    }
    for (size_t y = top; y <= bottom; y++) {
        if (ends[y] > 0) {
            buffer_add(out, "  ");
            add_signs(canvas->signs[y], first, ends[y], out);
        }
        buffer_add_byte(out, '\n');
    }
}

void map_add_map(World *world, const Entity *character, Buffer *out) {
    MapKey key = {.meanings = json_object()};
    const int across = (int)(being_columns(character, 2 * MAP_ACROSS + 3) - 3) / 2;
    Canvas canvas = {
        .world = world, .viewer = character, .across = across, .down = MAP_DOWN, .key = &key};
    const bool tiled = draw(&canvas);
    add_cropped(&canvas, out);
    sentence_add(out, "$1 you  $2 unexplored  $3 door  < up  > down  $4 $5\n", YOU, UNEXPLORED,
                 DOOR, tiled ? WALL : "$", tiled ? N_("wall") : N_("shop"));
    if (canvas.has_elsewhere) {
        sentence_add(out, "$1 a way that leads elsewhere than the next square\n", ELSEWHERE);
    }
    if (key.text.length > 0) {
        buffer_printf(out, "%s\n", key.text.bytes);
    }
    buffer_free(&key.text);
    json_decref(key.meanings);
}

static json_t *map_state(World *world, Entity *character) {
    MapKey key = {.meanings = json_object()};
    Canvas canvas = {.world = world,
                     .viewer = character,
                     .across = GMCP_MAP_ACROSS,
                     .down = GMCP_MAP_DOWN,
                     .key = &key,
                     .rooms = json_array()};
    const bool tiled = draw(&canvas);
    json_t *rows = json_array();
    for (int y = 0; y <= 2 * GMCP_MAP_DOWN; y++) {
        Buffer row = {0};
        add_signs(canvas.signs[y], 0, 2 * GMCP_MAP_ACROSS + 1, &row);
        json_array_append_new(rows, json_take_plain(&row));
    }
    json_t *meanings = json_array();
    const char *symbol = NULL;
    json_t *meaning = NULL;
    json_object_foreach(key.meanings, symbol, meaning) {
        json_array_append_new(meanings,
                              json_pack("{so sO}", "sign", json_plain(symbol), "meaning", meaning));
    }
    json_decref(key.meanings);
    buffer_free(&key.text);
    return json_pack("{sb so so so}", "tiled", tiled, "rows", rows, "rooms", canvas.rooms, "key",
                     meanings);
}

const GmcpPackage map_package = {"Mudkiln.Map", 8, CHANGE_PLACE, .state = map_state};

void map_add_minimap(const World *world, const Entity *viewer, bool brief, Buffer *out) {
    (void)world;
    const bool hurried = brief && !character_prefers(viewer, TOGGLE_BRIEF);
    if (!character_prefers(viewer, TOGGLE_MINIMAP) ||
        character_prefers(viewer, TOGGLE_SCREEN_READER) || hurried) {
        return;
    }
    Canvas canvas = {.world = viewer->holder->room.world,
                     .viewer = viewer,
                     .across = MINIMAP_ACROSS,
                     .down = MINIMAP_DOWN};
    draw(&canvas);
    for (int y = 0; y <= 2 * MINIMAP_DOWN; y++) {
        buffer_add_byte(out, STYLE_ASIDE);
        add_signs(canvas.signs[y], 0, 2 * MINIMAP_ACROSS + 1, out);
        buffer_add(out, "  \n");
    }
}
