#include "rules/movement.h"

#include "rules/activity.h"
#include "rules/sight.h"
#include "rules/trade.h"
#include "world/being.h"
#include "world/character.h"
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
    trade_end(world, mover);
    mover->being.bearing.furniture = 0;
    entity_move(world, mover, room, player ? MARK_NOW : MARK_LAZY);
    message_to_others(arriving);
}

static bool spend_moves(World *world, Entity *mover, int32_t effort) {
    if (effort == 0 || mover->kind != ENTITY_CHARACTER) {
        return true;
    }
    const int32_t moves = being_gauge(world, mover, VITAL_MV).now;
    if (moves >= effort) {
        being_set_vital(world, mover, VITAL_MV, moves - effort, MARK_NOW);
    }
    return moves >= effort || notify(mover, "You are too tired to go that way. Rest a while.");
}

static bool step(World *world, Entity *mover, const Exit *exit, bool hurried) {
    if (mover->being.bearing.posture != POSTURE_STANDING) {
        return notify(mover, "You have to stand up first.");
    }
    if (room_door_state(mover->holder, exit) != DOOR_OPEN) {
        return notify(mover, "The %s is closed.", exit->door);
    }
    if (!definition_exists(exit->to)) {
        return notify(mover, "That way leads nowhere just now.");
    }
    if (!spend_moves(world, mover, as_room(exit->to)->effort)) {
        return false;
    }
    Message leaving = {"$n leaves by the $t.", .actor = mover, .text = exit->key};
    Message arriving = {"$n arrives.", .actor = mover};
    if (exit->direction != DIRECTION_NONE) {
        leaving.template = "$n leaves $t.";
        arriving.template = "$n arrives from $t.";
        arriving.text = directions[exit->direction].origin;
    }
    relocate(world, mover, exit->to, &leaving, &arriving);
    if (mover->kind == ENTITY_CHARACTER) {
        sight_room(world, mover, hurried || character_prefers(mover, TOGGLE_BRIEF));
    }
    return true;
}

bool movement_walk(World *world, Entity *mover, const Exit *exit, bool hurried) {
    const Entity *origin = mover->holder;
    if (!step(world, mover, exit, hurried)) {
        return false;
    }
    Entity **followers = NULL;
    EACH_HELD (being, origin->beings) {
        if (being->being.bearing.leader == mover->id &&
            being->being.bearing.posture != POSTURE_SLEEPING) {
            arrput(followers, being);
        }
    }
    for (size_t i = arrlenu(followers); i-- > 0;) {
        const bool standing = followers[i]->being.bearing.posture == POSTURE_STANDING;
        notify(followers[i],
               standing ? "You follow %s.\n\n" : "You would have to stand up to follow %s.",
               entity_name(mover));
        if (standing) {
            movement_walk(world, followers[i], exit, hurried);
        }
    }
    arrfree(followers);
    return true;
}

void movement_teleport(World *world, Entity *mover, const Definition *room) {
    relocate(world, mover, room, &(Message){"$n vanishes.", .actor = mover},
             &(Message){"$n appears out of the air.", .actor = mover});
    if (mover->kind == ENTITY_CHARACTER) {
        sight_room(world, mover, false);
    }
}
