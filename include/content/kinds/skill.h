// Skills. What one is follows from its fields:
//
//                    no effects    effects
//   no verb          passive       a spell, for `cast`
//   a verb           a craft       a technique, such as `bash`
#pragma once

#include "effect.h"
#include "traits.h"

// Whom a spell or a technique is for.
typedef enum Aim { AIM_SELF, AIM_ALLY, AIM_GROUP, AIM_FOE, AIM_FOES } Aim;

typedef struct Skill {
    const char *name;
    const char *description;
    const Formula *effectiveness;
    bool innate;
    int32_t cost;
    const char *point;
    References prerequisites;
    const char *verb;
    const char *message;
    Effects effects;
    Aim aim;
    const Formula *costs[VITAL_COUNT];
    int32_t lag;
    const Formula *chance;
    const char *failure;
    bool opening;
    bool flown_over;
    Traits traits;
} Skill;

static inline const Skill *as_skill(const Definition *definition) {
    return definition->data;
}

static inline bool skill_is_craft(const Definition *skill) {
    return *as_skill(skill)->verb && as_skill(skill)->effects.count == 0;
}

static inline bool skill_is_spell(const Definition *skill) {
    return !*as_skill(skill)->verb && as_skill(skill)->effects.count > 0;
}
