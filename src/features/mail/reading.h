// What the commands for mail, boards and markets have in common.
#pragma once

#include "commands/command.h"
#include "note.h"

// Whether the text is a number, with or without a "#".
bool notes_is_number(const char *text);

// Returns the letter, post or lot that such a text names; or NULL, and the actor is told.
Entity *notes_find(const Call *call, NoteKind kind, const char *text);

// Appends a line for each of an array: its number, who it is from, its age and its first words.
void notes_add_list(const Call *call, Entity *const *notes, Buffer *out);

void notes_show(const Call *call, const Entity *note);

// Returns what the actor means to send: the text given, or else their draft; or "".
const char *notes_text_to_send(const Call *call, const char *given);

// Clears the actor's draft if that, and no `given` text, is what was sent.
void notes_clear_draft(const Call *call, const char *given);

// Returns the room that holds the posts of the board where the actor is.
Entity *notes_board(const Call *call);
