// What one player or area costs the rest, by counting the work that is done.
#include "features/combat/attack.h"
#include "features/mail/note.h"
#include "link/internal.h"
#include "store/database.h"
#include "unit.h"
#include "world/items/holding.h"

#include <string.h>

static void set_up(Replay *replay) {
    *replay = replay_of("rivals");
    const Entity *ana = character_named(replay, "Ana");
    account_set_role(replay->game.world, ana->being.character->account, ROLE_ADMIN);
}

// Returns how many turns the line took, and sets the most that any one changed and ran.
static int count_turns(Replay *replay, const char *line, size_t *rows, uint64_t *runs) {
    World *world = replay->game.world;
    Player *player = replay->players[0];
    int turns = 0;
    client_receive(&player->client, line, strlen(line));
    do {
        const uint64_t before = world->program_runs;
        link_take_turn(player->link);
        *rows = arrlenu(world->marked) > *rows ? arrlenu(world->marked) : *rows;
        *runs = world->program_runs - before > *runs ? world->program_runs - before : *runs;
        ck_assert(replay_wait(replay, 0, &(Error){{0}}));
        turns++;
    } while (link_is_busy(player->link));
    return turns;
}

START_TEST(a_turn_does_a_bounded_part_of_a_line) {
    Replay replay;
    set_up(&replay);
    size_t rows = 0;
    uint64_t runs = 0;
    play(&replay, "Ana", "load item bead 5000");
    play(&replay, "Ana", "load item arrow 200");
    play(&replay, "Ana", "alias three look;look;look");
    ck_assert_int_eq(count_turns(&replay, "three\n", &rows, &runs), 1);
    ck_assert_int_eq(count_turns(&replay, "drop all.bead\n", &rows, &runs), 10);
    ck_assert_int_eq(count_turns(&replay, "drop 200*arrow\n", &rows, &runs), 10);
    ck_assert_uint_eq(rows, 500);
    ck_assert_uint_eq(runs, 20);
    play(&replay, "Ana", "alias heap get 400*bead");
    play(&replay, "Ana", "alias heaps heap;heap;heap;heap;heap;heap");
    ck_assert_int_eq(count_turns(&replay, "heaps\n", &rows, &runs), 3);
    replay_free(&replay);
}

START_TEST(what_others_do_between_slices_is_respected) {
    Replay replay;
    set_up(&replay);
    Player *ana = replay.players[0];
    play(&replay, "Ana", "load item bead 1500");
    play(&replay, "Ana", "drop all");
    character_named(&replay, "Bo");
    client_receive(&ana->client, "get all\n", strlen("get all\n"));
    link_take_turn(ana->link);
    ASSERT_HAS(play(&replay, "Bo", "get 700*bead"), "(x700)");
    ASSERT_HAS(play(&replay, "Ana", ""), "(x800)");
    Error error;
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

static int64_t count_rows(const Replay *replay, const char *sql) {
    int64_t count = 0;
    ck_assert(
        database_execute(replay->game.store, sql, database_read_integer, &count, &(Error){{0}}));
    return count;
}

START_TEST(a_rename_reaches_stored_things_a_few_at_a_time) {
    const char *const unswept = "SELECT count(*) FROM entities WHERE definition LIKE '%:bead'";
    Replay replay;
    set_up(&replay);
    character_named(&replay, "Bo");
    play(&replay, "Ana", "load item bead 5000");
    play(&replay, "Ana", "give all bo");
    play(&replay, "Bo", "quit");
    play(&replay, "Ana", "rename item bead pearl");
    play(&replay, "Ana", "rename item pearl gem");
    play(&replay, "Ana", "rename item arrow bead");
    ck_assert_int_gt(count_rows(&replay, unswept), 3000);
    ASSERT_HAS(play(&replay, "Bo", "drop 2*bead"), "bead (x2)");
    ck_assert_uint_eq(holding_items(character_named(&replay, "Bo"), COLLECTION_CARRIED).count,
                      4998);
    Error error;
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    for (int i = 0; i < 15; i++) {
        play(&replay, "Bo", "get bead");
        play(&replay, "Bo", "drop bead");
    }
    ck_assert_int_eq(count_rows(&replay, "SELECT count(*) FROM renames"), 0);
    ck_assert_int_eq(
        count_rows(&replay, "SELECT count(*) FROM entities WHERE definition LIKE '%:gem'"), 5000);
    replay_free(&replay);
}

START_TEST(an_areas_timers_wait_for_its_share) {
    Replay replay;
    set_up(&replay);
    const World *world = replay.game.world;
    play(&replay, "Ana", "load item clock 1000");
    play(&replay, "Ana", "drop all");
    ck_assert(replay_wait(&replay, SECONDS(3), &(Error){{0}}));
    // Each costs 0.9 ms, of the 200 that two seconds allow.
    ck_assert_uint_gt(world->program_runs, 200);
    ck_assert_uint_lt(world->program_runs, 240);
    ck_assert_uint_eq(world->program_failures, 0);
    replay_free(&replay);
}

START_TEST(a_visit_reads_none_of_what_a_character_owns) {
    Replay replay;
    set_up(&replay);
    World *world = replay.game.world;
    Error error;
    character_named(&replay, "Bo");
    play(&replay, "Bo", "mail send ana Hello.");
    play(&replay, "Ana", "load item bead 300");
    play(&replay, "Ana", "quit");
    const size_t without = id_table_count(&world->entities);
    Entity *ana = character_visit(world, "Ana", &error);
    ck_assert_uint_eq(id_table_count(&world->entities), without + 2);
    character_end_visit(world, ana);

    // One who logs in during the same pass has everything.
    const Character *state = ana->being.character;
    ck_assert_ptr_eq(character_open(world, state->account, &state->name, &error), ana);
    ck_assert_uint_eq(ana->holdings[COLLECTION_CARRIED].items.count, 300);
    ck_assert_uint_eq(entity_held(ana, ENTITY_NOTE).count, 1);
    replay_free(&replay);
}

START_TEST(only_so_many_mobiles_join_a_fight) {
    Replay replay;
    set_up(&replay);
    const char *const lines[] = {
        "medit hare",           "level 20",         "personality help", "done",
        "load mobile hare 100", "set ana level 50", "restore",          "kill hare"};
    EACH_OF (line, lines, COUNT_OF(lines)) {
        play(&replay, "Ana", *line);
    }
    ck_assert(replay_wait(&replay, SECONDS(combat_rules(replay.game.content)->round_seconds),
                          &(Error){{0}}));
    size_t fighting = 0;
    EACH_HELD (being, character_named(&replay, "Ana")->holder->beings) {
        fighting += is_mobile(being) && being->being.foe;
    }
    ck_assert_uint_eq(fighting, 30);
    replay_free(&replay);
}

static void hold_hash(void *held, Link *link, PasswordJob *job) {
    (void)link;
    *(PasswordJob **)held = job;
}

START_TEST(waiting_for_a_hash_does_not_use_up_the_time_to_log_in) {
    Replay replay;
    set_up(&replay);
    PasswordJob *job = NULL;
    Error error;
    replay.game.link_set.hash = hold_hash;
    replay.game.link_set.hash_context = &job;
    replay.game.link_set.hashing = 9999;
    Player *bo = replay_player(&replay, &(Name){"Bo"});
    ck_assert(replay_connect(&replay, bo, &error) &&
              replay_type(&replay, bo, "create Bo open sesame", &error) &&
              replay_wait(&replay, SECONDS(320), &error));
    ASSERT_HAS(buffer_text(&bo->shown), "there are 9999 ahead of you");
    password_job_run(job);
    link_password_done(bo->link);
    ck_assert(replay_wait(&replay, 0, &error));
    ASSERT_HAS(buffer_text(&bo->shown), "The Hall");
    replay_free(&replay);
}

START_TEST(nothing_that_a_run_does_to_lua_outlasts_it) {
    Replay replay;
    set_up(&replay);
    play(&replay, "Ana", "redit");
    play(&replay, "Ana",
         "programs speech actor:send(('%s %s %s %s.'):format(kept, string.twice, type(math.abs), "
         "type(pairs))) kept, math.abs, pairs = 1 function string.twice(s) return s .. s end "
         "actor:send(('ab'):twice())");
    for (int run = 0; run < 2; run++) {
        const char *shown = play(&replay, "Ana", "say hi");
        ASSERT_HAS(shown, "Nil nil function function.");
        ASSERT_HAS(shown, "Abab");
    }
    replay_free(&replay);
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
