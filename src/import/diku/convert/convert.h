// Turning records into the sources of definitions.
#pragma once

#include "import/diku/model.h"

// Whether the areas are for the family's own rules.
static inline bool has_family_rules(const OldFile *file) {
    return file->diku->target.family_rules;
}

// The `pick` of any lock that can be picked.
static inline json_t *pick_of(const OldFile *file) {
    return json_integer(has_family_rules(file) ? 1 : 20);
}

// Adds a source to the zone's area, and takes it. False if the id is in use, and that one stays.
bool zone_put(Zone *zone, const char *section, const char *id, json_t *source);

// Returns the reference to what a file names; or NULL, once it is counted under `lost`.
json_t *refer(OldFile *from, RecordType type, Vnum vnum, const char *lost);

// Returns the reference to a lock's key; NULL if it has none, or that is outside the import.
json_t *refer_to_key(OldFile *from, Vnum key);

// Sets a field and takes the value, but leaves out one that is NULL, false, zero or empty.
void put(json_t *object, const char *name, json_t *value);

// Each appends a word to a list: if it is wanted; and unless it is there.
void append_if(json_t *list, bool wanted, const char *word);
void append_once(json_t *list, const char *word);

// Returns the list or the object under a name, which is made if need be.
json_t *list_in(json_t *object, const char *name);
json_t *object_in(json_t *object, const char *name);

// Returns an amount of the old game's least coin as money; NULL for none. The second names it.
json_t *coins(const DikuWorld *diku, int64_t amount);
const char *coin_name(const DikuWorld *diku);

enum { MOST_DICE = 100, MOST_SIDES = 1000 };

// Returns "2d6" or the like, or NULL for no dice. Past the most that a formula can roll, it is one
// die times the count, which has the same range and average.
json_t *dice_formula(int64_t count, int64_t sides);

// Returns that second form, however few the dice are.
json_t *multiplied_die_formula(int64_t count, int64_t sides);

// prose.c. Colour codes become markup, and anything past a limit is cut off and counted.
// The first joins lines that were only broken to fit a screen, and the second leaves them.
json_t *prose_text(OldFile *file, const char *text);
json_t *prose_verbatim(OldFile *file, const char *text);
json_t *prose_line(OldFile *file, const char *text);

// Returns a text without its colour codes, in the arena.
const char *prose_colourless(OldFile *file, const char *text);

// A list of words, in lower case and without quotes or colours; and the same with spaces between.
json_t *prose_keywords(OldFile *file, const char *text);
json_t *prose_key(OldFile *file, const char *text);

// Returns an id made of a text's letters and digits; or `otherwise`, if it has none.
const char *prose_id(const OldFile *file, const char *text, const char *otherwise);

// A source begins with its name, keywords and descriptions. It finishes with extras, scripts, what
// its special procedure offers, and notes.
json_t *source_begin(Record *record, const char *nameless);
void source_finish(Record *record, RecordType type, json_t *source);
void source_add_notes(OldFile *file, const NamedText *notes, json_t *source);

// Adds an entry to "extras" or "notes", and takes its key and text. A repeated key gets a number.
void source_add_extra(OldFile *file, json_t *source, const char *field, json_t *key, json_t *text);

// Appends a word to a list under a name, unless it is there.
void source_add_word(json_t *source, const char *field, const char *word);

// traits.c. Adds a mobile's or an item's immunities and resistances, and under `field` its affects.
void add_traits(Record *record, const char *field, json_t *source);

// Adds to an attack the verbs and the element for one of their words, such as "slash".
void add_attack_type(const Record *record, const char *word, json_t *attack);

// Returns the id of the game's slot for one of their wear locations, from 0 for a light; or NULL.
const char *slot_numbered(const DikuWorld *diku, int64_t place);

// resets.c. Fills the rooms' spawns, and tells shops and doors of their resets.
void resets_follow(DikuWorld *diku);

// specials.c. Adds the services, personality or spells that stand for a record's special procedure.
void add_special(Record *record, RecordType type, json_t *source);

// items.c. The first works out what the files leave to the level. The second returns the whole id
// of a player's copy of an object: the object's, or that of a variation with the copy's changes.
void objects_fill_in(DikuWorld *diku);
json_t *object_variation(OldObject *original, OldObject *copy);

// mobile_stats.c. Adds its stats, its attack and its experience.
void add_mobile_stats(OldMobile *mobile, json_t *source);

// Each returns the source of a record; a quest's is NULL if it cannot be done here.
json_t *convert_room(void *record);
json_t *convert_mobile(void *record);
json_t *convert_object(void *record);
json_t *convert_shop(void *record);
json_t *convert_quest(void *record);
void convert_help_and_socials(OldFile *file);

bool record_is_board(const Record *record);
