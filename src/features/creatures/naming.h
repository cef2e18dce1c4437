// Naming creatures and moves, and what the dispatcher needs of a battle.
#pragma once

#include "commands/command.h"

// One of the actor's, by its number in the stable, its nickname or its species: "2", "ember",
// "2.ember". The first tells the actor if there is none.
Entity *creature_find(const Call *call, const char *text);
Entity *creature_named(const Entity *owner, const char *text);

// Steps past a word that names one.
Entity *creature_take(const Call *call, const char **text);

// The one of some moves or species whose name the words fit best, or NULL. `fit` is set to how
// well.
const Definition *creature_choose(const Definition *const *choices, size_t count, const char *words,
                                  Fit *fit);

// Takes a line if the actor is in a battle and it is a move's number or name, or "use" and an item
// for battles.
bool battle_take(const Call *call);
