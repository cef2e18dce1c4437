// `back`, which retraces a player's steps one at a time.
#include "back.h"

#include "rules/rooms/movement.h"
#include "world/perception.h"
#include "world/rooms/instance.h"
#include "world/storage/component.h"

enum { STEPS_KEPT = 100 };

// An array of the ids of the rooms that a character has walked out of, the latest last.
static const StateField trail_fields[] = {{NULL, 0, STATE_INT64, .count = STATE_ARRAY}};
static const Component trail_component = {NULL, STATE_TABLE(EntityId *, trail_fields)};

void back_record_step(World *world, Entity *mover, const Definition *room) {
    (void)world;
    (void)room;
    if (is_character(mover)) {
        EntityId **trail = component_use(mover, &trail_component);
        if (arrlenu(*trail) == STEPS_KEPT) {
            arrdel(*trail, 0);
        }
        arrput(*trail, mover->holder->id);
    }
}

static const Exit *exit_to(const Entity *walker, const Entity *room) {
    const Instance *instance = room->definition->instance;
    EACH (exit, as_room(walker->holder->definition)->exits) {
        const bool leads =
            exit->to == room->definition ||
            (instance && exit->entrance && exit->entrance == instance->entity->definition);
        if (leads && perceive_exit(walker, walker->holder->definition, exit) != PERCEIVED_NOT) {
            return exit;
        }
    }
    return NULL;
}

static void back(const Call *call) {
    EntityId **trail = component_use(call->actor, &trail_component);
    const Entity *room = arrlenu(*trail) > 0 ? entity_find(call->world, arrlast(*trail)) : NULL;
    const Exit *exit = room ? exit_to(call->actor, room) : NULL;
    if (!exit) {
        notify(call->actor, room ? N_("No way from here leads back to where you last walked from.")
                                 : N_("You have no steps to retrace."));
    } else if (movement_walk(call->world, call->actor, exit, MOVE_WALK)) {
        // The step back has itself been recorded, so two are dropped.
        ARRAY_TRUNCATE(*trail, arrlenu(*trail) - MIN(arrlenu(*trail), 2));
    }
}

const Command command_back = {
    .name = "back",
    .summary = N_("Walk back the way that you came; again, for the step before that."),
    .run = back,
};
