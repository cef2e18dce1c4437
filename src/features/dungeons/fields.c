// The field tables of maps, themes and dungeons, and reading the rows of a map.
#include "fields.h"

#include "base/text.h"
#include "content/kinds/room.h"
#include "content/kinds/shapes.h"

#include <string.h>
#include <sys/param.h>

enum { TILE_NUMBER_LIMIT = (1 << 28) - 1, LONG_LINE = 8000 };

#define X(name, word, symbol) word,
const char *const tile_names[] = {TILES(X) NULL};
#undef X
#define X(name, word, symbol) symbol,
const char tile_symbols[] = {TILES(X) '\0'};
#undef X
#define X(name, word) #word,
const char *const scene_names[] = {SCENES(X) NULL};
#undef X

const char *const generator_names[] = {"rooms", "maze", "cave", NULL};

static const Field legend_fields[] = {
    {MEMBER(LegendEntry, tile), VALUE_INTEGER, .rules = FIELD_REQUIRED, .least = 1,
     .most = TILE_NUMBER_LIMIT, .help = "A number in a map's rows."},
    {MEMBER(LegendEntry, is), VALUE_CHOICE, .choices = tile_names, .initial = 1,
     .help = "What it is. `up` and `down` are stairs; the last three are left to that generator."},
    {MEMBER(LegendEntry, key), VALUE_REFERENCE, .refers = KIND_ITEM,
     .help = "What unlocks it, which makes it a locked door."},
    {MEMBER(LegendEntry, places_key), VALUE_FLAG, .initial = true,
     .help = "Whether a key is left before the door, if the map has none there. Turn it off for a "
             "key that a mobile drops."},
};

static const Shape legend_shape = {SHAPE("meaning", LegendEntry, legend_fields)};

// clang-format off
#define PLACE_FIELDS(Struct)                                                                       \
    {MEMBER(Struct, x), VALUE_INTEGER, .most = MAP_SIDE_LIMIT - 1,                          \
     .help = "Its column, from 0."},                                                               \
    {MEMBER(Struct, y), VALUE_INTEGER, .most = MAP_SIDE_LIMIT - 1,                          \
     .help = "Its row, from 0."}

#define SUBJECT_FIELD(Struct, word, kind, words)                                                   \
    {word, offsetof(Struct, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,                 \
     .refers = (kind), .help = (words)}
// clang-format on

static const Field object_fields[] = {
    SUBJECT_FIELD(MapObject, "mobile", KIND_MOBILE, "A mobile that begins here."),
    SUBJECT_FIELD(MapObject, "item", KIND_ITEM, "An item that lies here."),
    SUBJECT_FIELD(MapObject, "pool", KIND_POOL, "A pool that is drawn from here."),
    SUBJECT_FIELD(MapObject, "room", KIND_ROOM, "An ordinary room, which this one is a copy of."),
    PLACE_FIELDS(MapObject),
};

static const Shape object_shape = {SHAPE("object", MapObject, object_fields),
                                   .which_offset = offsetof(MapObject, which)};

static const Field region_fields[] = {
    {MEMBER(Region, name), VALUE_LITERAL, .rules = FIELD_SHOWN,
     .help = "What its rooms are called."},
    {MEMBER(Region, description), VALUE_LITERAL, .most = LONG_LINE, .rules = FIELD_SHOWN,
     .help = "What they look like; without any, the theme says."},
    PLACE_FIELDS(Region),
    {MEMBER(Region, width), VALUE_INTEGER, .least = 1, .most = MAP_SIDE_LIMIT, .initial = 1,
     .help = "In tiles."},
    {MEMBER(Region, height), VALUE_INTEGER, .least = 1, .most = MAP_SIDE_LIMIT, .initial = 1,
     .help = "In tiles."},
};

static const Shape region_shape = {SHAPE("region", Region, region_fields)};

static const Field map_fields[] = {
    {MEMBER(Map, rows), VALUE_LITERAL, FIELD_LIST, .most = LONG_LINE, .rules = FIELD_ART,
     .help = "From the north: tile numbers with spaces between, and `.` for no tile."},
    {MEMBER(Map, legend), VALUE_RECORD, FIELD_LIST, .shape = &legend_shape,
     .help = "What the numbers mean. Any other is floor."},
    {MEMBER(Map, objects), VALUE_RECORD, FIELD_LIST, .shape = &object_shape,
     .help = "What is placed on it."},
    {MEMBER(Map, regions), VALUE_RECORD, FIELD_LIST, .shape = &region_shape,
     .help = "Rectangles with text of their own. Where they overlap, the smallest wins."},
};

static const Shape map_shape = {SHAPE("map", Map, map_fields)};

static const Field scene_fields[] = {
    {MEMBER(Scene, names), VALUE_LITERAL, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "What such a room may be called."},
    {MEMBER(Scene, sentences), VALUE_LITERAL, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "How its description may begin."},
};

static const Shape scene_shape = {SHAPE("scene", Scene, scene_fields)};

static const Field vocabulary_fields[] = {
    {MEMBER(Vocabulary, words), VALUE_LITERAL, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "The words or phrases to choose among."},
};

static const Shape vocabulary_shape = {SHAPE("vocabulary", Vocabulary, vocabulary_fields),
                                       .shorthand = true};

static const Field theme_fields[] = {
    {MEMBER(Theme, types), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM_TYPE,
     .help = "The types of all its rooms: `cave` makes them dark."},
    {MEMBER(Theme, water), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM_TYPE,
     .help = "A room with water is also of one of these."},
    {MEMBER(Theme, traps), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM_TYPE,
     .help = "And one with a trap, of one of these."},
    {MEMBER(Theme, door), VALUE_LITERAL, .initial_text = "door", .rules = FIELD_SHOWN,
     .help = "What its doors are called."},
    {MEMBER(Theme, gate), VALUE_LITERAL, .initial_text = "gate", .rules = FIELD_SHOWN,
     .help = "And those that have a lock."},
    {MEMBER(Theme, scenes), VALUE_RECORD, FIELD_MAP, .keys = KEY_CHOICE, .choices = scene_names,
     .shape = &scene_shape,
     .help = "The text for each sort of room. One that has none takes that of `passage`."},
    {MEMBER(Theme, details), VALUE_LITERAL, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "Sentences that suit any room. Each description ends with one or two."},
    {MEMBER(Theme, words), VALUE_RECORD, FIELD_MAP, .shape = &vocabulary_shape,
     .help = "What `<name>` in any of that text may stand for, by name."},
};

static const Shape theme_shape = {SHAPE("theme", Theme, theme_fields)};

static const Field stocking_fields[] = {
    {MEMBER(Stocking, pool), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_POOL,
     .help = "What is drawn from."},
    {MEMBER(Stocking, chance), VALUE_INTEGER, .most = 100, .initial = 10,
     .help = "The percentage of rooms that get a draw."},
    {MEMBER(Stocking, in), VALUE_SET, .choices = scene_names,
     .help = "Which rooms those are; without any, all but doorways and stairs."},
};

static const Shape stocking_shape = {SHAPE("stocking", Stocking, stocking_fields),
                                     .shorthand = true};

static const Field floor_fields[] = {
    {MEMBER(Floor, generator), VALUE_CHOICE, .choices = generator_names,
     .help = "What lays it out, unless it has a map."},
    {MEMBER(Floor, width), VALUE_INTEGER, .least = 5, .most = MAP_SIDE_LIMIT, .initial = 21,
     .help = "In tiles, walls included."},
    {MEMBER(Floor, height), VALUE_INTEGER, .least = 5, .most = MAP_SIDE_LIMIT, .initial = 15,
     .help = "Likewise."},
    {MEMBER(Floor, map), VALUE_REFERENCE, .refers = KIND_MAP,
     .help = "Its drawing, in place of those three."},
    {MEMBER(Floor, theme), VALUE_REFERENCE, .refers = KIND_THEME,
     .help = "Its text; without any, the game-wide theme that is named after the generator."},
    {MEMBER(Floor, doors), VALUE_INTEGER, .most = 100,
     .help = "The percentage of generated ways into chambers that have a door."},
    {MEMBER(Floor, water), VALUE_INTEGER, .most = 100,
     .help = "About what percentage of generated rooms are under water."},
    {MEMBER(Floor, traps), VALUE_INTEGER, .most = 100, .help = "And have a trap."},
    {MEMBER(Floor, keys), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM,
     .help = "Each is left somewhere before a lock of its own. The last lock is at the far end."},
    {MEMBER(Floor, rooms), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM,
     .help = "Ordinary rooms, of which copies are put off to the side."},
    {MEMBER(Floor, goal), VALUE_REFERENCE, .refers = KIND_ROOM,
     .help = "An ordinary room, of which a copy is put at the far end, with any stairs down."},
    {MEMBER(Floor, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The level at which its pools are drawn from."},
    {MEMBER(Floor, stock), VALUE_RECORD, FIELD_LIST, .shape = &stocking_shape,
     .help = "What is in its rooms."},
};

static const Shape floor_shape = {SHAPE("floor", Floor, floor_fields), .shorthand = true};

static const Field override_fields[] = {
    SUBJECT_FIELD(Override, "mobile", KIND_MOBILE, "It stands in for the mobile that it extends."),
    SUBJECT_FIELD(Override, "item", KIND_ITEM, "Likewise for an item."),
};

static const Shape override_shape = {SHAPE("override", Override, override_fields),
                                     .which_offset = offsetof(Override, which)};

static const Field dungeon_fields[] = {
    {MEMBER(Dungeon, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "What players call it."},
    {MEMBER(Dungeon, floors), VALUE_RECORD, FIELD_LIST, .shape = &floor_shape,
     .help = "From the top down."},
    {MEMBER(Dungeon, legend), VALUE_RECORD, FIELD_LIST, .shape = &legend_shape,
     .help = "What the numbers in its maps mean, over what the maps say."},
    {MEMBER(Dungeon, overrides), VALUE_RECORD, FIELD_LIST, .shape = &override_shape,
     .help = "Its own versions of mobiles and items, which no pool draws by type."},
    {MEMBER(Dungeon, lasts), VALUE_INTEGER, .least = 60, .most = WEEK, .initial = 900,
     .help = "Seconds for which an instance is kept with nobody in it."},
    {MEMBER(Dungeon, seed), VALUE_INTEGER, .most = INT32_MAX,
     .help = "Makes every instance the same; 0 for a new one each time."},
};

static const Shape dungeon_shape = {SHAPE("dungeon", Dungeon, dungeon_fields)};

static int32_t count_words(const char *text) {
    int32_t count = 0;
    for (; *(text = text_skip_spaces(text)); text += strcspn(text, " ")) {
        count++;
    }
    return count;
}

// Reads one row of a map. False if any word is neither a number nor a dot.
static bool read_row(const char *text, uint32_t *numbers, int32_t width) {
    bool good = true;
    for (int32_t x = 0; x < width && *(text = text_skip_spaces(text)); x++) {
        const size_t length = strcspn(text, " ");
        const bool digits = strspn(text, "0123456789") == length;
        const unsigned long number = digits ? strtoul(text, NULL, 10) : 0;
        numbers[x] = number <= TILE_NUMBER_LIMIT ? (uint32_t)number : 0;
        good = good && (digits ? number <= TILE_NUMBER_LIMIT : length == 1 && *text == '.');
        text += length;
    }
    return good;
}

bool map_read_grid(const Map *map, Grid *grid, Error *error) {
    int32_t width = 0;
    EACH (row, map->rows) {
        width = MAX(width, count_words(*row));
    }
    *grid = (Grid){MIN(width, MAP_SIDE_LIMIT), MIN((int32_t)map->rows.count, MAP_SIDE_LIMIT), NULL};
    grid->numbers = memory_allocate(sizeof(uint32_t) * (size_t)grid->width * (size_t)grid->height);
    bool good = width == grid->width && map->rows.count == (size_t)grid->height;
    if (!good) {
        error_set(error, "is %d by %zu tiles, and the limit is %d each way", width, map->rows.count,
                  MAP_SIDE_LIMIT);
    }
    for (int32_t y = 0; y < grid->height; y++) {
        if (!read_row(map->rows.at[y], grid->numbers + (ptrdiff_t)y * grid->width, grid->width) &&
            good) {
            good = error_set(error, "row %d has more than tile numbers and dots", y + 1);
        }
    }
    return good;
}

bool theme_next_blank(const char **cursor, Buffer *name) {
    for (const char *open = *cursor; (open = strchr(open, '<')); open++) {
        const size_t length = strspn(open + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (length > 0 && open[length + 1] == '>') {
            buffer_truncate(name, 0);
            buffer_append(name, open + 1, length);
            *cursor = open + length + 2;
            return true;
        }
    }
    return false;
}

const Vocabulary *theme_vocabulary(const Theme *theme, const char *name) {
    EACH (vocabulary, theme->words) {
        if (strcmp(vocabulary->key, name) == 0) {
            return vocabulary;
        }
    }
    return NULL;
}

const Definition *dungeon_override(const Dungeon *dungeon, const Definition *wanted) {
    EACH (override, dungeon->overrides) {
        if (override->subject->parent == wanted) {
            return override->subject;
        }
    }
    return wanted;
}

static bool reserves(const Definition *dungeon, const Definition *variation) {
    return dungeon_override(as_dungeon(dungeon), variation->parent) == variation;
}

KindInfo map_kind = {"map", "maps", .shape = &map_shape, .needs_area = true, .copies_used = true};

KindInfo theme_kind = {"theme", "themes", .shape = &theme_shape};

KindInfo dungeon_kind = {"dungeon",          "dungeons",          .shape = &dungeon_shape,
                         .needs_area = true, .copies_used = true, .reserves = reserves};

static const Field dungeon_exit_fields[] = {
    {"dungeon", offsetof(Exit, entrance), VALUE_REFERENCE, .rules = FIELD_YIELDS,
     .refers = KIND_DUNGEON, .help = "In place of that, the dungeon that it is an entrance to."},
};

Extension dungeon_exit_extension = {&exit_shape, dungeon_exit_fields, COUNT_OF(dungeon_exit_fields),
                                    .before = "description"};

static const Field dungeon_rules_fields[] = {
    {MEMBER(DungeonRules, max_instances), VALUE_INTEGER, .least = 1, .most = 10000, .initial = 200,
     .help = "How many instances of dungeons there can be at once."},
    {MEMBER(DungeonRules, account_instances), VALUE_INTEGER, .least = 1, .most = 10000,
     .initial = 5, .help = "How many of those are kept for one account."},
};

Extension dungeon_rules_extension = {EXTENSION(rules_shape, DungeonRules, dungeon_rules_fields)};
