// The limit on spam, for messages that reach many people or are kept. An account can send a burst,
// and then earns it back.
#pragma once

#include "world/entity.h"

// Counts one more message; or tells the character how long to wait, and returns false.
bool spam_limit_allows(World *world, const Entity *character, SpamKind kind);
