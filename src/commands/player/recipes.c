// The recipes that a player knows, which go by what they make.
#include "base/styled.h"
#include "base/text.h"
#include "commands/table.h"
#include "content/thing.h"
#include "rules/book.h"
#include "rules/craft.h"

#include <sys/param.h>

// The product that the words fit best, or NULL.
static const Product *product_named(const Definition *recipe, const char *words, Fit *best) {
    const Product *found = NULL;
    *best = FIT_NONE;
    EACH (product, as_recipe(recipe)->success) {
        const Fit fit = selector_fit_definition(words, product->item);
        found = fit > *best ? product : found;
        *best = MAX(*best, fit);
    }
    return found;
}

static bool is_about(const Definition *recipe, const char *words) {
    const Skill *skill = as_skill(as_recipe(recipe)->skill);
    const CategoryPath lineage = category_path(as_recipe(recipe)->category);
    Fit fit = FIT_NONE;
    bool about = product_named(recipe, words, &fit) || text_equal(words, skill->verb) ||
                 selector_fit_name(words, skill->name);
    EACH (category, lineage) {
        about = about || selector_fit_name(words, as_category(*category)->name);
    }
    return about;
}

static void add_recipe(const Call *call, const Definition *recipe, Buffer *screen) {
    Buffer lacking = {0};
    const bool ready = craft_is_possible(call->world, call->actor, recipe, 1, &lacking);
    buffer_add(screen, "  ");
    book_add_products(as_recipe(recipe), screen);
    buffer_printf(screen, ready ? ": " IN_GREEN "ready" STYLE_END "%s\n" : ": you need %s\n",
                  buffer_text(&lacking));
    buffer_free(&lacking);
}

static void recipes(const Call *call) {
    const Definition **known = book_recipes(call->world, call->actor);
    Selector selector;
    const bool filtered = selector_parse(call->argument, &selector, &(Error){{0}});
    const Definition *last = NULL;
    Buffer screen = {0};
    EACH_IN (recipe, known) {
        if (filtered && !is_about(*recipe, selector.words)) {
            continue;
        }
        if (!last || as_recipe(last)->category != as_recipe(*recipe)->category) {
            buffer_add(&screen, IN_BOLD);
            book_add_heading(as_recipe(*recipe)->category, &screen);
            buffer_add(&screen, STYLE_END "\n");
        }
        add_recipe(call, *recipe, &screen);
        if (filtered) {
            buffer_add(&screen, "    ");
            book_add_method(as_recipe(*recipe), &screen);
            buffer_add_byte(&screen, '\n');
        }
        last = *recipe;
    }
    buffer_add(
        &screen,
        last ? (filtered ? "" : "'recipes WORD' gives the whole of one, and 'craft WORD' makes it.")
        : filtered ? "You know no recipe like that."
                   : "You know no recipes yet; see 'help crafting'.");
    notify_screen(call->actor, &screen);
    selector_free(&selector);
    arrfree(known);
}

const Command command_recipes = {
    .name = "recipes",
    .usage = "[PRODUCT | CRAFT | CATEGORY | all]",
    .summary = "List what you know how to make, and what you lack for each. With a word, it gives "
               "the whole recipes.",
    .run = recipes,
    .while_asleep = true,
};

typedef struct Order {
    const Definition *recipe;
    const Definition *product;
    size_t times;
    bool possible;
} Order;

static bool is_within_limit(const Order *order) {
    size_t made = 0;
    EACH (product, as_recipe(order->recipe)->success) {
        made += (size_t)product->count;
    }
    return MAX(made, recipe_size(as_recipe(order->recipe))) * order->times <= ORDER_ITEM_LIMIT;
}

// An array of the ways to make what the words fit best: only the possible ones, if there are any.
static Order *orders_for(const Call *call, const char *words, size_t count) {
    const Definition **known = book_recipes(call->world, call->actor);
    Order *orders = NULL;
    int best = 0;
    EACH_IN (recipe, known) {
        Fit fit = FIT_NONE;
        const Product *product = product_named(*recipe, words, &fit);
        if (!product) {
            continue;
        }
        Buffer lacking = {0};
        Order order = {*recipe, product->item, (count - 1) / (size_t)product->count + 1, false};
        order.possible =
            is_within_limit(&order) &&
            craft_is_possible(call->world, call->actor, *recipe, order.times, &lacking);
        buffer_free(&lacking);
        const int rank = (int)fit * 2 + order.possible;
        ARRAY_TRUNCATE(orders, rank > best ? 0 : arrlenu(orders));
        if (rank >= best) {
            arrput(orders, order);
            best = rank;
        }
    }
    arrfree(known);
    return orders;
}

static void place_order(const Call *call, const Order *orders) {
    EACH_IN (other, orders) {
        if (other->product != orders->product) {
            notify(call->actor, "Which do you mean: %s, or %s?", as_thing(orders->product)->name,
                   as_thing(other->product)->name);
            return;
        }
    }
    if (is_within_limit(orders)) {
        craft_order(call->world, call->actor, orders->recipe, orders->times);
    } else {
        notify(call->actor, "One order can use or make no more than %d items.", ORDER_ITEM_LIMIT);
    }
}

static void craft(const Call *call) {
    Selector selector;
    Error error;
    Order *orders = NULL;
    if (!selector_parse(call->argument, &selector, &error)) {
        notify(call->actor, "%s", error.text);
    } else if (selector.count == SIZE_MAX || selector.ordinal > 0) {
        notify(call->actor, "Say how many, and what: 'craft 4 potion'.");
    } else if ((orders = orders_for(call, selector.words, MAX(selector.count, 1)))) {
        place_order(call, orders);
    } else {
        notify(call->actor, "You know no recipe for '%s'; 'recipes' lists yours.", selector.words);
    }
    arrfree(orders);
    selector_free(&selector);
}

const Command command_craft = {
    .name = "craft",
    .alias = "make",
    .usage = "PRODUCT | COUNT PRODUCT",
    .summary = "Make something that you know, from the cheapest of what you carry: all that you "
               "ask for, or none.",
    .run = craft,
    .peaceful = true,
};
