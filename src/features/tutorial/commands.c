#include "base/text.h"
#include "commands/command.h"
#include "tutorial.h"

static void tutorial(const Call *call) {
    enum { NEXT, SKIP, OFF, ON };
    static const char *const verbs[] = {"next", "skip", "off", "on", NULL};
    const int verb = *call->argument ? text_index(verbs, call->argument) : ON;
    if (verb < 0) {
        command_show_usage(call);
    } else if (verb == NEXT && tutorial_progress(call->actor)->in_tutorial) {
        tutorial_skip_exercise(call->world, call->actor);
    } else {
        tutorial_set_going(call->world, call->actor, verb != SKIP && verb != OFF);
    }
}

const Command command_tutorial = {
    .name = "tutorial",
    .usage = "[next | skip]",
    .summary = N_("Read your step of the tutorial again, pass over it, or put the tutorial away."),
    .run = tutorial,
    .while_asleep = true,
};

static void hint(const Call *call) {
    tutorial_hint(call->world, call->actor);
}

const Command command_hint = {
    .name = "hint",
    .summary = N_("Get advice on what to do next."),
    .run = hint,
    .while_asleep = true,
};
