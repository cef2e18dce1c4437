// A bot mends what is shabby, in whichever way costs it least for the condition won back.
#include "sim.h"

#include "features/repairs/wear.h"
#include "rules/beings/skill.h"

#include <math.h>
#include <sys/param.h>

enum { SHABBY = 60, SOUND = 80, MOST_GOES = 5, SECONDS_A_GO = 5 };

typedef struct Mending {
    const Offer *offer; // NULL if there is no way
    int goes;
    double cost; // of a point of condition, in money and time
} Mending;

static int restores(const Bot *bot, const Entity *item, const Repair *way, int quality) {
    Variables variables;
    double *values = variables.values;
    skill_variables(bot->sim->world, bot->self, way->skill, &variables);
    values[VARIABLE_EFFECTIVENESS] = skill_effectiveness(bot->sim->world, bot->self, way->skill);
    values[VARIABLE_DIFFICULTY] = MAX(item_effectiveness(item), 1);
    values[VARIABLE_MATERIALS] = quality;
    values[VARIABLE_MAKER] = 0;
    return variables_evaluate(&variables, way->restores, NULL, 1, AS_NEW);
}

static void weigh_way(const Bot *bot, const Offer *offers, const Entity *item, const Repair *way,
                      Mending *best) {
    const int lack = AS_NEW - wear_condition(item);
    EACH_IN (offer, offers) {
        if (offer->way > WAY_LOT || !definition_is(offer->item, way->materials.at->wanted)) {
            continue;
        }
        const int each = restores(bot, item, way, offer->quality);
        const int needed = (SOUND - wear_condition(item) - 1) / each + 1;
        const int goes = (int)fmin(MIN(MIN(needed, MOST_GOES), offer->most),
                                   bot->purse / 2 / fmax(offer->money, 0.01));
        const double seconds = goes * SECONDS_A_GO + route_seconds(bot, offer->room);
        const double cost =
            (goes * offer->money + bot->wage * seconds) / fmax(1, MIN(goes * each, lack));
        if (goes > 0 && cost < best->cost) {
            *best = (Mending){offer, goes, cost};
        }
    }
}

static bool act_repair(Bot *bot, Step *step) {
    const Entity *item = entity_find(bot->sim->world, step->item);
    for (int go = 0; go < step->count && item && wear_condition(item) < SOUND; go++) {
        const int before = wear_condition(item);
        type_on(bot, FLOW_REPAIRS, "repair", item);
        bot->sim->ledger.repairs += wear_condition(item) > before;
    }
    return true;
}

static void plan_item(Bot *bot, const Offer *offers, const Entity *item) {
    Mending best = {.cost = INFINITY};
    EACH (way, item_wear(item->definition)->repairs) {
        if (way->materials.count == 1 && skill_is_known(bot->self, way->skill)) {
            weigh_way(bot, offers, item, way, &best);
        }
    }
    if (best.offer) {
        plan_getting(bot, offers, best.offer, best.goes, FLOW_REPAIRS);
        arrput(bot->steps, ((Step){act_repair, .count = best.goes, .item = item->id}));
    }
}

void mending_plan(Bot *bot, const Offer *offers) {
    EACH_ITEM (item, bot->self) {
        if (holding_is_at_hand(item) && wear_condition(item) < SHABBY) {
            plan_item(bot, offers, item);
        }
    }
}
