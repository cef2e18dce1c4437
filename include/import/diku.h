// Reading the worlds of Diku's descendants: Merc, ROM, CircleMUD and tbaMUD.
//
// All the files are read first, so that a virtual number in one can find its meaning in another.
// Each area is then composed in turn.
#pragma once

#include "base/error.h"

typedef struct DikuWorld DikuWorld;

// `encoding` is iconv's name for that of the files, and must outlive it; NULL is UTF-8. Returns
// NULL if iconv has no such.
DikuWorld *diku_new(const char *encoding);
void diku_free(DikuWorld *diku);

// Whether a path is for this, and not for the reader of maps.
bool diku_claims(const char *path);

// Adds a file, or those of a folder, to the ones to be read.
bool diku_add(DikuWorld *diku, const char *path, Error *error);

size_t diku_file_count(const DikuWorld *diku);

// Nothing is kept of a file that fails. The error has its path, and any line.
bool diku_read(DikuWorld *diku, size_t file, Error *error);

// Once all are read: follows the resets, and returns how many areas there are.
size_t diku_link(DikuWorld *diku);

const char *diku_area_id(const DikuWorld *diku, size_t area);

// False if one of its files could not be read.
bool diku_area_is_whole(const DikuWorld *diku, size_t area);

// A line for each file that an index lists and that is not there.
const char *diku_absences(const DikuWorld *diku);

// Appends an area's file; and to `report`, a phrase for what is in it.
void diku_compose(DikuWorld *diku, size_t area, Buffer *out, Buffer *report);

// After that, appends lines for what has not come across from each of its files.
void diku_add_losses(const DikuWorld *diku, size_t area, Buffer *report);

// Appends the reference to the room where these servers start a player. False if no file has it.
bool diku_add_start(const DikuWorld *diku, Buffer *out);
