// Recipes as sources. Each is charged with the time and the money that its ingredients take.
#include "model.h"

#include "content/kinds/game.h"
#include "content/kinds/skill.h"
#include "features/crafting/checks/checks.h"
#include "features/crafting/recipe_index.h"

#include <math.h>
#include <sys/param.h>

enum { CHAIN_LIMIT = 10 };

// Adds the best way of filling some entries. False if there is none.
static bool add_entries(const Model *model, const IdTable *members, Ingredients entries,
                        Cost *total) {
    EACH (entry, entries) {
        const Definition *const *items = multimap_get(members, entry->wanted);
        const Cost *best = NULL;
        EACH_IN (item, items) {
            const Cost *each = &model->costs[(*item)->number];
            if (cost_is_better(model, each, best ? best : &(Cost){0})) {
                best = each;
            }
        }
        if (!best) {
            return false;
        }
        total->seconds += best->seconds * entry->count;
        total->money += best->money * entry->count;
        total->experience += best->experience * entry->count;
        total->level = MAX(total->level, best->level);
    }
    return true;
}

// Sets the variables of the first level, from this one up, that can make a recipe.
static int32_t set_maker(const Content *content, const Recipe *recipe, int32_t level,
                         Variables *variables) {
    double *values = variables->values;
    for (;; level++) {
        model_character(content, level, variables);
        values[VARIABLE_MASTERY] = recipe->category ? as_category(recipe->category)->mastery : 0;
        values[VARIABLE_EFFECTIVENESS] =
            floor(formula_exact(as_skill(recipe->skill)->effectiveness, values, NULL));
        if (values[VARIABLE_EFFECTIVENESS] >= recipe->effectiveness ||
            level >= content->rules->max_level) {
            break;
        }
    }
    values[VARIABLE_MATERIALS] = values[VARIABLE_TOOL] = values[VARIABLE_STATION] =
        values[VARIABLE_EFFECTIVENESS];
    values[VARIABLE_DIFFICULTY] = recipe->effectiveness;
    return level;
}

// Returns all that one making takes; not `known` if an ingredient cannot be had.
static Cost cost_of(const Model *model, const IdTable *members, const Definition *definition,
                    int32_t *quality) {
    const Content *content = model->content;
    const Recipe *recipe = as_recipe(definition);
    const Method method = method_of(definition);
    Cost total = {.money = recipe->cost ? (double)money_in_smallest(content, recipe->cost) : 0,
                  .level = 1};
    Variables variables;
    total.known = !recipe->unfinished &&
                  add_entries(model, members, recipe->ingredients[USE_CONSUMED], &total) &&
                  add_entries(model, members, recipe->ingredients[USE_REQUIRED], &total);
    total.level = set_maker(content, recipe, total.level, &variables);
    total.seconds +=
        fmax(method.seconds ? formula_exact(method.seconds, variables.values, NULL) : 0,
             SECONDS_TO_TYPE);
    total.experience +=
        fmax(formula_exact(method.experience ? method.experience : craft_experience(content),
                           variables.values, NULL),
             0);
    *quality = method.quality
                   ? variables_evaluate(&variables, method.quality, NULL, 1, EFFECTIVENESS_LIMIT)
                   : (int32_t)variables.values[VARIABLE_EFFECTIVENESS];
    return total;
}

static bool offer_products(Model *model, const IdTable *members, const Definition *recipe) {
    int32_t quality = 0;
    const Cost total = cost_of(model, members, recipe, &quality);
    const double count = (double)products_size(as_recipe(recipe)->success);
    bool cheaper = false;
    EACH (product, as_recipe(recipe)->success) {
        const Cost each = {true, total.seconds / count, total.money / count,
                           total.experience / count, total.level};
        cheaper |= total.known && model_note_cost(model, product->item, each);
    }
    return cheaper;
}

static void add_recipe(Model *model, const IdTable *members, const Definition *recipe) {
    int32_t quality = 0;
    const Cost total = cost_of(model, members, recipe, &quality);
    const double per_hour = HOUR / total.seconds;
    Gain gain = {0};
    EACH (product, as_recipe(recipe)->success) {
        gain_add_item(&gain, product->item, product->count);
    }
    if (total.known) {
        arrput(model->sources,
               ((Source){recipe, "crafting", total.level,
                         gain_money(model->content, &gain, per_hour, quality, total.level) -
                             total.money * per_hour,
                         total.experience * per_hour}));
    }
    arrfree(gain.items);
}

void model_add_recipes(Model *model) {
    IdTable members = items_matching_each(model->content);
    bool cheaper = true;
    for (int chain = 0; cheaper && chain < CHAIN_LIMIT; chain++) {
        cheaper = false;
        EACH_IN (recipe, content_all(model->content, KIND_RECIPE)) {
            cheaper |= offer_products(model, &members, *recipe);
        }
    }
    EACH_IN (recipe, content_all(model->content, KIND_RECIPE)) {
        add_recipe(model, &members, *recipe);
    }
    multimap_free(&members);
}
