#include "rules/rooms/path.h"

#include "base/text.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/entry.h"
#include "rules/rooms/movement.h"
#include "world/beings/chart.h"
#include "world/perception.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

enum { LEGS_LISTED = 6 };

bool path_is_locked(const World *world, const Definition *room, const Exit *exit) {
    return *exit->door && room_door_state(room_find(world, room), exit) == DOOR_LOCKED;
}

// A door that is not listed is known to whoever has been behind it.
static bool is_known_way(const World *world, const Entity *character, const Definition *room,
                         const Exit *exit) {
    const Perception perception = perceive_exit(character, room, exit);
    return perception == PERCEIVED_SEEN ||
           (perception == PERCEIVED_UNSEEN && chart_has(world, character, exit->to));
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
        if (goal && goal->is(character, survey, &survey[i])) {
            break;
        }
        if (!from.known) {
            continue;
        }
        instance_furnish(world, from.room);
        EACH (exit, as_room(from.room)->exits) {
            if (definition_exists(exit->to) && !id_table_get(&seen, (uintptr_t)exit->to) &&
                !draft_bars(character, exit->to) && entry_is_allowed(character, exit->to, NULL) &&
                !entry_is_deadly(exit->to) && !path_is_locked(world, from.room, exit) &&
                is_known_way(world, character, from.room, exit)) {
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

Waypoint *path_survey(World *world, const Entity *character) {
    return survey_from(world, character, NULL, NULL);
}

Waypoint *path_survey_to(World *world, const Entity *character, const Landmark *goal) {
    return survey_from(world, character, NULL, goal);
}

Waypoint *path_survey_area(World *world, const Entity *character) {
    return survey_from(world, character, character->holder->definition->area, NULL);
}

const Waypoint *path_find(const Waypoint *survey, const Entity *room) {
    EACH_IN (place, survey) {
        if (room && place->room == room->definition) {
            return place;
        }
    }
    return NULL;
}

const Exit **path_route(const Waypoint *survey, const Waypoint *end) {
    const Exit **route = NULL;
    arrsetlen(route, (size_t)end->steps);
    for (; end->steps > 0; end = &survey[end->from]) {
        route[end->steps - 1] = end->exit;
    }
    return route;
}

void path_add_route(const Waypoint *survey, const Waypoint *end, Buffer *out) {
    const Exit **route = path_route(survey, end);
    Phrases legs = {.separator = ", "};
    size_t done = 0;
    while (done < arrlenu(route) && legs.count < LEGS_LISTED) {
        const size_t first = done;
        while (done < arrlenu(route) && text_equal(route[done]->key, route[first]->key)) {
            done++;
        }
        sentence_add(phrases_next(&legs), done - first > 1 ? "$2 $1" : "$1", route[first]->key,
                     done - first);
    }
    sentence_add(out,
                 done < arrlenu(route) ? N_("$1 and on, $2 steps in all")
                 : done == 0           ? N_("here")
                                       : "$1",
                 &legs, arrlenu(route));
    arrfree(route);
}
