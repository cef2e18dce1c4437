// The two ways to craft: an attempt with named ingredients, whose recipe is searched for, and an
// order for a known recipe. All that can refuse either comes before anything is changed.
#include "craft.h"

#include "book.h"
#include "content/kinds/skill.h"
#include "features/labour/labour.h"
#include "knowledge.h"
#include "mastery.h"
#include "quality.h"
#include "recipe_index.h"
#include "rules/beings/skill.h"
#include "rules/items/carrying.h"
#include "rules/rooms/draft.h"
#include "work.h"
#include "world/items/holding.h"
#include "world/world.h"

// A recipe, or NULL, and how the mentions match it.
typedef struct FoundRecipe {
    const Definition *recipe;
    Match match;
    size_t options; // how many it uses
} FoundRecipe;

static bool is_better(const FoundRecipe *one, const FoundRecipe *other) {
    if (!other->recipe) {
        return true;
    }
    if (match_lacking(&one->match) != match_lacking(&other->match)) {
        return match_lacking(&one->match) < match_lacking(&other->match);
    }
    if (one->options != other->options) {
        return one->options < other->options;
    }
    return recipe_takes_precedence(one->recipe, other->recipe);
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

// Tries, and frees, an array of recipes: for those that just these things make, or else for those
// that they are part of.
static void try_recipes(FoundRecipe *best, const Entity *crafter, const Definition **recipes,
                        const Definition *craft, const Mention *mentions, bool exact) {
    const size_t typed = mentions_size(mentions);
    EACH_IN (each, recipes) {
        const Recipe *recipe = as_recipe(*each);
        const size_t size = recipe_size(recipe);
        const bool could_be = (exact ? size == typed : size > typed) || recipe->optional.count > 0;
        if (recipe->skill != craft || draft_hides(crafter, *each) || !could_be ||
            size > RECIPE_ITEM_LIMIT) {
            continue;
        }
        FoundRecipe found = {*each, .match = match_find(mentions, recipe, 1, ALL_OPTIONS)};
        found.options = match_settle_options(&found.match);
        if (!found.match.unplaced && (match_lacking(&found.match) == 0) == exact &&
            is_better(&found, best)) {
            match_free(&best->match);
            *best = found;
        } else {
            match_free(&found.match);
        }
    }
    arrfree(recipes);
}

// Finds the most specific recipe of the craft that uses exactly these things, and of those the
// first by area and id. Failing that, it finds the known recipe that has them all and lacks least.
static FoundRecipe search_recipes(World *world, const Entity *crafter, const Definition *craft,
                                  const Mention *mentions) {
    Mention *without_stations = NULL;
    EACH_IN (mention, mentions) {
        if (!mention->fits_station) {
            arrput(without_stations, *mention);
        }
    }
    const Mention *const readings[] = {mentions, without_stations};
    const size_t count = without_stations && arrlenu(without_stations) < arrlenu(mentions) ? 2 : 1;
    FoundRecipe best = {0};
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
    Match reading = match_find(mentions, NULL, 1, 0);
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

static bool allows_options(const Work *work, size_t count) {
    const int32_t most = as_recipe(work->recipe)->most_optional;
    if (count > (size_t)most) {
        return refuse(work->crafter,
                      "That takes no more than $1 extra $1(ingredient|ingredients) at once.", most);
    }
    return true;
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
    if (work_has_time(work)) {
        work_do(work, match, effectiveness_at(work));
    }
}

bool craft_has_recipe_for(World *world, const Entity *crafter, const Definition *craft,
                          const Mention *mentions) {
    FoundRecipe found = search_recipes(world, crafter, craft, mentions);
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
    FoundRecipe found = search_recipes(world, crafter, craft, mentions);
    const Work work = {world, crafter, found.recipe, .times = 1};
    if (!found.recipe) {
        make_nothing(world, crafter, craft, mentions);
    } else if (allows_options(&work, found.options)) {
        attempt(&work, &found.match);
    }
    match_free(&found.match);
}

static int32_t expected_quality(const Work *work, const Match *match) {
    const Recipe *recipe = as_recipe(work->recipe);
    Variables variables;
    quality_variables(work, match, MAX(effectiveness_at(work), recipe->effectiveness), &variables);
    const int32_t fixed =
        recipe->success.count > 0 ? recipe->success.at->variation.effectiveness : 0;
    return fixed > 0 ? fixed : quality_of(work, &variables, &(Random){1});
}

void craft_add_preview(const Work *work, const Match *match, const char *template, Buffer *out) {
    const Definition **traits = quality_traits(match);
    Phrases details = {.separator = ", "};
    EACH_IN (trait, traits) {
        buffer_add(phrases_next(&details), translate(quality_trait_name(*trait)));
    }
    sentence_add(phrases_next(&details), "at effectiveness $1", expected_quality(work, match));
    Buffer products = {0};
    book_add_products(as_recipe(work->recipe), &products);
    sentence_add(out, template, arg_taken(&products), &details);
    arrfree(traits);
}

void craft_preview_attempt(World *world, Entity *crafter, const Definition *craft,
                           const Mention *mentions) {
    FoundRecipe found = search_recipes(world, crafter, craft, mentions);
    const Work work = {world, crafter, found.recipe, .times = 1};
    Phrases lacking = {0};
    Buffer screen = {0};
    work_add_unfilled(&found.match, &lacking);
    if (lacking.count > 0) {
        sentence_add(&screen, "You would also need to name $1.", &lacking);
    } else if (!found.recipe || !recipe_is_known(world, crafter, found.recipe)) {
        sentence_add(&screen, "You know no recipe for just those things.");
    } else if (effectiveness_at(&work) < as_recipe(found.recipe)->effectiveness) {
        sentence_add(&screen, "That would fail: it takes an effectiveness of $1.",
                     as_recipe(found.recipe)->effectiveness);
    } else if (allows_options(&work, found.options)) {
        craft_add_preview(&work, &found.match, N_("Those would make $1, $2."), &screen);
    }
    notify_screen(crafter, &screen);
    match_free(&found.match);
}

static void add_usable(const Work *work, Held held, Entity ***items) {
    Entity **usable = NULL;
    EACH_HELD (item, held) {
        if (recipe_entry_for(as_recipe(work->recipe), item->definition)) {
            arrput(usable, item);
        }
    }
    match_sort(usable, work->best);
    EACH_IN (item, usable) {
        arrput(*items, *item);
    }
    arrfree(usable);
}

Match craft_pick(const Work *work) {
    Entity **items = NULL;
    if (work->parcel) {
        add_usable(work, holding_items(work->parcel, COLLECTION_CONTENTS), &items);
    }
    add_usable(work, holding_items(work->crafter, COLLECTION_CARRIED), &items);
    return match_among(items, as_recipe(work->recipe), work->times, work->options);
}

int32_t craft_expected_quality(const Work *work) {
    Match match = craft_pick(work);
    const int32_t quality = expected_quality(work, &match);
    match_free(&match);
    return quality;
}

// Picks the ingredients, and adds a phrase for each thing that is lacking.
static Match plan(const Work *work, int32_t effectiveness, Phrases *lacking) {
    const Recipe *recipe = as_recipe(work->recipe);
    const char *craft = as_skill(recipe->skill)->name;
    const Match match = craft_pick(work);
    work_add_unfilled(&match, lacking);
    if (!skill_is_known(work->crafter, recipe->skill)) {
        sentence_add(phrases_next(lacking), "to know $1", craft);
    } else if (effectiveness < recipe->effectiveness) {
        sentence_add(phrases_next(lacking), "$1 $2 (yours is $3)", craft, recipe->effectiveness,
                     effectiveness);
    }
    if (lacking->count == 0 && work->least > 0 && expected_quality(work, &match) < work->least) {
        sentence_add(phrases_next(lacking), "better materials or skill, for an effectiveness of $1",
                     work->least);
    }
    work_add_other_lacks(work, lacking);
    return match;
}

bool craft_is_possible(const Work *work, Buffer *lacking) {
    Phrases phrases = {0};
    Match match = plan(work, effectiveness_at(work), &phrases);
    match_free(&match);
    Buffer unwanted = {0};
    const bool possible = !phrases_finish(&phrases, lacking ? lacking : &unwanted);
    buffer_free(&unwanted);
    return possible;
}

// What is left of an order. It is not stored.
static const Component order_component = {.table.size = sizeof(Work)};

static void continue_order(World *world, Entity *character);

// Makes as many as there is time for now, and has the rest done later.
static bool make_some(const Work *work, const Match *whole, int32_t effectiveness) {
    Work part = *work;
    part.times = MIN(work->times, work_times_possible(work, whole, effectiveness));
    if (part.times == work->times) {
        return work_do(work, whole, effectiveness);
    }
    Match match = craft_pick(&part);
    const bool going = part.times == 0 || work_do(&part, &match, effectiveness);
    match_free(&match);
    if (going && work->crafter->listed) {
        Work *rest = component_use(work->crafter, &order_component);
        const bool begins = rest != work;
        *rest = *work;
        rest->times -= part.times;
        labour_set(work->world, work->crafter, work_free_at(work), continue_order);
        if (begins) {
            notify(work->crafter,
                   "You go on working, with $1 more $1(batch|batches) to make. Type 'stop' to "
                   "leave off.",
                   rest->times);
        }
    }
    return going;
}

static bool run_order(const Work *work, bool confirmed) {
    const int32_t effectiveness = effectiveness_at(work);
    Phrases lacking = {0};
    Match match = plan(work, effectiveness, &lacking);
    const bool is_one_piece =
        work->masterwork || work->parcel || as_recipe(work->recipe)->takes > 0;
    bool done = false;
    if (lacking.count > 0) {
        notify(work->crafter, "You make nothing: you still need $1.", &lacking);
        Buffer advice = {0};
        craft_add_sources(work, &advice);
        notify_screen(work->crafter, &advice);
    } else if (confirmed || match_confirm(work->crafter, &match)) {
        done = is_one_piece ? work_has_time(work) && work_do(work, &match, effectiveness)
                            : make_some(work, &match, effectiveness);
    }
    match_free(&match);
    return done;
}

static void continue_order(World *world, Entity *character) {
    const Work *rest = component_of(character, &order_component);
    (void)world;
    if (definition_exists(rest->recipe) && !as_recipe(rest->recipe)->unfinished) {
        run_order(rest, true);
    }
}

bool craft_order(const Work *work) {
    return allows_options(work, (size_t)__builtin_popcount(work->options)) &&
           run_order(work, false);
}
