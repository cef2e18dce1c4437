// How things strike, and the rules of fights, as builders write them.
#pragma once

#include "content/content.h"
#include "content/extension.h"
#include "content/kinds/effect.h"

// How a weapon, an arrow, a mobile or a bare hand strikes.
typedef struct Attack {
    const Formula *damage; // NULL if it does not
    DamageType damage_type;
    Effects effects;
} Attack;

// What becomes of the things of a player who dies in a `death` room.
typedef enum DeathRooms { DEATH_ROOMS_KEPT, DEATH_ROOMS_CORPSE, DEATH_ROOMS_DESTROYED } DeathRooms;

typedef struct CombatRules {
    int32_t round_seconds;
    bool player_killing;
    Attack unarmed;
    const Formula *potency;
    const Formula *hit;
    const Formula *damage;
    const Formula *experience;
    const Formula *escape;
    const Definition *dying; // a state, or NULL
    const Formula *death_margin;
    const Formula *death_cost;
    int32_t revival_percent;
    int32_t corpse_seconds;
    DeathRooms death_rooms;
} CombatRules;

extern Extension item_attack_extension, mobile_attack_extension, mobile_experience_extension,
    combat_rules_extension;

static inline const Attack *item_attack(const Definition *item) {
    return extension_in(item->data, &item_attack_extension);
}

static inline const Attack *mobile_attack(const Definition *mobile) {
    return extension_in(mobile->data, &mobile_attack_extension);
}

static inline const CombatRules *combat_rules(const Content *content) {
    return extension_in(content->rules, &combat_rules_extension);
}

// NULL for a mobile that is worth what its level says.
static inline const Formula *mobile_experience(const Definition *mobile) {
    return *(const Formula *const *)extension_in(mobile->data, &mobile_experience_extension);
}
