// Turning a typed line into a command.
#pragma once

#include "world/world.h"

enum { CLAIM_CODE_SIZE = 24 };

// What commands need of the server.
typedef struct Host {
    void *context;
    // Merges the files in again. False, with the reasons in `findings`, if nothing was changed.
    bool (*reload)(void *context, Findings *findings);
    void (*shut_down)(void *context);
    char claim_code[CLAIM_CODE_SIZE]; // empty once the game has an owner
} Host;

// Runs a line, which has no control characters, for a character in the game.
void dispatch(World *world, Host *host, Entity *actor, const char *line);

// What the commands require of content: that its verbs and exits can be typed.
void commands_add_checks(Content *content);
