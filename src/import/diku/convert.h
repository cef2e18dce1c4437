// Turning records into the sources of definitions.
#pragma once

#include "model.h"

#include <sys/param.h>

enum { PICK = 20 }; // the `pick` of any lock that can be picked

// Adds a source to the zone's area, and takes it. False if the id is in use, and that one stays.
bool zone_put(Zone *zone, const char *section, const char *id, json_t *source);

// Returns the reference to what a file names; or NULL, once it is counted under `lost`.
json_t *refer(OldFile *from, RecordType type, Vnum vnum, const char *lost);

// Returns the reference to a lock's key; NULL if it has none, or that is outside the import.
json_t *refer_to_key(OldFile *from, Vnum key);

// Sets a field and takes the value, but leaves out one that is NULL, false, zero or empty.
void put(json_t *object, const char *name, json_t *value);

void append_if(json_t *list, bool wanted, const char *word);

// Returns the list or the object under a name, which is made if need be.
json_t *list_in(json_t *object, const char *name);
json_t *object_in(json_t *object, const char *name);

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return MAX(least, MIN(value, most));
}

// Returns a sum of money, with one bronze for each of their coins; NULL for none.
json_t *coins(int64_t amount);

// Returns "2d6" or the like; NULL if the dice roll nothing.
json_t *dice_formula(int64_t count, int64_t sides);

// prose.c. Colour codes become markup, and anything past a limit is cut off and counted.
// The first joins lines that were only broken to fit a screen, and the second leaves them.
json_t *prose_text(OldFile *file, const char *text);
json_t *prose_verbatim(OldFile *file, const char *text);
json_t *prose_line(OldFile *file, const char *text);

// A list of words, in lower case and without quotes or colours; and the same with spaces between.
json_t *prose_keywords(OldFile *file, const char *text);
json_t *prose_key(OldFile *file, const char *text);

// Returns an id made of a text's letters and digits; or `otherwise`, if it has none.
const char *prose_id(const OldFile *file, const char *text, const char *otherwise);

// A source begins with its name, keywords and descriptions, and finishes with extras and notes.
json_t *source_begin(Record *record, const char *nameless);
void source_finish(Record *record, json_t *source);

// Adds an entry to "extras" or "notes", and takes its key and text. A repeated key gets a number.
void source_add_extra(OldFile *file, json_t *source, const char *field, json_t *key, json_t *text);

// Adds a script's title and text as a note.
void source_add_script(json_t *source, Record *script, const char *when);

json_t *convert_room(void *record);
json_t *convert_mobile(void *record);
json_t *convert_object(void *record);
json_t *convert_shop(void *record);
void convert_help_and_socials(OldFile *file);
