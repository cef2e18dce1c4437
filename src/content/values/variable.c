#include "content/values/variable.h"

#include <sys/param.h>

int32_t variables_evaluate(const Variables *variables, const Formula *formula, Random *random,
                           int32_t least, int32_t most) {
    const int64_t result = formula_evaluate(formula, variables->values, random);
    return (int32_t)MAX(least, MIN(result, most));
}

void bonuses_add(const Bonuses *bonuses, const Variables *variables, int64_t stats[STAT_COUNT]) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        if (bonuses->stats[stat]) {
            stats[stat] +=
                variables_evaluate(variables, bonuses->stats[stat], NULL, -STAT_LIMIT, STAT_LIMIT);
        }
    }
}

bool variables_chance(const Variables *variables, const Formula *percentage, Random *random) {
    const double chance = formula_exact(percentage, variables->values, random) / 100;
    return chance >= 1 || random_fraction(random) < chance;
}
