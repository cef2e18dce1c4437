// Where things are to be had, from the definitions.
#include "sim.h"

#include "content/kinds/mobile.h"
#include "features/gathering/node.h"
#include "features/personalities/personality.h"
#include "features/shops/fields.h"
#include "features/shops/price.h"

const Definition *named(const Sim *sim, Kind kind, const char *key) {
    return content_slot(sim->world->content, kind, key);
}

bool is_a(const Sim *sim, const Definition *item, const char *type) {
    return definition_is(item, named(sim, KIND_ITEM_TYPE, type));
}

static void add_got(Atlas *atlas, const Definition *item) {
    ARRAY_REMOVE(atlas->got, item);
    arrput(atlas->got, item);
}

static void add_spawn(Sim *sim, const Definition *room, const Spawn *spawn) {
    const Content *content = sim->world->content;
    Atlas *atlas = &sim->atlas;
    Site site = {room, spawn_definition(spawn), .count = spawn->count};
    if (spawn->which == SPAWN_MOBILE) {
        const Mobile *mobile = as_mobile(site.what);
        if (!(personality_of(site.what)->habits & HABIT_PEACEFUL) &&
            !(as_room(room)->flags & ROOM_SAFE)) {
            gain_add_pool(content, &site.gain, mobile->loot, mobile->stats[STAT_LEVEL], 1);
            arrput(atlas->prey, site);
        }
    } else if (item_gathering(site.what)->seconds) {
        Variables variables;
        model_character(content, as_area(room->area)->level, &variables);
        gain_add_effects(content, &site.gain, &as_item(site.what)->actions.at->effects, &variables);
        arrput(atlas->nodes, site);
    } else if (as_item(site.what)->flags & ITEM_FIXED) {
        arrput(atlas->fixtures, site);
    } else if (!(as_item(site.what)->flags & ITEM_HIDDEN)) {
        arrput(atlas->wares,
               ((Offer){WAY_FLOOR, site.what, room, .most = spawn->count,
                        .quality = ware_effectiveness(site.what, &spawn->variation)}));
    }
    EACH_IN (share, site.gain.items) {
        add_got(atlas, share->item);
    }
}

static void add_shop(Sim *sim, const Definition *room) {
    const Content *content = sim->world->content;
    const Shop *shop = as_shop(room_shop(room));
    Variables customer;
    model_character(content, 1, &customer);
    arrput(sim->atlas.shops, room);
    EACH (ware, shop->sells) {
        const int quality = ware_effectiveness(ware->item, &ware->variation);
        const Quote quote = price_quote(content, shop, &customer, ware->item, quality);
        const double money = (double)money_in_smallest(content, &quote.charge);
        if (money > 0) {
            arrput(sim->atlas.wares, ((Offer){WAY_SHOP, ware->item, room, .money = money,
                                              .most = FAR, .quality = quality}));
        }
    }
}

static void add_book(Sim *sim, const Definition *room) {
    EACH_IN (used, room->uses) {
        if ((*used)->kind == KIND_ORDER_BOOK) {
            arrput(sim->atlas.books, ((Site){room, .what = *used}));
        }
    }
}

void atlas_draw(Sim *sim) {
    const Content *content = sim->world->content;
    sim->atlas.market = named(sim, KIND_ROOM, "saggarth:market");
    sim->atlas.street = named(sim, KIND_ROOM, "saggarth:basin_street");
    EACH_IN (room, content_all(content, KIND_ROOM)) {
        EACH (spawn, as_room(*room)->spawns) {
            add_spawn(sim, *room, spawn);
        }
        if (room_shop(*room)) {
            add_shop(sim, *room);
        }
        add_book(sim, *room);
    }
    EACH_IN (recipe, content_all(content, KIND_RECIPE)) {
        EACH (product, as_recipe(*recipe)->success) {
            add_got(&sim->atlas, product->item);
        }
    }
    EACH_IN (item, content_all(content, KIND_ITEM)) {
        while (arrlenu(sim->markups) <= (*item)->number) {
            arrput(sim->markups, 1.5);
        }
    }
}
