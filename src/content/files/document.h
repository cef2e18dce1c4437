// The file format: one area, or a group of game-wide definitions.
#pragma once

#include "content/reporter.h"

enum { FORMAT_VERSION = 1 };

typedef struct DocumentEntry {
    Kind kind;
    char *key;
    char *source; // normalized
} DocumentEntry;

typedef struct Document {
    const char *area;       // its id; NULL for game-wide definitions
    DocumentEntry *entries; // an array, in the file's order
} Document;

// Reads what it can and reports the rest. False if the file, or a section of it, is unread.
bool document_read(Document *document, const Buffer *contents, Reporter *reporter);
void document_free(Document *document);
