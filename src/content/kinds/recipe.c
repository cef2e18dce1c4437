#include "content/recipe.h"

#include "content/item.h"
#include "shapes.h"

static const Field skill_fields[] = {
    {"name", offsetof(Skill, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call it, in lower case: `brewing`."},
    {"description", offsetof(Skill, description), VALUE_TEXT, .help = "What `help` says of it."},
    {"effectiveness", offsetof(Skill, effectiveness), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "level", .help = "How good at it someone who knows it is."},
    {"innate", offsetof(Skill, innate), VALUE_FLAG, .help = "Whether everyone knows it."},
    {"verb", offsetof(Skill, verb), VALUE_WORD, .help = "The command that makes it a craft."},
    {"message", offsetof(Skill, message), VALUE_LINE, .initial_text = "$n $v $t.",
     .help = "A template for a success, in which `$t` is what was made."},
    {"spoils", offsetof(Skill, spoils), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "What is destroyed when the ingredients make no recipe."},
};

const Shape skill_shape = {SHAPE("skill", Skill, skill_fields)};

static const Field ingredient_fields[] = {
    {"item", offsetof(Ingredient, wanted), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "This item, or one that extends it."},
    {"type", offsetof(Ingredient, wanted), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM_TYPE, .help = "Any item of this type."},
    {"count", offsetof(Ingredient, count), VALUE_INTEGER, .least = 1, .most = RECIPE_ITEM_LIMIT,
     .initial = 1, .help = "How many."},
};

static const Shape ingredient_shape = {SHAPE("ingredient", Ingredient, ingredient_fields),
                                       .shorthand = true,
                                       .which_offset = offsetof(Ingredient, which)};

static const Field product_fields[] = {
    {"item", offsetof(Product, item), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_ITEM,
     .help = "What is made."},
    {"count", offsetof(Product, count), VALUE_INTEGER, .least = 1, .most = RECIPE_ITEM_LIMIT,
     .initial = 1, .help = "How many."},
};

static const Shape product_shape = {SHAPE("product", Product, product_fields), .shorthand = true};

static const Field recipe_fields[] = {
    {"name", offsetof(Recipe, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "A label for builders; no player sees it."},
    {"skill", offsetof(Recipe, skill), VALUE_REFERENCE, .refers = KIND_SKILL,
     .initial_text = "combining", .help = "The craft, which decides success and quality."},
    {"effectiveness", offsetof(Recipe, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT,
     .help = "The least that succeeds."},
    {"requires", offsetof(Recipe, further_skills), VALUE_REFERENCE, FIELD_LIST,
     .refers = KIND_SKILL, .help = "Further skills that must be known, however poorly."},
    {"consumed", offsetof(Recipe, ingredients[USE_CONSUMED]), VALUE_RECORD, FIELD_LIST,
     .shape = &ingredient_shape, .help = "Destroyed by any attempt."},
    {"required", offsetof(Recipe, ingredients[USE_REQUIRED]), VALUE_RECORD, FIELD_LIST,
     .shape = &ingredient_shape, .help = "Destroyed by success only."},
    {"tools", offsetof(Recipe, ingredients[USE_TOOL]), VALUE_RECORD, FIELD_LIST,
     .shape = &ingredient_shape, .help = "Carried and named, and never destroyed."},
    {"stations", offsetof(Recipe, stations), VALUE_RECORD, FIELD_LIST, .shape = &ingredient_shape,
     .help = "Must stand in the room; need not be named."},
    {"success", offsetof(Recipe, success), VALUE_RECORD, FIELD_LIST, .shape = &product_shape,
     .help = "What success makes."},
    {"failure", offsetof(Recipe, failure), VALUE_RECORD, FIELD_LIST, .shape = &product_shape,
     .help = "What failure makes."},
};

const Shape recipe_shape = {SHAPE("recipe", Recipe, recipe_fields)};

size_t recipe_size(const Recipe *recipe) {
    size_t size = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            size += (size_t)ingredient->count;
        }
    }
    return size;
}
