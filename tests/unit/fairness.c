// What one player or area costs the rest, by counting the work that is done.
#include "link/internal.h"
#include "store/database.h"
#include "unit.h"
#include "world/holding.h"

#include <string.h>

static void set_up(Stage *stage) {
    *stage = stage_of("rivals");
    const Entity *ana = character_named(stage, "Ana");
    account_set_role(stage->game.world, ana->being.character->account, ROLE_ADMIN);
}

// Returns how many turns the line took, and sets the most that any one changed and ran.
static int count_turns(Stage *stage, const char *line, size_t *rows, uint64_t *runs) {
    World *world = stage->game.world;
    Player *player = stage->players[0];
    int turns = 0;
    client_receive(&player->client, line, strlen(line));
    do {
        const uint64_t before = world->program_runs;
        link_take_turn(player->link);
        *rows = arrlenu(world->marked) > *rows ? arrlenu(world->marked) : *rows;
        *runs = world->program_runs - before > *runs ? world->program_runs - before : *runs;
        ck_assert(stage_wait(stage, 0, &(Error){{0}}));
        turns++;
    } while (link_is_busy(player->link));
    return turns;
}

START_TEST(a_turn_does_a_bounded_part_of_a_line) {
    Stage stage;
    set_up(&stage);
    size_t rows = 0;
    uint64_t runs = 0;
    play(&stage, "Ana", "load item bead 5000");
    play(&stage, "Ana", "load item arrow 200");
    play(&stage, "Ana", "alias three look;look;look");
    ck_assert_int_eq(count_turns(&stage, "three\n", &rows, &runs), 1);
    ck_assert_int_eq(count_turns(&stage, "drop all.bead\n", &rows, &runs), 10);
    ck_assert_int_eq(count_turns(&stage, "drop 200*arrow\n", &rows, &runs), 10);
    ck_assert_uint_eq(rows, 500);
    ck_assert_uint_eq(runs, 20);
    play(&stage, "Ana", "alias heap get 400*bead");
    play(&stage, "Ana", "alias heaps heap;heap;heap;heap;heap;heap");
    ck_assert_int_eq(count_turns(&stage, "heaps\n", &rows, &runs), 3);
    stage_free(&stage);
}

START_TEST(what_others_do_between_slices_is_respected) {
    Stage stage;
    set_up(&stage);
    Player *ana = stage.players[0];
    play(&stage, "Ana", "load item bead 1500");
    play(&stage, "Ana", "drop all");
    character_named(&stage, "Bo");
    client_receive(&ana->client, "get all\n", strlen("get all\n"));
    link_take_turn(ana->link);
    ASSERT_HAS(play(&stage, "Bo", "get 700*bead"), "(x700)");
    ASSERT_HAS(play(&stage, "Ana", ""), "(x800)");
    Error error;
    ck_assert_msg(stage_verify(&stage, &error), "%s", error.text);
    stage_free(&stage);
}

static int64_t count_rows(const Stage *stage, const char *sql) {
    int64_t count = 0;
    ck_assert(
        database_execute(stage->game.store, sql, database_read_integer, &count, &(Error){{0}}));
    return count;
}

START_TEST(a_rename_reaches_stored_things_a_few_at_a_time) {
    const char *const unswept = "SELECT count(*) FROM entities WHERE definition LIKE '%:bead'";
    Stage stage;
    set_up(&stage);
    character_named(&stage, "Bo");
    play(&stage, "Ana", "load item bead 5000");
    play(&stage, "Ana", "give all bo");
    play(&stage, "Bo", "quit");
    play(&stage, "Ana", "rename item bead pearl");
    play(&stage, "Ana", "rename item pearl gem");
    play(&stage, "Ana", "rename item arrow bead");
    ck_assert_int_gt(count_rows(&stage, unswept), 3000);
    ASSERT_HAS(play(&stage, "Bo", "drop 2*bead"), "bead (x2)");
    ck_assert_uint_eq(holding_items(character_named(&stage, "Bo"), COLLECTION_CARRIED).count, 4998);
    Error error;
    ck_assert_msg(stage_verify(&stage, &error), "%s", error.text);
    for (int i = 0; i < 15; i++) {
        play(&stage, "Bo", "get bead");
        play(&stage, "Bo", "drop bead");
    }
    ck_assert_int_eq(count_rows(&stage, "SELECT count(*) FROM renames"), 0);
    ck_assert_int_eq(
        count_rows(&stage, "SELECT count(*) FROM entities WHERE definition LIKE '%:gem'"), 5000);
    stage_free(&stage);
}

START_TEST(an_areas_timers_wait_for_its_share) {
    Stage stage;
    set_up(&stage);
    const World *world = stage.game.world;
    play(&stage, "Ana", "load item clock 1000");
    play(&stage, "Ana", "drop all");
    ck_assert(stage_wait(&stage, SECONDS(3), &(Error){{0}}));
    // Each costs 0.9 ms, of the 200 that two seconds allow.
    ck_assert_uint_gt(world->program_runs, 200);
    ck_assert_uint_lt(world->program_runs, 240);
    ck_assert_uint_eq(world->program_failures, 0);
    stage_free(&stage);
}

START_TEST(a_visit_reads_none_of_what_a_character_owns) {
    Stage stage;
    set_up(&stage);
    World *world = stage.game.world;
    Error error;
    character_named(&stage, "Bo");
    play(&stage, "Bo", "mail send ana Hello.");
    play(&stage, "Ana", "load item bead 300");
    play(&stage, "Ana", "quit");
    const size_t without = id_table_count(&world->entities);
    Entity *ana = character_visit(world, "Ana", &error);
    ck_assert_uint_eq(id_table_count(&world->entities), without + 2);
    character_end_visit(world, ana);

    // One who logs in during the same pass has everything.
    const Character *state = ana->being.character;
    ck_assert_ptr_eq(character_open(world, state->account, &state->name, &error), ana);
    ck_assert_uint_eq(ana->holdings[COLLECTION_CARRIED].items.count, 300);
    ck_assert_uint_eq(state->mail.count, 1);
    stage_free(&stage);
}

START_TEST(only_so_many_mobiles_join_a_fight) {
    Stage stage;
    set_up(&stage);
    const char *const lines[] = {
        "medit hare",           "level 20",         "personality help", "done",
        "load mobile hare 100", "set ana level 50", "restore",          "kill hare"};
    EACH_OF (line, lines, COUNT_OF(lines)) {
        play(&stage, "Ana", *line);
    }
    const Rules *rules = stage.game.content->rules;
    ck_assert(stage_wait(&stage, SECONDS(rules->combat.round_seconds), &(Error){{0}}));
    size_t fighting = 0;
    EACH_HELD (being, character_named(&stage, "Ana")->holder->beings) {
        fighting += being->kind == ENTITY_MOBILE && being->being.bearing.foe;
    }
    ck_assert_uint_eq(fighting, 30);
    stage_free(&stage);
}

static void hold_hash(void *held, Link *link, PasswordJob *job) {
    (void)link;
    *(PasswordJob **)held = job;
}

START_TEST(waiting_for_a_hash_does_not_use_up_the_time_to_log_in) {
    Stage stage;
    set_up(&stage);
    PasswordJob *job = NULL;
    Error error;
    stage.game.lobby.hash = hold_hash;
    stage.game.lobby.hash_context = &job;
    stage.game.lobby.hashing = 9999;
    Player *bo = stage_player(&stage, &(Name){"Bo"});
    ck_assert(stage_connect(&stage, bo, &error) &&
              stage_type(&stage, bo, "create Bo open sesame", &error) &&
              stage_wait(&stage, SECONDS(320), &error));
    ASSERT_HAS(buffer_text(&bo->shown), "there are 9999 ahead of you");
    password_job_run(job);
    link_password_done(bo->link);
    ck_assert(stage_wait(&stage, 0, &error));
    ASSERT_HAS(buffer_text(&bo->shown), "The Hall");
    stage_free(&stage);
}

START_TEST(nothing_that_a_run_does_to_lua_outlasts_it) {
    Stage stage;
    set_up(&stage);
    play(&stage, "Ana", "redit");
    play(&stage, "Ana",
         "programs speech actor:send(('%s %s %s %s.'):format(kept, string.twice, type(math.abs), "
         "type(pairs))) kept, math.abs, pairs = 1 function string.twice(s) return s .. s end "
         "actor:send(('ab'):twice())");
    for (int run = 0; run < 2; run++) {
        const char *shown = play(&stage, "Ana", "say hi");
        ASSERT_HAS(shown, "Nil nil function function.");
        ASSERT_HAS(shown, "Abab");
    }
    stage_free(&stage);
}

void fairness_tests(TCase *tests) {
    tcase_add_test(tests, a_turn_does_a_bounded_part_of_a_line);
    tcase_add_test(tests, what_others_do_between_slices_is_respected);
    tcase_add_test(tests, a_rename_reaches_stored_things_a_few_at_a_time);
    tcase_add_test(tests, an_areas_timers_wait_for_its_share);
    tcase_add_test(tests, a_visit_reads_none_of_what_a_character_owns);
    tcase_add_test(tests, only_so_many_mobiles_join_a_fight);
    tcase_add_test(tests, waiting_for_a_hash_does_not_use_up_the_time_to_log_in);
    tcase_add_test(tests, nothing_that_a_run_does_to_lua_outlasts_it);
}
