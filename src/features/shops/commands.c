// `list`, `buy`, `sell` and `value`, and looking at what is for sale.
#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/item.h"
#include "fields.h"
#include "rules/sight/sight.h"
#include "shop.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"

#include <sys/param.h>

static void add_goods(const Listing *listing, Buffer *out) {
    buffer_add(out, translate(as_thing(listing->definition)->name));
    const Definition *liquid = as_item(listing->definition)->vessel.liquid;
    if (listing->sample) {
        sight_add_provenance(listing->sample, out);
    } else if (liquid) {
        buffer_printf(out, " (%s)", translate(as_liquid(liquid)->name));
    }
}

static void add_listing(const Entity *customer, size_t number, const Listing *listing,
                        Buffer *out) {
    Buffer goods = {0};
    buffer_printf(out, "%3zu. ", number);
    add_goods(listing, &goods);

    const size_t affordable = (size_t)money_times_affordable(
        holding_money(customer, COLLECTION_CARRIED), &listing->price);
    sentence_add(out,
                 !listing->sample ? N_("$1: $2 (you can afford $3)\n")
                 : listing->sample->item.collection == COLLECTION_ROTATING
                     ? N_("$1: $2 ($4 in stock; you can afford $3)\n")
                     : N_("$1: $2 ($4 second-hand; you can afford $3)\n"),
                 arg_taken(&goods), arg_money(&listing->price), MIN(affordable, listing->count),
                 listing->count);
}

// Returns a stand-in to describe, since a constant good has no entity until it is bought.
static Entity specimen_of(const Call *call, const Listing *listing) {
    return listing->sample
               ? *listing->sample
               : sight_specimen(call->actor, listing->definition,
                                ware_effectiveness(listing->definition, listing->variation));
}

static Fit listing_fit(const char *words, const Listing *listing) {
    const Fit fit = fit_definition(words, listing->definition);
    if (fit != FIT_NONE && !listing->sample) {
        return fit;
    }
    Buffer shown = {0};
    add_goods(listing, &shown);
    const Fit as_shown = fit_name(words, shown.bytes);
    buffer_free(&shown);
    return MAX(fit, as_shown >= FIT_BARE ? as_shown : MIN(as_shown, FIT_SHOWN));
}

static Fit best_fit(const char *words, const Listing *listings) {
    Fit best = FIT_NONE;
    EACH_IN (listing, listings) {
        const Fit fit = listing_fit(words, listing);
        best = MAX(best, fit);
    }
    return best;
}

// Finds a listing by its number, with or without a "#", or among those that the words fit best.
static const Listing *find_listing(const Listing *listings, Selector *selector) {
    int64_t number = 0;
    if (selector_number(selector->words, &number)) {
        return number >= 1 && (size_t)number <= arrlenu(listings) ? &listings[number - 1] : NULL;
    }
    selector_take_literally(selector, best_fit(selector->text, listings));
    const Fit best = selector_weigh(selector, best_fit(selector->name, listings));
    size_t seen = 0;
    EACH_IN (listing, listings) {
        if (best != FIT_NONE &&
            selector_weigh(selector, listing_fit(selector->name, listing)) == best &&
            ++seen >= selector->ordinal) {
            return listing;
        }
    }
    return NULL;
}

static void add_listing_details(const Call *call, const Listing *listing, Buffer *out) {
    Entity specimen = specimen_of(call, listing);
    const char *description = as_thing(listing->definition)->description;
    buffer_printf(out, "%s%s", translate(description), *description ? "\n" : "");
    sight_add_item_details(call->world, call->actor, &specimen, out);
}

static void add_types_bought(const Shop *shop, Buffer *out) {
    Phrases bought = {.separator = ", "};
    EACH (type, shop->buys) {
        buffer_add(phrases_next(&bought), translate_in(GROUP_TYPE, (*type)->id));
    }
    if (bought.count > 0) {
        sentence_add(out, "It buys: $1", &bought);
    }
}

static void list(const Call *call) {
    const Definition *shop = shop_for(call->world, call->actor);
    if (!shop || !command_can_see(call)) {
        return;
    }
    Selector selector;
    const bool filtered = selector_parse(call->argument, &selector, &(Error){{0}});
    const bool picks_one =
        filtered && (selector.ordinal > 0 || selector_number(selector.words, &(int64_t){0}));
    Listing *listings = shop_list(call->world, call->actor);
    Buffer screen = {0};
    buffer_printf(&screen, BOLD("%s") "\n", translate(as_shop(shop)->name));
    const Listing *chosen = picks_one ? find_listing(listings, &selector) : NULL;
    const Listing *last = NULL;
    size_t shown = 0;
    EACH_IN (listing, listings) {
        if (!filtered ||
            (picks_one ? listing == chosen : listing_fit(selector.name, listing) != FIT_NONE)) {
            add_listing(call->actor, (size_t)(listing - listings) + 1, listing, &screen);
            last = listing;
            shown++;
        }
    }
    if (filtered && shown == 1) {
        add_listing_details(call, last, &screen);
    } else if (shown == 0) {
        sentence_add(&screen, filtered ? N_("Nothing like that is for sale.\n")
                                       : N_("Nothing is for sale.\n"));
    }
    if (!filtered) {
        add_types_bought(as_shop(shop), &screen);
    }
    notify_screen(call->actor, &screen);
    arrfree(listings);
}

const Command command_list = {
    .name = "list",
    .usage = "[WORD | NUMBER]",
    .summary = N_("In a shop, see what is for sale and how many of each you can afford. Name one "
                  "thing to learn all about it."),
    .run = list,
    .acting = ACTING_AT_HOME,
};

// Only a constant good keeps its number as the stock rotates. A rotating one goes by its name, and
// a second-hand one, whose name may be a new one's, has no button.
static void add_buying_button(const Listing *listing, size_t number, Button **buttons) {
    if (listing->sample && listing->sample->item.collection != COLLECTION_ROTATING) {
        return;
    }
    Buffer label = {0};
    Buffer ware = {0};
    add_goods(listing, &label);
    if (listing->sample) {
        styled_add_plain(&ware, label.bytes);
    } else {
        buffer_printf(&ware, "#%zu", number);
    }
    sentence_wrap(&label, "buy $1: $2", arg_money(&listing->price));
    buttons_add(buttons, N_("For sale"), label.bytes, "buy %s", ware.bytes);
    buffer_free(&label);
    buffer_free(&ware);
}

void shop_add_buttons(World *world, Entity *customer, const Entity *thing, Button **buttons) {
    enum { MOST_WARES = 60 };
    if (is_item(thing) || !shop_is_open(customer) || !can_see(customer, customer->holder)) {
        return;
    }
    const Definition *keeper = as_shop(room_shop(customer->holder->definition))->keeper;
    if (is_room(thing) || (keeper && definition_is(thing->definition, keeper))) {
        buttons_add(buttons, "", "list", "list");
    }
    Listing *listings = is_room(thing) ? shop_list(world, customer) : NULL;
    for (size_t i = 0; i < MIN(arrlenu(listings), MOST_WARES); i++) {
        add_buying_button(&listings[i], i + 1, buttons);
    }
    arrfree(listings);
}

bool shop_find_specimen(const Call *call, const char *text, Entity *specimen) {
    if (!shop_is_open(call->actor) || !can_see(call->actor, call->actor->holder) ||
        target_fit(call, text, SCOPE_NEAR) > FIT_SHOWN || !shop_for(call->world, call->actor)) {
        return false;
    }
    Selector selector;
    Listing *listings = shop_list(call->world, call->actor);
    const Listing *listing =
        selector_parse(text, &selector, &(Error){{0}}) ? find_listing(listings, &selector) : NULL;
    if (listing) {
        *specimen = specimen_of(call, listing);
    }
    arrfree(listings);
    return listing != NULL;
}

static void buy(const Call *call) {
    if (!shop_for(call->world, call->actor)) {
        return;
    }
    Selector selector;
    Error error;
    const Listing *listing = NULL;
    Listing *listings = shop_list(call->world, call->actor);
    if (!selector_parse(call->argument, &selector, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (selector.count == SIZE_MAX) {
        notify(call->actor, "Say how many: 'buy 5*bread'.");
    } else if ((listing = find_listing(listings, &selector))) {
        shop_buy(call->world, call->actor, listing, MAX(selector.count, 1));
    } else {
        notify(call->actor, "No '$1' is for sale here; 'list' shows what is.",
               selector.ordinal ? call->argument : selector.words);
    }
    arrfree(listings);
}

const Command command_buy = {
    .name = "buy",
    .usage = "ITEM | COUNT*ITEM | #NUMBER",
    .summary = N_("Buy from a shop, by name or by the number in its list. You get change."),
    .run = buy,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static bool is_saleable(const Call *call, const Entity *item) {
    return shop_would_buy(call->world, call->actor, item);
}

static void sell(const Call *call) {
    if (!shop_for(call->world, call->actor)) {
        return;
    }
    Entity **items = target_find(call, call->argument, SCOPE_CARRIED | SCOPE_SEVERAL, is_saleable);
    if (items) {
        shop_sell(call->world, call->actor, items, target_is_all(call->argument),
                  target_is_vague(call, call->argument, items));
    }
    arrfree(items);
}

static bool is_saleable_here(const Call *call, const Entity *thing) {
    return is_item(thing) && thing->holder == call->actor &&
           thing->item.collection == COLLECTION_CARRIED && shop_is_open(call->actor) &&
           is_saleable(call, thing);
}

const Command command_sell = {
    .name = "sell",
    .usage = "ITEMS",
    .summary = N_("Sell to a shop that buys things of that type."),
    .run = sell,
    .offers = is_saleable_here,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void value(const Call *call) {
    if (!shop_for(call->world, call->actor)) {
        return;
    }
    const Entity *item = target_find_one(call, call->argument, SCOPE_OWN, is_saleable);
    if (item) {
        shop_value(call->world, call->actor, item);
    }
}

const Command command_value = {
    .name = "value",
    .usage = "ITEM",
    .summary = N_("Ask what a shop would pay."),
    .run = value,
    .acting = ACTING_AT_HOME,
};

bool shop_look_at(const Call *call, const char *text) {
    if (!shop_find_specimen(call, text, &(Entity){0})) {
        return false;
    }
    Call listing = *call;
    listing.argument = text;
    list(&listing);
    return true;
}
