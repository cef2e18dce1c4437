// What the parts of the economy's model share.
#pragma once

#include "content/kinds/effect.h"
#include "content/values/money.h"
#include "economy.h"

enum { HOUR = 3600, SECONDS_TO_TYPE = 3 };

// How many of an item there are, on average.
typedef struct ItemCount {
    const Definition *item;
    double count;
} ItemCount;

// What a source gives each time that it is used.
typedef struct Gain {
    ItemCount *items; // an array
    double money;
    double experience;
} Gain;

// What one of an item costs to get in the best way, and the experience that getting it earns.
typedef struct Cost {
    bool known;
    double seconds;
    double money;
    double experience;
    int32_t level;
} Cost;

typedef struct Source {
    const Definition *definition;
    const char *kind;
    int32_t level;
    double money; // these two are for an hour
    double experience;
} Source;

typedef struct Model {
    const Content *content;
    Source *sources; // an array
    Cost *costs;     // by the item's number
    double wage;     // what a second is worth, for weighing time against money
} Model;

// Sets the variables of an ordinary character of a level.
void model_character(const Content *content, int32_t level, Variables *variables);

// gain.c. Each adds to a gain what something gives on average.
void gain_add_item(Gain *gain, const Definition *item, double count);
void gain_add_pool(const Content *content, Gain *gain, const Definition *pool, int32_t level,
                   double times);
void gain_add_effects(const Content *content, Gain *gain, const Effects *effects,
                      const Variables *variables);

// prices.c. Returns the money that a gain earns in an hour, if its items are steadily sold for the
// most. An `effectiveness` of 0 is each item's own.
double gain_money(const Content *content, const Gain *gain, double per_hour, int32_t effectiveness,
                  int32_t level);

// Notes the cost of each item that can be bought.
void model_add_wares(Model *model);

// Warns of an item whose salvage sells for more than its price.
DefinitionCheck check_salvage;

// model.c. Whether one way is open at a lower level than another or, at the same level, is cheaper.
bool cost_is_better(const Model *model, const Cost *one, const Cost *other);

// Keeps a cost for an item, if it is the best so far. Returns whether it is.
bool model_note_cost(Model *model, const Definition *item, Cost cost);

// Each adds sources and costs. Recipes come second, as they need the costs of their ingredients.
void model_add_sources(Model *model);
void model_add_recipes(Model *model);
