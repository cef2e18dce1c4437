#include "rules/wayfinding.h"

#include "base/styled.h"
#include "base/text.h"
#include "rules/draft.h"
#include "rules/movement.h"
#include "world/chart.h"
#include "world/instance.h"
#include "world/room.h"

enum { PLACES_LISTED = 10, LEGS_LISTED = 6 };

static bool is_locked(const World *world, const Definition *room, const Exit *exit) {
    return *exit->door && room_door_state(room_find(world, room), exit) == DOOR_LOCKED;
}

// The written rooms of the area `familiar`, if there is one, count as known.
static Waypoint *survey_from(World *world, const Entity *character, const Definition *familiar,
                             const Landmark *goal) {
    Waypoint *survey = NULL;
    IdTable seen = {0};
    arrput(survey, ((Waypoint){character->holder->definition, .known = true}));
    id_table_put(&seen, (uintptr_t)survey->room, &seen);
    for (size_t i = 0; i < arrlenu(survey) && arrlenu(survey) < SURVEY_LIMIT; i++) {
        const Waypoint from = survey[i];
        if (goal && goal->is(world, survey, &survey[i])) {
            break;
        }
        if (!from.known) {
            continue;
        }
        instance_furnish(world, from.room);
        EACH (exit, as_room(from.room)->exits) {
            if (definition_exists(exit->to) && !id_table_get(&seen, (uintptr_t)exit->to) &&
                !draft_bars(character, exit->to) && movement_has_skill_for(character, exit->to) &&
                !is_locked(world, from.room, exit)) {
                id_table_put(&seen, (uintptr_t)exit->to, &seen);
                const bool known = (exit->to->area == familiar && !exit->to->instance) ||
                                   chart_has(world, character, exit->to);
                arrput(survey, ((Waypoint){exit->to, exit, i, from.steps + 1, known}));
            }
        }
    }
    id_table_free(&seen);
    return survey;
}

Waypoint *wayfinding_survey(World *world, const Entity *character) {
    return survey_from(world, character, NULL, NULL);
}

Waypoint *wayfinding_survey_to(World *world, const Entity *character, const Landmark *goal) {
    return survey_from(world, character, NULL, goal);
}

Waypoint *wayfinding_ask_around(World *world, const Entity *character) {
    return survey_from(world, character, character->holder->definition->area, NULL);
}

const Waypoint *wayfinding_find(const Waypoint *survey, const Entity *room) {
    EACH_IN (place, survey) {
        if (room && place->room == room->definition) {
            return place;
        }
    }
    return NULL;
}

const Exit **wayfinding_route(const Waypoint *survey, const Waypoint *end) {
    const Exit **route = NULL;
    arrsetlen(route, (size_t)end->steps);
    for (; end->steps > 0; end = &survey[end->from]) {
        route[end->steps - 1] = end->exit;
    }
    return route;
}

static bool is_inside(const Waypoint *survey, const Waypoint *place) {
    return place->room->instance == survey->room->instance;
}

// Nobody is led blind into another area, which may be beyond them.
static bool is_unexplored(const World *world, const Waypoint *survey, const Waypoint *place) {
    (void)world;
    return !place->known && room_is_of_a_piece(survey->room, place->room);
}

static bool is_on_floor(const Waypoint *survey, const Waypoint *place) {
    return is_inside(survey, place) &&
           spot_floor(instance_spot(place->room)) == spot_floor(instance_spot(survey->room));
}

static bool is_unexplored_floor(const World *world, const Waypoint *survey, const Waypoint *place) {
    return is_unexplored(world, survey, place) && is_on_floor(survey, place);
}

const Landmark landmark_unexplored_floor = {.is = is_unexplored_floor};

// In a dungeon, only those of this floor count.
static bool has_stairs(const Waypoint *survey, const Waypoint *place, Direction way) {
    return place->known && is_on_floor(survey, place) &&
           room_exit(place->room, directions[way].word);
}

static bool has_way_down(const World *world, const Waypoint *survey, const Waypoint *place) {
    (void)world;
    return has_stairs(survey, place, DIRECTION_DOWN);
}

static bool has_way_up(const World *world, const Waypoint *survey, const Waypoint *place) {
    (void)world;
    return has_stairs(survey, place, DIRECTION_UP);
}

static bool has_lock(const World *world, const Waypoint *survey, const Waypoint *place) {
    EACH (exit, as_room(place->room)->exits) {
        if (place->known && is_inside(survey, place) && is_locked(world, place->room, exit)) {
            return true;
        }
    }
    return false;
}

static bool is_outside(const World *world, const Waypoint *survey, const Waypoint *place) {
    (void)world;
    return !is_inside(survey, place);
}

static const Landmark landmarks[] = {
    {"unexplored", "somewhere unexplored", is_unexplored},
    {"down", "a way down", has_way_down},
    {"up", "a way up", has_way_up},
    {"lock", "a lock", has_lock},
    {"out", "the way out", is_outside},
};

const Landmark *landmark_named(const char *word) {
    EACH_OF (landmark, landmarks, COUNT_OF(landmarks)) {
        if (text_equal(landmark->word, word) ||
            (landmark->is == is_unexplored && text_equal(word, "new"))) {
            return landmark;
        }
    }
    return NULL;
}

const Waypoint *landmark_find(const World *world, const Landmark *landmark,
                              const Waypoint *survey) {
    EACH_IN (place, survey) {
        if (landmark->is(world, survey, place)) {
            return place;
        }
    }
    return NULL;
}

void wayfinding_add_route(const Waypoint *survey, const Waypoint *end, Buffer *out) {
    const Exit **route = wayfinding_route(survey, end);
    size_t done = 0;
    for (int legs = 0; done < arrlenu(route) && legs < LEGS_LISTED; legs++) {
        const size_t first = done;
        while (done < arrlenu(route) && text_equal(route[done]->key, route[first]->key)) {
            done++;
        }
        buffer_add(out, legs > 0 ? ", " : "");
        if (done - first > 1) {
            buffer_printf(out, "%zu ", done - first);
        }
        buffer_add(out, route[first]->key);
    }
    if (done < arrlenu(route)) {
        buffer_printf(out, " and on, %zu steps in all", arrlenu(route));
    }
    buffer_add(out, done > 0 ? "" : "here");
    arrfree(route);
}

void wayfinding_add_places(World *world, const Entity *character, Buffer *out) {
    Waypoint *survey = wayfinding_survey(world, character);
    Table named = {0};
    EACH_OF (landmark, landmarks, COUNT_OF(landmarks)) {
        const Waypoint *place = landmark_find(world, landmark, survey);
        if (place) {
            buffer_add(out, "  ");
            styled_add_capitalized(out, landmark->label);
            buffer_add(out, ": ");
            wayfinding_add_route(survey, place, out);
            buffer_add(out, ".\n");
        }
    }
    table_put(&named, as_thing(survey->room)->name, &named);
    EACH_IN (place, survey) {
        const char *name = as_thing(place->room)->name;
        if (place->known && is_inside(survey, place) && table_count(&named) <= PLACES_LISTED &&
            !table_get(&named, name)) {
            table_put(&named, name, &named);
            buffer_printf(out, "  %s: ", name);
            wayfinding_add_route(survey, place, out);
            buffer_add(out, ".\n");
        }
    }
    table_free(&named);
    arrfree(survey);
}
