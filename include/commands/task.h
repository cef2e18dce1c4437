// Work that may be too long for one turn. It goes on in slices, each of which has a turn and a
// commit of its own, and the player's next command waits for the last. Others act between slices,
// so a task keeps ids and not pointers.
#pragma once

#include "command.h"

// In microseconds. Once a task or an alias has taken this long, the rest waits for another turn.
enum { TURN_TIME = 2000 };

// The first member of a task's own struct.
typedef struct Task {
    // Does a slice, and returns whether there is more. The call has only its world and its actor.
    bool (*step)(struct Task *task, const Call *call);
    void (*free)(struct Task *task);
} Task;

// Takes the task, and does its first slice unless another is ahead of it.
void task_start(const Call *call, Task *task);

// Does a slice of the first task in the call's backlog.
void task_continue(const Call *call);
