// One game, put together from its layers. The telnet server and `replay` are two fronts to it.
#pragma once

#include "link/link.h"
#include "metrics.h"
#include "net/tls.h"
#include "settings.h"

struct Game {
    SettingsSource source;
    Settings settings;
    Certificate *certificate; // NULL if there is none
    Store *store;             // not owned
    char *db;                 // the setting as it was when the store was opened
    Content *content;
    World *world;
    LinkSet link_set; // the front end supplies `hash`
    Metrics metrics;
    bool requests[REQUEST_COUNT]; // for the front end to see to
    bool stale;                   // the files had errors when it was opened
    bool paused;                  // by the front end, while commits fail
};

// Returns empty content, with the checks of every feature.
Content *game_content_new(void);

// Loads what the store has and merges the files in, for the front end to commit. If the files have
// errors, which go to the log, the game is what the store had. False if it then has no rooms, or
// the store fails. Either way the game must be closed.
bool game_open(Game *game, const SettingsSource *source, Store *store, uint64_t seed,
               Milliseconds now, Error *error);

// Frees the game without committing. Its links must be freed first.
void game_close(Game *game);

// Reads the settings and merges the files in again: all of that, or if any of it is wrong, none.
// Whatever comes of that, it reads the certificate again. It logs what it finds and appends what
// came of each, and is false if either failed.
bool game_reload(Game *game, Findings *findings, Buffer *outcome);

// False if the settings now name another database, in which the players would have no place.
bool game_may_reboot(const Game *game, Error *error);

// Tells the log, and any admins who are playing, of something that has gone wrong.
void game_alert(const Game *game, const char *format, ...) PRINTF_LIKE(2);

// Ends a pass; see world/storage/changes.h. Its replies may leave only if this succeeds.
bool game_commit(Game *game, bool everything, Error *error);

// Commits everything, loads the store afresh and compares that with memory.
bool game_verify(Game *game, Error *error);
