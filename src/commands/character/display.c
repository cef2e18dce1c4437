// How a player wants text shown. Each command without an argument says how it stands.
#include "base/text.h"
#include "commands/table.h"
#include "world/beings/character.h"

#include <sys/param.h>

enum { SIZE_LARGEST = 1000, WIDTH_SMALLEST = 20, SCROLL_SMALLEST = 5 };

static void color(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    const int choice =
        *call->argument ? text_index(colour_names, call->argument) : (int)preferences.colour;
    if (choice < 0) {
        command_show_usage(call);
        return;
    }
    preferences.colour = (Colour)choice;
    character_set_preferences(call->world, call->actor, &preferences);
    notify(call->actor, "Color is $1.", colour_names[choice]);
}

const Command command_color = {
    .name = "color",
    .alias = "colour",
    .usage = "[on | off | auto | 16 | 256 | 24bit]",
    .summary =
        N_("Show colours or not, or say how many your client has. Auto goes by what it says."),
    .run = color,
    .while_asleep = true,
};

static void charset(const Call *call) {
    static const char *const unhyphenated[] = {"auto", "utf8", "latin1", NULL};
    Preferences preferences = call->actor->being.character->preferences;
    const int choice = *call->argument ? MAX(text_index(charset_names, call->argument),
                                             text_index(unhyphenated, call->argument))
                                       : (int)preferences.charset;
    if (choice < 0) {
        command_show_usage(call);
        return;
    }
    preferences.charset = (CharsetChoice)choice;
    character_set_preferences(call->world, call->actor, &preferences);
    notify(call->actor,
           "Charset is $1. This word should be cafe, with an accent if it can have one: café.",
           charset_names[choice]);
}

const Command command_charset = {
    .name = "charset",
    .usage = "[utf-8 | latin-1 | ascii | auto]",
    .summary = N_("Say which characters your client can show, if accents come out wrong."),
    .run = charset,
    .while_asleep = true,
};

// Sets `size`, a member of `preferences`, from the argument.
static void set_size(const Call *call, const Preferences *preferences, int32_t *size,
                     int32_t smallest) {
    int64_t number = 0;
    if (text_equal(call->argument, "auto")) {
        *size = SIZE_AUTO;
    } else if (text_equal(call->argument, "off") || text_equal(call->argument, "0")) {
        *size = SIZE_OFF;
    } else if (text_to_integer(call->argument, &number) && number >= smallest &&
               number <= SIZE_LARGEST) {
        *size = (int32_t)number;
    } else if (*call->argument) {
        notify(call->actor, "$1 takes a number from $2 to $3, 'off' or 'auto'.", call->name,
               smallest, SIZE_LARGEST);
        return;
    }
    character_set_preferences(call->world, call->actor, preferences);
    if (*size > 0) {
        notify(call->actor, "$1 is $2.", call->name, *size);
    } else {
        notify(call->actor, *size == SIZE_AUTO ? N_("$1 is auto.") : N_("$1 is off."), call->name);
    }
}

static void scroll(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    set_size(call, &preferences, &preferences.scroll, SCROLL_SMALLEST);
}

const Command command_scroll = {
    .name = "scroll",
    .usage = "[LINES | off | auto]",
    .summary = N_("Set how many lines of a long reply come at once. Auto follows your window."),
    .run = scroll,
    .while_asleep = true,
};

static void width(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    set_size(call, &preferences, &preferences.width, WIDTH_SMALLEST);
}

const Command command_width = {
    .name = "width",
    .usage = "[COLUMNS | off | auto]",
    .summary = N_("Set where lines are wrapped. Auto follows your window, or else is 80."),
    .run = width,
    .while_asleep = true,
};
