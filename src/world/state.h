// The `state` of a record: how an entity differs from its definition, as a JSON object. These names
// are part of the stored format.
#pragma once

#include "content/edit.h"
#include "world/world.h"

void state_write(const Entity *entity, json_t *state);

// False if the state is not one that state_write makes.
bool state_read(World *world, Entity *entity, json_t *state);

// Respells the keys in a state. Whatever is stored by key must be known to this.
void state_exchange_keys(json_t *state, const Exchange *exchange);
