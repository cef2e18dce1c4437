#include "nursery.h"

#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <sys/param.h>

Points creature_inherit_genes(const Points *first, const Points *second, int32_t most,
                              Random *random) {
    const Points fresh = creature_roll_genes(most, random);
    const Points *sources[APTITUDE_COUNT] = {first, second,
                                             random_between(random, 0, 1) ? first : second, &fresh};
    Points genes;
    for (int64_t left = APTITUDE_COUNT; left-- > 0;) {
        const int64_t picked = random_between(random, 0, left);
        genes.in[left] = sources[picked]->in[left];
        sources[picked] = sources[left];
    }
    return genes;
}

const Definition *nursery_egg_for(const Entity *creature) {
    const Species *species = as_species(creature->definition);
    const Definition **eggs = creature_matches(KIND_ITEM, species->element, species->rarity,
                                               definition_is_draft(as_creature(creature)->made_in));
    const Definition *egg = eggs ? eggs[0] : NULL;
    arrfree(eggs);
    return egg;
}

static void add_incubators(const Entity *holder, Entity ***found) {
    EACH_ITEM (item, holder) {
        if (item_has_flag(item, incubator_flag.bit)) {
            arrput(*found, item);
        } else {
            add_incubators(item, found);
        }
    }
}

Entity **nursery_incubators(const Entity *holder) {
    Entity **found = NULL;
    add_incubators(holder, &found);
    return found;
}

void nursery_equip(World *world, Entity *character) {
    const Definition *incubator = creature_rules(world->content)->incubator;
    Entity **had = nursery_incubators(character);
    if (!had && definition_exists(incubator)) {
        holding_make(world, incubator, (Place){.holder = character});
    }
    arrfree(had);
}

static void hatch(World *world, Entity *owner, Entity *egg) {
    const Egg *defined = &creature_item(egg->definition)->egg;
    const Definition **species = creature_matches(KIND_SPECIES, defined->element, defined->rarity,
                                                  owner->being.character->in_draft);
    if (!species) {
        notify(owner, "$1 is ready, but there is as yet nothing that it could hatch as.",
               arg_name(egg));
    } else if (stable_vacancies(world, owner) < 1) {
        notify(owner, "$1 is ready to hatch, and waits for room in your stable.", arg_name(egg));
    } else {
        Points genes = incubation_of(egg)->genes;
        if (!incubation_of(egg)->bred) {
            genes = creature_roll_genes(creature_rules(world->content)->most_genes, &world->random);
        }
        const int64_t drawn = random_between(&world->random, 0, (int64_t)arrlenu(species) - 1);
        const Entity *creature = creature_make(world, species[drawn], &genes, owner);
        notify(owner, "$1 cracks open, and out comes your new $2! See 'creatures'.", arg_name(egg),
               arg_name(creature));
        entity_destroy(world, egg);
    }
    arrfree(species);
}

// Starts an egg's incubation or hatches it, if either is due. Returns when it is next due.
static Milliseconds update_egg(World *world, Entity *owner, Entity *egg) {
    const Egg *defined = &creature_item(egg->definition)->egg;
    if (!defined->element ||
        definition_is_draft(egg->item.made_in) != owner->being.character->in_draft) {
        return NEVER;
    }
    if (incubation_of(egg)->hatches_at == 0) {
        const Variables incubator = {{[VARIABLE_EFFECTIVENESS] = item_effectiveness(egg->holder)}};
        const Milliseconds time =
            SECONDS(defined->seconds) *
            variables_evaluate(&incubator, creature_rules(world->content)->hatching, NULL, 1,
                               1000) /
            100;
        ((Incubation *)component_change(world, egg, &incubation_component))->hatches_at =
            world->now + time;
        notify(owner, "$1 will hatch in $2, whether or not you stay.", arg_name(egg),
               arg_span(time));
    }
    if (incubation_of(egg)->hatches_at > world->now) {
        return incubation_of(egg)->hatches_at;
    }
    hatch(world, owner, egg);
    return NEVER;
}

static void lay_egg(World *world, Entity *owner, const Entity *one, const Entity *other) {
    const bool first = random_between(&world->random, 0, 1);
    const Definition *kind = nursery_egg_for(first ? one : other);
    if (!kind) {
        kind = nursery_egg_for(first ? other : one);
    }
    if (!kind) {
        notify(owner, "$1 and $2 have finished breeding, with no egg.", arg_name(one),
               arg_name(other));
        return;
    }
    // The egg ignores carrying limits, as on the floor it could be taken.
    Entity *egg = holding_make(world, kind, (Place){.holder = owner});
    Incubation *incubation = component_change(world, egg, &incubation_component);
    incubation->bred = true;
    incubation->genes =
        creature_inherit_genes(&as_creature(one)->genes, &as_creature(other)->genes,
                               creature_rules(world->content)->most_genes, &world->random);
    item_set_owner(world, egg, entity_name(owner));
    notify(owner, "$1 and $2 have finished breeding, and you have $3.", arg_name(one),
           arg_name(other), arg_name(egg));
}

static void set_idle(World *world, Entity *creature) {
    Creature *state = creature_change(world, creature);
    state->occupation = OCCUPATION_NONE;
    state->mate = 0;
}

Entity *nursery_end_occupation(World *world, Entity *creature) {
    Entity *mate = entity_find(world, as_creature(creature)->mate);
    set_idle(world, creature);
    if (mate) {
        set_idle(world, mate);
    }
    return mate;
}

// Ends a creature's occupation, if that is due. Returns when it is next due.
static Milliseconds update_creature(World *world, Entity *owner, Entity *creature) {
    const Occupation occupation = as_creature(creature)->occupation;
    if (occupation == OCCUPATION_NONE) {
        return NEVER;
    }
    if (as_creature(creature)->until > world->now) {
        return as_creature(creature)->until;
    }
    Entity *mate = nursery_end_occupation(world, creature);
    if (occupation == OCCUPATION_TRAINING) {
        Creature *state = creature_change(world, creature);
        state->training.in[state->studying]++;
        notify(owner, "$1 has finished training, and has $2 in $3.", arg_name(creature),
               state->training.in[state->studying], aptitude_names[state->studying]);
    } else if (occupation == OCCUPATION_HELPING) {
        notify(owner, "$1 has finished its shift.", arg_name(creature));
    } else if (mate) {
        lay_egg(world, owner, creature, mate);
    }
    return NEVER;
}

static void update_owner(World *world, void *subject) {
    Entity *owner = subject;
    Milliseconds next = NEVER;
    Entity **creatures = creatures_of(owner);
    Entity **incubators = nursery_incubators(owner);
    EACH_IN (creature, creatures) {
        const Milliseconds due = update_creature(world, owner, *creature);
        next = MIN(next, due);
    }
    EACH_IN (incubator, incubators) {
        Entity **eggs = holding_list(*incubator, COLLECTION_CONTENTS);
        EACH_IN (egg, eggs) {
            const Milliseconds due = update_egg(world, owner, *egg);
            next = MIN(next, due);
        }
        arrfree(eggs);
    }
    if (next != NEVER) {
        timer_set(world, &owner_use(owner)->nursery, next, update_owner, owner);
    }
    arrfree(creatures);
    arrfree(incubators);
}

void nursery_schedule(World *world, Entity *owner) {
    timer_set(world, &owner_use(owner)->nursery, world->now, update_owner, owner);
}

void nursery_item_moved(World *world, Entity *item) {
    const bool incubating =
        is_item(item->holder) && item_has_flag(item->holder, incubator_flag.bit);
    if (incubation_of(item)->hatches_at != 0) {
        ((Incubation *)component_change(world, item, &incubation_component))->hatches_at = 0;
    }
    Entity *owner = holding_keeper(item);
    if (is_character(owner) && owner->listed &&
        (incubating || item_has_flag(item, incubator_flag.bit))) {
        nursery_schedule(world, owner);
    }
}

Creature *nursery_occupy(World *world, Entity *creature, Occupation occupation, int32_t seconds) {
    Creature *state = creature_change(world, creature);
    state->occupation = occupation;
    state->until = world->now + SECONDS(seconds);
    nursery_schedule(world, creature->holder);
    return state;
}
