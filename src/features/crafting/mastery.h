// What is kept about a character as a maker: their mastery of each craft, what they have made, and
// how much work they have done ahead of the clock.
#pragma once

#include "commands/command.h"
#include "content/kinds/effect.h"
#include "world/storage/component.h"

typedef struct Mastery {
    const Definition *craft;
    int32_t thousandths;
} Mastery;

typedef struct Made {
    const Definition *recipe;
    int32_t repeats; // after the first time
} Made;

typedef struct Maker {
    Mastery *masteries; // an array
    Made *made;         // an array
    Milliseconds busy_until;
} Maker;

extern const Component maker_component;

static inline const Maker *as_maker(const Entity *being) {
    return component_of(being, &maker_component);
}

int32_t mastery_of(const Entity *being, const Definition *craft);
void mastery_set_variables(const Entity *being, const Definition *skill, Variables *variables);

// Adds as much as the limits allow, and tells of any whole point.
void mastery_gain(World *world, Entity *character, const Definition *craft, double points);

int32_t maker_times_made(const Entity *being, const Definition *recipe);
void maker_note_made(World *world, Entity *character, const Definition *recipe, size_t times);

// Appends the lines of `finger`.
void mastery_add_profile(const Entity *character, Buffer *out);

extern const Command command_mastery;
extern const EffectType effect_mastery;
