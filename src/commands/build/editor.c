// One editor for every kind of definition. It knows none of them: what can be typed, shown and
// asked about all comes from the field tables.
#include "commands/build/editor.h"

#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "content/files/reference.h"
#include "rules/programs/program.h"
#include "world/beings/character.h"

#include <ctype.h>
#include <string.h>

// A word that is shorter than this is not taken as the start of a field's name.
enum { SHORTEST_FIELD_PREFIX = 4 };

static bool still_exists(const Call *call, const Definition *subject) {
    if (!definition_exists(subject)) {
        return refuse(call->actor, "There is no $1 $2 now; see 'history', or type 'done'.",
                      subject->kind->name, subject->key);
    }
    return true;
}

void editor_show(const Call *call, const Definition *subject) {
    if (!still_exists(call, subject)) {
        return;
    }
    Buffer screen = {0};
    const char *fault = program_fault(call->world, subject);
    sentence_add(&screen,
                 subject->conflict
                     ? N_("{bold}$1{/} (in conflict with its file; see 'conflicts')\n")
                     : "{bold}$1{/}\n",
                 arg_definition(subject));
    source_show(call->world->content, subject, "",
                !character_prefers(call->actor, TOGGLE_SCREEN_READER), &screen);
    if (fault) {
        sentence_add(&screen, "Lately, $1\n", fault);
    }
    notify_screen(call->actor, &screen);
}

// Returns the field that a word names, or the first that it begins if it is `shortest` or longer.
static const Field *field_named(const Shape *shape, const char *word, size_t shortest) {
    const Field *begun = NULL;
    const size_t length = strcspn(word, " .");
    EACH_OF (field, shape->fields, shape->count) {
        if (length > 0 && strncasecmp(field->name, word, length) == 0) {
            if (!field->name[length]) {
                return field;
            }
            if (!begun && length >= shortest) {
                begun = field;
            }
        }
    }
    return begun;
}

static void add_field_help(const Field *field, Buffer *screen) {
    static const char *const hints[] = {
        [FIELD_ONE] = "",
        [FIELD_LIST] =
            N_("Follow it with the whole list, or: add X, remove X, #N X, move #N #M.\n"),
        [FIELD_UNION] = N_("Follow it with all its members, or with: add ..., remove ..., none.\n"),
        [FIELD_MAP] = N_(
            "Follow it with a key and then that entry's value or fields, or with: remove KEY.\n"),
    };
    reference_add_field(screen, field);
    buffer_add(screen, hints[field->type == VALUE_SET ? FIELD_UNION : field->plurality]);
    if (!field->shape) {
        return;
    }
    EACH_OF (inner, field->shape->fields, field->shape->count) {
        buffer_add(screen, "  ");
        reference_add_field(screen, inner);
    }
}

static void show_field_help(const Call *call, const Definition *subject, const char *path) {
    const Shape *shape = subject->kind->shape;
    const Field *field = NULL;
    const bool named = *path;
    Buffer screen = {0};
    // The words that are not fields are a map's keys.
    while (shape && *path) {
        const Field *inner = field_named(shape, call_next_word(call, &path), 1);
        if (inner) {
            field = inner;
            shape = inner->shape;
        }
    }
    if (field) {
        add_field_help(field, &screen);
    } else if (shape) {
        const char **names = NULL;
        EACH_OF (each, shape->fields, shape->count) {
            if (field_applies(each, subject->kind)) {
                arrput(names, each->name);
            }
        }
        sentence_add(&screen,
                     named ? N_("There is no such field. The fields of this $1:\n")
                           : N_("The fields of this $1:\n"),
                     subject->kind->name);
        columns_add(&screen, call->actor, names);
        sentence_add(&screen,
                     "Type FIELD VALUE, or '? FIELD'. A blank line shows it all, 'undo' takes a "
                     "change back and 'done' leaves. 'help editing' has the rest.");
        arrfree(names);
    }
    notify_screen(call->actor, &screen);
}

static void apply_line(const Call *call, Definition *subject, const char *line, bool unsets) {
    if (!still_exists(call, subject)) {
        return;
    }
    EditLine typed = {.line = line, .unsets = unsets};
    Buffer screen = {0};
    if (!source_apply_line(call->world->content, subject, definition_source(subject), &typed)) {
        const size_t length = strlen(typed.error.text);
        sentence_add(&screen, "$1$2\nNothing is changed.", typed.error.text,
                     typed.error.text[length - 1] == '?' ? "" : ".");
    } else if (typed.source) {
        editor_put(call, subject, typed.source);
    } else if (typed.asked->type != VALUE_TEXT && typed.asked->type != VALUE_CODE) {
        source_show(call->world->content, subject, typed.path.bytes, true, &screen);
        add_field_help(typed.asked, &screen);
    } else if (editor_may_edit(call, subject)) {
        text_edit_begin(call, subject, line, buffer_text(&typed.present));
    }
    notify_screen(call->actor, &screen);
    edit_line_free(&typed);
}

// Returns the field that a line begins with, by the name that ROM's editors have for it; or NULL.
static const Field *field_by_rom_name(const Shape *shape, const char *line) {
    static const char *const synonyms[][2] = {
        {"ed ", "extras"},  {"short ", "name"},  {"long ", "ground"},
        {"cost ", "price"}, {"sector ", "type"},
    };
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (text_starts_with(line, synonyms[i][0])) {
            return shape_field(shape, synonyms[i][1]);
        }
    }
    return NULL;
}

// Applies a line whose first word is a field, or the start of one. False if it is neither.
static bool apply_field_line(const Call *call, Definition *subject, const char *line,
                             size_t shortest, bool unsets) {
    const Shape *shape = subject->kind->shape;
    const Field *field = field_named(shape, line, shortest);
    if (!field) {
        field = field_by_rom_name(shape, line);
    }
    if (field) {
        apply_line(call, subject,
                   call_format(call, "%s%s", field->name, line + strcspn(line, " .")), unsets);
    }
    return field != NULL;
}

// Whether a line sets a field that this kind lacks. It must then not be run as a command, or a
// pasted `level 10` would show the builder's score, and seem to have worked.
static bool looks_like_field(const Command *command, const char *word, const char *value) {
    if (!*value || ispunct((unsigned char)*word) ||
        (command &&
         (command->role > ROLE_PLAYER || (command->speaks && command != &command_description)))) {
        return false;
    }
    EACH_KIND (kind) {
        if (field_named(kind->shape, word, SIZE_MAX)) {
            return true;
        }
    }
    return text_to_integer(value, &(int64_t){0});
}

static void refuse_field(const Call *call, const Definition *subject, const char *word) {
    Nearest nearest = {.wanted = word};
    editor_offer_words(call->world, call->actor, &nearest);
    notify_privately(call->actor,
                     nearest.best ? N_("This $1 has no field '$2'; did you mean '$3'?")
                                  : N_("This $1 has no field '$2'."),
                     subject->kind->name, word, nearest.best);
    notify(call->actor, "Nothing is changed. '?' lists the fields, and 'done' leaves the editor.");
}

bool editor_take(const Call *call) {
    Definition *subject = editor_subject(call->world, call->actor);
    if (!subject) {
        return false;
    }
    const char *rest = call->line;
    const char *first = call_next_word(call, &rest);
    const Direction direction =
        subject->kind == KIND_ROOM && *rest ? direction_named(first) : DIRECTION_NONE;
    const Command *command = command_named_for(first, call->actor);
    if (!*first || (text_equal(first, "show") && !*rest)) {
        editor_show(call, subject);
    } else if (*first == '?') {
        show_field_help(call, subject, text_skip_spaces(call->line + 1));
    } else if (text_equal(first, "unset")) {
        if (!apply_field_line(call, subject, rest, 1, true)) {
            show_field_help(call, subject, rest);
        }
    } else if (direction != DIRECTION_NONE) {
        if (still_exists(call, subject) && !exits_take(call, subject, direction, rest)) {
            const char *way = directions[direction].word;
            apply_line(call, subject, call_format(call, "exits %s description", way), false);
        }
    } else if (!apply_field_line(call, subject, call->line,
                                 command ? SIZE_MAX : SHORTEST_FIELD_PREFIX, false)) {
        if (!looks_like_field(command, first, rest)) {
            return false;
        }
        refuse_field(call, subject, first);
    }
    return true;
}

void editor_offer_words(World *world, const Entity *actor, Nearest *nearest) {
    const Definition *subject = editor_subject(world, actor);
    if (!subject) {
        return;
    }
    EACH_OF (field, subject->kind->shape->fields, subject->kind->shape->count) {
        nearest_offer(nearest, field->name);
    }
}

bool editor_add_prompt(World *world, const Entity *character, Buffer *out) {
    const Definition *subject = editor_subject(world, character);
    if (character->being.character->editor.writing) {
        buffer_add(out, "] ");
        return true;
    }
    if (subject) {
        sentence_add(out, "[$1] ", arg_definition(subject));
    }
    return false;
}
