// Standing, sitting, resting and sleeping, on furniture or off it.
#pragma once

#include "world/entity.h"

// `furniture` is an item in the being's room, or NULL: then standing gets one off what one is on,
// and the other postures keep one there.
bool posture_take(World *world, Entity *being, Posture posture, const Entity *furniture);

// How many are on an item.
int32_t posture_occupants(const Entity *furniture);

// Gets everyone off an item that is about to be destroyed.
void posture_clear(const Entity *furniture);
