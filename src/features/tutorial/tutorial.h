// Teaching a newcomer, from the tutorial of the area where characters begin. Progress is the set of
// exercises passed, by name, so a builder can add and reorder them under a player.
#pragma once

#include "world/storage/component.h"

// How far a character has got.
typedef struct TutorialProgress {
    bool in_tutorial;
    json_t *passed; // objects, by the names of exercises and of hints; or NULL
    json_t *hinted;

    // These are not stored.
    size_t last_hint;   // its place
    int32_t idle_steps; // over the current exercise
} TutorialProgress;

extern const Component tutorial_component;

static inline const TutorialProgress *tutorial_progress(const Entity *character) {
    return component_of(character, &tutorial_component);
}

// Sets a new character going, if there is a tutorial, and returns whether there is.
bool tutorial_begin(World *world, Entity *character);

// Leaves it or takes it up again, and says so.
void tutorial_set_going(World *world, Entity *character, bool going);

// Each does nothing for one who is not in it.
void tutorial_show(const World *world, const Entity *character);
void tutorial_skip_exercise(World *world, Entity *character);

// To be called after each command, with its name in full; or with "" after a word that is none.
void tutorial_notice(World *world, Entity *character, const char *command);

// To be called now and then: helps one who is stuck, or offers a hint that they have not had.
void tutorial_watch(World *world, Entity *character);

// Gives the hint that suits them best, as they have asked for one.
void tutorial_hint(World *world, Entity *character);
