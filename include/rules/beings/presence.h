// Coming into the game and going out of it.
#pragma once

#include "world/beings/character.h"

// Gives a character from character_open to a listener. It enters the game, is picked up where its
// link dropped, or is taken from whoever was playing it; and sees its room.
void presence_enter(World *world, Entity *character, Listener *listener);

// Brings back one who was playing when the last process ended: nobody is told, and nothing changes.
// Once all are back, the second restores their posture, following and fight, so far as it can.
void presence_resume(World *world, Entity *character, Listener *listener);
void presence_resume_posture(World *world, Entity *character, const Being *was);

void presence_leave(World *world, Entity *character);

// The character stays, unplayed, for `linkdead_limit` and until any fight is over, and then leaves.
void presence_lose_link(World *world, Entity *character, Milliseconds linkdead_limit);

// Moves characters whose room is gone or closed to them: to any refuge, or else to the start room.
void presence_evacuate(World *world, const Definition *refuge);

// After a reload: moves those whose room is gone, and lets the waking areas take up their changes.
void presence_after_reload(World *world);
