// Going many steps at one go, and the map.
#include "base/styled.h"
#include "base/text.h"
#include "commands/selector.h"
#include "commands/table.h"
#include "rules/atlas.h"
#include "rules/corpse.h"
#include "rules/door.h"
#include "rules/movement.h"
#include "rules/personality.h"
#include "rules/trap.h"
#include "rules/wayfinding.h"
#include "world/holding.h"
#include "world/room.h"

#include <ctype.h>
#include <string.h>

static bool is_threat(const Entity *being, const Entity *traveller) {
    return !character_hides_from(traveller, being) && personality_has(being, HABIT_HUNT) &&
           !entity_is_dormant(being);
}

static bool is_clear_ahead(const Call *call, const Exit *exit) {
    Entity **beings = target_beyond(call->world, call->actor, exit);
    bool clear = true;
    EACH_IN (being, beings) {
        clear = clear && (!is_threat(*being, call->actor) ||
                          notify(call->actor, "You stop, as %s is in the way %s.",
                                 entity_name(*being), exit->key));
    }
    arrfree(beings);
    return clear;
}

static bool is_safe_here(const Call *call) {
    bool safe = call->actor->holder->room.sprung_at != call->world->now;
    EACH_HELD (being, call->actor->holder->beings) {
        safe = safe && !is_threat(being, call->actor);
    }
    return safe || notify(call->actor, "You stop, as there is danger here.");
}

// One step of several. Returns whether to go on.
static bool stride(const Call *call, const Exit *exit, bool last) {
    if ((*call->steps)++ > STEPS_PER_LINE) {
        return notify(call->actor, "You stop for breath: %d steps is the most at one go.",
                      STEPS_PER_LINE);
    }
    return movement_walk(call->world, call->actor, exit, !last) && !last &&
           (exit->dungeon || call->actor->holder->definition == exit->to) && is_safe_here(call);
}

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

static const Exit *exit_towards(const Call *call, Direction way) {
    const Exit *exit = room_exit(call->actor->holder->definition, directions[way].word);
    if (!exit) {
        notify(call->actor, "You stop, as there is no way %s from here.", directions[way].word);
    }
    return exit;
}

static bool run_leg(const Call *call, const Leg *leg, bool last) {
    for (long left = leg->count; left > 0; left--) {
        const Exit *exit = exit_towards(call, direction_named(leg->way));
        if (!exit || !stride(call, exit, last && left == 1)) {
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

// The way on from the room beyond an exit, if nothing there is worth a stop: round a corridor's
// bend, or straight on where it is just as here.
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
    const bool level = next && next->direction != DIRECTION_UP &&
                       next->direction != DIRECTION_DOWN && next->direction != DIRECTION_NONE;
    return level && next->to && room_door_state(beyond, next) == DOOR_OPEN ? next : NULL;
}

static void run_along(const Call *call, Direction way) {
    const Entity *origin = call->actor->holder;
    for (const Exit *exit = exit_towards(call, way), *next = NULL; exit; exit = next) {
        next = exit->to == origin->definition ? NULL : way_on(call, exit);
        if (!stride(call, exit, !next) || !is_clear_ahead(call, next)) {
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
    .usage = "ROUTE | DIRECTION",
    .summary =
        "Walk a route such as 3e4n, where 'ne' is northeast if there is such an exit; or, given "
        "a whole word such as north, follow that passage to its end. It stops at danger.",
    .run = run,
};

// The nearest of those whose names fit best; or else the nearest room of an area whose name does.
static const Waypoint *place_named(const Waypoint *survey, const char *words) {
    const Waypoint *found = NULL;
    int best = 0;
    EACH_IN (place, survey) {
        const Fit own =
            place->known ? selector_fit_name(words, as_thing(place->room)->name) : FIT_NONE;
        const Fit area =
            place->known && !place->room->instance && place->room->area != survey->room->area
                ? selector_fit_name(words, as_area(place->room->area)->name)
                : FIT_NONE;
        const int merit = own >= area ? 2 * (int)own : 2 * (int)area - 1;
        found = merit > best ? place : found;
        best = merit > best ? merit : best;
    }
    return found;
}

static const Waypoint *place_of_corpse(const Call *call, const Waypoint *survey) {
    Entity **corpses = corpses_of(call->world, call->actor);
    const Waypoint *found = NULL;
    EACH_IN (place, survey) {
        EACH_IN (corpse, corpses) {
            found = !found && (*corpse)->holder->definition == place->room ? place : found;
        }
    }
    arrfree(corpses);
    return found;
}

// Who sets out in the face of danger has been told of it, so the first step is always taken.
static void follow_route(const Call *call, const Exit *const *route) {
    EACH_IN (exit, route) {
        const bool shut = room_door_state(call->actor->holder, *exit) == DOOR_CLOSED;
        if ((shut && !door_work(call->world, call->actor, *exit, LATCH_OPEN)) ||
            (exit != route && !is_clear_ahead(call, *exit)) ||
            !stride(call, *exit, exit + 1 == exit_end)) {
            return;
        }
    }
}

static void list_places(const Call *call, Buffer *screen) {
    const size_t start = screen->length;
    wayfinding_add_places(call->world, call->actor, screen);
    buffer_add(screen, screen->length > start ? "" : "You know no way to anywhere from here.");
    notify_screen(call->actor, screen);
}

static void travel(const Call *call) {
    const char *words =
        call->argument + (text_starts_with(call->argument, "to ") ? strlen("to ") : 0);
    if (!*words) {
        Buffer screen = {0};
        buffer_add(&screen,
                   "Travel where? Give words from the name of a room or an area that you have "
                   "been in; or 'new', 'down', 'up', 'lock' or 'out'. The nearest are:\n");
        list_places(call, &screen);
        return;
    }
    Waypoint *survey = wayfinding_survey(call->world, call->actor);
    const Landmark *landmark = landmark_named(words);
    const Waypoint *end = landmark ? landmark_find(call->world, landmark, survey) : NULL;
    end = text_equal(words, "corpse") ? place_of_corpse(call, survey) : end;
    end = end || landmark ? end : place_named(survey, words);
    const Exit **route = end ? wayfinding_route(survey, end) : NULL;
    if (!end && landmark) {
        notify(call->actor, "You know no open route to %s.", landmark->label);
    } else if (!end) {
        notify(call->actor, "You know no open way to anywhere called '%s'.", words);
    } else if (end == survey) {
        notify(call->actor, "You are there already.");
    }
    follow_route(call, route);
    arrfree(route);
    arrfree(survey);
}

const Command command_travel = {
    .name = "travel",
    .usage = "[PLACE | new | down | up | lock | out | corpse]",
    .summary =
        "Walk to somewhere that you have been, or to the nearest place that you have not. It "
        "opens doors, and stops at danger.",
    .run = travel,
    .late = true,
    .peaceful = true,
};

static void map(const Call *call) {
    Buffer screen = {0};
    if (*call->argument && !text_starts_with("words", call->argument)) {
        command_show_usage(call);
        return;
    }
    atlas_add_title(call->actor->holder, &screen);
    if (*call->argument || character_prefers(call->actor, TOGGLE_SCREEN_READER)) {
        buffer_add(&screen, ". From here:\n");
        list_places(call, &screen);
    } else {
        buffer_add_byte(&screen, '\n');
        atlas_add_map(call->world, call->actor, &screen);
        notify_screen(call->actor, &screen);
    }
}

const Command command_map = {
    .name = "map",
    .usage = "[words]",
    .summary = "See what you have explored round here, as a picture or in words.",
    .run = map,
    .late = true,
};

static void search(const Call *call) {
    trap_search(call->world, call->actor);
}

const Command command_search = {
    .name = "search",
    .summary = "Look for traps just beyond the open exits, and make safe those that you find.",
    .run = search,
    .late = true,
    .peaceful = true,
};
