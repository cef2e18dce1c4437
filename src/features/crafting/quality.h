// The effectiveness and the traits that a product gets from its maker, ingredients and tools.
#pragma once

#include "craft.h"

// Sets the variables that a method's formulas read, for a maker of that effectiveness.
void quality_variables(const Work *work, const Match *match, int32_t effectiveness,
                       Variables *variables);

// Returns the effectiveness of what success makes.
int32_t quality_of(const Work *work, const Variables *variables, Random *random);

// Returns an array, for the caller to free, of the states that the ingredients pass on.
const Definition **quality_traits(const Match *match);

// Returns what a trait is called: its prefix, or else its name.
const char *quality_trait_name(const Definition *trait);

// Returns how the stations of a recipe are filled from the maker's room, preferring the best.
Match quality_stations(const Work *work);

// How many of the things that are used up would pass on a trait.
size_t quality_count_with_trait(const Match *match, const Definition *trait);
