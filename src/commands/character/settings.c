// A player's settings: those that are on or off, filters, the prompt, and how text is shown.
#include "commands/table.h"
#include "features/feature.h"
#include "world/beings/character.h"

#include <string.h>
#include <sys/param.h>

static const char *const states[] = {TYPED_("off"), TYPED_("on"), NULL};

// Sets a flag in a copy of the actor's preferences, and stores them. With no `state`, it flips.
static void set_flag(const Call *call, const Preferences *preferences, bool *flag, const char *name,
                     const char *state) {
    const int on = *state ? word_index(states, state) : !*flag;
    if (on < 0) {
        command_show_usage(call);
        return;
    }
    *flag = on;
    character_set_preferences(call->world, call->actor, preferences);
    notify(call->actor, on ? N_("The setting '$1' is now on.") : N_("The setting '$1' is now off."),
           word_shown(name));
}

static void set_toggle(const Call *call, Toggle toggle, const char *state) {
    Preferences preferences = call->actor->being.character->preferences;
    set_flag(call, &preferences, &preferences.toggles[toggle], toggle_names[toggle], state);
}

static void flip(const Call *call) {
    set_toggle(call, (Toggle)call->command->variant, call->argument);
}

#define X(name, word, help)                                                                \
    const Command command_##word = {#word,       .usage = "[on | off]", .summary = (help), \
                                    .run = flip, .while_asleep = true,  .variant = TOGGLE_##name};
TOGGLES(X)
#undef X

static void toggle(const Call *call) {
    const char *state = NULL;
    const int named = command_take_verb(call, toggle_names, &state);
    if (named >= 0) {
        set_toggle(call, (Toggle)named, state);
        return;
    }
    Buffer screen = {0};
    for (Toggle each = 0; each < TOGGLE_COUNT; each++) {
        sentence_add(&screen,
                     character_prefers(call->actor, each) ? N_("$1: on\n") : N_("$1: off\n"),
                     word_shown(toggle_names[each]));
    }
    sentence_add(&screen, "Type a name to change it. There are also color, charset, width, "
                          "scroll, filter, wimpy and prompt.");
    notify_screen(call->actor, &screen);
}

const Command command_toggle = {
    .name = "toggle",
    .usage = "[NAME [on | off]]",
    .summary = N_("List the settings that are on or off, or change one."),
    .run = toggle,
    .while_asleep = true,
};

static void list_filters(const Call *call) {
    Buffer screen = {0};
    for (MessageKind kind = 0; kind < MESSAGE_KIND_COUNT; kind++) {
        const bool on = call->actor->being.character->preferences.filters & 1U << kind;
        if (*message_filters[kind]) {
            buffer_printf(&screen, "%s, %s: %s\n", word_shown(message_filters[kind]),
                          on ? translate("left out") : translate("shown"),
                          translate(message_kinds[kind].covers));
        }
    }
    sentence_add(&screen, "Type 'filter' and a kind to leave it out, or to have it back.");
    notify_screen(call->actor, &screen);
}

static void filter(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    const char *state = call->argument;
    const char *word = call_next_word(call, &state);
    MessageKind kind = *word ? 0 : MESSAGE_KIND_COUNT;
    while (kind < MESSAGE_KIND_COUNT && !translation_begins(message_filters[kind], word)) {
        kind++;
    }
    const int on = *state ? word_index(states, state) : !(preferences.filters & 1U << kind);
    if (kind == MESSAGE_KIND_COUNT) {
        if (*call->argument) {
            notify(call->actor, "There is no kind called '$1'.", word);
        }
        list_filters(call);
    } else if (on < 0) {
        command_show_usage(call);
    } else {
        preferences.filters = (preferences.filters & ~(1U << kind)) | (uint32_t)on << kind;
        character_set_preferences(call->world, call->actor, &preferences);
        notify(call->actor, on ? N_("Now left out: $1.") : N_("Shown again: $1."),
               message_kinds[kind].covers);
    }
}

const Command command_filter = {
    .name = "filter",
    .usage = "[KIND [on | off]]",
    .summary =
        N_("Mute a kind of message, such as others' misses in a fight; alone, list the kinds."),
    .run = filter,
    .while_asleep = true,
};

static void prompt(const Call *call) {
    const char *text = word_means(call->argument, "all")
                           ? translate("<%h/%Hhp %m/%Mmp %v/%Vmv %Xtnl %g [%e]>")
                       : word_means(call->argument, "default") ? ""
                                                               : call->argument;
    if (strlen(text) > PROMPT_LIMIT) {
        notify(call->actor, "A prompt can be no longer than $1 bytes.", PROMPT_LIMIT);
        return;
    }
    if (*call->argument) {
        character_set_prompt(call->world, call->actor, text);
    }
    notify(call->actor, "Your prompt is: $1", arg_verbatim(prompt_of(call->world, call->actor)));
}

const Command command_prompt = {
    .name = "prompt",
    .usage = "[TEXT | all | default]",
    .summary = N_("Show your prompt, or set it."),
    .run = prompt,
    .while_asleep = true,
};

static void flip_staff_flag(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    set_flag(call, &preferences,
             call->command == &command_invis ? &preferences.invisible : &preferences.holy_light,
             call->name, call->argument);
    FEATURES_CALL(came_into_sight, call->world, call->actor);
}

const Command command_invis = {
    .name = "invis",
    .alias = "wizinvis",
    .usage = "[on | off]",
    .summary = N_("Go unseen by mobiles and by those of a lower role."),
    .run = flip_staff_flag,
    .role = ROLE_BUILDER,
};

const Command command_holylight = {
    .name = "holylight",
    .usage = "[on | off]",
    .summary = N_("See in the dark, and when blinded."),
    .run = flip_staff_flag,
    .role = ROLE_BUILDER,
};

enum { SIZE_LARGEST = 1000, WIDTH_SMALLEST = 20, SCROLL_SMALLEST = 5 };

static void color(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    const int choice =
        *call->argument ? word_index(colour_names, call->argument) : (int)preferences.colour;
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
    if (word_means(call->argument, "auto")) {
        *size = SIZE_AUTO;
    } else if (word_means(call->argument, "off") || text_equal(call->argument, "0")) {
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
