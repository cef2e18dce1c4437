// What a bot is assumed to want for itself: food, water, light, gear, repairs and a workshop.
#include "sim.h"

#include "content/kinds/shapes.h"
#include "rules/effects/effect.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { PECKISH = 40, SPARES = 2 };

typedef bool Want(const Bot *bot, const Definition *item);

static const char *const tool_types[] = {"spade", "pick", "sickle", "hatchet", "net"};

bool heals(const Definition *item) {
    const Action *action = as_item(item)->actions.count ? as_item(item)->actions.at : NULL;
    return action && action->uses_up && action->effects.count > 0 &&
           strcmp(effect_type(action->effects.at)->field.name, "heal") == 0;
}

static bool is_physic(const Bot *bot, const Definition *item) {
    return bot->trade == FIGHTER && heals(item);
}

static bool is_meal(const Bot *bot, const Definition *item) {
    return as_item(item)->effectiveness >= 10 && is_a(bot->sim, item, "food");
}

static bool is_torch(const Bot *bot, const Definition *item) {
    return item == named(bot->sim, KIND_ITEM, "kilnford:torch");
}

static Want *const supplies[] = {is_meal, is_torch, is_physic};

// The slot that it would wear an item in, or NULL.
static const char *slot_for(const Bot *bot, const Definition *item) {
    const Item *defined = as_item(item);
    const bool is_gear = is_a(bot->sim, item, "armor") || is_a(bot->sim, item, "accessory") ||
                         (is_a(bot->sim, item, "weapon") && !is_a(bot->sim, item, "bow"));
    return is_gear && defined->worn.count > 0 && defined->covers.count == 0 &&
                   !(defined->flags & ITEM_CURSES) && !is_shunned(bot, defined)
               ? defined->worn.at[0]
               : NULL;
}

// What it now uses in an item's place: 0 for nothing, and FAR if it has no use for such a thing.
static int quality_in_use(const Bot *bot, const Definition *item) {
    const char *slot = slot_for(bot, item);
    if (slot) {
        const Entity *worn = holding_in_slot(bot->self, COLLECTION_WORN, slot);
        return worn ? item_effectiveness(worn) : 0;
    }
    EACH_OF (tool, tool_types, bot->trade == GATHERER ? COUNT_OF(tool_types) : 0) {
        if (is_a(bot->sim, item, *tool)) {
            int best = 0;
            EACH_HELD (held, holding_items(bot->self, COLLECTION_CARRIED)) {
                best =
                    MAX(best, is_a(bot->sim, held->definition, *tool) * item_effectiveness(held));
            }
            return best > 0 ? best : FAR;
        }
    }
    return FAR;
}

static int least_level(const Definition *item) {
    const Field *level = shape_field(&item_shape, "level");
    return *(const int32_t *)(const void *)((const char *)item->data + level->offset);
}

// How much better an item would serve, if by a fifth or more.
static double betterment(const Bot *bot, const Definition *item, int quality) {
    const int now = quality_in_use(bot, item);
    const int usable = MIN(quality, 30 + bot->level * 3);
    return usable > now * 1.2 && least_level(item) <= bot->level ? usable - now : 0;
}

void needs_dress(Bot *bot) {
    Entity **items = holding_list(bot->self, COLLECTION_CARRIED);
    EACH_IN (item, items) {
        const char *slot = slot_for(bot, (*item)->definition);
        if (slot && betterment(bot, (*item)->definition, item_effectiveness(*item)) > 0) {
            const Entity *worn = holding_in_slot(bot->self, COLLECTION_WORN, slot);
            if (worn) {
                type_on(bot, FLOW_GEAR, "remove", worn);
            }
            type_on(bot, FLOW_GEAR, "wear", *item);
            if ((*item)->item.collection != COLLECTION_WORN) {
                shun(bot, as_item((*item)->definition), 20 * HOUR);
            }
            if (worn && !holding_in_slot(bot->self, COLLECTION_WORN, slot)) {
                type_on(bot, FLOW_GEAR, "wear", worn);
            }
        }
    }
    arrfree(items);
}

static Entity *first_carried(const Bot *bot, Want *suits) {
    EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
        if (suits(bot, item->definition)) {
            return item;
        }
    }
    return NULL;
}

void needs_attend(Bot *bot) {
    const Entity *meal = stat_of(bot, STAT_HUNGER) > PECKISH ? first_carried(bot, is_meal) : NULL;
    if (meal) {
        type_on(bot, FLOW_SUPPLIES, "eat", meal);
        bot->sim->ledger.meals++;
    }
    const Entity *light = holding_in_slot(bot->self, COLLECTION_WORN, "light");
    const Entity *torch = light && item_is_shining(light) ? NULL : first_carried(bot, is_torch);
    if (torch && light) {
        type_on(bot, FLOW_SUPPLIES, "remove", light);
        type_on(bot, FLOW_SUPPLIES, "drop", light);
    }
    if (torch) {
        type_on(bot, FLOW_SUPPLIES, "hold", torch);
    }
}

// How many like it the bot carries that come before an item, the best first.
static int rank_of(const Bot *bot, const Entity *item, const Definition *kind, Want *suits) {
    int rank = 0;
    EACH_HELD (other, holding_items(bot->self, COLLECTION_CARRIED)) {
        const int lead = item_effectiveness(other) - item_effectiveness(item);
        rank += (lead > 0 || (lead == 0 && other->id < item->id)) &&
                (suits ? suits(bot, other->definition) : definition_is(other->definition, kind));
    }
    return rank;
}

bool needs_keep(const Bot *bot, const Entity *item) {
    EACH_OF (suits, supplies, COUNT_OF(supplies)) {
        if ((*suits)(bot, item->definition) && rank_of(bot, item, NULL, *suits) < SPARES) {
            return true;
        }
    }
    EACH_OF (tool, tool_types,
             bot->trade == GATHERER || bot->trade == MAKER ? COUNT_OF(tool_types) : 0) {
        if (is_a(bot->sim, item->definition, *tool)) {
            return rank_of(bot, item, named(bot->sim, KIND_ITEM_TYPE, *tool), NULL) == 0;
        }
    }
    if (bot->trade >= MAKER && is_a(bot->sim, item->definition, "tool") &&
        rank_of(bot, item, item->definition, NULL) == 0) {
        return true;
    }
    return bot->project && recipe_entry_for(as_recipe(bot->project), item->definition);
}

static bool act_drink(Bot *bot, Step *step) {
    for (int i = 0; i < 10 && stat_of(bot, STAT_THIRST) > 5; i++) {
        type(bot, FLOW_SUPPLIES, "drink %s", as_thing(step->offer.item)->keywords.at[0]);
    }
    return true;
}

static void plan_drink(Bot *bot) {
    const Site *best = NULL;
    EACH_IN (site, bot->sim->atlas.fixtures) {
        const Vessel *vessel = &as_item(site->what)->vessel;
        if (vessel->endless && vessel->liquid == named(bot->sim, KIND_LIQUID, "water") &&
            (!best || route_seconds(bot, site->room) < route_seconds(bot, best->room))) {
            best = site;
        }
    }
    if (best) {
        arrput(bot->steps, ((Step){act_drink, best->room, .offer = {.item = best->what}}));
    }
}

// It buys whatever gives the most effectiveness for the money and the walk.
static void plan_supply(Bot *bot, const Offer *offers, Want *suits) {
    const Offer *best = NULL;
    double most = 0;
    EACH_OF (offer, offers, first_carried(bot, suits) ? 0 : arrlenu(offers)) {
        if (offer->money > 0 && offer->money * SPARES <= bot->purse && suits(bot, offer->item)) {
            const double value =
                MAX(offer->quality, 1) /
                (offer->money * SPARES + bot->wage * route_seconds(bot, offer->room));
            if (value > most) {
                most = value;
                best = offer;
            }
        }
    }
    if (best) {
        plan_getting(bot, offers, best, MIN(SPARES, best->most), FLOW_SUPPLIES);
    }
}

static double gear_budget(const Bot *bot) {
    return bot->purse / (bot->trade == FIGHTER ? 2 : 5);
}

static void plan_gear(Bot *bot, const Offer *offers) {
    const Offer *best = NULL;
    double most = 0;
    EACH_IN (offer, offers) {
        if (offer->money > 0 && offer->money <= gear_budget(bot)) {
            const double value = betterment(bot, offer->item, offer->quality) /
                                 sqrt(offer->money + bot->wage * route_seconds(bot, offer->room));
            if (value > most) {
                most = value;
                best = offer;
            }
        }
    }
    if (best) {
        plan_getting(bot, offers, best, 1, FLOW_GEAR);
    }
}

// Returns some crafted gear that it would like and could pay for, or NULL.
const Definition *needs_dream(const Bot *bot) {
    Sim *sim = bot->sim;
    const Definition **recipes = content_all(sim->world->content, KIND_RECIPE);
    for (int tries = 0; tries < 10; tries++) {
        const Recipe *recipe =
            as_recipe(recipes[random_between(&sim->random, 0, arrlen(recipes) - 1)]);
        const Definition *item = recipe->success.count ? recipe->success.at->item : NULL;
        if (item && betterment(bot, item, as_item(item)->effectiveness) > 0 &&
            usual_payment(sim, item, 0) * sim->markups[item->number] <= gear_budget(bot)) {
            return item;
        }
    }
    return NULL;
}

void needs_plan(Bot *bot, const Offer *offers) {
    plan_gear(bot, offers);
    EACH_OF (suits, supplies, COUNT_OF(supplies)) {
        plan_supply(bot, offers, *suits);
    }
    mending_plan(bot, offers);
    if (stat_of(bot, STAT_THIRST) > PECKISH) {
        plan_drink(bot);
    }
    tenancy_plan(bot);
}
