// A game in memory, on a virtual clock, with players who are only names: the front end that
// transcripts and tests play through. It goes through the same links and commits as the server.
#pragma once

#include "server/game.h"

typedef struct Player {
    Name name;
    Client client;
    Link *link;   // NULL when not connected
    bool joined;  // logged in by the stage, which will do so again after a restart
    Buffer shown; // since stage_forget
    size_t found; // how far into that the expectations have got
} Player;

// Set `given` and `seed`, and leave the rest zeroed. The game starts when it is first needed.
typedef struct Stage {
    json_t *given; // settings, which count from the next reload or restart; owned
    uint64_t seed;
    Store *store;
    Game game;
    bool running;
    Milliseconds elapsed;
    Player **players; // an array
} Stage;

// The player of this name, who need not be connected.
Player *stage_player(Stage *stage, const Name *name);

// Forgets what everyone has been shown.
void stage_forget(Stage *stage);

// Each of these runs until the game has nothing left to do at that moment.
bool stage_connect(Stage *stage, Player *player, Error *error);
bool stage_join(Stage *stage, Player *player, Error *error);
bool stage_set_role(Stage *stage, const Player *player, Role role, Error *error);
bool stage_type(Stage *stage, Player *player, const char *line, Error *error);
bool stage_drop(Stage *stage, Player *player, Error *error);
bool stage_wait(Stage *stage, Milliseconds time, Error *error);

// As if killed: nothing more is committed.
bool stage_restart(Stage *stage, Error *error);

// Whether the database has what memory has.
bool stage_verify(Stage *stage, Error *error);
void stage_free(Stage *stage);
