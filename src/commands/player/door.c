#include "rules/door.h"

#include "commands/table.h"

static void work_door(const Call *call) {
    Fit fit = FIT_NONE;
    const Exit *exit = target_exit(call->actor, call->argument, &fit);
    if (exit) {
        door_work(call->world, call->actor, exit, (DoorAct)call->command->variant);
    } else {
        notify(call->actor, "You see no door '%s' here.", call->argument);
    }
}

const Command command_open = {
    .name = "open",
    .usage = "DOOR | DIRECTION",
    .summary = "Open a door.",
    .run = work_door,
    .variant = DOOR_ACT_OPEN,
};

const Command command_close = {
    .name = "close",
    .usage = "DOOR | DIRECTION",
    .summary = "Close a door.",
    .run = work_door,
    .variant = DOOR_ACT_CLOSE,
};

const Command command_lock = {
    .name = "lock",
    .usage = "DOOR | DIRECTION",
    .summary = "Lock a closed door whose key you carry.",
    .run = work_door,
    .variant = DOOR_ACT_LOCK,
};

const Command command_unlock = {
    .name = "unlock",
    .usage = "DOOR | DIRECTION",
    .summary = "Unlock a door whose key you carry.",
    .run = work_door,
    .variant = DOOR_ACT_UNLOCK,
};
