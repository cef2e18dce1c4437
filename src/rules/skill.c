#include "rules/skill.h"

#include "content/item.h"
#include "content/mobile.h"
#include "content/skill.h"
#include "rules/draft.h"
#include "world/being.h"
#include "world/character.h"

static bool is_tactic(const Entity *mobile, const Definition *skill) {
    EACH (tactic, as_mobile(mobile->definition)->skills) {
        if (tactic->skill == skill) {
            return true;
        }
    }
    return false;
}

bool skill_is_known(const Entity *being, const Definition *skill) {
    return definition_exists(skill) && !draft_hides(being, skill) &&
           (as_skill(skill)->innate ||
            (being->definition ? is_tactic(being, skill) : character_knows(being, skill)));
}

int32_t skill_effectiveness(World *world, const Entity *being, const Definition *skill) {
    return being_evaluate(world, being, as_skill(skill)->effectiveness, 0, EFFECTIVENESS_LIMIT);
}
