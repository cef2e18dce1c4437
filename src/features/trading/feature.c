// Two players exchanging items, creatures and money, all at once or not at all.
#include "features/feature.h"
#include "base/text.h"
#include "commands/items/goods.h"
#include "features/creatures/stable.h"
#include "trade.h"
#include "world/message.h"

#include <ctype.h>
#include <string.h>

// The verbs, in the order of their words; from CONFIRM on, they take nothing after them.
enum { ADD, OFFER, REMOVE, CONFIRM, ACCEPT, CANCEL };

// A creature needs the word "creature" before it only if the text could mean items or money.
static void change_offer(const Call *call, const char *text, bool adding) {
    const bool stated = text_starts_with(text, "creature ");
    Entity *creature = NULL;
    if (stated) {
        creature = creature_find(call, text_skip_spaces(text + strlen("creature ")));
    } else if (!isdigit((unsigned char)*text) && !target_fit(call->actor, text, SCOPE_CARRIED) &&
               !currency_named(call->world->content, text)) {
        creature = creature_named(call->actor, text);
    }
    Goods goods = {0};
    if (creature && (!adding || stable_requires_idle(call->world, creature))) {
        arrput(goods.items, creature);
    }
    if (goods.items ||
        (!creature && !stated && goods_find(call, text, (Place){.holder = call->actor}, &goods))) {
        trade_change(call->world, call->actor, &goods, adding);
    }
    arrfree(goods.items);
}

static void trade(const Call *call) {
    static const char *const verbs[] = {"add",    "offer",  "remove", "confirm",
                                        "accept", "cancel", NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (verb < 0 && *rest) {
        rest += text_starts_with(rest, "with ") ? strlen("with ") : 0;
        Entity *other = target_find_one(call->actor, text_skip_spaces(rest), SCOPE_BEINGS);
        if (other) {
            trade_begin(call->world, call->actor, other);
        }
    } else if (verb >= 0 && (verb >= CONFIRM) == (*rest != '\0')) {
        command_show_usage(call);
    } else if (verb == CANCEL && trade_is_proposed(call->actor)) {
        trade_end(call->world, call->actor);
    } else if (!trade_partner(call->world, call->actor)) {
        notify(call->actor, "You aren't trading. It begins when each of two has typed 'trade' and "
                            "the other's name.");
    } else if (verb < 0) {
        trade_show(call->world, call->actor);
    } else if (verb >= CONFIRM) {
        trade_confirm(call->world, call->actor);
    } else {
        change_offer(call, rest, verb != REMOVE);
    }
}

static const Command command_trade = {
    .name = "trade",
    .usage = "[PLAYER | add THINGS | add creature NAME | remove THINGS | confirm | cancel]",
    .summary = N_("Swap items, creatures and money with another player: all of it moves, or none."),
    .run = trade,
};

const Feature trading_feature = {
    .name = "trading",
    .commands = LIST_OF(const Command, &command_trade),
    .leaving = trade_end,
    .interrupted = trade_end,
};
