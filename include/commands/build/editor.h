// The editors, as the dispatcher and the prompt see them.
#pragma once

#include "base/nearest.h"
#include "commands/command.h"

// Takes a line that is meant for what the actor has open. False if it is left to the game.
bool editor_take(const Call *call);

// Shows the actor every field of a definition.
void editor_show(const Call *call, const Definition *subject);

// Takes any line of someone who is writing a text.
void text_edit_take(const Call *call);

// Opens the text editor on the field that `line` names, whose text is `present`.
void text_edit_begin(const Call *call, const Definition *subject, const char *line,
                     const char *present);

// Takes "north dig" and the like, for a room that is open. False if it asks for the text editor.
bool exits_take(const Call *call, Definition *room, Direction direction, const char *rest);

// Makes a room in a direction and goes there, or says why not.
void exits_dig(const Call *call, const char *way, const char *id);

// Makes a room of the same types as `room`, and joins the two. Returns it; or NULL, and the actor
// is told why.
Definition *exits_make_room(const Call *call, Definition *room, const char *way, const char *id);

// Deletes what is open, or what the argument names.
void manage_delete(const Call *call);

// Offers the fields of what is open, as what a misspelt word may have meant.
void editor_offer_words(World *world, const Entity *actor, Nearest *nearest);

// Appends what goes before a builder's prompt. True if that is the whole of it.
bool editor_add_prompt(World *world, const Entity *character, Buffer *out);

// Defines a command that edits one kind, with this handler.
void editor_edit_kind(const Call *call);

#define EDITOR(word, of_kind, words)                               \
    const Command command_##word = {#word,                         \
                                    .usage = "[ID | create [ID]]", \
                                    .summary = (words),            \
                                    .run = editor_edit_kind,       \
                                    .role = ROLE_BUILDER,          \
                                    .kind = (of_kind)}

// Defines a command that lists one kind, with this handler.
void editor_list_kind(const Call *call);

#define LISTER(word, of_kind, words)                         \
    const Command command_##word = {#word,                   \
                                    .usage = "[AREA]",       \
                                    .summary = (words),      \
                                    .run = editor_list_kind, \
                                    .role = ROLE_BUILDER,    \
                                    .kind = (of_kind)}
