#include "commands/items/goods.h"

#include "base/text.h"
#include "commands/table.h"
#include "rules/beings/group.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"

#include <string.h>

static bool is_coin_word(const char *word) {
    static const char *const words[] = {"coin", "coins", "money", NULL};
    return text_index(words, word) >= 0;
}

// What is known of the words before it is decided whether they mean items or money.
typedef struct GoodsText {
    Selector selector;
    Fit fit;      // to the items
    bool in_hand; // they are about the actor's own purse
    Money there;  // all the money that can be had
} GoodsText;

// True if the words mean money, and then `goods` has it unless `error` says what is wrong.
static bool means_money(const Content *content, const char *text, const GoodsText *typed,
                        Goods *goods, Error *error) {
    const char *words = typed->selector.words;
    const char *last = strrchr(text, ' ');
    if (money_parse(content, text, &goods->money, error)) {
        *error->text = '\0';
        return typed->fit == FIT_NONE || money_times_affordable(&typed->there, &goods->money) > 0;
    }
    if (last && strchr("-+.0123456789", *text) &&
        (currency_named(content, last + 1) || is_coin_word(last + 1))) {
        return typed->fit == FIT_NONE;
    }
    const Definition *currency = strlen(words) > 1 ? currency_named(content, words) : NULL;
    if (is_coin_word(words)) {
        goods->money = typed->there;
    } else if (currency) {
        money_add_coins(&goods->money, currency, money_amount(&typed->there, currency));
    }
    // "coins" and "all.silver" are all of it, which "a coin" and "2.silver" must not be taken for;
    // nor, out of one's own purse, "coin" or "silver".
    const bool doubtful = typed->in_hand && (currency || text_equal(words, "coin"));
    *error->text = '\0';
    if (!goods->as_fit && (doubtful || !text_equal(text, words))) {
        error_sentence(error, "say how much, and of what: '1 silver'");
    }
    return goods->money.count > 0 && typed->fit != FIT_EXACT;
}

bool goods_find(const Call *call, const char *text, Place from, Goods *goods) {
    const bool in_hand = from.holder == call->actor && from.collection == COLLECTION_CARRIED;
    const bool on_floor = is_room(from.holder);
    Entity **items = on_floor ? target_candidates(call->actor, SCOPE_GROUND)
                              : holding_list(from.holder, from.collection);
    GoodsText typed = {.in_hand = in_hand,
                       .there = money_spendable(holding_money(from.holder, from.collection))};
    Error error;
    const bool parsed = selector_parse(text, &typed.selector, &error);
    typed.fit = parsed ? selector_filter(typed.selector.words, items) : FIT_NONE;
    const bool everything = parsed && !*typed.selector.words;
    const bool visible = !on_floor || traits_can_see(call->actor);
    *goods = (Goods){.as_fit = parsed && typed.selector.count == SIZE_MAX};
    const bool money = visible && means_money(call->world->content, text, &typed, goods, &error);
    selector_free(&typed.selector);
    arrfree(items);
    if (money && *error.text) {
        return refuse(call->actor, "$1.", error.text);
    }
    if (money) {
        return true;
    }
    goods->money = everything && !in_hand && visible ? typed.there : (Money){0};
    if (goods->money.count == 0 || typed.fit != FIT_NONE) {
        goods->items = target_find_in(call->actor, text, from);
    }
    return goods->items || goods->money.count > 0;
}

static bool is_outside_draft(const Call *call) {
    if (call->actor->being.character->in_draft) {
        return refuse(call->actor, "That can't be reached from a draft area.");
    }
    return true;
}

bool goods_reach_vault(const Call *call, Place *vault) {
    *vault = (Place){.holder = call->actor, .collection = COLLECTION_VAULT};
    if (!(as_room(call->actor->holder->definition)->flags & ROOM_BANK)) {
        return refuse(call->actor, "You can only reach your vault at a bank.");
    }
    return is_outside_draft(call);
}

bool goods_reach_pack(const Call *call, Place *pack) {
    *pack =
        (Place){.holder = group_leader(call->world, call->actor), .collection = COLLECTION_PACK};
    if (!is_outside_draft(call)) {
        return false;
    }
    if (pack->holder->holder != call->actor->holder) {
        return refuse(call->actor, "The pack is with $1, who isn't here.",
                      character_hides_from(pack->holder, call->actor) ? N_("someone")
                                                                      : entity_name(pack->holder));
    }
    return true;
}

const Command *goods_store_named(const Call *call, const char *text) {
    const Command *store = text_equal(text, command_pack.name)    ? &command_pack
                           : text_equal(text, command_vault.name) ? &command_vault
                                                                  : NULL;
    return store && target_fit(call->actor, text, SCOPE_ITEMS) != FIT_EXACT ? store : NULL;
}
