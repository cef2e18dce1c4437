// The server's loop.
#pragma once

#include "game.h"
#include "server/service/handover.h"

typedef enum Ending {
    ENDING_FAILED,   // it could not start, or could not commit its last pass
    ENDING_STOPPED,  // it has hung up on everyone
    ENDING_HANDOVER, // a service manager has the connections, for any next process
    ENDING_REBOOT,
} Ending;

// Serves a game on the handover's ports until it is told to stop. It takes up the connections and
// the notes, and leaves there those for the next process. `arguments` are the program's own.
Ending loop_run(Game *game, const Clock *clock, Handover *handover, char *const *arguments,
                Error *error);
