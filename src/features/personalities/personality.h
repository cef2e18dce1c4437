// What mobiles do unprompted; docs/combat.md lists the habits. A mobile with nothing to do, or in
// an area that is asleep, has no timer.
#pragma once

#include "content/extension.h"
#include "world/entity.h"

typedef enum Habit {
    HABIT_STAY = 1 << 0,
    HABIT_WANDER = 1 << 1,
    HABIT_PATROL = 1 << 2,
    HABIT_HUNT = 1 << 3,
    HABIT_FLEE = 1 << 4,
    HABIT_SCAVENGE = 1 << 5,
    HABIT_HELP = 1 << 6,
    HABIT_PEACEFUL = 1 << 7,
    HABIT_REMEMBER = 1 << 8,
    HABIT_GUARD = 1 << 9,
    HABIT_STEAL = 1 << 10,
    HABIT_TIDY = 1 << 11,
} Habit;

typedef struct Personality {
    int32_t wanders;
    uint32_t habits; // Habit
    References route;
    const Definition *kin;
    const Formula *prey; // NULL for any
    References litter;
} Personality;

extern Extension personality_extension;

static inline const Personality *personality_of(const Definition *mobile) {
    return extension_in(mobile->data, &personality_extension);
}

// A mobile that has a master, or is possessed, has no habit but being `peaceful`.
bool personality_has(const Entity *being, Habit habit);

// Sets a mobile's timer, if it has anything to do and the timer is not set. First the mobile takes
// the steps that it missed while its area `slept`.
void personality_start(World *world, Entity *mobile, Milliseconds slept);

// Returns the exit by which a mobile can go straight to a room, or NULL.
const Exit *personality_exit_to(const Entity *mobile, const Definition *room);
