#include "landmark.h"

#include "base/styled.h"
#include "base/text.h"
#include "features/dungeons/layout/layout.h"

enum { PLACES_LISTED = 10 };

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

// In an instance, only those of this floor count.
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
        if (place->known && is_inside(survey, place) && path_is_locked(world, place->room, exit)) {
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
    {"unexplored", N_("somewhere unexplored"), is_unexplored},
    {"down", N_("a way down"), has_way_down},
    {"up", N_("a way up"), has_way_up},
    {"lock", N_("a lock"), has_lock},
    {"out", N_("the way out"), is_outside},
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

void landmarks_add_places(World *world, const Entity *character, Buffer *out) {
    Waypoint *survey = path_survey(world, character);
    Table named = {0};
    EACH_OF (landmark, landmarks, COUNT_OF(landmarks)) {
        const Waypoint *place = landmark_find(world, landmark, survey);
        if (place) {
            buffer_add(out, "  ");
            styled_add_capitalized(out, landmark->label);
            buffer_add(out, ": ");
            path_add_route(survey, place, out);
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
            path_add_route(survey, place, out);
            buffer_add(out, ".\n");
        }
    }
    table_free(&named);
    arrfree(survey);
}
