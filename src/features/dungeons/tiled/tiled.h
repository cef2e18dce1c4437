// Reading the maps of the Tiled editor, versions 1.2 to 1.11.
#pragma once

#include "content/content.h"

enum { TILED_FILE_LIMIT = 4 * 1024 * 1024 };

typedef struct TiledRequest {
    const char *path;
    // The name of the layer that has the rooms, in any letter case. With NULL it is 'floor', or
    // else the only tile layer, or else 'Tile Layer 1'.
    const char *layer;
    // What objects may name: first what this area file has, if there is one, and then the content.
    const json_t *area;
    const Content *content;
    Findings *findings;
    const json_t *files; // if set, the texts of files by their names, and the disk is not read
} TiledRequest;

// Returns the source of a map, in stable form; or NULL, with an error among the findings.
json_t *tiled_read(const TiledRequest *request);
