// The money, experience and items that pools and effects give on average, and what those sell for.
#include "model.h"

#include "content/kinds/pool.h"
#include "features/shops/fields.h"
#include "features/shops/glut.h"
#include "features/shops/price.h"
#include "rules/effects/effect.h"

#include <math.h>

enum { DRAWS = 200 };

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

// Returns the most that a shop pays for one of an item that is sold steadily. The shop's glut then
// settles where it fades as fast as it grows.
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
