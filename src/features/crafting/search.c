#include "search.h"

#include "cookbook.h"
#include "knowledge.h"
#include "rules/rooms/draft.h"
#include "world/world.h"

static bool is_better(const Found *one, const Found *other) {
    if (!other->recipe) {
        return true;
    }
    if (match_lacking(&one->match) != match_lacking(&other->match)) {
        return match_lacking(&one->match) < match_lacking(&other->match);
    }
    return recipe_prevails(one->recipe, other->recipe);
}

static void keep_better(Found *best, Found found) {
    if (found.recipe && !found.match.unplaced && is_better(&found, best)) {
        match_free(&best->match);
        *best = found;
    } else {
        match_free(&found.match);
    }
}

// An array of the recipes that what is mentioned might fill.
static const Definition **within_reach(const World *world, const Definition *craft,
                                       const Mention *mentions) {
    const Definition **items = NULL;
    EACH_IN (mention, mentions) {
        EACH_IN (item, mention->candidates) {
            if (!items || arrlast(items) != (*item)->definition) {
                arrput(items, (*item)->definition);
            }
        }
    }
    const Definition **recipes = cookbook_find(cookbook_of(world->content), craft, items);
    arrfree(items);
    return recipes;
}

// Tries, and frees, an array of recipes: those of just the size typed, or else the larger.
static void try_recipes(Found *best, const Entity *crafter, const Definition **recipes,
                        const Definition *craft, const Mention *mentions, bool exact) {
    size_t typed = 0;
    EACH_IN (mention, mentions) {
        typed += mention->count;
    }
    EACH_IN (each, recipes) {
        const Recipe *recipe = as_recipe(*each);
        const size_t size = recipe_size(recipe);
        if (recipe->skill == craft && !draft_hides(crafter, *each) &&
            (exact ? size == typed : size > typed) && size <= RECIPE_ITEM_LIMIT) {
            keep_better(best, (Found){*each, match_find(mentions, recipe, 1)});
        }
    }
    arrfree(recipes);
}

Found search_recipes(World *world, const Entity *crafter, const Definition *craft,
                     const Mention *mentions) {
    Mention *without_stations = NULL;
    EACH_IN (mention, mentions) {
        if (!mention->fits_station) {
            arrput(without_stations, *mention);
        }
    }
    const Mention *const readings[] = {mentions, without_stations};
    const size_t count = without_stations && arrlenu(without_stations) < arrlenu(mentions) ? 2 : 1;
    Found best = {0};
    EACH_OF (reading, readings, count) {
        try_recipes(&best, crafter, within_reach(world, craft, *reading), craft, *reading, true);
    }
    const bool made = best.recipe != NULL;
    EACH_OF (reading, readings, made ? 0 : count) {
        try_recipes(&best, crafter, recipes_known(world, crafter), craft, *reading, false);
    }
    arrfree(without_stations);
    return best;
}
