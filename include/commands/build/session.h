// What the building commands share: which definition is meant, and making an edit.
#pragma once

#include "commands/command.h"
#include "content/editing/edit.h"
#include "world/world.h"

// What the actor has open, which may have been deleted; or NULL.
Definition *editor_subject(World *world, const Entity *actor);

// Where a bare id is looked for and new things go: the area of what they last opened, if they have
// not changed rooms since, and otherwise that of their room.
const Definition *editor_area(const Entity *actor);

// Opens a definition in the editor, or with NULL closes it.
void editor_open(const Call *call, const Definition *subject, bool follows_room);

// A kind by its name, its plural or the start of either; NULL if it is none.
Kind editor_kind(const char *word);

// Each of these tells the actor why, if it returns NULL or false.

// Finds a definition that exists. For the second, an empty id means the editor's area.
Definition *editor_find(const Call *call, Kind kind, const char *id);
const Definition *editor_find_area(const Call *call, const char *id);

// Reads "KIND ID", or an id that only one kind has, and steps past it. With its kind given, it need
// not exist. If the text is empty, it is what is open.
Definition *editor_named(const Call *call, const char **text);

// Finds the slot for a new definition: "id", "area:id", ":id" if game-wide, or "" for a number.
Definition *editor_new_slot(const Call *call, Kind kind, const Definition *area, const char *id);

bool editor_may_edit(const Call *call, const Definition *definition);

// An edit by the actor, described by what they typed.
Edit editor_begin_edit(const Call *call);

// Takes the edit and, if the actor may make it and it is sound, makes it live. They are told what
// has changed, as is anyone else who has any of it open.
bool editor_apply(const Call *call, Edit *edit);

// Applies an edit of one new source, which is marked as unfinished if that is what it takes.
bool editor_put(const Call *call, Definition *definition, const char *source);

// Returns an array for edits_free. If it is empty, the actor is told why, or else `none`: a
// template whose $1 is the command.
Edit *editor_read_history(const Call *call, HistoryQuery query, const char *none);

// Returns a definition's `name`, or "" if that is not the first field of its kind.
const char *editor_name_of(const Definition *definition);

// For a sentence: "room kilnford:green".
Argument arg_definition(const Definition *definition);

// For a sentence: a heading for a change, and what differs.
Argument arg_change(const Change *change);

// Appends a line for each finding.
void editor_add_findings(const Findings *findings, bool with_files, Buffer *out);

// The room that stands for where the actor is: in an instance, the one that is embedded there, or
// NULL. The second tells them if there is none.
const Definition *editor_room(const Entity *actor);
Definition *editor_room_here(const Call *call);
