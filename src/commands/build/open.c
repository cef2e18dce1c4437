// The commands that open a definition in the editor, or create one, and `done`, which closes it.
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/editing/source.h"
#include "rules/rooms/movement.h"
#include "world/beings/character.h"

static void tell_other_editors(const Call *call, const Definition *subject) {
    Entity **characters = characters_in_game(call->world);
    EACH_IN (other, characters) {
        if (*other != call->actor && editor_subject(call->world, *other) == subject) {
            message_to(
                call->actor,
                &(Message){N_("$n is editing this too. Each of you will see the other's changes."),
                           .actor = *other, .kind = MESSAGE_NOTICE});
            message_to(*other, &(Message){N_("$n is now editing this too."), .actor = call->actor,
                                          .kind = MESSAGE_NOTICE});
        }
    }
    arrfree(characters);
}

static void create_definition(const Call *call, Kind kind, const char *id) {
    Definition *made = editor_new_slot(call, kind, editor_area(call->actor), id);
    char *source = made ? source_blank(kind, made->id) : NULL;
    if (made && editor_put(call, made, source)) {
        if (kind == KIND_ROOM) {
            movement_teleport(call->world, call->actor, made);
        }
        editor_open(call, made, kind == KIND_ROOM);
        notify(call->actor, kind == KIND_AREA
                                ? N_("Give it a 'name'. 'draft on' closes it to players, and "
                                     "'redit create' makes its first room.")
                                : N_("Type '?' for its fields, and 'done' to leave the editor."));
    }
    free(source);
}

// Returns what the editor of a kind opens when it is given no id; or NULL.
static const Definition *default_subject(const Call *call, Kind kind) {
    if (kind == KIND_ROOM) {
        return editor_room(call->actor);
    }
    if (kind == KIND_AREA) {
        return editor_area(call->actor);
    }
    return kind == KIND_RULES ? content_find(call->world->content, kind, NULL, "game") : NULL;
}

// What was open is closed even if this fails, so that the rest of a pasted block cannot go to it.
static void open_editor(const Call *call, Kind kind, const char *argument) {
    const char *rest = argument;
    const Definition *here = default_subject(call, kind);
    editor_open(call, NULL, false);
    if (text_equal(call_next_word(call, &rest), "create")) {
        create_definition(call, kind, rest);
    } else if (!*argument && !here && kind == KIND_ROOM) {
        editor_room_here(call); // which says why this room cannot be edited
    } else if (!*argument && !here) {
        notify(call->actor, "Which $1? Give its id, or 'create' and perhaps an id.", kind->name);
    } else {
        const Definition *subject = *argument ? editor_find(call, kind, argument) : here;
        if (subject) {
            editor_open(call, subject, kind == KIND_ROOM && !*argument);
            editor_show(call, subject);
            editor_may_edit(call, subject); // only to warn one who may not
            tell_other_editors(call, subject);
        }
    }
}

static void edit(const Call *call) {
    const char *rest = call->argument;
    const Kind kind = editor_kind(call_next_word(call, &rest));
    if (kind) {
        open_editor(call, kind, rest);
        return;
    }
    const char **kinds = NULL;
    Buffer screen = {0};
    EACH_KIND (each) {
        arrput(kinds, each->name);
    }
    editor_open(call, NULL, false);
    sentence_add(
        &screen,
        "Usage: edit KIND ID | edit KIND create [ID]. A spell is a skill. The kinds are:\n");
    columns_add(&screen, call->actor, kinds);
    notify_screen(call->actor, &screen);
    arrfree(kinds);
}

const Command command_edit = {
    .name = "edit",
    .usage = "[KIND ID | KIND create [ID]]",
    .summary = N_("Open any kind of definition in the editor. Alone, it lists the kinds."),
    .run = edit,
    .role = ROLE_BUILDER,
};

void editor_edit_kind(const Call *call) {
    open_editor(call, call->command->kind, call->argument);
}

EDITOR(redit, KIND_ROOM, N_("Edit a room. Alone, it edits whichever you are standing in."));
EDITOR(oedit, KIND_ITEM, N_("Edit an item."));
EDITOR(medit, KIND_MOBILE, N_("Edit a mobile."));
EDITOR(hedit, KIND_HELP, N_("Edit a page of help."));
EDITOR(aedit, KIND_AREA, N_("Edit an area. Alone, it edits the one that you are in."));

static void done(const Call *call) {
    notify(call->actor, editor_subject(call->world, call->actor)
                            ? N_("You leave the editor. Everything is saved.")
                            : N_("You aren't editing anything."));
    editor_open(call, NULL, false);
}

const Command command_done = {
    .name = "done",
    .summary = N_("Leave the editor. Each change was saved when you made it."),
    .run = done,
    .role = ROLE_BUILDER,
};
