// A walk of several steps is taken within one command, and is checked for danger at each of them.
#include "walk.h"

#include "base/text.h"
#include "features/personalities/personality.h"
#include "features/traps/trap.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <ctype.h>
#include <string.h>

static bool is_threat(const Entity *being, const Entity *traveller) {
    return personality_has(being, HABIT_HUNT) && can_know_of(being, traveller) &&
           can_know_of(traveller, being);
}

static bool leads_into_dark(const Call *call, const Exit *exit) {
    return definition_exists(exit->to) && can_see(call->actor, call->actor->holder) &&
           !room_has_light_bearer(call->actor->holder) &&
           !can_see(call->actor, room_entity(call->world, exit->to));
}

bool walk_is_clear(const Call *call, const Exit *exit) {
    if (leads_into_dark(call, exit)) {
        movement_halt(call->world, call->actor);
        return refuse(call->actor,
                      "You stop, as the way $1 is dark and you have no light. Go on if you dare.",
                      exit->key);
    }
    Entity **beings = target_beyond(call->world, call->actor, exit);
    const Entity *threat = NULL;
    EACH_IN (being, beings) {
        if (!threat && is_threat(*being, call->actor)) {
            threat = *being;
        }
    }
    arrfree(beings);
    if (threat) {
        movement_halt(call->world, call->actor);
        notify(call->actor, "You stop, as $1 is in the way $2.", arg_name(threat), exit->key);
    }
    return !threat;
}

static bool is_safe_here(const Call *call) {
    const bool trapped = trap_sprung_at(call->actor->holder) == call->world->now;
    bool hunted = false;
    EACH_HELD (being, call->actor->holder->beings) {
        hunted = hunted || is_threat(being, call->actor);
    }
    if (hunted || trapped) {
        movement_halt(call->world, call->actor);
        notify(call->actor, hunted ? N_("You stop, as there is danger here.")
                                   : N_("You stop, wary of more traps."));
    }
    return !hunted && !trapped;
}

bool walk_step(const Call *call, const Exit *exit, MoveMode mode) {
    if ((*call->steps)++ > STEPS_PER_LINE) {
        movement_halt(call->world, call->actor);
        return refuse(call->actor, "You stop for breath: $1 steps is the most at one go.",
                      STEPS_PER_LINE);
    }
    return movement_walk(call->world, call->actor, exit, mode) && mode != MOVE_WALK &&
           (exit->entrance || call->actor->holder->definition == exit->to) && is_safe_here(call);
}

bool walk_is_horizontal(const Exit *exit) {
    return exit->direction != DIRECTION_UP && exit->direction != DIRECTION_DOWN &&
           exit->direction != DIRECTION_NONE;
}

// One part of a route: a count and a letter, or two letters that may be a diagonal.
typedef struct Leg {
    long count;
    char way[3];
} Leg;

// Reads the next leg of a route. A diagonal is taken only if the runner's room has it; otherwise
// its letters are two legs.
static bool next_leg(const char **route, const Entity *runner, Leg *leg) {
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
    const Direction both = direction_typed(leg->way);
    if (!runner || both == DIRECTION_NONE ||
        !known_exit(runner, runner->holder->definition, directions[both].word)) {
        leg->way[1] = '\0';
    }
    *route = end + strlen(leg->way);
    return direction_typed(leg->way) != DIRECTION_NONE;
}

static const Exit *exit_towards(const Call *call, Direction way) {
    const Exit *exit =
        known_exit(call->actor, call->actor->holder->definition, directions[way].word);
    if (!exit) {
        notify(call->actor, "You stop, as there is no way $1 from here.", directions[way].word);
    }
    return exit;
}

static bool run_leg(const Call *call, const Leg *leg, bool last) {
    for (long left = leg->count; left > 0; left--) {
        const Exit *exit = exit_towards(call, direction_typed(leg->way));
        if (!exit || !walk_step(call, exit, last && left == 1 ? MOVE_WALK : MOVE_RUN)) {
            return false;
        }
    }
    return true;
}

// An array of the exits of a room that are listed for the actor.
static const Exit **seen_exits(const Call *call, const Definition *room) {
    const Exit **ways = NULL;
    EACH_SEEN_EXIT (exit, call->actor, room) {
        arrput(ways, exit);
    }
    return ways;
}

static bool are_same_exits(const Exit *const *one, const Exit *const *other) {
    bool same = arrlenu(one) == arrlenu(other);
    for (size_t i = 0; same && i < arrlenu(one); i++) {
        same = strcmp(one[i]->key, other[i]->key) == 0;
    }
    return same;
}

bool walk_finds_nothing(const Entity *walker, const Entity *room, bool players_count) {
    bool nothing = holding_money(room, COLLECTION_CARRIED)->count == 0;
    EACH_ITEM (item, room) {
        nothing = nothing && !can_know_of(walker, item);
    }
    EACH_HELD (being, room->beings) {
        nothing =
            nothing && ((is_character(being) && !players_count) || !can_know_of(walker, being));
    }
    return nothing;
}

// Returns the way on from the room beyond an exit, if nothing there is worth a stop: round a
// corridor's bend, or straight on where it is just as here. Otherwise returns NULL.
static const Exit *exit_onward(const Call *call, const Exit *exit) {
    const Definition *here = call->actor->holder->definition;
    const Entity *beyond = definition_exists(exit->to) ? room_entity(call->world, exit->to) : NULL;
    if (!beyond || !walk_finds_nothing(call->actor, beyond, true)) {
        return NULL;
    }
    const Exit **ways = seen_exits(call, exit->to);
    const Exit **ways_here = seen_exits(call, here);
    const Exit *back = room_way_back(here, exit);
    const Exit *next = NULL;
    if (arrlenu(ways) == 2 && (back == ways[0] || back == ways[1])) {
        next = ways[back == ways[0]];
    } else if (are_same_exits(ways_here, ways)) {
        next = room_exit(exit->to, exit->key);
    }
    arrfree(ways);
    arrfree(ways_here);
    return next && walk_is_horizontal(next) && next->to &&
                   room_door_state(beyond, next) == DOOR_OPEN
               ? next
               : NULL;
}

static void run_along(const Call *call, Direction way) {
    const Entity *origin = call->actor->holder;
    for (const Exit *exit = exit_towards(call, way), *next = NULL; exit; exit = next) {
        next = exit->to == origin->definition ? NULL : exit_onward(call, exit);
        if (!walk_step(call, exit, next ? MOVE_RUN : MOVE_WALK) || !next ||
            !walk_is_clear(call, next)) {
            return;
        }
    }
}

static void run(const Call *call) {
    const Direction way = direction_typed(call->argument);
    if (way != DIRECTION_NONE && word_means(call->argument, directions[way].word)) {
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
        if (!next_leg(&route, call->actor, &leg) || !run_leg(call, &leg, !*route)) {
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
