// What an owner does with creatures outside a battle. Those that return a bool say why not, and
// have then changed nothing.
#pragma once

#include "creature.h"

// How many more the owner can have; less than none if the limit has been lowered.
int64_t stable_room(const World *world, const Entity *owner);

// Whether it is neither training, breeding nor battling. The second tells its owner if it is.
bool stable_is_idle(const Entity *creature);
bool stable_requires_idle(const Entity *creature);

// Appends what it is doing, after a space; nothing if it is idle.
void stable_add_occupation(const World *world, const Entity *creature, Buffer *out);

// An empty name takes it away.
bool stable_nickname(World *world, Entity *creature, const char *name);

bool stable_knows(const Entity *creature, const Definition *move);
bool stable_teach(World *world, Entity *creature, const Definition *move);
bool stable_train(World *world, Entity *creature, Aptitude aptitude);
bool stable_breed(World *world, Entity *one, Entity *other);

// Frees the creature, or the pair, that has longest to go at that occupation.
void stable_call_off(World *world, Entity *owner, Occupation occupation);

// It must be idle.
void stable_release(World *world, Entity *creature);

// Puts an array of the owner's creatures first, in that order.
void stable_lead_with(World *world, Entity *owner, Entity *const *first);

// stable_view.c. The first appends "Ember the Cinderling (common, fire)", the second that with its
// points and moves on the one line, and the last all about it.
void stable_add_name(const Entity *creature, Buffer *out);
void stable_add_summary(const Entity *creature, Buffer *out);
void stable_describe(const World *world, const Entity *creature, const Entity *reader, Buffer *out);
