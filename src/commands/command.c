#include "commands/command.h"

#include "base/styled.h"
#include "world/beings/character.h"
#include "world/perception.h"

#include <ctype.h>
#include <string.h>

char *call_copy(const Call *call, const char *text) {
    return arena_copy_text(&call->world->pass_texts, text);
}

char *call_copy_range(const Call *call, const char *start, const char *end) {
    return arena_copy(&call->world->pass_texts, start, (size_t)(end - start));
}

char *call_keep(const Call *call, Buffer *buffer) {
    char *text = call_copy(call, buffer_text(buffer));
    buffer_free(buffer);
    return text;
}

char *call_format(const Call *call, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return call_keep(call, &text);
}

char *call_lower(const Call *call, const char *text) {
    Buffer lower = {0};
    text_add_lower(&lower, text);
    return call_keep(call, &lower);
}

char *call_next_word(const Call *call, const char **cursor) {
    Buffer word = {0};
    text_next_word(cursor, &word);
    return call_keep(call, &word);
}

char *call_next_name(const Call *call, const char **cursor) {
    Buffer name = {0};
    selector_next(cursor, &name);
    return call_keep(call, &name);
}

char *call_next_whole_name(const Call *call, const char **cursor,
                           Fit (*fit_of)(const Call *call, const char *words)) {
    enum { MOST_WORDS = 8 };
    const char *start = text_skip_spaces(*cursor);
    const char *first = call_next_name(call, cursor);
    const char *next = *cursor;
    for (int count = 2; *next && count <= MOST_WORDS; count++) {
        call_next_name(call, &next);
        const char *words = text_trim(call_copy_range(call, start, next));
        Selector selector;
        const bool led =
            count == 2 && fit_of(call, first) < FIT_WORDS &&
            selector_parse(words, &selector, &(Error){{0}}) &&
            (selector.ordinal > 0 ? isalpha((unsigned char)*first) : fit_ignores(first));
        if (led || (fit_of(call, words) >= FIT_BARE && !fit_ignores(strrchr(words, ' ') + 1))) {
            *cursor = next;
        }
    }
    return text_trim(call_copy_range(call, start, *cursor));
}

bool command_takes_text(const Command *command) {
    static const char *const texts[] = {"TEXT", "WORDS", "COMMAND", "REASON", "VALUE", "REFERENCE"};
    EACH_OF (text, texts, command->usage ? COUNT_OF(texts) : 0) {
        if (strstr(command->usage, *text)) {
            return true;
        }
    }
    return command->secret;
}

bool command_is_confidential(const Command *command) {
    return command->acting == ACTING_NEVER && (command->speaks || command_takes_text(command));
}

void command_show_usage(const Call *call) {
    notify(call->actor, "Usage: $1 $2", call->name,
           call->command->usage ? call->command->usage : "");
}

int command_take_verb(const Call *call, const char *const *verbs, const char **rest) {
    const char *after = call->argument;
    const int verb = word_index(verbs, call_next_word(call, &after));
    *rest = verb < 0 ? call->argument : after;
    return verb;
}

bool command_is_sanctioned(const Call *call, SanctionKind kind) {
    const Character *character = call->actor->being.character;
    Sanction sanction;
    Error error;
    if (!character || !sanction_binds(call->world, kind, character->account, &sanction)) {
        return false;
    }
    sanction_refuse(&sanction, &error);
    notify(call->actor, "$1", error.text);
    return true;
}

bool command_is_muted(const Call *call) {
    return command_is_sanctioned(call, SANCTION_MUTE);
}

bool command_can_see(const Call *call) {
    if (!can_see(call->actor, call->actor->holder)) {
        target_refuse_unseeing(call->actor);
        return false;
    }
    return true;
}

void command_delegate(const Call *call, const Command *command) {
    Call delegated = *call;
    delegated.command = command;
    command->run(&delegated);
}

enum { COLUMN_WIDTH = 14, WIDEST_LIST = 80 };

static int compare_words(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void columns_add(Buffer *out, const Entity *reader, const char **words) {
    const bool spoken = character_prefers(reader, TOGGLE_SCREEN_READER);
    const size_t columns = (being_columns(reader, WIDEST_LIST) - 1) / (COLUMN_WIDTH + 1);
    EACH_IN (word, words) {
        *word = word_shown(*word);
    }
    ARRAY_SORT(words, compare_words);
    size_t kept = 0;
    EACH_IN (word, words) {
        if (kept == 0 || strcmp(words[kept - 1], *word) != 0) {
            words[kept++] = *word;
        }
    }
    ARRAY_TRUNCATE(words, kept);
    for (size_t i = 0; i < arrlenu(words); i++) {
        const bool last = i + 1 == arrlenu(words) || (!spoken && (i + 1) % columns == 0);
        buffer_add(out, !spoken && i % columns == 0 ? "  " : "");
        styled_add_padded(out, words[i], last || spoken ? 0 : COLUMN_WIDTH);
        buffer_add(out, last ? "\n" : spoken ? ", " : " ");
    }
}
