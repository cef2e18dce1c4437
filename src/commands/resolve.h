// What the first word of a line means.
//
// A word typed whole wins over one abbreviated. Within each of those, the order is: the table's
// commands, the room's named exits, and the verbs of skills and actions. Socials come after both,
// and then the `late` commands and the channels.
//
// A command gives way to content that has its very word, where that is plainly meant: an exit typed
// alone, an action of the item named, or a skill that the actor knows. So a command added to the
// server takes nothing from an area that was there first.
#pragma once

#include "command.h"

// Fills in the call's command, name and subject, from a word in lower case. False if it means
// nothing.
bool resolve(Call *call, const char *word);

// Tells the actor that, and what they may have meant.
void resolve_refuse(const Call *call, const char *word);
