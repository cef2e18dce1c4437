// What the parts of the Tiled reader share.
#pragma once

#include "features/dungeons/fields.h"
#include "tiled.h"

// The top four bits of a tile's number say how it is flipped.
#define TILE_NUMBER_MASK UINT32_C(0x0FFFFFFF)

// A layer, with how far in pixels it and its groups are drawn off their place.
typedef struct Layer {
    const json_t *json;
    double offset_x;
    double offset_y;
} Layer;

typedef struct Reading {
    const TiledRequest *request;
    const json_t *root;
    Layer *layers; // an array, without the groups
    Layer floor;
    Grid grid;
    int64_t left; // where the grid begins, in the map's tiles
    int64_t top;
    json_t *tiles; // an object of what the tilesets say of a tile, by its number
} Reading;

// Returns false.
bool reading_report(const Reading *reading, Severity severity, const char *format, ...)
    PRINTF_LIKE(3);

// "" unless the member is a string.
const char *tiled_text(const json_t *object, const char *name);

// Its `class`, which some versions call `type`.
const char *tiled_class(const json_t *object);

// The value of a custom property, or NULL.
const json_t *tiled_property(const json_t *object, const char *name);

// NULL if the file is no JSON object.
json_t *tiled_load(const char *path, Error *error);

// layer.c: fills the grid from the floor.
bool reading_decode_floor(Reading *reading, Error *error);

// tileset.c
void reading_load_tilesets(Reading *reading);
const json_t *reading_tile(const Reading *reading, uint32_t number);
json_t *reading_legend(const Reading *reading);

// objects.c: the reference that a name amounts to, as a new string; or NULL.
json_t *reading_find(const Reading *reading, Kind kind, const char *name);

// Gives the map its `objects` and `regions`.
void reading_add_objects(const Reading *reading, json_t *map);
