// The effects of stealing and tracking. The skills that have them are data.
#include "features/feature.h"
#include "steal.h"

const Feature thievery_feature = {
    .name = "thievery",
    .effects = LIST_OF(const EffectType, &effect_steal, &effect_track),
};
