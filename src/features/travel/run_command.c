// Walking a route that is spelt out, or along a passage.
#include "base/text.h"
#include "walk.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/rooms/room.h"

#include <ctype.h>
#include <string.h>

// One part of a route: a count and a letter, or two letters that may be a diagonal.
typedef struct Leg {
    long count;
    char way[3];
} Leg;

// Reads the next leg of a route. A diagonal is taken only if `room` has it; otherwise its letters
// are two legs.
static bool next_leg(const char **route, const Entity *room, Leg *leg) {
    char *end = NULL;
    const char *start = *route + strspn(*route, " ,");
    leg->count = strtol(start, &end, 10);
    if (end <= start) {
        leg->count = 1;
    }
    if (leg->count < 1 || leg->count > STEPS_PER_LINE || !isalpha((unsigned char)*end)) {
        return false;
    }
    *leg = (Leg){leg->count, {end[0], end[1]}};
    const Direction both = direction_named(leg->way);
    if (!room || both == DIRECTION_NONE || !room_exit(room->definition, directions[both].word)) {
        leg->way[1] = '\0';
    }
    *route = end + strlen(leg->way);
    return direction_named(leg->way) != DIRECTION_NONE;
}

static const Exit *exit_towards(const Call *call, Direction way) {
    const Exit *exit = room_exit(call->actor->holder->definition, directions[way].word);
    if (!exit) {
        notify(call->actor, "You stop, as there is no way $1 from here.", directions[way].word);
    }
    return exit;
}

static bool run_leg(const Call *call, const Leg *leg, bool last) {
    for (long left = leg->count; left > 0; left--) {
        const Exit *exit = exit_towards(call, direction_named(leg->way));
        if (!exit || !walk_step(call, exit, last && left == 1 ? MOVE_WALK : MOVE_RUN)) {
            return false;
        }
    }
    return true;
}

static bool has_same_ways(const Room *one, const Room *other) {
    bool same = one->exits.count == other->exits.count;
    for (size_t i = 0; same && i < one->exits.count; i++) {
        same = strcmp(one->exits.at[i].key, other->exits.at[i].key) == 0;
    }
    return same;
}

// Returns the way on from the room beyond an exit, if nothing there is worth a stop: round a
// corridor's bend, or straight on where it is just as here. Otherwise returns NULL.
static const Exit *way_on(const Call *call, const Exit *exit) {
    const Definition *here = call->actor->holder->definition;
    const Entity *beyond = definition_exists(exit->to) ? room_entity(call->world, exit->to) : NULL;
    if (!beyond || beyond->beings.first || !holding_is_empty(beyond)) {
        return NULL;
    }
    const Room *room = as_room(exit->to);
    const Exit *back = room_way_back(here, exit);
    const Exit *next = back && room->exits.count == 2 ? &room->exits.at[back == room->exits.at]
                       : has_same_ways(as_room(here), room) ? room_exit(exit->to, exit->key)
                                                            : NULL;
    return next && walk_is_level(next) && next->to && room_door_state(beyond, next) == DOOR_OPEN
               ? next
               : NULL;
}

static void run_along(const Call *call, Direction way) {
    const Entity *origin = call->actor->holder;
    for (const Exit *exit = exit_towards(call, way), *next = NULL; exit; exit = next) {
        next = exit->to == origin->definition ? NULL : way_on(call, exit);
        if (!walk_step(call, exit, next ? MOVE_RUN : MOVE_WALK) || !walk_is_clear(call, next)) {
            return;
        }
    }
}

static void run(const Call *call) {
    const Direction way = direction_named(call->argument);
    if (way != DIRECTION_NONE && text_equal(call->argument, directions[way].word)) {
        run_along(call, way);
        return;
    }
    Leg leg;
    for (const char *route = call->argument; *route;) {
        if (!next_leg(&route, NULL, &leg)) {
            notify(call->actor,
                   "A route is the letters n, e, s, w, u and d, each perhaps after a count from 1 "
                   "to $1: 'run 3e4n'.",
                   STEPS_PER_LINE);
            return;
        }
    }
    for (const char *route = call->argument; *route;) {
        if (!next_leg(&route, call->actor->holder, &leg) || !run_leg(call, &leg, !*route)) {
            return;
        }
    }
}

const Command command_run = {
    .name = "run",
    .usage = "ROUTE | DIRECTION",
    .summary =
        N_("Walk a route such as 3e4n, where 'ne' is northeast if there is such an exit; or, given "
           "a whole word such as north, follow that passage to its end. It stops at danger."),
    .run = run,
};
