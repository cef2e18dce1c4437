// Taking what is another's. Nobody can be robbed by one who may not attack them.
#pragma once

#include "content/kinds/effect.h"
#include "world/entity.h"

// Takes a percentage of a purse, but none of its premium money, and tells the thief. False if
// nothing was taken.
bool steal_money(World *world, Entity *thief, Entity *victim, int32_t percent);

extern const EffectType effect_steal;
extern const EffectType effect_track; // in track.c
