// Works out everything that follows from the definitions' sources, and checks it.
#pragma once

#include "content/content.h"

// Fills each KindContent.defaults.
void build_defaults(Content *content);

// Forgets what was worked out for one definition, and works it out again if it exists. `trees` is
// as for lineage_collect.
void build_definition(Content *content, Definition *definition, IdTable *trees, Findings *findings);

// Builds the kind's index afresh, if it has one.
void build_index(Content *content, Kind kind);

void build_check_definition(const Content *content, const Definition *definition,
                            Findings *findings);

// Building for a few changed definitions, in time that depends only on what they reach.
typedef struct Rebuild {
    Content *content;
    bool everything;
    size_t former_place;      // in its list, of the one being changed; SIZE_MAX if it had none
    Definition **changed;     // an array
    Definition **stale;       // an array of those whose references may now mean something else
    bool reindex[KIND_LIMIT]; // the kinds of all of those, by number
} Rebuild;

// The first goes before each change; the second after it, if the definition has come, gone or
// moved.
void rebuild_note_change(Rebuild *rebuild, Definition *definition);
void rebuild_relist(Rebuild *rebuild, Definition *definition);

// Returns an array, for the caller to free, of all that has been worked out again.
Definition **rebuild_finish(Rebuild *rebuild, Findings *findings);

// Works out the data of a stand-in for a definition, which nothing else will know of.
void build_trial(Content *content, Definition *trial, json_t *source, Findings *findings);
