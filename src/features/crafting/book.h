// A character's recipes, as they are listed.
#pragma once

#include "commands/naming/fit.h"
#include "recipe.h"
#include "world/entity.h"

// Returns an array of known recipes, for the caller to free, by category and then difficulty.
const Definition **book_recipes(World *world, const Entity *character);

// Appends "Smithing / Blades (tier 2)". The category may be NULL.
void book_add_heading(const Definition *category, Buffer *out);

// Appends a line on what the viewer could make with such an item, if any recipe calls for it.
void book_add_uses(World *world, const Entity *viewer, const Entity *item, Buffer *out);

// Each appends a phrase: what a recipe makes, or all that goes into that.
void book_add_products(const Recipe *recipe, Buffer *out);
void book_add_needs(const Recipe *recipe, Buffer *out);

// Appends a line on what each of its optional ingredients does.
void book_add_extras(const Recipe *recipe, Buffer *out);

// Returns the product of a recipe that the words fit best, or NULL.
const Product *book_product_named(const Definition *recipe, const char *words, Fit *best);

// Whether the words name a recipe's product, craft or category.
bool book_is_about(const Definition *recipe, const char *words);
