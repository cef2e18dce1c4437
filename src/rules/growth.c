#include "rules/growth.h"

#include "world/being.h"
#include "world/message.h"

#include <inttypes.h>
#include <sys/param.h>

static int32_t cost_of_level(World *world, const Entity *being) {
    return being_evaluate(world, being, world->content->rules->level_experience, 1, INT32_MAX);
}

int32_t growth_needed(World *world, const Entity *being) {
    const int32_t needed = cost_of_level(world, being) - being_stat(world, being, STAT_EXPERIENCE);
    return MAX(needed, 0);
}

void growth_earn(World *world, Entity *being, int32_t experience) {
    if (experience <= 0) {
        return;
    }
    notify(being, "You gain %" PRId32 " experience.", experience);
    int64_t total = (int64_t)being_stat(world, being, STAT_EXPERIENCE) + experience;
    const int32_t before = being_stat(world, being, STAT_LEVEL);
    int32_t level = before;
    while (level < stat_info[STAT_LEVEL].most && total >= cost_of_level(world, being)) {
        total -= cost_of_level(world, being);
        being_set_stat(world, being, STAT_LEVEL, ++level, MARK_NOW);
    }
    being_set_stat(world, being, STAT_EXPERIENCE, total, MARK_NOW);
    if (level > before) {
        notify(being, "You have reached level %" PRId32 "!", level);
    }
}
