// Keeping creatures.
#include "base/styled.h"
#include "base/text.h"
#include "features/creatures/battle/battle.h"
#include "naming.h"
#include "nursery.h"
#include "rules/items/confirm.h"
#include "rules/sight/sight.h"
#include "stable.h"
#include "world/items/holding.h"
#include "world/message.h"

#include <string.h>

static void add_incubators(const Call *call, Buffer *screen) {
    Entity **incubators = nursery_incubators(call->actor);
    EACH_IN (incubator, incubators) {
        Entity **eggs = holding_list(*incubator, COLLECTION_CONTENTS);
        styled_add_capitalized(screen, entity_name(*incubator));
        buffer_add(screen, eggs ? N_(" holds ") : N_(" is empty"));
        EACH_IN (egg, eggs) {
            buffer_printf(screen, "%s%s", egg > eggs ? ", " : "", entity_name(*egg));
            sight_add_condition(*egg, screen);
        }
        buffer_add(screen, ".\n");
        arrfree(eggs);
    }
    arrfree(incubators);
}

static void list_creatures(const Call *call) {
    Entity **creatures = creatures_of(call->actor);
    Entity **team = battle_team(call->world, call->actor);
    Buffer screen = {0};
    sentence_add(&screen,
                 creatures ? N_("{bold}Your stable{/} has $1 of $2.\n")
                           : N_("You have no creatures yet; see 'help creatures'.\n"),
                 arrlenu(creatures), creature_rules(call->world->content)->stable);
    size_t picked = 0;
    EACH_IN (creature, creatures) {
        const bool in_team = picked < arrlenu(team) && team[picked] == *creature;
        picked += in_team;
        buffer_printf(&screen, "%3td. ", creature - creatures + 1);
        stable_add_name(*creature, &screen);
        buffer_add(&screen, !stable_is_idle(*creature) ? "," : in_team ? N_(", in your team") : "");
        stable_add_occupation(call->world, *creature, &screen);
        buffer_add_byte(&screen, '\n');
    }
    nursery_equip(call->world, call->actor);
    add_incubators(call, &screen);
    notify_screen(call->actor, &screen);
    arrfree(creatures);
    arrfree(team);
}

static void show_creature(const Call *call, const Entity *creature) {
    Buffer screen = {0};
    stable_describe(call->world, creature, call->actor, &screen);
    notify_screen(call->actor, &screen);
}

static void creatures(const Call *call) {
    const Entity *creature = *call->argument ? creature_find(call, call->argument) : NULL;
    if (creature) {
        show_creature(call, creature);
    } else if (!*call->argument) {
        list_creatures(call);
    }
}

const Command command_creatures = {
    .name = "creatures",
    .alias = "stable",
    .usage = "[CREATURE]",
    .summary =
        N_("List your creatures and incubators, or see all about one, by its number, nickname "
           "or species."),
    .run = creatures,
    .while_asleep = true,
};

static void incubate(const Call *call) {
    nursery_incubate(call->world, call->actor, call->targets[0]);
}

const Command command_incubate = {
    .name = "incubate",
    .alias = "hatch",
    .usage = "EGG",
    .summary =
        N_("Put an egg in an incubator. It hatches in its time, whether or not you are playing."),
    .run = incubate,
    .target = SCOPE_CARRIED,
};

static void nickname(const Call *call) {
    const char *name = call->argument;
    Entity *creature = creature_take(call, &name);
    if (creature) {
        if (*name) {
            stable_nickname(call->world, creature, text_equal(name, "none") ? "" : name);
        } else {
            command_show_usage(call);
        }
    }
}

const Command command_nickname = {
    .name = "nickname",
    .usage = "CREATURE NAME | CREATURE none",
    .summary = N_("Give a creature a name of its own."),
    .run = nickname,
    .speaks = true,
};

static void teach(const Call *call) {
    const char *words = call->argument;
    Entity *creature = creature_take(call, &words);
    if (!creature) {
        return;
    }
    const References own = as_species(creature->definition)->moves;
    const Definition *const *all = content_all(call->world->content, KIND_MOVE);
    Fit fit = FIT_NONE;
    const Definition *move = creature_choose(own.at, own.count, words, &fit);
    if (!move) {
        move = creature_choose(all, arrlenu(all), words, &fit);
    }
    if (move) {
        stable_teach(call->world, creature, move);
    } else if (*words) {
        notify(call->actor, "There is no move '$1'; 'teach' and the creature alone lists its own.",
               words);
    } else {
        show_creature(call, creature);
    }
}

const Command command_teach = {
    .name = "teach",
    .usage = "CREATURE [MOVE]",
    .summary = N_("Buy a move for a creature; or, without one, see what it can learn."),
    .run = teach,
};

static bool is_called_off(const Call *call, Occupation occupation) {
    const bool stop = text_equal(call->argument, "stop") || text_equal(call->argument, "cancel");
    if (stop) {
        stable_call_off(call->world, call->actor, occupation);
    }
    return stop;
}

static void train(const Call *call) {
    if (is_called_off(call, OCCUPATION_TRAINING)) {
        return;
    }
    const char *word = call->argument;
    Entity *creature = creature_take(call, &word);
    Aptitude aptitude = 0;
    while (aptitude < APTITUDE_COUNT &&
           !(strlen(word) > 1 && text_starts_with(aptitude_names[aptitude], word))) {
        aptitude++;
    }
    if (creature) {
        if (aptitude < APTITUDE_COUNT) {
            stable_train(call->world, creature, aptitude);
        } else {
            command_show_usage(call);
        }
    }
}

const Command command_train = {
    .name = "train",
    .usage = "CREATURE health | speed | strength | power; or stop",
    .summary =
        N_("Have a creature train one point, which takes time. You yourself grow by 'learn'."),
    .run = train,
};

static void breed(const Call *call) {
    if (is_called_off(call, OCCUPATION_BREEDING)) {
        return;
    }
    const char *rest = call->argument;
    Entity *one = creature_take(call, &rest);
    rest += text_starts_with(rest, "with ") ? strlen("with ") : 0;
    const char *second = rest;
    Entity *other = one ? creature_take(call, &rest) : NULL;
    if (other && other == one) {
        // "breed puff puff" means the two of that name.
        Buffer next = {0};
        buffer_printf(&next, "2.%s", second);
        other =
            creature_named(call->actor, next.bytes) ? creature_named(call->actor, next.bytes) : one;
        buffer_free(&next);
    }
    if (other) {
        if (*rest) {
            command_show_usage(call);
        } else {
            stable_breed(call->world, one, other);
        }
    }
}

const Command command_breed = {
    .name = "breed",
    .usage = "CREATURE [with] CREATURE | stop",
    .summary =
        N_("Have two creatures breed, which takes time and gives you an egg with some of the "
           "genes of each."),
    .run = breed,
};

static void release(const Call *call) {
    const char *rest = call->argument;
    Entity *creature = creature_take(call, &rest);
    if (!creature || !stable_requires_idle(creature)) {
        return;
    }
    Entity **lost = NULL;
    arrput(lost, creature);
    if (text_equal(rest, "confirm") ||
        confirm_loss(call->actor, N_("That would lose $1, for good."), lost, NULL)) {
        stable_release(call->world, creature);
    }
    arrfree(lost);
}

const Command command_release = {
    .name = "release",
    .usage = "CREATURE [confirm]",
    .summary = N_("Set a creature free, for good."),
    .run = release,
    .in_full = true,
};

static void team(const Call *call) {
    Entity **first = NULL;
    bool named = true;
    for (const char *rest = call->argument; named && *rest;) {
        Entity *creature = creature_take(call, &rest);
        named = creature != NULL;
        arrput(first, creature);
    }
    if (named && first) {
        stable_lead_with(call->world, call->actor, first);
    }
    if (named) {
        list_creatures(call);
    }
    arrfree(first);
}

const Command command_team = {
    .name = "team",
    .usage = "[CREATURE...]",
    .summary = N_(
        "Put creatures first in your stable. Your team is the first that are not busy, in order."),
    .run = team,
};
