#include "features/creatures/battle/battle.h"
#include "features/creatures/battle/duel.h"
#include "features/creatures/nursery.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

// The parents' genes are beyond any roll, so each of the child's shows where it came from.
START_TEST(genes_are_one_from_each_parent_one_from_either_and_one_fresh) {
    enum { BREEDINGS = 16000, MOST = 15 };
    const Points first = {{100, 101, 102, 103}};
    const Points second = {{200, 201, 202, 203}};
    Random random = {1};
    int sources[APTITUDE_COUNT][3] = {{0}};
    int rolls[MOST + 1] = {0};
    for (int i = 0; i < BREEDINGS; i++) {
        const Points child = creature_inherit_genes(&first, &second, MOST, &random);
        int counts[3] = {0};
        for (int gene = 0; gene < APTITUDE_COUNT; gene++) {
            const int source = child.in[gene] / 100;
            ck_assert(source == 0 ? child.in[gene] <= MOST : child.in[gene] % 100 == gene);
            rolls[source == 0 ? child.in[gene] : 0] += source == 0;
            counts[source]++;
            sources[gene][source]++;
        }
        ck_assert(counts[0] == 1 && counts[1] >= 1 && counts[2] >= 1);
    }
    for (int gene = 0; gene < APTITUDE_COUNT; gene++) {
        ck_assert_double_eq_tol(sources[gene][0] / (double)BREEDINGS, 0.25, 0.015);
        ck_assert_double_eq_tol(sources[gene][1] / (double)BREEDINGS, 0.375, 0.015);
    }
    EACH_OF (count, rolls, COUNT_OF(rolls)) {
        ck_assert_double_eq_tol(*count / (double)BREEDINGS, 1.0 / (MOST + 1), 0.008);
    }
}

static const Definition *in_roost(const Replay *replay, Kind kind, const char *id) {
    const Content *content = replay->game.content;
    return content_find(content, kind, content_find(content, KIND_AREA, NULL, "roost"), id);
}

// 15 x (16 + 4)/(10 + 4) x 2 for the element x 1.2 for the user's own is 51.4.
START_TEST(damage_follows_the_stock_formula) {
    enum { HITS = 4000 };
    Replay replay = replay_of("roost");
    character_named(&replay, "Ana");
    const Definition *splat = in_roost(&replay, KIND_MOVE, "splat");
    Random random = {1};
    int32_t least[2] = {INT32_MAX, INT32_MAX};
    int32_t most[2] = {0};
    int criticals = 0;
    for (int i = 0; i < HITS; i++) {
        Duel duel = {creature_rules(replay.game.content), &random, "", .story = NULL};
        duel_enlist_teammate(&duel, 0, "",
                             &(Teammate){in_roost(&replay, KIND_SPECIES, "tarling"),
                                         .genes.in[APTITUDE_POWER] = 15,
                                         .training.in[APTITUDE_POWER] = 15});
        Fighter *foe = duel_enlist_teammate(&duel, 1, "",
                                            &(Teammate){in_roost(&replay, KIND_SPECIES, "puff"),
                                                        .genes.in[APTITUDE_HEALTH] = 1000});
        duel.sides[0].choice = (Choice){CHOICE_MOVE, .move = splat};
        duel_play_turn(&duel, NULL, NULL);
        const int32_t damage = duel_max_hp(foe) - foe->hp;
        const bool critical = damage > 60;
        criticals += critical;
        least[critical] = damage < least[critical] ? damage : least[critical];
        most[critical] = damage > most[critical] ? damage : most[critical];
        duel_free(&duel);
    }
    ck_assert(least[0] == 44 && most[0] == 51 && least[1] == 87 && most[1] == 103);
    ck_assert_double_eq_tol(criticals / (double)HITS, 0.05, 0.012);
    replay_free(&replay);
}

static Entity *admin_named(Replay *replay, const char *name) {
    Entity *character = character_named(replay, name);
    account_set_role(replay->game.world, character->being.character->account, ROLE_ADMIN);
    return character;
}

START_TEST(an_egg_costs_nothing_until_it_is_due_and_a_clock_set_back_hatches_it_once) {
    Replay replay = replay_of("roost");
    Error error;
    const Entity *ana = admin_named(&replay, "Ana");
    play(&replay, "Ana", "load item black");
    play(&replay, "Ana", "incubate black");
    ck_assert_int_eq(as_owner(ana)->nursery.due, replay.game.world->now + SECONDS(600));
    play(&replay, "Ana", "quit");
    ck_assert(replay_wait(&replay, SECONDS(200), &error));
    ck_assert(timers_next(replay.game.world) == NEVER);
    for (int round = 0; round < 3; round++) {
        play(&replay, "Ana", "look");
        ck_assert(replay_wait(&replay, SECONDS(1000), &error));
        ck_assert_uint_eq(entity_held(character_named(&replay, "Ana"), ENTITY_CREATURE).count, 1);
        replay.elapsed -= SECONDS(1100);
        ck_assert(replay_restart(&replay, &error));
    }
    replay_free(&replay);
}

START_TEST(a_seventeenth_point_of_training_is_refused) {
    Replay replay = replay_of("roost");
    Error error;
    admin_named(&replay, "Ana");
    play(&replay, "Ana", "load creature puff");
    for (int point = 0; point < 16; point++) {
        ASSERT_HAS(play(&replay, "Ana", point < 10 ? "train 1 speed" : "train 1 health"), "begins");
        ck_assert(replay_wait(&replay, SECONDS(60 * (point % 10 + 1)), &error));
    }
    ASSERT_HAS(play(&replay, "Ana", "train 1 power"), "has had all its 16 points");
    ASSERT_HAS(play(&replay, "Ana", "creatures 1"),
               "Training: health 6, speed 10, strength 0, power 0");
    replay_free(&replay);
}

START_TEST(whatever_befalls_a_battle_it_ends_cleanly) {
    static const char *const lines[] = {
        "challenge ana",
        "challenge bo",
        "challenge keeper",
        "accept",
        "1",
        "1",
        "1",
        "2",
        "3",
        "switch 2",
        "use potion",
        "load item battle_potion",
        "drop potion",
        "forfeit",
        "quit",
        "purge keeper",
        "load mobile keeper",
        "goto yard",
        "goto loft",
        "goto loft",
        "transfer all",
        "kill keeper",
        "sleep",
        "stand",
        "team 2",
        "trade ana",
        "trade bo",
        "trade add creature 1",
        "trade confirm",
        "train 2 speed",
        "breed 1 3",
        "teach 1 glue",
        "release 3 confirm",
        "load creature puff",
        "delete move slide",
        "rename species puff poof",
        "undo",
        "reload",
        "at yard look",
        "battle",
    };
    static const char *const names[] = {"Ana", "Bo"};
    Replay replay = replay_of("roost");
    Random random = {(uint64_t)_i};
    Error error;
    int begun = 0;
    EACH_OF (name, names, COUNT_OF(names)) {
        admin_named(&replay, *name);
        play(&replay, *name, "load creature tarling 3");
    }
    for (int round = 0; round < 2500; round++) {
        const char *name = names[random_between(&random, 0, 1)];
        begun += strstr(play(&replay, name, lines[random_between(&random, 0, COUNT_OF(lines) - 1)]),
                        "a battle with") != NULL;
        ck_assert(round % 10 != 0 || replay_wait(&replay, SECONDS(25), &error));
        ck_assert(round % 500 != 499 || replay_restart(&replay, &error));
        const Entity *player = character_named(&replay, name);
        const bool battling = battle_of(replay.game.world, player) != NULL;
        ck_assert_int_eq(as_owner(player)->in_battle, battling);
        ck_assert(battling || holding_items(player, COLLECTION_KEPT).count == 0);
        EACH_HELD (creature, entity_held(player, ENTITY_CREATURE)) {
            ck_assert(battling || !as_creature(creature)->battling);
        }
    }
    ck_assert_int_gt(begun, 10);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

void creatures_tests(TCase *tests) {
    tcase_add_test(tests, genes_are_one_from_each_parent_one_from_either_and_one_fresh);
    tcase_add_test(tests, damage_follows_the_stock_formula);
    tcase_add_test(tests,
                   an_egg_costs_nothing_until_it_is_due_and_a_clock_set_back_hatches_it_once);
    tcase_add_test(tests, a_seventeenth_point_of_training_is_refused);
    tcase_add_loop_test(tests, whatever_befalls_a_battle_it_ends_cleanly, 0, 2);
}
