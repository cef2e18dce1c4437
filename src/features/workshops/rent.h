// Taking a workshop, paying for it, and what becomes of it when nobody does.
#pragma once

#include "workshop.h"

// What so many rooms on a street cost for one period.
Money rent_for(const Entity *street, size_t rooms);
Money rent_for_further_room(const Entity *workshop);

// Whether a character may take a new workshop in their room. If not, they are told.
bool rent_is_offered(const World *world, const Entity *character);

// Takes any rent that is due, or warns the tenant; or if it is too late for that, or the street has
// closed, closes the workshop.
void rent_settle(World *world, Entity *workshop);

// Settles a few of those that are due.
void rents_collect(World *world);

// Posts all that is in a workshop to its tenant with a letter, whose $1 is its name; or for a hall,
// gives it to the payer. Then destroys it. False, with nothing done, if the tenant cannot be read.
bool workshop_close(World *world, Entity *workshop, const char *letter);

// Walks a character in from the street, with their followers, or tells them why not.
void workshop_enter(World *world, Entity *character, const Entity *workshop);
