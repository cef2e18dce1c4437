// The one timer that carries on a character's gathering or crafting, and `stop`, which ends it.
#include "labour.h"

#include "commands/command.h"
#include "features/feature.h"
#include "world/beings/traits.h"
#include "world/storage/component.h"

typedef struct Labour {
    Timer timer;
    LabourStep *step;
} Labour;

static const StateField labour_fields[] = {{NULL, offsetof(Labour, timer), .type = STATE_TIMER}};
static const Component labour_component = {NULL, STATE_TABLE(Labour, labour_fields)};

bool labour_is(const Entity *character, LabourStep *step) {
    return ((const Labour *)component_of(character, &labour_component))->step == step;
}

static void stop_working(World *world, Entity *being) {
    if (!labour_is(being, NULL)) {
        Labour *labour = component_use(being, &labour_component);
        timer_cancel(world, &labour->timer);
        labour->step = NULL;
        notify(being, "You stop working.");
    }
}

static void do_step(World *world, void *subject) {
    Entity *character = subject;
    Labour *labour = component_use(character, &labour_component);
    if (character->being.posture >= POSTURE_RESTING || traits_have(character, TRAIT_HELPLESS)) {
        stop_working(world, character);
        return;
    }
    labour->step(world, character);
    if (!timer_is_set(&labour->timer)) {
        labour->step = NULL;
    }
    if (character->listed) {
        FEATURES_CALL(gained_items, world, character);
    }
}

void labour_set(World *world, Entity *character, Milliseconds due, LabourStep *step) {
    Labour *labour = component_use(character, &labour_component);
    labour->step = step;
    timer_set(world, &labour->timer, due, do_step, character);
}

static void stop(const Call *call) {
    if (labour_is(call->actor, NULL)) {
        notify(call->actor, "You aren't working at anything.");
    }
    stop_working(call->world, call->actor);
}

static const Command command_stop = {
    .name = "stop",
    .summary = N_("Stop gathering, or leave the rest of what you were crafting."),
    .run = stop,
    .while_asleep = true,
    .acting = ACTING_AT_HOME,
};

const Feature labour_feature = {
    .name = "labour",
    .commands = LIST_OF(const Command, &command_stop),
    .leaving = stop_working,
    .interrupted = stop_working,
};
