// Bots who make a living in the stock world, on a virtual clock; docs/economy.md has the method.
// They read the world as one with a map and a price list would, and change it only by typing.
#pragma once

#include "content/kinds/item.h"
#include "content/kinds/room.h"
#include "features/crafting/recipe.h"
#include "features/economy/model.h"
#include "features/guild_orders/order_book.h"
#include "server/replay/replay.h"
#include "world/items/holding.h"
#include "world/items/item.h"

enum { BOTS = 50, CRAFTS = 8, BAND = 5, BANDS = 6, FAR = 9999, LOAD = 60, SPELL_SECONDS = 600 };

// A bot plays for about an hour in every so many.
enum { HOURS_BETWEEN_SITTINGS = 8, DAY_HOURS = 24 };

// A looper has every craft, but deals only with shops, and takes only what lies about.
typedef enum Trade { FIGHTER, GATHERER, MAKER, LOOPER, TRADES } Trade;

// Why a purse changed. Those before FLOW_MATERIALS are where money comes from.
typedef enum Flow {
    FLOW_SHOPS,
    FLOW_LOOT,
    FLOW_GUILDS,
    FLOW_MATERIALS,
    FLOW_GEAR,
    FLOW_REPAIRS,
    FLOW_SUPPLIES,
    FLOW_RENT,
    FLOW_DEATH,
    FLOW_MARKET, // between bots, so it is neither made nor lost
    FLOWS
} Flow;

typedef enum Outlet { TO_SHOPS, TO_GUILDS, TO_MAKERS, TO_OTHERS, OUTLETS } Outlet;

typedef enum Way { WAY_HELD, WAY_SHOP, WAY_FLOOR, WAY_LOT, WAY_NODE, WAY_MAKE, WAY_ORDER } Way;

// One way to come by an item.
typedef struct Offer {
    Way way;
    const Definition *item;
    const Definition *room;
    const Definition *source; // the node or the recipe
    EntityId lot;
    double money; // these two are for each
    double seconds;
    int most;
    int quality;
} Offer;

// A node, a mobile, a fixture or an order book, and where it is.
typedef struct Site {
    const Definition *room;
    const Definition *what;
    int count;
    Gain gain; // of one go
} Site;

typedef struct Atlas {
    const Definition *market;
    const Definition *street;
    const Definition **shops; // rooms; this and the rest are arrays
    Site *nodes;
    Site *prey;
    Site *fixtures;
    Site *books;
    Offer *wares;           // in shops, and on floors
    const Definition **got; // the items that a bot might gather, loot or make
    IdTable routes;
} Atlas;

typedef struct Bot Bot;
typedef struct Step Step;

// Returns true when the step is over; otherwise it is run again at the bot's next turn.
typedef bool Act(Bot *bot, Step *step);

struct Step {
    Act *act;
    const Definition *room; // NULL for anywhere
    Offer offer;
    int count;
    Flow flow;
    EntityId item;      // what is to be mended
    Milliseconds began; // 0 the first time that it is run
};

typedef struct Ledger {
    double flows[FLOWS];
    double sales[CRAFTS][OUTLETS];
    double makers_paid[2][TRADES + 1]; // for materials, and for the rest; to each trade, and shops
    double earned[BANDS][TRADES];
    double upkeep[BANDS][TRADES]; // on repairs, food, light and physic
    double upkeep_to_bots;
    double seconds[BANDS][TRADES];
    int lots, orders, guild_orders, repairs, meals, rooms, deaths, plans, failures;
    long lines;
} Ledger;

typedef struct Sim {
    Replay replay;
    World *world;
    Random random;
    Atlas atlas;
    Ledger ledger;
    Bot *bots;
    double *markups;    // by item: what an order offers, over what a shop pays
    const char *traced; // part of the names of the bots whose play is printed, or NULL
    bool cautious;      // tenants go by their savings, and not by their income
} Sim;

struct Bot {
    Sim *sim;
    Player *player;
    Entity *self; // NULL while away
    Trade trade;
    int craft; // a maker's
    int level;
    int rooms;
    double purse;
    double income[DAY_HOURS]; // net of all but rent, in each of the last day's hours
    double wage;              // what it takes a second to be worth
    Milliseconds wakes_at;
    Milliseconds began_at; // its present sitting
    Milliseconds counted_at;
    Milliseconds rent_due;
    bool fought;
    Step step;
    Step *steps;               // an array of those to come
    const Definition *venture; // the node, mobile or recipe that it is at
    const Definition *project; // a recipe whose ingredients it orders
    Milliseconds project_ends;
    IdTable shunned; // until when it avoids a thing; an Item is what it cannot wear
};

extern const char *const craft_names[CRAFTS];

// atlas.c
void atlas_draw(Sim *sim);
const Definition *named(const Sim *sim, Kind kind, const char *key);
bool is_a(const Sim *sim, const Definition *item, const char *type);

// route.c. The first returns FAR if there is no safe way, and the second NULL.
int route_steps(const Bot *bot, const Definition *from, const Definition *to);
const Exit *route_exit(const Bot *bot, const Definition *to);
double route_seconds(const Bot *bot, const Definition *to);

// bot.c. A line takes a second, unless it is one of a heap that a player would do with one line.
const char *type(Bot *bot, Flow flow, const char *format, ...) PRINTF_LIKE(3);
void type_on(Bot *bot, Flow flow, const char *verb, const Entity *item);
const char *bare_name(const Definition *thing);
int band_of(const Bot *bot);
int stat_of(const Bot *bot, Stat stat);
int percent_of(const Bot *bot, Vital vital);
int carried_count(const Bot *bot, const Definition *wanted);
void shun(Bot *bot, const void *what, int seconds);
bool is_shunned(const Bot *bot, const void *what);
void bot_learn(Bot *bot);
void bot_take_turn(Bot *bot);

// prices.c
double shop_pays(const Bot *bot, const Definition *room, const Definition *item, int quality,
                 double count);
double usual_payment(const Sim *sim, const Definition *item, int quality);
double goods_worth(const Bot *bot, const Definition *item, int quality, double count);
double note_price(const Sim *sim, const Entity *note);

// offers.c. The first returns an array for the caller to free.
Offer *offers_for(const Bot *bot);
void offers_add_orders(const Bot *bot, Offer **offers);
const Offer *offer_cheapest(const Bot *bot, const Offer *offers, const Ingredient *wanted);
double node_goes(const Definition *node, double seconds);

// making.c
typedef struct Batch {
    int times; // 0 if it cannot be made
    int quality;
    double money;
    double seconds;
    const Definition *room;
} Batch;

const Definition **making_recipes(const Bot *bot);
Batch making_cost(const Bot *bot, const Offer *offers, const Definition *made);
void making_add_parts(const Bot *bot, Offer **offers);
void making_plan(Bot *bot, const Offer *offers, const Definition *made, int times);
void plan_getting(Bot *bot, const Offer *offers, const Offer *offer, int count, Flow flow);

// plan.c
void plan(Bot *bot);

// work.c
Act act_buy, act_pick_up, act_gather, act_hunt, act_make, act_collect;

// needs.c
void needs_plan(Bot *bot, const Offer *offers);
void needs_attend(Bot *bot);
void needs_dress(Bot *bot);
bool needs_keep(const Bot *bot, const Entity *item);
bool heals(const Definition *item);
const Definition *needs_dream(const Bot *bot);

// mending.c
void mending_plan(Bot *bot, const Offer *offers);

// market.c
Act act_market, act_buy_lot;

// town.c
Act act_go_selling;

// tenancy.c
double *income_this_hour(Bot *bot);
void tenancy_plan(Bot *bot);

// report.c
void ledger_sale(const Bot *maker, Outlet outlet, double money);
void ledger_deal(const Bot *seller, const Bot *buyer, const Bot *maker, bool materials,
                 double money);
Bot *bot_named(const Sim *sim, const char *name);
void ledger_upkeep(const Bot *buyer, Flow flow, double money, bool to_bot);
double money_per_head(const Sim *sim);
void report_hour(const Sim *sim, int hour, double mean);
void report_totals(const Sim *sim);
