// Making a known recipe with ingredients that the game picks.
#include "content/kinds/skill.h"
#include "rules/beings/skill.h"
#include "rules/items/confirm.h"
#include "work.h"
#include "world/message.h"
#include "world/world.h"

#include <inttypes.h>

// The match must be freed. False if something is lacking, which is then appended to `out`.
static bool plan(const Work *work, int32_t effectiveness, Match *match, Buffer *out) {
    const Recipe *recipe = as_recipe(work->recipe);
    const char *craft = as_skill(recipe->skill)->name;
    Phrases lacking = {0};
    *match = match_cheapest(work->crafter, recipe, work->times);
    work_add_unfilled(match, &lacking);
    if (!skill_is_known(work->crafter, recipe->skill)) {
        sentence_add(phrases_next(&lacking), "to know $1", craft);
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

void craft_add_providers(World *world, Entity *crafter, const Definition *recipe, Buffer *out) {
    Match match = match_cheapest(crafter, as_recipe(recipe), 1);
    work_add_providers(&(Work){world, crafter, recipe, 1}, &match, out);
    match_free(&match);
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

void craft_order(World *world, Entity *crafter, const Definition *recipe, size_t times) {
    const Work work = {world, crafter, recipe, times};
    const int32_t effectiveness = skill_effectiveness(world, crafter, as_recipe(recipe)->skill);
    Buffer lacking = {0};
    Match match;
    if (plan(&work, effectiveness, &match, &lacking)) {
        if (confirm_ingredients(crafter, &match)) {
            work_do(&work, &match, effectiveness);
        }
    } else {
        notify(crafter, "You make nothing: you still need $1.", lacking.bytes);
        Buffer advice = {0};
        work_add_providers(&work, &match, &advice);
        notify_screen(crafter, &advice);
    }
    match_free(&match);
    buffer_free(&lacking);
}
