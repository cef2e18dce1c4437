#include "rules/beings/presence.h"
#include "store/schema.h"
#include "unit.h"
#include "world/items/holding.h"
#include "world/rooms/room.h"

static int64_t ask(Store *store, const char *sql) {
    int64_t answer = -1;
    Error error;
    ck_assert_msg(database_execute(store, sql, database_read_integer, &answer, &error), "%s",
                  error.text);
    return answer;
}

static int count_statement(unsigned event, void *count, void *statement, void *sql) {
    (void)event, (void)statement, (void)sql;
    ++*(int *)count;
    return 0;
}

START_TEST(a_pass_that_changes_nothing_does_not_touch_the_database) {
    Replay replay = replay_of("glade");
    int statements = 0;
    play(&replay, "Ana", "look");
    sqlite3_trace_v2(replay.store->connection, SQLITE_TRACE_STMT, count_statement, &statements);
    play(&replay, "Ana", "look");
    play(&replay, "Ana", "say hello");
    play(&replay, "Ana", "get nothing");
    ck_assert_int_eq(statements, 0);
    play(&replay, "Ana", "get herb");
    ck_assert_int_gt(statements, 0);
    replay_free(&replay);
}

START_TEST(a_forgotten_mark_is_caught) {
    Replay replay = replay_of("glade");
    Error error;
    play(&replay, "Ana", "get herb");
    ck_assert(replay_verify(&replay, &error));
    holding_next(character_named(&replay, "Ana"), NULL)->item.effectiveness = 77;
    ck_assert(!replay_verify(&replay, &error));
    ASSERT_HAS(error.text, "77} in memory");
    replay_free(&replay);
}

#define HARES_ROOM "SELECT holder FROM entities WHERE kind = 'mobile'"

START_TEST(a_lazy_change_waits_but_not_past_five_seconds_or_what_it_holds) {
    Replay replay = replay_of("glade");
    Error error;
    Entity *clearing = character_named(&replay, "Ana")->holder;
    World *world = replay.game.world;
    Entity *hare = clearing->room.residents[0];
    Entity *hut = room_entity(world, content_find(world->content, KIND_ROOM, NULL, "glade:2"));

    entity_move(world, hare, hut, MARK_LAZY);
    ck_assert(replay_wait(&replay, SECONDS(1), &error));
    ck_assert_int_eq(ask(replay.store, HARES_ROOM), (int64_t)clearing->id);
    ck_assert(replay_wait(&replay, SECONDS(4), &error));
    ck_assert_int_eq(ask(replay.store, HARES_ROOM), (int64_t)hut->id);

    play(&replay, "Ana", "get herb");
    entity_move(world, hare, clearing, MARK_LAZY);
    ASSERT_HAS(play(&replay, "Ana", "give herb hare"), "You give");
    ck_assert_int_eq(ask(replay.store, HARES_ROOM), (int64_t)clearing->id);
    replay_free(&replay);
}

START_TEST(a_character_leaves_memory_but_can_come_back_before_the_commit) {
    Replay replay = replay_of("glade");
    Error error;
    play(&replay, "Bo", "look");
    World *world = replay.game.world;
    const size_t before = id_table_count(&world->entities);
    play(&replay, "Ana", "get all");
    Entity *ana = character_named(&replay, "Ana");
    const Character *state = ana->being.character;
    presence_leave(world, ana);
    ck_assert_ptr_eq(character_open(world, state->account, &state->name, &error), ana);
    presence_enter(world, ana, NULL);
    ck_assert(replay_wait(&replay, 0, &error));
    ASSERT_HAS(play(&replay, "Ana", "inventory"), "(2) a silverdew herb");

    play(&replay, "Ana", "quit");
    ck_assert_uint_eq(id_table_count(&world->entities), before - 2);
    ck_assert_uint_eq(table_count(&world->accounts), 1);
    replay_free(&replay);
}

START_TEST(an_id_is_never_used_again) {
    Replay replay = replay_of("glade");
    Error error;
    Entity *ana = character_named(&replay, "Ana");
    Entity *item = holding_make(replay.game.world, holding_next(ana->holder, NULL)->definition,
                                (Place){.holder = ana});
    const EntityId id = item->id;
    entity_destroy(replay.game.world, item);
    ck_assert(replay_wait(&replay, 0, &error) && replay_restart(&replay, &error));
    ck_assert_uint_gt(replay.game.world->next_id, id);
    replay_free(&replay);
}

START_TEST(migrations_run_once_and_all_or_none) {
    Error error;
    Store *store = store_open(scratch_path("game.db"), DURABILITY_PROCESS, &error);
    const int64_t current = (int64_t)schema_migrations.count;
    const char **steps = NULL;
    EACH (step, schema_migrations) {
        arrput(steps, *step);
    }
    arrput(steps, "UPDATE world SET next_id = next_id + 10;");
    arrput(steps, "UPDATE no_such_table SET x = 1;");
    ck_assert(!schema_migrate(store, (Migrations){steps, arrlenu(steps)}, &error));
    ck_assert_int_eq(ask(store, "PRAGMA user_version"), current);
    ck_assert_int_eq(ask(store, "SELECT next_id FROM world"), 1);
    for (int again = 0; again < 2; again++) {
        ck_assert(schema_migrate(store, (Migrations){steps, arrlenu(steps) - 1}, &error));
        ck_assert_int_eq(ask(store, "PRAGMA user_version"), current + 1);
        ck_assert_int_eq(ask(store, "SELECT next_id FROM world"), 11);
    }
    arrfree(steps);
    store_close(store);
}

START_TEST(durability_sets_how_sqlite_syncs) {
    Error error;
    Store *store = store_open(scratch_path("game.db"), (Durability)_i, &error);
    ck_assert_int_eq(ask(store, "PRAGMA synchronous"), _i == DURABILITY_POWER ? 2 : 1);
    ck_assert_int_eq(ask(store, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    store_close(store);
}

void store_tests(TCase *tests) {
    tcase_add_test(tests, a_pass_that_changes_nothing_does_not_touch_the_database);
    tcase_add_test(tests, a_forgotten_mark_is_caught);
    tcase_add_test(tests, a_lazy_change_waits_but_not_past_five_seconds_or_what_it_holds);
    tcase_add_test(tests, a_character_leaves_memory_but_can_come_back_before_the_commit);
    tcase_add_test(tests, an_id_is_never_used_again);
    tcase_add_test(tests, migrations_run_once_and_all_or_none);
    tcase_add_loop_test(tests, durability_sets_how_sqlite_syncs, DURABILITY_PROCESS,
                        DURABILITY_POWER + 1);
}
