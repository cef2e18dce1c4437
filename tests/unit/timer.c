
#include "unit.h"

static Milliseconds last_due;
static size_t fired;

static void do_nothing(World *world) {
    (void)world;
}

static void fire(World *world, void *subject) {
    const Timer *timer = subject;
    ck_assert(timer->due >= last_due && timer->due <= world->now);
    last_due = timer->due;
    fired++;
}

START_TEST(timers_fire_in_order_whatever_is_set_and_cancelled) {
    Timer timers[200] = {{0}};
    World *world = world_new(NULL, (Archive){0}, 1, 0);
    for (int i = 0; i < 2000; i++) {
        Timer *timer = &timers[random_between(&world->random, 0, COUNT_OF(timers) - 1)];
        if (random_between(&world->random, 0, 2) == 0) {
            timer_cancel(world, timer);
        } else {
            timer_set(world, timer, random_between(&world->random, 1, 500), fire, timer);
        }
    }
    size_t set = 0;
    EACH_OF (timer, timers, COUNT_OF(timers)) {
        set += timer_is_set(timer);
    }
    for (; world->now <= 500; world->now += 50) {
        timers_run(world, do_nothing);
    }
    ck_assert_uint_gt(set, 0);
    ck_assert_uint_eq(fired, set);
    world_free(world);
}

START_TEST(an_empty_game_has_no_timers) {
    Replay replay = replay_of("glade");
    Error error;
    play(&replay, "Ana", "look");
    ck_assert(timers_next(replay.game.world) != NEVER);
    play(&replay, "Ana", "quit");
    ck_assert(replay_wait(&replay, SECONDS(180), &error));
    ck_assert(timers_next(replay.game.world) == NEVER);
    replay_free(&replay);
}

START_TEST(wanderers_catch_up_after_a_sleep) {
    Replay replay = replay_of("glade");
    Error error;
    int moved = 0;
    for (int round = 0; round < 12; round++) {
        const Entity *hare = character_named(&replay, "Ana")->holder->room.residents[0];
        play(&replay, "Ana", "quit");
        ck_assert(replay_wait(&replay, SECONDS(180), &error));
        const Entity *room = hare->holder;
        ck_assert(replay_wait(&replay, SECONDS(3600), &error));
        ck_assert_ptr_eq(hare->holder, room);
        play(&replay, "Ana", "look");
        moved += hare->holder != room;
    }
    ck_assert(moved > 0 && moved < 12);
    replay_free(&replay);
}

// What a crash would leave is the trail as it is while the timer runs.
static void copy_trail(World *world, void *left) {
    *(CrashTrace *)left = *world->trace;
}

START_TEST(a_timer_that_was_running_at_two_crashes_in_a_row_is_set_aside) {
    static const bool crashes[] = {true, false, true, true};
    Replay replay = replay_of("yard");
    CrashTrace trace = {0};
    CrashTrace left = {0};
    Timer timer = {0};
    Error error;
    for (size_t i = 0; i <= COUNT_OF(crashes); i++) {
        ck_assert(replay_restart(&replay, &error));
        crash_trace_resume(replay.game.world, &trace);
        left = (CrashTrace){0};
        timer_set(replay.game.world, &timer, 0, copy_trail, &left);
        ck_assert(replay_wait(&replay, 0, &error));
        ck_assert_str_eq(left.running[TRACE_TIMER],
                         i < COUNT_OF(crashes) ? "the timer 'copy_trail' of the game" : "");
        trace = i < COUNT_OF(crashes) && crashes[i] ? left : trace;
    }
    ck_assert(replay_restart(&replay, &error));
    ck_assert_uint_eq(json_object_size(registry_entries(replay.game.world, REGISTER_SET_ASIDE)), 1);
    replay_free(&replay);
}

void timer_tests(TCase *tests) {
    tcase_add_test(tests, timers_fire_in_order_whatever_is_set_and_cancelled);
    tcase_add_test(tests, a_timer_that_was_running_at_two_crashes_in_a_row_is_set_aside);
    tcase_add_test(tests, an_empty_game_has_no_timers);
    tcase_add_test(tests, wanderers_catch_up_after_a_sleep);
}
