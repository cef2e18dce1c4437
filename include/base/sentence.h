// Sentences: how all that players read is written.
//
//     sentence_add(out, "$1 $1(egg is|eggs are) warm, in $2.", count, &incubators);
//
// A template is a whole sentence in builders' markup, so that it can be translated. Its arguments
// are only ever shown: none is read as a template or as markup.
//
//   $1 to $9      an argument: text, a Buffer *, a whole number, a Phrases *, or an `arg_`
//   $1(one|more)  the first if that number, or the length of that list, is 1; else the second
//   $$            a dollar sign
//
// The template is translated as it is written, and so is each `const char *` that is an argument,
// unless the template has it between single quotes, as something typed. A `char *` or a Buffer
// never is. A translation has further codes, for grammar; see docs/languages.md.
//
// `make lint` checks each template against its arguments, and `make pot` lists the templates.
#pragma once

#include "language.h"

#include <stdbool.h>
#include <stdint.h>

// A list that is written as "a, b and c". Zeroed, it is empty. A sentence that has it frees it.
typedef struct Phrases {
    Buffer earlier;
    Buffer latest;
    size_t count;
    bool alternatives;     // so it is "a, b or c"
    const char *separator; // if set, all that is between them: for details that each stand alone
} Phrases;

// Begins a phrase, and returns where to write it.
Buffer *phrases_next(Phrases *phrases);

// Appends the list. False if it was empty.
bool phrases_finish(Phrases *phrases, Buffer *out);

// Appends a NULL-ended list as "a, b or c".
void phrases_add_choices(Buffer *out, const char *const *words);

typedef struct Argument {
    void (*add)(const struct Argument *argument, Buffer *out); // NULL ends a list of them
    const void *subject;
    int64_t number;
    double real;
    const void *context;
    Phrases *list;
    Buffer *taken;
    const char *group; // if set, `subject` is a text that is first translated, in this group
    const char *form;  // of that translation, unless the template asks for another; or NULL
    const char *tags;  // for a translation to choose by, unless it has its own; or NULL
} Argument;

// A buffer's text. Like a Phrases, the buffer is freed once the sentence is written.
Argument arg_taken(Buffer *buffer);

// A name with a capital, to begin a line of a screen.
Argument arg_capital(const char *text);

// A text or a template that is translated in a group, as the same words mean something else in
// none.
Argument arg_in(const char *group, const char *text);

// The start of a text, in at most so many bytes; and an id as words, "left wrist".
Argument arg_clipped(const char *text, size_t most);
Argument arg_spaced(const char *id);
Argument arg_type(const char *id); // likewise, for a type's

// A number with its sign, "+3"; and one with a fraction, "1.5".
Argument arg_signed(int64_t number);
Argument arg_real(double number);

// ARGUMENT chooses among these.
Argument arg_text(const char *text);
Argument arg_verbatim(const char *text);
Argument arg_buffer(const Buffer *buffer);
Argument arg_number(int64_t number);
Argument arg_size(size_t number);
Argument arg_list(Phrases *list);
Argument arg_itself(Argument argument);

// clang-format off
#define ARGUMENT(value) _Generic((value), \
    char *: arg_verbatim, const char *: arg_text, Buffer *: arg_buffer, const Buffer *: arg_buffer, \
    size_t: arg_size, Phrases *: arg_list, Argument: arg_itself, default: arg_number)(value)
#define ARGUMENTS_1(a) ARGUMENT(a)
#define ARGUMENTS_2(a, ...) ARGUMENT(a), ARGUMENTS_1(__VA_ARGS__)
#define ARGUMENTS_3(a, ...) ARGUMENT(a), ARGUMENTS_2(__VA_ARGS__)
#define ARGUMENTS_4(a, ...) ARGUMENT(a), ARGUMENTS_3(__VA_ARGS__)
#define ARGUMENTS_5(a, ...) ARGUMENT(a), ARGUMENTS_4(__VA_ARGS__)
#define ARGUMENTS_6(a, ...) ARGUMENT(a), ARGUMENTS_5(__VA_ARGS__)
#define ARGUMENTS_7(a, ...) ARGUMENT(a), ARGUMENTS_6(__VA_ARGS__)
#define ARGUMENTS_8(a, ...) ARGUMENT(a), ARGUMENTS_7(__VA_ARGS__)
#define ARGUMENTS_9(a, ...) ARGUMENT(a), ARGUMENTS_8(__VA_ARGS__)
#define ARGUMENTS_BY_COUNT(a, b, c, d, e, f, g, h, i, count, ...) ARGUMENTS_##count
// clang-format on

// A list of up to nine values, which lasts as long as the block that it is in.
#define ARGUMENTS(...)                                                                             \
    ((const Argument[]){ARGUMENTS_BY_COUNT(__VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1, )(__VA_ARGS__), \
                        {0}})

// Appends a sentence: sentence_add(out, template, arguments...).
#define sentence_add(out, ...) sentence_write(out, ARGUMENTS(__VA_ARGS__))

// Replaces a phrase with one that has it as $1: sentence_wrap(deed, "sometimes $1").
#define sentence_wrap(phrase, ...) sentence_rewrite(phrase, ARGUMENTS(__VA_ARGS__))
void sentence_rewrite(Buffer *phrase, const Argument *sentence);

// Appends a sentence from an ARGUMENTS list, of which the first is the template.
void sentence_write(Buffer *out, const Argument *sentence);

// A sentence within another, which may be written any number of times, and so has nothing to free.
Argument arg_sentence(const Argument *sentence);

// Writes a name into an empty buffer in no language, and composes its translations.
void sentence_compose(Buffer *name, const Argument *sentence);

// Writes a name in no language, to be stored. `first` is the template's $1 if `last` is its $2.
void stored_name_write(Buffer *name, const char *template, const char *first, const char *last);

// Composes the translations of a stored name, if it was written from that template and `first`.
void stored_name_compose(const char *name, const char *template, const char *first);

// A text for readers of any language, which is written in each that is in use. Zeroed, it is empty.
typedef struct Story {
    struct StoryVersion {
        const Language *language;
        Buffer text;
    } * versions; // an array, of which the first is untranslated
} Story;

#define story_add(story, ...) story_write(story, arg_sentence(ARGUMENTS(__VA_ARGS__)))
void story_write(Story *story, Argument part);

// Returns it in the language that is being written.
const char *story_text(const Story *story);
void story_free(Story *story);

// What the codes of a template stand for.
typedef struct Filling {
    const Argument *arguments; // or NULL
    // For a message, which has letters for codes too. One that means nothing has no `add`.
    Argument (*letter)(const void *context, char code);
    const void *context;
    const char *group; // of the template, or NULL
    bool own;          // so "$(first|second)" is the first
} Filling;

// Appends a template that is already styled. A code that means nothing stays as it is written.
void template_fill(Buffer *out, const char *template, const Filling *filling);

// Whether a translation, as it is written, has the codes of its original. If not, appends why.
bool template_agrees(const char *original, const char *translation, Buffer *why);
