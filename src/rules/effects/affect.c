#include "rules/effects/affect.h"

#include "content/kinds/state.h"
#include "features/feature.h"
#include "world/beings/traits.h"
#include "world/message.h"

#include <sys/param.h>

enum { LONGEST_SECONDS = 7 * 24 * 60 * 60 };

static void announce(const Entity *being, const Definition *state, const char *template) {
    if (definition_exists(state)) {
        message_to_room(being->holder,
                        &(Message){template, .actor = being, .text = as_state(state)->name});
    }
}

static Milliseconds next_action(const Affect *affect) {
    const State *state = as_state(affect->state);
    return state->effects.count > 0 ? affect->acted_at + SECONDS(state->interval) : NEVER;
}

static void run_effects(World *world, Entity *being, Affect *affect) {
    const State *state = as_state(affect->state);
    Entity *giver = entity_find(world, affect->giver);
    const bool present = giver && giver->listed && giver->holder == being->holder &&
                         state->harmful && !attack_objection(world, giver, being);
    EffectContext context = effect_context(world, present ? giver : being, being, affect->potency);
    context.state = state->name;
    affect->acted_at = world->now;
    effects_run(&state->effects, &context);
}

// One thing at a time, since a state's effects may change the states or kill the sufferer.
static void advance(World *world, void *subject) {
    Entity *being = subject;
    EACH_IN (affect, being->being.affects) {
        if (next_action(affect) <= MIN(world->now, affect->until)) {
            run_effects(world, being, affect);
            break;
        }
        if (affect->until <= world->now) {
            affect_remove(world, being, affect->state);
            break;
        }
    }
    affects_wake(world, being);
}

void affects_wake(World *world, Entity *being) {
    Milliseconds due = NEVER;
    EACH_IN (affect, being->being.affects) {
        due = MIN(due, MIN(next_action(affect), affect->until));
    }
    if (due != NEVER && being->listed) {
        timer_set(world, &being->being.next_affect, due, advance, being);
    }
}

void affect_begin(World *world, Entity *being, const Definition *state, int32_t potency,
                  const Entity *giver) {
    if (traits_cover(world, being, state)) {
        announce(being, state, N_("$n cannot be $t."));
        return;
    }
    Variables variables;
    variables.values[VARIABLE_EFFECTIVENESS] = potency;
    const int32_t seconds = variables_evaluate(&variables, as_state(state)->duration,
                                               &world->random, 1, LONGEST_SECONDS);
    Affect affect = {state, potency, world->now + SECONDS(seconds), giver->id, world->now};
    const Affect *earlier = traits_affect(being, state);
    if (earlier && earlier->potency > potency) {
        announce(being, state, N_("$n $(are|is) $t already, and from something stronger."));
        return;
    }
    if (earlier) {
        affect.until = MAX(affect.until, earlier->until);
        affect.acted_at = earlier->acted_at;
    }
    announce(being, state, as_state(state)->begins);
    traits_set_affect(world, being, affect);
    affects_wake(world, being);
}

bool affect_remove(World *world, Entity *being, const Definition *state) {
    if (!traits_affect(being, state)) {
        return false;
    }
    traits_clear_affect(world, being, state);
    announce(being, state, as_state(state)->ends);
    FEATURES_CALL(came_into_sight, world, being);
    return true;
}

bool affects_end(World *world, Entity *being, AffectGroup which) {
    bool any = false;
    for (size_t i = arrlenu(being->being.affects); i-- > 0;) {
        const Definition *state = being->being.affects[i].state;
        if (which == AFFECTS_ALL) {
            traits_clear_affect(world, being, state);
        } else if (which == AFFECTS_HARMFUL ? as_state(state)->harmful : as_state(state)->fragile) {
            affect_remove(world, being, state);
        } else {
            continue;
        }
        any = true;
    }
    return any;
}

bool affects_end_traits(World *world, Entity *being, Trait traits) {
    bool any = false;
    for (size_t i = arrlenu(being->being.affects); i-- > 0;) {
        const Definition *state = being->being.affects[i].state;
        if (as_state(state)->traits.flags & traits) {
            any = affect_remove(world, being, state);
        }
    }
    return any;
}

// In `by_state`, $1 is the state that gives the trait.
static bool lacks_trait(const Entity *being, Trait trait, const char *by_state,
                        const char *by_nature) {
    EACH_IN (affect, being->being.affects) {
        if (as_state(affect->state)->traits.flags & trait) {
            return refuse(being, by_state, as_state(affect->state)->name);
        }
    }
    if (traits_have(being, trait)) {
        return refuse(being, by_nature);
    }
    return true;
}

bool affects_allow(const Entity *being, Trait trait) {
    return lacks_trait(being, trait, N_("You can't, while you are $1."),
                       N_("It is not in you to do that."));
}

bool affects_allow_walking(const Entity *being) {
    return lacks_trait(being, TRAIT_HELPLESS | TRAIT_ROOTED, N_("You can't move while you are $1."),
                       N_("You can't move at all."));
}

void affects_rub_off(World *world, const Entity *item, Entity *being, const Entity *giver) {
    EACH_IN (affect, item->item.affects) {
        const int32_t chance = as_state(affect->state)->rubs_off;
        if (chance > 0 && random_between(&world->random, 1, 100) <= chance) {
            affect_begin(world, being, affect->state, affect->potency, giver);
        }
    }
}
