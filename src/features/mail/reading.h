// What the commands for mail, boards and markets have in common.
#pragma once

#include "commands/command.h"
#include "note.h"

// Whether the text is a number, with or without a "#".
bool notes_is_number(const char *text);

// The note that such a text names; or NULL, and the actor is told that there is no such `noun`.
Entity *notes_find(const Call *call, const Entity *holder, NoteKind kind, const char *text,
                   const char *noun);

// Appends a line for each of an array: its number, who it is from, its age and its first words.
void notes_add_list(const Call *call, Entity *const *notes, Buffer *out);

void notes_show(const Call *call, const Entity *note);

// What the actor means to send: the text given, or else their draft; or "".
const char *notes_text(const Call *call, const char *given);

// To be called once that has gone, to clear the draft if it was that.
void notes_sent(const Call *call, const char *given);
