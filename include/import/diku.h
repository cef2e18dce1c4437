// Reading the games of Diku's descendants: Merc, ROM, SMAUG, CircleMUD and tbaMUD.
//
// All the files are read first, so that a virtual number in one can find its meaning in another.
// Each area is then composed in turn.
#pragma once

#include "base/error.h"
#include "content/content.h"

// The area that has the libraries which imported scripts share.
#define DIKU_SUPPORT_AREA "diku"

typedef struct DikuWorld DikuWorld;

// What the areas are being made for. It must outlast the DikuWorld.
typedef struct DikuTarget {
    const Content *content; // the game-wide definitions that they will be served with
    bool family_rules;    // whether those are the family's, as with --game, and not the stock ones
    const char *families; // the folder of the families' data, and of the scripts' libraries
    bool (*is_command)(const Content *content, const char *word);
} DikuTarget;

// `encoding` is iconv's name for the files' encoding, and is not copied; NULL means UTF-8. Returns
// NULL if iconv does not know it.
DikuWorld *diku_new(const char *encoding);
void diku_free(DikuWorld *diku);

// Whether a path is for this importer, and not for the reader of maps.
bool diku_claims(const char *path);

// Adds a file, or those of a folder, to the ones to be read.
bool diku_add(DikuWorld *diku, const char *path, Error *error);

size_t diku_file_count(const DikuWorld *diku);

// Reads one file. The error has its path, and any line. What came before the end of a file that is
// cut short is kept; nothing is of one that is not text.
bool diku_read(DikuWorld *diku, size_t index, Error *error);

// Once all are read, these two say what has been found. The family is "circle", "rom" or "smaug".
const char *diku_family(const DikuWorld *diku);
bool diku_has_socials(const DikuWorld *diku);

// Whether every file has been text in the encoding.
bool diku_is_decoded(const DikuWorld *diku);

// Returns the last level of the game's mortals, if its source code says; or else 0.
int32_t diku_last_level(DikuWorld *diku);

// Follows the resets, and returns how many areas there are; 0, with an error, if there is nothing.
size_t diku_link(DikuWorld *diku, const DikuTarget *target, Error *error);

// Reads what is beside the world: its players, and their letters, posts and houses. This comes
// between diku_link and diku_compose, as gear that differs from its definition gets one of its own.
// Returns a new object, which src/import/diku/players/players.h describes; or NULL, with an error.
json_t *diku_read_players(DikuWorld *diku, Error *error);

const char *diku_area_id(const DikuWorld *diku, size_t area);

// False if one of the area's files could not be read.
bool diku_area_is_whole(const DikuWorld *diku, size_t area);

// Appends an area's file; and to `summary`, a phrase for what is in it.
void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *summary);

// Returns the reference to the room where these servers start a player; NULL if no file has it.
const char *diku_start_room(DikuWorld *diku);

// Each counts, for the report, something that has come across; or with an example, that has not.
void diku_count(DikuWorld *diku, const char *what, size_t count);
void diku_lose(DikuWorld *diku, const char *what, const char *example);

// Returns a new object with `came_across`, `left_out`, `remarks` and `unlisted`, as
// docs/importing.md has them.
json_t *diku_report(const DikuWorld *diku);
