// Standing, sitting, resting, sleeping and waking.
#include "rules/beings/posture.h"
#include "base/text.h"
#include "commands/table.h"

static void take_posture(const Call *call) {
    static const char *const fillers[] = {"on", "in", "at", "up", "down", NULL};
    const char *text = call->argument;
    for (const char *next = text; text_index(fillers, call_next_word(call, &next)) >= 0;) {
        text = next;
    }
    const Entity *furniture = *text ? target_find_one(call->actor, text, SCOPE_GROUND) : NULL;
    if (furniture || !*text) {
        posture_take(call->world, call->actor, (Posture)call->command->variant, furniture);
    }
}

#define POSTURE(word, posture, words)                            \
    const Command command_##word = {#word,                       \
                                    .usage = "[[on] FURNITURE]", \
                                    .summary = (words),          \
                                    .run = take_posture,         \
                                    .while_asleep = true,        \
                                    .variant = (posture)}

POSTURE(stand, POSTURE_STANDING, N_("Stand up, and get off any furniture; or stand on some."));
POSTURE(sit, POSTURE_SITTING, N_("Sit down, on the floor or on furniture."));
POSTURE(rest, POSTURE_RESTING, N_("Rest, on the floor or on furniture."));
POSTURE(sleep, POSTURE_SLEEPING,
        N_("Go to sleep. You will not see or hear the room until you wake."));

static void wake(const Call *call) {
    const bool asleep = call->actor->being.posture == POSTURE_SLEEPING;
    Entity *sleeper = *call->argument && !asleep
                          ? target_find_one(call->actor, call->argument, SCOPE_BEINGS)
                          : call->actor;
    if (!sleeper) {
        return;
    }
    if (sleeper->being.posture != POSTURE_SLEEPING) {
        message_to(call->actor, &(Message){N_("$n $(are|is) already awake."), .actor = sleeper});
        return;
    }
    if (sleeper != call->actor) {
        message_to_pair(
            &(Message){N_("$n shake$(s) $N."), .actor = call->actor, .target = sleeper});
    }
    posture_take(call->world, sleeper, sleeper == call->actor ? POSTURE_STANDING : POSTURE_SITTING,
                 NULL);
}

const Command command_wake = {
    .name = "wake",
    .usage = "[SOMEONE]",
    .summary = N_("Wake and stand up, or wake someone else."),
    .run = wake,
    .while_asleep = true,
};
