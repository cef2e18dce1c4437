// Showing bare text, as if the game had said it.
#include "base/styled.h"
#include "commands/table.h"
#include "world/beings/character.h"

// A reader who is staff, of the sender's role or a higher, is told who sent the text.
static void echo_to(const Call *call, const Entity *reader, const char *text) {
    const bool named = reader != call->actor && is_character(reader) &&
                       character_role(reader) > ROLE_PLAYER &&
                       character_role(reader) >= character_role(call->actor);
    notify(reader, named ? N_("$1 {cyan}($2){/}") : "$1", arg_verbatim(text),
           arg_name(call->actor));
}

static void echo(const Call *call) {
    Buffer styled = {0};
    styled_add_markup(&styled, call->argument);
    const char *text = call_keep(call, &styled);
    Entity **players = characters_in_game(call->world);
    EACH_IN (player, players) {
        if (call->command == &command_gecho || (*player)->holder == call->actor->holder) {
            echo_to(call, *player, text);
        }
    }
    arrfree(players);
}

const Command command_echo = {
    .name = "echo",
    .usage = "TEXT",
    .summary =
        N_("Show text to everyone in the room, without your name. It can have colour markup."),
    .run = echo,
    .role = ROLE_BUILDER,
    .speaks = true,
};

const Command command_gecho = {
    .name = "gecho",
    .usage = "TEXT",
    .summary = N_("Show text to everyone in the game, without your name."),
    .run = echo,
    .role = ROLE_ADMIN,
    .speaks = true,
};
