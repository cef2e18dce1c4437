// The two ways to craft: an attempt with named ingredients, whose recipe is searched for, and an
// order for a known recipe. All that can refuse either comes before anything is changed.
#include "craft.h"

#include "content/kinds/skill.h"
#include "knowledge.h"
#include "recipe_index.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "rules/rooms/draft.h"
#include "work.h"
#include "world/world.h"

// A recipe, or NULL, and how the mentions match it.
typedef struct Found {
    const Definition *recipe;
    Match match;
} Found;

static bool is_better(const Found *one, const Found *other) {
    if (!other->recipe) {
        return true;
    }
    if (match_lacking(&one->match) != match_lacking(&other->match)) {
        return match_lacking(&one->match) < match_lacking(&other->match);
    }
    return recipe_prevails(one->recipe, other->recipe);
}

// Returns an array of the recipes that what is mentioned might fill.
static const Definition **candidate_recipes(const World *world, const Definition *craft,
                                            const Mention *mentions) {
    const Definition **items = NULL;
    EACH_IN (mention, mentions) {
        EACH_IN (item, mention->candidates) {
            if (!items || arrlast(items) != (*item)->definition) {
                arrput(items, (*item)->definition);
            }
        }
    }
    const Definition **recipes = recipe_index_find(recipe_index_of(world->content), craft, items);
    arrfree(items);
    return recipes;
}

// Tries, and frees, an array of recipes: those of just the size typed, or else the larger.
static void try_recipes(Found *best, const Entity *crafter, const Definition **recipes,
                        const Definition *craft, const Mention *mentions, bool exact) {
    const size_t typed = mentions_size(mentions);
    EACH_IN (each, recipes) {
        const Recipe *recipe = as_recipe(*each);
        const size_t size = recipe_size(recipe);
        if (recipe->skill == craft && !draft_hides(crafter, *each) &&
            (exact ? size == typed : size > typed) && size <= RECIPE_ITEM_LIMIT) {
            Found found = {*each, match_find(mentions, recipe, 1)};
            if (!found.match.unplaced && is_better(&found, best)) {
                match_free(&best->match);
                *best = found;
            } else {
                match_free(&found.match);
            }
        }
    }
    arrfree(recipes);
}

// Finds the most specific recipe of the craft that uses exactly these things, and of those the
// first by area and id. Failing that, it finds the known recipe that has them all and lacks least.
static Found search_recipes(World *world, const Entity *crafter, const Definition *craft,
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
        try_recipes(&best, crafter, candidate_recipes(world, craft, *reading), craft, *reading,
                    true);
    }
    if (!best.recipe) {
        EACH_OF (reading, readings, count) {
            try_recipes(&best, crafter, recipes_known(world, crafter), craft, *reading, false);
        }
    }
    arrfree(without_stations);
    return best;
}

static void spoil(World *world, Entity *crafter, const Definition *craft, const Match *reading) {
    Goods spoilt = {0};
    EACH_IN (pick, reading->picks) {
        if (definition_is_any(pick->item->definition, *skill_spoils(craft))) {
            arrput(spoilt.items, pick->item);
        }
    }
    if (!spoilt.items) {
        notify(crafter, "Nothing comes of it: those things don't go together.");
    } else if (carrying_use_up(world, crafter, &spoilt)) {
        work_announce(crafter, craft, N_("Nothing comes of it, and $n spoil$(s) $t."),
                      spoilt.items);
    }
    arrfree(spoilt.items);
}

static void make_nothing(World *world, Entity *crafter, const Definition *craft,
                         const Mention *mentions) {
    Match reading = match_find(mentions, NULL, 1);
    if (!reading.unplaced) {
        spoil(world, crafter, craft, &reading);
    } else if (!reading.unplaced->candidates) {
        notify(crafter,
               "You aren't carrying any '$1'; you must first 'get' what you use, even from your "
               "own bag.",
               reading.unplaced->word);
    } else {
        notify(crafter,
               "You aren't carrying enough '$1' for that. Each word you type names one more item.",
               reading.unplaced->word);
    }
    match_free(&reading);
}

// A skill's formula may roll dice, so this is asked once for each piece of work.
static int32_t effectiveness_at(const Work *work) {
    return skill_effectiveness(work->world, work->crafter, as_recipe(work->recipe)->skill);
}

static void attempt(const Work *work, const Match *match) {
    Phrases lacking = {0};
    work_add_unfilled(match, &lacking);
    if (lacking.count > 0) {
        notify(work->crafter, "That is only part of a recipe you know. You also need to name $1.",
               &lacking);
        return;
    }
    work_add_other_lacks(work, &lacking);
    if (lacking.count > 0) {
        notify(work->crafter, "To make that, you need $1.", &lacking);
        return;
    }
    work_do(work, match, effectiveness_at(work));
}

bool craft_has_recipe_for(World *world, const Entity *crafter, const Definition *craft,
                          const Mention *mentions) {
    Found found = search_recipes(world, crafter, craft, mentions);
    const bool whole = found.recipe && match_lacking(&found.match) == 0;
    match_free(&found.match);
    return whole;
}

void craft_attempt(World *world, Entity *crafter, const Definition *craft,
                   const Mention *mentions) {
    if (!skill_is_known(crafter, craft)) {
        notify(crafter, "You don't know how to $1: you have yet to learn $2.",
               as_skill(craft)->verb, as_skill(craft)->name);
        return;
    }
    Found found = search_recipes(world, crafter, craft, mentions);
    if (found.recipe) {
        attempt(&(Work){world, crafter, found.recipe, 1}, &found.match);
    } else {
        make_nothing(world, crafter, craft, mentions);
    }
    match_free(&found.match);
}

// Picks the cheapest ingredients, and adds a phrase for each thing that is lacking.
static Match plan(const Work *work, int32_t effectiveness, Phrases *lacking) {
    const Recipe *recipe = as_recipe(work->recipe);
    const char *craft = as_skill(recipe->skill)->name;
    const Match match = match_cheapest(work->crafter, recipe, work->times);
    work_add_unfilled(&match, lacking);
    if (!skill_is_known(work->crafter, recipe->skill)) {
        sentence_add(phrases_next(lacking), "to know $1", craft);
    } else if (effectiveness < recipe->effectiveness) {
        sentence_add(phrases_next(lacking), "$1 $2", craft, recipe->effectiveness);
    }
    work_add_other_lacks(work, lacking);
    return match;
}

bool craft_is_possible(const Work *work, Buffer *lacking) {
    Phrases phrases = {0};
    Match match = plan(work, effectiveness_at(work), &phrases);
    match_free(&match);
    return !phrases_finish(&phrases, lacking);
}

static bool confirm_ingredients(Entity *crafter, const Match *match) {
    Entity **used = NULL;
    EACH_IN (pick, match->picks) {
        if (pick->use == USE_CONSUMED || pick->use == USE_REQUIRED) {
            arrput(used, pick->item);
        }
    }
    const bool agreed = confirm_picks(crafter, N_("That would use up $1, for good."), used);
    arrfree(used);
    return agreed;
}

void craft_order(const Work *work) {
    const int32_t effectiveness = effectiveness_at(work);
    Phrases lacking = {0};
    Match match = plan(work, effectiveness, &lacking);
    if (lacking.count > 0) {
        notify(work->crafter, "You make nothing: you still need $1.", &lacking);
        Buffer advice = {0};
        craft_add_providers(work, &advice);
        notify_screen(work->crafter, &advice);
    } else if (confirm_ingredients(work->crafter, &match)) {
        work_do(work, &match, effectiveness);
    }
    match_free(&match);
}
