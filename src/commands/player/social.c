// Socials, and the texts that a player keeps: a title, a description and a note to send.
#include "base/text.h"
#include "commands/columns.h"
#include "commands/table.h"
#include "rules/draft.h"
#include "world/character.h"
#include "world/message.h"

#include <string.h>

enum { TITLE_LIMIT = 60, PASSAGE_LIMIT = 2000 };

static void act_out(const Call *call) {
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
        notify(call->actor, "%s whom?", call->name);
    } else if (target || !aimed) {
        message_to_room(call->actor->holder, &message);
    }
}

const Command command_social = {
    .usage = "[SOMEONE]",
    .summary = "A gesture for the room to see; 'socials' lists them all.",
    .run = act_out,
    .speaks = true,
    .for_mobiles = true,
};

static void list_socials(const Call *call) {
    const char **words = NULL;
    Buffer screen = {0};
    EACH_IN (social, call->world->content->existing[KIND_SOCIAL]) {
        if (!draft_hides(call->actor, *social)) {
            arrput(words, (*social)->id);
        }
    }
    columns_add(&screen, call->actor, words);
    buffer_add(&screen,
               words ? "Type one, alone or with someone's name." : "This game has no socials.");
    notify_screen(call->actor, &screen);
    arrfree(words);
}

const Command command_socials = {
    .name = "socials",
    .summary = "List the gestures, such as smile and bow.",
    .run = list_socials,
    .while_asleep = true,
};

static void set_caption(const Call *call, Caption caption, const char *text, size_t limit) {
    const char *name = caption_names[caption];
    if (strlen(text) > limit) {
        notify(call->actor, "A %s can be no longer than %zu bytes.", name, limit);
        return;
    }
    if (*call->argument) {
        character_set_caption(call->world, call->actor, caption,
                              text_equal(text, "none") ? "" : text);
    }
    const char *now = call->actor->being.character->captions[caption];
    notify(call->actor, now ? "Your %s is:%s%s" : "You have no %s.", name,
           caption == CAPTION_TITLE ? " " : "\n", now);
}

static void title(const Call *call) {
    set_caption(call, CAPTION_TITLE, call->argument, TITLE_LIMIT);
}

const Command command_title = {
    .name = "title",
    .usage = "[TEXT | none]",
    .summary = "Set what follows your name in 'who' and in a room.",
    .run = title,
    .speaks = true,
    .while_asleep = true,
};

static void compose(const Call *call) {
    const Caption caption = (Caption)call->command->variant;
    const char *before = call->actor->being.character->captions[caption];
    const char *last_line = before ? strrchr(before, '\n') : NULL;
    Buffer text = {0};
    if (strcmp(call->argument, "-") == 0) {
        buffer_printf(&text, "%.*s", last_line ? (int)(last_line - before) : 0,
                      before ? before : "");
    } else if (*call->argument == '+') {
        buffer_printf(&text, "%s%s%s", before ? before : "", before ? "\n" : "",
                      text_skip_spaces(call->argument + 1));
    } else {
        buffer_add(&text, call->argument);
    }
    set_caption(call, caption, buffer_text(&text), PASSAGE_LIMIT);
    buffer_free(&text);
}

const Command command_description = {
    .name = "description",
    .usage = "[TEXT | + TEXT | - | none]",
    .summary =
        "Set what others see when they look at you. + adds a line, and - takes the last away.",
    .run = compose,
    .speaks = true,
    .while_asleep = true,
    .variant = CAPTION_DESCRIPTION,
};

// Other games' notes have subcommands, which must not be taken for the text and replace a draft.
static void note(const Call *call) {
    static const char *const verbs[] = {"list", "read", "write",  "edit",  "show",
                                        "send", "post", "remove", "clear", NULL};
    const char *rest = NULL;
    if (command_take_verb(call, verbs, &rest) >= 0 &&
        (!*rest || selector_number(rest, &(int64_t){0}))) {
        notify(call->actor,
               "'note TEXT' begins a note, 'note + TEXT' adds a line and 'note none' clears it. "
               "'post' or 'mail NAME' sends it; 'board' and 'mail' list what there is to read.");
    } else {
        compose(call);
    }
}

const Command command_note = {
    .name = "note",
    .usage = "[TEXT | + TEXT | - | none]",
    .summary = "Write something of several lines, to send with 'mail NAME', 'parcel' or 'post'. + "
               "adds a line, and - takes the last away.",
    .run = note,
    .while_asleep = true,
    .late = true,
    .variant = CAPTION_NOTE,
};
