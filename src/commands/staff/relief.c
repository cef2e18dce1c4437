// Ending hurts and fights.
#include "commands/table.h"
#include "rules/affliction.h"
#include "rules/fight.h"
#include "subject.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"

static void restore(const Call *call) {
    const char *rest = *call->argument ? call->argument : "me";
    Entity **subjects = subject_take_beings(call, &rest, REACH_EQUAL);
    EACH_IN (subject, subjects) {
        afflictions_end(call->world, *subject, AFFLICTIONS_HARMFUL);
        being_set_stat(call->world, *subject, STAT_HUNGER, 0, MARK_NOW);
        being_set_stat(call->world, *subject, STAT_THIRST, 0, MARK_NOW);
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            being_set_vital(call->world, *subject, vital, INT32_MAX, MARK_NOW);
        }
        message_to_pair(&(Message){"$n restore$(s) $N.", .actor = call->actor, .target = *subject,
                                   .kind = MESSAGE_NOTICE});
    }
    arrfree(subjects);
}

const Command command_restore = {
    .name = "restore",
    .usage = "[NAME | all]",
    .summary = "Give someone all their hit points, mana and moves, and end hunger, thirst and "
               "harmful states.",
    .run = restore,
    .role = ROLE_ADMIN,
};

static bool is_above(const Call *call, const Entity *being) {
    return being && character_role(being) > character_role(call->actor);
}

static void peace(const Call *call) {
    message_to_room(call->actor->holder,
                    &(Message){"$n call$(s) for peace.", .actor = call->actor});
    EACH_HELD (being, call->actor->holder->beings) {
        if (!is_above(call, being) && !is_above(call, fight_foe(call->world, being))) {
            fight_leave(call->world, being);
        }
    }
}

const Command command_peace = {
    .name = "peace",
    .summary = "Stop the fights in this room.",
    .run = peace,
    .role = ROLE_BUILDER,
};
