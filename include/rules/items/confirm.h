// Asking a player before a loss that cannot be undone.
//
// A command that is about to take things asks here first, and stops if the answer is false. The
// player has then been told what would go. If their next line is "yes", the dispatcher runs the
// command again; and the answer is true only if it would take the very same things.
#pragma once

#include "world/entity.h"

// Whether taking an array of things calls for the question: they go by more than one name, or one
// of them is crafted or has runes or contents.
bool confirm_is_due(Entity *const *things);

// The same for a sale, in which a maker's own everyday work counts as any other thing.
bool confirm_sale_is_due(Entity *const *things, const Entity *seller);

// Whether the actor agrees to a loss, as a mobile always does. In `warning`, $1 lists the things.
bool confirm_loss(Entity *actor, const char *warning, Entity *const *things, const Money *money);

// Asks likewise about one thing, which need be no item.
bool confirm_loss_of(Entity *actor, const char *warning, Entity *thing);

// Asks about the things that the game has picked to use up, but only those with runes or contents.
bool confirm_picks(Entity *actor, const char *warning, Entity *const *picks);
