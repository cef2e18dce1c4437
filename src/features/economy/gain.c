// The money, experience and items that pools and effects give on average.
#include "model.h"

#include "content/kinds/pool.h"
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
