#include "stable.h"

#include "base/styled.h"
#include "nursery.h"
#include "rules/items/carrying.h"
#include "world/world.h"

#include <ctype.h>
#include <string.h>

enum { NICKNAME_WIDTH = 16, NICKNAME_BYTES = 64, LONGEST_TRAINING = 30 * 24 * 60 * 60 };

static const CreatureRules *rules_of(const World *world) {
    return creature_rules(world->content);
}

int64_t stable_room(const World *world, const Entity *owner) {
    Entity **creatures = creatures_of(owner);
    const int64_t room = rules_of(world)->stable - (int64_t)arrlenu(creatures);
    arrfree(creatures);
    return room;
}

bool stable_is_idle(const Entity *creature) {
    return as_creature(creature)->occupation == OCCUPATION_NONE && !as_creature(creature)->battling;
}

void stable_add_occupation(const World *world, const Entity *creature, Buffer *out) {
    const Creature *state = as_creature(creature);
    if (state->battling) {
        sentence_add(out, " in a battle");
    } else if (state->occupation != OCCUPATION_NONE) {
        sentence_add(out,
                     state->occupation == OCCUPATION_TRAINING ? N_(" training its $1 for $2 more")
                                                              : N_(" breeding for $2 more"),
                     aptitude_names[state->studying], arg_span(state->until - world->now));
    }
}

bool stable_requires_idle(const Entity *creature) {
    Buffer doing = {0};
    stable_add_occupation(creature->holder->holder->room.world, creature, &doing);
    const bool idle = stable_is_idle(creature);
    if (!idle) {
        notify(creature->holder, "$1 is busy: it is$2.", entity_name(creature), doing.bytes);
    }
    buffer_free(&doing);
    return idle;
}

bool stable_nickname(World *world, Entity *creature, const char *name) {
    if (styled_width(name) > NICKNAME_WIDTH || strlen(name) > NICKNAME_BYTES ||
        strpbrk(name, " .*#'\"") || isdigit((unsigned char)*name)) {
        return refuse(creature->holder, "A nickname is one word of up to $1 letters.",
                      NICKNAME_WIDTH);
    }
    Creature *state = creature_change(world, creature);
    free(state->nickname);
    state->nickname = *name ? memory_copy_text(name) : NULL;
    notify(creature->holder, "Your $1 now answers to $2.", as_species(creature->definition)->name,
           entity_name(creature));
    return true;
}

bool stable_knows(const Entity *creature, const Definition *move) {
    EACH_IN (known, as_creature(creature)->moves) {
        if (*known == move) {
            return true;
        }
    }
    return false;
}

bool stable_teach(World *world, Entity *creature, const Definition *move) {
    Entity *owner = creature->holder;
    const Move *defined = as_move(move);
    const Goods price = {.money = money_spendable(defined->price)};
    if (!definition_is_any(move, as_species(creature->definition)->moves)) {
        return refuse(owner, "$1 can't learn $2.", entity_name(creature), defined->name);
    }
    if (stable_knows(creature, move)) {
        return refuse(owner, "$1 knows $2 already.", entity_name(creature), defined->name);
    }
    if (!stable_requires_idle(creature) || !carrying_use_up(world, owner, &price)) {
        return false;
    }
    Creature *state = creature_change(world, creature);
    arrput(state->moves, move);
    message_to(owner, &(Message){N_("You teach $N $t, for $m."), .actor = owner, .target = creature,
                                 .text = defined->name, .money = &price.money});
    return true;
}

static void occupy(World *world, Entity *creature, Occupation occupation, int32_t seconds) {
    Creature *state = creature_change(world, creature);
    state->occupation = occupation;
    state->until = world->now + SECONDS(seconds);
    nursery_schedule(world, creature->holder);
}

bool stable_train(World *world, Entity *creature, Aptitude aptitude) {
    const Points *training = &as_creature(creature)->training;
    int32_t total = 0;
    EACH_OF (points, training->in, APTITUDE_COUNT) {
        total += *points;
    }
    if (!stable_requires_idle(creature)) {
        return false;
    }
    if (total >= rules_of(world)->most_training) {
        return refuse(creature->holder, "$1 has had all its $2 points of training.",
                      entity_name(creature), rules_of(world)->most_training);
    }
    Variables variables = {{0}};
    variables.values[VARIABLE_TRAINING] = training->in[aptitude];
    const int32_t seconds = variables_evaluate(&variables, rules_of(world)->training_seconds, NULL,
                                               1, LONGEST_TRAINING);
    occupy(world, creature, OCCUPATION_TRAINING, seconds);
    creature_change(world, creature)->studying = aptitude;
    notify(creature->holder, "$1 begins to train its $2, which will take $3.",
           entity_name(creature), aptitude_names[aptitude], arg_span(SECONDS(seconds)));
    return true;
}

bool stable_breed(World *world, Entity *one, Entity *other) {
    if (one == other) {
        return refuse(one->holder, "A creature can't breed with itself.");
    }
    if (!stable_requires_idle(one) || !stable_requires_idle(other)) {
        return false;
    }
    if (!nursery_egg_for(one) && !nursery_egg_for(other)) {
        return refuse(one->holder, "There is no egg that those two could have.");
    }
    occupy(world, one, OCCUPATION_BREEDING, rules_of(world)->breeding_seconds);
    occupy(world, other, OCCUPATION_BREEDING, rules_of(world)->breeding_seconds);
    creature_change(world, one)->mate = other->id;
    creature_change(world, other)->mate = one->id;
    notify(one->holder, "$1 begins to breed with $2, which will take $3.", entity_name(one),
           entity_name(other), arg_span(SECONDS(rules_of(world)->breeding_seconds)));
    notify(one->holder, "Neither can battle until then; 'breed stop' calls it off.");
    return true;
}

void stable_call_off(World *world, Entity *owner, Occupation occupation) {
    const bool breeding = occupation == OCCUPATION_BREEDING;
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
        notify(owner, breeding ? N_("No creature of yours is breeding.")
                               : N_("No creature of yours is training."));
        return;
    }
    const Entity *mate = nursery_end_occupation(world, last);
    notify(owner,
           mate       ? N_("You stop $1 and $2 breeding, with nothing gained.")
           : breeding ? N_("You stop $1 breeding, with nothing gained.")
                      : N_("You stop $1 training, with nothing gained."),
           entity_name(last), mate ? entity_name(mate) : "");
}

void stable_release(World *world, Entity *creature) {
    Entity *owner = creature->holder;
    message_to_room(owner->holder,
                    &(Message){N_("$n set$(s) $N free, and it is soon out of sight."),
                               .actor = owner, .target = creature});
    entity_destroy(world, creature);
    nursery_schedule(world, owner);
}

void stable_lead_with(World *world, Entity *owner, Entity *const *first) {
    Entity **all = creatures_of(owner);
    EACH_IN (leader, first) {
        entity_give(world, *leader, owner);
    }
    EACH_IN (creature, all) {
        bool leads = false;
        EACH_IN (leader, first) {
            leads = leads || *leader == *creature;
        }
        if (!leads) {
            entity_give(world, *creature, owner);
        }
    }
    arrfree(all);
}
