// Ending hurts and fights.
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/effects/affect.h"
#include "world/beings/being.h"
#include "world/message.h"

static void restore(const Call *call) {
    const char *rest = *call->argument ? call->argument : "me";
    Entity **subjects = subject_take_beings(call, &rest, REACH_EQUAL);
    EACH_IN (subject, subjects) {
        affects_end(call->world, *subject, AFFECTS_HARMFUL);
        being_set_stat(call->world, *subject, STAT_HUNGER, 0, MARK_NOW);
        being_set_stat(call->world, *subject, STAT_THIRST, 0, MARK_NOW);
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            being_set_vital(call->world, *subject, vital, INT32_MAX, MARK_NOW);
        }
        message_to_pair(&(Message){N_("$n restore$(s) $N."), .actor = call->actor,
                                   .target = *subject, .kind = MESSAGE_NOTICE});
    }
    arrfree(subjects);
}

const Command command_restore = {
    .name = "restore",
    .usage = "[NAME | all]",
    .summary = N_("Give someone all their hit points, mana and moves, and end hunger, thirst and "
                  "harmful states."),
    .run = restore,
    .role = ROLE_ADMIN,
};
