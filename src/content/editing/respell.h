// Going through the references in a source, and the ids in its programs.
#pragma once

#include "content/content.h"
#include "content/field.h"

typedef struct Respelling {
    const Content *content;
    const Definition *holder; // whose source it is
    // Given what a reference means, and how it is spelt, returns a new spelling or NULL.
    const char *(*visit)(struct Respelling *respelling, const Definition *meant, const char *spelt);
    void *context;
    const char *field;    // the outermost that the walk is in
    bool whole;           // the reference in hand must be spelt as a whole key
    const KeySwap *since; // an array of the renames since the source was written, in order
    Buffer scratch;       // for `visit` to use
    bool changed;
} Respelling;

// The holder's source, respelt, for the caller to free.
char *respell_source(Respelling *respelling, const char *source);

// A new reference to one field's value, with its references as another area would spell them.
json_t *respell_for_area(const Content *content, const Definition *holder, const Definition *area,
                         const Field *field, json_t *value);

// Returns the shortest spelling of a key that will do in an area, which may be NULL.
const char *respell_key(const Respelling *respelling, const char *key, const Definition *area);
