#include "commands/talk/player_text.h"

#include "base/text.h"
#include "commands/table.h"
#include "world/beings/character.h"
#include "world/message.h"

enum { TITLE_LIMIT = 60, PASSAGE_LIMIT = 2000 };

static void set_text(const Call *call, PlayerText which, const char *text, size_t limit) {
    const char *name = player_text_names[which];
    if (strlen(text) > limit) {
        notify(call->actor, "A $1 can be no longer than $2 bytes.", name, limit);
        return;
    }
    if (*call->argument) {
        character_set_text(call->world, call->actor, which, text_equal(text, "none") ? "" : text);
    }
    const char *now = call->actor->being.character->texts[which];
    notify(call->actor,
           !now                         ? N_("You have no $1.")
           : which == PLAYER_TEXT_TITLE ? N_("Your $1 is: $2")
                                        : N_("Your $1 is:\n$2"),
           name, now);
}

static void title(const Call *call) {
    set_text(call, PLAYER_TEXT_TITLE, call->argument, TITLE_LIMIT);
}

const Command command_title = {
    .name = "title",
    .usage = "[TEXT | none]",
    .summary = N_("Set what follows your name in 'who' and in a room."),
    .run = title,
    .speaks = true,
    .while_asleep = true,
};

void player_text_compose(const Call *call) {
    const PlayerText which = (PlayerText)call->command->variant;
    const char *before = call->actor->being.character->texts[which];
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
    set_text(call, which, buffer_text(&text), PASSAGE_LIMIT);
    buffer_free(&text);
}

const Command command_description = {
    .name = "description",
    .usage = "[TEXT | + TEXT | - | none]",
    .summary =
        N_("Set what others see when they look at you. + adds a line, and - takes the last away."),
    .run = player_text_compose,
    .speaks = true,
    .while_asleep = true,
    .variant = PLAYER_TEXT_DESCRIPTION,
};
