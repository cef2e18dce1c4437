// Finding out what crashes the game. Each timer and program writes its name in the trace while it
// runs. The server keeps that in memory which outlives the process, so a start can read what was
// running; and what was so at two crashes in a row is set aside, and does not run until staff say.
#pragma once

#include "base/clock.h"

#include <stdbool.h>

typedef struct World World;

// A program can run inside a timer.
typedef enum TraceSlot { TRACE_TIMER, TRACE_PROGRAM, TRACE_COUNT } TraceSlot;

enum { TRACE_NAME_SIZE = 200 };

typedef struct CrashTrace {
    char running[TRACE_COUNT][TRACE_NAME_SIZE];
    char suspect[TRACE_NAME_SIZE]; // what was running when the last process ended
} CrashTrace;

// Gives the world a trace as the last process left it, zeroed if there was none, and reads it.
void crash_trace_resume(World *world, CrashTrace *trace);

// False if what is named is set aside. Either way, crash_trace_leave must follow.
bool crash_trace_enter(World *world, TraceSlot slot, const char *format, ...) PRINTF_LIKE(3);
void crash_trace_leave(World *world, TraceSlot slot);

// Sets aside what is running in a slot, for a while and for some other cause than a crash.
void set_aside_running(World *world, TraceSlot slot, Milliseconds until);

// Lets those run again that are set aside until `time` at most, and whose names have this ending.
void set_aside_reinstate(World *world, Milliseconds time, const char *ending);

// Appends a numbered line for each timer or program that is set aside.
void set_aside_list(const World *world, Buffer *out);
