// The typed lines that programs take: by a `command` trigger, or as the answer to a question.
// Neither ever gets one that may have a password in it, or a player's way out of the game.
#pragma once

#include "commands/command.h"

// Offers a line to the triggers round the actor, and returns whether one has taken it. The call has
// been resolved, if it can be; the first word and what follows it are as they were typed.
bool intercept_command(Call *call, const char *word, const char *argument);

// Whether a trigger round the actor has that very word.
bool intercept_knows(const Call *call, const char *word);

// Whether the call's line has been taken as an answer. Its program is then queued.
bool intercept_answer(const Call *call);
