// The numbers that characters and mobiles share.
#pragma once

#include "world/entity.h"

// Returns a being's own stat, without gear or modifiers.
int32_t being_stat(const World *world, const Entity *being, Stat stat);

// Sets a stat, keeping it within its range.
void being_set_stat(World *world, Entity *being, Stat stat, int64_t value, Mark mark);

// A change of gear that is only being thought about. Any member may be NULL.
typedef struct Swap {
    const Entity *off;  // is not worn
    const Entity *on;   // is
    const Entity *rune; // is in the sockets of `on`
} Swap;

// Sets the variables that come from whoever acts: its stats, with its traits, its gear and the
// game's modifiers.
void being_variables(const World *world, const Entity *being, Variables *variables);
void being_variables_after(const World *world, const Entity *being, Swap swap,
                           Variables *variables);

// Sets the variables of whoever is acted on, as `target_level` and the rest.
void being_target_variables(const World *world, const Entity *target, Variables *variables);

// Evaluates a formula over those variables, and keeps the result from `least` to `most`.
int32_t being_evaluate(World *world, const Entity *being, const Formula *formula, int32_t least,
                       int32_t most);

typedef struct Gauge {
    int32_t now;
    int32_t most;
} Gauge;

// Each returns a vital and its maximum; the first is given the being's variables.
Gauge being_gauge_from(const World *world, const Entity *being, Vital vital,
                       const Variables *variables);
Gauge being_gauge(const World *world, const Entity *being, Vital vital);

// Sets a vital, keeping it from 0, or for hit points 1, to its maximum.
void being_set_vital(World *world, Entity *being, Vital vital, int64_t value, Mark mark);

// Returns its health in words: "unhurt", "badly hurt" and so on.
const char *being_health(const World *world, const Entity *being);

// A note of where a being is, for a rule that goes on after something else has had its say.
typedef struct LocationMark {
    const Entity *being;
    uint32_t arrivals;
} LocationMark;

LocationMark being_whereabouts(const Entity *being);

// Whether, since the note, the being has not died, been destroyed, left the game or changed rooms.
bool being_has_stayed(LocationMark whereabouts);

// Returns whom a being is fighting, or NULL.
Entity *being_foe(const World *world, const Entity *being);

// Returns a being's Alignment; 0 in a game that has none.
uint32_t being_alignment(const World *world, const Entity *being);

// Returns a being's Pronoun.
int32_t being_pronoun(const Entity *being);

// Whether a being ignores another. Only a player can be ignored, with their followers, and never
// staff.
bool being_ignores(const Entity *being, const Entity *other);

// Returns who owns a mobile, or has charmed it and is in the game; or NULL.
Entity *being_master(const World *world, const Entity *being);

// Returns what a being is riding, or NULL.
Entity *being_mount(const World *world, const Entity *being);

// Whether a room is in the area that defines a mobile or has spawned it. Elsewhere it cannot rob or
// fetch a player, so that a builder's mobile does no more there than their programs can.
bool mobile_belongs_in(const Entity *mobile, const Entity *room);
