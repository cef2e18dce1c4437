// A bot chooses the work of its trade that looks as if it will pay most for the time.
#include "sim.h"

#include "content/kinds/mobile.h"
#include "features/crafting/job.h"

#include <math.h>

enum { SECONDS_A_KILL = 40, SECONDS_IN_TOWN = 120, PROJECT_HOURS = 15 };

typedef struct Venture {
    double rate;
    const Definition *what;
    const Definition *room;
    int times;
} Venture;

// No two bots judge quite alike.
static void weigh(Bot *bot, Venture *best, Venture venture, double money, double seconds) {
    venture.rate =
        money / (seconds + SECONDS_IN_TOWN) * (0.8 + 0.4 * random_fraction(&bot->sim->random));
    if (venture.rate > best->rate) {
        *best = venture;
    }
}

static void weigh_site(Bot *bot, Venture *best, const Site *site, double goes) {
    const double walk = route_seconds(bot, site->room);
    if (walk >= FAR || is_shunned(bot, site->what) || is_shunned(bot, site->room)) {
        return;
    }
    double money = site->gain.money * goes;
    EACH_IN (share, site->gain.items) {
        money += goods_worth(bot, share->item, 0, fmax(share->count * goes, 0.01));
    }
    weigh(bot, best, (Venture){.what = site->what, .room = site->room}, money,
          SPELL_SECONDS + 2 * walk);
}

static Venture best_hunt(Bot *bot) {
    Venture best = {0};
    EACH_IN (site, bot->sim->atlas.prey) {
        const int lead = bot->level - as_mobile(site->what)->stats[STAT_LEVEL];
        if (lead >= 2 && lead <= 6) {
            weigh_site(bot, &best, site, (double)SPELL_SECONDS / SECONDS_A_KILL);
        }
    }
    return best;
}

static Venture best_node(Bot *bot) {
    Venture best = {0};
    EACH_IN (site, bot->sim->atlas.nodes) {
        if (as_area(site->room->area)->level <= bot->level) {
            weigh_site(bot, &best, site, node_goes(site->what, SPELL_SECONDS));
        }
    }
    return best;
}

static Venture best_recipe(Bot *bot, const Offer *offers) {
    const Definition **recipes = making_recipes(bot);
    Venture best = {0};
    EACH_IN (recipe, recipes) {
        const Product *product = as_recipe(*recipe)->success.at;
        const Batch batch = making_cost(bot, offers, *recipe);
        if (batch.times > 0) {
            const int own = product->variation.effectiveness;
            const double worth = goods_worth(bot, product->item, own > 0 ? own : batch.quality,
                                             batch.times * product->count);
            weigh(bot, &best, (Venture){.what = *recipe, .times = batch.times}, worth - batch.money,
                  batch.seconds);
        }
    }
    arrfree(recipes);
    return best;
}

// If something would pay better with ingredients that nobody is selling, it will order them.
static void choose_project(Bot *bot, double rate) {
    const Milliseconds now = bot->sim->replay.elapsed;
    if (bot->project && now < bot->project_ends) {
        return;
    }
    Offer *offers = offers_for(bot);
    offers_add_orders(bot, &offers);
    const Venture best = best_recipe(bot, offers);
    bot->project = best.rate > rate ? best.what : NULL;
    bot->project_ends = now + SECONDS(HOUR) * PROJECT_HOURS;
    arrfree(offers);
}

static void plan_collecting(Bot *bot) {
    EACH_HELD (job, entity_held(bot->self, &entity_type_job)) {
        if (as_job(job)->ready_at <= bot->sim->world->now) {
            arrput(bot->steps, ((Step){act_collect, .room = as_job(job)->room}));
        }
    }
}

static Venture plan_work(Bot *bot, Offer **offers) {
    Venture best = {0};
    if (bot->trade == FIGHTER) {
        best = best_hunt(bot);
    } else if (bot->trade != GATHERER) {
        making_add_parts(bot, offers);
        best = best_recipe(bot, *offers);
    }
    if (bot->trade == MAKER) {
        choose_project(bot, best.rate);
    }
    // Anyone but a looper who finds nothing to do goes gathering.
    if (!best.what && bot->trade != LOOPER) {
        best = best_node(bot);
    }
    if (!best.what) {
        bot->wakes_at += SECONDS(SPELL_SECONDS);
    } else if (best.what->kind == KIND_RECIPE) {
        making_plan(bot, *offers, best.what, best.times);
    } else if (best.what->kind == KIND_MOBILE) {
        arrput(bot->steps, ((Step){act_hunt, .room = best.room}));
    } else {
        plan_getting(bot, *offers, &(Offer){WAY_NODE, .room = best.room, .source = best.what}, FAR,
                     FLOW_MATERIALS);
    }
    return best;
}

// Every other outing is only for what it needs, so that it knows what it has left to trade with.
void plan(Bot *bot) {
    Offer *offers = offers_for(bot);
    if (bot->venture) {
        bot->venture = NULL;
        needs_plan(bot, offers);
        arrfree(offers);
        return;
    }
    const Venture venture = plan_work(bot, &offers);
    arrfree(offers);
    bot->venture = venture.what;
    bot->wage = (3 * bot->wage + venture.rate) / 4;
    bot->sim->ledger.plans++;
    plan_collecting(bot);
    if (bot->trade != LOOPER) {
        arrput(bot->steps, ((Step){act_market, .room = bot->sim->atlas.market}));
    }
    arrput(bot->steps, ((Step){.act = act_go_selling}));
}
