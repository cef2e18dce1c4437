// Staff playing a mobile. Each of the two has the other's id as `possessor`: the player then reads
// what the mobile perceives (see world/message.h), and their lines are forced on it.
#include "features/feature.h"
#include "commands/staff/subject.h"
#include "world/beings/character.h"
#include "world/beings/permit.h"

static Entity *possessed_by(const World *world, const Entity *character) {
    Entity *mobile = is_character(character) && character->being.possessor
                         ? entity_find(world, character->being.possessor)
                         : NULL;
    return mobile && mobile->listed ? mobile : NULL;
}

static void release(World *world, Entity *character) {
    Entity *mobile = entity_find(world, character->being.possessor);
    character->being.possessor = 0;
    if (mobile) {
        mobile->being.possessor = 0;
        FEATURES_CALL(mobile_woke, world, mobile, 0);
    }
}

static void end_possession(World *world, Entity *character) {
    release(world, character);
    notify(character, "You are yourself again.");
}

static void possess(const Call *call) {
    Entity *mobile = call->targets[0];
    if (!is_mobile(mobile) || mobile->being.possessor) {
        notify(call->actor,
               is_mobile(mobile) ? N_("$1 is possessed already.")
                                 : N_("Only a mobile can be possessed."),
               arg_name(mobile));
        return;
    }
    release(call->world, call->actor);
    notify(call->actor, "You are now $1, until you type 'return'.", arg_name(mobile));
    call->actor->being.possessor = mobile->id;
    mobile->being.possessor = call->actor->id;
}

static const Command command_possess = {
    .name = "possess",
    .usage = "MOBILE",
    .summary = N_("Play a mobile: see what it sees, and have it do what you type. Staff commands "
                  "are still your own."),
    .run = possess,
    .role = ROLE_ADMIN,
    .target = SCOPE_BEINGS,
};

static void return_to_self(const Call *call) {
    if (call->actor->being.possessor) {
        end_possession(call->world, call->actor);
    } else {
        notify(call->actor, "You are yourself already.");
    }
}

static const Command command_return = {
    .name = "return",
    .summary = N_("Leave the mobile that you possess."),
    .run = return_to_self,
    .role = ROLE_ADMIN,
};

static bool take_line(const Call *call) {
    if (!is_character(call->actor) || !call->actor->being.possessor || !*call->line) {
        return false;
    }
    const char *rest = call->line;
    const Command *command =
        command_named(call_lower(call, call_next_word(call, &rest)), ROLE_OWNER);
    Entity *mobile = possessed_by(call->world, call->actor);
    if (command == &command_return || !mobile ||
        !permit_allows(call->actor, command_possess.name, command_possess.role)) {
        end_possession(call->world, call->actor);
        return true;
    }
    if (command && !command->for_mobiles && command->acting == ACTING_NEVER) {
        return false;
    }
    command_run_as(call, mobile, call->line);
    return true;
}

static void happened(World *world, const Event *event) {
    if (event->kind != EVENT_DEATH || !event->target->being.possessor) {
        return;
    }
    Entity *player = is_mobile(event->target) ? entity_find(world, event->target->being.possessor)
                                              : event->target;
    if (player) {
        end_possession(world, player);
    }
}

const Feature possession_feature = {
    .name = "possession",
    .commands = LIST_OF(const Command, &command_possess, &command_return),
    .greet = release,
    .logged_out = release,
    .happened = happened,

    .take_line = take_line,
};
