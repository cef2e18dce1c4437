// Draft areas. Only staff can be in one, and nothing made there comes out: items stay behind, a
// purse goes back to what it was, and its recipes, socials and the like exist only for those
// inside. That nothing outside refers to it, other than as a way in, is a rule of loading.
#pragma once

#include "world/entity.h"

// Whether a being may not be put in a room: a player into a draft, or a mobile out of one.
bool draft_bars(const Entity *being, const Definition *room);

bool draft_hides(const Entity *viewer, const Definition *definition);

// To be called as a character is about to be in a room, or when that room's area has changed.
void draft_cross(World *world, Entity *character, const Definition *room);
