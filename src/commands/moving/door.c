// Opening, closing, locking and picking doors and lids.
#include "rules/rooms/door.h"
#include "commands/items/action.h"
#include "commands/naming/pronoun.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "rules/items/container.h"
#include "world/items/item.h"
#include "world/rooms/room.h"

#include <string.h>

// How a door or a lid must be for each act to do something.
static const DoorState wanted[] = {[LATCH_OPEN] = DOOR_CLOSED,
                                   [LATCH_CLOSE] = DOOR_OPEN,
                                   [LATCH_LOCK] = DOOR_CLOSED,
                                   [LATCH_UNLOCK] = DOOR_LOCKED,
                                   [LATCH_PICK] = DOOR_LOCKED};

static bool has_lid_to_work(const Call *call, const Entity *item) {
    return as_item(item->definition)->lid.state != DOOR_UNSTATED &&
           item_lid(item) == wanted[call->command->variant];
}

// Of several doors that the words fit alike, the first to which the act would do something.
static const Exit *door_meant(const Call *call, LatchAct act, Fit *fit) {
    const Exit *first = target_exit(call->actor, call->argument, fit);
    if (direction_typed(call->argument) != DIRECTION_NONE || pronoun_is(call->argument)) {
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

// Works a door or a lid: the one to which that would do something, or else the better fit.
static void use_door_or_lid(const Call *call) {
    const LatchAct act = (LatchAct)call->command->variant;
    Fit fit = FIT_NONE;
    const Exit *exit = door_meant(call, act, &fit);
    const int item_merit =
        direction_typed(call->argument) == DIRECTION_NONE
            ? split_merit(call, call->argument, (Operand){SCOPE_ITEMS, has_lid_to_work})
            : 0;
    const bool workable = exit && room_door_state(call->actor->holder, exit) == wanted[act];
    const int door_merit =
        SPLIT_SENSE + workable * SPLIT_SUITED + (int)(fit == FIT_EXACT ? FIT_BARE : fit);
    if (exit && (*exit->door ? door_merit >= item_merit : item_merit == 0)) {
        pronoun_note_exit(call->actor, exit);
        door_work(call->world, call->actor, exit, act);
    } else if (item_merit == 0) {
        notify(call->actor, "You see no door or lid '$1' here.", call->argument);
    } else if (act == LATCH_OPEN && action_offered(call, call->name)) {
        command_action.run(call);
    } else {
        Entity *item = target_find_one(call, call->argument, SCOPE_ITEMS, has_lid_to_work);
        if (item) {
            container_work_lid(call->world, call->actor, item, act);
        }
    }
}

// The right key is found by itself, so "with the key" only has to be understood.
static void door_command(const Call *call) {
    Call shortened = *call;
    Fit fit = FIT_NONE;
    const char *with = word_find(call->argument, "with");
    if (with && !target_exit(call->actor, call->argument, &fit) &&
        target_fit(call, call->argument, SCOPE_ITEMS) == FIT_NONE) {
        shortened.argument = call_copy_range(call, call->argument, with);
    }
    use_door_or_lid(&shortened);
}

const Command command_open = {
    .name = "open",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Open a door or a lid."),
    .run = door_command,
    .performs_action = true,
    .variant = LATCH_OPEN,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_close = {
    .name = "close",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Close a door or a lid."),
    .run = door_command,
    .variant = LATCH_CLOSE,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_lock = {
    .name = "lock",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Lock a closed door or container whose key you carry."),
    .run = door_command,
    .variant = LATCH_LOCK,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_unlock = {
    .name = "unlock",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Unlock a door or container whose key you carry."),
    .run = door_command,
    .variant = LATCH_UNLOCK,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_pick = {
    .name = "pick",
    .usage = "DOOR | DIRECTION | CONTAINER",
    .summary = N_("Pick a lock, if you have the skill for it. It also picks what grows."),
    .run = door_command,
    .peaceful = true,
    .variant = LATCH_PICK,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
