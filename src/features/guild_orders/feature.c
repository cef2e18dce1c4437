// The orders of a craft's guild, which builders write; players' guilds are in features/guilds. The
// orders on offer follow from the clock alone, and each character can fill each once before they
// change. docs/crafting.md has the rules.
#include "order_book.h"

#include "commands/command.h"
#include "commands/naming/selector.h"
#include "content/kinds/shapes.h"
#include "features/crafting/mastery.h"
#include "features/crafting/work.h"
#include "features/feature.h"
#include "rules/items/carrying.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/storage/component.h"

#include <sys/param.h>

static const Field order_fields[] = {
    {MEMBER(GuildOrder, wants), VALUE_RECORD, FIELD_LIST, .rules = FIELD_REQUIRED,
     .shape = &need_shape, .help = "What is to be handed in. Only what a player has made counts."},
    {MEMBER(GuildOrder, rewards), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_ACTOR | READS_EFFECTIVENESS,
     .help = "What that earns. `E` is the mean effectiveness of the goods."},
    {MEMBER(GuildOrder, text), VALUE_LINE, .help = "What it is wanted for."},
};

static const Shape order_shape = {SHAPE("guild_order", GuildOrder, order_fields)};

static const Field order_book_fields[] = {
    {MEMBER(OrderBook, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "The heading of its list."},
    {MEMBER(OrderBook, offers), VALUE_INTEGER, .least = 1, .most = 20, .initial = 3,
     .help = "How many of its orders are on offer at once."},
    {MEMBER(OrderBook, rotates), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 3600,
     .help = "Seconds after which they are drawn again."},
    {MEMBER(OrderBook, orders), VALUE_RECORD, FIELD_LIST, .shape = &order_shape,
     .help = "All that it may ask for."},
};

static const Shape order_book_shape = {SHAPE("order_book", OrderBook, order_book_fields)};

KindInfo order_book_kind = {"order_book",       "order_books",      .shape = &order_book_shape,
                            .needs_area = true, .reads_used = true, .before = KIND_HELP};

static const Field room_orders_fields[] = {
    {"orders", 0, VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_ORDER_BOOK,
     .help = "The guild orders that are taken in here."},
};

static Extension room_orders_extension = {EXTENSION(room_shape, Definition *, room_orders_fields),
                                          .before = "symbol"};

// The orders of one book that a character has filled in its latest period.
typedef struct FilledOrders {
    const Definition *book;
    int64_t period;
    int64_t places; // a bit for each, in the order of its list
} FilledOrders;

static const StateField filled_fields[] = {
    {MEMBER(FilledOrders, book), STATE_DEFINITION, .kind = KIND_ORDER_BOOK},
    {MEMBER(FilledOrders, period), .type = STATE_INT64},
    {MEMBER(FilledOrders, places), .type = STATE_INT64},
};

static const StateField supplier_fields[] = {{"orders_filled", 0, STATE_ROW, STATE_ARRAY,
                                              .row = STATE_TABLE_AT(FilledOrders, filled_fields)}};
static const Component supplier_component = {ENTITY_CHARACTER,
                                             STATE_TABLE(FilledOrders *, supplier_fields)};

static const Definition *book_in(const Entity *room) {
    const Definition *book =
        *(const Definition *const *)extension_in(room->definition->data, &room_orders_extension);
    return definition_exists(book) ? book : NULL;
}

static int64_t period_of(const World *world, const Definition *book) {
    return world->now / SECONDS(as_order_book(book)->rotates);
}

// Returns an array, for the caller to free, in the book's order.
static const GuildOrder **orders_on_offer(const World *world, const Definition *book) {
    const OrderBook *defined = as_order_book(book);
    const GuildOrder **offered = NULL;
    Random random = random_from_text(book->key);
    random.state += (uint64_t)period_of(world, book) << 32U;
    int64_t left = (int64_t)defined->orders.count;
    EACH (order, defined->orders) {
        if (random_between(&random, 1, left--) <= defined->offers - arrlen(offered)) {
            arrput(offered, order);
        }
    }
    return offered;
}

// Returns a bit for each order on offer that the character has filled.
static int64_t filled_by(const World *world, const Entity *character, const Definition *book) {
    EACH_IN (filled, *(FilledOrders *const *)component_of(character, &supplier_component)) {
        if (filled->book == book && filled->period == period_of(world, book)) {
            return filled->places;
        }
    }
    return 0;
}

static void record_filled(World *world, Entity *character, const Definition *book, size_t place) {
    const FilledOrders now = {book, period_of(world, book),
                              filled_by(world, character, book) | INT64_C(1) << place};
    FilledOrders **all = component_change(world, character, &supplier_component);
    for (size_t i = arrlenu(*all); i-- > 0;) {
        if ((*all)[i].book == book) {
            arrdel(*all, i);
        }
    }
    arrput(*all, now);
}

static Match pick_goods(const Entity *character, const GuildOrder *order) {
    const Recipe needs = {.ingredients = {order->wants}};
    Entity **items = NULL;
    EACH_HELD (item, holding_items(character, COLLECTION_CARRIED)) {
        const Ingredient *entry = recipe_entry_for(&needs, item->definition);
        if (entry && item->item.owner && holding_is_empty(item) &&
            item_usable_effectiveness(item, NULL) >= entry->effectiveness) {
            arrput(items, item);
        }
    }
    match_sort(items, false);
    return match_among(items, &needs, 1, 0);
}

static Phrases rewards_of(const GuildOrder *order, const Variables *variables) {
    Phrases rewards = {0};
    EACH (effect, order->rewards) {
        if (effect_type(effect) == &effect_money) {
            money_describe(effect->money, false, phrases_next(&rewards));
        } else if (effect_type(effect) == &effect_experience) {
            sentence_add(phrases_next(&rewards), "$1 experience",
                         arg_formula(effect->amount, variables->values));
        } else if (effect_type(effect) == &effect_mastery) {
            sentence_add(phrases_next(&rewards), "$1 in mastery of $2", effect->count,
                         definition_name(effect->subject));
        } else if (effect_type(effect) == &effect_give) {
            sentence_add(phrases_next(&rewards), "$1",
                         arg_counted(definition_name(effect->subject), (size_t)effect->count));
        }
    }
    if (rewards.count == 0) {
        buffer_add(phrases_next(&rewards), translate("the guild's thanks"));
    }
    return rewards;
}

static void add_order(const Call *call, const GuildOrder *order, size_t place, bool filled,
                      Buffer *out) {
    const EffectContext context =
        effect_context(call->world, call->actor, call->actor,
                       order->wants.count > 0 ? order->wants.at->effectiveness : 0);
    Phrases rewards = rewards_of(order, &context.variables);
    Phrases wants = {0};
    Match match = pick_goods(call->actor, order);
    EACH (entry, order->wants) {
        sentence_add(phrases_next(&wants), "$1", arg_ingredient(entry, (size_t)entry->count));
    }
    sentence_add(out,
                 filled                       ? N_("  $1. $2: you have filled this.\n")
                 : match_lacking(&match) == 0 ? N_("  $1. $2, for $3: {green}ready{/}. $4\n")
                                              : N_("  $1. $2, for $3. $4\n"),
                 place + 1, &wants, &rewards, order->text);
    match_free(&match);
}

static void list_orders(const Call *call, const Definition *book,
                        const GuildOrder *const *offered) {
    const Milliseconds length = SECONDS(as_order_book(book)->rotates);
    Buffer screen = {0};
    sentence_add(&screen, "{bold}$1{/}\n", as_order_book(book)->name);
    for (size_t i = 0; i < arrlenu(offered); i++) {
        add_order(call, offered[i], i, filled_by(call->world, call->actor, book) >> i & 1, &screen);
    }
    sentence_add(&screen, "These change in $1. To hand one in, type 'orders fill' and its number.",
                 arg_span(length - call->world->now % length));
    notify_screen(call->actor, &screen);
}

static void fill_order(const Call *call, const Definition *book, const GuildOrder *order,
                       size_t place) {
    Match match = pick_goods(call->actor, order);
    Phrases lacking = {0};
    Goods goods = {0};
    int64_t total = 0;
    work_add_unfilled(&match, &lacking);
    EACH_IN (pick, match.picks) {
        arrput(goods.items, pick->item);
        total += item_usable_effectiveness(pick->item, NULL);
    }
    if (lacking.count > 0) {
        notify(call->actor, "You still need $1, made by a player and carried loose.", &lacking);
    } else if (match_confirm(call->actor, &match) &&
               carrying_use_up(call->world, call->actor, &goods)) {
        const EffectContext context = effect_context(
            call->world, call->actor, call->actor, (int32_t)(total / MAX(arrlen(goods.items), 1)));
        record_filled(call->world, call->actor, book, place);
        carrying_tell_stacks((Message){N_("$n hand$(s) in $o."), .actor = call->actor},
                             goods.items);
        effects_run(&order->rewards, &context);
    }
    arrfree(goods.items);
    match_free(&match);
}

static void orders(const Call *call) {
    static const char *const verbs[] = {TYPED_("fill"), TYPED_("deliver"), NULL};
    const Definition *book = book_in(call->actor->holder);
    const char *rest = NULL;
    int64_t number = 0;
    if (!book) {
        notify(call->actor, "No guild takes orders here. Players' orders are at a 'market'.");
        return;
    }
    if (!command_can_see(call)) {
        return;
    }
    const GuildOrder **offered = orders_on_offer(call->world, book);
    if (command_take_verb(call, verbs, &rest) < 0) {
        list_orders(call, book, offered);
    } else if (!offered || !selector_number(rest, &number) || number < 1 ||
               number > arrlen(offered)) {
        notify(call->actor, "Give the number of an order, as 'orders' lists them.");
    } else if (filled_by(call->world, call->actor, book) >> (number - 1) & 1) {
        notify(call->actor, "You have filled that one already.");
    } else {
        fill_order(call, book, offered[number - 1], (size_t)number - 1);
    }
    arrfree(offered);
}

static bool has_book(const Call *call, const Entity *thing) {
    (void)call;
    return is_room(thing) && book_in(thing);
}

static const Command command_orders = {
    .name = "orders",
    .usage = "[fill NUMBER]",
    .summary = N_("At a guild, see what it wants made just now, or hand that in."),
    .run = orders,
    .offers = has_book,
    .peaceful = true,
};

static void add_room_lines(const Entity *room, Buffer *out) {
    if (book_in(room)) {
        sentence_add(out, "The guild has {bold}orders{/} for makers here.\n");
    }
}

const Feature guild_orders_feature = {
    .name = "guild_orders",
    .kinds = LIST_OF(KindInfo, &order_book_kind),
    .extensions = LIST_OF(Extension, &room_orders_extension),
    .components = LIST_OF(const Component, &supplier_component),
    .commands = LIST_OF(const Command, &command_orders),
    .add_room_lines = add_room_lines,
};
