#include "rules/rooms/door.h"

#include "world/message.h"
#include "world/rooms/room.h"
#include "world/world.h"

static void reset(World *world, void *subject);

// How long after its last use a door or a found exit goes back to how it started; 0 for never.
static int32_t reset_seconds(const Entity *door, const Exit *exit) {
    const Definition *room = door->holder->definition;
    if (exit && exit->resets == 0 && door->door.found && !room->instance) {
        return as_room(room)->refill;
    }
    return exit ? exit->resets : 0;
}

static void set_timer(World *world, Entity *door) {
    const Exit *exit = door ? room_exit(door->holder->definition, door->door.exit) : NULL;
    if (exit && reset_seconds(door, exit) > 0) {
        timer_set(world, &door->timer, door->door.used_at + SECONDS(reset_seconds(door, exit)),
                  reset, door);
    }
}

// Sets one side, and tells those there if there is a `template`.
static void set_side(World *world, Entity *room, const Exit *exit, DoorState state,
                     const char *template) {
    const bool hidden = room_hides_exit(room, exit);
    if (template && !hidden && room_door_state(room, exit) != state) {
        message_to_room(room, &(Message){template, .text = exit->door});
    }
    set_timer(world, room_set_door(world, room, exit, state, hidden));
}

// Sets the other side of a door; with DOOR_UNSTATED, as it starts.
static void set_far_side(World *world, const Entity *room, const Exit *exit, DoorState state,
                         const char *template) {
    const Exit *back = room_way_back(room->definition, exit);
    if (back && *back->door) {
        set_side(world, room_entity(world, exit->to), back,
                 state == DOOR_UNSTATED ? back->state : state, template);
    }
}

void door_set(World *world, Entity *room, const Exit *exit, DoorState state) {
    const DoorState wanted = state == DOOR_UNSTATED ? exit->state : state;
    const char *template = wanted == DOOR_OPEN ? N_("The $t swings open.")
                           : room_door_state(room, exit) == DOOR_OPEN
                               ? N_("The $t swings shut.")
                               : N_("The lock of the $t clicks.");
    set_side(world, room, exit, wanted, template);
    set_far_side(world, room, exit, state, template);
}

static void set_hidden(World *world, Entity *room, const Exit *exit, bool hidden) {
    set_timer(world, room_set_door(world, room, exit, room_door_state(room, exit), hidden));
}

void door_set_hidden(World *world, Entity *room, const Exit *exit, bool hidden) {
    const Exit *back = room_way_back(room->definition, exit);
    set_hidden(world, room, exit, hidden);
    if (back && back->hidden) {
        set_hidden(world, room_entity(world, exit->to), back, hidden);
    }
}

static bool has_player(const Entity *room) {
    EACH_HELD (being, room ? room->beings : (Held){0}) {
        if (is_character(being)) {
            return true;
        }
    }
    return false;
}

// An exit is not hidden again before a player's eyes, nor behind one's back.
static void reset(World *world, void *subject) {
    Entity *door = subject;
    Entity *room = door->holder;
    const Exit *exit = room_exit(room->definition, door->door.exit);
    const int32_t seconds = reset_seconds(door, exit);
    const bool found = door->door.found;
    if (seconds == 0) {
        return;
    }
    if (found && (has_player(room) || has_player(room_find(world, exit->to)))) {
        timer_set(world, &door->timer, world->now + SECONDS(seconds), reset, door);
        return;
    }
    door_set(world, room, exit, DOOR_UNSTATED);
    if (found) {
        door_set_hidden(world, room, exit, true);
    }
}

void doors_wake(World *world, Entity *room) {
    EACH_HELD (door, entity_held(room, ENTITY_DOOR)) {
        set_timer(world, door);
    }
}

bool door_work(World *world, Entity *actor, const Exit *exit, LatchAct act) {
    static const char *const beyond[] = {
        [LATCH_OPEN] = N_("The $t is opened from the other side."),
        [LATCH_CLOSE] = N_("The $t is closed from the other side."),
        [LATCH_LOCK] = N_("A lock clicks shut in the $t."),
        [LATCH_UNLOCK] = N_("A lock clicks open in the $t."),
        [LATCH_PICK] = N_("A lock clicks open in the $t."),
    };
    if (!*exit->door) {
        return refuse(actor, "There is no door that way.");
    }
    Buffer name = {0};
    sentence_compose(&name, ARGUMENTS(N_("the $1"), exit->door));
    Latch latch = {name.bytes, room_door_state(actor->holder, exit), exit->door_key, exit->pick,
                   .exit = exit->key};
    const bool worked = latch_work(world, actor, &latch, act);
    if (worked) {
        set_side(world, actor->holder, exit, latch.state, NULL);
        set_far_side(world, actor->holder, exit, latch.state, beyond[act]);
    }
    buffer_free(&name);
    return worked;
}
