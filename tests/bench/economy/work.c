// The steps by which a bot gets things.
#include "sim.h"

#include "content/kinds/mobile.h"
#include "features/crafting/work.h"
#include "features/shops/shop.h"
#include "world/beings/being.h"
#include "world/rooms/room.h"

#include <inttypes.h>
#include <string.h>

enum { GAME_DAY = 1800, HUNTING_STEPS = 8 };

bool act_buy(Bot *bot, Step *step) {
    if (!shop_is_open(bot->self)) {
        shun(bot, step->room, SPELL_SECONDS);
        return true;
    }
    Listing *listings = shop_list(bot->sim->world, bot->self);
    for (size_t i = 0; i < arrlenu(listings); i++) {
        if (listings[i].definition == step->offer.item) {
            type(bot, step->flow, "buy %d*#%zu", step->count, i + 1);
            break;
        }
    }
    arrfree(listings);
    needs_dress(bot);
    return true;
}

bool act_pick_up(Bot *bot, Step *step) {
    Entity **items = holding_list(bot->self->holder, COLLECTION_CARRIED);
    int left = step->count;
    EACH_IN (item, items) {
        if ((*item)->definition == step->offer.item && left-- > 0) {
            type_on(bot, step->flow, "get", *item);
        }
    }
    arrfree(items);
    return true;
}

static bool is_laden(const Bot *bot) {
    int64_t weight = 0;
    EACH_HELD (item, holding_items(bot->self, COLLECTION_CARRIED)) {
        weight += item_weight(item);
    }
    return weight > stat_of(bot, STAT_STR) * 9L;
}

static bool is_spent(const Bot *bot, const Step *step) {
    return step->began &&
           (bot->sim->replay.elapsed >= step->began + SECONDS(SPELL_SECONDS) || is_laden(bot));
}

bool act_gather(Bot *bot, Step *step) {
    const Definition *node = step->offer.source;
    if (is_spent(bot, step) ||
        (step->offer.item && carried_count(bot, step->offer.item) >= step->count)) {
        // A node slows as it is worked, until the next day.
        shun(bot, node, GAME_DAY / 2);
        return true;
    }
    // A fight or a rest ends the work, and it does no harm to begin again.
    if (strstr(type(bot, FLOW_LOOT, "%s %s", as_item(node)->actions.at->key,
                    as_thing(node)->keywords.at[0]),
               "You need")) {
        shun(bot, node, HOUR);
        return true;
    }
    bot->wakes_at += SECONDS(20);
    return false;
}

static const Entity *prey_at(const Bot *bot, const Site *site) {
    const int lead = bot->level - as_mobile(site->what)->stats[STAT_LEVEL];
    const Entity *room = lead >= 2 && lead <= 8 ? room_find(bot->sim->world, site->room) : NULL;
    EACH_HELD (being, room ? room->beings : (Held){0}) {
        if (being->definition == site->what && !being->being.foe) {
            return being;
        }
    }
    return NULL;
}

bool act_hunt(Bot *bot, Step *step) {
    const Entity *nearest = NULL;
    int least = HUNTING_STEPS;
    if (is_spent(bot, step)) {
        return true;
    }
    EACH_IN (site, bot->sim->atlas.prey) {
        const Entity *prey = prey_at(bot, site);
        const int steps = prey ? route_steps(bot, step->room, site->room) : FAR;
        if (steps < least) {
            nearest = prey;
            least = steps;
        }
    }
    if (!nearest) {
        bot->wakes_at += SECONDS(15);
    } else if (least > 0) {
        step->room = nearest->holder->definition;
    } else {
        type(bot, FLOW_LOOT, "kill #%" PRIu64, nearest->id);
        bot->fought = true;
        bot->wakes_at += SECONDS(2);
    }
    return false;
}

bool act_make(Bot *bot, Step *step) {
    const Definition *made = step->offer.source;
    const Product *product = as_recipe(made)->success.at;
    Work work = {bot->sim->world, bot->self, made, .times = (size_t)step->count};
    const Milliseconds wait = work_free_at(&work) - bot->sim->world->now;
    if (wait > 0) {
        bot->wakes_at += wait + SECONDS(1);
        return false;
    }
    if (step->began) {
        return true;
    }
    Buffer lacking = {0};
    while (work.times > 0 && !craft_is_possible(&work, &lacking)) {
        work.times--;
    }
    buffer_free(&lacking);
    const char *reply =
        type(bot, FLOW_MATERIALS, "craft %d %s", (int)(work.times + !work.times) * product->count,
             bare_name(product->item));
    if (work.times == 0 || strstr(reply, "Which do you mean") || strstr(reply, "under way")) {
        shun(bot, made, 2 * HOUR);
        bot->sim->ledger.failures++;
    } else if (made == bot->project) {
        bot->project = NULL;
    }
    return false;
}

bool act_collect(Bot *bot, Step *step) {
    (void)step;
    type(bot, FLOW_LOOT, "collect");
    return true;
}
