// Changing definitions in a running game.
//
// An edit is any number of changes that stand or fall together. Only what they reach is worked out
// again: the definitions themselves, and those that inherit from them. An edit that stands waits in
// Content.pending_edits for the commit, which makes it a part of the history.
#pragma once

#include "base/clock.h"
#include "content/content.h"

typedef struct Change {
    Definition *definition;
    const char *before; // sources; NULL when it does not exist
    const char *after;
    uint32_t position;
    const char *old_key; // both NULL unless it is renamed
    const char *new_key;
} Change;

typedef enum EditKind { EDIT_MADE, EDIT_UNDO, EDIT_REDO } EditKind;

struct Edit {
    int64_t number; // 0 until it is stored
    const char *author;
    const char *summary;
    Milliseconds at; // set when it is stored
    bool by_builder; // and so held to premium.h; not stored
    EditKind kind;
    int64_t about;   // the number of the edit that it undoes or redoes
    Change *changes; // an array
    IdTable places;  // of the changes, by their definitions
    Arena arena;     // has all the texts
};

Edit edit_begin(const char *author, const char *summary);
void edit_free(Edit *edit);
void edits_free(Edit *edits); // an array

// Copies a change, to a definition that has none yet.
void edit_add(Edit *edit, Change change);

// Plans to give a definition a source, or with NULL to delete it. A new one goes last in its area.
void edit_put(Edit *edit, const Content *content, Definition *definition, const char *source);

// Returns the edit's change to a definition, or NULL.
const Change *edit_change(const Edit *edit, const Definition *definition);

// The source that a definition would have.
const char *edit_source(const Edit *edit, const Definition *definition);

// Plans to give a definition, or an area and all that is in it, another key, and to respell every
// reference. The key must be free.
bool edit_rename(Edit *edit, Content *content, Definition *definition, const char *key,
                 Error *error);

// Turns a stored edit into the plan for its own undoing.
void edit_reverse(Edit *edit);

// Makes every change and takes the edit; or, if that would leave an error, makes none and frees it.
// `rebuilt` is set to an array, for the caller to free, of the definitions that it has reached.
bool edit_apply(Content *content, Edit *edit, Findings *findings, Definition ***rebuilt);

// Two keys that have changed places. A renamed definition keeps its address, so nothing in memory
// needs to know; what is stored by key does.
struct KeySwap {
    Kind kind;
    const char *one;
    const char *other;
};

// Returns what a key becomes: itself, or a text in `scratch`. The key may itself be in `scratch`.
const char *key_swap_apply(const KeySwap *swap, Kind kind, const char *key, Buffer *scratch);
