#include "world/creature.h"

#include "internal.h"
#include "world/character.h"

Entity *creature_make(World *world, const Definition *species, const Points *genes, Entity *owner) {
    Entity *entity = entity_new(world, 0, ENTITY_CREATURE, species);
    entity->creature.genes = *genes;
    entity->creature.made_in =
        owner->being.character->in_draft ? owner->holder->definition->area : NULL;
    if (as_species(species)->moves.count > 0) {
        arrput(entity->creature.moves, as_species(species)->moves.at[0]);
    }
    entity_arrive(world, entity, owner, MARK_NOW);
    return entity;
}

void creature_move(World *world, Entity *creature, Entity *owner) {
    entity_unlist(creature);
    entity_arrive(world, creature, owner, MARK_NOW);
}

Creature *creature_change(World *world, Entity *creature) {
    changes_mark(world, creature, MARK_NOW);
    return &creature->creature;
}

Entity **creatures_of(const Entity *owner) {
    const Character *character = owner->being.character;
    Entity **creatures = NULL;
    Entity *oldest = character->stable.first;
    while (oldest && oldest->next) {
        oldest = oldest->next;
    }
    for (Entity *each = oldest; each; each = each->previous) {
        if (!entity_is_dormant(each) &&
            definition_is_draft(each->creature.made_in) == character->in_draft) {
            arrput(creatures, each);
        }
    }
    return creatures;
}

void creature_variables(const World *world, const Entity *creature, Variables *variables) {
    species_variables(&world->content->rules->creatures, creature->definition,
                      &creature->creature.genes, &creature->creature.training, variables);
}
