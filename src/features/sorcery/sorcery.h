// The effects that only spells have, in three families. docs/magic.md says how to use them.
#pragma once

#include "rules/effects/effect.h"
#include "world/storage/component.h"

// Over a distance.
extern const EffectType effect_summon, effect_gate, effect_portal, effect_through, effect_scatter,
    effect_locate;
extern const Component portal_component;

// On items.
extern const EffectType effect_enchant, effect_disenchant, effect_uncurse, effect_recharge,
    effect_fill, effect_create, effect_destroy;

// Whether an effect has an item that it may change; if not, its user is told why.
bool sorcery_may_change_item(const EffectContext *context);

// On beings and their surroundings.
extern const EffectType effect_dispel, effect_divine, effect_drain, effect_alignment, effect_darken,
    effect_change_weather;
