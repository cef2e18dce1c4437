#include "rules/beings/skill.h"

#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/world.h"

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

const Definition **skills_known(const World *world, const Entity *character) {
    const Definition **known = NULL;
    EACH_IN (skill, skills_innate(world->content)) {
        if (skill_is_known(character, *skill)) {
            arrput(known, *skill);
        }
    }
    EACH_IN (skill, character->being.character->skills) {
        if (!as_skill(*skill)->innate && skill_is_known(character, *skill)) {
            arrput(known, *skill);
        }
    }
    ARRAY_SORT(known, definitions_by_place);
    return known;
}

void skill_variables(const World *world, const Entity *being, const Definition *skill,
                     Variables *variables) {
    being_variables(world, being, variables);
    variables->values[VARIABLE_MASTERY] = variables->values[VARIABLE_HELPER] = 0;
    FEATURES_CALL(set_skill_variables, being, skill, variables);
}

int32_t skill_effectiveness(World *world, const Entity *being, const Definition *skill) {
    Variables variables;
    skill_variables(world, being, skill, &variables);
    return variables_evaluate(&variables, as_skill(skill)->effectiveness, &world->random, 0,
                              EFFECTIVENESS_LIMIT);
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

static Proficiency *find_proficiency(const Entity *being, const Definition *skill) {
    if (!is_character(being)) {
        return NULL;
    }
    EACH_IN (each, being->being.character->proficiencies) {
        if (each->skill == skill) {
            return each;
        }
    }
    return NULL;
}

int32_t skill_proficiency(const World *world, const Entity *being, const Definition *skill) {
    const Proficiency *own =
        world->content->rules->practice.gain ? find_proficiency(being, skill) : NULL;
    return own ? own->percent : 100;
}

void skill_set_proficiency(World *world, Entity *character, const Definition *skill,
                           int32_t percent) {
    Character *state = character->being.character;
    const Proficiency *own = find_proficiency(character, skill);
    if (own) {
        arrdel(state->proficiencies, (size_t)(own - state->proficiencies));
    }
    if (percent < 100) {
        arrput(state->proficiencies, ((Proficiency){skill, percent}));
    }
    entity_mark(world, character, MARK_NOW);
}

bool skill_try(World *world, Entity *being, const Definition *skill) {
    const int32_t percent = skill_proficiency(world, being, skill);
    if (percent == 100) {
        return true;
    }
    if (random_between(&world->random, 1, 100) <=
        being_evaluate(world, being, world->content->rules->practice.improves, 0, 100)) {
        skill_set_proficiency(world, being, skill, percent + 1);
        notify(being, "You have got better at $1: $2%.", as_skill(skill)->name, percent + 1);
    }
    return random_between(&world->random, 1, 100) <= percent;
}
