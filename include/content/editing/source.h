// A definition's source as builders read and type it, with no JSON. docs/editing.md has the
// grammar.
#pragma once

#include "content/content.h"
#include "content/field.h"

// One typed line, and what came of it.
typedef struct EditLine {
    const char *line; // "stats str 14"
    const char *text; // the value of the text that the line stops at, or NULL
    bool unsets;      // takes away what the line leads to

    char *source; // the result, for the caller to free; NULL if it is wrong or only a question
    const Field *asked; // where a line stopped that gave no value
    Buffer path;        // of the question, as it is shown
    Buffer present;     // the text that is there, if it is one
    Error error;
} EditLine;

// Applies a line to `source`, which is or will be the definition's. False on error.
bool source_apply_line(Content *content, const Definition *definition, const char *source,
                       EditLine *typed);
void edit_line_free(EditLine *typed);

// Returns an admins' field that differs between two sources, or NULL. Either source may be NULL.
const Field *source_restricted(Kind kind, const char *before, const char *after);

// A whole definition as written, checked and in stable form; NULL if it is wrong.
json_t *source_normalize(Kind kind, json_t *written, Error *error);

// The same as a source, for the caller to free.
char *source_from_tree(Kind kind, json_t *written, Error *error);

// A source for a new definition, named after its id, for the caller to free.
char *source_blank(Kind kind, const char *id);

// The source with one field set to a JSON value, which it takes, or without it for NULL; for the
// caller to free.
char *source_with(Kind kind, const char *source, const char *field, json_t *value);

// The source, with its references respelt to mean the same in another area. The caller frees it.
char *source_moved(const Content *content, const Definition *definition, const Definition *area);

// Likewise a new reference to one field's value, which is from the holder's source.
json_t *source_value_moved(const Content *content, const Definition *holder, const Definition *area,
                           const Field *field, json_t *value);

// An earlier source of a definition, with its references respelt to mean what they meant before an
// array of renames. The caller frees it.
char *source_after_renames(const Content *content, const Definition *definition, const char *source,
                           const KeySwap *since);

// Appends the first field of the user's own source that refers to `used`; false if none does.
bool source_add_use(const Content *content, const Definition *user, const Definition *used,
                    Buffer *out);

// Returns a source as a tree in which no record is in shorthand, for a form.
json_t *source_expand(Kind kind, const char *source);

// Returns a list of what a definition inherits from, farthest first: `kind`, `key`, and the
// expanded `source`, with its references as they would be written in the definition's area.
json_t *source_inherited(Content *content, const Definition *definition);

// Sets `merged` to a new reference to `current` with the changes from `was` to `now`. NULL is a
// value that is not given. False if both have changed one value in different ways.
bool source_merge(json_t *was, json_t *now, json_t *current, json_t **merged);

// Decodes a source as if it were a definition's, and reports its mistakes, without changing the
// content. What other definitions would make of it is not checked. The caller frees the result's
// arena.
Definition source_try(Content *content, const Definition *definition, json_t *written,
                      Findings *findings);

// Appends a line for each value at or below the `wanted` path, which may be empty, and says of
// those that are inherited where from.
void source_show(Content *content, const Definition *definition, const char *wanted, bool with_art,
                 Buffer *out);

// Appends the values that differ between two sources, either of which may be NULL.
void source_diff(Kind kind, const char *before, const char *after, Buffer *out);
