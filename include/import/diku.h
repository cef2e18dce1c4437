// Reading the worlds of Diku's descendants: Merc, ROM, CircleMUD and tbaMUD.
//
// All the files are read first, so that a virtual number in one can find its meaning in another.
// Each area is then composed in turn.
#pragma once

#include "base/error.h"

typedef struct Legacy Legacy;

// `encoding` is iconv's name for that of the files, and must outlive it; NULL is UTF-8. Returns
// NULL if iconv has no such.
Legacy *legacy_new(const char *encoding);
void legacy_free(Legacy *legacy);

// Whether a path is for this, and not for the reader of maps.
bool legacy_claims(const char *path);

// Adds a file, or those of a folder, to the ones to be read.
bool legacy_add(Legacy *legacy, const char *path, Error *error);

size_t legacy_file_count(const Legacy *legacy);

// Nothing is kept of a file that fails. The error has its path, and any line.
bool legacy_read(Legacy *legacy, size_t file, Error *error);

// Once all are read: follows the resets, and returns how many areas there are.
size_t legacy_link(Legacy *legacy);

const char *legacy_area_id(const Legacy *legacy, size_t area);

// False if one of its files could not be read.
bool legacy_area_is_whole(const Legacy *legacy, size_t area);

// A line for each file that an index lists and that is not there.
const char *legacy_absences(const Legacy *legacy);

// Appends an area's file; and to `report`, a phrase for what is in it.
void legacy_compose(Legacy *legacy, size_t area, Buffer *out, Buffer *report);

// After that, appends lines for what has not come across from each of its files.
void legacy_add_losses(const Legacy *legacy, size_t area, Buffer *report);

// Appends the reference to the room where these servers start a player. False if no file has it.
bool legacy_add_start(const Legacy *legacy, Buffer *out);
