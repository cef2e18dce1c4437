// Writing definitions out as files, in one stable form: loading what is written and writing it
// again gives the same bytes.
#pragma once

#include "merge.h"

// The game-wide definitions that were made in the game go to the data folder under this name.
#define EXPORT_NEW_DATA "data/custom.json"

// Appends the file of an area; or, with NULL, that of the game-wide definitions which belong in the
// file of this name.
void export_compose(const Content *content, const Definition *area, const char *name, Buffer *out);

// Lends `visit` the source of each room of some whole.
typedef void RoomVisitor(const char *id, json_t *room, void *context);
typedef void RoomWalker(const void *whole, RoomVisitor *visit, void *context);

// Appends an area of those rooms, and returns how many they are. `fields` are the area's own.
size_t export_rooms(RoomWalker *walk, const void *whole, const char *area, json_t *fields,
                    Buffer *out);

// Appends a file from its whole tree, laid out likewise.
void export_tree(json_t *tree, Buffer *out);

// Returns an array, for the caller to free, of the file names that game-wide definitions belong in.
const char **export_data_files(const Content *content);

// Appends a sentence on what an area uses that its file will not have and a stock server may lack.
void export_add_needs(const Content *content, const Definition *area, Buffer *out);

// Writes an area's file, or with NULL the game-wide ones, over those that the game reads; and notes
// that the two now agree. A file that has changed since it was read is refused. `report` gains a
// line for each file written.
bool export_in_place(Content *content, const Sources *sources, const Definition *area,
                     Buffer *report, Error *error);
