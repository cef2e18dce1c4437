// What staff mean when they name someone or something, and whom they may touch. Each of these tells
// the actor why, if it returns NULL or false.
#pragma once

#include "commands/command.h"

// The highest role that a command can touch, beside the actor's own.
typedef enum Reach { REACH_BELOW, REACH_EQUAL } Reach;

// Finds a player anywhere, by their whole name; otherwise whatever near the actor the text names.
Entity *subject_find(const Call *call, const char *text);

// Finds a player who is in the game, by their name or the start of it.
Entity *subject_find_player(const Call *call, const char *text);

// Finds a room by its id, or by a player who is in it.
const Definition *subject_find_room(const Call *call, const char *text);

// Steps past the name of a player or a mobile, or "all" for every other player in reach. An array.
Entity **subject_take_beings(const Call *call, const char **text, Reach reach);

// Opens the account that has a name, whether or not it is playing. The caller closes it.
Account *subject_open_account(const Call *call, const char *name);

bool subject_is_in_reach(const Call *call, const Entity *subject, Reach reach);
bool subject_role_is_in_reach(const Call *call, const char *name, Role role, Reach reach);

// Steps past the name of a subject, which may be of several words, and returns it.
const char *subject_next_name(const Call *call, const char **cursor);

// Does as subject_find; but if nobody here goes by the name, it can be that of a player who is
// away. Whoever gets a subject from this calls subject_close, which takes NULL too.
Entity *subject_open(const Call *call, const char *text);
void subject_close(const Call *call, Entity *subject);
