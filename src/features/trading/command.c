#include "base/text.h"
#include "commands/items/goods.h"
#include "features/creatures/naming.h"
#include "features/creatures/stable.h"
#include "trade.h"

#include <ctype.h>
#include <string.h>

// The verbs, in the order of their words; from CONFIRM on, they take nothing after them.
enum { ADD, OFFER, REMOVE, CONFIRM, ACCEPT, CANCEL };

static void change(const Call *call, const char *text, bool adding) {
    const bool stated = text_starts_with(text, "creature ");
    Entity *creature = stated ? creature_find(call, text_skip_spaces(text + strlen("creature ")))
                       : isdigit((unsigned char)*text) ||
                               target_fit(call->actor, text, SCOPE_CARRIED) ||
                               currency_named(call->world->content, text)
                           ? NULL
                           : creature_named(call->actor, text);
    Goods goods = {0};
    if (creature && (!adding || stable_requires_idle(creature))) {
        arrput(goods.items, creature);
    }
    if (goods.items ||
        (!creature && !stated && goods_find(call, text, (Place){.holder = call->actor}, &goods))) {
        trade_change(call->world, call->actor, &goods, adding);
    }
    arrfree(goods.items);
}

static void begin(const Call *call, const char *name) {
    Entity *other = target_find_one(call->actor, name, SCOPE_BEINGS);
    if (other) {
        trade_begin(call->world, call->actor, other);
    }
}

static void trade(const Call *call) {
    static const char *const verbs[] = {"add",    "offer",  "remove", "confirm",
                                        "accept", "cancel", NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (verb < 0 && *rest) {
        begin(call,
              text_starts_with(rest, "with ") ? text_skip_spaces(rest + strlen("with")) : rest);
    } else if (verb >= 0 && (verb >= CONFIRM) == (*rest != '\0')) {
        command_show_usage(call);
    } else if ((verb == CANCEL && trade_end(call->world, call->actor)) ||
               !trade_is_open(call->world, call->actor)) {
        // The actor has been told.
    } else if (verb < 0) {
        trade_show(call->world, call->actor);
    } else if (verb >= CONFIRM) {
        trade_confirm(call->world, call->actor);
    } else {
        change(call, rest, verb != REMOVE);
    }
}

const Command command_trade = {
    .name = "trade",
    .usage = "[PLAYER | add THINGS | add creature NAME | remove THINGS | confirm | cancel]",
    .summary = N_("Swap items, creatures and money with another player: all of it moves, or none."),
    .run = trade,
};
