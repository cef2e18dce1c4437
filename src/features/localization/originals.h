// All that there is to translate, for a template or to measure a language by.
#pragma once

#include "base/language.h"
#include "content/content.h"
#include "content/field.h"

// The parts of a game that are not areas.
#define PART_SERVER "server"
#define PART_DATA "data"
#define PART_STAFF "staff" // the game-wide help that players cannot read

typedef struct Original {
    const char *group;
    const char *text; // styled
    const char *note; // where it is from; NULL if it is in the server's own template
} Original;

// Zeroed, it is empty.
typedef struct Originals {
    Original *list; // an array, in which none comes twice
    Table seen;     // by group and text
    Arena arena;
} Originals;

// Adds those of the server: the sentences of a .pot file, and what its tables have.
bool originals_add_server(Originals *originals, const char *template, Error *error);

// Adds those of an area or, for NULL, of what is game-wide; and then only those for staff, or only
// the others.
void originals_add_content(Originals *originals, const Content *content, const Definition *area,
                           bool staff);

// Forgets all but the first so many.
void originals_rewind(Originals *originals, size_t count);
void originals_free(Originals *originals);

typedef struct FieldText {
    const char *field;
    const char *text; // the definition's own copy
} FieldText;

// Adds to an array those of a definition's texts that are shown and not typed.
void originals_add_fields(const Definition *definition, FieldText **texts);
