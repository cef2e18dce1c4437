#include "world/being.h"

#include "content/mobile.h"
#include "internal.h"

#include <sys/param.h>

enum { HP_LIMIT = 1000000000 };

int32_t being_stat(const Entity *being, Stat stat) {
    const int32_t own = being->being.stats[stat];
    return own == AS_DEFINED && being->definition ? as_mobile(being->definition)->stats[stat] : own;
}

void being_set_stat(World *world, Entity *being, Stat stat, int32_t value) {
    being->being.stats[stat] = value;
    changes_mark(world, being, MARK_NOW);
}

void being_variables(const Entity *being, Variables *variables) {
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        variables->values[stat] = being_stat(being, stat);
    }
}

int32_t being_evaluate(World *world, const Entity *being, const Formula *formula, int32_t least,
                       int32_t most) {
    Variables variables;
    being_variables(being, &variables);
    const int64_t result = formula_evaluate(formula, variables.values, &world->random);
    return (int32_t)MAX(least, MIN(result, most));
}

int32_t being_max_hp(World *world, const Entity *being) {
    return being_evaluate(world, being, world->content->rules->max_hp, 1, HP_LIMIT);
}

int32_t being_hp(World *world, const Entity *being) {
    const int32_t most = being_max_hp(world, being);
    return being->being.hp == AS_DEFINED ? most : MIN(being->being.hp, most);
}

void being_set_hp(World *world, Entity *being, int64_t hp, Mark mark) {
    being->being.hp = hp >= being_max_hp(world, being) ? AS_DEFINED : (int32_t)MAX(hp, 1);
    changes_mark(world, being, mark);
}
