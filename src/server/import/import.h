// The parts of `mudkiln import`. Each prints its own errors.
#pragma once

#include "import/diku.h"
#include "server/cli/cli.h"
#include "server/game.h"

// One import of a world or a game.
typedef struct Import {
    const Invocation *call;
    DikuWorld *diku;
    json_t *report; // what `--json` prints, but for what diku_report has
} Import;

// maps.c: Tiled's maps.
bool import_maps(const Invocation *call, const char *const *paths);

// worlds.c. The first writes an area's file; one that is not `whole` replaces nothing.
bool import_write_area(const Invocation *call, const char *folder, const char *id,
                       const Buffer *contents, bool whole, Error *error);
bool import_worlds(Import *import, const char *const *paths);

// These are its steps: reading, and writing the areas. Each is false if any file has failed.
bool import_read(Import *import, const char *const *paths);
bool import_write_areas(Import *import, size_t count, const char *folder);
DikuTarget import_target(const Content *content, bool family_rules, Arena *arena);

// game.c: `--game`.
bool import_game(Import *import);

// characters.c. Puts what diku_read_players has read into a game, and commits it.
bool import_characters(Import *import, Game *game, const json_t *all, Error *error);

// report.c. The first prints an error, and keeps it; the second adds to one of the report's lists.
void import_fail(Import *import, const char *format, ...) PRINTF_LIKE(2);
void import_report(Import *import, const char *list, const char *format, ...) PRINTF_LIKE(3);
void import_print_report(Import *import);

// On a terminal, shows a line that the next overwrites. With nothing to count, it only clears it.
void import_show_progress(const char *doing, size_t done, size_t count);
