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
// `make lint` checks each template against its arguments, and `make pot` lists the templates.
#pragma once

#include "buffer.h"

#include <stdbool.h>
#include <stdint.h>

// Marks words for xgettext where they are not themselves the template in a call.
#define N_(words) words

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
} Argument;

// A buffer's text. Like a Phrases, the buffer is freed once the sentence is written.
Argument arg_taken(Buffer *buffer);

// A name with a capital, to begin a line of a screen.
Argument arg_capital(const char *text);

// The start of a text, in at most so many bytes; and an id as words, "left wrist".
Argument arg_clipped(const char *text, size_t most);
Argument arg_spaced(const char *id);

// A number with its sign, "+3"; and one with a fraction, "1.5".
Argument arg_signed(int64_t number);
Argument arg_real(double number);

// ARGUMENT chooses among these.
Argument arg_text(const char *text);
Argument arg_buffer(const Buffer *buffer);
Argument arg_number(int64_t number);
Argument arg_size(size_t number);
Argument arg_list(Phrases *list);
Argument arg_itself(Argument argument);

// clang-format off
#define ARGUMENT(value) _Generic((value), \
    char *: arg_text, const char *: arg_text, Buffer *: arg_buffer, const Buffer *: arg_buffer, \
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

// Appends what the code after a "$" stands for, and returns what follows it. A code that means
// nothing stays as it is written. `arguments` may be NULL.
const char *sentence_add_code(Buffer *out, const char *code, const Argument *arguments);

// Appends one side of "(first|second)", where "(second)" has no first; returns what follows it.
const char *sentence_add_choice(Buffer *out, const char *bracket, bool first);
