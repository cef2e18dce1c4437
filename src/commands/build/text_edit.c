// The text editor, in the words of both ROM and Circle. Each line is stored with its writer, and
// the definition changes only when the whole is saved.
#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <ctype.h>
#include <string.h>

enum { TEXT_EDIT_LIMIT = 65536 };

// The text's lines, each ending in a newline, and what was typed after the command.
typedef struct Writing {
    const Call *call;
    const TextEdit *text_edit;
    const char *argument;
    Buffer text;
} Writing;

// Each returns whether `text` is to be kept.
typedef bool Stroke(Writing *writing);

static void add_numbered(const char *text, Buffer *screen) {
    size_t number = 0;
    for (const char *end = NULL; *text; text = end + 1) {
        end = strchr(text, '\n');
        buffer_printf(screen, "%3zu  %.*s\n", ++number, (int)(end - text), text);
    }
}

static bool list(Writing *writing) {
    Buffer screen = {0};
    add_numbered(buffer_text(&writing->text), &screen);
    buffer_add(&screen, screen.length > 0 ? "" : N_("There is no text yet."));
    notify_screen(writing->call->actor, &screen);
    return false;
}

static bool help(Writing *writing) {
    return refuse(writing->call->actor,
                  "Lines that you type go on the end.\n  @ or /s           save and leave      .q "
                  "or /a        leave without saving\n  .s or /l          list                .c "
                  "or /c        clear\n  .ld or /d N       delete a line       .li or /i N ... "
                  "insert one\n  .lr or /e N ...   replace one         .r or /r 'old' 'new'\n  .f "
                  "or /f          join each paragraph's lines, to be wrapped for each reader");
}

static bool clear(Writing *writing) {
    buffer_truncate(&writing->text, 0);
    notify(writing->call->actor, "Cleared.");
    return true;
}

static void splice(Buffer *text, size_t start, size_t length, const char *inserted) {
    Buffer spliced = {0};
    buffer_printf(&spliced, "%.*s%s%s", (int)start, buffer_text(text), inserted,
                  buffer_text(text) + start + length);
    buffer_free(text);
    *text = spliced;
}

static bool format(Writing *writing) {
    Buffer joined = {0};
    Buffer word = {0};
    char *rest = writing->text.bytes;
    for (const char *line = NULL; (line = strsep(&rest, "\n")) && rest;) {
        const bool blank = !*text_skip_spaces(line);
        while (text_next_word(&line, &word)) {
            buffer_printf(&joined, "%s%s",
                          joined.length > 0 && joined.bytes[joined.length - 1] != '\n' ? " " : "",
                          word.bytes);
        }
        buffer_add(&joined, blank && joined.length > 0 && joined.bytes[joined.length - 1] != '\n'
                                ? "\n\n"
                                : "");
    }
    buffer_add(&joined, joined.length > 0 && joined.bytes[joined.length - 1] != '\n' ? "\n" : "");
    buffer_free(&word);
    buffer_free(&writing->text);
    writing->text = joined;
    return !list(writing);
}

static bool take_quoted(const char **text, Buffer *out) {
    const char *closing = **text && strchr("'\"", **text) ? strchr(*text + 1, **text) : NULL;
    if (closing) {
        buffer_append(out, *text + 1, (size_t)(closing - *text - 1));
        *text = text_skip_spaces(closing + 1);
    }
    return closing || text_next_word(text, out);
}

static bool substitute(Writing *writing) {
    Buffer old = {0};
    Buffer fresh = {0};
    const char *rest = writing->argument;
    const bool read =
        take_quoted(&rest, &old) && take_quoted(&rest, &fresh) && !*rest && old.length > 0;
    const char *found = read ? strstr(buffer_text(&writing->text), old.bytes) : NULL;
    if (found) {
        splice(&writing->text, (size_t)(found - writing->text.bytes), old.length,
               buffer_text(&fresh));
    }
    notify(writing->call->actor, found  ? N_("Replaced.")
                                 : read ? N_("That is not in the text.")
                                        : N_("Give both, in quotes: .r 'old' 'new'"));
    buffer_free(&old);
    buffer_free(&fresh);
    return found != NULL;
}

// Reads a line's number, and takes that line away, puts the rest of what was typed there, or both.
static bool change_line(Writing *writing, bool removes, bool inserts) {
    char *rest = NULL;
    const long number = strtol(writing->argument, &rest, 10);
    const char *text = buffer_text(&writing->text);
    const char *start = text;
    long reached = 1;
    for (; reached < number && *start; reached++) {
        start = strchr(start, '\n') + 1;
    }
    if (reached != number || (removes && !*start) || !strchr(" ", *rest) ||
        (!inserts && *text_skip_spaces(rest))) {
        return refuse(writing->call->actor, "Give the number of one line; .s lists them.");
    }
    Buffer line = {0};
    buffer_printf(&line, inserts ? "%s\n" : "%s", inserts ? rest + (*rest == ' ') : "");
    splice(&writing->text, (size_t)(start - text), removes ? strcspn(start, "\n") + 1 : 0,
           buffer_text(&line));
    buffer_free(&line);
    notify(writing->call->actor,
           !inserts  ? N_("Line $1 is deleted.")
           : removes ? N_("Line $1 is replaced.")
                     : N_("Line $1 is inserted."),
           number);
    return true;
}

static bool delete_line(Writing *writing) {
    return change_line(writing, true, false);
}

static bool insert_line(Writing *writing) {
    return change_line(writing, false, true);
}

static bool replace_line(Writing *writing) {
    return change_line(writing, true, true);
}

static void finish(const Call *call) {
    call->actor->being.character->editor.writing = false;
    character_set_text_edit(call->world, call->actor, NULL, NULL, NULL, NULL);
}

static bool abandon(Writing *writing) {
    finish(writing->call);
    return refuse(writing->call->actor, "You leave the text as it was.");
}

static bool save(Writing *writing) {
    const TextEdit *text_edit = writing->text_edit;
    Call call = *writing->call;
    call.line = text_edit->line;
    Definition *subject =
        content_slot(call.world->content, text_edit->subject->kind, text_edit->subject->key);
    Typed typed = {.line = text_edit->line, .text = buffer_text(&writing->text)};
    if (!definition_exists(subject)) {
        notify(call.actor, "$1 has been deleted. You can .s to copy your text, and .q to leave.",
               subject->key);
    } else if (!source_type(call.world->content, subject, definition_source(subject), &typed) ||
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
        finish(&call);
    } else {
        notify(call.actor, "You are still in the text: mend it, or type .q to leave.");
    }
    typed_free(&typed);
    return false;
}

static const struct {
    const char *words[4];
    Stroke *stroke;
} strokes[] = {
    {{"@", "/s", "~"}, save},      {{".q", "/a"}, abandon},      {{".s", "/l", "/n"}, list},
    {{".h", "/h"}, help},          {{".c", "/c"}, clear},        {{".f", "/f"}, format},
    {{".r", "/r"}, substitute},    {{".ld", "/d"}, delete_line}, {{".li", "/i"}, insert_line},
    {{".lr", "/e"}, replace_line},
};

static bool append(Writing *writing) {
    buffer_printf(&writing->text, "%s\n", writing->call->line);
    return true;
}

// Only what could hardly be prose is taken for a command that is misspelt.
static Stroke *stroke_of(const char *line, const char **argument) {
    const size_t length = strcspn(line, " ");
    char word[4] = "";
    memcpy(word, line, length < sizeof word ? length : 0);
    *argument = text_skip_spaces(line + length);
    for (size_t i = 0; *word && i < COUNT_OF(strokes); i++) {
        if (text_index(strokes[i].words, word) >= 0 && (word[1] || !**argument)) {
            return strokes[i].stroke;
        }
    }
    return *word && strchr("./", *word) && isalpha((unsigned char)word[1]) ? help : append;
}

void text_edit_take(const Call *call) {
    const TextEdit *text_edit = &call->actor->being.character->text_edit;
    Writing writing = {call, text_edit, .argument = ""};
    buffer_add(&writing.text, text_edit->text);
    const bool keeps = stroke_of(call->line, &writing.argument)(&writing);
    if (keeps && writing.text.length > TEXT_EDIT_LIMIT) {
        notify(call->actor, "That is left out: a text can be no longer than $1 bytes.",
               TEXT_EDIT_LIMIT);
    } else if (keeps) {
        character_set_text_edit(call->world, call->actor, text_edit->subject, text_edit->line,
                                text_edit->original, buffer_text(&writing.text));
    }
    buffer_free(&writing.text);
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
    Buffer text = {0};
    buffer_printf(&text, "%s%s", present, *present ? "\n" : "");
    character_set_text_edit(call->world, call->actor, subject, line, present, buffer_text(&text));
    buffer_free(&text);
    resume(call);
}

const Command command_resume = {
    .name = "resume",
    .summary =
        N_("Go back to a text that you were writing when your link dropped or the server stopped."),
    .run = resume,
    .role = ROLE_BUILDER,
};
