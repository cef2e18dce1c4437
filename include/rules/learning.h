// Coming to know things: skills bought with points, lessons bought from teachers, and what effects
// teach. A character's points are what their levels have earned less what they have spent, so a
// change of level or of the lists needs no putting right.
#pragma once

#include "content/mobile.h"
#include "world/world.h"

// An array, for the caller to free, of the skills that the game, the race and the class open.
Opening *learning_openings(const World *world, const Entity *character);

// Appends the points that are left to spend, "2 crafting and 1 physical"; false if there are none.
bool learning_add_points(const World *world, const Entity *character, Buffer *out);

// Appends what stands between a character and a skill, "level 5 and literacy"; false if nothing.
bool learning_add_missing(const World *world, const Entity *character, const Opening *opening,
                          Buffer *out);

// Each of these says what it did, or why it could not.
bool learning_buy(World *world, Entity *character, const Opening *opening);
bool learning_take_lesson(World *world, Entity *character, const Entity *teacher,
                          const Lesson *lesson);

// Whether a pupil has that level and what must come before the subject; if not, they are told.
bool learning_is_ready_for(World *world, const Entity *pupil, const Definition *subject,
                           int32_t level);

// Makes a skill, a recipe or a category known, for nothing. What is known already is passed over.
void learning_grant(World *world, Entity *being, const Definition *subject);

// Whether a skill or a recipe is known, or a category is open.
bool learning_has(World *world, const Entity *being, const Definition *subject);

// What players call a skill or a category; for a recipe, what it makes.
const char *learning_name(const Definition *subject);

// Gives a race or a class to a character who has neither chosen one nor spent a point.
bool learning_become(World *world, Entity *character, const Definition *calling);
