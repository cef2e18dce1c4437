// An item is taken for a player's if it has an owner, or is not native to the dungeon.
#include "salvage.h"

#include "instance.h"
#include "rules/items/transfer.h"
#include "rules/rooms/draft.h"
#include "world/items/holding.h"
#include "world/items/item.h"

// Moves what is players' out of a holder, however deep, and returns how many items that is.
static size_t salvage_items(World *world, const Entity *holder, Entity *outside, bool sealed) {
    size_t count = 0;
    for (Entity *item = holding_next(holder, NULL), *next = NULL; item; item = next) {
        next = holding_next(holder, item);
        const bool theirs = item->item.remains ? item_is_players_corpse(item)
                                               : !item->item.native || item->item.owner;
        if (is_room(holder) && item->item.collection != COLLECTION_CARRIED) {
            continue; // what is for sale there stays
        }
        if (theirs && !(sealed && definition_is_draft(item->item.made_in))) {
            holding_move(world, item, (Place){.holder = outside});
            count++;
        } else {
            count += salvage_items(world, item, outside, sealed);
        }
    }
    return count;
}

// Puts money outside, and returns whether there was any. Its holder is about to be destroyed, so it
// is not taken from there.
static bool salvage_money(World *world, const Money *money, Entity *outside) {
    Transfer transfer = {.world = world};
    transfer_give_money(&transfer, (Place){.holder = outside}, money);
    return transfer_finish(&transfer) && money->count > 0;
}

// Coins do not say whose they were, so all are kept but for those in a chest that was never opened.
static size_t salvage_inner_money(World *world, const Entity *holder, Entity *outside) {
    size_t count = 0;
    EACH_ITEM (item, holder) {
        if (item_lid(item) != DOOR_LOCKED || item->item.condition.lid_moved) {
            count += salvage_money(world, holding_money(item, COLLECTION_CONTENTS), outside);
            count += salvage_inner_money(world, item, outside);
        }
    }
    return count;
}

// Whether a room's money is just its stock. Even where no player has stood, a mobile may have died
// with a player's.
static bool has_only_its_own_money(const World *world, const Entity *room) {
    const Site site = dungeon_site(world, room->definition->instance);
    Loot loot = site_loot(&site, instance_spot(room->definition));
    const bool own =
        !room->room.visited &&
        money_times_affordable(&loot.money, holding_money(room, COLLECTION_CARRIED)) > 0;
    loot_free(&loot);
    return own;
}

bool salvage_room(World *world, Entity *room, Entity *outside, bool sealed) {
    size_t count = salvage_items(world, room, outside, sealed);
    EACH_HELD (mobile, room->beings) {
        count += salvage_items(world, mobile, outside, sealed);
    }
    if (sealed) {
        return count > 0;
    }
    const Money *floor = holding_money(room, COLLECTION_CARRIED);
    count += salvage_inner_money(world, room, outside);
    if (floor->count > 0 && !has_only_its_own_money(world, room)) {
        count += salvage_money(world, floor, outside);
    }
    EACH_HELD (mobile, room->beings) {
        count += salvage_money(world, holding_money(mobile, COLLECTION_CARRIED), outside);
        count += salvage_inner_money(world, mobile, outside);
    }
    return count > 0;
}
