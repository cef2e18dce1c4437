// Opening, closing, locking and picking doors and lids.
#include "rules/rooms/door.h"
#include "commands/items/action.h"
#include "commands/table.h"
#include "rules/items/container.h"
#include "world/rooms/room.h"

#include <string.h>

// Of several doors that the words fit alike, the first to which the act would do something.
static const Exit *door_meant(const Call *call, LatchAct act, Fit *fit) {
    static const DoorState wanted[] = {[LATCH_OPEN] = DOOR_CLOSED,
                                       [LATCH_CLOSE] = DOOR_OPEN,
                                       [LATCH_LOCK] = DOOR_CLOSED,
                                       [LATCH_UNLOCK] = DOOR_LOCKED,
                                       [LATCH_PICK] = DOOR_LOCKED};
    const Exit *first = target_exit(call->actor, call->argument, fit);
    if (direction_named(call->argument) != DIRECTION_NONE) {
        return first;
    }
    const Exit *exit = first;
    Fit next_fit = *fit;
    for (int ordinal = 2; exit && room_door_state(call->actor->holder, exit) != wanted[act];
         ordinal++) {
        exit = target_exit(call->actor, call_format(call, "%d.%s", ordinal, call->argument),
                           &next_fit);
    }
    return exit && next_fit == *fit ? exit : first;
}

// Works a door, unless something with a lid fits the words better.
static void work_door(const Call *call) {
    const LatchAct act = (LatchAct)call->command->variant;
    Fit fit = FIT_NONE;
    const Exit *exit = door_meant(call, act, &fit);
    const Fit item_fit = direction_named(call->argument) == DIRECTION_NONE
                             ? target_fit(call->actor, call->argument, SCOPE_ITEMS)
                             : FIT_NONE;
    if (exit && (*exit->door ? fit >= item_fit : item_fit == FIT_NONE)) {
        door_work(call->world, call->actor, exit, act);
    } else if (item_fit == FIT_NONE) {
        notify(call->actor, "You see no door or lid '$1' here.", call->argument);
    } else if (act == LATCH_OPEN && action_offered(call, call->name)) {
        command_action.run(call);
    } else {
        Entity *item = target_find_one(call->actor, call->argument, SCOPE_ITEMS);
        if (item) {
            container_work_lid(call->world, call->actor, item, act);
        }
    }
}

const Command command_open = {
    .name = "open",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Open a door or a lid."),
    .run = work_door,
    .performs_action = true,
    .variant = LATCH_OPEN,
};

const Command command_close = {
    .name = "close",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Close a door or a lid."),
    .run = work_door,
    .variant = LATCH_CLOSE,
};

const Command command_lock = {
    .name = "lock",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Lock a closed door or container whose key you carry."),
    .run = work_door,
    .variant = LATCH_LOCK,
};

const Command command_unlock = {
    .name = "unlock",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Unlock a door or container whose key you carry."),
    .run = work_door,
    .variant = LATCH_UNLOCK,
};

static void pick(const Call *call) {
    Call getting = *call;
    if (text_starts_with(call->argument, "up ")) {
        getting.argument = text_skip_spaces(call->argument + strlen("up "));
        command_get.run(&getting);
    } else {
        work_door(call);
    }
}

const Command command_pick = {
    .name = "pick",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Pick a lock, if you have the skill for it. It also picks what grows."),
    .run = pick,
    .peaceful = true,
    .variant = LATCH_PICK,
};
