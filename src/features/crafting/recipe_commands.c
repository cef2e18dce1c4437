// `recipes` and `craft`. A player names a known recipe by what it makes.
#include "base/styled.h"
#include "base/text.h"
#include "book.h"
#include "commands/command.h"
#include "content/kinds/skill.h"
#include "craft.h"
#include "rules/beings/skill.h"
#include "rules/sight/sight.h"
#include "world/items/item.h"
#include "world/message.h"

#include "knowledge.h"
#include <string.h>
#include <sys/param.h>

// Returns the product that the words fit best, or NULL.
static const Product *product_named(const Definition *recipe, const char *words, Fit *best) {
    const Product *found = NULL;
    *best = FIT_NONE;
    EACH (product, as_recipe(recipe)->success) {
        const Fit fit = fit_definition(words, product->item);
        if (fit > *best) {
            found = product;
            *best = fit;
        }
    }
    return found;
}

static bool is_about(const Definition *recipe, const char *words) {
    const Skill *skill = as_skill(as_recipe(recipe)->skill);
    const CategoryPath path = category_path(as_recipe(recipe)->category);
    Fit fit = FIT_NONE;
    bool about = product_named(recipe, words, &fit) || text_equal(words, skill->verb) ||
                 fit_name(words, skill->name);
    EACH (category, path) {
        about = about || fit_name(words, as_category(*category)->name);
    }
    return about;
}

static bool is_ready(const Call *call, const Definition *recipe, size_t times) {
    Buffer lacking = {0};
    const bool ready =
        craft_is_possible(&(Work){call->world, call->actor, recipe, times}, &lacking);
    buffer_free(&lacking);
    return ready;
}

// Returns an array of the known recipes that the words ask for: those that are ready, or those of
// that product, craft or category, or failing those, the ones that use a carried thing of that
// name.
static const Definition **recipes_meant(const Call *call, const char *words) {
    const Definition **known = book_recipes(call->world, call->actor);
    const Definition **meant = NULL;
    EACH_IN (recipe, known) {
        if (text_equal(words, "ready") ? is_ready(call, *recipe, 1) : is_about(*recipe, words)) {
            arrput(meant, *recipe);
        }
    }
    Entity **items = meant ? NULL : target_candidates(call, SCOPE_CARRIED);
    const Entity *item = items ? target_pick(call, words, items, NULL) : NULL;
    EACH_IN (recipe, known) {
        if (item && !disguise_is_on(item) &&
            recipe_entry_for(as_recipe(*recipe), item->definition)) {
            arrput(meant, *recipe);
        }
    }
    arrfree(items);
    arrfree(known);
    return meant;
}

// Appends what each product would be like if made now, and where to get what is lacking.
static void add_preview(const Call *call, const Definition *definition, Buffer *screen) {
    const Recipe *recipe = as_recipe(definition);
    const int32_t skill = skill_effectiveness(call->world, call->actor, recipe->skill);
    Buffer details = {0};
    EACH (product, recipe->success) {
        Entity specimen =
            sight_specimen(call->actor, product->item, MAX(skill, recipe->effectiveness));
        sight_add_item_details(call->world, call->actor, &specimen, &details);
    }
    craft_add_providers(&(Work){call->world, call->actor, definition, 1}, &details);
    for (const char *line = buffer_text(&details); *line; line = strchr(line, '\n') + 1) {
        buffer_printf(screen, "    %.*s\n", (int)strcspn(line, "\n"), line);
    }
    buffer_free(&details);
}

static void add_recipes(const Call *call, const Definition *const *shown, bool whole,
                        Buffer *screen) {
    enum { MOST_PREVIEWED = 3 };
    EACH_IN (each, shown) {
        const Recipe *recipe = as_recipe(*each);
        if (each == shown || as_recipe(each[-1])->category != recipe->category) {
            buffer_add(screen, IN_BOLD);
            book_add_heading(recipe->category, screen);
            buffer_add(screen, STYLE_END "\n");
        }
        Buffer lacking = {0};
        const bool ready = craft_is_possible(&(Work){call->world, call->actor, *each, 1}, &lacking);
        Buffer products = {0};
        book_add_products(recipe, &products);
        sentence_add(screen, ready ? N_("  $1: {green}ready{/}\n") : N_("  $1: you need $2\n"),
                     arg_taken(&products), arg_taken(&lacking));
        if (whole) {
            buffer_add(screen, "    ");
            book_add_method(recipe, screen);
            buffer_add_byte(screen, '\n');
        }
        if (whole && arrlenu(shown) <= MOST_PREVIEWED) {
            add_preview(call, *each, screen);
        }
    }
}

// Appends a line for each category, with the products of its recipes.
static void add_index(const Call *call, const Definition *const *known, Buffer *screen) {
    EACH_IN (each, known) {
        const Recipe *recipe = as_recipe(*each);
        if (each == known || as_recipe(each[-1])->category != recipe->category) {
            buffer_add(screen, "\n" IN_BOLD);
            book_add_heading(recipe->category, screen);
            buffer_add(screen, ":" STYLE_END " ");
        } else {
            buffer_add(screen, ", ");
        }
        book_add_products(recipe, screen);
        if (is_ready(call, *each, 1)) {
            sentence_add(screen, " ({green}ready{/})");
        }
    }
    sentence_add(screen, "\n'recipes ready' lists what you can make here and now.\n");
}

static void list_all(const Call *call, Buffer *screen) {
    enum { SHORT_BOOK = 15 };
    const Definition **known = book_recipes(call->world, call->actor);
    if (arrlenu(known) > SHORT_BOOK) {
        sentence_add(screen, "You know $1 recipes.", arrlenu(known));
        add_index(call, known, screen);
    } else {
        add_recipes(call, known, false, screen);
    }
    buffer_add(screen, known
                           ? N_("'recipes WORD' gives the whole of one, and 'craft WORD' makes it.")
                           : N_("You know no recipes yet; see 'help crafting'."));
    arrfree(known);
}

static void recipes(const Call *call) {
    Selector selector;
    Buffer screen = {0};
    if (selector_parse(call->argument, &selector, &(Error){{0}})) {
        const bool only_ready = text_equal(selector.words, "ready");
        const Definition **meant = recipes_meant(call, selector.text);
        if (!meant && selector.name != selector.text) {
            meant = recipes_meant(call, selector.name);
        }
        add_recipes(call, meant, !only_ready, &screen);
        if (!meant) {
            sentence_add(&screen, only_ready ? N_("You can make nothing here with what you carry.")
                                             : N_("You know no recipe like that."));
        }
        arrfree(meant);
    } else {
        list_all(call, &screen);
    }
    notify_screen(call->actor, &screen);
}

const Command command_recipes = {
    .name = "recipes",
    .usage = "[ready | PRODUCT | CRAFT | CATEGORY | INGREDIENT | all]",
    .summary =
        N_("List what you know how to make, and what you lack for each. With a word, it gives "
           "the whole recipes, and for one product what it would be like and where to get what "
           "you lack."),
    .run = recipes,
    .while_asleep = true,
};

typedef struct Order {
    const Definition *recipe;
    const Definition *product;
    size_t times;
} Order;

static bool is_within_limit(const Order *order) {
    const Recipe *recipe = as_recipe(order->recipe);
    return MAX(products_size(recipe->success), recipe_size(recipe)) * order->times <=
           ORDER_ITEM_LIMIT;
}

static bool is_possible(const Call *call, const Order *order) {
    return is_within_limit(order) && is_ready(call, order->recipe, order->times);
}

// Returns how often an order can be made; but 1 if it cannot be, so that the actor is told why.
static size_t most_times(const Call *call, Order order) {
    size_t most = 1;
    for (size_t beyond = ORDER_ITEM_LIMIT + 1; most + 1 < beyond;) {
        order.times = most + (beyond - most) / 2;
        if (is_possible(call, &order)) {
            most = order.times;
        } else {
            beyond = order.times;
        }
    }
    return most;
}

// Returns an array of the ways to make what the words fit best: only the possible ones, if any.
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
        Order order = {*recipe, product->item, (count - 1) / (size_t)product->count + 1};
        if (count == SIZE_MAX) {
            order.times = most_times(call, order);
        }
        const int rank =
            (int)fit_when_counted(fit) * 4 + is_possible(call, &order) * 2 + (fit == FIT_BARE);
        if (rank > best) {
            ARRAY_CLEAR(orders);
            best = rank;
        }
        if (rank == best) {
            arrput(orders, order);
        }
    }
    arrfree(known);
    return orders;
}

static void place_order(const Call *call, const Order *orders) {
    EACH_IN (other, orders) {
        if (other->product != orders->product) {
            notify(call->actor, "Which do you mean: $1, or $2?", as_thing(orders->product)->name,
                   as_thing(other->product)->name);
            return;
        }
    }
    if (is_within_limit(orders)) {
        craft_order(&(Work){call->world, call->actor, orders->recipe, orders->times});
    } else {
        notify(call->actor, "One order can use or make no more than $1 items.", ORDER_ITEM_LIMIT);
    }
}

static Fit best_product_fit(const Call *call, const char *words) {
    const Definition **known = recipes_known(call->world, call->actor);
    Fit best = FIT_NONE;
    EACH_IN (recipe, known) {
        Fit fit = FIT_NONE;
        product_named(*recipe, words, &fit);
        best = MAX(best, fit);
    }
    arrfree(known);
    return best;
}

static void craft(const Call *call) {
    Selector selector;
    Error error;
    Order *orders = NULL;
    const bool parsed = selector_parse(call->argument, &selector, &error);
    if (parsed && selector.name != selector.text) {
        selector_take_literally(&selector, best_product_fit(call, selector.text));
    }
    if (!parsed) {
        notify(call->actor, "$1", error.text);
    } else if (!*selector.words || selector.ordinal > 0) {
        notify(call->actor, "Say how many, and what: 'craft 4 potion'.");
    } else if ((orders = orders_for(call, selector.name, MAX(selector.count, 1)))) {
        place_order(call, orders);
    } else {
        notify(call->actor, "You know no recipe for '$1'; 'recipes' lists yours.", selector.words);
    }
    arrfree(orders);
}

const Command command_craft = {
    .name = "craft",
    .alias = "make",
    .usage = "PRODUCT | COUNT PRODUCT | all PRODUCT",
    .summary =
        N_("Make something that you know, from the cheapest of what you carry: as many as you "
           "ask for, or none; or with 'all', as many as you can."),
    .run = craft,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
