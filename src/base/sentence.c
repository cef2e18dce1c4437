#include "base/sentence.h"

#include "base/styled.h"
#include "base/text.h"

#include <string.h>

Buffer *phrases_next(Phrases *phrases) {
    if (phrases->count > 1) {
        buffer_add(&phrases->earlier,
                   translate(phrases->separator ? phrases->separator : N_(", ")));
    }
    buffer_add(&phrases->earlier, buffer_text(&phrases->latest));
    buffer_truncate(&phrases->latest, 0);
    phrases->count++;
    return &phrases->latest;
}

bool phrases_finish(Phrases *phrases, Buffer *out) {
    sentence_add(out, "$1", phrases);
    return phrases->count > 0;
}

void phrases_add_choices(Buffer *out, const char *const *words) {
    Phrases choices = {.alternatives = true};
    for (; *words; words++) {
        buffer_add(phrases_next(&choices), translate(*words));
    }
    phrases_finish(&choices, out);
}

static void add_text(const Argument *text, Buffer *out) {
    buffer_add(out, text->subject);
}

static void add_clipped(const Argument *text, Buffer *out) {
    buffer_append(out, text->subject, (size_t)text->number);
}

static void add_spaced(const Argument *id, Buffer *out) {
    text_add_spaced(out, id->subject);
}

// The subject is the sign of a number that is not negative, if it has one.
static void add_number(const Argument *argument, Buffer *out) {
    if (argument->subject && argument->number >= 0) {
        buffer_add(out, argument->subject);
    }
    buffer_add_integer(out, argument->number);
}

static void add_real(const Argument *number, Buffer *out) {
    buffer_printf(out, "%g", number->real);
}

static void add_list(const Argument *argument, Buffer *out) {
    const Phrases *list = argument->list;
    if (list->count > 1 && list->separator) {
        sentence_add(out, "$1$2$3", &list->earlier, list->separator, &list->latest);
    } else if (list->count > 1) {
        sentence_add(out, list->alternatives ? N_("$1 or $2") : N_("$1 and $2"), &list->earlier,
                     &list->latest);
    } else {
        buffer_add(out, buffer_text(&list->latest));
    }
}

static void add_capital(const Argument *text, Buffer *out) {
    styled_add_capitalized(out, text->subject);
}

Argument arg_text(const char *text) {
    return (Argument){add_text, .subject = text, .group = ""};
}

Argument arg_verbatim(const char *text) {
    return (Argument){add_text, .subject = text};
}

Argument arg_in(const char *group, const char *text) {
    return (Argument){add_text, .subject = text, .group = group};
}

Argument arg_buffer(const Buffer *buffer) {
    return arg_verbatim(buffer_text(buffer));
}

Argument arg_taken(Buffer *buffer) {
    return (Argument){add_text, buffer_text(buffer), .taken = buffer};
}

Argument arg_capital(const char *text) {
    return (Argument){add_capital, .subject = text, .group = ""};
}

Argument arg_clipped(const char *text, size_t most) {
    return (Argument){add_clipped, text, .number = text_clip(text, most)};
}

Argument arg_spaced(const char *id) {
    return (Argument){add_spaced, .subject = id, .group = ""};
}

Argument arg_type(const char *id) {
    return (Argument){add_spaced, .subject = id, .group = GROUP_TYPE};
}

Argument arg_number(int64_t number) {
    return (Argument){add_number, .number = number};
}

Argument arg_size(size_t number) {
    return arg_number((int64_t)number);
}

Argument arg_signed(int64_t number) {
    return (Argument){add_number, "+", .number = number};
}

Argument arg_real(double number) {
    return (Argument){add_real, .number = number == 1 ? 1 : 2, .real = number};
}

Argument arg_list(Phrases *list) {
    return (Argument){add_list, .number = (int64_t)list->count, .list = list};
}

Argument arg_itself(Argument argument) {
    return argument;
}

void sentence_write(Buffer *out, const Argument *sentence) {
    Buffer styled = {0};
    const char *rest = sentence->subject;
    if (strchr(rest, '{')) {
        styled_add_markup(&styled, rest);
        rest = styled.bytes;
    }
    template_fill(out, rest, &(Filling){sentence + 1, .group = sentence->group});
    buffer_free(&styled);
    for (; sentence->add; sentence++) {
        if (sentence->list) {
            buffer_free(&sentence->list->earlier);
            buffer_free(&sentence->list->latest);
        } else if (sentence->taken) {
            buffer_free(sentence->taken);
        }
    }
}

static void add_sentence(const Argument *argument, Buffer *out) {
    sentence_write(out, argument->context);
}

Argument arg_sentence(const Argument *sentence) {
    return (Argument){add_sentence, .context = sentence};
}

void sentence_rewrite(Buffer *phrase, const Argument *sentence) {
    Buffer inner = *phrase;
    Argument whole[11] = {0}; // the template, nine arguments and their end
    whole[0] = sentence[0];
    whole[1] = arg_taken(&inner);
    for (size_t i = 1; sentence[i].add; i++) {
        whole[i + 1] = sentence[i];
    }
    *phrase = (Buffer){0};
    sentence_write(phrase, whole);
}
