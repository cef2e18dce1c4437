// Skills and recipes. A craft is a skill with a verb.
#pragma once

#include "base/formula.h"
#include "content/definition.h"

// The most items that one recipe may call for, and the most that it may make.
enum { RECIPE_ITEM_LIMIT = 100 };

typedef struct Skill {
    const char *name;
    const char *description;
    const Formula *effectiveness;
    bool innate;
    const char *verb; // empty unless it is a craft
    const char *message;
    References spoils;
} Skill;

typedef enum IngredientKind { INGREDIENT_ITEM, INGREDIENT_TYPE } IngredientKind;

typedef struct Ingredient {
    IngredientKind which;
    const Definition *wanted; // an item or an item type
    int32_t count;
} Ingredient;

// What an attempt does to an ingredient.
typedef enum Use { USE_CONSUMED, USE_REQUIRED, USE_TOOL, USE_COUNT } Use;

typedef struct Product {
    const Definition *item;
    int32_t count;
} Product;

typedef LIST(Ingredient) Ingredients;
typedef LIST(Product) Products;

typedef struct Recipe {
    const char *name;
    const Definition *skill;
    int32_t effectiveness;
    References further_skills;
    Ingredients ingredients[USE_COUNT];
    Ingredients stations;
    Products success;
    Products failure;
} Recipe;

static inline const Skill *as_skill(const Definition *definition) {
    return definition->data;
}

static inline const Recipe *as_recipe(const Definition *definition) {
    return definition->data;
}

// How many items a player names to make it.
size_t recipe_size(const Recipe *recipe);
