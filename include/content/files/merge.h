// Bringing files into the content.
//
// Each definition is compared with the version last read from its file. Changed in the file only,
// it is taken; changed in the game only, it is kept; changed differently in both, the game's is
// kept and a warning names it at every merge until the two agree. A missing file deletes nothing,
// and an unchanged one is not parsed.
#pragma once

#include "content/content.h"

typedef struct Sources {
    const char *data;  // a folder
    const char *areas; // a folder, or NULL for none
    // NULL, empty, or a folder that may have a "data" and an "areas" of its own, whose files win.
    const char *local;
    // If there are any, these stand in for the folder's versions of their areas, and the folder's
    // other files are read as `aside`.
    Words files;
    const char *stock; // NULL, or the stock data folder, for its translations
    bool keeps_faulty; // what has errors is not taken back, so that it can be counted
} Sources;

// Merges and checks. On any error nothing is changed. Either way the content is then ready for use.
bool content_merge(Content *content, const Sources *sources, Findings *findings);

// Ends a definition's conflict by taking its file's version as read, so that whatever the game now
// has counts as an edit of that.
void content_resolve_conflict(Content *content, Definition *definition);
