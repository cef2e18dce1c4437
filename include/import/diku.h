// Reading the worlds of Diku's descendants: Merc, ROM, CircleMUD and tbaMUD.
//
// All the files are read first, so that a virtual number in one can find its meaning in another.
// Each area is then composed in turn.
#pragma once

#include "base/error.h"

typedef struct DikuWorld DikuWorld;

// `encoding` is iconv's name for the files' encoding, and is not copied; NULL means UTF-8. Returns
// NULL if iconv does not know it.
DikuWorld *diku_new(const char *encoding);
void diku_free(DikuWorld *diku);

// Whether a path is for this importer, and not for the reader of maps.
bool diku_claims(const char *path);

// Adds a file, or those of a folder, to the ones to be read.
bool diku_add(DikuWorld *diku, const char *path, Error *error);

size_t diku_file_count(const DikuWorld *diku);

// Reads one file. Nothing is kept of one that fails; the error has its path, and any line.
bool diku_read(DikuWorld *diku, size_t index, Error *error);

// Once all are read: follows the resets, and returns how many areas there are.
size_t diku_link(DikuWorld *diku);

const char *diku_area_id(const DikuWorld *diku, size_t area);

// False if one of the area's files could not be read.
bool diku_area_is_whole(const DikuWorld *diku, size_t area);

// Returns a line for each file that an index lists and that is not there.
const char *diku_absences(const DikuWorld *diku);

// Appends an area's file; and to `report`, a phrase for what is in it.
void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *report);

// After diku_compose, appends lines for what has not come across from each of the area's files.
void diku_add_losses(const DikuWorld *diku, size_t area, Buffer *report);

// Returns the reference to the room where these servers start a player; NULL if no file has it.
const char *diku_start_room(DikuWorld *diku);
