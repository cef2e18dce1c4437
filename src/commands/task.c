#include "commands/task.h"

#include "rules/programs/program.h"
#include "world/beings/character.h"

#include <assert.h>

bool backlog_is_empty(const Backlog *backlog) {
    return arrlenu(backlog->tasks) == 0 && backlog->commands.length == 0;
}

void backlog_clear(Backlog *backlog) {
    EACH_IN (task, backlog->tasks) {
        (*task)->free(*task);
    }
    arrfree(backlog->tasks);
    buffer_free(&backlog->commands);
}

void task_continue(const Call *call) {
    assert(arrlenu(call->backlog->tasks) > 0);
    Task *task = call->backlog->tasks[0];
    if (!task->step(task, call)) {
        task->free(task);
        arrdel(call->backlog->tasks, 0);
    }
}

void task_start(const Call *call, Task *task) {
    if (call->backlog) {
        arrput(call->backlog->tasks, task);
        if (arrlenu(call->backlog->tasks) == 1) {
            task_continue(call);
        }
        return;
    }
    // Nobody else has a turn meanwhile, so only an admin's programs have their time afresh for each
    // slice.
    const bool trusted = call->forcer || character_role(call->actor) >= ROLE_ADMIN;
    while (task->step(task, call)) {
        if (trusted) {
            programs_run(call->world);
        }
    }
    task->free(task);
}
