// A brawl in which everything that can end a fight happens at random points of a round.
#include "features/combat/fight.h"
#include "rules/beings/presence.h"
#include "unit.h"
#include "world/beings/being.h"

static const char *const brawlers[] = {"Ana", "Bo", "Cy"};

static const char *const goal_counts[] = {
    "kill dummy",
    "kill mouse",
    "kill ogre",
    "kill wolf",
    "kill dog",
    "kill hind",
    "kill midge",
    "kill witch",
    "kill pup",
    "assist ana",
    "assist bo",
    "rescue ana",
    "rescue cy",
    "flee",
    "flee",
    "lunge",
    "lunge dummy",
    "cast spark storm",
    "cast leech",
    "cast rot",
    "cast lull",
    "cast shoo",
    "cast banish",
    "cast chorus",
    "cast salve bo",
    "cast teleport",
    "shoot dog east",
    "shoot mouse west",
    "purge",
    "purge ogre",
    "purge dog",
    "goto west",
    "goto middle",
    "goto middle",
    "goto middle",
    "goto ana",
    "goto bo",
    "east",
    "west",
    "quit",
    "recall",
    "sleep",
    "stand",
    "follow ana",
    "group all",
    "autoassist",
    "autoloot",
    "wimpy",
    "get all corpse",
    "get all 2.corpse",
    "wield bow",
    "give pebble dog",
    "drop pebble",
    "get all.pebble",
    "load item arrow 3",
};

static const char *const mobiles[] = {"dummy", "mouse", "ogre",  "wolf",  "dog",
                                      "pup",   "hind",  "midge", "witch", "magpie"};

#define ANY(random, list) (list)[random_between(random, 0, COUNT_OF(list) - 1)]

// Returns how many are fighting.
static int assert_fights_are_whole(const World *world) {
    int fighting = 0;
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        Entity *being = entry->value;
        if (is_being(being) && being->being.foe) {
            const Entity *foe = being_foe(world, being);
            ck_assert_msg(foe && foe->listed && being->listed && foe->holder == being->holder,
                          "%s fights someone who is gone", entity_name(being));
            ck_assert_msg(foe->being.foe, "%s does not fight back", entity_name(foe));
            ck_assert_msg(timer_is_set(&combatant_of(being)->round), "%s has no turn",
                          entity_name(being));
            fighting++;
        }
    }
    return fighting;
}

static void do_anything(Replay *replay, Random *random, int *deaths) {
    const char *name = ANY(random, brawlers);
    const int64_t choice = random_between(random, 0, 19);
    Entity *character = character_named(replay, name);
    Buffer line = {0};
    Error error;
    if (choice == 0) {
        // No command does this in a fight, but it too must be safe.
        presence_leave(replay->game.world, character);
    } else if (choice == 1) {
        ck_assert(
            replay_drop(replay, replay_player(replay, &character->being.character->name), &error));
    } else {
        choice < 6 ? buffer_printf(&line, "load mobile %s", ANY(random, mobiles))
                   : buffer_add(&line, ANY(random, goal_counts));
        play(replay, name, line.bytes);
    }
    assert_fights_are_whole(replay->game.world);
    ck_assert(replay_wait(replay, random_between(random, 0, 1500), &error));
    EACH_IN (player, replay->players) {
        *deaths += strstr(buffer_text(&(*player)->shown), "You have been killed") != NULL;
    }
    buffer_free(&line);
}

START_TEST(however_a_fight_ends_nothing_is_left_of_it) {
    Replay replay = replay_of("arena");
    Random random = {(uint64_t)_i};
    Error error;
    EACH_OF (name, brawlers, COUNT_OF(brawlers)) {
        Entity *character = character_named(&replay, *name);
        World *world = replay.game.world;
        account_set_role(world, character->being.character->account, ROLE_ADMIN);
        character_set_known(world, character, content_slot(world->content, KIND_SKILL, "rescue"),
                            true);
        character_set_known(world, character, content_slot(world->content, KIND_SKILL, "teleport"),
                            true);
        play(&replay, *name, "load item bow");
        play(&replay, *name, "load item pebble 5");
    }
    int fighting = 0;
    int deaths = 0;
    for (int step = 0; step < 4000; step++) {
        do_anything(&replay, &random, &deaths);
        fighting += assert_fights_are_whole(replay.game.world) > 0;
    }
    ck_assert_int_gt(fighting, 200);
    ck_assert_int_gt(deaths, 5);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

void fights_tests(TCase *tests) {
    tcase_add_loop_test(tests, however_a_fight_ends_nothing_is_left_of_it, 1, 4);
}
