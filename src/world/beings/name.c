#include "world/beings/name.h"

#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>
#include <utf8proc.h>

enum { MOST_MARKS = 3 }; // on one letter

static bool is_letter(int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

static bool is_mark(int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
}

static void add_capitalized(Buffer *out, const char *text) {
    if (*text) {
        text_add_character(out, utf8proc_totitle(text_next(&text)));
    }
    text_add_lower(out, text);
}

// Returns how many letters a text has; 0 if it has anything else, or anything that cannot be seen.
static size_t count_letters(const char *text) {
    size_t letters = 0;
    size_t marks = MOST_MARKS;
    while (*text) {
        const int32_t character = text_next(&text);
        marks = is_letter(character) ? 0 : marks + 1;
        if (utf8proc_get_property(character)->ignorable ||
            (marks > 0 && (!is_mark(character) || marks > MOST_MARKS))) {
            return 0;
        }
        letters += marks == 0;
    }
    return letters;
}

bool name_parse(const char *typed, Name *name, Error *error) {
    char *composed = strlen(typed) <= (size_t)2 * NAME_BYTES
                         ? (char *)utf8proc_NFKC((const uint8_t *)typed)
                         : NULL;
    Buffer spelt = {0};
    add_capitalized(&spelt, composed ? composed : "");
    const size_t letters = count_letters(buffer_text(&spelt));
    const bool good =
        letters >= NAME_SHORTEST && letters <= NAME_LONGEST && spelt.length <= NAME_BYTES;
    if (good) {
        *name = (Name){{0}};
        memcpy(name->text, spelt.bytes, spelt.length);
    }
    free(composed);
    buffer_free(&spelt);
    if (!good) {
        return error_sentence(error, "A name is $1 to $2 letters, of any one alphabet.",
                              NAME_SHORTEST, NAME_LONGEST);
    }
    return true;
}

// It is made at its first use, and lasts as long as the program.
static const USpoofChecker *spoof_checker(void) {
    static USpoofChecker *checker;
    if (!checker) {
        UErrorCode status = U_ZERO_ERROR;
        checker = uspoof_open(&status);
        uspoof_setChecks(checker, USPOOF_INVISIBLE, &status);
        uspoof_setRestrictionLevel(checker, USPOOF_SINGLE_SCRIPT_RESTRICTIVE);
        assert(U_SUCCESS(status));
    }
    return checker;
}

bool name_is_of_one_script(const Name *name) {
    UErrorCode status = U_ZERO_ERROR;
    const USet *usual = uspoof_getRecommendedSet(&status);
    for (const char *rest = name->text; *rest;) {
        const int32_t character = text_next(&rest);
        if (uscript_getScript(character, &status) == USCRIPT_LATIN &&
            !uset_contains(usual, character)) {
            return false;
        }
    }
    return uspoof_checkUTF8(spoof_checker(), name->text, -1, NULL, &status) == 0 &&
           U_SUCCESS(status);
}

// The capital is put back, as it is part of how a name looks: "Ian" is not like "Lan".
void name_add_likeness(const char *name, NameCase name_case, Buffer *out) {
    Buffer folded = {0};
    Buffer shown = {0};
    text_add_folded(&folded, name);
    if (name_case == NAME_AS_SHOWN) {
        add_capitalized(&shown, buffer_text(&folded));
    }
    for (const char *rest = buffer_text(&folded); name_case == NAME_IN_CAPITALS && *rest;) {
        text_add_character(&shown, utf8proc_toupper(text_next(&rest)));
    }
    char skeleton[16 * NAME_BYTES];
    UErrorCode status = U_ZERO_ERROR;
    const int32_t length = uspoof_getSkeletonUTF8(spoof_checker(), 0, buffer_text(&shown), -1,
                                                  skeleton, sizeof skeleton, &status);
    buffer_append(out, skeleton, U_SUCCESS(status) ? (size_t)length : 0);
    buffer_free(&folded);
    buffer_free(&shown);
}

const char *name_likeness_version(void) {
    return U_UNICODE_VERSION;
}
