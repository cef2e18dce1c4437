#include "rules/door.h"

#include "world/message.h"
#include "world/room.h"

typedef struct DoorRule {
    const char *verb;
    DoorState from;
    DoorState to;
    bool needs_key;
    const char *beyond;                   // what those on the other side are told
    const char *otherwise[DOOR_UNSTATED]; // how it is, in each state that it cannot be worked from
} DoorRule;

static const DoorRule door_rules[] = {
    [DOOR_ACT_OPEN] = {"open",
                       DOOR_CLOSED,
                       DOOR_OPEN,
                       false,
                       "The $t is opened from the other side.",
                       {[DOOR_OPEN] = "already open", [DOOR_LOCKED] = "locked"}},
    [DOOR_ACT_CLOSE] = {"close",
                        DOOR_OPEN,
                        DOOR_CLOSED,
                        false,
                        "The $t is closed from the other side.",
                        {[DOOR_CLOSED] = "already closed", [DOOR_LOCKED] = "already closed"}},
    [DOOR_ACT_LOCK] = {"lock",
                       DOOR_CLOSED,
                       DOOR_LOCKED,
                       true,
                       "A lock clicks shut in the $t.",
                       {[DOOR_OPEN] = "open; close it first", [DOOR_LOCKED] = "already locked"}},
    [DOOR_ACT_UNLOCK] = {"unlock",
                         DOOR_LOCKED,
                         DOOR_CLOSED,
                         true,
                         "A lock clicks open in the $t.",
                         {[DOOR_OPEN] = "already open", [DOOR_CLOSED] = "not locked"}},
};

static void reset(World *world, void *subject);

static void set_timer(World *world, Entity *door) {
    const Exit *exit = door ? room_exit(door->holder->definition, door->door.exit) : NULL;
    if (exit && exit->resets > 0) {
        timer_set(world, &door->timer, door->door.used_at + SECONDS(exit->resets), reset, door);
    }
}

// Sets one side, and tells those there if there is a `template`.
static void set_side(World *world, Entity *room, const Exit *exit, DoorState state,
                     const char *template) {
    if (template && room_door_state(room, exit) != state) {
        message_to_room(room, &(Message){template, .text = exit->door});
    }
    set_timer(world, room_set_door(world, room, exit, state));
}

static void set_far_side(World *world, const Entity *room, const Exit *exit, DoorState state,
                         const char *template) {
    const Exit *back = room_way_back(room->definition, exit);
    if (back && *back->door) {
        set_side(world, room_entity(world, exit->to), back, state, template);
    }
}

static void reset(World *world, void *subject) {
    const Entity *door = subject;
    Entity *room = door->holder;
    const Exit *exit = room_exit(room->definition, door->door.exit);
    if (!exit || exit->resets == 0) {
        return;
    }
    const char *template = exit->state == DOOR_OPEN        ? "The $t swings open."
                           : door->door.state == DOOR_OPEN ? "The $t swings shut."
                                                           : "The lock of the $t clicks.";
    set_side(world, room, exit, exit->state, template);
    set_far_side(world, room, exit, exit->state, template);
}

void doors_wake(World *world, Entity *room) {
    EACH_HELD (door, room->room.doors) {
        set_timer(world, door);
    }
}

static bool has_key(const Entity *actor, const Exit *exit) {
    EACH_HELD (item, actor->items) {
        if (definition_is(item->definition, exit->door_key)) {
            return true;
        }
    }
    return false;
}

bool door_work(World *world, Entity *actor, const Exit *exit, DoorAct act) {
    const DoorRule *rule = &door_rules[act];
    Entity *room = actor->holder;
    if (!*exit->door) {
        return notify(actor, "There is no door that way.");
    }
    const DoorState state = room_door_state(room, exit);
    if (state != rule->from) {
        return notify(actor, "The %s is %s.", exit->door, rule->otherwise[state]);
    }
    if (rule->needs_key && !exit->door_key) {
        return notify(actor, "The %s has no keyhole on this side.", exit->door);
    }
    if (rule->needs_key && !has_key(actor, exit)) {
        return notify(actor, "You don't have the key to the %s.", exit->door);
    }
    message_to_room(
        room, &(Message){"$n $v the $t.", .actor = actor, .verb = rule->verb, .text = exit->door});
    set_side(world, room, exit, rule->to, NULL);
    set_far_side(world, room, exit, rule->to, rule->beyond);
    return true;
}
