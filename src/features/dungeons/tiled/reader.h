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
    bool hidden; // it, or one of its groups
} Layer;

typedef struct Reader {
    const TiledRequest *request;
    const json_t *root;
    Layer *layers; // an array, without the groups
    Layer floor;
    Grid grid;
    int64_t left; // where the grid begins, in the map's tiles
    int64_t top;
    json_t *tilesets; // a JSON array, in which each has its `firstgid`
    IdTable tiles;    // their entries for tiles, by number
} Reader;

// Adds a finding about the map's file, and returns false.
bool reader_report(const Reader *reader, Severity severity, const char *format, ...) PRINTF_LIKE(3);

// Each returns a member of an object: "" if it is no string, and 0 if it is no number.
const char *tiled_text(const json_t *object, const char *name);
double tiled_number(const json_t *object, const char *name);
uint32_t tiled_id(const json_t *object, const char *name);

// Returns an object's `class`, which some versions of Tiled call `type`.
const char *tiled_class(const json_t *object);

// Returns the value of a custom property, or NULL.
const json_t *tiled_property(const json_t *object, const char *name);

// Returns the object that a JSON or XML file has, or NULL.
json_t *tiled_load(const TiledRequest *request, const char *path, Error *error);

// tmx.c
json_t *tiled_parse_xml(const Buffer *contents, Error *error);

// layer.c: fills the grid from the floor.
bool reader_decode_floor(Reader *reader, Error *error);

// tileset.c
void reader_load_tilesets(Reader *reader);
const json_t *reader_tile(const Reader *reader, uint32_t number);
const json_t *reader_tileset(const Reader *reader, uint32_t number);
json_t *reader_legend(const Reader *reader);

// objects.c: returns the reference that a name means, as a new string; or NULL.
json_t *reader_find(const Reader *reader, Kind kind, const char *name);

// Gives the map its `objects` and `regions`.
void reader_add_objects(const Reader *reader, json_t *map);
