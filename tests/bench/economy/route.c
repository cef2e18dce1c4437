// The shortest ways that are safe at each level.
#include "sim.h"

#include "content/kinds/mobile.h"
#include "features/personalities/personality.h"

enum { SAFE_LEAD = 3, SECONDS_A_STEP = 2 };

typedef struct Leg {
    const Exit *first;
    int steps; // 0 for a room that is not reached; the first room has 1
} Leg;

static bool is_passable(const Exit *exit, int level) {
    if (!exit->to || exit->hidden || exit->state == DOOR_LOCKED || as_room(exit->to)->skill ||
        as_room(exit->to)->flags & (ROOM_DEATH | ROOM_AIR | ROOM_UNDERWATER)) {
        return false;
    }
    EACH (spawn, as_room(exit->to)->spawns) {
        if (spawn->mobile && personality_of(spawn->mobile)->habits & HABIT_HUNT &&
            as_mobile(spawn->mobile)->stats[STAT_LEVEL] + SAFE_LEAD > level) {
            return false;
        }
    }
    return true;
}

// Returns a leg for each room, by its number.
static Leg *survey(const Sim *sim, const Definition *from, int level) {
    size_t count = 0;
    EACH_IN (room, content_all(sim->world->content, KIND_ROOM)) {
        if ((*room)->number >= count) {
            count = (*room)->number + 1;
        }
    }
    Leg *legs = memory_allocate(count * sizeof *legs);
    const Definition **rooms = NULL;
    legs[from->number].steps = 1;
    arrput(rooms, from);
    for (size_t i = 0; i < arrlenu(rooms); i++) {
        const Leg leg = legs[rooms[i]->number];
        const Room *room = as_room(rooms[i]);
        EACH (exit, room->exits) {
            if (is_passable(exit, level) && legs[exit->to->number].steps == 0) {
                legs[exit->to->number] = (Leg){leg.first ? leg.first : exit, leg.steps + 1};
                arrput(rooms, exit->to);
            }
        }
    }
    arrfree(rooms);
    return legs;
}

static Leg leg_between(const Bot *bot, const Definition *from, const Definition *to) {
    if (from->instance) {
        return (Leg){0};
    }
    const uint64_t key = (uint64_t)from->number << 16U | (uint64_t)bot->level;
    Leg *legs = id_table_get(&bot->sim->atlas.routes, key);
    if (!legs) {
        legs = survey(bot->sim, from, bot->level);
        id_table_put(&bot->sim->atlas.routes, key, legs);
    }
    return legs[to->number];
}

int route_steps(const Bot *bot, const Definition *from, const Definition *to) {
    const Leg leg = leg_between(bot, from, to);
    return leg.steps > 0 ? leg.steps - 1 : FAR;
}

const Exit *route_exit(const Bot *bot, const Definition *to) {
    return leg_between(bot, bot->self->holder->definition, to).first;
}

// With the rests that walking calls for.
double route_seconds(const Bot *bot, const Definition *to) {
    return to ? SECONDS_A_STEP * route_steps(bot, bot->self->holder->definition, to) : 0;
}
