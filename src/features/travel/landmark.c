// Each landmark is a test of one place in a survey.
#include "landmark.h"

#include "base/text.h"
#include "features/dungeons/instance.h"
#include "world/perception.h"
#include "world/rooms/room.h"

bool waypoint_shares_instance(const Waypoint *survey, const Waypoint *place) {
    return place->room->instance == survey->room->instance;
}

// Nobody is led blind into another area, which may be beyond them.
static bool is_unexplored(const Entity *viewer, const Waypoint *survey, const Waypoint *place) {
    (void)viewer;
    return !place->known && rooms_share_area(survey->room, place->room);
}

static bool is_on_floor(const Waypoint *survey, const Waypoint *place) {
    return waypoint_shares_instance(survey, place) &&
           spot_floor(instance_spot(place->room)) == spot_floor(instance_spot(survey->room));
}

static bool is_unexplored_floor(const Entity *viewer, const Waypoint *survey,
                                const Waypoint *place) {
    return is_unexplored(viewer, survey, place) && is_on_floor(survey, place);
}

// Whether a known room has an exit up or down. In an instance, only rooms of this floor count.
static bool has_stairs(const Entity *viewer, const Waypoint *survey, const Waypoint *place,
                       Direction way) {
    return place->known && is_on_floor(survey, place) &&
           known_exit(viewer, place->room, directions[way].word);
}

static bool has_way_down(const Entity *viewer, const Waypoint *survey, const Waypoint *place) {
    return has_stairs(viewer, survey, place, DIRECTION_DOWN);
}

static bool has_way_up(const Entity *viewer, const Waypoint *survey, const Waypoint *place) {
    return has_stairs(viewer, survey, place, DIRECTION_UP);
}

static bool has_lock(const Entity *viewer, const Waypoint *survey, const Waypoint *place) {
    EACH_SEEN_EXIT (exit, viewer, place->room) {
        if (place->known && waypoint_shares_instance(survey, place) &&
            path_is_locked(viewer->holder->room.world, place->room, exit)) {
            return true;
        }
    }
    return false;
}

static bool is_outside(const Entity *viewer, const Waypoint *survey, const Waypoint *place) {
    (void)viewer;
    return !waypoint_shares_instance(survey, place);
}

const Landmark landmarks[LANDMARK_COUNT] = {
    {TYPED_("unexplored"), N_("somewhere unexplored"), is_unexplored},
    {TYPED_("down"), N_("a way down"), has_way_down},
    {TYPED_("up"), N_("a way up"), has_way_up},
    {TYPED_("lock"), N_("a lock"), has_lock},
    {TYPED_("out"), N_("the way out"), is_outside},
};

const Landmark landmark_unexplored_on_floor = {.is = is_unexplored_floor};

const Landmark *landmark_named(const char *word) {
    if (word_means(word, "new")) {
        word = "unexplored";
    }
    EACH_OF (landmark, landmarks, COUNT_OF(landmarks)) {
        if (word_means(word, landmark->word)) {
            return landmark;
        }
    }
    return NULL;
}

const Waypoint *landmark_find(const Entity *viewer, const Landmark *landmark,
                              const Waypoint *survey) {
    EACH_IN (place, survey) {
        if (landmark->is(viewer, survey, place)) {
            return place;
        }
    }
    return NULL;
}
