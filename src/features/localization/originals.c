#include "originals.h"

#include "base/styled.h"
#include "commands/table.h"
#include "content/code/tokens.h"
#include "content/kinds/room.h"
#include "content/languages/po.h"
#include "world/beings/character.h"

#include <ctype.h>
#include <string.h>

typedef struct Walk {
    Originals *originals;
    const Definition *definition;
    FieldText **texts; // if not NULL, texts are added here and not to `originals`
} Walk;

// Whether there is a letter or a verb in a text, beside its other codes and its styles.
static bool has_words(const char *text) {
    while (*text) {
        const char *start = text;
        styled_step(&text);
        if ((*start == '$' || *start == '%') && *text && !strchr("(v", *text)) {
            styled_step(&text);
        } else if (isalpha((unsigned char)*start) || *start & 0x80) {
            return true;
        }
    }
    return false;
}

static const char *key_of(Originals *originals, const char *group, const char *text) {
    char *key = arena_allocate(&originals->arena, strlen(group) + strlen(text) + 2);
    sprintf(key, "%s%c%s", group, GROUP_END, text);
    return key;
}

static void add(Originals *originals, const char *group, const char *text, const char *note) {
    if (!has_words(text)) {
        return;
    }
    const char *key = key_of(originals, group, text);
    if (!table_get(&originals->seen, key)) {
        Arena *arena = &originals->arena;
        table_put(&originals->seen, key, originals);
        arrput(originals->list, ((Original){arena_copy_text(arena, group), key + strlen(group) + 1,
                                            note ? arena_copy_text(arena, note) : NULL}));
    }
}

static void add_usage_words(Originals *originals, const char *usage, const char *note) {
    char *words = arena_copy_text(&originals->arena, usage);
    for (const char *word = NULL; (word = strsep(&words, " []|.,"));) {
        if (*word && !word[strspn(word, "abcdefghijklmnopqrstuvwxyz")]) {
            add(originals, GROUP_COMMAND, word, note);
        }
    }
}

static void add_command(Originals *originals, const Command *command) {
    Buffer note = {0};
    buffer_printf(&note, "%s %s: %s", command->name, command->usage ? command->usage : "",
                  command->summary);
    if (command->role == ROLE_PLAYER) {
        add(originals, GROUP_COMMAND, command->name, note.bytes);
    }
    add(originals, "", command->summary, command->name);
    if (command->usage) {
        add(originals, "", command->usage, note.bytes);
    }
    buffer_free(&note);
}

bool originals_add_server(Originals *originals, const char *template, Error *error) {
    PoFile file = {0};
    const bool read = po_read(template, &file, error);
    if (!read) {
        error_set(error, "%s: %s", template, error->text);
    }
    EACH_IN (entry, file.entries) {
        Buffer styled = {0};
        styled_add_markup(&styled, entry->original);
        add(originals, entry->group, buffer_text(&styled), NULL);
        buffer_free(&styled);
    }
    po_free(&file);
    EACH (command, command_table()) {
        add_command(originals, *command);
    }
    EACH (command, command_table()) {
        if ((*command)->role == ROLE_PLAYER && (*command)->usage) {
            add_usage_words(originals, (*command)->usage, (*command)->usage);
        }
    }
    EACH (command, command_table()) {
        if ((*command)->help) {
            add(originals, "", (*command)->help, (*command)->name);
        }
    }
    for (const char *const *toggle = toggle_names; *toggle; toggle++) {
        add(originals, GROUP_COMMAND, *toggle, "a setting for 'toggle'");
    }
    for (Direction way = 0; way < DIRECTION_NONE; way++) {
        add(originals, "", directions[way].word,
            "a direction, whose form 'going' follows the verb for leaving");
    }
    EACH_KIND (kind) {
        add(originals, "", kind->name, "a kind of definition");
        add(originals, "", kind->plural, "a kind of definition");
    }
    return read;
}

static bool field_is_translated(const Field *field) {
    const bool prose = (field->type == VALUE_LINE || field->type == VALUE_TEXT) &&
                       !(field->rules & (FIELD_ART | FIELD_UNTRANSLATED));
    return prose || (field->plurality != FIELD_MAP &&
                     field->rules & (FIELD_SHOWN | FIELD_TYPED | FIELD_VERB));
}

static void add_from(const Walk *walk, const char *field, const char *group, const char *text) {
    if (walk->texts) {
        if (!*group && has_words(text)) {
            arrput(*walk->texts, ((FieldText){field, text}));
        }
        return;
    }
    Buffer note = {0};
    buffer_printf(&note, "%s %s: %s", walk->definition->kind->name, walk->definition->key, field);
    add(walk->originals, group, text, note.bytes);
    buffer_free(&note);
}

static void add_value(const Walk *walk, const Field *field, const char *text) {
    if (field->rules & FIELD_VERB) {
        add_from(walk, field->name, GROUP_VERB, text);
    }
    const bool typed = field->rules & (FIELD_TYPED | FIELD_VERB);
    add_from(walk, field->name,
             field->keys == KEY_WORDS ? GROUP_KEYWORD
             : typed                  ? GROUP_COMMAND
                                      : "",
             text);
}

// A program's strings are taken if they have more than one word or begin a list, and are joined to
// nothing.
static void add_strings(const Walk *walk, const Code *code) {
    Token *tokens = tokens_of(code->text);
    EACH_IN (token, tokens) {
        if (token->kind != TOKEN_STRING ||
            !(memchr(token->text, ' ', token->length) || token_is(token - 1, "{")) ||
            token_is(token - 1, "..") || token_is(token + 1, "..")) {
            continue;
        }
        Buffer text = {0};
        Buffer styled = {0};
        for (const char *at = token->text; at < token->text + token->length; at++) {
            at += *at == '\\' && strchr("\\\"'", at[1]);
            buffer_add_byte(&text, *at);
        }
        styled_add_markup(&styled, buffer_text(&text));
        if (!strpbrk(buffer_text(&text), "\\\n")) {
            add_from(walk, code->field, "", buffer_text(&styled));
        }
        buffer_free(&text);
        buffer_free(&styled);
    }
    arrfree(tokens);
}

static void visit(const Field *field, const void *value, void *context) {
    const Walk *walk = context;
    LIST(const char) values = {value, 1};
    if (field->plurality != FIELD_ONE) {
        memcpy(&values, value, sizeof values);
    }
    const bool keyed =
        field->plurality == FIELD_MAP && field->rules & (FIELD_SHOWN | FIELD_TYPED | FIELD_VERB);
    for (size_t i = 0; i < values.count; i++) {
        const void *element = values.at + i * field_element_size(field);
        // A default is one copy, which every area shares.
        const char *const *given = element;
        if (walk->texts && field_is_translated(field) &&
            (*given == field->initial_text || *given == field->when_true)) {
            continue;
        }
        if (keyed || field_is_translated(field)) {
            Buffer styled = {0};
            const char *text = *given;
            if (field->type == VALUE_LITERAL && !walk->texts) {
                styled_add_markup(&styled, text);
                text = buffer_text(&styled);
            }
            add_value(walk, field, text);
            buffer_free(&styled);
        } else if (!walk->texts && field->type == VALUE_CODE && *(const Code *const *)element) {
            add_strings(walk, *(const Code *const *)element);
        }
    }
}

void originals_add_content(Originals *originals, const Content *content, const Definition *area,
                           bool staff) {
    EACH_KIND (kind) {
        const References all = content_in_area(content, kind, area);
        EACH (each, all) {
            Walk walk = {originals, *each, NULL};
            if (!area && (kind == KIND_HELP && as_help(*each)->staff) != staff) {
                continue;
            }
            if (kind->is_command || kind == KIND_SOCIAL || kind == KIND_HELP) {
                add_from(&walk, "id", GROUP_COMMAND, (*each)->id);
            } else if (kind == KIND_ITEM_TYPE || kind == KIND_ROOM_TYPE) {
                add_from(&walk, "id", GROUP_TYPE, (*each)->id);
            }
            if (kind->is_verb) {
                add_from(&walk, "id", GROUP_VERB, (*each)->id);
            }
            shape_walk(kind->shape, (*each)->data, visit, &walk);
        }
    }
}

void originals_add_fields(const Definition *definition, FieldText **texts) {
    shape_walk(definition->kind->shape, definition->data, visit, &(Walk){NULL, definition, texts});
}

void originals_rewind(Originals *originals, size_t count) {
    while (arrlenu(originals->list) > count) {
        const Original last = arrpop(originals->list);
        table_remove(&originals->seen, key_of(originals, last.group, last.text));
    }
}

void originals_free(Originals *originals) {
    arrfree(originals->list);
    table_free(&originals->seen);
    arena_free(&originals->arena);
}
