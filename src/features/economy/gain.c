// What things come to, on average.
#include "model.h"

#include "content/kinds/game.h"
#include "content/kinds/pool.h"
#include "features/repairs/wear.h"
#include "features/shops/fields.h"
#include "features/shops/glut.h"
#include "features/shops/price.h"
#include "rules/effects/effect.h"

#include <math.h>

enum { DRAWS = 200 };

void model_character(const Content *content, int32_t level, Variables *variables) {
    *variables = (Variables){{[VARIABLE_PLAYER] = 1}};
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        variables->values[stat] = content->rules->stats[stat];
    }
    variables->values[STAT_LEVEL] = level;
}

void gain_add_item(Gain *gain, const Definition *item, double count) {
    EACH_IN (each, gain->items) {
        if (each->item == item) {
            each->count += count;
            return;
        }
    }
    arrput(gain->items, ((ItemCount){item, count}));
}

void gain_add_pool(const Content *content, Gain *gain, const Definition *pool, int32_t level,
                   double times) {
    Random random = {1};
    for (int i = 0; i < DRAWS && definition_exists(pool); i++) {
        Loot loot = pool_draw(content, pool, level, &random);
        EACH_IN (item, loot.items) {
            gain_add_item(gain, *item, times / DRAWS);
        }
        gain->money += (double)money_in_smallest(content, &loot.money) * times / DRAWS;
        loot_free(&loot);
    }
}

static double mean_of(const Formula *formula, const Variables *variables) {
    const int rolls = formula_is_random(formula) ? DRAWS : 1;
    Random random = {1};
    double total = 0;
    for (int i = 0; i < rolls; i++) {
        total += formula_exact(formula, variables->values, &random);
    }
    return total / rolls;
}

void gain_add_effects(const Content *content, Gain *gain, const Effects *effects,
                      const Variables *variables) {
    EACH (effect, *effects) {
        const EffectType *type = effect_type(effect);
        const double chance =
            effect->chance ? fmax(0, fmin(mean_of(effect->chance, variables) / 100, 1)) : 1;
        if (type == &effect_give) {
            gain_add_item(gain, effect->subject, chance * effect->count);
        } else if (type == &effect_draw) {
            gain_add_pool(content, gain, effect->subject, (int32_t)variables->values[STAT_LEVEL],
                          chance);
        } else if (type == &effect_money) {
            gain->money += chance * (double)money_in_smallest(content, effect->money);
        } else if (type == &effect_experience) {
            gain->experience += chance * mean_of(effect->amount, variables);
        }
    }
}

// A steady stream of sales settles where the shop's count fades as fast as it grows.
static double best_payment(const Content *content, const ItemCount *each, double per_hour,
                           int32_t effectiveness, const Variables *customer) {
    const double recent = each->count * per_hour * shop_rules(content)->glut_seconds / HOUR / M_LN2;
    double best = 0;
    EACH_IN (shop, content_all(content, KIND_SHOP)) {
        if (definition_is_any(each->item, as_shop(*shop)->buys)) {
            const Quote quote =
                price_quote(content, as_shop(*shop), customer, each->item,
                            effectiveness > 0 ? effectiveness : as_item(each->item)->effectiveness);
            const double usual =
                quote.priced ? (double)money_in_smallest(content, &quote.payment) : 0;
            best = fmax(best, usual * glut_percentage(content, *shop, recent) / 100);
        }
    }
    return best;
}

double gain_money(const Content *content, const Gain *gain, double per_hour, int32_t effectiveness,
                  int32_t level) {
    Variables customer;
    double money = gain->money;
    model_character(content, level, &customer);
    EACH_IN (each, gain->items) {
        money += each->count * best_payment(content, each, per_hour, effectiveness, &customer);
    }
    return money * per_hour;
}

bool cost_is_better(const Model *model, const Cost *one, const Cost *other) {
    if (!one->known || !other->known || one->level != other->level) {
        return one->known && (!other->known || one->level < other->level);
    }
    return one->seconds * model->wage + one->money <
           (other->seconds * model->wage + other->money) * 0.999;
}

bool model_note_cost(Model *model, const Definition *item, Cost cost) {
    cost.known = true;
    const bool better = cost_is_better(model, &cost, &model->costs[item->number]);
    if (better) {
        model->costs[item->number] = cost;
    }
    return better;
}

void model_add_wares(Model *model) {
    EACH_IN (shop, content_all(model->content, KIND_SHOP)) {
        EACH (ware, as_shop(*shop)->sells) {
            const Money *price = ware->price ? ware->price : item_prices(ware->item)->price;
            const double money = price ? (double)money_in_smallest(model->content, price) : 0;
            if (money > 0) {
                model_note_cost(model, ware->item, (Cost){.money = money, .level = 1});
            }
        }
    }
}

// A shop pays half of a price, unless it is told otherwise.
void check_salvage(const Content *content, const Definition *item, Findings *findings) {
    const Money *price = item_prices(item)->price;
    const Definition **parts =
        price && item_wear(item)->salvage > 0 ? salvage_parts(item, AS_NEW) : NULL;
    double paid = 0;
    EACH_IN (part, parts) {
        const Prices *prices = item_prices(*part);
        if (prices->price) {
            paid +=
                (double)money_in_smallest(content, prices->offer ? prices->offer : prices->price) /
                (prices->offer ? 1 : 2);
        }
    }
    if (parts && paid > (double)money_in_smallest(content, price)) {
        findings_report(findings, SEVERITY_WARNING, item, "wear",
                        "makes money from nothing: its salvage sells for more than its price");
    }
    arrfree(parts);
}
