// What the files say, in their own numbers. The readers fill these in; texts are in the arena.
#pragma once

#include "base/array.h"
#include "base/memory.h"
#include "base/table.h"
#include "import/diku.h"

#include <iconv.h>
#include <jansson.h>

typedef int64_t Vnum;
typedef uint64_t Bits;

#define BIT(place) ((Bits)1 << (place))

typedef enum Dialect { DIALECT_MERC, DIALECT_ROM, DIALECT_CIRCLE, DIALECT_TBA } Dialect;

static inline bool dialect_is_circle(Dialect dialect) {
    return dialect >= DIALECT_CIRCLE;
}

typedef enum Sort {
    SORT_ROOM,
    SORT_MOBILE,
    SORT_OBJECT,
    SORT_SHOP,
    SORT_SCRIPT, // a trigger, or a mobile program
    SORT_COUNT,
} Sort;

typedef struct Zone Zone;
typedef struct Origin Origin;

// A text under a name: an extra description, or a note.
typedef struct Passage {
    const char *name;
    const char *text;
} Passage;

// Each of the records below begins with one. Arrays are the record's own.
typedef struct Record {
    Vnum vnum;
    Origin *origin;
    Dialect dialect;
    const char *keywords;
    const char *name;
    const char *ground;
    const char *description; // a script's text
    Passage *extras;         // an array
    Passage *notes;          // an array
    struct Attachment {
        Vnum script;
        const char *when; // empty if the script says so itself
    } * scripts;          // an array
    bool used;            // a script is on something, or a shop is in a room
} Record;

enum { DOOR_COUNT = 10 };

typedef struct Doorway {
    int direction;
    const char *description;
    const char *keywords;
    int64_t kind; // 0 has no door; 2 and 4 cannot be picked
    Vnum key;
    Vnum to;
    int64_t state; // as a reset leaves it: open, closed or locked
} Doorway;

typedef struct OldRoom {
    Record record;
    Bits flags;
    int64_t sector;
    Doorway *ways; // an array
    json_t *spawns;
    const Record *shop;
} OldRoom;

typedef struct Dice {
    int64_t count;
    int64_t sides;
    int64_t bonus;
} Dice;

typedef struct OldMobile {
    Record record;
    Bits acts;
    Bits affects;
    Bits offences; // these two are ROM's
    Bits immunities;
    int64_t level;
    int64_t hitroll;
    int64_t armour; // 10 is none, and less is better
    int64_t magic_armour;
    Dice health;
    Dice damage;
    const char *attack; // its word, or NULL
    int64_t wealth;
    int64_t abilities[5]; // str, int, wis, dex and con; 0 where not given
    const char *special;  // the name of its procedure, or NULL
    struct OldShop *shop;
} OldMobile;

// The numbers that all the dialects share, and then those that are only ours.
typedef enum OldWare {
    WARE_LIGHT = 1,
    WARE_SCROLL,
    WARE_WAND,
    WARE_STAFF,
    WARE_WEAPON,
    WARE_TREASURE = 8,
    WARE_ARMOUR,
    WARE_POTION,
    WARE_CLOTHING,
    WARE_TRASH = 13,
    WARE_CONTAINER = 15,
    WARE_NOTE,
    WARE_DRINK,
    WARE_KEY,
    WARE_FOOD,
    WARE_MONEY,
    WARE_PEN,
    WARE_BOAT,
    WARE_FOUNTAIN = 100,
    WARE_FURNITURE,
    WARE_PILL,
    WARE_PORTAL,
    WARE_OTHER,
    WARE_UNKNOWN,
} OldWare;

enum { VALUE_COUNT = 5 };

typedef struct OldObject {
    Record record;
    OldWare ware;
    Bits flags;
    Bits wear;
    int64_t values[VALUE_COUNT];
    const char *words[VALUE_COUNT]; // where ROM has a word and not a number; or NULL
    int64_t pounds;
    int64_t cost;
    struct Apply {
        int64_t where;
        int64_t amount;
    } * applies;          // an array
    int64_t bearer_level; // the highest of any mobile that is given it, keepers aside
} OldObject;

typedef struct OldShop {
    Record record;
    Vnum keeper;
    OldWare *buys; // these three are arrays
    Vnum *sells;
    Vnum *rooms;     // none in an area file, where it trades wherever its keeper is put
    int64_t charges; // percentages of an object's cost
    int64_t pays;
} OldShop;

// No file has this command: it gives a mobile its special procedure.
enum { RESET_SPECIAL = '!' };

typedef struct Reset {
    char command;
    int64_t arguments[5]; // the first is Circle's flag for depending on the last reset
    size_t count;
    const char *word;
} Reset;

typedef struct OldHelp {
    const char *keywords;
    const char *text;
    bool staff;
} OldHelp;

// In the order of the files.
typedef enum SocialLine {
    SOCIAL_ACTOR_ALONE,
    SOCIAL_ALONE,
    SOCIAL_ACTOR_AT,
    SOCIAL_AT,
    SOCIAL_TARGET_AT,
    SOCIAL_NOT_FOUND,
    SOCIAL_ACTOR_AT_SELF,
    SOCIAL_AT_SELF,
    SOCIAL_LINES,
} SocialLine;

typedef struct OldSocial {
    const char *name;
    const char *lines[SOCIAL_LINES]; // NULL for none
} OldSocial;

// The character that begins a colour code.
typedef enum Colouring { COLOURING_NONE, COLOURING_BRACE = '{', COLOURING_AT = '@' } Colouring;

typedef struct Scanner Scanner;
typedef void FileReader(Scanner *scanner);

// One file.
struct Origin {
    const char *path;
    FileReader *reader;
    bool unlisted; // its folder has an index, which leaves it out
    Zone *zone;    // NULL until it has been read
    Dialect dialect;
    Colouring colouring;
    const char *title; // these two are its zone's, if it gives them
    const char *authors;
    int64_t levels[2];     // the least and the greatest that it is for; 0 if it does not say
    int64_t reset_minutes; // 0 if it does not say

    // Arrays.
    Record **records[SORT_COUNT];
    Reset *resets;
    OldHelp *helps;
    OldSocial *socials;

    json_t *losses; // by what was lost: [count, some numbers...]
};

// What becomes one area.
struct Zone {
    const char *id;
    Origin **files; // an array
    IdTable records[SORT_COUNT];
    int32_t reset_seconds;
};

struct DikuWorld {
    const char *encoding;
    iconv_t decoder;
    Arena arena;
    Origin **files; // both are arrays
    Zone **zones;
    Table files_by_path;
    Table zones_by_id;
    Table damaged;               // the ids of zones that a file has failed in
    Buffer absent;               // a line for each file that an index lists and a folder lacks
    IdTable records[SORT_COUNT]; // of all zones; the first to have a number keeps it
};

// Loops with `name` pointing to each of a zone's records of a sort.
#define EACH_RECORD(name, zone, sort)                                                             \
    EACH_OF (name##_entry, (zone)->records[sort].entries, id_table_count(&(zone)->records[sort])) \
        for (void *(name) = name##_entry->value; (name); (name) = NULL)

// losses.c: counts something that has not come across. The second also keeps a few of the numbers.
void lose(Origin *origin, const char *format, ...) PRINTF_LIKE(2);
void lose_number(Origin *origin, const char *what, Vnum number);

// Counts each flag. `names` has one for each bit, with "|" between: empty for one that we do not
// know, and "-" for one that has come across or means nothing here.
void lose_flags(Origin *origin, const char *what, Bits bits, const char *names);

// legacy.c. The file's own zone has first claim to a number. NULL if no file has it.
void *diku_find(const DikuWorld *diku, const Origin *from, Sort sort, Vnum vnum);

// How a definition in that zone refers to a record.
json_t *diku_reference(const Zone *from, const Record *record);
