// Turning records into the sources of definitions.
#pragma once

#include "model.h"

// The area that is being composed.
typedef struct Making {
    DikuWorld *diku;
    Zone *zone;
    json_t *sections; // an object of objects
} Making;

// Takes the source. False if the id is taken, and that one stays.
bool making_put(Making *making, const char *section, const char *id, json_t *source);

// The reference to what a file names; or NULL, once it is counted under `lost`.
json_t *making_refer(const Making *making, Origin *from, Sort sort, Vnum vnum, const char *lost);

// Takes the value, and leaves out one that is NULL, zero or empty.
void put(json_t *object, const char *name, json_t *value);

// The list or the object under a name, which is made if need be.
json_t *list_in(json_t *object, const char *name);
json_t *object_in(json_t *object, const char *name);

static inline int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

// One of their coins is one bronze. NULL for none.
json_t *coins(int64_t amount);

// NULL if they roll nothing.
json_t *dice_formula(int64_t count, int64_t sides);

// Fills an empty buffer with an id made of a text's letters and digits, if it has any.
void id_of(const char *text, Buffer *id);

// prose.c. Colour codes become markup, and anything past a limit is cut off and counted.
// The first joins lines that were only broken to fit a screen, and the second keeps them as they
// are.
json_t *prose_text(Origin *origin, const char *text);
json_t *prose_verbatim(Origin *origin, const char *text);
json_t *prose_line(Origin *origin, const char *text);

// A list of words, in lower case and without quotes or colours; and the same with spaces between.
json_t *prose_keywords(Origin *origin, const char *text);
json_t *prose_key(Origin *origin, const char *text);

// The name and keywords, the line in a room and the description; and the extras, with any notes.
json_t *thing_begin(Record *record, const char *nameless);
void thing_add_extra(Origin *origin, json_t *source, const char *field, json_t *key, json_t *text);
void thing_complete(const Making *making, Record *record, json_t *source);

// As a note: its title, and its text.
void thing_add_script(json_t *source, Record *script, const char *when);

json_t *convert_room(Making *making, void *record);
json_t *convert_mobile(Making *making, void *record);
json_t *convert_object(Making *making, void *record);
json_t *convert_shop(Making *making, void *record);
void convert_talk(Making *making, Origin *origin);

// resets.c: gives rooms their spawns, shops and doors' states, and shops their goods.
void resets_follow(DikuWorld *diku);
