#include "search.h"

#include "world/character.h"

// An item is more specific than any type, and each is the more so for what it inherits from.
static int64_t specificity(const Recipe *recipe) {
    enum { ITEM_OVER_TYPE = 10000 };
    int64_t total = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            int64_t each = ingredient->which == INGREDIENT_TYPE ? ingredient->wanted->depth : 0;
            for (const Definition *item = ingredient->wanted; item && item->kind == KIND_ITEM;
                 item = item->parent) {
                each += item == ingredient->wanted ? ITEM_OVER_TYPE : 1;
            }
            total += each * ingredient->count;
        }
    }
    return total;
}

static bool is_better(const Found *one, const Found *other) {
    if (!other->recipe) {
        return true;
    }
    if (match_lacking(&one->match) != match_lacking(&other->match)) {
        return match_lacking(&one->match) < match_lacking(&other->match);
    }
    const int64_t lead =
        specificity(as_recipe(one->recipe)) - specificity(as_recipe(other->recipe));
    return lead != 0 ? lead > 0 : definition_compare(one->recipe, other->recipe) < 0;
}

static void keep_better(Found *best, Found found) {
    if (found.recipe && !found.match.unplaced && is_better(&found, best)) {
        match_free(&best->match);
        *best = found;
    } else {
        match_free(&found.match);
    }
}

static Found search(const World *world, const Entity *crafter, const Definition *craft,
                    const Mention *mentions) {
    size_t typed = 0;
    EACH_IN (mention, mentions) {
        typed += mention->count;
    }
    Found best = {0};
    EACH_IN (each, world->content->existing[KIND_RECIPE]) {
        const Recipe *recipe = as_recipe(*each);
        const size_t size = recipe_size(recipe);
        if (recipe->skill != craft || size == 0 || size < typed || size > RECIPE_ITEM_LIMIT ||
            (size > typed && !character_knows(crafter, *each))) {
            continue;
        }
        keep_better(&best, (Found){*each, match_find(mentions, recipe)});
    }
    return best;
}

Found search_recipes(const World *world, const Entity *crafter, const Definition *craft,
                     const Mention *mentions) {
    Found best = search(world, crafter, craft, mentions);
    Mention *others = NULL;
    EACH_IN (mention, mentions) {
        if (!mention->fits_station) {
            arrput(others, *mention);
        }
    }
    if (others && arrlenu(others) < arrlenu(mentions)) {
        keep_better(&best, search(world, crafter, craft, others));
    }
    arrfree(others);
    return best;
}

bool craft_uses_station(const World *world, const Definition *craft, const Entity *item) {
    EACH_IN (each, world->content->existing[KIND_RECIPE]) {
        EACH (station, as_recipe(*each)->stations) {
            if (as_recipe(*each)->skill == craft && ingredient_accepts(station, item)) {
                return true;
            }
        }
    }
    return false;
}
