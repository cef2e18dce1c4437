// Asking a player before a loss that cannot be undone.
//
// A command that is about to take things asks here first, and stops if the answer is false. The
// player has then been told what would go. If their next line is "yes", the dispatcher runs the
// command again; and the answer is true only if it would take the very same things.
#pragma once

#include "world/entity.h"

// Whether an item is crafted, or has runes or contents.
bool confirm_is_precious(const Entity *item);

// Whether taking an array of things calls for the question: they go by more than one name, or one
// of them is precious.
bool confirm_is_due(Entity *const *things);

// `warning` is a template, whose $1 lists them. A mobile is never asked.
bool confirm_loss(Entity *actor, const char *warning, Entity *const *things, const Money *money);

// Asks only about those that have runes or contents, among things that the game has picked to use
// up.
bool confirm_picks(Entity *actor, const char *warning, Entity *const *picks);
