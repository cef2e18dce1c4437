// The recipes that a player knows, which go by what they make.
#include "base/phrases.h"
#include "base/styled.h"
#include "base/text.h"
#include "commands/table.h"
#include "content/thing.h"
#include "rules/craft.h"
#include "rules/lore.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

static int compare_categories(const Definition *one, const Definition *other) {
    const Lineage a = category_lineage(one);
    const Lineage b = category_lineage(other);
    for (size_t i = 0; i < MIN(a.count, b.count); i++) {
        if (a.at[i] != b.at[i]) {
            int order = as_category(a.at[i])->tier - as_category(b.at[i])->tier;
            order = order ? order : strcmp(as_category(a.at[i])->name, as_category(b.at[i])->name);
            return order ? order : definition_compare(a.at[i], b.at[i]);
        }
    }
    return (int)a.count - (int)b.count;
}

static int in_listed_order(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    int order = compare_categories(as_recipe(a)->category, as_recipe(b)->category);
    order = order ? order : as_recipe(a)->effectiveness - as_recipe(b)->effectiveness;
    return order ? order : definition_compare(a, b);
}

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
    const Lineage lineage = category_lineage(as_recipe(recipe)->category);
    Fit fit = FIT_NONE;
    bool about = product_named(recipe, words, &fit) || text_equal(words, skill->verb) ||
                 selector_fit_name(words, skill->name);
    EACH (category, lineage) {
        about = about || selector_fit_name(words, as_category(*category)->name);
    }
    return about;
}

static void add_heading(const Definition *category, Buffer *screen) {
    const Lineage lineage = category_lineage(category);
    buffer_add(screen, lineage.count > 0 ? IN_BOLD : IN_BOLD "Recipes");
    EACH (each, lineage) {
        buffer_add(screen, each > lineage.at ? " / " : "");
        styled_add_capitalized(screen, as_category(*each)->name);
        if (as_category(*each)->tier > 0) {
            buffer_printf(screen, " (tier %" PRId32 ")", as_category(*each)->tier);
        }
    }
    buffer_add(screen, STYLE_END "\n");
}

static void add_entries(const char *label, Ingredients entries, Buffer *screen) {
    Phrases phrases = {0};
    EACH (entry, entries) {
        craft_add_ingredient(entry, (size_t)entry->count, phrases_next(&phrases));
    }
    buffer_add(screen, entries.count > 0 ? label : "");
    phrases_finish(&phrases, screen);
}

static void add_method(const Recipe *recipe, Buffer *screen) {
    buffer_printf(screen, "    %s, at effectiveness %" PRId32, as_skill(recipe->skill)->verb,
                  recipe->effectiveness);
    add_entries("; uses ", recipe->ingredients[USE_CONSUMED], screen);
    add_entries("; on success uses ", recipe->ingredients[USE_REQUIRED], screen);
    add_entries("; with ", recipe->ingredients[USE_TOOL], screen);
    add_entries("; beside ", recipe->stations, screen);
    if (recipe->cost) {
        buffer_add(screen, "; costs ");
        money_describe(recipe->cost, false, screen);
    }
    buffer_add_byte(screen, '\n');
}

static void add_recipe(const Call *call, const Definition *recipe, Buffer *screen) {
    Phrases made = {0};
    EACH (product, as_recipe(recipe)->success) {
        message_add_counted(as_thing(product->item)->name, (size_t)product->count,
                            phrases_next(&made));
    }
    Buffer lacking = {0};
    const bool ready = craft_is_possible(call->world, call->actor, recipe, 1, &lacking);
    buffer_add(screen, "  ");
    phrases_finish(&made, screen);
    buffer_printf(screen, ready ? ": " IN_GREEN "ready" STYLE_END "%s\n" : ": you need %s\n",
                  buffer_text(&lacking));
    buffer_free(&lacking);
}

static void recipes(const Call *call) {
    const Definition **known = lore_recipes(call->world, call->actor);
    Selector selector;
    const bool filtered = selector_parse(call->argument, &selector, &(Error){{0}});
    const Definition *last = NULL;
    Buffer screen = {0};
    ARRAY_SORT(known, in_listed_order);
    EACH_IN (recipe, known) {
        if (filtered && !is_about(*recipe, selector.words)) {
            continue;
        }
        if (!last || as_recipe(last)->category != as_recipe(*recipe)->category) {
            add_heading(as_recipe(*recipe)->category, &screen);
        }
        add_recipe(call, *recipe, &screen);
        if (filtered) {
            add_method(as_recipe(*recipe), &screen);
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
    const Definition **known = lore_recipes(call->world, call->actor);
    Order *orders = NULL;
    int best = 0;
    ARRAY_SORT(known, in_listed_order);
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
    .usage = "PRODUCT | COUNT PRODUCT",
    .summary = "Make something that you know, from the cheapest of what you carry: all that you "
               "ask for, or none.",
    .run = craft,
    .peaceful = true,
};
