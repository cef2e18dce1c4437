#include "alias.h"

#include "commands/table.h"

#include <string.h>

enum { DEPTH_LIMIT = 8, COMMAND_LIMIT = 4096, TOTAL_LIMIT = 4 * COMMAND_LIMIT };

typedef struct Expansion {
    const json_t *aliases;
    Buffer *commands;
    int count; // of the commands, and of the aliases gone through
    Error *error;
} Expansion;

// `within` is the name of the alias whose text this is, or empty.
static bool expand(Expansion *expansion, const char *line, const char *within, int depth);

// Fills in one command of an alias's text, and returns where it ends.
static const char *fill_in(const char *text, const char *arguments, Buffer *out) {
    for (; *text && *text != ';' && out->length <= COMMAND_LIMIT; text++) {
        if (*text != '$' || !text[1] || !strchr("*$123456789", text[1])) {
            buffer_add_byte(out, *text);
        } else if (*++text == '*' || *text == '$') {
            buffer_add(out, *text == '*' ? arguments : "$");
        } else {
            const char *word = text_skip_spaces(arguments);
            for (int number = *text - '0'; number > 1; number--) {
                word = text_skip_spaces(strchrnul(word, ' '));
            }
            buffer_append(out, word, strcspn(word, " "));
        }
    }
    return text;
}

static bool expand_text(Expansion *expansion, const char *name, const char *text,
                        const char *arguments, int depth) {
    const bool appends = !strchr(text, '$') && *arguments;
    bool good = true;
    for (bool more = true; good && more; text++) {
        Buffer command = {0};
        text = fill_in(text, arguments, &command);
        more = *text == ';';
        if (appends && !more) {
            buffer_printf(&command, " %s", arguments);
        }
        if (command.length > COMMAND_LIMIT || expansion->commands->length > TOTAL_LIMIT) {
            good = error_sentence(expansion->error,
                                  "That alias comes to too much text, so nothing was done.");
        } else {
            good = expand(expansion, buffer_text(&command), name, depth + 1);
        }
        buffer_free(&command);
    }
    return good;
}

static bool expand(Expansion *expansion, const char *line, const char *within, int depth) {
    Buffer word = {0};
    Buffer lower = {0};
    const char *arguments = line;
    if (expansion->aliases && text_next_word(&arguments, &word)) {
        text_add_lower(&lower, word.bytes);
    }
    const char *name = buffer_text(&lower);
    const char *text = json_string_value(json_object_get(expansion->aliases, name));
    bool good = true;
    if (expansion->count++ > STEPS_PER_LINE) {
        good = error_sentence(expansion->error,
                              "That comes to more than $1 commands, so nothing was done.",
                              STEPS_PER_LINE);
    } else if (!text || (strcmp(name, within) == 0 && command_abbreviated(name, ROLE_OWNER))) {
        buffer_append(expansion->commands, line, strlen(line) + 1);
    } else if (depth < DEPTH_LIMIT) {
        good = expand_text(expansion, name, text, arguments, depth);
    } else {
        good = error_sentence(
            expansion->error,
            "That alias calls itself, or others more than $1 deep, so nothing was done.",
            DEPTH_LIMIT);
    }
    buffer_free(&word);
    buffer_free(&lower);
    return good;
}

bool alias_expand(const json_t *aliases, const char *const *lines, Buffer *commands, Error *error) {
    Expansion expansion = {aliases, commands, 0, error};
    bool good = true;
    for (size_t i = 0; good && i < arrlenu(lines); i++) {
        good = expand(&expansion, lines[i], "", 0);
    }
    return good;
}
