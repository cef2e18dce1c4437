// A definition: one entry in a file.
//
// A Definition stays at one address for the life of its Content, through reloads and even its own
// deletion, so a pointer to it may be kept; but an instance's rooms go with it. What `data` points
// to is replaced by a reload, so nothing in there may be kept past the end of a command.
#pragma once

#include "base/array.h"
#include "base/digest.h"
#include "content/kinds/kind.h"

#include <stdint.h>

// A file that definitions were read from.
typedef struct SourceFile {
    char *name;       // "areas/glade.json", wherever the folder is
    char *path;       // where it was last found; NULL if it has not been, since the start
    Digest digest;    // of what was last merged whole; zeroed if it must be read again
    Digest last_read; // the same, even if it must; not stored
    bool aside;       // read only so that other files' references to it can be checked
} SourceFile;

// All that is stored of a definition.
typedef struct Revision {
    char *source;      // its own fields, as JSON in one stable form; NULL when it does not exist
    Digest base;       // of the source as last read from a file; zeroed if no file has it
    SourceFile *file;  // NULL if no file has it
    uint32_t position; // orders it among the others of its area, and is never its identity
} Revision;

typedef struct Definition {
    Kind kind;
    char *key;                     // "area:id", or just the id when game-wide
    const char *id;                // the end of `key`
    const struct Definition *area; // NULL when game-wide; an area's is itself
    Revision revision;
    const char *built_in; // the source of one that the rules cannot do without, if it has no other
    struct Instance *instance; // the one that a room is in, if it is no entry of a file
    bool changed;              // since the last commit
    const char *conflict; // its file's source, or "", if both it and that have changed; else NULL

    // Worked out from the sources.
    void *data; // its kind's struct, with inherited values; only defaults if it is missing
    const struct Definition *parent; // the one that it extends
    LIST(uint64_t) types;            // a bit for each type that it is of
    uint32_t number;           // among its kind's, for as long as the program runs; a type's bit
    struct Definition **uses;  // an array of what it refers to or inherits from, by address
    struct Definition **users; // and one of those that have it among theirs
    uint32_t depth;            // how many definitions and types it inherits from
    Arena arena;
} Definition;

typedef LIST(const Definition *) References;
typedef LIST(const char *) Words;

// False for NULL, and for a definition that was deleted or is only referred to.
bool definition_exists(const Definition *definition);

// Returns a definition's JSON, or NULL if it does not exist.
const char *definition_source(const Definition *definition);

// Returns a definition's `name` field. Its kind must have one.
const char *definition_name(const Definition *definition);

// Whether a definition differs from what its file last had.
bool definition_is_edited(const Definition *definition);

// Whether a definition is, or is in, a draft area.
bool definition_is_draft(const Definition *definition);

// Whether a definition is `other` or extends it; or, in constant time, is of the type `other`.
bool definition_is(const Definition *definition, const Definition *other);
bool definition_is_any(const Definition *definition, References others);

// Orders by area and then by id, with 2 before 10.
int definition_compare(const Definition *one, const Definition *other);

// Whether text can be an id: lower-case letters, digits and underscores.
bool definition_id_is_valid(const char *id);

// For sorting an array of pointers: by kind, and then by area and id.
int definitions_by_key(const void *one, const void *other);

// Likewise, for those of one kind: in the order of content_all.
int definitions_by_place(const void *one, const void *other);
