// Creatures that help with a craft, for a shift that is paid for in feed.
#include "stable.h"

#include "content/kinds/skill.h"
#include "creature.h"
#include "features/feature.h"
#include "nursery.h"
#include "rules/items/carrying.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <sys/param.h>

static bool helps_with(const Entity *creature, const Definition *skill) {
    const Definition *element = as_species(creature->definition)->element;
    return element && definition_is_any(element, *skill_helpers(skill));
}

void harness_set_variables(const Entity *being, const Definition *skill, Variables *variables) {
    EACH_HELD (creature, entity_held(being, ENTITY_CREATURE)) {
        if (as_creature(creature)->occupation == OCCUPATION_HELPING &&
            helps_with(creature, skill)) {
            variables->values[VARIABLE_HELPER] =
                MAX(variables->values[VARIABLE_HELPER], as_creature(creature)->help);
        }
    }
}

static Entity *best_with_flag(const Entity *owner, const ExtraFlag *flag) {
    Entity *best = NULL;
    EACH_HELD (item, holding_items(owner, COLLECTION_CARRIED)) {
        if (item_has_flag(item, flag->bit) &&
            (!best ||
             item_usable_effectiveness(item, owner) > item_usable_effectiveness(best, owner))) {
            best = item;
        }
    }
    return best;
}

static void begin_shift(World *world, Entity *creature, Entity *harness, const Entity *feed,
                        Phrases *crafts) {
    const CreatureRules *rules = creature_rules(world->content);
    Entity *owner = creature->holder;
    Variables variables = {{[VARIABLE_MATERIALS] = item_effectiveness(feed),
                            [VARIABLE_TOOL] = item_usable_effectiveness(harness, owner)}};
    for (Aptitude each = 0; each < APTITUDE_COUNT; each++) {
        variables.values[VARIABLE_GENES] += as_creature(creature)->genes.in[each];
        variables.values[VARIABLE_TRAINING] += as_creature(creature)->training.in[each];
    }
    Creature *state = nursery_occupy(world, creature, OCCUPATION_HELPING, rules->shift_seconds);
    state->help = variables_evaluate(&variables, rules->help, NULL, 0, STAT_LIMIT);
    FEATURES_CALL(item_used, world, owner, harness);
    notify(owner, "$1 eats $2, and will add $3 to your $4 for $5.", arg_name(creature),
           arg_name(feed), state->help, crafts, arg_span(SECONDS(rules->shift_seconds)));
}

static void set_to_work(const Call *call, Entity *creature) {
    Entity *harness = best_with_flag(call->actor, &harness_flag);
    Goods feed = {0};
    Phrases crafts = {0};
    arrput(feed.items, best_with_flag(call->actor, &feed_flag));
    EACH_IN (skill, content_all(call->world->content, KIND_SKILL)) {
        if (helps_with(creature, *skill)) {
            buffer_add(phrases_next(&crafts), translate(as_skill(*skill)->name));
        }
    }
    if (crafts.count == 0) {
        notify(call->actor, "$1 is no help with any craft.", arg_name(creature));
    } else if (!harness || !feed.items[0]) {
        notify(call->actor, "$1 could help with $2, if you had a harness and some feed.",
               arg_name(creature), &crafts);
    } else if (carrying_use_up(call->world, call->actor, &feed)) {
        begin_shift(call->world, creature, harness, feed.items[0], &crafts);
    } else {
        buffer_free(&crafts.earlier);
        buffer_free(&crafts.latest);
    }
    arrfree(feed.items);
}

static void harness(const Call *call) {
    if (word_means(call->argument, "stop")) {
        stable_stop_occupation(call->world, call->actor, OCCUPATION_HELPING);
        return;
    }
    Entity *creature = creature_find(call, call->argument);
    if (creature && stable_requires_idle(call->world, creature)) {
        set_to_work(call, creature);
    }
}

const Command command_harness = {
    .name = "harness",
    .usage = "CREATURE | stop",
    .summary = N_("Have a creature help with the crafts that suit its element. It takes a harness, "
                  "and uses up some feed."),
    .run = harness,
    .peaceful = true,
};
