// Players' names, in any alphabet.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// In letters, not counting their accents and vowel signs; and in bytes.
enum { NAME_SHORTEST = 2, NAME_LONGEST = 16, NAME_BYTES = 96 };

// Letters in Unicode's composed form, of which only the first is a capital.
typedef struct Name {
    char text[NAME_BYTES + 1];
} Name;

// Reads a name as typed. The error is a sentence for whoever typed it.
bool name_parse(const char *typed, Name *name, Error *error);

// Whether a name is of one script, by Unicode's rule, in which Japanese and Korean are each one;
// and has none of the Latin letters that only phonetics uses.
bool name_is_of_one_script(const Name *name);

// A name is compared as it is shown, where "Tom" is like "Torn"; and in capitals, where it is like
// the Cyrillic "Том", whose small letters are small capitals.
typedef enum NameCase { NAME_AS_SHOWN, NAME_IN_CAPITALS, NAME_CASES } NameCase;

// Appends a text that is the same for names that fold to one another or look alike. The second is
// Unicode's skeleton (UTS 39), so it can change with name_likeness_version.
void name_add_likeness(const char *name, NameCase name_case, Buffer *out);
const char *name_likeness_version(void);
