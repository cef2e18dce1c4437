// Socials: the gestures that builders write, such as `smile`.
#include "base/text.h"
#include "commands/columns.h"
#include "commands/table.h"
#include "rules/rooms/draft.h"

#include <string.h>

static void perform_social(const Call *call) {
    const Social *social = as_social(call->subject);
    const bool aimed = *call->argument && (*social->at || *social->actor_at);
    const char *whom =
        call->argument + (text_starts_with(call->argument, "at ") ? strlen("at ") : 0);
    const Entity *target = aimed ? target_find_one(call->actor, whom, SCOPE_BEINGS) : NULL;
    const bool at_self =
        target && target == call->actor && (*social->at_self || *social->actor_at_self);
    const Message message = {!aimed    ? social->alone
                             : at_self ? social->at_self
                                       : social->at,
                             .actor = call->actor,
                             .target = target,
                             .kind = MESSAGE_SOCIAL,
                             .for_actor = !aimed    ? social->actor_alone
                                          : at_self ? social->actor_at_self
                                                    : social->actor_at,
                             .for_target = social->target_at};
    if (!*message.template && !*message.for_actor) {
        notify(call->actor, "$1 whom?", call->name);
    } else if (target || !aimed) {
        message_to_room(call->actor->holder, &message);
    }
}

const Command command_social = {
    .usage = "[SOMEONE]",
    .summary = N_("A gesture for the room to see; 'socials' lists them all."),
    .run = perform_social,
    .speaks = true,
    .for_mobiles = true,
};

static void list_socials(const Call *call) {
    const char **words = NULL;
    Buffer screen = {0};
    EACH_IN (social, content_all(call->world->content, KIND_SOCIAL)) {
        if (!draft_hides(call->actor, *social)) {
            arrput(words, (*social)->id);
        }
    }
    columns_add(&screen, call->actor, words);
    buffer_add(&screen, words ? N_("Type one, alone or with someone's name.")
                              : N_("This game has no socials."));
    notify_screen(call->actor, &screen);
    arrfree(words);
}

const Command command_socials = {
    .name = "socials",
    .summary = N_("List the gestures, such as smile and bow."),
    .run = list_socials,
    .while_asleep = true,
};
