// Dungeons as a designer states them: floors, drawn maps, and the themes that give rooms their
// text. layout.h has what is made from them.
#pragma once

#include "content/content.h"
#include "content/extension.h"

enum {
    MAP_SIDE_LIMIT = 500,
    DUNGEON_FLOOR_LIMIT = 20,
    DUNGEON_TILE_LIMIT = MAP_SIDE_LIMIT * MAP_SIDE_LIMIT, // over all its floors
    FLOOR_EXTRA_LIMIT = 8,                                // of keys, and of embedded rooms
};

// Name, word in a legend, and character in a layout. The last three are patches for a generator.
#define TILES(X)           \
    X(WALL, "wall", '#')   \
    X(FLOOR, "floor", '.') \
    X(DOOR, "door", '+')   \
    X(WATER, "water", '~') \
    X(TRAP, "trap", '^')   \
    X(UP, "up", '<')       \
    X(DOWN, "down", '>')   \
    X(ROOMS, "rooms", 'r') \
    X(MAZE, "maze", 'm')   \
    X(CAVE, "cave", 'c')

typedef enum Tile {
#define X(name, word, symbol) TILE_##name = (symbol),
    TILES(X)
#undef X
        TILE_LOCK = '=', // a door that has a key
} Tile;

// The words for tiles, NULL-ended; and the Tile of each.
extern const char *const tile_names[];
extern const char tile_symbols[];

typedef struct LegendEntry {
    int32_t tile;
    int32_t is; // a place in `tile_names`
    const Definition *key;
    bool places_key;
} LegendEntry;

typedef LIST(LegendEntry) Legend;

typedef struct MapObject {
    int32_t which;             // the field that gave `subject`
    const Definition *subject; // a mobile, an item, a pool or a room
    int32_t x;
    int32_t y;
} MapObject;

// A rectangle of a map. Its texts are markup, as are a theme's, since they go into a room's source.
typedef struct Region {
    const char *name;
    const char *description;
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} Region;

typedef struct Map {
    Words rows;
    Legend legend;
    LIST(MapObject) objects;
    LIST(Region) regions;
} Map;

// A map's tile numbers, row by row, with 0 for none.
typedef struct Grid {
    int32_t width;
    int32_t height;
    uint32_t *numbers; // for free()
} Grid;

// Reads a map's rows. It fills the grid even when it fails, with 0 for what it could not read.
bool map_read_grid(const Map *map, Grid *grid, Error *error);

// What a room is, for its text and its stock.
#define SCENES(X)         \
    X(PASSAGE, passage)   \
    X(JUNCTION, junction) \
    X(CHAMBER, chamber)   \
    X(DEAD_END, dead_end) X(WATER, water) X(DOOR, door) X(ENTRY, entry) X(UP, up) X(DOWN, down)

typedef enum SceneKind {
#define X(name, word) SCENE_##name,
    SCENES(X)
#undef X
} SceneKind;

extern const char *const scene_names[]; // NULL-ended

typedef struct Scene {
    const char *key;
    Words names;
    Words sentences;
} Scene;

typedef struct Vocabulary {
    const char *key;
    Words words;
} Vocabulary;

typedef struct Theme {
    References types;
    References water;
    References traps;
    const char *door;
    const char *gate;
    LIST(Scene) scenes;
    Words details;
    LIST(Vocabulary) words;
} Theme;

typedef struct Stocking {
    const Definition *pool;
    int32_t chance;
    uint32_t in; // a bit for each SceneKind
} Stocking;

typedef enum Generator { GENERATOR_ROOMS, GENERATOR_MAZE, GENERATOR_CAVE } Generator;

extern const char *const generator_names[]; // NULL-ended

typedef struct Floor {
    Generator generator;
    int32_t width;
    int32_t height;
    const Definition *map;
    const Definition *theme;
    int32_t doors;
    int32_t water;
    int32_t traps;
    References keys;
    References rooms;
    const Definition *goal;
    int32_t level;
    LIST(Stocking) stock;
} Floor;

typedef struct Override {
    int32_t which; // the field that gave `subject`
    const Definition *subject;
} Override;

typedef struct Dungeon {
    const char *name;
    LIST(Floor) floors;
    Legend legend;
    LIST(Override) overrides;
    int32_t lasts;
    int32_t seed; // 0 for a new one each time
} Dungeon;

static inline const Map *as_map(const Definition *definition) {
    return definition->data;
}

static inline const Theme *as_theme(const Definition *definition) {
    return definition->data;
}

static inline const Dungeon *as_dungeon(const Definition *definition) {
    return definition->data;
}

// Finds the next `<name>` in a theme's text, and steps past it. False if there is none.
bool theme_next_blank(const char **cursor, Buffer *name);

// Returns a theme's words for a `<name>`, or NULL.
const Vocabulary *theme_vocabulary(const Theme *theme, const char *name);

// Returns what a dungeon makes in place of a mobile or an item, which may be just that.
const Definition *dungeon_override(const Dungeon *dungeon, const Definition *wanted);

typedef struct DungeonRules {
    int32_t max_instances;
    int32_t account_instances;
} DungeonRules;

extern KindInfo map_kind, theme_kind, dungeon_kind;

#define KIND_MAP (&map_kind)
#define KIND_THEME (&theme_kind)
#define KIND_DUNGEON (&dungeon_kind)

extern Extension dungeon_exit_extension, dungeon_rules_extension;

static inline const DungeonRules *dungeon_rules(const Content *content) {
    return extension_in(content->rules, &dungeon_rules_extension);
}
