#include "commands/items/goods.h"

#include "commands/table.h"
#include "commands/task.h"
#include "content/kinds/item.h"
#include "rules/beings/group.h"
#include "rules/items/bulk_move.h"
#include "rules/rooms/service.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"

#include <ctype.h>
#include <string.h>

static bool is_coin_word(const char *word) {
    static const char *const words[] = {TYPED_("coin"), TYPED_("coins"), TYPED_("money"), NULL};
    return word_index(words, word) >= 0;
}

bool goods_may_be_money(const Call *call, const Selector *selector) {
    const Content *content = call->world->content;
    const char *space = strrchr(selector->words, ' ');
    const char *last = space ? space + 1 : selector->words;
    return !*selector->words || is_coin_word(last) || currency_named(content, last) ||
           (space && currency_named(content, selector->words)) ||
           (isdigit((unsigned char)*selector->text) &&
            money_parse(content, selector->text, &(Money){0}, &(Error){{0}}));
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
        return typed->fit <= FIT_SHOWN || money_times_affordable(&typed->there, &goods->money) > 0;
    }
    if (last && strchr("-+.0123456789", *text) &&
        (currency_named(content, last + 1) || is_coin_word(last + 1))) {
        return typed->fit <= FIT_SHOWN;
    }
    const Definition *currency = strlen(words) > 1 ? currency_named(content, words) : NULL;
    if (is_coin_word(words)) {
        goods->money = typed->there;
    } else if (currency) {
        Money shown = typed->there;
        money_tidy(content, &shown);
        const int64_t held = money_amount(&typed->there, currency);
        money_add_coins(&goods->money, currency, held > 0 ? held : money_amount(&shown, currency));
    }
    // "coins" and "all.silver" are all of it, which "a coin" and "2.silver" must not be taken for;
    // nor, out of one's own purse, "coin" or "silver".
    const bool doubtful = typed->in_hand && (currency || word_means(words, "coin"));
    *error->text = '\0';
    if (!goods->as_fit && (doubtful || !text_equal(text, words))) {
        error_sentence(error, "say how much, and of what: '1 silver'");
    }
    return goods->money.count > 0 && typed->fit < FIT_WORDS;
}

bool goods_is_portable(const Call *call, const Entity *item) {
    return item->holder == call->actor || !item_has_flag(item, ITEM_FIXED);
}

bool goods_find(const Call *call, const char *text, Place from, Goods *goods) {
    const bool in_hand = from.holder == call->actor && from.collection == COLLECTION_CARRIED;
    const bool on_floor = is_room(from.holder);

    GoodsText typed = {.in_hand = in_hand,
                       .there = money_spendable(holding_money(from.holder, from.collection))};
    Error error;
    const bool parsed = selector_parse(text, &typed.selector, &error);
    if (parsed && !goods_may_be_money(call, &typed.selector)) {
        *goods = (Goods){target_find_in(call, text, from, goods_is_portable),
                         .as_fit = typed.selector.count == SIZE_MAX};
        return goods->items;
    }
    Entity **items = seen_items(call->actor, from.holder, from.collection);
    typed.fit = parsed ? target_filter(call, &typed.selector, items, NULL) : FIT_NONE;
    const bool in_words = parsed && typed.selector.count > 0 && typed.selector.count != SIZE_MAX &&
                          isalpha((unsigned char)*text);
    const char *amount =
        in_words ? call_format(call, "%zu %s", typed.selector.count, typed.selector.name) : text;
    const bool everything = parsed && !*typed.selector.words;
    const bool visible = !on_floor || can_see(call->actor, call->actor->holder);
    *goods = (Goods){.as_fit = parsed && typed.selector.count == SIZE_MAX};
    const bool money = visible && means_money(call->world->content, amount, &typed, goods, &error);
    arrfree(items);
    if (money && *error.text) {
        return refuse(call->actor, "$1.", error.text);
    }
    if (money) {
        return true;
    }
    goods->money = everything && !in_hand && visible ? typed.there : (Money){0};
    if (goods->money.count == 0 || typed.fit != FIT_NONE) {
        goods->items = target_find_in(call, text, from, goods_is_portable);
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
    return service_require(call->actor, service_is_bank,
                           N_("You can only reach your vault at a bank.")) &&
           is_outside_draft(call);
}

bool goods_reach_pack(const Call *call, Place *pack) {
    *pack =
        (Place){.holder = group_leader(call->world, call->actor), .collection = COLLECTION_PACK};
    if (!is_outside_draft(call)) {
        return false;
    }
    if (pack->holder->holder != call->actor->holder) {
        return refuse(call->actor, "The pack is with $1, who isn't here.",
                      can_know_of(call->actor, pack->holder) ? entity_name(pack->holder)
                                                             : N_("someone"));
    }
    return true;
}

const Command *goods_store_named(const Call *call, const char *text) {
    const Command *store = word_means(text, command_pack.name)    ? &command_pack
                           : word_means(text, command_vault.name) ? &command_vault
                                                                  : NULL;
    return store && !call->acted && target_fit(call, text, SCOPE_ITEMS) < FIT_WORDS ? store : NULL;
}

enum { LOOK_AHEAD = 1000 }; // more items than any part has

// A place, as it is kept between slices.
typedef struct SavedPlace {
    EntityId holder;
    EntityId keeper;
    Collection collection;
} SavedPlace;

typedef struct MoveTask {
    Task task;
    EntityId *items; // an array
    size_t done;     // how many of them have been dealt with
    Money money;
    bool as_fit;
    bool shares; // any money, with the actor's group
    SavedPlace from;
    SavedPlace to;
    EntityId room;
    EntityId other;
    const char *template;
    BulkMove move;
} MoveTask;

static SavedPlace save_place(Place place) {
    return (SavedPlace){place.holder->id, holding_keeper(place.holder)->id, place.collection};
}

// Finds a saved place again. False if it has been taken out of the actor's reach.
static bool find_place(const Call *call, SavedPlace saved, Place *place) {
    *place = (Place){entity_find(call->world, saved.holder), saved.collection, NULL};
    return place->holder && holding_keeper(place->holder)->id == saved.keeper &&
           entity_room(place->holder) == call->actor->holder;
}

// An array of the next items. Those that have gone are struck off.
static Entity **next_items(World *world, MoveTask *move, Place from, Place to,
                           const Entity *actor) {
    Entity **items = NULL;
    for (size_t i = move->done; i < arrlenu(move->items) && arrlenu(items) < LOOK_AHEAD; i++) {
        Entity *item = entity_find(world, move->items[i]);
        if (item && item->holder == from.holder && item->item.collection == from.collection &&
            !entity_is_dormant(item)) {
            arrput(items, item);
        } else if (items) {
            break;
        } else {
            move->done++;
        }
    }
    const size_t length = bulk_move_part_length(world, items, to, actor);
    ARRAY_TRUNCATE(items, length);
    move->done += length;
    return items;
}

static void interrupt(const Call *call, const MoveTask *move) {
    const Entity *receiver = entity_find(call->world, move->to.holder);
    const size_t count = arrlenu(move->move.moved);
    notify(call->actor, "You are interrupted, with $1 of those moved.", count);
    if (receiver && receiver != call->actor && is_character(receiver)) {
        notify(receiver, "You have been handed $1 things; see 'inventory'.", count);
    }
}

static bool step(Task *task, const Call *call) {
    MoveTask *move = (MoveTask *)task;
    Place from;
    Place to;
    if (call->actor->holder->id != move->room ||
        (move->done > 0 && call->actor->being.posture == POSTURE_SLEEPING) ||
        !find_place(call, move->from, &from) || !find_place(call, move->to, &to)) {
        interrupt(call, move);
        return false;
    }
    Goods goods = {next_items(call->world, move, from, to, call->actor), .as_fit = move->as_fit};
    bool more = move->done < arrlenu(move->items);
    if (more) {
        more = bulk_move_part(call->world, &move->move, &goods, to, call->actor);
        ARRAY_CLEAR(goods.items);
    }
    if (!more) {
        goods.money = move->money;
        const Message message = {move->template, .actor = call->actor,
                                 .target = entity_find(call->world, move->other)};
        if (bulk_move_finish(call->world, &move->move, &goods, from, to, message) && move->shares) {
            group_split(call->world, call->actor, &move->money, true);
        }
    }
    arrfree(goods.items);
    return more;
}

static void free_move(Task *task) {
    MoveTask *move = (MoveTask *)task;
    arrfree(move->items);
    bulk_move_free(&move->move);
    free(move);
}

// Returns a task that would move what the text names; or NULL, and the actor is told why.
static MoveTask *plan(const Call *call, const char *text, Place from, Place to) {
    Goods goods;
    if (!goods_find(call, text, from, &goods)) {
        return NULL;
    }
    const size_t count = arrlenu(goods.items);
    if (!goods.as_fit && bulk_move_part_length(call->world, goods.items, to, call->actor) < count &&
        !bulk_move_would_fit(call->world, goods.items, to, call->actor)) {
        arrfree(goods.items);
        return NULL;
    }
    MoveTask *move = memory_allocate(sizeof *move);
    *move =
        (MoveTask){{step, free_move},        .money = goods.money, .as_fit = goods.as_fit,
                   .from = save_place(from), .to = save_place(to), .room = call->actor->holder->id};
    EACH_IN (item, goods.items) {
        // "put all in bag" does not mean the bag.
        if (*item != to.holder || !goods.as_fit || count == 1) {
            arrput(move->items, (*item)->id);
        }
    }
    arrfree(goods.items);
    return move;
}

void goods_move(const Call *call, const char *text, Place from, Place to, const char *template,
                const Entity *other) {
    MoveTask *move = plan(call, text, from, to);
    if (move) {
        move->template = template;
        move->other = other ? other->id : 0;
        task_start(call, &move->task);
    }
}

void goods_take(const Call *call, const char *what, Place from) {
    const bool floor = is_room(from.holder);
    MoveTask *move = plan(call, what, from, (Place){.holder = call->actor});
    if (move) {
        move->template = floor ? N_("$n get$(s) $o.") : N_("$n get$(s) $o from $N.");
        move->other = from.holder->id;
        move->shares = (floor || from.holder->holder != call->actor) &&
                       character_prefers(call->actor, TOGGLE_AUTOSPLIT);
        task_start(call, &move->task);
    }
}
