// Where a character has been.
//
// Ordinary rooms are listed by their entities' ids, on pages that are entities of their own, so a
// step rewrites no more than one short row. An instance's rooms are known to all its party at once.
#pragma once

#include "world/entity.h"

// Notes the room that the character is in.
void chart_note(World *world, Entity *character);

bool chart_has(const World *world, const Entity *character, const Definition *room);
