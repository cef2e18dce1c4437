// UTF-8 text.
//
// What people type is matched folded: without its letter case, accents or Unicode form, and with
// plain quotes, dashes and spaces for the typographic ones that devices put in.
#pragma once

#include "buffer.h"

#include <stdbool.h>
#include <stdint.h>

// Reads one character and steps past it. A byte that is not UTF-8 reads as U+FFFD.
int32_t text_next(const char **cursor);
void text_add_character(Buffer *out, int32_t character);

bool text_is_valid(const char *text);

// Whether a character would command a terminal, or reorder the text round it, instead of showing.
bool text_is_control(int32_t character);

// Appends `text` without its control characters; a tab becomes a space.
void text_add_printable(Buffer *out, const char *text);
void text_add_lower(Buffer *out, const char *text);

// Each appends a text folded; the second keeps its accents.
void text_add_folded(Buffer *out, const char *text);
void text_add_accented(Buffer *out, const char *text);

// Appends a text with a plain space for each space of another sort.
void text_add_plain_spaces(Buffer *out, const char *text);

// Whether, folded, two texts are the same; or a text begins with what was typed; or has it.
bool text_equal(const char *one, const char *other);
bool text_begins(const char *text, const char *typed);
bool text_contains(const char *text, const char *typed);

// Finds what was typed in a text: just as it is if it is there, or else folded. Returns where it
// starts and sets its length there; or NULL.
const char *text_find(const char *text, const char *typed, size_t *length);

// Whether a text starts with a fixed word, its ASCII in any case, which the caller can then step
// past.
bool text_starts_with(const char *text, const char *prefix);

// If a text starts with words in quotes of any style, replaces `words` with those, and returns what
// follows the closing quote. Otherwise NULL. An apostrophe within a word closes nothing.
const char *text_read_quoted(const char *text, Buffer *words);

// Whether some words are in a text, folded, with no letter or digit joined to either end.
bool text_has_word(const char *text, const char *word);

// The length in bytes of the longest start of `text` that is within `most` and ends a character.
int text_clip(const char *text, size_t most);

// Both arguments for "%.*s". A fixed precision counts bytes, and could cut a character in two.
// `text` is evaluated twice.
#define CLIPPED(text, most) text_clip(text, most), (text)

const char *text_skip_spaces(const char *text);

// Removes the spaces at both ends, in place.
char *text_trim(char *text);

// Replaces `word` with the next word and steps past it and the spaces after; false at the end.
bool text_next_word(const char **cursor, Buffer *word);

// Reads a whole text as a decimal integer; if it is none, `value` is left as it was.
bool text_to_integer(const char *text, int64_t *value);

// Returns the place of `word` in a NULL-ended list, or -1.
int text_index(const char *const *words, const char *word);

// Appends an id as words: "left_wrist" is "left wrist".
void text_add_spaced(Buffer *out, const char *id);

// Whether a phrase follows "an" rather than "a", going by its first letter.
bool text_takes_an(const char *phrase);

// Appends a verb as said of someone else: "drinks", "pushes", "studies".
void text_add_third_person(Buffer *out, const char *verb);

// Whether a text begins with a character of a script that has no spaces between its words.
bool text_is_unspaced(const char *text);
