// All the definitions of one game. They arrive from the database through content_restore and from
// files through content_merge (merge.h), which also works out their data.
#pragma once

#include "base/error.h"
#include "base/table.h"
#include "content/cookbook.h"
#include "content/findings.h"
#include "content/game.h"

typedef struct Content Content;

// Reports what a higher layer finds wrong with the content as a whole.
typedef void ContentCheck(const Content *content, Findings *findings);

// A word that content adds to the commands. Several may be alike: then areas' skills come first,
// the game's next, and the items' action last.
typedef struct Verb {
    const char *word;
    const Definition *skill; // NULL for an item's action
} Verb;

struct Content {
    Table definitions[KIND_COUNT]; // by key, those that do not exist included
    Table files;                   // of SourceFile, by name
    ContentCheck **checks;         // an array

    // What the next commit must write.
    Definition **changed; // an array
    bool files_changed;

    // Worked out from the definitions.
    const Definition **existing[KIND_COUNT]; // arrays, by area and then position
    Verb *verbs;                             // an array, in alphabetical order
    const Definition **currencies;           // an array, the most valuable first
    Cookbook cookbook;
    const Rules *rules;
    const Definition *corpse; // the game-wide item of that id, which is built in
    bool built;

    void *defaults[KIND_COUNT];
    Arena arena;
};

Content *content_new(void);
void content_free(Content *content);
void content_add_check(Content *content, ContentCheck *check);

// The definition with this key, whether or not it exists.
Definition *content_slot(Content *content, Kind kind, const char *key);
SourceFile *content_file(Content *content, const char *name);

// Takes a stored revision, and ownership of its source.
void content_restore(Content *content, Kind kind, const char *key, const Revision *revision);

// Forgets what had changed, once it is stored.
void content_committed(Content *content);

// The existing definition that a reference means in `area`, which may be NULL: "area:id" is taken
// as it stands, and a bare id is the area's own before the game-wide one. Otherwise NULL.
const Definition *content_find(const Content *content, Kind kind, const Definition *area,
                               const char *reference);

// Says that content_find found nothing, and what may have been meant.
void content_explain_missing(const Content *content, Kind kind, const Definition *area,
                             const char *reference, Error *error);

// The definitions of a kind in one area, in order.
References content_in_area(const Content *content, Kind kind, const Definition *area);
