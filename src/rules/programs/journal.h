// How a program waits, and so outlasts its process.
//
// No coroutine is kept. What each call into the game returned is noted, and the notes are committed
// with whatever the program did before it waited. To wake it, it is run again from the start with
// its calls answered from the notes, which does nothing to the world, and from the wait on it is
// live. So it goes on in one way whether or not there has been a crash, and each act is done once.
//
// A loop would make notes without end. So when a program waits at a place where it has waited
// before, all that has been noted since is dropped, for a snapshot of its variables as they now
// are. The earlier notes bring it to that place, and the snapshot is then laid over it. A place is
// the line of each call in progress, with which function is in which variable.
#pragma once

#include "internal.h"

// Set `steps`, which is empty for a program that is beginning.
typedef struct Journal {
    json_t *steps;     // for each wait on the way: [place, its steps, notes, snapshot or null]
    json_t *notes;     // of the stretch in hand: a list of results for each call
    size_t notes_read; // while they are being played back
    bool playing_back;
    ptrdiff_t budget; // about how many more bytes can be noted; below 0, it cannot wait
    bool looped;      // it has just come to a place where it had waited before
    bool in_for_loop; // and that is inside a `for`
    Buffer place;
} Journal;

// Runs the run's program, live from where its steps end, until it ends or waits. If it waits, its
// steps are brought up to date. Any results are left on the stack, and counted.
int journal_run(lua_State *lua);

// While the notes are being played back, pushes what the next call returned, and counts that; or
// returns -1 if this is the call at which it waited.
int journal_play_back(lua_State *lua);

// Notes the results of a call, which are on top of the stack.
void journal_note(lua_State *lua, int count);

void journal_free(Journal *journal);
