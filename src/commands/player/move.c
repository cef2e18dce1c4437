#include "commands/build/editor.h"
#include "commands/table.h"
#include "rules/movement.h"

#include <ctype.h>
#include <string.h>

static void take(const Call *call, const Exit *exit) {
    if (exit) {
        movement_walk(call->world, call->actor, exit, false);
    } else {
        notify(call->actor, "You can't go that way.");
    }
}

static void walk(const Call *call) {
    const Exit *exit = room_exit(call->actor->holder->definition, call->name);
    !exit &&character_role(call->actor) > ROLE_PLAYER &&
            call->actor->being.character->desk.buildwalk
        ? exits_dig(call, call->name, "")
        : take(call, exit);
}

static void go(const Call *call) {
    Fit fit = FIT_NONE;
    take(call, target_exit(call->actor, call->argument, &fit));
}

#define WALK(word, abbreviation)                                                       \
    const Command command_##word = {#word, abbreviation, .summary = "Walk " #word ".", \
                                    .run = walk, .for_mobiles = true}

WALK(north, NULL);
WALK(east, NULL);
WALK(south, NULL);
WALK(west, NULL);
WALK(up, NULL);
WALK(down, NULL);
WALK(northeast, "ne");
WALK(northwest, "nw");
WALK(southeast, "se");
WALK(southwest, "sw");

const Command command_go = {
    .name = "go",
    .alias = "climb",
    .usage = "EXIT",
    .summary = "Leave by an exit. Its name alone does as well.",
    .run = go,
    .for_mobiles = true,
};

const Command command_enter = {
    .name = "enter",
    .usage = "EXIT",
    .summary = "Go in by a named exit or a door.",
    .run = go,
};

// One part of a route: a count and a letter, or two letters that may be a diagonal.
typedef struct Leg {
    long count;
    char way[3];
} Leg;

// A diagonal is taken only if `room` has it; otherwise its letters are two legs.
static bool next_leg(const char **route, const Entity *room, Leg *leg) {
    char *end = NULL;
    const char *start = *route + strspn(*route, " ,");
    leg->count = strtol(start, &end, 10);
    leg->count = end > start ? leg->count : 1;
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

static bool run_leg(const Call *call, const Leg *leg, bool last) {
    const char *word = directions[direction_named(leg->way)].word;
    for (long left = leg->count; left > 0; left--) {
        const Exit *exit = room_exit(call->actor->holder->definition, word);
        if ((*call->steps)++ > STEPS_PER_LINE) {
            return notify(call->actor, "You stop for breath: %d steps is the most at one go.",
                          STEPS_PER_LINE);
        }
        if (!exit) {
            return notify(call->actor, "You stop, as there is no way %s from here.", word);
        }
        if (!movement_walk(call->world, call->actor, exit, left > 1 || !last)) {
            return false;
        }
    }
    return true;
}

static void run(const Call *call) {
    Leg leg;
    for (const char *route = call->argument; *route;) {
        if (!next_leg(&route, NULL, &leg)) {
            notify(call->actor,
                   "A route is the letters n, e, s, w, u and d, each perhaps after a count "
                   "from 1 to %d: 'run 3e4n'.",
                   STEPS_PER_LINE);
            return;
        }
    }
    const char *route = call->argument;
    while (*route && next_leg(&route, call->actor->holder, &leg) && run_leg(call, &leg, !*route)) {
    }
}

const Command command_run = {
    .name = "run",
    .usage = "ROUTE",
    .summary = "Walk a route such as 3e4n, stopping at anything in the way. 'ne' is northeast "
               "where there is such an exit.",
    .run = run,
};
