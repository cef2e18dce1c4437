// The ways that a bot could come by things just now.
#include "sim.h"

#include "features/gathering/node.h"
#include "features/mail/note.h"
#include "world/rooms/room.h"

#include <math.h>
#include <sys/param.h>

enum { USUAL_BATCH = 12 };

// How many yields a fresh node gives in so long.
double node_goes(const Definition *node, double seconds) {
    Variables variables = {0};
    double *goes = &variables.values[VARIABLE_RECENT];
    while (seconds > 0) {
        seconds -= variables_evaluate(&variables, item_gathering(node)->seconds, NULL, 1, HOUR);
        ++*goes;
    }
    return *goes;
}

static void add_held(const Bot *bot, Offer **offers) {
    Entity **items = holding_list(bot->self, COLLECTION_CARRIED);
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const Definition *item = stack->first->definition;
        arrput(*offers, ((Offer){WAY_HELD, item, .most = carried_count(bot, item),
                                 .quality = item_effectiveness(stack->first)}));
    }
    arrfree(stacks);
    arrfree(items);
}

static void add_lots(const Bot *bot, Offer **offers) {
    const Sim *sim = bot->sim;
    EACH_HELD (note, entity_held(room_entity(sim->world, sim->atlas.market), &entity_type_note)) {
        Entity **items = holding_list(note, COLLECTION_CONTENTS);
        if (items && as_note(note)->kind == NOTE_LOT && !note_is_by(note, bot->self)) {
            arrput(*offers,
                   ((Offer){WAY_LOT, items[0]->definition, sim->atlas.market, .lot = note->id,
                            .money = note_price(sim, note), .most = (int)arrlen(items),
                            .quality = item_usable_effectiveness(items[0], NULL)}));
        }
        arrfree(items);
    }
}

static void add_nodes(const Bot *bot, Offer **offers) {
    EACH_IN (site, bot->sim->atlas.nodes) {
        if (is_shunned(bot, site->what) || is_shunned(bot, site->room) ||
            route_seconds(bot, site->room) >= FAR ||
            as_area(site->room->area)->level > bot->level) {
            continue;
        }
        const double goes = node_goes(site->what, SPELL_SECONDS);
        EACH_IN (share, site->gain.items) {
            // It does not count on luck.
            const double likely = goes * share->count;
            arrput(*offers,
                   ((Offer){WAY_NODE, share->item, site->room, site->what,
                            .seconds = SPELL_SECONDS / likely, .most = (int)(likely - sqrt(likely)),
                            .quality = as_item(share->item)->effectiveness}));
        }
    }
}

// A room that nobody has been near has yet to be stocked.
static int count_left(const Bot *bot, const Offer *ware) {
    const Entity *room = ware->way == WAY_FLOOR ? room_find(bot->sim->world, ware->room) : NULL;
    if (!room || !room->room.stocked_with) {
        return ware->most;
    }
    int count = 0;
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        count += item->definition == ware->item;
    }
    return room->room.refill_at && room->room.refill_at <= bot->sim->world->now ? ware->most
                                                                                : count;
}

Offer *offers_for(const Bot *bot) {
    Offer *offers = NULL;
    add_held(bot, &offers);
    EACH_IN (ware, bot->sim->atlas.wares) {
        if (route_seconds(bot, ware->room) < FAR && !is_shunned(bot, ware->room)) {
            Offer offer = *ware;
            offer.most = count_left(bot, ware);
            arrput(offers, offer);
        }
    }
    if (bot->trade != LOOPER) {
        add_lots(bot, &offers);
        add_nodes(bot, &offers);
    }
    return offers;
}

// What it might have by leaving an order at the market, at the price that is going.
void offers_add_orders(const Bot *bot, Offer **offers) {
    EACH_IN (item, bot->sim->atlas.got) {
        const double money =
            ceil(fmax(2, usual_payment(bot->sim, *item, 0)) * bot->sim->markups[(*item)->number]);
        if (as_item(*item)->lasts == 0) {
            arrput(*offers, ((Offer){WAY_ORDER, *item, .money = money, .most = 2 * USUAL_BATCH,
                                     .quality = as_item(*item)->effectiveness}));
        }
    }
}

const Offer *offer_cheapest(const Bot *bot, const Offer *offers, const Ingredient *wanted) {
    const Offer *best = NULL;
    double least = INFINITY;
    EACH_IN (offer, offers) {
        if (definition_is(offer->item, wanted->wanted) && offer->most >= wanted->count &&
            offer->quality >= wanted->effectiveness) {
            // A source that runs short costs a share of another outing.
            const double outing = route_seconds(bot, offer->room) +
                                  (offer->way == WAY_HELD ? 0 : SPELL_SECONDS / 10.0);
            const double cost = offer->money + bot->wage * (offer->seconds +
                                                            outing / MIN(offer->most, USUAL_BATCH));
            if (cost < least) {
                least = cost;
                best = offer;
            }
        }
    }
    return best;
}
