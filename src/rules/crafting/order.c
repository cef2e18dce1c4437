// Making a known recipe with ingredients that the game picks.
#include "rules/skill.h"
#include "work.h"
#include "world/holding.h"
#include "world/item.h"
#include "world/message.h"

#include <inttypes.h>

// Only to put things in order, so currencies of different families are simply added.
static double value_of(const Entity *item) {
    const Item *defined = as_item(item->definition);
    const Money price = money_spendable(defined->price);
    double value = 0;
    EACH (coins, price) {
        value += (double)coins->amount * (double)as_currency(coins->currency)->worth;
    }
    return defined->effectiveness > 0 ? value * item_effectiveness(item) / defined->effectiveness
                                      : value;
}

// What has runes or contents comes last of all.
static int cheapest_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    const double leads[] = {holding_is_empty(b) - holding_is_empty(a), value_of(a) - value_of(b),
                            item_effectiveness(a) - item_effectiveness(b), a->id < b->id ? -1 : 1};
    const double *lead = leads;
    while (*lead == 0) {
        lead++;
    }
    return *lead < 0 ? -1 : 1;
}

// An array of what is carried and could be of use.
static Entity **supplies_for(const Entity *crafter, const Recipe *recipe) {
    Entity **items = NULL;
    EACH_HELD (item, holding_items(crafter, COLLECTION_CARRIED)) {
        bool useful = false;
        for (Use use = 0; use < USE_COUNT; use++) {
            EACH (ingredient, recipe->ingredients[use]) {
                useful = useful || definition_is(item->definition, ingredient->wanted);
            }
        }
        if (useful) {
            arrput(items, item);
        }
    }
    ARRAY_SORT(items, cheapest_first);
    return items;
}

// The match must be freed. False if something is lacking, which is then appended to `out`.
static bool plan(const Work *work, int32_t effectiveness, Match *match, Buffer *out) {
    const Recipe *recipe = as_recipe(work->recipe);
    const char *craft = as_skill(recipe->skill)->name;
    Phrases lacking = {0};
    *match = match_among(supplies_for(work->crafter, recipe), recipe, work->times);
    work_add_unfilled(match, &lacking);
    if (!skill_is_known(work->crafter, recipe->skill)) {
        buffer_printf(phrases_next(&lacking), "to know %s", craft);
    } else if (effectiveness < recipe->effectiveness) {
        buffer_printf(phrases_next(&lacking), "%s %" PRId32, craft, recipe->effectiveness);
    }
    work_add_lacking_means(work, &lacking);
    return !phrases_finish(&lacking, out);
}

bool craft_is_possible(World *world, Entity *crafter, const Definition *recipe, size_t times,
                       Buffer *lacking) {
    Match match;
    const bool possible =
        plan(&(Work){world, crafter, recipe, times},
             skill_effectiveness(world, crafter, as_recipe(recipe)->skill), &match, lacking);
    match_free(&match);
    return possible;
}

void craft_order(World *world, Entity *crafter, const Definition *recipe, size_t times) {
    const Work work = {world, crafter, recipe, times};
    const int32_t effectiveness = skill_effectiveness(world, crafter, as_recipe(recipe)->skill);
    Buffer lacking = {0};
    Match match;
    if (plan(&work, effectiveness, &match, &lacking)) {
        work_do(&work, &match, effectiveness);
    } else {
        notify(crafter, "You make nothing: you still need %s.", lacking.bytes);
    }
    match_free(&match);
    buffer_free(&lacking);
}
