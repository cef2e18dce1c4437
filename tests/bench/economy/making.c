// What a batch of a recipe would take, and the steps to it.
#include "sim.h"

#include "features/crafting/knowledge.h"
#include "features/crafting/method.h"
#include "features/gathering/node.h"
#include "rules/beings/skill.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_TIMES = 20, USES_OF_A_TOOL = 10 };

// Returns an array for the caller to free.
const Definition **making_recipes(const Bot *bot) {
    World *world = bot->sim->world;
    const Definition **known = recipes_known(world, bot->self);
    const Definition **recipes = NULL;
    EACH_IN (each, known) {
        const Recipe *recipe = as_recipe(*each);
        if ((bot->trade == LOOPER || strcmp(recipe->skill->id, craft_names[bot->craft]) == 0) &&
            recipe->success.count > 0 && recipe->further_skills.count == 0 &&
            !is_shunned(bot, *each) && skill_is_known(bot->self, recipe->skill) &&
            skill_effectiveness(world, bot->self, recipe->skill) >= recipe->effectiveness) {
            arrput(recipes, *each);
        }
    }
    arrfree(known);
    ARRAY_SORT(recipes, definitions_by_key);
    return recipes;
}

static bool has_stations(const Definition *room, const Recipe *recipe) {
    size_t found = 0;
    EACH (station, recipe->stations) {
        bool here = false;
        EACH (spawn, as_room(room)->spawns) {
            here |= spawn->item && definition_is(spawn->item, station->wanted);
        }
        found += here;
    }
    return found == recipe->stations.count;
}

static const Definition *nearest_station(const Bot *bot, const Recipe *recipe) {
    const Definition *best = NULL;
    double least = FAR;
    EACH_IN (site, bot->sim->atlas.fixtures) {
        if (definition_is(site->what, recipe->stations.at->wanted) &&
            has_stations(site->room, recipe) && route_seconds(bot, site->room) < least) {
            best = site->room;
            least = route_seconds(bot, best);
        }
    }
    return best;
}

// Sets the quality, and adds the time of one making.
static void judge(const Bot *bot, const Definition *made, double materials, Batch *batch) {
    const Recipe *recipe = as_recipe(made);
    const Method method = method_of(made);
    Variables variables;
    double *values = variables.values;
    skill_variables(bot->sim->world, bot->self, recipe->skill, &variables);
    values[VARIABLE_EFFECTIVENESS] = values[VARIABLE_TOOL] = values[VARIABLE_STATION] =
        skill_effectiveness(bot->sim->world, bot->self, recipe->skill);
    values[VARIABLE_DIFFICULTY] = recipe->effectiveness;
    values[VARIABLE_MATERIALS] = materials;
    batch->quality = (int)(method.quality ? formula_exact(method.quality, values, NULL)
                                          : values[VARIABLE_EFFECTIVENESS]);
    batch->seconds += method.seconds ? formula_exact(method.seconds, values, NULL) : 1;
}

Batch making_cost(const Bot *bot, const Offer *offers, const Definition *made) {
    const Recipe *recipe = as_recipe(made);
    Batch batch = {MOST_TIMES,
                   .room = recipe->stations.count ? nearest_station(bot, recipe) : NULL};
    double walk = route_seconds(bot, batch.room);
    double tools = 0;
    double weight = 0;
    double qualities = 0;
    double count = 0;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (wanted, recipe->ingredients[use]) {
            const Offer *offer = offer_cheapest(bot, offers, wanted);
            if (!offer) {
                return (Batch){0};
            }
            walk += route_seconds(bot, offer->room);
            if (use == USE_TOOL) {
                tools += offer->money;
                continue;
            }
            batch.times = MIN(batch.times, offer->most / wanted->count);
            batch.money += offer->money * wanted->count;
            batch.seconds += offer->seconds * wanted->count;
            weight += as_item(offer->item)->weight * wanted->count;
            qualities += offer->quality * wanted->count;
            count += wanted->count;
        }
    }
    if ((recipe->stations.count > 0 && !batch.room) || tools > bot->purse) {
        return (Batch){0};
    }
    judge(bot, made, qualities / fmax(1, count), &batch);
    batch.money +=
        recipe->cost ? (double)money_in_smallest(bot->sim->world->content, recipe->cost) : 0;
    weight = fmax(weight, as_item(recipe->success.at->item)->weight * recipe->success.at->count);
    batch.times = (int)fmin(
        fmin(batch.times, LOAD / fmax(1, weight)),
        fmin((bot->purse - tools) / fmax(batch.money, 0.01), 2 * SPELL_SECONDS / batch.seconds));
    batch.money = batch.money * batch.times + tools / USES_OF_A_TOOL;
    batch.seconds = batch.seconds * batch.times + walk;
    return batch;
}

// Adds what it could make for itself, from what is on offer already.
void making_add_parts(const Bot *bot, Offer **offers) {
    const Definition **recipes = making_recipes(bot);
    Offer *parts = NULL;
    EACH_IN (made, recipes) {
        const Product *product = as_recipe(*made)->success.at;
        const Batch batch = making_cost(bot, *offers, *made);
        const int count = batch.times * product->count;
        if (count > 0 && as_recipe(*made)->takes == 0) {
            arrput(parts, ((Offer){WAY_MAKE, product->item, .source = *made,
                                   .money = batch.money / count, .seconds = batch.seconds / count,
                                   .most = count, .quality = batch.quality}));
        }
    }
    EACH_IN (part, parts) {
        arrput(*offers, *part);
    }
    arrfree(parts);
    arrfree(recipes);
}

static void plan_tool(Bot *bot, const Offer *offers, const Definition *node) {
    const References tools = item_gathering(node)->tools;
    const Offer *tool =
        tools.count ? offer_cheapest(bot, offers, &(Ingredient){.wanted = *tools.at, .count = 1})
                    : NULL;
    if (tool && tool->way < WAY_NODE) {
        plan_getting(bot, offers, tool, 1, FLOW_GEAR);
    }
}

static void plan_part(Bot *bot, const Offer *offers, const Offer *part, int count) {
    Offer *plain = NULL;
    EACH_IN (offer, offers) {
        if (offer->way != WAY_MAKE) {
            arrput(plain, *offer);
        }
    }
    making_plan(bot, plain, part->source,
                (count - 1) / as_recipe(part->source)->success.at->count + 1);
    arrfree(plain);
}

void plan_getting(Bot *bot, const Offer *offers, const Offer *offer, int count, Flow flow) {
    static Act *const acts[WAY_ORDER + 1] = {[WAY_SHOP] = act_buy,
                                             [WAY_FLOOR] = act_pick_up,
                                             [WAY_LOT] = act_buy_lot,
                                             [WAY_NODE] = act_gather};
    if (offer->way == WAY_NODE) {
        plan_tool(bot, offers, offer->source);
    } else if (offer->way == WAY_MAKE) {
        plan_part(bot, offers, offer, count);
    }
    if (acts[offer->way]) {
        arrput(bot->steps, ((Step){acts[offer->way], offer->room, *offer, count, .flow = flow}));
    }
}

void making_plan(Bot *bot, const Offer *offers, const Definition *made, int times) {
    const Recipe *recipe = as_recipe(made);
    // Lots come first, before somebody else has them.
    for (int pass = 0; pass < 2; pass++) {
        for (Use use = 0; use < USE_COUNT; use++) {
            EACH (wanted, recipe->ingredients[use]) {
                const Offer *offer = offer_cheapest(bot, offers, wanted);
                if (offer && (offer->way != WAY_LOT) == pass) {
                    plan_getting(bot, offers, offer, wanted->count * (use == USE_TOOL ? 1 : times),
                                 use == USE_TOOL ? FLOW_GEAR : FLOW_MATERIALS);
                }
            }
        }
    }
    const Definition *room = recipe->stations.count ? nearest_station(bot, recipe) : NULL;
    arrput(bot->steps, ((Step){act_make, room, {.source = made}, .count = times}));
}
