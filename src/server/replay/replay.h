// A game in memory, on a virtual clock, with players who are only names: the front end that
// transcripts and tests play through. It goes through the same links and commits as the server.
#pragma once

#include "server/game.h"

typedef struct Player {
    Name name;
    Client client;
    Link *link;   // NULL when not connected
    bool joined;  // logged in by replay_join, and so again after a restart
    Buffer shown; // since replay_forget
    size_t found; // how far into that the expectations have got
} Player;

// Set `given` and `seed`, and leave the rest zeroed. The game starts when it is first needed.
typedef struct Replay {
    json_t *given; // settings, which count from the next reload or restart; owned
    uint64_t seed;
    Store *store;
    Game game;
    bool running;
    Milliseconds elapsed;
    Player **players; // an array
} Replay;

// Returns the player of this name, who need not be connected.
Player *replay_player(Replay *replay, const Name *name);

// Forgets what everyone has been shown.
void replay_forget(Replay *replay);

// Each of these runs until the game has nothing left to do at that moment.
bool replay_connect(Replay *replay, Player *player, Error *error);
bool replay_join(Replay *replay, Player *player, Error *error);
bool replay_set_role(Replay *replay, const Player *player, Role role, Error *error);
bool replay_type(Replay *replay, Player *player, const char *line, Error *error);
bool replay_drop(Replay *replay, Player *player, Error *error);
bool replay_wait(Replay *replay, Milliseconds time, Error *error);

// Starts the game again as if it had been killed: nothing more is committed first.
bool replay_restart(Replay *replay, Error *error);

// Whether the database has what memory has.
bool replay_verify(Replay *replay, Error *error);
void replay_free(Replay *replay);

// transcript.c. Plays a file against a fresh world with the `given` settings, and at the end
// compares the database with memory. Appends a report of how that went. To `show` is to put all
// that is typed and shown in that, in place of checking it.
bool transcript_play(const char *path, const json_t *given, uint64_t seed, bool show,
                     Buffer *report);
