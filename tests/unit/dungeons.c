#include "base/text.h"
#include "features/dungeons/layout/layout.h"
#include "unit.h"
#include "world/beings/chart.h"

enum { SEEDS = 1000 };

#define WORLD                                                                                    \
    "{'area': 'a', 'name': 'A',"                                                                 \
    " 'rooms': {'top': {'name': 'Top'}, 'side': {'name': 'Side'},"                               \
    "  'hall': {'name': 'Hall', 'exits': {'north': 'annex'}},"                                   \
    "  'annex': {'name': 'Annex', 'exits': {'south': 'hall'}}},"                                 \
    " 'items': {'k1': {'name': 'k'}, 'k2': {'name': 'k'}, 'k3': {'name': 'k'}, 'k4': {'name': "  \
    "'k'}},"                                                                                     \
    " 'themes': {'bare': {}, 'wordy': {'words': {'w': ['old', 'stone', 'odd'], 'v': ['old', "    \
    "'odd']},"                                                                                   \
    "  'details': ['One.', 'Two.', 'Three.'],"                                                   \
    "  'scenes': {'passage': {'names': ['A <w> <v> <w> Stone Way', 'Old <v> <v> Way'],"          \
    "   'sentences': ['A <w> way.', 'Ways: <ways>.']}}}},"                                       \
    " 'maps': {'m': {'rows': ['2 1 3 3 3 3 3 . 4 4 4 4 4 4 4', '. . 3 3 3 3 3 6 4 4 4 4 4 4 4'," \
    "  '. . 3 3 3 3 3 . 4 4 4 4 4 4 4', '. . . 6 . . . . 4 4 4 4 4 4 4',"                        \
    "  '5 5 5 5 5 5 5 . 4 4 4 4 4 4 4', '5 5 5 5 5 5 5 . . . 1', '5 5 5 5 5 5 5 . . . 7',"       \
    "  '5 5 5 5 5 5 5'], 'objects': [{'item': 'k4', 'x': 3, 'y': 6}]}},"                         \
    " 'dungeons': {'d': {'name': 'D', 'legend': [{'tile': 2, 'is': 'up'}, {'tile': 3, 'is': "    \
    "'maze'},"                                                                                   \
    "   {'tile': 4, 'is': 'rooms'}, {'tile': 5, 'is': 'cave'}, {'tile': 6, 'key': 'k3'},"        \
    "   {'tile': 7, 'is': 'down'}], 'floors': ["                                                 \
    "  {'theme': 'bare', 'doors': 60, 'water': 10, 'traps': 10, 'keys': ['k1', 'k2'],"           \
    "   'rooms': ['side']},"                                                                     \
    "  {'theme': 'bare', 'goal': 'hall', 'keys': ['k3'], 'width': 5, 'height': 5},"              \
    "  {'theme': 'bare', 'map': 'm'}, {'theme': 'wordy', 'generator': 'maze'}]}}}"

typedef struct DryRun {
    Replay replay;
    Dungeon dungeon;
    Floor floors[4];
} DryRun;

static void begin(DryRun *trial) {
    scratch_write("a.json", WORLD);
    trial->replay = replay_of(NULL);
    character_named(&trial->replay, "Ana");
    trial->dungeon =
        *as_dungeon(content_find(trial->replay.game.content, KIND_DUNGEON, NULL, "a:d"));
    memcpy(trial->floors, trial->dungeon.floors.at, sizeof trial->floors);
    trial->dungeon.floors.at = trial->floors;
    trial->dungeon.floors.count = 2;
}

static void keep_room(const char *id, json_t *room, void *rooms) {
    json_object_set(rooms, id, room);
}

static json_t *rooms_of(const DryRun *trial, int64_t seed) {
    Layout layout = layout_make(&trial->dungeon, seed, NULL);
    json_t *rooms = json_object();
    site_each_room(&(Site){trial->replay.game.content, &trial->dungeon, &layout}, keep_room, rooms);
    layout_free(&layout);
    return rooms;
}

static const char *text_in(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static const char *destination(const json_t *exit) {
    return json_is_string(exit) ? json_string_value(exit) : text_in(exit, "to");
}

static void pick_up(const json_t *room, json_t *keys) {
    const json_t *spawns = json_object_get(room, "spawns");
    for (size_t i = 0; i < json_array_size(spawns); i++) {
        json_object_set(keys, text_in(json_array_get(spawns, i), "item"), json_true());
    }
}

// Goes by the rooms alone, as a player would, and so shares nothing with what placed the keys.
static json_t *walk(json_t *rooms, json_t *keys, bool picks_up) {
    json_t *reached = json_pack("{sb}", json_object_iter_key(json_object_iter(rooms)), true);
    for (size_t before = 0; before != json_object_size(reached) + json_object_size(keys);) {
        before = json_object_size(reached) + json_object_size(keys);
        for (void *each = json_object_iter(reached); each;
             each = json_object_iter_next(reached, each)) {
            json_t *room = json_object_get(rooms, json_object_iter_key(each));
            const char *way = NULL;
            json_t *exit = NULL;
            ck_assert_ptr_nonnull(room);
            pick_up(picks_up ? room : NULL, keys);
            json_object_foreach(json_object_get(room, "exits"), way, exit) {
                if (!text_in(exit, "key") || json_object_get(keys, text_in(exit, "key"))) {
                    json_object_set(reached, destination(exit), json_true());
                }
            }
        }
    }
    return reached;
}

static size_t count_unpaired_exits(json_t *rooms) {
    size_t unpaired = 0;
    const char *id = NULL;
    const char *way = NULL;
    json_t *room = NULL;
    json_t *exit = NULL;
    json_object_foreach(rooms, id, room) {
        json_object_foreach(json_object_get(room, "exits"), way, exit) {
            const json_t *back =
                json_object_get(json_object_get(json_object_get(rooms, destination(exit)), "exits"),
                                directions[directions[direction_named(way)].opposite].word);
            unpaired += !back || strcmp(destination(back), id) != 0 ||
                        !text_in(back, "door") != !text_in(exit, "door") ||
                        !text_in(back, "key") != !text_in(exit, "key");
        }
    }
    return unpaired;
}

static size_t count_copies(json_t *rooms, const json_t *among, const char *key) {
    size_t count = 0;
    const char *id = NULL;
    json_t *room = NULL;
    json_object_foreach(rooms, id, room) {
        count += text_in(room, "extends") && strcmp(text_in(room, "extends"), key) == 0 &&
                 json_object_get(among, id);
    }
    return count;
}

static void assert_sound(json_t *rooms, size_t key_count, int64_t seed) {
    json_t *keys = json_object();
    json_t *keyless = walk(rooms, keys, false);
    json_t *reached = walk(rooms, keys, true);
    ck_assert_msg(json_object_size(reached) == json_object_size(rooms), "seed %ld: cut off", seed);
    ck_assert_msg(json_object_size(keys) == key_count, "seed %ld: a key is missing", seed);
    ck_assert_msg(count_unpaired_exits(rooms) == 0, "seed %ld: an exit has no like way back", seed);
    ck_assert_msg(count_copies(rooms, reached, "a:annex") == 1, "seed %ld: no annex", seed);
    ck_assert_msg(count_copies(rooms, keyless, "a:hall") == 0, "seed %ld: the locks are idle",
                  seed);
    json_decref(keys);
    json_decref(keyless);
    json_decref(reached);
}

START_TEST(every_room_is_reached_and_each_key_comes_before_its_lock) {
    DryRun trial;
    begin(&trial);
    trial.floors[0].generator = trial.floors[1].generator = (Generator)_i;
    for (int64_t seed = 1; seed <= SEEDS; seed++) {
        trial.floors[0].width = 5 + (int32_t)seed % 14;
        trial.floors[0].height = 5 + (int32_t)seed % 9;
        json_t *rooms = rooms_of(&trial, seed);
        assert_sound(rooms, 3, seed);
        ck_assert_msg(count_copies(rooms, rooms, "a:side") == 1, "seed %ld: no side room", seed);
        json_decref(rooms);
    }
    replay_free(&trial.replay);
}

START_TEST(patches_join_up_with_what_is_drawn) {
    DryRun trial;
    begin(&trial);
    trial.floors[0] = trial.floors[2];
    for (int64_t seed = 1; seed <= SEEDS; seed++) {
        int32_t left_out[2] = {0};
        Layout layout = layout_make(&trial.dungeon, seed, left_out);
        json_t *rooms = rooms_of(&trial, seed);
        ck_assert_int_eq(left_out[0], 0);
        ck_assert_int_eq(layout_find(&layout, 1, TILE_DOWN), 1009013);
        assert_sound(rooms, 2, seed);
        json_decref(rooms);
        layout_free(&layout);
    }
    replay_free(&trial.replay);
}

START_TEST(the_same_seed_gives_the_same_dungeon_and_another_does_not) {
    DryRun trial;
    begin(&trial);
    trial.dungeon.floors.count = 4;
    trial.floors[0].generator = GENERATOR_CAVE;
    json_t *rooms[] = {rooms_of(&trial, 5), rooms_of(&trial, 6), rooms_of(&trial, 5)};
    ck_assert(json_equal(rooms[0], rooms[2]));
    ck_assert(!json_equal(rooms[0], rooms[1]));
    EACH_OF (each, rooms, COUNT_OF(rooms)) {
        json_decref(*each);
    }
    replay_free(&trial.replay);
}

START_TEST(no_name_repeats_a_word_and_no_neighbours_read_alike) {
    DryRun trial;
    begin(&trial);
    trial.floors[0] = trial.floors[3];
    trial.dungeon.floors.count = 1;
    json_t *rooms = rooms_of(&trial, 1);
    const char *id = NULL;
    const char *way = NULL;
    json_t *room = NULL;
    json_t *exit = NULL;
    Buffer word = {0};
    ck_assert_uint_gt(json_object_size(rooms), 100);
    json_object_foreach(rooms, id, room) {
        const char *name = text_in(room, "name");
        for (const char *rest = name; text_next_word(&rest, &word);) {
            ck_assert_msg(!text_has_word(rest, word.bytes), "%s", name);
        }
        ck_assert_msg(!strstr(name, "  ") && !strstr(name, "A O"), "%s", name);
        json_object_foreach(json_object_get(room, "exits"), way, exit) {
            ck_assert_str_ne(text_in(room, "description"),
                             text_in(json_object_get(rooms, destination(exit)), "description"));
        }
    }
    buffer_free(&word);
    json_decref(rooms);
    replay_free(&trial.replay);
}

START_TEST(nothing_is_left_of_an_instance_that_has_gone) {
    Replay replay = replay_of("deep");
    Error error;
    ASSERT_HAS(play(&replay, "Ana", "look"), "The Well");
    const size_t entities = id_table_count(&replay.game.world->entities);
    const size_t rooms = id_table_count(&replay.game.world->rooms);
    play(&replay, "Ana", "hole");
    for (int i = 0; i < 60; i++) {
        play(&replay, "Ana", "travel new");
    }
    ASSERT_HAS(play(&replay, "Ana", "travel new"), "no open route");
    ck_assert_uint_eq(arrlenu(replay.game.world->instances[0]->rooms), 39);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    ASSERT_HAS(play(&replay, "Ana", "travel out"), "The Well");
    ck_assert(replay_wait(&replay, SECONDS(1000), &error));
    ck_assert_uint_eq(id_table_count(&replay.game.world->entities), entities);
    ck_assert_uint_eq(id_table_count(&replay.game.world->rooms), rooms);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

START_TEST(a_chart_of_several_pages_has_just_the_rooms_visited) {
    enum { ROOMS = 500, VISITED = 450 };
    Buffer area = {0};
    buffer_add(&area, "{'area': 'a', 'name': 'A', 'rooms': {");
    for (int i = 0; i < ROOMS; i++) {
        buffer_printf(&area, "%s'%d': {'name': 'R', 'exits': {'east': %d}}", i ? "," : "", i,
                      (i + 1) % ROOMS);
    }
    buffer_add(&area, "}}");
    scratch_write("a.json", area.bytes);
    Replay replay = replay_of(NULL);
    for (int i = 1; i < VISITED; i++) {
        play(&replay, "Ana", "east");
    }
    ck_assert(replay_restart(&replay, &(Error){{0}}));
    const Entity *ana = character_named(&replay, "Ana");
    for (int i = 0; i < ROOMS; i++) {
        ck_assert(chart_has(replay.game.world, ana,
                            content_all(replay.game.content, KIND_ROOM)[i]) == (i < VISITED));
    }
    buffer_free(&area);
    replay_free(&replay);
}

void dungeons_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_room_is_reached_and_each_key_comes_before_its_lock,
                        GENERATOR_ROOMS, GENERATOR_CAVE + 1);
    tcase_add_test(tests, patches_join_up_with_what_is_drawn);
    tcase_add_test(tests, the_same_seed_gives_the_same_dungeon_and_another_does_not);
    tcase_add_test(tests, no_name_repeats_a_word_and_no_neighbours_read_alike);
    tcase_add_test(tests, nothing_is_left_of_an_instance_that_has_gone);
    tcase_add_test(tests, a_chart_of_several_pages_has_just_the_rooms_visited);
}
