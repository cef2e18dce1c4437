// Translating a name that is put together, such as "a burning blade of the bear".
#include "base/array.h"
#include "base/sentence.h"

#include <string.h>

static Argument arg_phrase(const Buffer *phrase, const Translation *noun) {
    Argument argument = arg_buffer(phrase);
    argument.tags = noun ? noun->tags : NULL;
    return argument;
}

static void replace(Buffer *phrase, const Argument *sentence) {
    Buffer longer = {0};
    sentence_write(&longer, sentence);
    buffer_free(phrase);
    *phrase = longer;
}

// `form` is NULL for the plain one.
static void add_form(const NameParts *parts, const Translation *noun, const char *form,
                     Buffer *out) {
    Buffer phrase = {0};
    buffer_add(&phrase, form ? translation_form(noun, form) : translate(parts->noun));
    for (size_t i = arrlenu(parts->adjectives); i-- > 0;) {
        const Argument adjective =
            arg_verbatim(translate_to_agree(parts->adjectives[i], noun, form));
        replace(&phrase, ARGUMENTS(arg_in("adjective and noun", "$1 $2"), adjective,
                                   arg_phrase(&phrase, noun)));
    }
    if (parts->indefinite) {
        replace(&phrase, ARGUMENTS(arg_in("name", "a $1"), arg_phrase(&phrase, noun)));
    }
    EACH_IN (suffix, parts->suffixes) {
        replace(&phrase, ARGUMENTS(suffix == parts->suffixes ? arg_in("name", "$1 of $2")
                                                             : arg_in("name", "$1 and $2"),
                                   arg_phrase(&phrase, noun), *suffix));
    }
    buffer_add(out, buffer_text(&phrase));
    buffer_free(&phrase);
}

static void compose(const void *subject, Buffer *out) {
    const NameParts *parts = subject;
    const Translation *noun = translation_of("", parts->noun);
    add_form(parts, noun, NULL, out);
    if (noun) {
        buffer_printf(out, BETWEEN_PARTS "%s", noun->tags);
    }
    for (size_t i = 0; noun && noun->forms[i]; i += 2) {
        buffer_printf(out, BETWEEN_PARTS "%s=", noun->forms[i]);
        add_form(parts, noun, noun->forms[i], out);
    }
}

void languages_compose_name(const char *original, const NameParts *parts) {
    languages_compose(original, compose, parts);
}

static void write_sentence(const void *sentence, Buffer *out) {
    sentence_write(out, sentence);
}

void sentence_compose(Buffer *name, const Argument *sentence) {
    Language *former = language_use(NULL);
    sentence_write(name, sentence);
    language_use(former);
    languages_compose(buffer_text(name), write_sentence, sentence);
}

void stored_name_write(Buffer *name, const char *template, const char *first, const char *last) {
    Language *former = language_use(NULL);
    sentence_write(name, first ? ARGUMENTS(template, first, last) : ARGUMENTS(template, last));
    language_use(former);
}

void stored_name_compose(const char *name, const char *template, const char *first) {
    static const char gap[] = "\177";
    if (arrlenu(languages_in_use()) == 0) {
        return;
    }
    Buffer pattern = {0};
    stored_name_write(&pattern, template, first, gap);
    const size_t before = strcspn(pattern.bytes, gap);
    const char *ending = pattern.bytes + before + strlen(gap);
    const size_t length = strlen(name);
    if (length > before + strlen(ending) && memcmp(name, pattern.bytes, before) == 0 &&
        strcmp(name + length - strlen(ending), ending) == 0) {
        Buffer last = {0};
        buffer_append(&last, name + before, length - before - strlen(ending));
        languages_compose(name, write_sentence,
                          first ? ARGUMENTS(template, first, &last) : ARGUMENTS(template, &last));
        buffer_free(&last);
    }
    buffer_free(&pattern);
}
