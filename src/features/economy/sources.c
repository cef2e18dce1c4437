// The sources other than recipes: nodes, mobiles and guild orders.
#include "model.h"

#include "content/kinds/game.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "features/combat/attack.h"
#include "features/gathering/node.h"
#include "features/guild_orders/order_book.h"
#include "features/personalities/personality.h"
#include "world/rooms/calendar.h"

#include <math.h>
#include <sys/param.h>

enum { SECONDS_TO_KILL = 30, EXPERIENCE_PER_LEVEL = 30 };

static int32_t level_of(const Definition *room) {
    return MAX(as_area(room->area)->level, 1);
}

static void add_source(Model *model, Source source, Gain *gain, double per_hour,
                       int32_t effectiveness) {
    source.money = gain_money(model->content, gain, per_hour, effectiveness, source.level);
    source.experience = gain->experience * per_hour;
    EACH_IN (each, gain->items) {
        model_note_cost(model, each->item,
                        (Cost){.seconds = HOUR / per_hour / each->count,
                               .experience = gain->experience / each->count,
                               .level = source.level});
    }
    if (source.money > 0 || source.experience > 0) {
        arrput(model->sources, source);
    }
    arrfree(gain->items);
}

// Goes through a day of the game, as a node slows with what has been taken.
static double yields_per_hour(const Content *content, const Gathering *gathering,
                              Variables *variables) {
    const int64_t day = (int64_t)content->rules->calendar.hour_seconds * HOURS_IN_DAY;
    int64_t seconds = 0;
    int64_t count = 0;
    for (; seconds < MIN(day, (int64_t)HOUR); count++) {
        variables->values[VARIABLE_RECENT] = (double)count;
        seconds += variables_evaluate(variables, gathering->seconds, NULL, 1, INT32_MAX);
    }
    return (double)count * HOUR / (double)seconds;
}

// The seam is taken to be at its best, and the tool as good as it.
static void add_node(Model *model, const Definition *item, int32_t level) {
    const Gathering *gathering = item_gathering(item);
    EACH (action, as_item(item)->actions) {
        Variables variables;
        Gain gain = {0};
        model_character(model->content, level, &variables);
        variables.values[VARIABLE_EFFECTIVENESS] = as_item(item)->effectiveness;
        variables.values[VARIABLE_SEAM] = variables.values[VARIABLE_TOOL] =
            gathering->seam ? formula_exact(gathering->seam, variables.values, NULL) : 0;
        if (action->uses_up || action->charges) {
            continue;
        }
        gain_add_effects(model->content, &gain, &action->effects, &variables);
        variables.values[VARIABLE_BASE] = gain.items ? as_item(gain.items->item)->effectiveness : 0;
        const double most =
            (double)HOUR / MAX(action->cooldown, gathering->seconds ? 1 : SECONDS_TO_TYPE);
        const double per_hour =
            gathering->seconds ? fmin(yields_per_hour(model->content, gathering, &variables), most)
                               : most;
        const int32_t quality =
            gathering->quality && arrlenu(gain.items) == 1
                ? variables_evaluate(&variables, gathering->quality, NULL, 1, EFFECTIVENESS_LIMIT)
                : 0;
        add_source(model, (Source){item, "gathering", .level = level}, &gain, per_hour, quality);
    }
}

static void add_mobile(Model *model, const Definition *mobile, double spawned_in_hour) {
    const int32_t level = as_mobile(mobile)->stats[STAT_LEVEL];
    Variables variables;
    Gain gain = {0};
    model_character(model->content, level, &variables);
    double *values = variables.values;
    values[VARIABLE_TARGET + STAT_LEVEL] = level;
    values[VARIABLE_SHARERS] = 1;
    values[VARIABLE_BASE] = mobile_experience(mobile)
                                ? formula_exact(mobile_experience(mobile), values, NULL)
                                : (double)level * EXPERIENCE_PER_LEVEL;
    gain.experience = formula_exact(combat_rules(model->content)->experience, values, NULL);
    gain_add_pool(model->content, &gain, as_mobile(mobile)->loot, level, 1);
    add_source(model, (Source){mobile, "fighting", .level = level}, &gain,
               fmin(spawned_in_hour, (double)HOUR / SECONDS_TO_KILL), 0);
}

static void add_spawns(Model *model) {
    const Content *content = model->content;
    double *rates = memory_allocate((table_count(&content->kinds[KIND_MOBILE->number].by_key) + 1) *
                                    sizeof *rates);
    IdTable seen = {0};
    EACH_IN (room, content_all(content, KIND_ROOM)) {
        const double refills = (double)HOUR / as_room(*room)->refill;
        EACH (spawn, as_room(*room)->spawns) {
            if (spawn->which == SPAWN_MOBILE) {
                rates[spawn->mobile->number] += refills * spawn->count;
            } else if (!(as_item(spawn->item)->flags & ITEM_FIXED)) {
                model_note_cost(
                    model, spawn->item,
                    (Cost){.seconds = HOUR / refills / spawn->count, .level = level_of(*room)});
            } else if (!id_table_get(&seen, (uintptr_t)spawn->item)) {
                id_table_put(&seen, (uintptr_t)spawn->item, model);
                add_node(model, spawn->item, level_of(*room));
            }
        }
    }
    EACH_IN (mobile, content_all(content, KIND_MOBILE)) {
        if (rates[(*mobile)->number] > 0 && !(personality_of(*mobile)->habits & HABIT_PEACEFUL)) {
            add_mobile(model, *mobile, rates[(*mobile)->number]);
        }
    }
    id_table_free(&seen);
    free(rates);
}

// What the goods cost is left out, as they have their own rows.
static void add_order_book(Model *model, const Definition *definition) {
    const OrderBook *book = as_order_book(definition);
    const int32_t level = level_of(definition);
    const double per_hour =
        fmin((double)book->offers / (double)MAX(book->orders.count, 1), 1) * HOUR / book->rotates;
    Variables variables;
    Gain gain = {0};
    model_character(model->content, level, &variables);
    EACH (order, book->orders) {
        variables.values[VARIABLE_EFFECTIVENESS] =
            order->wants.count > 0 ? order->wants.at->effectiveness : 0;
        gain_add_effects(model->content, &gain, &order->rewards, &variables);
    }
    add_source(model, (Source){definition, "orders", .level = level}, &gain, per_hour, 0);
}

void model_add_sources(Model *model) {
    model_add_wares(model);
    add_spawns(model);
    EACH_IN (book, content_all(model->content, KIND_ORDER_BOOK)) {
        add_order_book(model, *book);
    }
}
