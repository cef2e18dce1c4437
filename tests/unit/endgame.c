// Each class meets the stock world's last foe, alone and with no potions: in the best gear that can
// be made, and in the best that can be had without making it.
#include "content/kinds/item.h"
#include "features/combat/blow.h"
#include "features/crafting/recipe.h"
#include "rules/items/equipment.h"
#include "unit.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <stdio.h>

enum { FIGHTS = 5, MASTERY = 70 };

typedef struct Champion {
    const char *class;
    const char *attack; // typed each round
    const char *skills[10];
} Champion;

static const Champion champions[] = {
    {"artisan",
     "cast 'frost lance'",
     {"force dart", "frost lance", "dodge", "second attack", "toughness", "parry"}},
    {"warrior",
     "sunder",
     {"dodge", "toughness", "second attack", "parry", "bash", "sunder", "weapon mastery",
      "iron will", "third attack"}},
    {"rogue",
     "lacerate",
     {"dodge", "second attack", "lacerate", "parry", "weapon mastery", "third attack"}},
    {"mage",
     "cast 'frost lance'",
     {"force dart", "frost lance", "meditation", "dodge", "toughness", "second attack"}},
    {"cleric",
     "cast judgement",
     {"sunbeam", "bless", "judgement", "meditation", "dodge", "toughness", "second attack"}},
    {"mystic",
     "cast 'mind gale'",
     {"mind spike", "mind gale", "meditation", "dodge", "toughness", "second attack"}},
};

static bool is_crafted(const Definition *item) {
    EACH_IN (user, item->users) {
        EACH (product, (*user)->kind == KIND_RECIPE ? as_recipe(*user)->success : (Products){0}) {
            if (product->item == item) {
                return true;
            }
        }
    }
    return false;
}

// Roughly, the damage that they would do before they fell.
static double merit(World *world, Entity *self, Entity *foe, const Champion *champion) {
    const bool casts = strncmp(champion->attack, "cast", strlen("cast")) == 0;
    return (blow_estimate(world, self, foe) +
            casts * being_stat(world, self, STAT_MAGICAL_ATTACK)) *
           being_gauge(world, self, VITAL_HP).most / blow_estimate(world, foe, self);
}

// Tries on every item in turn, and keeps it on if it is an improvement.
static void outfit(World *world, Entity *self, Entity *foe, const Champion *champion,
                   bool crafted) {
    EACH_IN (each, content_all(world->content, KIND_ITEM)) {
        if (as_item(*each)->worn.count == 0 || (is_crafted(*each) && !crafted)) {
            continue;
        }
        const double before = merit(world, self, foe, champion);
        Entity *item = holding_make(world, *each, (Place){.holder = self});
        if (is_crafted(*each)) {
            item_set_effectiveness(world, item, MASTERY);
        }
        equipment_wear(world, self, item);
        Entity *former = holding_items(self, COLLECTION_CARRIED).first;
        if (former != item && merit(world, self, foe, champion) <= before) {
            entity_destroy(world, item);
            former ? (void)equipment_wear(world, self, former) : (void)0;
        } else if (former) {
            entity_destroy(world, former);
        }
    }
}

static Entity *summon_foe(Replay *replay, const Entity *self) {
    play(replay, "Ana", "purge");
    play(replay, "Ana", "load mobile wheal:star");
    EACH_HELD (being, self->holder->beings) {
        if (being != self) {
            return being;
        }
    }
    ck_abort_msg("the star was not loaded");
}

// Returns the percentage of their hit points that is left, or 0 if they fall.
static int duel(Replay *replay, Entity *self, const Champion *champion, bool crafted) {
    World *world = replay->game.world;
    play(replay, "Ana", "goto kilnford:holloway");
    for (Entity *item = NULL; (item = holding_next(self, NULL));) {
        entity_destroy(world, item);
    }
    Entity *foe = summon_foe(replay, self);
    const EntityId id = foe->id;
    outfit(world, self, foe, champion, crafted);
    play(replay, "Ana", "restore me");
    play(replay, "Ana", "kill star");
    while (self->being.foe) {
        play(replay, "Ana", champion->attack);
        ck_assert(replay_wait(replay, SECONDS(2), &(Error){{0}}));
    }
    const Gauge hp = being_gauge(world, self, VITAL_HP);
    return entity_find(world, id) ? 0 : 1 + hp.now * 99 / hp.most;
}

START_TEST(the_last_foe_takes_crafted_gear) {
    const Champion *champion = &champions[_i];
    Replay replay = stock_replay();
    Entity *self = character_named(&replay, "Ana");
    account_set_role(replay.game.world, self->being.character->account, ROLE_ADMIN);
    play_printf(&replay, "Ana", "become %s", champion->class);
    play(&replay, "Ana", "set me level 20");
    for (const char *const *skill = champion->skills; *skill; skill++) {
        ASSERT_HAS(play_printf(&replay, "Ana", "learn %s", *skill), "You have learnt");
    }
    int wins[2] = {0};
    int left = 0;
    for (int i = 0; i < 2 * FIGHTS; i++) {
        const bool crafted = i % 2;
        const int health = duel(&replay, self, champion, crafted);
        wins[crafted] += health > 0;
        left += crafted * health;
    }
    printf("%s: wins %d of %d in crafted gear, with %d%% left on average, and %d without\n",
           champion->class, wins[true], FIGHTS, left / FIGHTS, wins[false]);
    fflush(stdout);
    ck_assert_int_gt(wins[true], wins[false]);
    replay_free(&replay);
}
END_TEST

void endgame_tests(TCase *tests) {
    ADD_ROWS(tests, the_last_foe_takes_crafted_gear, champions);
}
