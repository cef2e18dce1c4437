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

typedef enum RecordType {
    RECORD_ROOM,
    RECORD_MOBILE,
    RECORD_OBJECT,
    RECORD_SHOP,
    RECORD_SCRIPT, // a trigger, or a mobile program
    RECORD_TYPES,
} RecordType;

typedef struct Zone Zone;
typedef struct OldFile OldFile;

// A text under a name: an extra description, or a note.
typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

// The start of every room, mobile, object and shop, and the whole of a script. It owns its arrays.
typedef struct Record {
    Vnum vnum;
    OldFile *file;
    Dialect dialect;
    const char *keywords;
    const char *name;
    const char *ground;
    const char *description; // a script's text
    NamedText *extras;       // an array
    NamedText *notes;        // an array
    struct Attachment {
        Vnum script;
        const char *when; // empty if the script says so itself
    } * scripts;          // an array
    bool used;            // a script is on something, or a shop is in a room
} Record;

enum { EXIT_COUNT = 10 };

typedef struct OldExit {
    int direction;
    const char *description;
    const char *keywords;
    int64_t kind; // 0 has no door; 2 and 4 cannot be picked
    Vnum key;
    Vnum to;
    int64_t state; // as a reset leaves it: open, closed or locked
} OldExit;

typedef struct OldRoom {
    Record record;
    Bits flags;
    int64_t sector;
    OldExit *exits; // an array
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
    int64_t loaded; // how many the resets have put in rooms
} OldMobile;

// Up to OBJECT_BOAT, these are the numbers that all the dialects share.
typedef enum ObjectType {
    OBJECT_LIGHT = 1,
    OBJECT_SCROLL,
    OBJECT_WAND,
    OBJECT_STAFF,
    OBJECT_WEAPON,
    OBJECT_TREASURE = 8,
    OBJECT_ARMOUR,
    OBJECT_POTION,
    OBJECT_CLOTHING,
    OBJECT_TRASH = 13,
    OBJECT_CONTAINER = 15,
    OBJECT_NOTE,
    OBJECT_DRINK,
    OBJECT_KEY,
    OBJECT_FOOD,
    OBJECT_MONEY,
    OBJECT_PEN,
    OBJECT_BOAT,
    OBJECT_FOUNTAIN,
    OBJECT_FURNITURE,
    OBJECT_PILL,
    OBJECT_PORTAL,
    OBJECT_OTHER,
    OBJECT_UNKNOWN,
} ObjectType;

enum { VALUE_COUNT = 5 };

typedef struct OldObject {
    Record record;
    ObjectType type;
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
    int64_t holder_level; // the highest of any mobile that is given it, keepers aside
} OldObject;

typedef struct OldShop {
    Record record;
    Vnum keeper;
    ObjectType *buys; // these three are arrays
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

// A social's lines, in the order that the files have them.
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

struct OldFile {
    DikuWorld *diku;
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

    // Each of these is an array, or a set of them.
    Record **records[RECORD_TYPES];
    Reset *resets;
    OldHelp *helps;
    OldSocial *socials;

    json_t *losses; // by what was lost: [count, some numbers...]
};

// What becomes one area.
struct Zone {
    const char *id;
    OldFile **files; // an array
    IdTable records[RECORD_TYPES];
    int32_t reset_seconds;
    json_t *area; // while it is being composed
};

struct DikuWorld {
    const char *encoding;
    iconv_t decoder;
    Arena arena;
    OldFile **files; // both are arrays
    Zone **zones;
    Table files_by_path;
    Table zones_by_id;
    Table damaged;                 // the ids of zones that a file has failed in
    Buffer absent;                 // a line for each file that an index lists and a folder lacks
    IdTable records[RECORD_TYPES]; // of all zones; the first to have a number keeps it
};

// Loops with `name` pointing to each of a zone's records of one type.
#define EACH_RECORD(name, zone, type)                                                             \
    EACH_OF (name##_entry, (zone)->records[type].entries, id_table_count(&(zone)->records[type])) \
        for (void *(name) = name##_entry->value; (name); (name) = NULL)

// losses.c. Each counts something that has not come across; the second keeps a few vnums too.
void lose(OldFile *file, const char *format, ...) PRINTF_LIKE(2);
void lose_number(OldFile *file, const char *what, Vnum number);

// Counts each flag that is set as a loss. `names` has one for each bit, with "|" between: empty for
// one that we do not know, and "-" for one that has come across or means nothing here.
void lose_flags(OldFile *file, const char *what, Bits bits, const char *names);

// model.c. Returns the record with that number, first in the file's own zone; or NULL.
void *diku_find(const OldFile *from, RecordType type, Vnum vnum);

// Returns the reference by which a definition from that file names a record.
json_t *diku_reference(const OldFile *from, const Record *record);

// Returns formatted text, which is kept in the arena.
const char *diku_printf(DikuWorld *diku, const char *format, ...) PRINTF_LIKE(2);

// meanings.c. Each returns the type with that number, or named by the text's first word.
ObjectType type_numbered(int64_t number, Dialect dialect);
ObjectType type_named(const char *text);

// Returns the id of our item type for one of theirs; NULL if it needs none.
const char *type_id(ObjectType type);

// The first returns the word for an attack; the second, the id of that word's verbs, or NULL.
const char *attack_numbered(int64_t number, Dialect dialect);
const char *attack_verbs(const char *word);

const char *liquid_numbered(int64_t number);

typedef struct OldSpell {
    const char *names; // with "|" between
    int16_t merc;      // the number of the first; 0 for none
    int16_t circle;
    const char *ours;      // a spell's id, or NULL
    const char *swallowed; // if it is hostile: the state that it causes, or "" if it only hurts
} OldSpell;

// Finds a spell by its name, or by its number if that is NULL. NULL if we have nothing like it.
const OldSpell *spell_find(const char *name, int64_t number, Dialect dialect);

// Whether a list with "|" between its entries has this one, in any letter case.
bool list_has(const char *list, const char *entry);
