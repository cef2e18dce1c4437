// gettext's files. Its own tools read them, so whatever a translator's editor saves is understood.
#pragma once

#include "base/error.h"
#include "base/memory.h"

// Its texts are UTF-8, as they are written.
typedef struct PoEntry {
    const char *group; // its msgctxt, or ""
    const char *original;
    const char *translation;
} PoEntry;

typedef struct PoFile {
    PoEntry *entries;   // an array, without those that are fuzzy or not translated
    const char *plural; // the formula of its Plural-Forms, or NULL
    Arena arena;
} PoFile;

// Fills a zeroed PoFile, which must be freed either way. In a .pot, each entry is its own
// translation. The error does not repeat the path.
bool po_read(const char *path, PoFile *file, Error *error);
void po_free(PoFile *file);

// Appends an entry that is yet to be translated, with a note for the translator.
void po_add_entry(Buffer *out, const char *note, const char *group, const char *original);
