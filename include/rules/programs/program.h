// Running builders' Lua. Each run has globals of its own, which last only that long, so a program
// can keep nothing but what it stores on an entity. docs/programs.md has the API and limits.
#pragma once

#include "world/event.h"

// Runs a program that may only read, speak and forbid. False if it forbids, or fails and the actor
// is not staff; the actor is then told.
bool program_permits(World *world, const ProgramCall *call);

// Has a program run at the next programs_run, which is before the pass ends.
void program_queue(World *world, ProgramCall call);

// Ends the work of one command or timer. Each area's programs then have their time afresh.
void programs_run(World *world);

void programs_free(World *world);

// Whether code is valid Lua. If not, the error has the line and the cause.
bool program_compiles(const Code *code, Error *error);

// What last went wrong in a definition's programs since it was edited, or NULL.
const char *program_fault(const World *world, const Definition *definition);

// Adds each definition's last fault as a warning.
void programs_report_faults(const World *world, Findings *findings);

// Forgets the fault of an edited definition, so that what was set aside for failing can run again.
void program_forget_fault(World *world, const Definition *definition);
