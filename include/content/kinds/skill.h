// Skills. What one is follows from its fields:
//
//                    no effects    effects
//   no verb          passive       a spell, for `cast`
//   a verb           a craft       a technique, such as `bash`
#pragma once

#include "content/content.h"
#include "effect.h"
#include "traits.h"

// Whom a spell or a technique is for.
typedef enum Aim {
    AIM_SELF,
    AIM_ALLY,
    AIM_GROUP,
    AIM_FOE,
    AIM_FOES,
    AIM_ROOM,
    AIM_EVERYONE,
    AIM_FAR,
    AIM_WORDS,
    AIM_POCKET
} Aim;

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
    Effects on_items;
    References item_types;
    Effects backfires;
    Aim aim;
    const Formula *costs[VITAL_COUNT];
    int32_t lag;
    const Formula *chance;
    const char *failure;
    bool opening;
    bool from_hiding;
    const char *slot;
    const Formula *blocks;
    const Formula *extra_blow;
    bool flown_over;
    Traits traits;
} Skill;

static inline const Skill *as_skill(const Definition *definition) {
    return definition->data;
}

static inline bool skill_has_effects(const Definition *skill) {
    return as_skill(skill)->effects.count > 0 || as_skill(skill)->on_items.count > 0;
}

static inline bool skill_is_craft(const Definition *skill) {
    return *as_skill(skill)->verb && !skill_has_effects(skill);
}

static inline bool skill_is_spell(const Definition *skill) {
    return !*as_skill(skill)->verb && skill_has_effects(skill);
}

// An array of the skills that everyone knows.
static inline const Definition *const *skills_innate(const Content *content) {
    return content->kinds[KIND_SKILL->number].index;
}
