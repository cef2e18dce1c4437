#include "rules/skill.h"

#include "content/item.h"
#include "content/recipe.h"
#include "world/being.h"
#include "world/character.h"

bool skill_is_known(const Entity *being, const Definition *skill) {
    return definition_exists(skill) && (as_skill(skill)->innate || character_knows(being, skill));
}

int32_t skill_effectiveness(World *world, const Entity *being, const Definition *skill) {
    return being_evaluate(world, being, as_skill(skill)->effectiveness, 0, EFFECTIVENESS_LIMIT);
}
