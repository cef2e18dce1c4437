#include "rules/rooms/movement.h"

#include "features/feature.h"
#include "rules/effects/affect.h"
#include "rules/programs/event.h"
#include "rules/rooms/activity.h"
#include "rules/rooms/door.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/entry.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"

// Every change of room comes through here, but for logging in and a mobile whose room is gone.
void movement_put_silently(World *world, Entity *mover, const Definition *room) {
    const bool player = is_character(mover);
    Entity *destination = room_entity(world, room);
    if (player) {
        activity_near(world, destination);
    }
    FEATURES_CALL(leaving, world, mover);
    mover->being.furniture = 0;
    if (player) {
        draft_cross(world, mover, room);
    }
    entity_move(world, mover, destination, player ? MARK_NOW : MARK_LAZY);
    if (player) {
        chart_note(world, mover);
    }
}

static void relocate(World *world, Entity *mover, const Definition *destination,
                     const Message *leaving, const Message *arriving, const char *way) {
    Entity *origin = mover->holder;
    message_to_others(leaving);
    movement_put_silently(world, mover, destination);
    message_to_others(arriving);
    FEATURES_CALL(arrived, world, mover);
    if (is_character(mover)) {
        event_happened(world,
                       &(Event){EVENT_LEAVE, mover, .room = origin, .text = way, .direction = way});
    }
}

// The exit of the room beyond by which one comes, or else that direction; or NULL.
static const char *way_in(const Definition *origin, const Exit *exit) {
    const Exit *back = room_way_back(origin, exit);
    if (back) {
        return back->key;
    }
    return exit->direction == DIRECTION_NONE
               ? NULL
               : directions[directions[exit->direction].opposite].word;
}

static void enter_room(World *world, Entity *mover, MoveMode mode, const char *from) {
    if (is_mobile(mover) && mover->being.possessor) {
        sight_room(world, mover, false);
    }
    if (!is_character(mover)) {
        event_happened(world,
                       &(Event){EVENT_ARRIVE, mover, .room = mover->holder, .direction = from});
        return;
    }
    mover->being.passing = mode == MOVE_TRAVEL;
    if (mode != MOVE_TRAVEL) {
        sight_room(world, mover, mode == MOVE_RUN);
    }
    event_happened(world, &(Event){EVENT_ENTER, mover, .room = mover->holder, .direction = from});
    event_happened(world, &(Event){EVENT_GREET, mover, .room = mover->holder, .direction = from});
}

static void enter_on_foot(World *world, Entity *mover, MoveMode mode, const char *from) {
    enter_room(world, mover,
               mode == MOVE_WALK && character_prefers(mover, TOGGLE_BRIEF) ? MOVE_RUN : mode, from);
    if (is_character(mover)) {
        FEATURES_CALL(walked_in, world, mover);
    }
}

// Programs have a say only in where players go by exits.
static bool may_leave(World *world, Entity *mover, const Exit *exit) {
    return !is_character(mover) ||
           event_is_allowed(world, &(Event){EVENT_LEAVE, mover, .room = mover->holder,
                                            .text = exit->key, .direction = exit->key});
}

static bool may_enter(World *world, Entity *mover, const Definition *room, const char *from) {
    if (!is_character(mover)) {
        return true;
    }
    Entity *beyond = room_entity(world, room);
    activity_near(world, beyond);
    return event_is_allowed(world, &(Event){EVENT_ENTER, mover, .room = beyond, .direction = from});
}

static bool spend_moves(World *world, Entity *mover, int32_t effort) {
    if (effort == 0 || !is_character(mover) || being_mount(world, mover)) {
        return true;
    }
    const int32_t moves = being_gauge(world, mover, VITAL_MV).now;
    if (moves < effort) {
        return refuse(mover, "You can't go on. You are too tired; rest a while.");
    }
    being_set_vital(world, mover, VITAL_MV, moves - effort, MARK_NOW);
    return true;
}

bool movement_is_open(const Entity *mover, const Exit *exit) {
    return definition_exists(exit->to) && room_door_state(mover->holder, exit) == DOOR_OPEN &&
           perceive_exit(mover, mover->holder->definition, exit) == PERCEIVED_SEEN &&
           entry_is_allowed(mover, exit->to, NULL) && !entry_is_full(mover, exit->to) &&
           !draft_bars(mover, exit->to) &&
           (is_character(mover) || (rooms_share_area(exit->to, mover->holder->definition) &&
                                    !(as_room(exit->to)->flags & ROOM_NO_MOBILES)));
}

const Exit *movement_any_exit(World *world, const Entity *mover) {
    const Exit *chosen = NULL;
    int64_t choices = 0;
    EACH (exit, as_room(mover->holder->definition)->exits) {
        if (movement_is_open(mover, exit) && !entry_is_deadly(exit->to) &&
            random_between(&world->random, 0, choices++) == 0) {
            chosen = exit;
        }
    }
    return chosen;
}

const Exit *movement_retreat(World *world, const Entity *mover) {
    EACH (exit, as_room(mover->holder->definition)->exits) {
        const Entity *beyond = movement_is_open(mover, exit) ? room_find(world, exit->to) : NULL;
        if (is_character(mover) && beyond && beyond->id == mover->being.came_from) {
            return exit;
        }
    }
    return movement_any_exit(world, mover);
}

// A mobile neither enters an instance nor outlives its own.
static bool is_kept_from(const Entity *mover, const Definition *room) {
    return draft_bars(mover, room) || (is_mobile(mover) && !mover->being.owner &&
                                       room->instance != mover->holder->definition->instance);
}

// Takes the mover through an exit, and tells both rooms. `verb` is how the mover leaves.
static void pass_through(World *world, Entity *mover, const Exit *exit, const char *verb) {
    const bool named = exit->direction == DIRECTION_NONE;
    FEATURES_CALL(stepping, world, mover, exit->to);
    if (!traits_have(mover, TRAIT_SNEAKING)) {
        affects_end_traits(world, mover, TRAIT_HIDDEN);
    }

    const Exit *back = is_character(mover) ? room_way_back(mover->holder->definition, exit) : NULL;
    if (back && back->hidden && !character_hides_from(mover, NULL)) {
        door_set_hidden(world, room_entity(world, exit->to), back, false);
    }
    mover->being.came_from = mover->holder->id;
    Argument way = arg_text(exit->key);
    way.form = "going";
    relocate(world, mover, exit->to,
             &(Message){named ? N_("$n $v by the $t.") : N_("$n $v $t."), .actor = mover,
                        .verb = verb, .phrase = &way, .kind = MESSAGE_MOVEMENT},
             &(Message){named ? N_("$n arrives.") : N_("$n arrives from $t."), .actor = mover,
                        .text = named ? "" : directions[exit->direction].origin,
                        .kind = MESSAGE_MOVEMENT},
             exit->key);
}

void movement_flee(World *world, Entity *mover, const Exit *exit) {
    const char *from = way_in(mover->holder->definition, exit);
    if (!may_leave(world, mover, exit) || !may_enter(world, mover, exit->to, from)) {
        return;
    }
    notify(mover,
           exit->direction == DIRECTION_NONE ? N_("You flee by the $1!\n\n")
                                             : N_("You flee $1!\n\n"),
           exit->key);
    mover->being.posture = POSTURE_STANDING;
    pass_through(world, mover, exit, NC_("verb", "flee"));
    enter_on_foot(world, mover, MOVE_WALK, from);
}

static bool can_be_in(const Entity *mover, const Definition *room) {
    if (!definition_exists(room) || is_kept_from(mover, room)) {
        return refuse(mover, "You can't go there. That way leads nowhere just now.");
    }
    Error why;
    if (!entry_is_allowed(mover, room, &why)) {
        return refuse(mover, "You can't go there. $1", why.text);
    }
    if (entry_is_full(mover, room)) {
        return refuse(mover, "You can't go there. There is no room for you just now.");
    }
    return true;
}

static bool try_to_enter(World *world, Entity *mover, const Definition *room, const char *from) {
    const int32_t effort = as_room(room)->effort;
    return may_enter(world, mover, room, from) &&
           spend_moves(world, mover, traits_have(mover, TRAIT_FLYING) ? MIN(effort, 1) : effort);
}

static bool try_to_enter_instance(World *world, Entity *mover, const Definition *room) {
    return can_be_in(mover, room) && try_to_enter(world, mover, room, NULL);
}

bool movement_may_leave(const World *world, const Entity *mover) {
    EACH_FEATURE (feature, may_move) {
        if (!feature->may_move(world, mover)) {
            return false;
        }
    }
    return true;
}

// The room that the mover may now go to; or NULL, and they are told why not.
static const Definition *destination_of(World *world, Entity *mover, const Exit *exit) {
    if (!exit->entrance || !is_character(mover)) {
        const bool clear =
            can_be_in(mover, exit->to) && may_leave(world, mover, exit) &&
            try_to_enter(world, mover, exit->to, way_in(mover->holder->definition, exit));
        return clear ? exit->to : NULL;
    }
    if (!may_leave(world, mover, exit)) {
        return NULL;
    }
    EACH_FEATURE (feature, enter) {
        const Definition *room = feature->enter(world, mover, exit, try_to_enter_instance);
        if (room) {
            return room;
        }
    }
    return NULL;
}

// A lock that cannot be picked cannot be passed either.
static bool passes_door(const Entity *mover, const Exit *exit) {
    return traits_have(mover, TRAIT_PASS_DOOR) &&
           (exit->pick > 0 || room_door_state(mover->holder, exit) != DOOR_LOCKED);
}

// Mudlet's mapper takes any reply for a step unless it begins "You can't go" or the like.
static bool step(World *world, Entity *mover, const Exit *exit, MoveMode mode) {
    if (mover->being.foe) {
        return refuse(mover, "You can't go yet. You are in a fight! To get away, 'flee'.");
    }
    if (!movement_may_leave(world, mover)) {
        return false;
    }
    if (mover->being.posture != POSTURE_STANDING) {
        return refuse(mover, "You can't go yet. You have to stand up first.");
    }
    if (!affects_allow_walking(mover)) {
        return false;
    }
    if (perceive_exit(mover, mover->holder->definition, exit) == PERCEIVED_NOT) {
        return refuse(mover, "You can't go that way.");
    }
    if (room_door_state(mover->holder, exit) != DOOR_OPEN && !passes_door(mover, exit)) {
        return refuse(mover, "The $1 is closed.", exit->door);
    }
    Exit taken = *exit;
    taken.to = destination_of(world, mover, exit);
    if (!taken.to) {
        return false;
    }
    const char *from = way_in(mover->holder->definition, &taken);
    Entity *mount = being_mount(world, mover);
    // The mount is there before its rider, who is then shown the room.
    if (mount && !is_kept_from(mount, taken.to) && !entry_is_deadly(taken.to)) {
        movement_put_silently(world, mount, taken.to);
    }
    pass_through(world, mover, &taken, mount ? NC_("verb", "ride") : NC_("verb", "leave"));
    enter_on_foot(world, mover, mode, from);
    return true;
}

static bool is_frozen(const World *world, const Entity *being) {
    const Character *character = being->being.character;
    return character && sanction_binds(world, SANCTION_FREEZE, character->account, &(Sanction){0});
}

// A group keeps together even when its leader is concealed.
static bool can_follow(const Entity *follower, const Entity *leader) {
    return follower->being.grouped ||
           being_master(leader->holder->room.world, follower) == leader ||
           (can_know_of(follower, leader) && can_notice_steps(follower, leader));
}

// Has a follower walk after its leader. Returns whether it went.
static bool follow(World *world, Entity *follower, const Entity *leader, const Exit *exit,
                   MoveMode mode) {
    if (follower->being.posture != POSTURE_STANDING) {
        return refuse(follower, "You would have to stand up to follow $1.",
                      arg_name_for(leader, follower));
    }
    if (exit->entrance && !follower->being.grouped) {
        return refuse(follower, "Only $1's group can follow in there.",
                      arg_name_for(leader, follower));
    }
    if (!follower->being.passing) {
        notify(follower, "You follow $1.\n\n", arg_name_for(leader, follower));
    }
    return movement_walk(world, follower, exit, mode);
}

bool movement_walk(World *world, Entity *mover, const Exit *exit, MoveMode mode) {
    const Entity *origin = mover->holder;
    if (!step(world, mover, exit, mode)) {
        return false;
    }
    Entity **followers = NULL;
    EACH_HELD (being, origin->beings) {
        if ((being->being.leader == mover->id || being_master(world, being) == mover) &&
            being->being.posture != POSTURE_SLEEPING && !is_frozen(world, being) &&
            can_follow(being, mover)) {
            arrput(followers, being);
        }
    }
    for (size_t i = arrlenu(followers); i-- > 0;) {
        if (!follow(world, followers[i], mover, exit, mode) ||
            followers[i]->holder != mover->holder) {
            movement_halt(world, followers[i]);
        }
    }
    arrfree(followers);
    return true;
}

// Only one party is ever `passing` in a room, so all who are belong with the mover.
void movement_halt(World *world, Entity *mover) {
    EACH_HELD (being, mover->holder->beings) {
        if (being->being.passing) {
            being->being.passing = false;
            sight_room(world, being, character_prefers(being, TOGGLE_BRIEF));
        }
    }
}

void movement_put(World *world, Entity *mover, const Definition *room, const char *leaving,
                  const char *arriving) {
    if (is_kept_from(mover, room) && (room != world_start_room(world) || is_mobile(mover))) {
        notify(mover, "That place is closed just now.");
        return;
    }
    relocate(world, mover, room, &(Message){leaving, .actor = mover},
             &(Message){arriving, .actor = mover}, NULL);
    enter_room(world, mover, MOVE_WALK, NULL);
}

void movement_teleport(World *world, Entity *mover, const Definition *room) {
    movement_put(world, mover, room, N_("$n vanishes."), N_("$n appears out of the air."));
}

bool movement_may_recall(const World *world, const Entity *mover) {
    if (!movement_may_leave(world, mover)) {
        return false;
    }
    if (mover->holder->definition == world_start_room(world)) {
        return refuse(mover, "You are there already.");
    }
    if (!affects_allow(mover, TRAIT_NO_RECALL)) {
        return false;
    }
    if (!is_character(mover) || as_room(mover->holder->definition)->flags & ROOM_NO_RECALL) {
        return refuse(mover, "Something about this place holds you here.");
    }
    return true;
}
