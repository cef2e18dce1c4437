#include "rules/beings/experience.h"

#include "features/feature.h"
#include "rules/beings/learning.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/message.h"

#include <sys/param.h>

static int32_t cost_of_level(World *world, const Entity *being) {
    return being_evaluate(world, being, world->content->rules->level_experience, 1, INT32_MAX);
}

int32_t experience_needed(World *world, const Entity *being) {
    const int32_t needed = cost_of_level(world, being) - being_stat(world, being, STAT_EXPERIENCE);
    const bool last = being_stat(world, being, STAT_LEVEL) >= world->content->rules->max_level;
    return last ? 0 : MAX(needed, 0);
}

void experience_tell_points(const World *world, const Entity *character) {
    Language *former = language_use(language_of(character));
    Buffer points = {0};
    if (learning_add_points(world, character, &points)) {
        notify(character, "You have points to spend: $1. See 'skills'.", points.bytes);
    }
    buffer_free(&points);
    language_use(former);
}

static bool pays_for_level(World *world, const Entity *character, int64_t experience) {
    return being_stat(world, character, STAT_LEVEL) < world->content->rules->max_level &&
           experience >= cost_of_level(world, character);
}

void experience_earn(World *world, Entity *character, int32_t experience) {
    if (experience <= 0) {
        return;
    }
    notify(character, "You gain $1 experience.", experience);
    int64_t total = (int64_t)being_stat(world, character, STAT_EXPERIENCE) + experience;
    if (pays_for_level(world, character, total)) {
        FEATURES_CALL(before_growth, world, character);
        do {
            total -= cost_of_level(world, character);
            being_set_stat(world, character, STAT_LEVEL,
                           being_stat(world, character, STAT_LEVEL) + 1, MARK_NOW);
            if (is_character(character) && character->listed) {
                event_happened(world, &(Event){EVENT_LEVEL, character, .room = character->holder,
                                               .amount = being_stat(world, character, STAT_LEVEL)});
            }
        } while (pays_for_level(world, character, total));
        notify(character, "You have reached level $1!", being_stat(world, character, STAT_LEVEL));
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            being_set_vital(world, character, vital, INT32_MAX, MARK_NOW);
        }
        experience_tell_points(world, character);
        FEATURES_CALL(after_growth, world, character, NULL);
    }
    being_set_stat(world, character, STAT_EXPERIENCE, total, MARK_NOW);
}
