// Running builders' Lua. Each program has globals of its own, which last only until it ends, so it
// can keep nothing but its variables. docs/programs.md has the rules.
#pragma once

#include "content/editing/edit.h"
#include "world/event.h"
#include "world/storage/registry.h"

// Runs a program that may only read, speak and forbid. False if it forbids, or fails and the actor
// is not staff; the actor is then told.
bool program_permits(World *world, ProgramCall call);

// Runs a `command` program, before any rule has begun. False if it passes, or fails.
bool program_takes_line(World *world, ProgramCall call);

// Has a program run at the next programs_run, which is before the pass ends.
void program_queue(World *world, ProgramCall call);

// Ends the work of one command or timer. Each area's programs then have their time afresh.
void programs_run(World *world);

void programs_start(World *world);
void programs_follow_rename(World *world, const KeySwap *swap);
void programs_free(World *world);

// Whether code is valid Lua. If not, the error has the line and the cause.
bool program_compiles(const Code *code, Error *error);

// What last went wrong in a definition's programs since it was edited, or NULL.
const char *program_fault(const World *world, const Definition *definition);

// Adds each definition's last fault as a warning.
void programs_report_faults(const World *world, Findings *findings);

// Forgets the fault of an edited definition, so that what was set aside for failing can run again.
void program_forget_fault(World *world, const Definition *definition);

// Reports code that does not compile, and warns of the names and ids in it that mean nothing.
void program_check(const Content *content, const Code *code, Findings *findings);

// The variables of areas and of the game.
extern const Register variables_register;

// Has a being do a command now, with the rights of some code. False if it may not be made to.
bool program_act_line(World *world, const Code *code, Entity *being, const char *line,
                      Error *error);
