// Finding out what crashes the game. Each timer and program writes its name on the trail while it
// runs. The server keeps that in memory which outlives the process, so a start can read what was
// running; and what was so at two crashes in a row is set aside, and does not run until staff say.
#pragma once

#include "base/clock.h"

#include <stdbool.h>

typedef struct World World;

// A program can run inside a timer.
typedef enum Track { TRACK_TIMER, TRACK_PROGRAM, TRACK_COUNT } Track;

enum { TRAIL_NAME_SIZE = 200 };

typedef struct Trail {
    char running[TRACK_COUNT][TRAIL_NAME_SIZE];
    char suspect[TRAIL_NAME_SIZE]; // what was running when the last process ended
} Trail;

// Gives the world a trail as the last process left it, zeroed if there was none, and reads it.
void trail_take_up(World *world, Trail *trail);

// False if what is named is set aside. Either way, trail_leave must follow.
bool trail_enter(World *world, Track track, const char *format, ...) PRINTF_LIKE(3);
void trail_leave(World *world, Track track);

// Sets aside what is running on a track, for a while and for some other cause than a crash.
void trail_set_aside(World *world, Track track, Milliseconds until);

// Lets those run again whose while is over by `time`, and whose names have this ending.
void trail_reinstate(World *world, Milliseconds time, const char *ending);

// Appends a numbered line for each that is set aside.
void trail_add_set_aside(const World *world, Buffer *out);
