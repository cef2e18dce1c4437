// Acting at a distance and through others: `goto`, `at`, `force`, `transfer` and `snoop`.
#include "commands/secret.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"

static void go_to(const Call *call) {
    const Definition *room = subject_find_room(call, call->argument);
    if (room) {
        movement_teleport(call->world, call->actor, room);
    }
}

const Command command_goto = {
    .name = "goto",
    .usage = "ROOM | PLAYER",
    .summary = N_("Go straight to a room, by its id, or to a player."),
    .run = go_to,
    .role = ROLE_BUILDER,
};

// If the command itself moves the actor, they are not brought back.
static void at(const Call *call) {
    const char *line = call->argument;
    const char *place = call_next_word(call, &line);
    if (!*line) {
        command_show_usage(call);
        return;
    }
    const Definition *origin = call->actor->holder->definition;
    const Definition *room = subject_find_room(call, place);
    if (room) {
        movement_put_silently(call->world, call->actor, room);
        const LocationMark there = being_whereabouts(call->actor);
        command_run_as(call, call->actor, line);
        if (being_has_stayed(there) && definition_exists(origin)) {
            movement_put_silently(call->world, call->actor, origin);
        }
    }
}

const Command command_at = {
    .name = "at",
    .usage = "ROOM COMMAND | PLAYER COMMAND",
    .summary = N_("Do one thing somewhere else, and come straight back."),
    .run = at,
    .relays = true,
    .role = ROLE_BUILDER,
};

static void force(const Call *call) {
    const char *line = call->argument;
    Entity **subjects = subject_take_beings(call, &line, REACH_BELOW);
    if (subjects && !*line) {
        command_show_usage(call);
    }
    const char *shown =
        call_format(call, "%.*s", (int)secret_in(call->world->content, line).shown, line);
    EACH_IN (subject, subjects) {
        if (*line && (*subject)->listed) {
            message_to_pair(&(Message){N_("$n force$(s) $N to '$t'."), .actor = call->actor,
                                       .target = *subject, .text = shown, .kind = MESSAGE_NOTICE});
            command_run_as(call, *subject, line);
        }
    }
    arrfree(subjects);
}

const Command command_force = {
    .name = "force",
    .usage = "NAME COMMAND | all COMMAND",
    .summary = N_(
        "Make someone of a lower role do something. A mobile can be made to speak, act and walk."),
    .run = force,
    .relays = true,
    .role = ROLE_ADMIN,
};

static void transfer_one(const Call *call, Entity *subject, const Definition *room) {
    if (subject->holder->definition == room) {
        notify(call->actor, "$1 is there already.", entity_name(subject));
    } else if (draft_bars(subject, room)) {
        notify(call->actor, "$1 can't cross the edge of a draft area.", entity_name(subject));
    } else {
        message_to_pair(&(Message){N_("$n transfer$(s) $N."), .actor = call->actor,
                                   .target = subject, .kind = MESSAGE_NOTICE});
        movement_teleport(call->world, subject, room);
    }
}

static void transfer(const Call *call) {
    const char *place = call->argument;
    Entity **subjects = subject_take_beings(call, &place, REACH_EQUAL);
    if (!subjects) {
        return;
    }
    const Definition *room =
        *place ? subject_find_room(call, place) : call->actor->holder->definition;
    if (room) {
        EACH_IN (subject, subjects) {
            transfer_one(call, *subject, room);
        }
    }
    arrfree(subjects);
}

const Command command_transfer = {
    .name = "transfer",
    .usage = "NAME [ROOM] | all [ROOM]",
    .summary = N_("Bring someone to you, or send them to a room or to a player."),
    .run = transfer,
    .role = ROLE_ADMIN,
};

static void snoop(const Call *call) {
    const bool stops = !*call->argument || text_equal(call->argument, "off");
    Entity *subject = stops ? NULL : subject_find_player(call, call->argument);
    if (stops || (subject && subject->id == call->actor->id)) {
        call->actor->being.character->snooped = 0;
        notify(call->actor, "You are snooping on nobody.");
        return;
    }
    if (!subject || !subject_is_in_reach(call, subject, REACH_BELOW)) {
        return;
    }
    const Entity *snooper = character_snooper(subject);
    if (snooper && character_role(snooper) >= character_role(call->actor)) {
        notify(call->actor, "$1 is being snooped on already.", arg_name(subject));
    } else {
        call->actor->being.character->snooped = subject->id;
        subject->being.character->snooper = call->actor->id;
        notify(call->actor, "You see what $1 types and is shown, until you type 'snoop' alone.",
               arg_name(subject));
    }
}

const Command command_snoop = {
    .name = "snoop",
    .usage = "[PLAYER]",
    .summary = N_("Watch the commands and the screen of someone of a lower role, passwords aside. "
                  "Alone, it stops."),
    .run = snoop,
    .role = ROLE_ADMIN,
};
