// Every room and way that a map draws exists, no square has two rooms, and no room two squares.
#include "base/styled.h"
#include "base/text.h"
#include "features/travel/map.h"
#include "features/travel/plan.h"
#include "rules/rooms/movement.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LINES = 24, COLUMNS = 80, MAP_ACROSS = 8, MAP_DOWN = 4 };

// Signs, and the rooms that they are said to stand for.
typedef struct Picture {
    World *world;
    const Entity *viewer;
    int32_t signs[LINES][COLUMNS];
    int x; // of the viewer's sign
    int y;
    int across; // how many squares it reaches
    int down;
    Square *squares;
} Picture;

static const struct Step {
    const char *word;
    int x;
    int y;
    char line;
} steps[] = {{"north", 0, -1, '|'},     {"south", 0, 1, '|'},       {"east", 1, 0, '-'},
             {"west", -1, 0, '-'},      {"northeast", 1, -1, '/'},  {"southwest", -1, 1, '/'},
             {"southeast", 1, 1, '\\'}, {"northwest", -1, -1, '\\'}};

// A test's own assertions are slow, as each is written to a file.
#define REQUIRE(picture, promise, x, y) require_at(picture, promise, #promise, x, y)

static void require_at(const Picture *picture, bool kept, const char *promise, int x, int y) {
    if (kept) {
        return;
    }
    Buffer shown = {0};
    for (int line = 0; line < LINES; line++) {
        for (int column = 0; picture->signs[line][column]; column++) {
            text_add_character(&shown, picture->signs[line][column]);
        }
        buffer_add(&shown, *picture->signs[line] ? "\n" : "");
    }
    ck_abort_msg("from %s, at %d,%d: %s\n%s", picture->viewer->holder->definition->key, x, y,
                 promise, buffer_text(&shown));
}

static int32_t sign_at(const Picture *picture, int x, int y) {
    x += picture->x;
    y += picture->y;
    const bool within = x >= 0 && x < COLUMNS && y >= 0 && y < LINES;
    return within && picture->signs[y][x] ? picture->signs[y][x] : ' ';
}

static const Square *square_at(const Picture *picture, int x, int y) {
    EACH_IN (square, picture->squares) {
        if (square->x == x && square->y == y) {
            return square;
        }
    }
    return NULL;
}

static const Exit *exit_of(const Square *square, const char *word) {
    if (!square || !square->known) {
        return NULL;
    }
    EACH (exit, as_room(square->room)->exits) {
        if (strcmp(exit->key, word) == 0) {
            return exit;
        }
    }
    return NULL;
}

static void read_line(Picture *picture, int y, const char *line) {
    for (int x = 0; *line && *line != '\n'; x++) {
        picture->signs[y][x] = text_next(&line);
    }
}

static void add_square(Picture *picture, Square square) {
    REQUIRE(picture, !square_at(picture, square.x, square.y), square.x, square.y);
    EACH_IN (other, picture->squares) {
        REQUIRE(picture, other->room != square.room, square.x, square.y);
    }
    REQUIRE(picture, square.known == chart_has(picture->world, picture->viewer, square.room),
            square.x, square.y);
    arrput(picture->squares, square);
}

static bool is_beyond(const Picture *picture, int x, int y) {
    return abs(x) > picture->across || abs(y) > picture->down;
}

// Whether some exit that passes this place, which is in half squares, bears its sign out.
static bool is_borne_out(const Picture *picture, int x, int y, int32_t sign) {
    EACH_OF (step, steps, COUNT_OF(steps)) {
        if ((x - step->x) % 2 != 0 || (y - step->y) % 2 != 0) {
            continue;
        }
        const Exit *exit =
            exit_of(square_at(picture, (x - step->x) / 2, (y - step->y) / 2), step->word);
        const Square *next = square_at(picture, (x + step->x) / 2, (y + step->y) / 2);
        if (!exit) {
            continue;
        }
        const bool arrives = next && next->room == exit->to;
        const bool suits = sign == step->line || (sign == '+' && *exit->door) ||
                           (sign == 'X' && step->x && step->y);
        if (sign == '*'
                ? !arrives
                : suits && (arrives || is_beyond(picture, (x + step->x) / 2, (y + step->y) / 2))) {
            return true;
        }
    }
    return false;
}

// Rooms are four signs apart across, and two down.
static void check_signs(const Picture *picture) {
    for (int y = -2 * picture->down - 1; y <= 2 * picture->down + 1; y++) {
        for (int x = -2 * picture->across - 1; x <= 2 * picture->across + 1; x++) {
            const int32_t sign = sign_at(picture, 2 * x, y);
            if (x % 2 != 0 || y % 2 != 0) {
                REQUIRE(picture, sign == ' ' || is_borne_out(picture, x, y, sign), x, y);
                continue;
            }
            const Square *square = square_at(picture, x / 2, y / 2);
            const bool boxed =
                sign_at(picture, 2 * x - 1, y) == '[' && sign_at(picture, 2 * x + 1, y) == ']';
            REQUIRE(picture, boxed == (square && square->known), x, y);
            REQUIRE(picture, boxed || sign == (square ? '?' : ' '), x, y);
        }
    }
}

// Each way that is listed is true, and none that is in plain sight is left out.
static void check_ways(const Picture *picture, const Square *square, const json_t *ways) {
    if (!square) {
        ck_abort_msg("ways are listed for a square that is not drawn");
        return;
    }
    size_t listed = 0;
    EACH_OF (step, steps, COUNT_OF(steps)) {
        const char *way = json_string_value(json_object_get(ways, step->word));
        const Exit *exit = exit_of(square, step->word);
        const int x = square->x + step->x;
        const int y = square->y + step->y;
        const Square *next = square_at(picture, x, y);
        if (!way) {
            REQUIRE(picture, !exit || exit->hidden || *exit->door || (!square->x && !square->y), x,
                    y);
            continue;
        }
        listed++;
        REQUIRE(picture, exit && (strcmp(way, "closed") != 0 || *exit->door), x, y);
        REQUIRE(picture,
                is_beyond(picture, x, y) ||
                    (strcmp(way, "elsewhere") != 0) == (next && exit && next->room == exit->to),
                x, y);
    }
    REQUIRE(picture, listed == json_object_size(ways), square->x, square->y);
}

// Tiles are two signs apart across. Beside one is a wall just where it has no exit.
static void check_tiles(const Picture *picture) {
    EACH_IN (square, picture->squares) {
        EACH_OF (step, steps, 4) {
            const int x = square->x + step->x;
            const int y = square->y + step->y;
            const Exit *exit = exit_of(square, step->word);
            const Square *next = square_at(picture, x, y);
            if (abs(x) <= 7 && abs(y) <= 6) {
                REQUIRE(picture, exit || sign_at(picture, 2 * x, y) == '#', x, y);
                REQUIRE(picture, !next || (exit && exit->to == next->room), x, y);
            }
        }
    }
}

static int number_in(const json_t *object, const char *name) {
    return (int)json_integer_value(json_object_get(object, name));
}

// Returns whether it is of tiles.
static bool check_package(World *world, Entity *viewer) {
    json_t *state = map_package.state(world, viewer);
    const json_t *rooms = json_object_get(state, "rooms");
    const json_t *rows = json_object_get(state, "rows");
    const bool tiled = json_is_true(json_object_get(state, "tiled"));
    Picture picture = {world, viewer, .x = 14, .y = 6, .across = 3, .down = 3};
    for (size_t y = 0; y < json_array_size(rows); y++) {
        read_line(&picture, (int)y, json_string_value(json_array_get(rows, y)));
    }
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const json_t *entry = json_array_get(rooms, i);
        const Entity *room = entity_find(world, (EntityId)number_in(entry, "num"));
        REQUIRE(&picture, room && is_room(room), number_in(entry, "x"), number_in(entry, "y"));
        add_square(&picture,
                   (Square){room->definition, number_in(entry, "x"), number_in(entry, "y"),
                            json_string_length(json_object_get(entry, "name")) > 0});
    }
    const Square *middle = square_at(&picture, 0, 0);
    REQUIRE(&picture, middle && middle->room == viewer->holder->definition, 0, 0);
    REQUIRE(&picture, sign_at(&picture, 0, 0) == '@', 0, 0);
    if (tiled) {
        check_tiles(&picture);
    } else {
        check_signs(&picture);
        for (size_t i = 0; i < json_array_size(rooms); i++) {
            check_ways(&picture, &picture.squares[i],
                       json_object_get(json_array_get(rooms, i), "ways"));
        }
    }
    arrfree(picture.squares);
    json_decref(state);
    return tiled;
}

// The text names no rooms, so the plan says which each is meant for.
static void check_text(World *world, const Entity *viewer) {
    Picture picture = {world, viewer, .across = MAP_ACROSS, .down = MAP_DOWN};
    Buffer styled = {0};
    Buffer text = {0};
    map_add_map(world, viewer, &styled);
    styled_add_plain(&text, styled.bytes);
    const char *line = text.bytes;
    for (int y = 0; *line != '@'; y++, line = strchr(line, '\n') + 1) {
        read_line(&picture, y, line);
        for (int x = 0; x < COLUMNS; x++) {
            if (picture.signs[y][x] == '@') {
                picture.x = x;
                picture.y = y;
            }
        }
    }
    Plan plan = plan_make(world, viewer, MAP_ACROSS, MAP_DOWN);
    EACH_IN (square, plan.squares) {
        if (!is_beyond(&picture, square->x, square->y)) {
            add_square(&picture, *square);
        }
    }
    check_signs(&picture);
    plan_free(&plan);
    arrfree(picture.squares);
    buffer_free(&styled);
    buffer_free(&text);
}

static void check_maps(World *world, Entity *viewer) {
    if (!check_package(world, viewer)) {
        check_text(world, viewer);
    }
}

static void visit(World *world, Entity *viewer, const Definition *room) {
    movement_put_silently(world, viewer, room);
    chart_note(world, viewer);
}

// Rooms are explored in a random order, with a look at the maps from each; and then from each
// again.
static void check_world(Replay *replay) {
    Entity *ana = character_named(replay, "Ana");
    World *world = replay->game.world;
    const Definition **all = content_all(world->content, KIND_ROOM);
    const Definition **rooms = NULL;
    Random random = {1};
    EACH_IN (room, all) {
        const int64_t place = random_between(&random, 0, room - all);
        arrput(rooms, *room);
        arrlast(rooms) = rooms[place];
        rooms[place] = *room;
    }
    ck_assert_uint_gt(arrlenu(rooms), 1);
    for (int round = 0; round < 2; round++) {
        EACH_IN (room, rooms) {
            visit(world, ana, *room);
            check_maps(world, ana);
        }
    }
    arrfree(rooms);
    replay_free(replay);
}

static Replay replay_of_game(const char *folder) {
    return (Replay){json_pack("{so so}", "areas", json_sprintf("%s/areas", folder), "data",
                              json_sprintf("%s/data", folder)),
                    .seed = 1};
}

// MAP_GAME names the folder of a game to try in its place.
START_TEST(the_stock_worlds_maps_are_true) {
    const char *game = getenv("MAP_GAME");
    Replay replay = game ? replay_of_game(game) : stock_replay();
    check_world(&replay);
}

static const char *const imports[] = {"area", "lib", "rom_game", "smaug_game", "scripted"};

START_TEST(an_imported_worlds_maps_are_true) {
    char program[] = "build/mudkiln";
    json_t *source = json_sprintf("tests/imports/%s", imports[_i]);
    char *words[] = {program,
                     (char[]){"import"},
                     memory_copy_text(json_string_value(source)),
                     (char[]){"--out"},
                     memory_copy_text(scratch_path("")),
                     NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    ck_assert_int_eq(posix_spawn(&child, program, &actions, NULL, words, environ), 0);
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
    posix_spawn_file_actions_destroy(&actions);
    free(words[2]);
    free(words[4]);
    json_decref(source);
    Replay replay = replay_of(NULL);
    check_world(&replay);
}

static const char *const entrances[] = {"underbeck:swallet",   "underbeck:porch",
                                        "underbeck:lych_gate", "saltings:cave_mouth",
                                        "swaledown:mouth",     "wheal:holing"};

// The walk goes through doors and past guards, and for choice to what is unexplored.
START_TEST(a_dungeons_maps_are_true) {
    Replay replay = stock_replay();
    Entity *ana = character_named(&replay, "Ana");
    World *world = replay.game.world;
    Random random = {1};
    account_set_role(world, ana->being.character->account, ROLE_ADMIN);
    play(&replay, "Ana", "set me level 40");
    play(&replay, "Ana", "invis on");
    play_printf(&replay, "Ana", "goto %s", entrances[_i]);
    play(&replay, "Ana", "down");
    ck_assert_ptr_nonnull(ana->holder->definition->instance);
    for (int step = 0; step < 300; step++) {
        const Exits exits = as_room(ana->holder->definition)->exits;
        const Definition *next = NULL;
        for (int tries = 0; tries < 4 && (!next || chart_has(world, ana, next)); tries++) {
            const Exit *exit = &exits.at[random_between(&random, 0, (int64_t)exits.count - 1)];
            next = exit->to && exit->to->instance ? exit->to : next;
        }
        if (next) {
            visit(world, ana, next);
        }
        check_maps(world, ana);
    }
    replay_free(&replay);
}

void maps_tests(TCase *tests) {
    tcase_add_test(tests, the_stock_worlds_maps_are_true);
    ADD_ROWS(tests, an_imported_worlds_maps_are_true, imports);
    ADD_ROWS(tests, a_dungeons_maps_are_true, entrances);
}
