#include "recipe.h"

#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "knowledge.h"
#include "recipe_index.h"

#include <string.h>

static const Field ingredient_fields[] = {
    {"item", offsetof(Ingredient, wanted), VALUE_REFERENCE,
     .rules = FIELD_ALTERNATIVE | FIELD_LENDS, .refers = KIND_ITEM,
     .help = "This item, or one that extends it."},
    {"type", offsetof(Ingredient, wanted), VALUE_REFERENCE,
     .rules = FIELD_ALTERNATIVE | FIELD_LENDS, .refers = KIND_ITEM_TYPE,
     .help = "Any item of this type."},
    {MEMBER(Ingredient, count), VALUE_INTEGER, .least = 1, .most = RECIPE_ITEM_LIMIT, .initial = 1,
     .help = "How many."},
    {MEMBER(Ingredient, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT,
     .help = "The least that each may have."},
    {MEMBER(Ingredient, condition), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ITEM,
     .help = "What must hold of each, over `E`, `weight` and the attributes of that item or type."},
    {MEMBER(Ingredient, described), VALUE_LINE, .initial_text = "of the right sort",
     .help = "How players are told of the condition, after the name."},
    {MEMBER(Ingredient, has), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = "A trait that each must have already."},
    // Last, so that a need can leave it out.
    {MEMBER(Ingredient, trait), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = "A state that using this up puts on what is made, for good."},
};

const Shape ingredient_shape = {SHAPE("ingredient", Ingredient, ingredient_fields),
                                .shorthand = true, .which_offset = offsetof(Ingredient, which)};

const Shape need_shape = {"need",
                          ingredient_fields,
                          COUNT_OF(ingredient_fields) - 1,
                          sizeof(Ingredient),
                          .shorthand = true,
                          .which_offset = offsetof(Ingredient, which)};

static const Field product_fields[] = {
    {MEMBER(Product, item), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_ITEM,
     .help = "What is made."},
    {MEMBER(Product, count), VALUE_INTEGER, .least = 1, .most = RECIPE_ITEM_LIMIT, .initial = 1,
     .help = "How many."},
    VARIATION_FIELDS(Product),
};

const Shape product_shape = {SHAPE("product", Product, product_fields), .shorthand = true};

static const Field recipe_fields[] = {
    {MEMBER(Recipe, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "A label for builders; no player sees it."},
    {MEMBER(Recipe, skill), VALUE_REFERENCE, .refers = KIND_SKILL, .initial_text = "combining",
     .help = "The craft, which decides success and quality."},
    {MEMBER(Recipe, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT,
     .help = "The least that succeeds."},
    {"requires", offsetof(Recipe, further_skills), VALUE_REFERENCE, FIELD_LIST,
     .refers = KIND_SKILL, .help = "Further skills that must be known, however poorly."},
    {"consumed", offsetof(Recipe, ingredients[USE_CONSUMED]), VALUE_RECORD, FIELD_LIST,
     .shape = &ingredient_shape, .help = "Destroyed by any attempt."},
    {"required", offsetof(Recipe, ingredients[USE_REQUIRED]), VALUE_RECORD, FIELD_LIST,
     .shape = &ingredient_shape, .help = "Destroyed by success only."},
    {MEMBER(Recipe, optional), VALUE_RECORD, FIELD_LIST, .shape = &ingredient_shape,
     .help = "Each may be added, for its `trait`. Destroyed by success only."},
    {MEMBER(Recipe, most_optional), VALUE_INTEGER, .least = 1, .most = OPTIONAL_LIMIT,
     .initial = OPTIONAL_LIMIT, .help = "How many of those can be added at once."},
    {"tools", offsetof(Recipe, ingredients[USE_TOOL]), VALUE_RECORD, FIELD_LIST,
     .shape = &need_shape, .help = "Carried and named, and never destroyed."},
    {MEMBER(Recipe, stations), VALUE_RECORD, FIELD_LIST, .shape = &need_shape,
     .help = "Must stand in the room; need not be named."},
    {MEMBER(Recipe, success), VALUE_RECORD, FIELD_LIST, .shape = &product_shape,
     .help = "What success makes."},
    {MEMBER(Recipe, failure), VALUE_RECORD, FIELD_LIST, .shape = &product_shape,
     .help = "What failure makes."},
    {MEMBER(Recipe, cost), VALUE_MONEY, .help = "What any attempt needs, and success takes."},
    {MEMBER(Recipe, category), VALUE_REFERENCE, .refers = KIND_CATEGORY,
     .help = "Where it is listed, and what may lock it."},
    {MEMBER(Recipe, method), VALUE_REFERENCE, .refers = KIND_METHOD,
     .help = "What gives the next five fields, where this does not; and then its craft does."},
    METHOD_FIELDS(offsetof(Recipe, own_method)),
    {MEMBER(Recipe, takes), VALUE_INTEGER, .most = WEEK,
     .help = "If not 0, a success is left in the room for these seconds, to be collected."},
    {MEMBER(Recipe, unfinished), VALUE_FLAG, .rules = FIELD_UNFINISHED,
     .help = "While set, it needs no ingredients or result, and cannot be made. The editor sees to "
             "it."},
};

static const Shape recipe_shape = {SHAPE("recipe", Recipe, recipe_fields)};

static const Field category_fields[] = {
    {MEMBER(Category, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "Its heading in `recipes`."},
    {MEMBER(Category, parent), VALUE_REFERENCE, .refers = KIND_CATEGORY,
     .help = "The category that it is inside. While that is locked, so is this."},
    {MEMBER(Category, tier), VALUE_INTEGER, .most = 1000,
     .help = "Its rank among those beside it, which orders them; 0 for none."},
    {MEMBER(Category, level), VALUE_INTEGER, .most = STAT_LIMIT,
     .help = "If not 0, it is locked until this level."},
    {MEMBER(Category, skill), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help = "It is locked until this is known..."},
    {MEMBER(Category, effectiveness), VALUE_INTEGER, .most = EFFECTIVENESS_LIMIT,
     .help = "...at this effectiveness..."},
    {MEMBER(Category, mastery), VALUE_INTEGER, .most = STAT_LIMIT,
     .help = "...and with this much mastery of it."},
    {MEMBER(Category, sealed), VALUE_FLAG,
     .help = "Whether only a teacher or an `unlock` effect opens it, as they do any."},
};

static const Shape category_shape = {SHAPE("category", Category, category_fields)};

KindInfo recipe_kind = {"recipe",
                        "recipes",
                        .shape = &recipe_shape,
                        .needs_area = true,
                        .reads_used = true,
                        .in_event_text = true,
                        .index = &recipe_kind_index,
                        .learnable = &recipe_learnable,
                        .before = KIND_LIQUID};

KindInfo category_kind = {"category", "categories", .shape = &category_shape,
                          .learnable = &category_learnable, .before = KIND_ELEMENT};

static const Field skill_spoils_fields[] = {
    {"spoils", 0, VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "What is destroyed when the ingredients make no recipe."},
};

Extension skill_spoils_extension = {EXTENSION(skill_shape, References, skill_spoils_fields),
                                    .before = "effects"};

static const Field craft_experience_fields[] = {
    {"craft_experience", 0, VALUE_FORMULA,
     .reads = READS_ACTOR | READS_EFFECTIVENESS | VARIABLE_BIT(VARIABLE_DIFFICULTY),
     .initial_text = "10 + difficulty - (E - difficulty)",
     .help =
         "What a success earns, at effectiveness `E` with a recipe that asks for `difficulty`."},
};

Extension craft_experience_extension = {EXTENSION(rules_shape, Formula *, craft_experience_fields),
                                        .before = "discount"};

static const Field recipe_lesson_fields[] = {
    {"recipe", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_RECIPE, .help = "A recipe."},
    {"category", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_CATEGORY, .help = "A category of recipes, which it unlocks."},
};

Extension recipe_lesson_extension = {&lesson_shape, recipe_lesson_fields,
                                     COUNT_OF(recipe_lesson_fields), .before = "price"};

CategoryPath category_path(const Definition *category) {
    CategoryPath path = {.count = 0};
    for (; definition_exists(category) && path.count < CATEGORY_DEPTH_LIMIT;
         category = as_category(category)->parent) {
        memmove(path.at + 1, path.at, path.count++ * sizeof(Definition *));
        path.at[0] = category;
    }
    return path;
}

bool products_include(Products products, const Definition *item) {
    EACH (product, products) {
        if (product->item == item) {
            return true;
        }
    }
    return false;
}

size_t products_size(Products products) {
    size_t size = 0;
    EACH (product, products) {
        size += (size_t)product->count;
    }
    return size;
}

const Ingredient *recipe_entry_for(const Recipe *recipe, const Definition *item) {
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (entry, recipe->ingredients[use]) {
            if (definition_is(item, entry->wanted)) {
                return entry;
            }
        }
    }
    EACH (entry, recipe->optional) {
        if (definition_is(item, entry->wanted)) {
            return entry;
        }
    }
    return NULL;
}

size_t recipe_size(const Recipe *recipe) {
    size_t size = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            size += (size_t)ingredient->count;
        }
    }
    return size;
}

// An item is more specific than any type, and each is the more so for its conditions and for what
// it inherits from.
static int64_t specificity(const Ingredient *ingredient) {
    const int64_t inherited = (int64_t)EFFECTIVENESS_LIMIT * 2;
    const int64_t item_over_type = inherited * 10000;
    int64_t total = ingredient->effectiveness + (ingredient->condition != NULL);
    if (ingredient->which == INGREDIENT_TYPE) {
        return total + inherited * ingredient->wanted->depth;
    }
    for (const Definition *item = ingredient->wanted; item; item = item->parent) {
        total += item == ingredient->wanted ? item_over_type : inherited;
    }
    return total;
}

bool recipe_takes_precedence(const Definition *one, const Definition *other) {
    int64_t lead = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, as_recipe(one)->ingredients[use]) {
            lead += specificity(ingredient) * ingredient->count;
        }
        EACH (ingredient, as_recipe(other)->ingredients[use]) {
            lead -= specificity(ingredient) * ingredient->count;
        }
    }
    return lead != 0 ? lead > 0 : definition_compare(one, other) < 0;
}
