// Disconnecting, muting, freezing and banning, and closing registration.
#include "base/network.h"
#include "commands/staff/subject.h"
#include "commands/table.h"
#include "rules/beings/presence.h"

#include <ctype.h>
#include <string.h>

enum { REASON_LIMIT = 200 };

static void kick(const Call *call) {
    const char *reason = call->argument;
    Entity *player = subject_find_player(call, call_next_word(call, &reason));
    if (player && subject_is_in_reach(call, player, REACH_BELOW)) {
        notify(player,
               *reason ? N_("The staff have put you out of the game: $1")
                       : N_("The staff have put you out of the game."),
               reason);
        notify(call->actor, "You put $1 out of the game.", arg_name(player));
        presence_leave(call->world, player);
    }
}

const Command command_disconnect = {
    .name = "disconnect",
    .alias = "kick",
    .usage = "PLAYER [REASON]",
    .summary = N_("Put someone of a lower role out of the game, with all that they have. They can "
                  "come back."),
    .run = kick,
    .role = ROLE_ADMIN,
    .in_full = true,
};

static bool applies_to(const Sanction *sanction, const Entity *player) {
    const Character *character = player->being.character;
    return character_role(player) < sanction->role &&
           (strcmp(sanction->subject, character->account->slots[0].name.text) == 0 ||
            (character->listener && network_has(sanction->subject, character->listener->address)));
}

// Tells those who are playing of a new sanction on them, and puts out any who are banned.
static void enforce(World *world, const Sanction *sanction) {
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        if (applies_to(sanction, *player)) {
            Error notice;
            Language *former = language_use(language_of(*player));
            sanction_refuse(sanction, &notice);
            language_use(former);
            notify(*player, "$1", notice.text);
            if (sanction->kind == SANCTION_BAN) {
                presence_leave(world, *player);
            }
        }
    }
    arrfree(players);
}

// Lays a sanction. `rest` is "[[for] TIME] [REASON]".
static void lay(const Call *call, const char *subject, const char *rest) {
    const char *reason = rest;
    const char *span = call_next_word(call, &reason);
    if (text_equal(span, "for") && isdigit((unsigned char)*reason)) {
        rest = reason;
        span = call_next_word(call, &reason);
    }
    Milliseconds length = 0;
    const bool timed = clock_parse_span(span, &length);
    const Sanction sanction = {(SanctionKind)call->command->variant,
                               subject,
                               entity_name(call->actor),
                               character_role(call->actor),
                               timed ? world_date(call->world) + length : NEVER,
                               timed ? reason : rest};
    if (!timed && isdigit((unsigned char)*rest)) {
        notify(call->actor, "Give a time as 30m, 12h or 7d, or none for good.");
        return;
    }
    if (strlen(sanction.reason) > REASON_LIMIT) {
        notify(call->actor, "A reason can be no longer than $1 bytes.", REASON_LIMIT);
        return;
    }
    sanction_lay(call->world, &sanction);
    Buffer terms = {0};
    sanction_describe(&sanction, &terms);
    notify(call->actor, "$1 is $2", subject, arg_taken(&terms));

    enforce(call->world, &sanction);
}

static void lift(const Call *call, const Sanction *sanction) {
    Entity **players = characters_in_game(call->world);
    EACH_IN (player, players) {
        if (applies_to(sanction, *player)) {
            notify(*player, "You are no longer $1.", sanction_words[sanction->kind]);
        }
    }
    arrfree(players);
    notify(call->actor, "$1 is no longer $2.", sanction->subject, sanction_words[sanction->kind]);
    sanction_lift(call->world, sanction);
}

// Lays a sanction, with the time and the reason in `rest`; or, with NULL, lifts it.
static void lay_or_lift(const Call *call, const char *subject, const char *rest) {
    const SanctionKind kind = (SanctionKind)call->command->variant;
    Sanction earlier;
    const bool found = sanction_find(call->world, kind, subject, &earlier);
    if (found && earlier.role > character_role(call->actor)) {
        notify(call->actor, "$1 was $2 by $3, who has a higher role than you.", subject,
               sanction_words[kind], earlier.author);
    } else if (rest) {
        lay(call, subject, rest);
    } else if (found) {
        lift(call, &earlier);
    } else {
        notify(call->actor, "$1 is not $2; 'sanctions' lists what is.", subject,
               sanction_words[kind]);
    }
}

static void sanction_subject(const Call *call) {
    const bool lifts = text_starts_with(call->name, "un");
    const char *rest = call->argument;
    const char *word = call_next_word(call, &rest);
    char network[NETWORK_SIZE];
    if (call->command->variant != SANCTION_BAN || !strpbrk(word, ".:/")) {
        Account *account = subject_open_account(call, word);
        const char *name = account ? account->slots[0].name.text : NULL;
        if (account && subject_role_is_in_reach(call, name, account->role, REACH_BELOW)) {
            lay_or_lift(call, name, lifts ? NULL : rest);
        }
        account_close(call->world, account);
    } else if (network_parse(word, network)) {
        lay_or_lift(call, network, lifts ? NULL : rest);
    } else {
        notify(call->actor,
               "Give an address or a range, as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48.");
    }
}

#define SANCTION(word, other, kind, takes, words)            \
    const Command command_##word = {#word,                   \
                                    other,                   \
                                    .usage = (takes),        \
                                    .summary = (words),      \
                                    .run = sanction_subject, \
                                    .role = ROLE_ADMIN,      \
                                    .in_full = true,         \
                                    .variant = (kind)}

SANCTION(
    mute, NULL, SANCTION_MUTE, "NAME [TIME] [REASON]",
    N_("Stop an account of a lower role from speaking and emoting, for good or for a time such "
       "as 2h."));
SANCTION(freeze, NULL, SANCTION_FREEZE, "NAME [TIME] [REASON]",
         N_("Stop an account of a lower role from doing anything but quit."));
SANCTION(
    ban, NULL, SANCTION_BAN, "NAME | NETWORK [TIME] [REASON]",
    N_("Put out and keep out an account, or all from an address or a range; of lower roles only."));
SANCTION(unmute, NULL, SANCTION_MUTE, "NAME", N_("Let someone speak again."));
SANCTION(unfreeze, "thaw", SANCTION_FREEZE, "NAME", N_("Let someone play again."));
SANCTION(unban, NULL, SANCTION_BAN, "NAME | NETWORK", N_("Lift a ban."));

static void registration(const Call *call) {
    const char *rest = call->argument;
    const char *word = call_next_word(call, &rest);
    if (!*word) {
        Sanction closure;
        Error state;
        error_sentence(&state, "Registration is open.");
        if (sanction_find(call->world, SANCTION_CLOSURE, REGISTRATION, &closure)) {
            sanction_refuse(&closure, &state);
        }
        notify(call->actor, "$1", state.text);
    } else if (text_starts_with("closed", word) || text_equal(word, "open")) {
        lay_or_lift(call, REGISTRATION, text_equal(word, "open") ? NULL : rest);
    } else {
        command_show_usage(call);
    }
}

const Command command_registration = {
    .name = "registration",
    .usage = "[open | closed [TIME] [REASON]]",
    .summary = N_("Say or set whether newcomers can make accounts. 'invite' works either way."),
    .run = registration,
    .role = ROLE_ADMIN,
    .variant = SANCTION_CLOSURE,
};

static void list_sanctions(const Call *call) {
    Sanction *sanctions = sanctions_in_force(call->world);
    Buffer screen = {0};
    EACH_IN (sanction, sanctions) {
        Buffer terms = {0};
        sanction_describe(sanction, &terms);
        sentence_add(&screen, "By $1, $2 is $3\n", sanction->author, sanction->subject,
                     arg_taken(&terms));
    }
    if (!sanctions) {
        buffer_add(&screen, N_("Nobody is muted, frozen or banned."));
    }
    notify_screen(call->actor, &screen);
    arrfree(sanctions);
}

const Command command_sanctions = {
    .name = "sanctions",
    .alias = "bans",
    .summary = N_("List who is muted, frozen or banned."),
    .run = list_sanctions,
    .role = ROLE_ADMIN,
};
