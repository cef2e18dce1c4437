#include "base/text.h"
#include "battle.h"
#include "features/creatures/creature.h"
#include "features/creatures/naming.h"
#include "features/quests/quest.h"
#include "world/message.h"

#include <string.h>

enum { LADDER_SHOWN = 20 };

static void challenge(const Call *call) {
    battle_challenge(call->world, call->actor, call->targets[0]);
}

const Command command_challenge = {
    .name = "challenge",
    .usage = "PLAYER | TRAINER",
    .summary = N_(
        "Set your team of creatures against another's. Nobody is hurt, and no creature is lost."),
    .run = challenge,
    .target = SCOPE_BEINGS,
};

static bool quest_is_on_offer(const Call *call) {
    bool any = false;
    EACH_HELD (being, call->actor->holder->beings) {
        const Definition **quests = quests_offered(call->world, call->actor, being);
        any = any || quests;
        arrfree(quests);
    }
    return any;
}

extern const Command command_accept, command_decline;

static void answer(const Call *call) {
    if (call->command == &command_accept && text_equal(call->argument, "quest") &&
        !target_fit(call->actor, call->argument, SCOPE_BEINGS)) {
        command_run_as(call, call->actor, "quest accept");
        return;
    }
    Entity *challenger = *call->argument
                             ? target_find_one(call->actor, call->argument, SCOPE_BEINGS)
                             : battle_challenger(call->world, call->actor);
    if (!challenger && (*call->argument || (call->command == &command_decline &&
                                            battle_withdraw(call->world, call->actor)))) {
        // The actor has been told.
    } else if (!challenger && call->command == &command_accept && quest_is_on_offer(call)) {
        command_run_as(call, call->actor, "quest accept");
    } else if (!challenger || !battle_has_challenged(call->world, challenger, call->actor)) {
        notify(call->actor, challenger ? N_("Nobody of that name has challenged you. For a quest "
                                            "or a trade, type that word first.")
                                       : N_("Nobody here has challenged you. For a quest or a "
                                            "trade, type that word first."));
    } else if (call->command == &command_accept) {
        battle_challenge(call->world, call->actor, challenger);
    } else {
        battle_decline(call->actor, challenger);
    }
}

const Command command_accept = {
    .name = "accept",
    .usage = "[PLAYER]",
    .summary = N_("Take up a challenge to a battle of creatures."),
    .run = answer,
};

const Command command_decline = {
    .name = "decline",
    .usage = "[PLAYER]",
    .summary = N_("Turn a challenge down, or withdraw your own. One lapses after two minutes."),
    .run = answer,
};

static bool is_battling(const Call *call) {
    if (!battle_of(call->world, call->actor)) {
        return refuse(call->actor, "You aren't in a battle; 'challenge' begins one.");
    }
    return true;
}

// By its number, or by words that fit its name at least that well.
static const Definition *move_named(const Call *call, const char *words, Fit least) {
    const Definition *const *moves = battle_moves(call->world, call->actor);
    int64_t number = 0;
    if (text_to_integer(words, &number)) {
        return number >= 1 && (size_t)number <= arrlenu(moves) ? moves[number - 1] : NULL;
    }
    Fit fit = FIT_NONE;
    const Definition *move = creature_choose(moves, arrlenu(moves), words, &fit);
    return fit >= least ? move : NULL;
}

static void choose_move(const Call *call, const char *words) {
    const Definition *move = move_named(call, words, FIT_PREFIX);
    if (move) {
        battle_choose_move(call->world, call->actor, move);
    } else {
        notify(call->actor, "Your creature has no move '$1'; 'battle' lists what it has.", words);
    }
}

// Of those in hand that the words name, one that is for battles; or NULL. `rival` is set to any of
// another kind that they name as well, since a wrong guess could use up something dear.
static const Entity *battle_item_named(const Call *call, const char *words, const Entity **rival) {
    Entity **items = target_candidates(call->actor, SCOPE_CARRIED);
    for (size_t i = arrlenu(items); i-- > 0;) {
        if (creature_item(items[i]->definition)->battle.effects.count == 0) {
            arrdel(items, i);
        }
    }
    const Entity *item = target_pick(words, items);
    EACH_OF (other, items, item ? arrlenu(items) : 0) {
        const Fit fit = selector_fit_name(words, entity_name(*other));
        if ((*other)->definition != item->definition && fit > FIT_NONE &&
            fit >= selector_fit_name(words, entity_name(item))) {
            *rival = *other;
        }
    }
    arrfree(items);
    return item;
}

bool battle_take(const Call *call) {
    if (!is_character(call->actor) || !battle_of(call->world, call->actor)) {
        return false;
    }
    const bool uses = text_starts_with(call->line, "use ");
    const char *words = uses ? text_skip_spaces(call->line + strlen("use ")) : call->line;
    const Entity *rival = NULL;
    const Entity *item = uses ? battle_item_named(call, words, &rival) : NULL;
    const bool moves = !item && (text_to_integer(words, &(int64_t){0}) ||
                                 move_named(call, words, uses ? FIT_PREFIX : FIT_WHOLE));
    if (rival) {
        notify(call->actor, "Which do you mean: $1, or $2?", entity_name(item), entity_name(rival));
    } else if (item) {
        battle_choose_item(call->world, call->actor, item);
    } else if (moves) {
        choose_move(call, words);
    }
    return item || moves;
}

static void battle(const Call *call) {
    if (is_battling(call)) {
        if (*call->argument) {
            choose_move(call, call->argument);
        } else {
            battle_show(call->world, call->actor);
        }
    }
}

const Command command_battle = {
    .name = "battle",
    .usage = "[MOVE]",
    .summary =
        N_("See how your battle stands, or choose a move. A move's number or whole name alone "
           "will do, and 'use ITEM' takes the turn too."),
    .run = battle,
};

static void switch_creature(const Call *call) {
    const Entity *creature = is_battling(call) ? creature_find(call, call->argument) : NULL;
    if (creature) {
        battle_choose_switch(call->world, call->actor, creature);
    }
}

const Command command_switch = {
    .name = "switch",
    .usage = "CREATURE",
    .summary = N_("Spend your turn in a battle bringing out another of your team."),
    .run = switch_creature,
};

static void forfeit(const Call *call) {
    if (is_battling(call)) {
        battle_forfeit(call->world, call->actor);
    }
}

const Command command_forfeit = {
    .name = "forfeit",
    .summary = N_("Give up your battle, which counts as a loss."),
    .run = forfeit,
    .in_full = true,
    .while_asleep = true,
};

static void rankings(const Call *call) {
    const Archive *archive = &call->world->archive;
    json_t *entries = json_object();
    Buffer screen = {0};
    Error error;
    if (!archive->read_ladder(archive->context, LADDER_SHOWN, entries, &error)) {
        sentence_add(&screen, "The ladder can't be read: $1.\n", error.text);
    }
    sentence_add(&screen, json_object_size(entries) > 0 ? N_("{bold}The ladder{/}\n")
                                                        : N_("Nobody is on the ladder yet.\n"));
    size_t place = 0;
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, name, entry) {
        Standing standing = {0};
        json_unpack(entry, "[iii]", &standing.rating, &standing.wins, &standing.losses);
        buffer_printf(&screen, "%3zu. ", ++place);
        sentence_add(&screen, "$1, $2: won $3, lost $4\n", name, standing.rating, standing.wins,
                     standing.losses);
    }
    battle_add_standing(call->world, call->actor, &screen);
    notify_screen(call->actor, &screen);
    json_decref(entries);
}

const Command command_rankings = {
    .name = "rankings",
    .alias = "ladder",
    .summary = N_("See who stands highest from battles between players, and your own rating."),
    .run = rankings,
    .while_asleep = true,
};
