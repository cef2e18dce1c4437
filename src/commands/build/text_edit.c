// The text editor, in the words of both ROM and Circle. Each line is stored with its writer, and
// the definition changes only when the whole is saved.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "world/beings/character.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { TEXT_EDIT_LIMIT = 65536 };

// Returns the lines so far, each of which ends in a newline.
static const char *text_of(const Call *call) {
    return call->actor->being.character->text_edit.text;
}

// Stores the text in a buffer in place of the actor's, and frees the buffer.
static void store_text(const Call *call, Buffer *text) {
    const TextEdit *text_edit = &call->actor->being.character->text_edit;
    if (text->length > TEXT_EDIT_LIMIT) {
        notify(call->actor, "That is left out: a text can be no longer than $1 bytes.",
               TEXT_EDIT_LIMIT);
    } else {
        character_set_text_edit(call->world, call->actor, text_edit->subject, text_edit->line,
                                text_edit->original, buffer_text(text));
    }
    buffer_free(text);
}

// Replaces the `length` bytes that `at` points to, in the actor's text.
static void splice(const Call *call, const char *at, size_t length, const char *inserted) {
    Buffer text = {0};
    buffer_printf(&text, "%.*s%s%s", (int)(at - text_of(call)), text_of(call), inserted,
                  at + length);
    store_text(call, &text);
}

static void add_numbered(const char *text, Buffer *screen) {
    size_t number = 0;
    for (const char *end = NULL; *text; text = end + 1) {
        end = strchr(text, '\n');
        buffer_printf(screen, "%3zu  %.*s\n", ++number, (int)(end - text), text);
    }
}

static void show_text(const Call *call, const char *text) {
    Buffer screen = {0};
    add_numbered(text, &screen);
    if (!*text) {
        buffer_add(&screen, N_("There is no text yet."));
    }
    notify_screen(call->actor, &screen);
}

static void show_help(const Call *call) {
    notify(call->actor,
           "Lines that you type go on the end.\n  @ or /s           save and leave      .q "
           "or /a        leave without saving\n  .s or /l          list                .c "
           "or /c        clear\n  .ld or /d N       delete a line       .li or /i N ... "
           "insert one\n  .lr or /e N ...   replace one         .r or /r 'old' 'new'\n  .f "
           "or /f          join each paragraph's lines, to be wrapped for each reader");
}

static bool is_in_line(const Buffer *text) {
    return text->length > 0 && text->bytes[text->length - 1] != '\n';
}

static void join_paragraphs(const Call *call) {
    Buffer joined = {0};
    Buffer word = {0};
    char *rest = call_copy(call, text_of(call));
    for (const char *line = NULL; (line = strsep(&rest, "\n")) && rest;) {
        if (!*text_skip_spaces(line) && is_in_line(&joined)) {
            buffer_add(&joined, "\n\n");
        }
        while (text_next_word(&line, &word)) {
            buffer_printf(&joined, "%s%s", is_in_line(&joined) ? " " : "", word.bytes);
        }
    }
    if (is_in_line(&joined)) {
        buffer_add_byte(&joined, '\n');
    }
    buffer_free(&word);
    show_text(call, buffer_text(&joined));
    store_text(call, &joined);
}

// Steps past a text in quotes, or else a word, and returns it; NULL at the end.
static const char *next_quoted(const Call *call, const char **cursor) {
    Buffer words = {0};
    const char *after = text_read_quoted(*cursor, &words);
    if (!after) {
        return **cursor ? call_next_word(call, cursor) : NULL;
    }
    *cursor = text_skip_spaces(after);
    return call_keep(call, &words);
}

static void substitute(const Call *call, const char *rest) {
    const char *old = next_quoted(call, &rest);
    const char *fresh = next_quoted(call, &rest);
    size_t length = 0;
    const char *found = fresh ? text_find(text_of(call), old, &length) : NULL;
    if (!fresh || *rest || !*old) {
        notify(call->actor, "Give both, in quotes: .r 'old' 'new'");
    } else if (!found) {
        notify(call->actor, "That is not in the text.");
    } else {
        notify(call->actor, "Replaced.");
        splice(call, found, length, fresh);
    }
}

// Reads a line's number, and takes that line away, puts the rest of what was typed there, or both.
static void change_line(const Call *call, const char *argument, bool removes, bool inserts) {
    char *rest = NULL;
    const long number = strtol(argument, &rest, 10);
    const char *start = text_of(call);
    long reached = 1;
    for (; reached < number && *start; reached++) {
        start = strchr(start, '\n') + 1;
    }
    if (reached != number || (removes && !*start) || !strchr(" ", *rest) ||
        (!inserts && *text_skip_spaces(rest))) {
        notify(call->actor, "Give the number of one line; .s lists them.");
        return;
    }
    notify(call->actor,
           !inserts  ? N_("Line $1 is deleted.")
           : removes ? N_("Line $1 is replaced.")
                     : N_("Line $1 is inserted."),
           number);
    splice(call, start, removes ? strcspn(start, "\n") + 1 : 0,
           inserts ? call_format(call, "%s\n", rest + (*rest == ' ')) : "");
}

static void close_text(const Call *call) {
    call->actor->being.character->editor.writing = false;
    character_set_text_edit(call->world, call->actor, NULL, NULL, NULL, NULL);
}

static void save_text(Call call) {
    const TextEdit *text_edit = &call.actor->being.character->text_edit;
    call.line = text_edit->line;
    Definition *subject =
        content_slot(call.world->content, text_edit->subject->kind, text_edit->subject->key);
    EditLine typed = {.line = text_edit->line, .text = text_edit->text};
    if (!definition_exists(subject)) {
        notify(call.actor, "$1 has been deleted. You can .s to copy your text, and .q to leave.",
               subject->key);
    } else if (!source_apply_line(call.world->content, subject, definition_source(subject),
                                  &typed) ||
               !typed.source) {
        notify(call.actor, "$1. Your text is not saved; .q leaves it.",
               typed.asked ? N_("That is no longer a text") : typed.error.text);
    } else if (strcmp(buffer_text(&typed.present), text_edit->original) != 0) {
        notify(call.actor,
               "Someone has changed this text since you began, to:\n$1\nYours is not saved. Type @ "
               "again to put it in the place of theirs, or .q to keep theirs.",
               &typed.present);
        character_set_text_edit(call.world, call.actor, subject, text_edit->line,
                                buffer_text(&typed.present), text_edit->text);
    } else if (editor_put(&call, subject, typed.source)) {
        close_text(&call);
    } else {
        notify(call.actor, "You are still in the text: mend it, or type .q to leave.");
    }
    edit_line_free(&typed);
}

static bool is_either(const char *word, const char *rom, const char *circle) {
    return text_equal(word, rom) || text_equal(word, circle);
}

void text_edit_take(const Call *call) {
    assert(call->actor->being.character->text_edit.subject);
    const char *rest = call->line;
    // An indented line is never a command.
    const char *word = *rest == ' ' ? "" : call_next_word(call, &rest);
    if ((is_either(word, "@", "~") && !*rest) || text_equal(word, "/s")) {
        save_text(*call);
    } else if (is_either(word, ".q", "/a")) {
        close_text(call);
        notify(call->actor, "You leave the text as it was.");
    } else if (is_either(word, ".s", "/l") || text_equal(word, "/n")) {
        show_text(call, text_of(call));
    } else if (is_either(word, ".c", "/c")) {
        notify(call->actor, "Cleared.");
        store_text(call, &(Buffer){0});
    } else if (is_either(word, ".f", "/f")) {
        join_paragraphs(call);
    } else if (is_either(word, ".r", "/r")) {
        substitute(call, rest);
    } else if (is_either(word, ".ld", "/d")) {
        change_line(call, rest, true, false);
    } else if (is_either(word, ".li", "/i")) {
        change_line(call, rest, false, true);
    } else if (is_either(word, ".lr", "/e")) {
        change_line(call, rest, true, true);
    } else if (strlen(word) <= 3 && (*word == '.' || *word == '/') &&
               isalpha((unsigned char)word[1])) {
        // This is ".h", or a misspelt command: it could hardly be prose.
        show_help(call);
    } else {
        splice(call, strchr(text_of(call), '\0'), 0, call_format(call, "%s\n", call->line));
    }
}

static void resume(const Call *call) {
    Character *character = call->actor->being.character;
    if (!character->text_edit.subject) {
        notify(call->actor, "You have no unfinished text.");
        return;
    }
    Buffer screen = {0};
    sentence_add(&screen,
                 "Writing '$1' of $2. Lines go on the end; .c clears, @ saves, .q gives up and .h "
                 "says more.\n",
                 character->text_edit.line, arg_definition(character->text_edit.subject));
    add_numbered(character->text_edit.text, &screen);
    notify_screen(call->actor, &screen);
    character->editor.writing = true;
}

void text_edit_begin(const Call *call, const Definition *subject, const char *line,
                     const char *present) {
    if (call->actor->being.character->text_edit.subject) {
        notify(
            call->actor,
            "You have a text that you did not finish. Type 'resume', and save it or give it up.");
        return;
    }
    const char *text = *present ? call_format(call, "%s\n", present) : "";
    character_set_text_edit(call->world, call->actor, subject, line, present, text);
    resume(call);
}

const Command command_resume = {
    .name = "resume",
    .summary =
        N_("Go back to a text that you were writing when your link dropped or the server stopped."),
    .run = resume,
    .role = ROLE_BUILDER,
};
