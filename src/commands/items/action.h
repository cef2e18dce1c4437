// For commands whose word can also be the verb of an item's action.
#pragma once

#include "commands/command.h"

// Of the items that the argument names, the first that offers the verb; or NULL.
Entity *action_offered(const Call *call, const char *verb);

// Whether the argument, or the lack of one, picks out an item for the verb.
bool action_is_meant(const Call *call, const char *verb);
