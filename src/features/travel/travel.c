// Both commands survey what the character can reach, choose a place, and walk the route there.
#include "travel.h"

#include "base/text.h"
#include "features/combat/corpse.h"
#include "features/dungeons/instance.h"
#include "landmark.h"
#include "rules/rooms/door.h"
#include "walk.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/room.h"

enum { PLACES_LISTED = 10 };

// Returns the nearest written room that is home to the mobile whom the words fit best, if that is
// better than `best`; or NULL.
static const Waypoint *home_named(const Entity *traveller, const Waypoint *survey,
                                  const char *words, Fit best) {
    const Waypoint *found = NULL;
    EACH_IN (place, survey) {
        if (!place->known || place->room->instance) {
            continue;
        }
        EACH (spawn, as_room(place->room)->spawns) {
            const Fit fit = spawn->mobile && could_see_such(traveller, spawn->mobile)
                                ? fit_definition(words, spawn->mobile)
                                : FIT_NONE;
            if (fit > best) {
                found = place;
                best = fit;
            }
        }
    }
    return found;
}

// Returns the nearest room whose name fits best; or else the nearest room of an area whose name
// does. A mobile's home is taken where it fits better still: "hermit" is not The Hermit's Garden.
static const Waypoint *place_named(const Entity *traveller, const Waypoint *survey,
                                   const char *words) {
    int64_t number = 0; // as GMCP gives it
    if (*words == '#' && text_to_integer(words + 1, &number)) {
        return path_find(survey, entity_find(traveller->holder->room.world, (EntityId)number));
    }
    const Waypoint *found = NULL;
    int best = 0;
    EACH_IN (place, survey) {
        const Fit own = place->known ? fit_name(words, as_thing(place->room)->name) : FIT_NONE;
        const Fit area =
            place->known && !place->room->instance && place->room->area != survey->room->area
                ? fit_name(words, as_area(place->room->area)->name)
                : FIT_NONE;
        const int merit = own >= area ? 2 * (int)own : 2 * (int)area - 1;
        if (merit > best) {
            found = place;
            best = merit;
        }
    }
    const Waypoint *home = home_named(traveller, survey, words, (Fit)((best + 1) / 2));
    return home ? home : found;
}

// Walks a route, and returns whether to go on, which is never after a last step at MOVE_WALK. One
// who sets out in the face of danger has been told of it, so the first step is always taken.
static bool follow_route(const Call *call, const Waypoint *survey, const Waypoint *end,
                         MoveMode last) {
    const Exit **route = path_route(survey, end);
    bool going = true;
    for (size_t i = 0; going && i < arrlenu(route); i++) {
        const bool shut = room_door_state(call->actor->holder, route[i]) == DOOR_CLOSED;
        going = (!shut || door_work(call->world, call->actor, route[i], LATCH_OPEN)) &&
                (!call->actor->being.passing || walk_is_clear(call, route[i])) &&
                walk_step(call, route[i], i + 1 == arrlenu(route) ? last : MOVE_TRAVEL);
    }
    arrfree(route);
    return going;
}

static void travel_to(const Call *call, const Waypoint *survey, const Waypoint *end) {
    if (end == survey) {
        notify(call->actor, "You are there already.");
    } else if (end->steps > 1) {
        Buffer route = {0};
        path_add_route(survey, end, &route);
        const bool named = end->known && !end->room->instance;
        notify(call->actor, named ? N_("You set off for $1: $2.\n\n") : N_("You set off: $2.\n\n"),
               as_thing(end->room)->name, arg_taken(&route));
    }
    follow_route(call, survey, end, MOVE_WALK);
    movement_halt(call->world, call->actor);
    if (*call->steps > STEPS_PER_LINE && call->actor->holder->definition != end->room) {
        notify(call->actor, "Type it again to go on.");
    }
}

// No known way leads into a dungeon, so for a corpse in one this goes as far as its entrance.
static void travel_to_corpse(const Call *call, const Waypoint *survey, Entity *const *corpses) {
    const Waypoint *nearest = NULL;
    const Instance *beyond = NULL;
    EACH_IN (corpse, corpses) {
        const Instance *instance = (*corpse)->holder->definition->instance;
        const Waypoint *room = path_find(survey, (*corpse)->holder);
        const Waypoint *place = room || !instance || survey->room->instance
                                    ? room
                                    : path_find(survey, instance->entity->holder);
        if (place && (!nearest || place < nearest)) {
            nearest = place;
            beyond = room ? NULL : instance;
        }
    }
    if (!nearest) {
        notify(call->actor, corpses ? N_("You know no open way to your corpse; see 'help death'.")
                                    : N_("No corpse has anything of yours."));
    } else if (nearest > survey || !beyond) {
        travel_to(call, survey, nearest);
    }
    if (beyond && call->actor->holder == beyond->entity->holder) {
        notify(call->actor, "Your corpse is in $1. Go in, and 'travel corpse' again.",
               as_dungeon(beyond->entity->definition)->name);
    }
}

static void add_route_line(const Waypoint *survey, const Waypoint *place, Argument name,
                           Buffer *out) {
    Buffer route = {0};
    path_add_route(survey, place, &route);
    sentence_add(out, "  $1: $2.\n", name, arg_taken(&route));
}

void travel_list_places(const Call *call, Buffer *screen) {
    const size_t start = screen->length;
    Waypoint *survey = path_survey(call->world, call->actor);
    Table named = {0};
    EACH_OF (landmark, landmarks, COUNT_OF(landmarks)) {
        const Waypoint *place = landmark_find(call->actor, landmark, survey);
        if (place) {
            add_route_line(survey, place, arg_capital(landmark->label), screen);
        }
    }
    table_put(&named, as_thing(survey->room)->name, &named);
    EACH_IN (place, survey) {
        const char *name = as_thing(place->room)->name;
        if (place->known && waypoint_shares_instance(survey, place) &&
            table_count(&named) <= PLACES_LISTED && !table_get(&named, name)) {
            table_put(&named, name, &named);
            add_route_line(survey, place, arg_text(name), screen);
        }
    }
    if (screen->length == start) {
        sentence_add(screen, "You know no way to anywhere from here.");
    }
    notify_screen(call->actor, screen);
    table_free(&named);
    arrfree(survey);
}

static void travel(const Call *call) {
    const char *words = word_skip(call->argument, "to");
    if (!*words) {
        Buffer screen = {0};
        sentence_add(&screen,
                     "Travel where? Give words from the name of a room or an area that you have "
                     "been in; or 'new', 'down', 'up', 'lock' or 'out'. The nearest are:\n");
        travel_list_places(call, &screen);
        return;
    }
    Waypoint *survey = path_survey(call->world, call->actor);
    const Landmark *landmark = landmark_named(words);
    const Waypoint *end = landmark ? landmark_find(call->actor, landmark, survey)
                                   : place_named(call->actor, survey, words);
    Entity **corpses = corpses_of(call->world, call->actor);
    if (word_means(words, "corpse") && (!end || corpses)) {
        travel_to_corpse(call, survey, corpses);
    } else if (end) {
        travel_to(call, survey, end);
    } else if (landmark) {
        notify(call->actor, "You know no open route to $1.", landmark->label);
    } else if (*words == '#') {
        notify(call->actor, "You know no open way there.");
    } else {
        notify(call->actor,
               "You know no open way to anywhere called '$1'. You can travel only to where you "
               "have been.",
               words);
    }
    arrfree(corpses);
    arrfree(survey);
}

const Command command_travel = {
    .name = "travel",
    .usage = "[PLACE | PERSON | new | down | up | lock | out | corpse]",
    .summary =
        N_("Walk to somewhere that you have been, or to the nearest place that you have not. It "
           "opens doors, and stops at danger."),
    .run = travel,
    .peaceful = true,
};

// Whether exploring goes on past a room. A written room is always worth a look, and one of a
// dungeon's is if it holds anything but players, or has stairs or a door.
static bool is_featureless(const Call *call, const Definition *room) {
    bool dull = room_is_in_dungeon(room) &&
                !layout_embedded(&dungeon_instance(room->instance)->layout, instance_spot(room)) &&
                walk_finds_nothing(call->actor, room_entity(call->world, room), false);
    EACH_SEEN_EXIT (exit, call->actor, room) {
        dull = dull && walk_is_horizontal(exit) && !*exit->door;
    }
    return dull;
}

// Walks to the nearest unexplored room, and returns whether to go on. A room may be stocked only
// as they come near it, so it is judged again once they are in it. `way` is set to the exit that
// led there, or NULL if they did not arrive.
static bool explore_one(const Call *call, const Exit **way) {
    Waypoint *survey = path_survey_to(call->world, call->actor, &landmark_unexplored_on_floor);
    const Waypoint *end = landmark_find(call->actor, &landmark_unexplored_on_floor, survey);
    bool onward = false;
    if (end) {
        const MoveMode last = is_featureless(call, end->room) ? MOVE_TRAVEL : MOVE_WALK;
        onward = follow_route(call, survey, end, last) && is_featureless(call, end->room);
    } else {
        movement_halt(call->world, call->actor);
        notify(call->actor,
               landmark_find(call->actor, landmark_named("lock"), survey)
                   ? N_("You know of nowhere here that is left to explore. There is a way that is "
                        "locked: 'travel lock' leads to it.")
                   : N_("You know of nowhere here that is left to explore. Try 'travel'."));
    }
    *way = end && call->actor->holder->definition == end->room ? end->exit : NULL;
    arrfree(survey);
    return onward;
}

static void explore(const Call *call) {
    const Exit *way = NULL;
    bool onward = true;
    while (onward) {
        onward = explore_one(call, &way);
    }
    movement_halt(call->world, call->actor);
    if (way && way->direction != DIRECTION_NONE) {
        notify(call->actor, "You came in from $1.", directions[way->direction].origin);
    }
}

const Command command_explore = {
    .name = "explore",
    .summary = N_("Walk to the nearest place that you have not been; and in a dungeon, on over its "
                  "floor until you find something."),
    .run = explore,
    .peaceful = true,
};
