#include "rules/beings/skill.h"

#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/character.h"

bool skill_is_known(const Entity *being, const Definition *skill) {
    if (!definition_exists(skill) || draft_hides(being, skill)) {
        return false;
    }
    if (is_mobile(being)) {
        EACH (tactic, as_mobile(being->definition)->skills) {
            if (tactic->skill == skill) {
                return true;
            }
        }
    }
    return as_skill(skill)->innate || character_knows(being, skill);
}

int32_t skill_effectiveness(World *world, const Entity *being, const Definition *skill) {
    return being_evaluate(world, being, as_skill(skill)->effectiveness, 0, EFFECTIVENESS_LIMIT);
}

int32_t skill_cost(World *world, const Entity *user, const Definition *skill, Vital vital) {
    const Formula *cost = as_skill(skill)->costs[vital];
    if (!cost) {
        return 0;
    }
    Variables variables;
    being_variables(world, user, &variables);
    variables.values[VARIABLE_EFFECTIVENESS] = skill_effectiveness(world, user, skill);
    return variables_evaluate(&variables, cost, NULL, 0, INT32_MAX);
}
