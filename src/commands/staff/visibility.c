// Going unseen, and seeing in the dark.
#include "commands/character/toggle.h"
#include "commands/table.h"

static void flip_power(const Call *call) {
    Preferences preferences = call->actor->being.character->preferences;
    toggle_set_flag(call, &preferences,
                    call->command == &command_invis ? &preferences.invisible
                                                    : &preferences.holy_light,
                    call->name, call->argument);
}

const Command command_invis = {
    .name = "invis",
    .alias = "wizinvis",
    .usage = "[on | off]",
    .summary = N_("Go unseen by mobiles and by those of a lower role."),
    .run = flip_power,
    .role = ROLE_BUILDER,
};

const Command command_holylight = {
    .name = "holylight",
    .usage = "[on | off]",
    .summary = N_("See in the dark, and when blinded."),
    .run = flip_power,
    .role = ROLE_BUILDER,
};
