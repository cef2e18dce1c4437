// Coming to know things: skills bought with points, lessons bought from teachers, and what effects
// teach. A character's points are what their levels have earned less what they have spent, so a
// change of level or of the lists needs no putting right.
#pragma once

#include "content/kinds/mobile.h"
#include "world/entity.h"

// What a kind needs so that its definitions can be taught, as skills are.
typedef struct Learnable {
    const char *(*name)(const Definition *subject); // what players call one
    bool (*is_known)(World *world, const Entity *being, const Definition *subject);
    // Adds a phrase for each thing that must come first and is lacking; may be NULL.
    void (*add_requirements)(World *world, const Entity *pupil, const Definition *subject,
                             Phrases *missing);
    const char *learnt; // templates, with the name as $1; in the second, $2 is what is lacking
    const char *needs;
    const char *tag; // what follows its name among a teacher's lessons
} Learnable;

const Learnable *learning_of(const Definition *subject);

// An array, for the caller to free, of the skills that the game, the race and the class open.
SkillOffer *learning_offers(const World *world, const Entity *character);

// Appends the points that are left to spend, "2 crafting and 1 physical"; false if there are none.
bool learning_add_points(const World *world, const Entity *character, Buffer *out);

// Appends what stands between a character and a skill, "level 5 and literacy"; false if nothing.
bool learning_add_missing(const World *world, const Entity *character, const SkillOffer *offer,
                          Buffer *out);

// Whether points could buy a skill, or more of it.
bool learning_can_improve(const World *world, const Entity *character, const Definition *skill);

// Each of these says what it did, or why it could not.
bool learning_buy(World *world, Entity *character, const SkillOffer *offer);
bool learning_take_lesson(World *world, Entity *character, const Entity *teacher,
                          const Lesson *lesson);

// Whether a pupil has that level and what must come before the subject; if not, they are told.
bool learning_is_ready_for(World *world, const Entity *pupil, const Definition *subject,
                           int32_t level);

// Makes a skill or the like known, for nothing. What is known already is passed over.
void learning_grant(World *world, Entity *being, const Definition *subject);

bool learning_has(World *world, const Entity *being, const Definition *subject);

const char *learning_name(const Definition *subject);

// Gives a race or a class to a character who has neither chosen one nor spent a point.
bool learning_become(World *world, Entity *character, const Definition *chosen);
