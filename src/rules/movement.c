#include "rules/movement.h"

#include "rules/activity.h"
#include "rules/sight.h"
#include "world/message.h"
#include "world/room.h"

// Every change of room comes through here.
static void relocate(World *world, Entity *mover, const Definition *destination,
                     const Message *leaving, const Message *arriving) {
    const bool player = mover->kind == ENTITY_CHARACTER;
    Entity *room = room_entity(world, destination);
    if (player) {
        activity_near(world, room);
    }
    message_to_others(leaving);
    entity_move(world, mover, room, player ? MARK_NOW : MARK_LAZY);
    message_to_others(arriving);
    if (player) {
        sight_room(mover);
    }
}

bool movement_walk(World *world, Entity *mover, const Exit *exit) {
    if (room_door_state(mover->holder, exit) != DOOR_OPEN) {
        return notify(mover, "The %s is closed.", exit->door);
    }
    if (!definition_exists(exit->to)) {
        return notify(mover, "That way leads nowhere just now.");
    }
    Message leaving = {"$n leaves by the $t.", .actor = mover, .text = exit->key};
    Message arriving = {"$n arrives.", .actor = mover};
    if (exit->direction != DIRECTION_NONE) {
        leaving.template = "$n leaves $t.";
        arriving.template = "$n arrives from $t.";
        arriving.text = directions[exit->direction].origin;
    }
    relocate(world, mover, exit->to, &leaving, &arriving);
    return true;
}

void movement_teleport(World *world, Entity *mover, const Definition *room) {
    relocate(world, mover, room, &(Message){"$n vanishes.", .actor = mover},
             &(Message){"$n appears out of the air.", .actor = mover});
}
