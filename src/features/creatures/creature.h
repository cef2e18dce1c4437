// Creatures: entities that are made from a species, and are always in some character's stable.
#pragma once

#include "species.h"
#include "world/storage/component.h"

typedef enum Occupation {
    OCCUPATION_NONE,
    OCCUPATION_TRAINING,
    OCCUPATION_BREEDING,
    OCCUPATION_HELPING
} Occupation;

typedef struct Creature {
    char *nickname; // or NULL
    Points genes;
    Points training;
    const Definition **moves;  // an array
    const Definition *made_in; // the draft area, if it hatched in one
    Occupation occupation;
    Milliseconds until;
    Aptitude studying;
    EntityId mate;
    int32_t help; // while it is helping

    bool battling; // not stored, as no battle outlasts the process
} Creature;

// A place on the ladder. The rating counts only after a first battle.
typedef struct Standing {
    int32_t rating;
    int32_t wins;
    int32_t losses;
} Standing;

// What is kept about a character as an owner of creatures.
typedef struct Owner {
    Standing standing;
    bool in_battle;

    // These are not stored.
    Timer nursery;       // for when an egg or a creature is next due
    EntityId challenged; // whom they last asked for a battle
    Milliseconds challenged_at;
} Owner;

// What is kept about an item as an egg.
typedef struct Incubation {
    Milliseconds hatches_at; // while it is in an incubator
    bool bred;               // and so has `genes`; any other egg's are rolled as it hatches
    Points genes;
} Incubation;

extern const EntityType entity_type_creature;
extern const Component creature_component, owner_component, incubation_component;

#define ENTITY_CREATURE (&entity_type_creature)

static inline const Creature *as_creature(const Entity *creature) {
    return component_of(creature, &creature_component);
}

static inline const Owner *as_owner(const Entity *character) {
    return component_of(character, &owner_component);
}

// Returns an owner's state, for changing the members that are not stored.
static inline Owner *owner_use(Entity *character) {
    return component_use(character, &owner_component);
}

static inline const Incubation *incubation_of(const Entity *item) {
    return component_of(item, &incubation_component);
}

// Makes a creature that knows the first of its species' moves, last in the owner's stable.
Entity *creature_make(World *world, const Definition *species, const Points *genes, Entity *owner);

// Marks a creature for the next commit, and returns its state to be changed.
Creature *creature_change(World *world, Entity *creature);

// Returns an array, for the caller to free, of an owner's creatures in order. It leaves out the
// dormant; and in a draft area the real ones, which nothing there may change.
Entity **creatures_of(const Entity *owner);

// Returns the same for the creatures made in a draft, or the real ones, wherever their owner is.
Entity **creatures_made(const Entity *owner, bool in_draft);

// Returns how many more creatures an owner can have; negative if the limit has been lowered.
int64_t stable_vacancies(const World *world, const Entity *owner);

Points creature_roll_genes(int32_t most, Random *random);

static inline Teammate creature_as_teammate(const Entity *creature) {
    const Creature *state = as_creature(creature);
    return (Teammate){creature->definition, .moves = {state->moves, arrlenu(state->moves)},
                      .genes = state->genes, .training = state->training};
}
