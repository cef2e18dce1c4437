// All the definitions of one game. They arrive from the database through content_restore and from
// files through content_merge (files/merge.h), which also works out their data.
#pragma once

#include "base/table.h"
#include "content/kinds/game.h"
#include "findings.h"

#include <jansson.h>

typedef struct Content Content;

typedef struct Edit Edit;
typedef struct KeySwap KeySwap;

// Each reports what a higher layer finds wrong, and may assume that references hold and required
// fields are there. The first is run after any edit of the definition or of what it uses. The
// second, which looks at everything, is run when files are merged or someone asks.
typedef void DefinitionCheck(const Content *content, const Definition *definition,
                             Findings *findings);
typedef void ContentCheck(const Content *content, Findings *findings);

// A word that content adds to the commands. Several may be alike: then areas' skills come first,
// the game's next, and the items' action last.
typedef struct Verb {
    char *word;
    const Definition *skill; // NULL for an item's action
    int offers;              // how many definitions have it
} Verb;

// The definitions of one kind.
typedef struct KindContent {
    Table by_key;                // those that do not exist included
    const Definition **existing; // an array, by area and then position
    DefinitionCheck **checks;    // an array
    void *defaults;              // its struct, with no field given
    void *index;                 // see KindIndex
} KindContent;

struct Content {
    KindContent kinds[KIND_LIMIT];       // by the kind's number
    Table files;                         // of SourceFile, by name
    ContentCheck **checks;               // an array
    Table languages;                     // of Language, by code
    struct LanguageFile *language_files; // an array, in the order that they are read

    // What the next commit must write.
    Definition **changed; // an array
    bool files_changed;
    Edit *pending_edits; // an array
    KeySwap *key_swaps;  // an array, in order

    // Worked out from the definitions.
    Verb *verbs;                   // an array, in alphabetical order
    const Definition **currencies; // an array, the most valuable first
    const Rules *rules;
    const Definition *corpse; // the game-wide item of that id, which is built in
    bool built;
    uint64_t edition; // grows whenever any of this is worked out again

    IdTable default_formulas; // by the address of the field, for all definitions to share
    Arena arena;
};

// An array of the definitions of a kind that exist, by area and then position.
static inline const Definition **content_all(const Content *content, Kind kind) {
    return content->kinds[kind->number].existing;
}

Content *content_new(void);
void content_free(Content *content);
void content_add_check(Content *content, ContentCheck *check);

// With no kind, the check is run on every definition.
void content_add_definition_check(Content *content, Kind kind, DefinitionCheck *check);

// Works out all the definitions' data, and checks each. Whatever it finds, the content can then be
// read safely.
void content_build(Content *content, Findings *findings);

// Finds a room that is not among the definitions, by its id; or returns NULL.
typedef const Definition *RoomFinder(void *context, const char *id);

// Works out the data of a definition that is no part of the content, and that nothing will work out
// again. Its source is in stable form, and its references are whole keys or else are for `find`,
// which may be NULL. The data that it had stays good until its arena is freed.
void content_decode_transient(Content *content, Definition *definition, json_t *source,
                              RoomFinder *find, void *context);

// How far a check of everything has got. It begins at the first kind.
typedef struct CheckCursor {
    Kind kind; // NULL once it is at the checks of the whole
    size_t place;
} CheckCursor;

// Checks one definition, or runs one check of the whole. False when there is nothing left.
bool content_check_next(const Content *content, CheckCursor *cursor, Findings *findings);

// Each returns the definition or file of that key or name, making an empty one if need be.
Definition *content_slot(Content *content, Kind kind, const char *key);
SourceFile *content_file(Content *content, const char *name);

// Returns an array, for the caller to free, of every definition, whether or not it exists.
Definition **content_slots(const Content *content);

// Takes a stored revision, and ownership of its source.
void content_restore(Content *content, Kind kind, const char *key, const Revision *revision);

// As content_slot, for a stored key, which a rename in this pass may have changed.
Definition *content_stored_slot(Content *content, Kind kind, const char *key);

// Has a definition written at the next commit.
void content_mark(Content *content, Definition *definition);

// Forgets what had changed, once it is stored.
void content_committed(Content *content);

// Returns the existing definition that a reference means in `area`, or NULL. "area:id" is taken as
// it stands, and a bare id is the area's own before the game-wide one. `area` may be NULL.
const Definition *content_find(const Content *content, Kind kind, const Definition *area,
                               const char *reference);

// Says that content_find found nothing, and what may have been meant.
void content_explain_missing(const Content *content, Kind kind, const Definition *area,
                             const char *reference, Error *error);

// The definitions of a kind in one area, or with NULL the game-wide ones, in order.
References content_in_area(const Content *content, Kind kind, const Definition *area);
