// What an owner does with creatures outside a battle.
#include "base/styled.h"
#include "base/text.h"
#include "codex.h"
#include "features/creatures/battle/battle.h"
#include "nursery.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "rules/sight/sight.h"
#include "stable.h"
#include "world/items/holding.h"
#include "world/message.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { NICKNAME_WIDTH = 16, NICKNAME_BYTES = 64, LONGEST_TRAINING = 30 * 24 * 60 * 60 };

// Steps past a name or a number, and returns the creature that it names; or NULL, and the actor is
// told.
static Entity *take_creature(const Call *call, const char **text) {
    const char *rest = *text;
    const bool numbered = selector_number(call_next_word(call, &rest), &(int64_t){0});
    const char *word =
        numbered ? call_next_word(call, text) : call_next_whole_name(call, text, creature_fit);
    if (!*word) {
        command_show_usage(call);
        return NULL;
    }
    return creature_find(call, word);
}

static void add_incubators(const Call *call, Buffer *screen) {
    Entity **incubators = nursery_incubators(call->actor);
    EACH_IN (incubator, incubators) {
        Entity **eggs = holding_list(*incubator, COLLECTION_CONTENTS);
        Phrases held = {.separator = ", "};
        EACH_IN (egg, eggs) {
            Buffer *phrase = phrases_next(&held);
            buffer_add(phrase, translated_name(*egg));
            sight_add_condition(*egg, phrase);
        }
        sentence_add(screen, eggs ? N_("$1 holds $2.\n") : N_("$1 is empty.\n"),
                     arg_capital_name(*incubator), &held);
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
        Phrases details = {.separator = ", "};
        stable_add_name(*creature, phrases_next(&details));
        if (in_team && stable_is_idle(*creature)) {
            sentence_add(phrases_next(&details), "in your team");
        }
        stable_add_occupation(call->world, *creature, &details);
        sentence_add(&screen, "$1\n", &details);
    }
    nursery_equip(call->world, call->actor);
    add_incubators(call, &screen);
    notify_screen(call->actor, &screen);
    arrfree(creatures);
    arrfree(team);
}

static void creatures(const Call *call) {
    if (!*call->argument) {
        list_creatures(call);
        return;
    }
    const Entity *creature = creature_find(call, call->argument);
    if (creature) {
        stable_show(call->world, creature);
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

static bool is_egg(const Call *call, const Entity *item) {
    (void)call;
    return creature_item(item->definition)->egg.element != NULL;
}

static void incubate(const Call *call) {
    Entity *owner = call->actor;
    Entity *egg = call->targets[0];
    if (!is_egg(call, egg)) {
        notify(owner, "$1 is not going to hatch.", arg_name(egg));
        return;
    }
    nursery_equip(call->world, owner);
    Entity **incubators = nursery_incubators(owner);
    Transfer transfer = {.world = call->world, .actor = owner};
    const Entity *chosen = NULL;
    EACH_IN (incubator, incubators) {
        if (!chosen && (*incubator)->holder == owner &&
            (*incubator)->item.collection == COLLECTION_CARRIED &&
            transfer_try_move(&transfer, egg, (Place){*incubator, COLLECTION_CONTENTS, NULL})) {
            chosen = *incubator;
        }
    }
    if (transfer_finish(&transfer) && chosen) {
        message_to_room(owner->holder, &(Message){N_("$n put$(s) $o in $N."), .actor = owner,
                                                  .item = egg, .target = chosen});
    } else {
        notify(owner, "You have no incubator in hand with room for it; see 'creatures'.");
    }
    arrfree(incubators);
}

const Command command_incubate = {
    .name = "incubate",
    .alias = "hatch",
    .usage = "EGG",
    .summary =
        N_("Put an egg in an incubator. It hatches in its time, whether or not you are playing."),
    .run = incubate,
    .offers = is_egg,
    .target = SCOPE_CARRIED,
    .suits = is_egg,
};

static void nickname(const Call *call) {
    const char *name = call->argument;
    Entity *creature = take_creature(call, &name);
    if (!creature) {
        return;
    }
    if (!*name) {
        command_show_usage(call);
    } else if (styled_width(name) > NICKNAME_WIDTH || strlen(name) > NICKNAME_BYTES ||
               strpbrk(name, " .*#'\"") || isdigit((unsigned char)*name)) {
        notify(call->actor, "A nickname is one word of up to $1 letters.", NICKNAME_WIDTH);
    } else {
        Creature *state = creature_change(call->world, creature);
        free(state->nickname);
        state->nickname = word_means(name, "none") ? NULL : memory_copy_text(name);
        notify(call->actor, "Your $1 now answers to $2.", as_species(creature->definition)->name,
               arg_name(creature));
    }
}

const Command command_nickname = {
    .name = "nickname",
    .usage = "CREATURE NAME | CREATURE none",
    .summary = N_("Give a creature a name of its own."),
    .run = nickname,
    .speaks = true,
};

static void buy_move(World *world, Entity *creature, const Definition *move) {
    Entity *owner = creature->holder;
    const Move *defined = as_move(move);
    const Goods price = {.money = money_spendable(defined->price)};
    if (!definition_is_any(move, as_species(creature->definition)->moves)) {
        notify(owner, "$1 can't learn $2.", arg_name(creature), defined->name);
    } else if (stable_knows(creature, move)) {
        notify(owner, "$1 knows $2 already.", arg_name(creature), defined->name);
    } else if (stable_requires_idle(world, creature) && carrying_use_up(world, owner, &price)) {
        Creature *state = creature_change(world, creature);
        arrput(state->moves, move);
        message_to(owner,
                   &(Message){N_("You teach $N $t, for $m."), .actor = owner, .target = creature,
                              .text = defined->name, .money = &price.money});
    }
}

static void teach(const Call *call) {
    const char *words = call->argument;
    Entity *creature = take_creature(call, &words);
    if (!creature) {
        return;
    }
    const References own = as_species(creature->definition)->moves;
    const Definition *const *all = content_all(call->world->content, KIND_MOVE);
    const Definition *move = codex_best_fit(own.at, own.count, words, FIT_LOOSE);
    if (!move) {
        move = codex_best_fit(all, arrlenu(all), words, FIT_LOOSE);
    }
    if (move) {
        buy_move(call->world, creature, move);
    } else if (*words) {
        notify(call->actor, "There is no move '$1'; 'teach' and the creature alone lists its own.",
               words);
    } else {
        stable_show(call->world, creature);
    }
}

const Command command_teach = {
    .name = "teach",
    .usage = "CREATURE [MOVE]",
    .summary = N_("Buy a move for a creature; or, without one, see what it can learn."),
    .run = teach,
};

static bool asks_to_stop(const Call *call) {
    return word_means(call->argument, "stop") || word_means(call->argument, "cancel");
}

void stable_stop_occupation(World *world, Entity *owner, Occupation occupation) {
    static const char *const words[][2] = {
        [OCCUPATION_TRAINING] = {N_("No creature of yours is training."),
                                 N_("You stop $1 training, with nothing gained.")},
        [OCCUPATION_BREEDING] = {N_("No creature of yours is breeding."),
                                 N_("You stop $1 breeding, with nothing gained.")},
        [OCCUPATION_HELPING] = {N_("No creature of yours is in harness."),
                                N_("You take $1 out of harness.")},
    };
    Entity **creatures = creatures_of(owner);
    Entity *last = NULL;
    EACH_IN (each, creatures) {
        const Creature *state = as_creature(*each);
        if (state->occupation == occupation && (!last || state->until > as_creature(last)->until)) {
            last = *each;
        }
    }
    arrfree(creatures);
    if (!last) {
        notify(owner, "$1", words[occupation][0]);
        return;
    }
    const Entity *mate = nursery_end_occupation(world, last);
    notify(owner,
           mate ? N_("You stop $1 and $2 breeding, with nothing gained.") : words[occupation][1],
           arg_name(last), mate ? entity_name(mate) : "");
}

static void begin_training(World *world, Entity *creature, Aptitude aptitude) {
    const CreatureRules *rules = creature_rules(world->content);
    const Points *training = &as_creature(creature)->training;
    int32_t total = 0;
    EACH_OF (points, training->in, APTITUDE_COUNT) {
        total += *points;
    }
    if (total >= rules->most_training) {
        notify(creature->holder, "$1 has had all its $2 points of training.", arg_name(creature),
               rules->most_training);
        return;
    }
    const Variables variables = {{[VARIABLE_TRAINING] = training->in[aptitude]}};
    const int32_t seconds =
        variables_evaluate(&variables, rules->training_seconds, NULL, 1, LONGEST_TRAINING);
    nursery_occupy(world, creature, OCCUPATION_TRAINING, seconds)->studying = aptitude;
    notify(creature->holder, "$1 begins to train its $2, which will take $3.", arg_name(creature),
           aptitude_names[aptitude], arg_span(SECONDS(seconds)));
}

static void train(const Call *call) {
    if (asks_to_stop(call)) {
        stable_stop_occupation(call->world, call->actor, OCCUPATION_TRAINING);
        return;
    }
    const char *word = call->argument;
    Entity *creature = take_creature(call, &word);
    if (!creature) {
        return;
    }
    Aptitude aptitude = 0;
    while (aptitude < APTITUDE_COUNT && !translation_begins(aptitude_names[aptitude], word)) {
        aptitude++;
    }
    if (aptitude == APTITUDE_COUNT || strlen(word) < 2) {
        command_show_usage(call);
    } else if (stable_requires_idle(call->world, creature)) {
        begin_training(call->world, creature, aptitude);
    }
}

const Command command_train = {
    .name = "train",
    .usage = "CREATURE health | speed | strength | power; or stop",
    .summary =
        N_("Have a creature train one point, which takes time. You yourself grow by 'learn'."),
    .run = train,
};

static void begin_breeding(World *world, Entity *one, Entity *other) {
    const int32_t seconds = creature_rules(world->content)->breeding_seconds;
    if (!nursery_egg_for(one) && !nursery_egg_for(other)) {
        notify(one->holder, "There is no egg that those two could have.");
        return;
    }
    nursery_occupy(world, one, OCCUPATION_BREEDING, seconds)->mate = other->id;
    nursery_occupy(world, other, OCCUPATION_BREEDING, seconds)->mate = one->id;
    notify(one->holder, "$1 begins to breed with $2, which will take $3.", arg_name(one),
           arg_name(other), arg_span(SECONDS(seconds)));
    notify(one->holder, "Neither can battle until then; 'breed stop' calls it off.");
}

static void breed(const Call *call) {
    if (asks_to_stop(call)) {
        stable_stop_occupation(call->world, call->actor, OCCUPATION_BREEDING);
        return;
    }
    const char *rest = call->argument;
    Entity *one = take_creature(call, &rest);
    if (!one) {
        return;
    }
    rest = word_skip(rest, "with");
    const char *second = rest;
    Entity *other = take_creature(call, &rest);
    if (!other) {
        return;
    }
    if (other == one) {
        // "breed puff puff" means the two of that name.
        other = creature_named(call->actor, call_format(call, "2.%s", second));
    }
    if (*rest) {
        command_show_usage(call);
    } else if (!other || other == one) {
        notify(call->actor, "A creature can't breed with itself.");
    } else if (stable_requires_idle(call->world, one) && stable_requires_idle(call->world, other)) {
        begin_breeding(call->world, one, other);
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
    Entity *creature = take_creature(call, &rest);
    if (!creature || !stable_requires_idle(call->world, creature)) {
        return;
    }
    Entity **lost = NULL;
    arrput(lost, creature);
    if (word_means(rest, "confirm") ||
        confirm_loss(call->actor, N_("That would lose $1, for good."), lost, NULL)) {
        message_to_room(call->actor->holder,
                        &(Message){N_("$n set$(s) $N free, and it is soon out of sight."),
                                   .actor = call->actor, .target = creature});
        entity_destroy(call->world, creature);
        nursery_schedule(call->world, call->actor);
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
    Entity **leaders = NULL;
    for (const char *rest = call->argument; *rest;) {
        Entity *creature = take_creature(call, &rest);
        if (!creature) {
            arrfree(leaders);
            return;
        }
        arrput(leaders, creature);
    }
    Entity **others = leaders ? creatures_of(call->actor) : NULL;
    EACH_IN (leader, leaders) {
        entity_give(call->world, *leader, call->actor);
        ARRAY_REMOVE(others, *leader);
    }
    EACH_IN (other, others) {
        entity_give(call->world, *other, call->actor);
    }
    list_creatures(call);
    arrfree(leaders);
    arrfree(others);
}

const Command command_team = {
    .name = "team",
    .usage = "[CREATURE...]",
    .summary = N_(
        "Put creatures first in your stable. Your team is the first that are not busy, in order."),
    .run = team,
};
