// Running builders' Lua. Each run has globals of its own, which last only that long, so a program
// can keep nothing but what it stores on an entity. docs/programs.md has the API and limits.
#pragma once

#include "world/event.h"

// Runs one that may only read, speak and forbid. False if it forbids, or fails and the actor is
// not staff; the actor is then told.
bool program_permits(World *world, const ProgramCall *call);

// Has one run at the next programs_run, which is before the pass ends.
void program_queue(World *world, ProgramCall call);

// Ends the work of one command or timer. Each area's programs then have their time afresh.
void programs_run(World *world);

void programs_free(World *world);

// False, with the line and the cause, if it is not Lua.
bool program_compiles(const Code *code, Error *error);

// What last went wrong in a definition's programs since it was edited, or NULL.
const char *program_fault(const World *world, const Definition *definition);

// Adds each of those as a warning.
void programs_report_faults(const World *world, Findings *findings);

// For a definition that has been edited. What was set aside for failing can run again.
void program_forget_fault(World *world, const Definition *definition);
