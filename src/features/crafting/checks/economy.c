// Looks for a way to make money from nothing: buying what shops have without end, crafting it as
// well as anyone can, and selling the result. Each family of currencies is searched by itself, to
// a chain of CHAIN_LIMIT crafts. Tools and stations count as free, since they are bought once.
#include "base/styled.h"
#include "checks.h"
#include "content/kinds/item.h"
#include "features/shops/price.h"

#include <math.h>

enum { CHAIN_LIMIT = 8 };

typedef struct Market {
    const Content *content;
    const IdTable *members;
    const BestCase *best_case;
    const Definition *family;
    double *costs; // the least for which each item can be had, by its number
} Market;

// Returns what money is worth in the market's family; INFINITY if it has coins of another.
static double worth_of(const Market *market, const Money *money) {
    for (size_t i = 0; money && i < money->count; i++) {
        if (as_currency(money->at[i].currency)->family != market->family) {
            return INFINITY;
        }
    }
    return money ? (double)money_worth(money, market->family) : 0;
}

static Quote quote_at(const Market *market, const Definition *shop, const Definition *item,
                      int32_t effectiveness) {
    return price_quote(market->content, as_shop(shop), &market->best_case->variables, item,
                       effectiveness);
}

static double best_sale(const Market *market, const Definition *item, int32_t effectiveness) {
    double best = 0;
    EACH_IN (shop, content_all(market->content, KIND_SHOP)) {
        if (definition_is_any(item, as_shop(*shop)->buys)) {
            const Quote quote = quote_at(market, *shop, item, effectiveness);
            best =
                fmax(best, quote.priced ? (double)money_worth(&quote.payment, market->family) : 0);
        }
    }
    return best;
}

// `how` is a sentence, with its arguments.
static void report(const Market *market, Findings *findings, const Definition *definition,
                   const char *field, double gain, const Argument *how) {
    Money money = {0};
    Buffer styled = {0};
    Buffer text = {0};
    money_add_worth(market->content, &money, market->family, (Worth)ceil(gain), ROUND_UP);
    sentence_write(&styled, how);
    buffer_add(&styled, " gains ");
    money_describe(&money, false, &styled);
    styled_add_plain(&text, styled.bytes);
    findings_report(findings, SEVERITY_WARNING, definition, field,
                    "makes money from nothing: %s each time", text.bytes);
    buffer_free(&styled);
    buffer_free(&text);
}

// Returns the items that some shop has its own price or offer for. Only these can be sold for more
// than they cost, so the rest need not be offered to every shop.
static IdTable repriced_items(const Content *content) {
    IdTable repriced = {0};
    EACH_IN (shop, content_all(content, KIND_SHOP)) {
        EACH (ware, as_shop(*shop)->sells) {
            if (ware->price || ware->offer) {
                id_table_put(&repriced, (uintptr_t)ware->item, ware);
            }
        }
    }
    return repriced;
}

static void buy_everything(Market *market, Findings *findings) {
    IdTable repriced = repriced_items(market->content);
    EACH_IN (shop, content_all(market->content, KIND_SHOP)) {
        EACH (ware, as_shop(*shop)->sells) {
            const int32_t effectiveness = ware_effectiveness(ware->item, &ware->variation);
            const Quote quote = quote_at(market, *shop, ware->item, effectiveness);
            const double cost = quote.priced ? worth_of(market, &quote.charge) : INFINITY;
            const double gain = id_table_get(&repriced, (uintptr_t)ware->item)
                                    ? best_sale(market, ware->item, effectiveness) - cost
                                    : 0;
            market->costs[ware->item->number] = fmin(market->costs[ware->item->number], cost);
            if (gain > 0) {
                report(market, findings, *shop, "sells", gain,
                       ARGUMENTS("buying $1 and selling it at another shop", ware->item->key));
            }
        }
    }
    id_table_free(&repriced);
}

static double cost_of_entries(const Market *market, Ingredients entries) {
    double total = 0;
    EACH (entry, entries) {
        double least = INFINITY;
        const Definition *const *members = multimap_get(market->members, entry->wanted);
        EACH_IN (item, members) {
            least = fmin(least, market->costs[(*item)->number]);
        }
        total += least * entry->count;
    }
    return total;
}

// Materials, tools and stations are taken to be as good as the maker.
static int32_t best_quality(const Market *market, const Definition *recipe, int32_t effectiveness) {
    const Formula *quality = method_of(recipe).quality;
    Variables variables = market->best_case->variables;
    double *values = variables.values;
    values[VARIABLE_EFFECTIVENESS] = values[VARIABLE_MATERIALS] = values[VARIABLE_TOOL] =
        values[VARIABLE_STATION] = effectiveness;
    values[VARIABLE_DIFFICULTY] = as_recipe(recipe)->effectiveness;
    values[VARIABLE_MASTERY] = craft_rules(market->content)->most_mastery;
    return quality ? variables_evaluate(&variables, quality, NULL, 0, EFFECTIVENESS_LIMIT)
                   : effectiveness;
}

// What an attempt costs and makes, at the best effectiveness that leads to that outcome.
typedef struct Outcome {
    double cost;
    Products products;
    int32_t effectiveness;
} Outcome;

static Outcome outcome_of(const Market *market, const Definition *definition, bool succeeds) {
    const Recipe *recipe = as_recipe(definition);
    const int32_t best = market->best_case->effectiveness[recipe->skill->number];
    const double consumed = cost_of_entries(market, recipe->ingredients[USE_CONSUMED]);
    if (!succeeds) {
        return (Outcome){best >= 0 && recipe->effectiveness > 0 ? consumed : INFINITY,
                         recipe->failure, (int32_t)fmin(best, recipe->effectiveness - 1)};
    }
    const double cost = consumed + cost_of_entries(market, recipe->ingredients[USE_REQUIRED]) +
                        worth_of(market, recipe->cost);
    return (Outcome){best >= recipe->effectiveness ? cost : INFINITY, recipe->success,
                     best_quality(market, definition, best)};
}

// Lowers the cost of each product to that of crafting it. Returns whether any has become cheaper.
static bool craft_everything(Market *market) {
    bool cheaper = false;
    EACH_IN (recipe, content_all(market->content, KIND_RECIPE)) {
        for (int succeeds = 0; succeeds <= 1; succeeds++) {
            const Outcome outcome = outcome_of(market, *recipe, succeeds);
            EACH (product, outcome.products) {
                double *cost = &market->costs[product->item->number];
                cheaper = cheaper || outcome.cost / product->count < *cost;
                *cost = fmin(*cost, outcome.cost / product->count);
            }
        }
    }
    return cheaper;
}

static void sell_everything(const Market *market, Findings *findings) {
    EACH_IN (recipe, content_all(market->content, KIND_RECIPE)) {
        for (int succeeds = 0; succeeds <= 1; succeeds++) {
            const Outcome outcome = outcome_of(market, *recipe, succeeds);
            double gain = -outcome.cost;
            for (size_t i = 0; isfinite(gain) && i < outcome.products.count; i++) {
                const Product *product = &outcome.products.at[i];
                gain += product->count * best_sale(market, product->item, outcome.effectiveness);
            }
            if (gain > 0) {
                report(market, findings, *recipe, succeeds ? "success" : "failure", gain,
                       ARGUMENTS("buying its ingredients, making it at effectiveness $1 and "
                                 "selling the result",
                                 outcome.effectiveness));
            }
        }
    }
}

void check_money_loops(const Content *content, Findings *findings) {
    IdTable members = items_matching_each(content);
    BestCase best_case = best_case_of(content);
    const size_t count = table_count(&content->kinds[KIND_ITEM->number].by_key);
    Market market = {content, &members, &best_case,
                     .costs = memory_allocate(count * sizeof(double))};
    EACH_IN (currency, content->currencies) {
        if (as_currency(*currency)->family == *currency) {
            market.family = *currency;
            for (size_t i = 0; i < count; i++) {
                market.costs[i] = INFINITY;
            }
            buy_everything(&market, findings);
            bool cheaper = true;
            for (int chain = 1; cheaper && chain < CHAIN_LIMIT; chain++) {
                cheaper = craft_everything(&market);
            }
            sell_everything(&market, findings);
        }
    }
    free(market.costs);
    arrfree(best_case.effectiveness);
    multimap_free(&members);
}
