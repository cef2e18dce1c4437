// Mobiles: everyone whom no player plays.
#pragma once

#include "content/thing.h"

typedef struct Mobile {
    Thing thing;
    const char *ground;
    int32_t stats[STAT_COUNT];
    int32_t wanders;
} Mobile;

static inline const Mobile *as_mobile(const Definition *definition) {
    return definition->data;
}
