// The server's loop.
#pragma once

#include "game.h"

// Serves a game on an array of listening sockets, which it takes, until it is told to stop. False
// if it could not start, or could not commit its last pass.
bool loop_run(Game *game, const Clock *clock, const int *sockets, Error *error);
