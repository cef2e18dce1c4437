// Recipes, and the categories that they are in.
#pragma once

#include "content/content.h"
#include "content/extension.h"
#include "content/kinds/variation.h"
#include "method.h"

// The most items that one recipe may call for, and the most that it may make.
enum { RECIPE_ITEM_LIMIT = 100 };

// A choice among a recipe's optional entries has a bit for each.
enum { OPTIONAL_LIMIT = 32 };
#define ALL_OPTIONS UINT32_MAX

typedef enum IngredientKind { INGREDIENT_ITEM, INGREDIENT_TYPE } IngredientKind;

typedef struct Ingredient {
    IngredientKind which;
    const Definition *wanted; // an item or an item type
    int32_t count;
    int32_t effectiveness;
    const Formula *condition; // over the attributes of `wanted`; may be NULL
    const char *described;
    const Definition *has;   // a state that it must have for good, or NULL
    const Definition *trait; // one that it passes on, or NULL
} Ingredient;

// What an attempt does to an ingredient.
typedef enum Use {
    USE_CONSUMED,
    USE_REQUIRED,
    USE_TOOL,
    USE_COUNT, // of those that a recipe cannot do without
    USE_OPTIONAL
} Use;

typedef struct Product {
    const Definition *item;
    int32_t count;
    Variation variation;
} Product;

typedef LIST(Ingredient) Ingredients;
typedef LIST(Product) Products;

typedef struct Recipe {
    const char *name;
    const Definition *skill;
    int32_t effectiveness;
    References further_skills;
    Ingredients ingredients[USE_COUNT];
    Ingredients optional;
    int32_t most_optional;
    Ingredients stations;
    Products success;
    Products failure;
    const struct Money *cost;
    const Definition *category;
    const Definition *method;
    Method own_method;
    int32_t takes;
    bool unfinished;
} Recipe;

typedef struct Category {
    const char *name;
    const Definition *parent;
    int32_t tier;
    int32_t level;
    const Definition *skill;
    int32_t effectiveness;
    int32_t mastery;
    bool sealed;
} Category;

// How deep categories can nest.
enum { CATEGORY_DEPTH_LIMIT = 8 };

// A category and those above it, the outermost first.
typedef struct CategoryPath {
    const Definition *at[CATEGORY_DEPTH_LIMIT];
    size_t count;
} CategoryPath;

// Returns a category's path, empty for NULL. It stops at the limit, so a cycle does no harm.
CategoryPath category_path(const Definition *category);

static inline const Category *as_category(const Definition *definition) {
    return definition->data;
}

static inline const Recipe *as_recipe(const Definition *definition) {
    return definition->data;
}

bool products_include(Products products, const Definition *item);
size_t products_size(Products products);

// Returns the first of a recipe's ingredients, tools or options that such an item could be; or
// NULL.
const Ingredient *recipe_entry_for(const Recipe *recipe, const Definition *item);

// Returns how many items a player names to make a recipe.
size_t recipe_size(const Recipe *recipe);

// Of two recipes that the same things make, whether the first is the one made: the more specific,
// and then the first by area and id.
bool recipe_takes_precedence(const Definition *one, const Definition *other);

// A need is an ingredient that nothing is made of, and so has no `trait` to pass on.
extern const Shape ingredient_shape, need_shape, product_shape;
extern KindInfo recipe_kind, category_kind;

#define KIND_RECIPE (&recipe_kind)
#define KIND_CATEGORY (&category_kind)

extern Extension skill_spoils_extension, craft_experience_extension, recipe_lesson_extension;

// Returns the types that are destroyed when a craft's ingredients make no recipe.
static inline const References *skill_spoils(const Definition *skill) {
    return extension_in(skill->data, &skill_spoils_extension);
}

static inline const Formula *craft_experience(const Content *content) {
    return *(const Formula *const *)extension_in(content->rules, &craft_experience_extension);
}
