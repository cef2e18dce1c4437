// The states that a player is in.
#include "commands/table.h"
#include "content/kinds/state.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/message.h"

static void affects(const Call *call) {
    Buffer screen = {0};
    EACH_IN (affect, call->actor->being.affects) {
        if (!definition_exists(affect->state)) {
            continue;
        }
        const State *state = as_state(affect->state);
        const int64_t seconds = (affect->until - call->world->now + SECONDS(1) - 1) / SECONDS(1);
        buffer_add(&screen, screen.length ? "" : N_("You are:\n"));
        sentence_add(&screen,
                     seconds < 120 ? N_("  $1 for $2 more $2(second|seconds)")
                                   : N_("  $1 for $2 more $2(minute|minutes)"),
                     state->name, seconds < 120 ? seconds : seconds / 60);
        Variables variables;
        being_variables(call->world, call->actor, &variables);
        variables.values[VARIABLE_EFFECTIVENESS] = affect->potency;
        sight_add_traits(&state->traits, &variables, ": $1", &screen);
        buffer_add_byte(&screen, '\n');
    }
    buffer_add(&screen, screen.length ? "" : N_("Nothing is affecting you."));
    notify_screen(call->actor, &screen);
}

const Command command_affects = {
    .name = "affects",
    .summary = N_("List the states that you are in, what they change and how long they will last."),
    .run = affects,
    .while_asleep = true,
};
