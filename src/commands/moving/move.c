// Walking and recalling; standing, sitting, resting, sleeping and waking.
#include "commands/build/editor.h"
#include "commands/table.h"
#include "content/kinds/item.h"
#include "rules/beings/posture.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/perception.h"

#include <string.h>

static void take_exit(const Call *call, const Exit *exit) {
    if (exit) {
        movement_walk(call->world, call->actor, exit, MOVE_WALK);
        return;
    }
    Phrases named = {0};
    EACH_SEEN_EXIT (other, call->actor, call->actor->holder->definition) {
        if (other->direction == DIRECTION_NONE) {
            buffer_printf(phrases_next(&named), "'%s'", translate(other->key));
        }
    }
    notify(call->actor,
           named.count > 0 ? N_("You can't go that way. Besides the directions, you can type $1.")
                           : N_("You can't go that way."),
           &named);
}

static void walk(const Call *call) {
    const Definition *here = call->actor->holder->definition;
    if (!room_exit(here, call->name) && character_role(call->actor) > ROLE_PLAYER &&
        call->actor->being.character->editor.buildwalk) {
        exits_dig(call, call->name, "");
    } else {
        take_exit(call, known_exit(call->actor, here, call->name));
    }
}

static void go(const Call *call) {
    static const char *const prepositions[] = {
        TYPED_("to"), TYPED_("through"), TYPED_("into"), TYPED_("in"),
        TYPED_("by"), TYPED_("up"),      TYPED_("down"), NULL};
    Fit fit = FIT_NONE;
    const Exit *exit = target_exit(call->actor, call->argument, &fit);
    const char *rest = NULL;
    if (!exit && command_take_verb(call, prepositions, &rest) >= 0 && *rest) {
        rest = word_skip(rest, "the");
        exit = target_exit(call->actor, rest, &fit);
    }
    take_exit(call, exit);
}

#define WALK(word, abbreviation, words)                                           \
    const Command command_##word = {                                              \
        #word,         abbreviation,        .summary = (words),      .run = walk, \
        .walks = true, .for_mobiles = true, .acting = ACTING_AT_HOME}

WALK(north, NULL, N_("Walk north."));
WALK(east, NULL, N_("Walk east."));
WALK(south, NULL, N_("Walk south."));
WALK(west, NULL, N_("Walk west."));
WALK(up, NULL, N_("Walk up."));
WALK(down, NULL, N_("Walk down."));
WALK(northeast, "ne", N_("Walk northeast."));
WALK(northwest, "nw", N_("Walk northwest."));
WALK(southeast, "se", N_("Walk southeast."));
WALK(southwest, "sw", N_("Walk southwest."));

const Command command_go = {
    .name = "go",
    .alias = "climb",
    .usage = "EXIT",
    .summary = N_("Leave by an exit. Its name alone does as well."),
    .run = go,
    .walks = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

const Command command_enter = {
    .name = "enter",
    .usage = "EXIT",
    .summary = N_("Go in by a named exit or a door."),
    .run = go,
    .walks = true,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void recall(const Call *call) {
    if (movement_may_recall(call->world, call->actor)) {
        being_set_vital(call->world, call->actor, VITAL_MV,
                        being_gauge(call->world, call->actor, VITAL_MV).now / 2, MARK_NOW);
        notify(call->actor, "You think of home, and the world folds.\n\n");
        movement_teleport(call->world, call->actor, world_start_room(call->world));
    }
}

const Command command_recall = {
    .name = "recall",
    .alias = "/",
    .summary = N_("Go back to where you began, for half of your moves."),
    .run = recall,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};

static bool has_seats(const Call *call, const Entity *item) {
    (void)call;
    return as_item(item->definition)->seats > 0;
}

static void take_posture(const Call *call) {
    static const char *const fillers[] = {TYPED_("on"), TYPED_("in"),   TYPED_("at"),
                                          TYPED_("up"), TYPED_("down"), NULL};
    const char *text = call->argument;
    for (const char *next = text; word_index(fillers, call_next_word(call, &next)) >= 0;) {
        text = next;
    }
    const Entity *furniture = *text ? target_find_one(call, text, SCOPE_GROUND, has_seats) : NULL;
    if (furniture || !*text) {
        posture_take(call->world, call->actor, (Posture)call->command->variant, furniture);
    }
}

#define POSTURE(word, posture, words)                                                          \
    const Command command_##word = {#word,                                                     \
                                    .usage = "[[on] FURNITURE]",                               \
                                    .summary = (words),                                        \
                                    .run = take_posture,                                       \
                                    .while_asleep = true,                                      \
                                    .for_mobiles = true,                                       \
                                    .acting = (posture) == POSTURE_SLEEPING ? ACTING_AT_HOME   \
                                                                            : ACTING_ANYWHERE, \
                                    .variant = (posture)}

POSTURE(stand, POSTURE_STANDING, N_("Stand up, and get off any furniture; or stand on some."));
POSTURE(sit, POSTURE_SITTING, N_("Sit down, on the floor or on furniture."));
POSTURE(rest, POSTURE_RESTING, N_("Rest, on the floor or on furniture."));
POSTURE(sleep, POSTURE_SLEEPING,
        N_("Go to sleep. You will not see or hear the room until you wake."));

static bool is_asleep(const Call *call, const Entity *being) {
    (void)call;
    return being->being.posture == POSTURE_SLEEPING;
}

static void wake(const Call *call) {
    const bool asleep = call->actor->being.posture == POSTURE_SLEEPING;
    Entity *sleeper = *call->argument && !asleep
                          ? target_find_one(call, call->argument, SCOPE_BEINGS, is_asleep)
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
    .for_mobiles = true,
    .acting = ACTING_ANYWHERE,
};
