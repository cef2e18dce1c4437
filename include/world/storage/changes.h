// The end of a pass. The server gathers the changes, has the store write the marked entities and
// pending accounts in one transaction, and only then calls changes_committed and lets replies go.
// If the write fails it calls nothing, and the same changes are there to be tried again.
#pragma once

#include "base/clock.h"
#include "registry.h"

// Marks for now a batch of the lazy changes that are due, or all of them if `everything`; and the
// lazily marked holders of whatever is to be written.
void changes_gather(World *world, bool everything);

// Clears the marks, and frees what was destroyed and whoever has left.
void changes_committed(World *world);

// When changes_gather will next have lazy changes to mark; NEVER if there are none.
Milliseconds changes_next(const World *world);
