// What goods would fetch.
#include "sim.h"

#include "features/mail/bid.h"
#include "features/mail/note.h"
#include "features/shops/fields.h"
#include "features/shops/glut.h"
#include "features/shops/price.h"
#include "world/rooms/room.h"

#include <math.h>

static double quoted(const Sim *sim, const Definition *room, const Definition *item, int quality) {
    const Content *content = sim->world->content;
    const Shop *shop = as_shop(room_shop(room));
    if (!definition_is_any(item, shop->buys)) {
        return 0;
    }
    Variables customer;
    model_character(content, 1, &customer);
    const Quote quote = price_quote(content, shop, &customer, item,
                                    quality > 0 ? quality : as_item(item)->effectiveness);
    return quote.priced ? (double)money_in_smallest(content, &quote.payment) : 0;
}

double shop_pays(const Bot *bot, const Definition *room, const Definition *item, int quality,
                 double count) {
    const World *world = bot->sim->world;
    const double each = is_shunned(bot, room) ? 0 : quoted(bot->sim, room, item, quality);
    const Entity *shop = each > 0 ? room_find(world, room) : NULL;
    const double recent = (shop ? glut_of(world, shop, item) : 0) + count / 2;
    return each > 0 ? count * each * glut_percentage(world->content, room_shop(room), recent) / 100
                    : 0;
}

double usual_payment(const Sim *sim, const Definition *item, int quality) {
    double best = 0;
    EACH_IN (room, sim->atlas.shops) {
        best = fmax(best, quoted(sim, *room, item, quality));
    }
    return best;
}

double note_price(const Sim *sim, const Entity *note) {
    const Money price = {{as_note(note)->price}, 1};
    return (double)money_in_smallest(sim->world->content, &price);
}

// What a guild may pay for a few, by the chance that its order is on offer.
static double guild_hope(const Bot *bot, const Definition *item, int quality, double count) {
    double best = 0;
    EACH_IN (site, bot->sim->atlas.books) {
        const OrderBook *book = as_order_book(site->what);
        EACH (order, book->orders) {
            const Ingredient *wants = order->wants.at;
            if (order->wants.count > 1 || !definition_is(item, wants->wanted) ||
                wants->count > count || wants->effectiveness > quality ||
                is_shunned(bot, site->what)) {
                continue;
            }
            EACH (reward, order->rewards) {
                const int64_t money =
                    reward->money ? money_in_smallest(bot->sim->world->content, reward->money) : 0;
                best = fmax(best, (double)money * book->offers / (double)book->orders.count);
            }
        }
    }
    return best;
}

// At the best shop that it can reach, and with what orders would add to that.
double goods_worth(const Bot *bot, const Definition *item, int quality, double count) {
    const Sim *sim = bot->sim;
    double worth = 0;
    EACH_IN (room, sim->atlas.shops) {
        if (route_seconds(bot, *room) < FAR) {
            worth = fmax(worth, shop_pays(bot, *room, item, quality, count));
        }
    }
    if (bot->trade == LOOPER) {
        return worth;
    }
    const double each = worth / count;
    worth += bot->trade == MAKER ? guild_hope(bot, item, quality, count) : 0;
    EACH_HELD (note, entity_held(room_entity(sim->world, sim->atlas.market), &entity_type_note)) {
        const Wanted *wanted = as_note(note)->kind == NOTE_BID ? wanted_by(note) : NULL;
        if (wanted && definition_is(item, wanted->item) &&
            (quality == 0 || quality >= wanted->least) && !note_is_by(note, bot->self)) {
            const double sold = fmin(count, wanted->count);
            worth += sold * fmax(0, note_price(sim, note) - each);
            count -= sold;
        }
    }
    return worth;
}
