// The creatures in an owner's stable, as commands name and show them.
#pragma once

#include "commands/command.h"
#include "creature.h"

// Each returns the creature that a number in the stable, a nickname or a species names, or NULL:
// "2", "ember", "2.ember". The first tells the actor if there is none.
Entity *creature_find(const Call *call, const char *text);
Entity *creature_named(const Entity *owner, const char *text);

// Whether a creature has no occupation and is in no battle. If it is busy, the second tells its
// owner with what.
bool stable_is_idle(const Entity *creature);
bool stable_requires_idle(const World *world, const Entity *creature);

bool stable_knows(const Entity *creature, const Definition *move);

// Appends "Ember the Cinderling (common, fire)".
void stable_add_name(const Entity *creature, Buffer *out);

// Adds what a creature is doing; nothing if it is idle.
void stable_add_occupation(const World *world, const Entity *creature, Phrases *details);

// Appends a template, in which $1 is a creature's six stats.
void stable_add_stats(const World *world, const Entity *creature, const char *template,
                      Buffer *out);

// Appends a creature's name, points and moves, on one line.
void stable_add_summary(const Entity *creature, Buffer *out);

// Shows a creature's owner all about it.
void stable_show(const World *world, const Entity *creature);

// How well words fit the best of the actor's creatures.
Fit creature_fit(const Call *call, const char *words);

// Frees the creature, or the pair, that has longest to go at an occupation, and tells the owner.
void stable_stop_occupation(World *world, Entity *owner, Occupation occupation);

// harness.c: sets `helper`, from the best of a being's creatures that is helping with the skill.
void harness_set_variables(const Entity *being, const Definition *skill, Variables *variables);
