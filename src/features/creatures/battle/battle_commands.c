// What a player types in a battle.
#include "base/text.h"
#include "battle.h"
#include "content/kinds/item.h"
#include "features/creatures/codex.h"
#include "features/creatures/stable.h"
#include "world/items/holding.h"
#include "world/message.h"

#include <string.h>

// Returns the actor's battle; or NULL, and they are told that they have none.
static Battle *find_battle(const Call *call) {
    Battle *battle = battle_of(call->world, call->actor);
    if (!battle) {
        notify(call->actor, "You aren't in a battle; 'challenge' begins one.");
    }
    return battle;
}

// Returns the active creature's move that has a number, or a name that fits so well; or NULL.
static const Definition *move_named(const Battle *battle, const Entity *actor, const char *words,
                                    Fit least) {
    const Definition *const *moves = duel_active(&battle->duel, battle_side(battle, actor))->moves;
    int64_t number = 0;
    if (text_to_integer(words, &number)) {
        return number >= 1 && (size_t)number <= arrlenu(moves) ? moves[number - 1] : NULL;
    }
    return codex_best_fit(moves, arrlenu(moves), words, least);
}

static void choose_move(Battle *battle, const Entity *actor, const char *words) {
    const Definition *move = move_named(battle, actor, words, FIT_PREFIX);
    if (move) {
        battle_choose(battle, actor, (Choice){CHOICE_MOVE, .move = move});
    } else {
        notify(actor, "Your creature has no move '$1'; 'battle' lists what it has.", words);
    }
}

static void choose_item(Battle *battle, const Entity *actor, const Entity *item) {
    const Definition **used = battle->players[battle_side(battle, actor)].used;
    if (as_item(item->definition)->min_held > 0 || !holding_is_empty(item)) {
        notify(actor, "$1 can't be used up in a battle.", arg_name(item));
        return;
    }
    EACH_IN (earlier, used) {
        if (*earlier == item->definition) {
            notify(actor, "You have used $1 already, and can only once in a battle.",
                   arg_name(item));
            return;
        }
    }
    battle_choose(battle, actor, (Choice){CHOICE_ITEM, .item = item->id});
}

// Returns the battle item in hand that the words name, or NULL. `rival` is set to any of another
// definition that they name as well, since a wrong guess could use up something dear.
static const Entity *battle_item_named(const Call *call, const char *words,
                                       const Entity **ambiguous) {
    Entity **items = target_candidates(call, SCOPE_CARRIED);
    for (size_t i = arrlenu(items); i-- > 0;) {
        if (creature_item(items[i]->definition)->battle.effects.count == 0) {
            arrdel(items, i);
        }
    }
    const Entity *item = target_pick(call, words, items, NULL);
    EACH_OF (other, items, item ? arrlenu(items) : 0) {
        const Fit fit = fit_name(words, entity_name(*other));
        if ((*other)->definition != item->definition && fit > FIT_NONE &&
            fit >= fit_name(words, entity_name(item))) {
            *ambiguous = *other;
        }
    }
    arrfree(items);
    return item;
}

bool battle_take_line(const Call *call) {
    Battle *battle = battle_of(call->world, call->actor);
    if (!battle || !is_character(call->actor)) {
        return false;
    }
    const char *words = word_skip(call->line, "use");
    const bool uses = words != call->line;
    const Entity *ambiguous = NULL;
    const Entity *item = uses ? battle_item_named(call, words, &ambiguous) : NULL;
    if (ambiguous) {
        notify(call->actor, "Which do you mean: $1, or $2?", arg_name(item), arg_name(ambiguous));
    } else if (item) {
        choose_item(battle, call->actor, item);
    } else if (text_to_integer(words, &(int64_t){0}) ||
               move_named(battle, call->actor, words, uses ? FIT_PREFIX : FIT_BARE)) {
        choose_move(battle, call->actor, words);
    } else {
        return false;
    }
    return true;
}

static void show_or_choose(const Call *call) {
    Battle *battle = find_battle(call);
    if (battle && *call->argument) {
        choose_move(battle, call->actor, call->argument);
    } else if (battle) {
        battle_show(battle, call->actor);
    }
}

const Command command_battle = {
    .name = "battle",
    .usage = "[MOVE]",
    .summary =
        N_("See how your battle stands, or choose a move. A move's number or whole name alone "
           "will do, and 'use ITEM' takes the turn too."),
    .run = show_or_choose,
};

static void switch_creature(const Call *call) {
    Battle *battle = find_battle(call);
    const Entity *creature = battle ? creature_find(call, call->argument) : NULL;
    if (!creature) {
        return;
    }
    const Side *side = &battle->duel.sides[battle_side(battle, call->actor)];
    size_t place = 0;
    while (place < arrlenu(side->team) && side->team[place].creature != creature->id) {
        place++;
    }
    if (place == arrlenu(side->team)) {
        notify(call->actor, "$1 is not in this battle.", arg_name(creature));
    } else if (place == side->active) {
        notify(call->actor, "$1 is out already.", arg_name(creature));
    } else if (side->team[place].hp == 0) {
        notify(call->actor, "$1 has fainted.", arg_name(creature));
    } else {
        battle_choose(battle, call->actor, (Choice){CHOICE_SWITCH, .fighter = place});
    }
}

const Command command_switch = {
    .name = "switch",
    .usage = "CREATURE",
    .summary = N_("Spend your turn in a battle bringing out another of your team."),
    .run = switch_creature,
};

static void forfeit(const Call *call) {
    Battle *battle = find_battle(call);
    if (battle) {
        battle_forfeit(battle, call->actor);
    }
}

const Command command_forfeit = {
    .name = "forfeit",
    .summary = N_("Give up your battle, which counts as a loss."),
    .run = forfeit,
    .in_full = true,
    .while_asleep = true,
};
