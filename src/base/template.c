// Filling in the codes of a template, in the language that is being written.
#include "base/sentence.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { NESTING_LIMIT = 8, NAME_LIMIT = 32 };

typedef struct Writer {
    Buffer *out;
    const Filling *filling;
    const char *original;
    bool translated;
    int nesting;
} Writer;

typedef struct Span {
    const char *start;
    const char *end;
} Span;

static void fill(Writer *writer, Span span);

// Returns the "|" or the bracket that ends an option, past any choices within it; or else `end`.
static const char *option_end(const char *at, const char *end, char closing) {
    char closings[NESTING_LIMIT] = {closing};
    size_t depth = 0;
    for (; at < end && (depth > 0 || (*at != '|' && *at != closing)); at++) {
        const char *opening = *at == '$' && at + 1 < end ? at + 1 + (at[1] != '(') : end;
        if (opening < end && at[1] != '$' && strchr("([", *opening) && depth + 1 < NESTING_LIMIT) {
            closings[++depth] = *opening == '(' ? ')' : ']';
            at = opening;
        } else if (*at == closings[depth]) {
            depth--;
        }
    }
    return at;
}

// Steps `option` from a choice's opening bracket, or from the last option, to the next. At the end
// it is false, and `option->end` is what follows the choice.
static bool next_option(Span *option, const char *end, char closing) {
    if (option->end == end || *option->end == closing) {
        option->end += option->end < end;
        return false;
    }
    option->start = option->end + 1;
    option->end = option_end(option->start, end, closing);
    return true;
}

// Writes the option at a place in "(first|second|...)", or else the last; "(second)" has no first.
// Returns what follows.
static const char *choose_by_place(Writer *writer, Span span, size_t place) {
    Span option = {.end = span.start};
    Span chosen = {span.start, span.start};
    size_t count = 0;
    while (next_option(&option, span.end, ')')) {
        if (count++ <= place) {
            chosen = option;
        }
    }
    if (count > 1 || place > 0) {
        fill(writer, chosen);
    }
    return option.end;
}

static void add_argument(const Writer *writer, Argument argument, const Translation *translation) {
    if (translation) {
        const char *form = translation_form(translation, argument.form);
        argument.subject = form ? form : translation->text;
    }
    argument.add(&argument, writer->out);
}

static bool has_tags(const Argument *argument, const Translation *translation, const char *wanted) {
    const char *tags = translation && *translation->tags ? translation->tags : argument->tags;
    Buffer word = {0};
    bool all = true;
    while (all && text_next_word(&wanted, &word)) {
        all = (tags && text_has_word(tags, word.bytes)) ||
              (text_equal(word.bytes, "plural") && argument->list && argument->number > 1);
    }
    buffer_free(&word);
    return all;
}

// Writes an option of "[...]" if it applies: ":form", "tags=text", or any other text.
static bool try_option(Writer *writer, Span option, Argument argument,
                       const Translation *translation) {
    const bool is_form = *option.start == ':';
    const size_t length = strspn(option.start + is_form, "abcdefghijklmnopqrstuvwxyz0123456789_ ");
    char name[NAME_LIMIT] = "";
    memcpy(name, option.start + is_form, length < sizeof name ? length : 0);
    if (is_form) {
        argument.form = name;
        if (translation_form(translation, name)) {
            add_argument(writer, argument, translation);
        }
        return translation_form(translation, name) != NULL;
    }
    const bool conditional = length > 0 && option.start[length] == '=';
    if (conditional && !has_tags(&argument, translation, name)) {
        return false;
    }
    fill(writer, (Span){option.start + (conditional ? length + 1 : 0), option.end});
    return true;
}

// Writes the first option that applies. A name that lacks the forms asked for is written plain.
static const char *choose_by_grammar(Writer *writer, Span span, Argument argument,
                                     const Translation *translation) {
    Span option = {.end = span.start};
    bool written = false;
    bool wants_form = false;
    while (next_option(&option, span.end, ']')) {
        wants_form = wants_form || *option.start == ':';
        written = written || try_option(writer, option, argument, translation);
    }
    if (!written && wants_form) {
        argument.form = NULL;
        add_argument(writer, argument, translation);
    }
    return option.end;
}

// Whether the original has a numbered code against a single quote, as in "no command '$1'".
static bool is_quoted(const Writer *writer, char code) {
    const char *found = strstr(writer->original, (char[]){'$', code, '\0'});
    return found && code <= '9' &&
           ((found > writer->original && found[-1] == '\'') ||
            (found[2] == '\'' && found[3] != 's'));
}

// An argument that has to be made is put in `own`.
static const Argument *argument_for(const Filling *filling, char code, Argument *own) {
    const Argument *argument = filling->arguments;
    for (char digit = '1'; argument && argument->add; argument++, digit++) {
        if (code == digit) {
            return argument;
        }
    }
    *own = filling->letter ? filling->letter(filling->context, code) : (Argument){0};
    return own;
}

// Writes what the code after a "$" stands for, and returns what follows it.
static const char *fill_code(Writer *writer, Span span) {
    const char code = *(span.start < span.end ? span.start : "");
    if (code == '(' && writer->filling->letter) {
        return choose_by_place(writer, span, !writer->filling->own);
    }
    Argument own;
    const Argument *argument = argument_for(writer->filling, code, &own);
    if (!argument->add) {
        buffer_add_byte(writer->out, '$');
        return span.start + (code == '$');
    }
    span.start++;
    if (code <= '9' && *span.start == '(') {
        return choose_by_place(writer, span,
                               writer->translated ? language_plural(argument->number)
                                                  : argument->number != 1);
    }
    if (!language_now) {
        argument->add(argument, writer->out);
        return span.start;
    }
    const Translation *translation = argument->group && !is_quoted(writer, code)
                                         ? translation_of(argument->group, argument->subject)
                                         : NULL;
    if (writer->translated && *span.start == '[') {
        return choose_by_grammar(writer, span, *argument, translation);
    }
    add_argument(writer, *argument, translation);
    return span.start;
}

static void fill(Writer *writer, Span span) {
    writer->nesting++;
    while (span.start < span.end) {
        const size_t left = (size_t)(span.end - span.start);
        if (*span.start == '$' && writer->nesting <= NESTING_LIMIT) {
            span.start = fill_code(writer, (Span){span.start + 1, span.end});
        } else {
            const char *dollar = memchr(span.start + 1, '$', left - 1);
            buffer_append(writer->out, span.start, dollar ? (size_t)(dollar - span.start) : left);
            span.start = dollar ? dollar : span.end;
        }
    }
    writer->nesting--;
}

void template_fill(Buffer *out, const char *template, const Filling *filling) {
    const char *text =
        language_now ? translate_in(filling->group ? filling->group : "", template) : template;
    fill(&(Writer){out, filling, template, .translated = text != template},
         (Span){text, text + strlen(text)});
}

// The codes that a template has, by their characters.
typedef struct Codes {
    bool written[128]; // as "$1" or "$1[:form]"
    bool named[128];   // in any way
    int open;          // choices that are not closed
} Codes;

static Codes codes_of(const char *text) {
    Codes codes = {0};
    Buffer closings = {0};
    for (const char *at = text; *at; at++) {
        if (closings.length > 0 && *at == closings.bytes[closings.length - 1]) {
            buffer_truncate(&closings, closings.length - 1);
        } else if (*at == '$' && at[1] == '$') {
            at++;
        } else if (*at == '$' && (at[1] == '(' || isalnum((unsigned char)at[1]))) {
            const unsigned char code = (unsigned char)*++at;
            const bool chooses = code == '(' || (isdigit(code) && at[1] == '(');
            codes.named[code] = true;
            codes.written[code] |= !chooses && (at[1] != '[' || memchr(at, ':', strcspn(at, "]")));
            buffer_add(&closings, chooses ? ")" : at[1] == '[' ? "]" : "");
        }
    }
    codes.open = (int)closings.length;
    buffer_free(&closings);
    return codes;
}

static bool names_any(const Codes *codes, const char *letters) {
    while (*letters && !codes->named[(unsigned char)*letters]) {
        letters++;
    }
    return *letters != '\0';
}

// Whoever a message has a pronoun or a verb for can be named, and the other way round.
static bool is_available(const Codes *original, char code) {
    if (strchr("nehr(", code)) {
        return names_any(original, "nehr(vNEHRotm");
    }
    return names_any(original, strchr("NEHR", code) ? "NEHR" : (char[]){code, '\0'});
}

bool template_agrees(const char *original, const char *translation, Buffer *why) {
    const Codes wanted = codes_of(original);
    const Codes given = codes_of(translation);
    for (int code = '('; code <= 'z'; code++) {
        if (given.named[code] && !is_available(&wanted, (char)code)) {
            buffer_printf(why, "the translation has $%c, which the original does not", code);
            return false;
        }
        if (wanted.written[code] && !given.written[code] && strchr("123456789nNotm", code)) {
            buffer_printf(why, "the translation lacks $%c", code);
            return false;
        }
    }
    if (given.open > wanted.open) {
        buffer_add(why, "a choice in the translation has no closing bracket");
        return false;
    }
    return true;
}
