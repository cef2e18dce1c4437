#include "order.h"

#include "book.h"
#include "commands/naming/selector.h"
#include "job.h"
#include "knowledge.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <string.h>
#include <sys/param.h>

// One way to make what is asked for.
typedef struct Order {
    Work work;
    const Definition *product;
} Order;

static bool is_within_limit(const Work *work) {
    const Recipe *recipe = as_recipe(work->recipe);
    return MAX(products_size(recipe->success), recipe_size(recipe)) * work->times <=
           ORDER_ITEM_LIMIT;
}

static bool is_possible(const Work *work) {
    return is_within_limit(work) && craft_is_possible(work, NULL);
}

// Returns how often it can be made; but 1 if it cannot be, so that the actor is told why.
static size_t most_times(Work work) {
    work.times = 2;
    if (!is_possible(&work)) {
        return 1;
    }
    size_t most = 2;
    for (size_t beyond = ORDER_ITEM_LIMIT + 1; most + 1 < beyond;) {
        work.times = most + (beyond - most) / 2;
        if (is_possible(&work)) {
            most = work.times;
        } else {
            beyond = work.times;
        }
    }
    return most;
}

// How well words name an entry: by what it asks for, or by something carried that would fill it.
static Fit entry_fit(const Call *call, const Ingredient *entry, const char *words) {
    Fit best = entry->which == INGREDIENT_ITEM ? fit_definition(words, entry->wanted)
                                               : fit_name(words, entry->wanted->id);
    EACH_HELD (item, holding_items(call->actor, COLLECTION_CARRIED)) {
        if (entry->which == INGREDIENT_TYPE && ingredient_accepts(entry, item)) {
            const Fit fit = fit_definition(words, item->definition);
            best = MAX(best, fit);
        }
    }
    return best;
}

// The word may be a translation, of any length.
void order_replace_ands(char *list) {
    for (char *space = NULL; (space = word_find(list, "and"));) {
        memset(space, ',', (size_t)(word_past(space) - 1 - space));
    }
}

// Chooses the optional entries that are named, with "and" or commas between. False if one is not
// there.
static bool choose_options(const Call *call, const char *extras, Work *work) {
    const Ingredients optional = as_recipe(work->recipe)->optional;
    char *rest = call_copy(call, extras);
    order_replace_ands(rest);
    while (rest) {
        const char *words = text_trim(strsep(&rest, ","));
        Fit best = FIT_NONE;
        uint32_t chosen = 0;
        int64_t number = 0;
        for (size_t i = 0; *words && i < MIN(optional.count, (size_t)OPTIONAL_LIMIT); i++) {
            const bool numbered =
                *words == '#' && text_to_integer(words + 1, &number) && number == (int64_t)i + 1;
            const Fit fit = numbered ? FIT_BARE : entry_fit(call, &optional.at[i], words);
            if (fit > best) {
                best = fit;
                chosen = 1U << i;
            }
        }
        if (*words && !chosen) {
            return false;
        }
        work->options |= chosen;
    }
    return true;
}

// Returns an array of the ways to make what the words fit best: only the possible ones, if any.
static Order *orders_for(const Call *call, const Selector *selector, const char *extras,
                         Work wanted) {
    const Definition **known = book_recipes(call->world, call->actor);
    Order *orders = NULL;
    int best = 0;
    EACH_IN (recipe, known) {
        Fit fit = FIT_NONE;
        const Product *product = book_product_named(*recipe, selector->name, &fit);
        Work work = wanted;
        work.recipe = *recipe;
        if (!product || !choose_options(call, extras, &work)) {
            continue;
        }
        work.times = selector->count == SIZE_MAX
                         ? 1
                         : (MAX(selector->count, 1) - 1) / (size_t)product->count + 1;
        // The fit of the name counts most, then whether it can be made now, then a whole name.
        const int rank =
            (int)fit_when_counted(fit) * 4 + is_possible(&work) * 2 + (fit == FIT_BARE);
        if (rank > best) {
            ARRAY_CLEAR(orders);
            best = rank;
        }
        if (rank == best) {
            arrput(orders, ((Order){work, product->item}));
        }
    }
    arrfree(known);
    if (selector->count == SIZE_MAX) {
        EACH_IN (order, orders) {
            order->work.times = most_times(order->work);
        }
    }
    return orders;
}

static Fit best_product_fit(const Call *call, const char *words) {
    const Definition **known = recipes_known(call->world, call->actor);
    Fit best = FIT_NONE;
    EACH_IN (recipe, known) {
        Fit fit = FIT_NONE;
        book_product_named(*recipe, words, &fit);
        best = MAX(best, fit);
    }
    arrfree(known);
    return best;
}

// Returns the text without "best" or "cheapest", and notes which it had; unless the word is part of
// a product's name.
static const char *take_preference(const Call *call, const char *text, Work *work) {
    static const char *const words[] = {TYPED_("best"), TYPED_("finest"), TYPED_("cheapest"),
                                        TYPED_("cheap"), NULL};
    Buffer rest = {0};
    if (best_product_fit(call, text) > FIT_SHOWN) {
        return text;
    }
    while (*text) {
        const char *word = call_next_word(call, &text);
        const int place = word_index(words, word);
        if (place < 0) {
            buffer_printf(&rest, "%s%s", rest.length > 0 ? " " : "", word);
        } else {
            work->best = place < 2;
        }
    }
    return call_keep(call, &rest);
}

// Takes the first of an array of orders, unless they are for different products or it is too large.
static bool choose_order(const Order *orders, Work *work, Error *error) {
    EACH_IN (other, orders) {
        if (other->product != orders->product) {
            return error_sentence(error, "Which do you mean: $1, or $2?",
                                  as_thing(orders->product)->name, as_thing(other->product)->name);
        }
    }
    if (!is_within_limit(&orders->work)) {
        return error_sentence(error, "One order can use or make no more than $1 items.",
                              ORDER_ITEM_LIMIT);
    }
    *work = orders->work;
    return true;
}

// Reads "#area:id", by which a client names one recipe among those that make the same thing.
static bool read_key(const Call *call, const char *key, const char *extras, Work *work,
                     Error *error) {
    work->recipe = recipe_known_by_key(call->world, call->actor, key);
    work->times = 1;
    if (!work->recipe || !choose_options(call, extras, work)) {
        return error_sentence(error, "You know no such recipe; 'recipes' lists yours.");
    }
    return true;
}

bool order_read(const Call *call, const char *text, Work *work, Error *error) {
    char *product = call_copy(call, text);
    char *with = strchr(text, '#') || best_product_fit(call, text) == FIT_NONE
                     ? word_find(product, "with")
                     : NULL;
    const char *extras = with ? word_past(with) : "";
    if (with) {
        *with = '\0';
    }
    const char *name = take_preference(call, product, work);
    if (*name == '#') {
        return read_key(call, name + 1, extras, work, error);
    }
    Selector selector;
    if (!selector_parse(name, &selector, error)) {
        return false;
    }
    if (selector.name != selector.text) {
        selector_take_literally(&selector, best_product_fit(call, selector.text));
    }
    if (!*selector.words || selector.ordinal > 0) {
        return error_sentence(error, "Say how many, and what: 'craft 4 potion'.");
    }
    Order *orders = orders_for(call, &selector, extras, *work);
    if (!orders) {
        return error_sentence(
            error,
            best_product_fit(call, selector.name) == FIT_NONE
                ? N_("You know no recipe for '$1'; 'recipes' lists yours.")
                : N_("That cannot be made with '$2'; 'recipes $1' says what can be added."),
            selector.words, extras);
    }
    const bool settled = choose_order(orders, work, error);
    arrfree(orders);
    return settled;
}

static void craft(const Call *call) {
    Work work = {call->world, .crafter = call->actor};
    Error error;
    if (order_read(call, call->argument, &work, &error)) {
        craft_order(&work);
    } else {
        notify(call->actor, "$1", error.text);
    }
}

const Command command_craft = {
    .name = "craft",
    .alias = "make",
    .usage = "[best | cheapest] [COUNT | all] PRODUCT [with EXTRA]",
    .summary = N_("Make something that you know, from the cheapest of what you carry or the best: "
                  "as many as you ask for, or none; or with 'all', as many as you can."),
    .run = craft,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};

static void masterwork(const Call *call) {
    Work work = {call->world, call->actor, .best = true, .masterwork = true};
    Entity *job = masterwork_of(call->actor);
    Error error;
    if (call->actor->being.character->in_draft) {
        notify(call->actor, "No masterwork can be made in a draft area.");
    } else if (job) {
        masterwork_choose(call->world, job, call->argument);
    } else if (!*call->argument) {
        command_show_usage(call);
    } else if (!order_read(call, call->argument, &work, &error)) {
        notify(call->actor, "$1", error.text);
    } else if (!method_allows_masterwork(work.recipe) || work.times != 1) {
        notify(call->actor, "A masterwork is one thing, of a sort that is worth the trouble. "
                            "'recipes' says which are.");
    } else {
        craft_order(&work);
    }
}

const Command command_masterwork = {
    .name = "masterwork",
    .usage = "[PRODUCT [with EXTRA] | NUMBER | finish]",
    .summary = N_("Make one thing from the best that you carry, taking risks at each stage to make "
                  "it better."),
    .run = masterwork,
    .peaceful = true,
};
