#include "commands/talk/player_text.h"

#include "commands/table.h"
#include "content/kinds/mobile.h"
#include "world/beings/character.h"

#include <string.h>

enum { TITLE_LIMIT = 60, PASSAGE_LIMIT = 2000 };

static void set_text(const Call *call, PlayerText which, const char *text, size_t limit) {
    const char *name = player_text_names[which];
    if (strlen(text) > limit) {
        notify(call->actor, "A $1 can be no longer than $2 bytes.", name, limit);
        return;
    }
    if (*call->argument) {
        character_set_text(call->world, call->actor, which, word_means(text, "none") ? "" : text);
    }
    const char *now = call->actor->being.character->texts[which];
    notify(call->actor,
           !now                         ? N_("You have no $1.")
           : which == PLAYER_TEXT_TITLE ? N_("Your $1 is: $2")
                                        : N_("Your $1 is:\n$2"),
           name, arg_verbatim(now));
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
    const char *text = call->argument;
    if (strcmp(text, "-") == 0) {
        text = last_line ? call_copy_range(call, before, last_line) : "";
    } else if (*text == '+') {
        const char *line = text_skip_spaces(text + 1);
        text = before ? call_format(call, "%s\n%s", before, line) : line;
    }
    set_text(call, which, text, PASSAGE_LIMIT);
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

static void pronouns(const Call *call) {
    static const char *const sets[] = {N_("they, them and their"), N_("he, him and his"),
                                       N_("she and her"), N_("it and its")};
    Preferences preferences = call->actor->being.character->preferences;
    const int chosen =
        word_index(pronoun_names,
                   call_format(call, "%.*s", (int)strcspn(call->argument, "/ "), call->argument));
    if (*call->argument && chosen < 0) {
        command_show_usage(call);
        return;
    }
    if (chosen >= 0) {
        preferences.pronoun = chosen;
        character_set_preferences(call->world, call->actor, &preferences);
    }
    notify(call->actor, "The game speaks of you as $1.", sets[preferences.pronoun]);
}

const Command command_pronouns = {
    .name = "pronouns",
    .alias = "gender",
    .usage = "[they | he | she | it]",
    .summary = N_("Choose how the game speaks of you to others."),
    .run = pronouns,
    .while_asleep = true,
};
