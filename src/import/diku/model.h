// What the files say, in their own numbers. The readers fill these in; texts are in the arena.
#pragma once

#include "base/array.h"
#include "base/memory.h"
#include "base/table.h"
#include "content/kinds/direction.h"
#include "import/diku.h"

#include <iconv.h>
#include <jansson.h>
#include <sys/param.h>

typedef int64_t Vnum;
typedef uint64_t Bits;

#define BIT(place) ((Bits)1 << (place))

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return MAX(least, MIN(value, most));
}

typedef enum Dialect {
    DIALECT_MERC,
    DIALECT_ROM,
    DIALECT_SMAUG,
    DIALECT_CIRCLE,
    DIALECT_TBA
} Dialect;

static inline bool dialect_is_circle(Dialect dialect) {
    return dialect >= DIALECT_CIRCLE;
}

// Merc and SMAUG work out from the level what the others' files say.
static inline bool dialect_goes_by_level(Dialect dialect) {
    return dialect == DIALECT_MERC || dialect == DIALECT_SMAUG;
}

typedef enum RecordType {
    RECORD_ROOM,
    RECORD_MOBILE,
    RECORD_OBJECT,
    RECORD_SHOP,
    RECORD_SCRIPT, // a trigger, or a mobile program that has a number
    RECORD_QUEST,
    RECORD_TYPES,
} RecordType;

typedef struct Zone Zone;
typedef struct OldFile OldFile;

// A text under a name: an extra description, or a note.
typedef struct NamedText {
    const char *name;
    const char *text;
} NamedText;

// A script on a room, a mobile or an object.
typedef struct Attachment {
    Vnum script;      // of one that is a record of its own
    const char *text; // or else NULL
    const char *type; // these two are NULL for a trigger, which says them itself
    const char *argument;
    bool dormant; // until a script attaches it
} Attachment;

// A record's flags are words, in groups, and are the same words in every dialect. Whichever the
// conversion does not take are counted as lost.
typedef enum FlagGroup {
    FLAGS_OWN,
    FLAGS_AFFECT,
    FLAGS_WEAR,
    FLAGS_SKILL,
    FLAGS_IMMUNE,
    FLAGS_RESIST,
    FLAGS_WEAK,
    FLAGS_WEAPON
} FlagGroup;

typedef struct OldFlag {
    const char *name;
    FlagGroup group;
    bool taken;
} OldFlag;

// The start of every record. It owns its arrays.
typedef struct Record {
    Vnum vnum;
    OldFile *file;
    Dialect dialect;
    const char *keywords;
    const char *name;
    const char *ground;
    const char *description; // a script's text
    const char *special;     // the name of its procedure, or NULL
    OldFlag *flags;          // these four are arrays
    NamedText *extras;
    NamedText *notes;
    Attachment *scripts;
    bool used; // a script is on something, or a shop is in a room
} Record;

typedef struct OldScript {
    Record record;
    RecordType holder; // the rest is only for a trigger
    Bits types;
    int64_t number;
    const char *argument;
} OldScript;

typedef struct OldExit {
    Direction direction;
    const char *description;
    const char *keywords;
    bool door, pickproof, secret;
    Vnum key;
    Vnum to;
    int64_t state; // as a reset leaves it: open, closed or locked
} OldExit;

typedef struct OldRoom {
    Record record;
    const char *sector;
    int64_t healing[2]; // percentages, for hit points and mana
    OldExit *exits;     // an array
    json_t *spawns;
    struct OldMobile **residents; // an array, of each that a reset puts here
    struct OldObject **contents;  // likewise
    const Record *shop;
    json_t *keepers; // of a house, its owner's and guests' names, with spaces between; or NULL
} OldRoom;

typedef struct Dice {
    int64_t count;
    int64_t sides;
    int64_t bonus;
} Dice;

typedef struct OldMobile {
    Record record;
    int64_t alignment;
    int64_t level;
    int64_t thac0;
    int64_t hitroll;
    int64_t armour; // 100 is none, and less is better
    int64_t magic_armour;
    Dice health; // each is zeroed where the server goes by the level
    Dice mana;
    Dice damage;
    const char *attack; // its word, or NULL
    const char *sex;
    int64_t blows; // in a round, where the file says
    int64_t wealth;
    int64_t experience;
    int64_t abilities[5]; // str, int, wis, dex and con; 0 where not given
    struct OldShop *shop;
    struct OldRoom *home; // the first that a reset puts it in; or NULL
    int64_t loaded;       // how many the resets have put in rooms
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

enum { VALUE_COUNT = 6 };

typedef struct OldObject {
    Record record;
    ObjectType type;
    int64_t values[VALUE_COUNT];
    const char *words[VALUE_COUNT]; // where ROM has a word and not a number; or NULL
    int64_t level;
    int64_t timer;
    int64_t pounds;
    int64_t cost;
    struct Apply {
        int64_t where;
        int64_t amount;
    } * applies;          // an array
    int64_t holder_level; // the lowest of any mobile that comes with it, keepers aside; or 0
    bool sold;
    OldRoom *home;      // the first that a reset puts it in; or NULL
    json_t *variations; // the sources of players' copies that differ from it, by id; or NULL
} OldObject;

typedef struct OldShop {
    Record record;
    Vnum keeper;
    ObjectType *buys; // these three are arrays
    Vnum *sells;
    Vnum *rooms;     // none in an area file, where it trades wherever its keeper is put
    int64_t charges; // percentages of an object's cost
    int64_t pays;
    int64_t hours[2][2]; // when it opens and shuts, and for Circle when it does so again
} OldShop;

// tbaMUD's. Its name and description are the record's.
typedef struct OldQuest {
    Record record;
    const char *thanks;
    int64_t type;
    Vnum giver, target, previous, receiver, prize;
    int64_t level, count, points, gold, experience;
    bool repeats;
} OldQuest;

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
typedef enum Colouring {
    COLOURING_NONE,
    COLOURING_BRACE = '{',
    COLOURING_AT = '@',
    COLOURING_AMPERSAND = '&'
} Colouring;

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
    int64_t limits[2];     // likewise, of those who may come in
    int64_t reset_minutes; // 0 if it does not say
    const char *refills;   // as an area's field has it; or NULL
    const char *cut_short; // if it ends before its end mark, the error for that
    NamedText *notes;      // an array, of what is in no record and means nothing here

    // Each of these is an array, or a set of them.
    Record **records[RECORD_TYPES];
    Reset *resets;
    OldHelp *helps;
    OldSocial *socials;

    json_t *losses; // by what was lost: [count, examples...]
};

// What becomes one area.
struct Zone {
    const char *id;
    OldFile **files; // an array
    IdTable records[RECORD_TYPES];
    int32_t reset_seconds;
    const char *refills;
    json_t *area; // while it is being composed
};

struct DikuWorld {
    const char *encoding;
    iconv_t decoder;
    bool undecoded; // a file has not been in the encoding
    Arena arena;
    Arena rows;      // the words of the Rows of the file that is being read
    OldFile **files; // both are arrays
    Zone **zones;
    Table files_by_path;
    Table zones_by_id;
    Table damaged;                 // the ids of zones that a file has failed in
    const char *world_folder;      // the last that was added: Circle's `lib`, or one of areas
    json_t *remarks;               // lines for the report, on what has been assumed or is missing
    json_t *counts;                // of what has come across, by the words for it
    OldFile *elsewhere;            // stands for the files that are no area's, for its losses
    IdTable records[RECORD_TYPES]; // of all zones; the first to have a number keeps it

    // Set by diku_link.
    DikuTarget target;
    Zone *support;     // the area that has the scripts' libraries; NULL if there are no scripts
    json_t *libraries; // that area's `libraries`
    bool reads_values; // whether a script reads the values of objects
};

// Loops with `name` pointing to each of a zone's records of one type.
#define EACH_RECORD(name, zone, type)                                                             \
    EACH_OF (name##_entry, (zone)->records[type].entries, id_table_count(&(zone)->records[type])) \
        for (void *(name) = name##_entry->value; (name); (name) = NULL)

// report.c. Each counts something that has not come across; the others keep an example too.
void lose(OldFile *file, const char *format, ...) PRINTF_LIKE(2);
void lose_number(OldFile *file, const char *what, Vnum number);
void lose_example(OldFile *file, const char *what, const char *format, ...) PRINTF_LIKE(3);

// Tells the owner of something that is no loss.
void diku_remark(DikuWorld *diku, const char *format, ...) PRINTF_LIKE(2);

// flags.c. The first adds the flags of the set bits, as the record's dialect and type number them.
// The second adds words, which have spaces or "|" between.
void flags_add_bits(Record *record, RecordType type, FlagGroup group, Bits bits);
void flags_add_words(Record *record, FlagGroup group, const char *words);

// Whether it has any of some flags, which have "|" between. The second counts them as come across.
bool flag_has(const Record *record, FlagGroup group, const char *words);
bool flag_take(Record *record, FlagGroup group, const char *words);

// Counts those that are left as lost, and keeps them in a note.
void flags_finish(Record *record, const char *kind);

// model.c. Each returns the record with a number, or NULL. The second prefers the file's own zone.
void *diku_record(const DikuWorld *diku, RecordType type, Vnum vnum);
void *diku_find(const OldFile *from, RecordType type, Vnum vnum);

// The first returns a record's whole id, and the second what a definition from that file calls it.
json_t *record_id(const Record *record);
json_t *diku_reference(const OldFile *from, const Record *record);

// Returns the script that an attachment names by number, if that has been read; or else NULL.
const Record *attached_script(const Record *record, const Attachment *attached);

// Gives a record a trigger, unless it has that one.
void attach_once(Record *record, Attachment attachment);

// Keeps a text in the notes of a record; or with NULL, of the file's area.
void diku_note(OldFile *file, Record *record, const char *title, const char *text);

// Returns the definition of the game that the areas are for, or NULL.
const Definition *diku_game_has(const DikuWorld *diku, Kind kind, const char *id);

// Returns the room where the game begins; or NULL.
OldRoom *start_room(const DikuWorld *diku);

// Each returns text in the arena: that of a buffer, which is freed; and formatted text.
const char *diku_keep(DikuWorld *diku, Buffer *text);
const char *diku_printf(DikuWorld *diku, const char *format, ...) PRINTF_LIKE(2);

// meanings.c. Each returns the type with that number, or named by the text's first word.
ObjectType type_numbered(int64_t number, Dialect dialect);
ObjectType type_named(const char *text);

// Returns the id of our item type for one of theirs; NULL if it needs none.
const char *type_id(ObjectType type);

Direction direction_numbered(int64_t number, Dialect dialect);
const char *sector_numbered(int64_t number, Dialect dialect);

// Each returns the word for an attack; the id of that word's verbs, or NULL; and its element.
const char *attack_numbered(int64_t number, Dialect dialect);
const char *attack_verbs(const char *word);
const char *attack_element(const char *word);

const char *liquid_numbered(int64_t number);

// spells.c. Returns the name of a spell or a skill; NULL for a number that the stock servers lack.
const char *spell_numbered(int64_t number, Dialect dialect);

// Returns the game's skill, state or element of that name, or the nearest; NULL if it has none.
const Definition *skill_like(DikuWorld *diku, const char *name);
const Definition *state_like(DikuWorld *diku, const char *name);
const Definition *element_like(DikuWorld *diku, const char *name);

// A list is a text with "|" between its entries. Each of these returns the entry at a place, in the
// arena. Where there is none, the first returns "", and the second "bit 7" or the like.
const char *list_entry(DikuWorld *diku, const char *list, int64_t place);
const char *bit_name(DikuWorld *diku, const char *list, int place);

// Whether a list has an entry, in any letter case.
bool list_has(const char *list, const char *entry);

// Of rows that pair a list with a value, returns the first value for an entry; or NULL.
const char *list_lookup(const char *const (*rows)[2], size_t count, const char *entry);
