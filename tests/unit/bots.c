// A bot of each class plays the stock world to level 20. It reads the world as one with a map
// would, but changes it only by typing what a player can, and each line takes it a second.
#include "features/combat/corpse.h"
#include "features/personalities/personality.h"
#include "features/repairs/wear.h"
#include "unit.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/room.h"

#include <inttypes.h>
#include <stdio.h>

enum { HALFWAY = 10, GOAL = 20, HOURS_TO_HALFWAY = 8, HOURS_TO_GOAL = 16 };

typedef struct Career {
    const char *class;
    const char *attacks[3]; // typed each round: the second from level 5, the third from 16
    const char *skills[10];
} Career;

static const Career careers[] = {
    {"artisan",
     {"cast 'force dart'", "cast 'force dart'", "cast 'frost lance'"},
     {"force dart", "dodge", "second attack", "meditation", "frost lance", "toughness",
      "forge hardened", "parry"}},
    {"warrior",
     {"kick", "kick", "kick"},
     {"kick", "dodge", "toughness", "second attack", "parry", "weapon mastery", "third attack"}},
    {"rogue",
     {"", "kick", "kick"},
     {"dodge", "kick", "second attack", "parry", "weapon mastery", "third attack"}},
    {"mage",
     {"cast 'force dart'", "cast 'frost lance'", "cast thunderclap"},
     {"force dart", "fire bolt", "frost lance", "meditation", "dodge", "toughness", "thunderclap",
      "parry"}},
    {"cleric",
     {"cast sunbeam", "cast sunbeam", "cast judgement"},
     {"sunbeam", "meditation", "dodge", "toughness", "parry", "judgement", "second attack"}},
    {"mystic",
     {"cast 'mind spike'", "cast 'mind spike'", "cast 'unseen fist'"},
     {"mind spike", "meditation", "dodge", "unseen fist", "second attack", "parry", "toughness"}},
};

// What shops sell, in the order that it is saved up for.
static const struct {
    const char *shop;
    const char *word;
    const char *price;
} gear[] = {
    {"kilnford:smithy", "sword", "5 silver"},
    {"kilnford:smithy", "jerkin", "4 silver"},
    {"kilnford:smithy", "shield", "2 silver"},
    {"kilnford:smithy", "cap", "2 silver"},
    {"kilnford:smithy", "gauntlets", "1 silver"},
    {"kilnford:smithy", "clogs", "1 silver"},
    {"saggarth:armourer", "backsword", "22 silver"},
    {"saggarth:armourer", "brigandine", "30 silver"},
    {"saggarth:armourer", "kettle", "9 silver"},
    {"saggarth:armourer", "targe", "9 silver"},
    {"saggarth:armourer", "gaiters", "7 silver"},
    {"saggarth:armourer", "bill", "45 silver"},
};

// Where a bot sets out for, once it has outgrown the lands around the start.
static const struct {
    int32_t level;
    const char *room;
} haunts[] = {{17, "wheal:shop"}, {13, "saltings:chandlery"}, {HALFWAY, "yewdale:shop"}};

typedef struct Bot {
    Replay replay;
    const Career *career;
    Entity *self;
    size_t bought; // how much of the gear
    int kills;
    int deaths;
} Bot;

static void pause_for(Bot *bot, Milliseconds time) {
    Error error;
    ck_assert_msg(replay_wait(&bot->replay, time, &error), "%s", error.text);
}

static void type(Bot *bot, const char *verb, const char *rest) {
    play_printf(&bot->replay, "Bot", "%s %s", verb, rest);
    pause_for(bot, SECONDS(1));
}

static int32_t stat_of(const Bot *bot, const Entity *being, Stat stat) {
    return being_stat(bot->replay.game.world, being, stat);
}

static int percent(const Bot *bot, Vital vital) {
    const Gauge gauge = being_gauge(bot->replay.game.world, bot->self, vital);
    return gauge.now * 100 / gauge.most;
}

static void rest_up(Bot *bot) {
    type(bot, "sleep", "");
    while (!bot->self->being.foe && bot->self->being.posture == POSTURE_SLEEPING &&
           (percent(bot, VITAL_HP) < 90 || percent(bot, VITAL_MP) < 80 ||
            percent(bot, VITAL_MV) < 50)) {
        pause_for(bot, SECONDS(5));
    }
    type(bot, "wake", "");
}

static void fight_on(Bot *bot) {
    while (bot->self->being.foe) {
        const int32_t level = stat_of(bot, bot->self, STAT_LEVEL);
        const char *attack = bot->career->attacks[(level >= 5) + (level >= 16)];
        const int health = percent(bot, VITAL_HP);
        type(bot, health < 25 ? "flee" : health < 40 ? "quaff potion" : attack, "");
        pause_for(bot, SECONDS(1));
    }
}

static bool is_prey(const Bot *bot, const Entity *being) {
    if (!is_mobile(being) || personality_of(being->definition)->habits & HABIT_PEACEFUL) {
        return false;
    }
    const int32_t level = stat_of(bot, bot->self, STAT_LEVEL);
    const int32_t lead = level - stat_of(bot, being, STAT_LEVEL);
    return lead >= (level > 1) + (level > 4 && bot->deaths > 0) && lead <= 3;
}

static Entity *prey_in(const Bot *bot, const Definition *room) {
    const Entity *place = room_find(bot->replay.game.world, room);
    EACH_HELD (being, place && !(as_room(room)->flags & ROOM_SAFE) ? place->beings : (Held){0}) {
        if (is_prey(bot, being)) {
            return being;
        }
    }
    return NULL;
}

static bool is_passable(const Bot *bot, const Exit *exit) {
    if (!exit->to || exit->hidden || exit->state == DOOR_LOCKED || as_room(exit->to)->skill ||
        (as_room(exit->to)->flags & ROOM_DARK && stat_of(bot, bot->self, STAT_LEVEL) < HALFWAY)) {
        return false;
    }
    EACH (spawn, as_room(exit->to)->spawns) {
        if (spawn->mobile && personality_of(spawn->mobile)->habits & HABIT_HUNT) {
            return false;
        }
    }
    return true;
}

// The first step to a room or, for NULL, to the nearest prey. NULL if there is no way.
static const Exit *step_towards(const Bot *bot, const Definition *goal) {
    typedef struct Way {
        const Definition *room;
        const Exit *first;
    } Way;
    Way *ways = NULL;
    IdTable seen = {0};
    const Exit *found = NULL;
    arrput(ways, ((Way){bot->self->holder->definition, NULL}));
    for (size_t i = 0; !found && i < arrlenu(ways); i++) {
        const Way way = ways[i];
        found = (goal ? way.room == goal : prey_in(bot, way.room) != NULL) ? way.first : NULL;
        EACH (exit, as_room(way.room)->exits) {
            if (is_passable(bot, exit) && !id_table_get(&seen, (uintptr_t)exit->to)) {
                id_table_put(&seen, (uintptr_t)exit->to, &seen);
                arrput(ways, ((Way){exit->to, way.first ? way.first : exit}));
            }
        }
    }
    arrfree(ways);
    id_table_free(&seen);
    return found;
}

static void take(Bot *bot, const Exit *exit) {
    if (percent(bot, VITAL_MV) < 10) {
        rest_up(bot);
    }
    if (room_door_state(bot->self->holder, exit) != DOOR_OPEN) {
        type(bot, "open", exit->key);
    }
    type(bot, "go", exit->key);
    fight_on(bot);
}

static void walk_to(Bot *bot, const char *key) {
    const Definition *goal = content_slot(bot->replay.game.world->content, KIND_ROOM, key);
    for (int steps = 0; bot->self->holder->definition != goal; steps++) {
        const Exit *exit = step_towards(bot, goal);
        ck_assert_msg(steps < 200, "stuck in %s", bot->self->holder->definition->key);
        exit ? take(bot, exit) : type(bot, "recall", "");
    }
}

static bool can_afford_gear(const Bot *bot) {
    Money price;
    return bot->bought < COUNT_OF(gear) &&
           money_parse(bot->replay.game.world->content, gear[bot->bought].price, &price,
                       &(Error){{0}}) &&
           money_times_affordable(holding_money(bot->self, COLLECTION_CARRIED), &price) > 0;
}

// A village kit does next to nothing for gear from the city.
static void mend_gear(Bot *bot) {
    EACH_HELD (worn, holding_items(bot->self, COLLECTION_WORN)) {
        const bool good = item_effectiveness(worn) > 25;
        if (wear_condition(worn) < (good ? 60 : 70)) {
            walk_to(bot, good ? "saggarth:store" : "marlbeck:store");
            type(bot, "buy", good ? "fitter's roll" : "mending kit");
            type(bot, "repair", entity_name(worn));
        }
    }
}

static void go_to_town(Bot *bot) {
    walk_to(bot, "marlbeck:store");
    type(bot, "sell", "all");
    type(bot, "drop", "all");
    mend_gear(bot);
    walk_to(bot, "kilnford:green");
    for (int i = 0; i < 5 && stat_of(bot, bot->self, STAT_THIRST) > 10; i++) {
        type(bot, "drink", "well");
    }
    walk_to(bot, "kilnford:stillroom");
    type(bot, "read", "slate");
    type(bot, "get", "pestle");
    type(bot, "get", "5 yarrow");
    type(bot, "get", "5 bottle");
    type(bot, "craft", "5 healing potion");
    walk_to(bot, "kilnford:chandlery");
    for (int i = 0; i < 5 && stat_of(bot, bot->self, STAT_HUNGER) > 10; i++) {
        type(bot, "buy", "bread");
        type(bot, "eat", "bread");
    }
    type(bot, "remove", "torch");
    type(bot, "drop", "torch");
    type(bot, "buy", "torch");
    type(bot, "hold", "torch");
    for (; can_afford_gear(bot); bot->bought++) {
        walk_to(bot, gear[bot->bought].shop);
        type(bot, "buy", gear[bot->bought].word);
        type(bot, "wear", gear[bot->bought].word);
    }
}

static void set_out(Bot *bot) {
    EACH_OF (haunt, haunts, COUNT_OF(haunts)) {
        if (stat_of(bot, bot->self, STAT_LEVEL) >= haunt->level) {
            walk_to(bot, haunt->room);
            return;
        }
    }
}

static void recover_corpse(Bot *bot) {
    bot->deaths++;
    rest_up(bot);
    pause_for(bot, SECONDS(300));
    type(bot, "reclaim", "");
    type(bot, "get all", "corpse");
    type(bot, "wear", "all");
    set_out(bot);
}

static void hunt(Bot *bot) {
    const Entity *prey = prey_in(bot, bot->self->holder->definition);
    const Exit *exit = prey ? NULL : step_towards(bot, NULL);
    if (prey) {
        const EntityId id = prey->id;
        play_printf(&bot->replay, "Bot", "kill #%" PRIu64, id);
        pause_for(bot, SECONDS(2));
        fight_on(bot);
        bot->kills += !entity_find(bot->replay.game.world, id);
    } else if (exit) {
        take(bot, exit);
    } else {
        // Nothing spawns in an area until someone has come near it.
        const bool home = strcmp(bot->self->holder->definition->area->id, "marlbeck") == 0;
        walk_to(bot, home ? "longacre:causeway" : "marlbeck:store");
        set_out(bot);
    }
}

static bool has_died(const Bot *bot) {
    Entity **corpses = corpses_of(bot->replay.game.world, bot->self);
    const bool died = corpses != NULL;
    arrfree(corpses);
    return died;
}

START_TEST(a_bot_reaches_levels_10_and_20) {
    Bot bot = {stock_replay(), .career = &careers[_i]};
    bot.self = character_named(&bot.replay, "Bot");
    ck_assert_uint_eq(arrlenu(content_all(bot.replay.game.world->content, KIND_CLASS)),
                      COUNT_OF(careers));
    ASSERT_HAS(play_printf(&bot.replay, "Bot", "become %s", bot.career->class), bot.career->class);
    type(&bot, "autoloot", "on");
    Milliseconds next_errand = 0;
    Milliseconds halfway = 0;
    for (int32_t level = 0; level < GOAL;) {
        ck_assert_msg(bot.replay.elapsed <
                          SECONDS(3600) * (level < HALFWAY ? HOURS_TO_HALFWAY : HOURS_TO_GOAL),
                      "the %s is still level %" PRId32 ", after %d kills and %d deaths",
                      bot.career->class, level, bot.kills, bot.deaths);
        if (level < stat_of(&bot, bot.self, STAT_LEVEL)) {
            level++;
            halfway = level == HALFWAY ? bot.replay.elapsed : halfway;
            for (const char *const *skill = bot.career->skills; *skill; skill++) {
                type(&bot, "learn", *skill);
            }
        } else if (has_died(&bot)) {
            recover_corpse(&bot);
        } else if (bot.replay.elapsed >= next_errand) {
            go_to_town(&bot);
            set_out(&bot);
            next_errand = bot.replay.elapsed + SECONDS(900);
        } else if (percent(&bot, VITAL_HP) < 75 || percent(&bot, VITAL_MP) < 25) {
            rest_up(&bot);
            fight_on(&bot);
        } else {
            hunt(&bot);
        }
    }
    printf("%s: level %d in %" PRId64 " minutes, level %d in %" PRId64 "; %d kills, %d deaths\n",
           bot.career->class, HALFWAY, halfway / SECONDS(60), GOAL,
           bot.replay.elapsed / SECONDS(60), bot.kills, bot.deaths);
    fflush(stdout);
    replay_free(&bot.replay);
}
END_TEST

void bots_tests(TCase *tests) {
    ADD_ROWS(tests, a_bot_reaches_levels_10_and_20, careers);
}
