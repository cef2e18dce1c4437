#include "rules/items/container.h"

#include "content/kinds/item.h"
#include "content/kinds/pool.h"
#include "rules/items/transfer.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/instance.h"
#include "world/storage/report.h"

static bool has_collection(const Entity *item, Collection collection) {
    EACH (limits, as_item(item->definition)->collections) {
        if (collection == COLLECTION_CONTENTS && limits_are_compartment(limits)) {
            return true;
        }
    }
    // One that a builder has since made solid still gives up what it had.
    return collections_find(&as_item(item->definition)->collections, collection) ||
           holding_items(item, collection).first || holding_money(item, collection)->count > 0;
}

bool container_is(const Entity *item) {
    return is_item(item) && (has_collection(item, COLLECTION_CONTENTS) ||
                             has_collection(item, COLLECTION_AMMUNITION));
}

Collection container_collection(const Entity *item) {
    return has_collection(item, COLLECTION_CONTENTS) ? COLLECTION_CONTENTS : COLLECTION_AMMUNITION;
}

bool container_is_anothers(const Entity *actor, const Entity *item) {
    return item->item.remains && item->item.owner && !character_is_called(actor, item->item.owner);
}

void container_fill(World *world, Entity *item, const Definition *pool, int32_t level) {
    if (!definition_exists(pool)) {
        return;
    }
    const Place inside = {.holder = item, .collection = COLLECTION_CONTENTS};
    Loot loot = pool_draw(world->content, pool, level, &world->random);
    const Entity *room = entity_room(item);
    const Instance *instance =
        room && !room_is_lasting(room->definition) ? room->definition->instance : NULL;
    Transfer items = {.world = world};
    EACH_IN (each, loot.items) {
        transfer_try_make(
            &items, instance ? instance->entity->kind->rooms->substitute(instance, *each) : *each,
            inside);
    }
    Transfer money = {.world = world};
    transfer_give_money(&money, inside, &loot.money);
    transfer_finish(&items);
    if (transfer_finish(&money)) {
        report_premium(world, pool, item, &loot.money);
    }
    loot_free(&loot);
}

// Draws a container's loot, if it never has been or is due again.
static void stock(World *world, const Entity *actor, Entity *item) {
    const Item *defined = as_item(item->definition);
    const Milliseconds last = item->item.condition.looted_at;
    const bool restocks = defined->restocks > 0 &&
                          world->now >= last + SECONDS(defined->restocks) && holding_is_empty(item);
    if (definition_exists(defined->loot) && (last == 0 || restocks)) {
        container_fill(world, item, defined->loot, being_stat(world, actor, STAT_LEVEL));
        Condition *condition = item_change(world, item, MARK_NOW);
        condition->looted_at = world->now;
        condition->lid_moved = false;
    }
}

bool container_reach(World *world, const Entity *actor, Entity *item, Place *place) {
    if (!container_is(item)) {
        return refuse(actor, "$1 is not a container.", arg_name(item));
    }
    if (container_is_anothers(actor, item)) {
        return refuse(actor, "Only $1 can loot that corpse.", item->item.owner);
    }
    stock(world, actor, item);
    *place = (Place){.holder = item, .collection = container_collection(item)};
    if (item_lid(item) != DOOR_OPEN) {
        return refuse(actor, "$1 is closed.", arg_name(item));
    }
    return true;
}

bool container_work_lid(World *world, Entity *actor, Entity *item, LatchAct act) {
    const Lid *lid = &as_item(item->definition)->lid;
    if (lid->state == DOOR_UNSTATED) {
        return refuse(actor, "$1 has nothing to open or close.", arg_name(item));
    }
    stock(world, actor, item);
    Latch latch = {entity_name(item), item_lid(item), lid->key, lid->pick, .item = item};
    if (!latch_work(world, actor, &latch, act)) {
        return false;
    }
    Condition *condition = item_change(world, item, MARK_NOW);
    condition->lid_moved = true;
    condition->lid = latch.state;
    return true;
}
