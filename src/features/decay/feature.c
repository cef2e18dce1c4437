// Items that last only so long, and enchantments that wear off. Both go by the wall clock; but
// nothing is done until a player is near, or the item's holder is back in the game.
#include "features/feature.h"
#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "rules/effects/affect.h"
#include "rules/items/transfer.h"
#include "rules/rooms/spawn.h"
#include "world/items/enchantment.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/storage/component.h"

#include <sys/param.h>

static const StateField timer_fields[] = {{NULL, 0, .type = STATE_TIMER}};
static const Component timer_component = {NULL, STATE_TABLE(Timer, timer_fields)};

// Whoever has an item is told of it; and of one on the floor, the room.
static void tell(Entity *item, const char *template, const char *text) {
    const Message message = {template, .item = item, .text = text};
    if (is_room(item->holder)) {
        message_to_room(item->holder, &message);
    } else if (is_being(holding_keeper(item))) {
        message_to(holding_keeper(item), &message);
    }
}

// What was inside is left where the item was, or on the floor if that has no room.
static void expire(World *world, Entity *item, Entity *room) {
    Place place = holding_place(item);
    if (place.collection == COLLECTION_WORN || place.collection == COLLECTION_SOCKETS) {
        place = (Place){.holder = holding_keeper(item)};
    }
    tell(item, as_item(item->definition)->fades, NULL);
    Transfer saved = {.world = world, .ignores_weight = true, .ignores_curses = true};
    EACH_ITEM (inner, item) {
        transfer_try_move(&saved, inner, place);
    }
    transfer_finish(&saved);
    const Money money = money_spendable(holding_money(item, COLLECTION_CONTENTS));
    Transfer coins = {.world = world};
    transfer_take_money(&coins, (Place){.holder = item, .collection = COLLECTION_CONTENTS}, &money);
    transfer_give_money(&coins, place, &money);
    transfer_finish(&coins);

    Transfer rest = {.world = world, .floor = room, .ignores_curses = true};
    transfer_destroy(&rest, item);
    if (!transfer_finish(&rest) && holding_is_empty(item)) {
        spawn_destroy(world, item);
    }
}

static void set_timer(World *world, Entity *item);

static void expire_what_is_due(World *world, void *subject) {
    Entity *item = subject;
    Entity *room = entity_room(item);
    const Milliseconds expires_at = item->item.condition.expires_at;
    if (!room || entity_is_dormant(item) || holding_is_put_away(item)) {
        return;
    }
    if (expires_at && expires_at <= world->now) {
        expire(world, item, room);
        return;
    }
    for (size_t i = arrlenu(item->item.affects); i-- > 0;) {
        const Affect affect = item->item.affects[i];
        if (affect.until <= world->now) {
            enchantment_clear(world, item, affect.state);
            if (definition_exists(affect.state)) {
                tell(item, N_("$o is no longer $t."), as_state(affect.state)->name);
            }
        }
    }
    set_timer(world, item);
}

static void set_timer(World *world, Entity *item) {
    Milliseconds due = item->item.condition.expires_at ? item->item.condition.expires_at : NEVER;
    EACH_IN (affect, item->item.affects) {
        due = MIN(due, affect->until);
    }
    if (due != NEVER) {
        timer_set(world, component_use(item, &timer_component), MAX(due, world->now),
                  expire_what_is_due, item);
    }
}

static void happened(World *world, const Event *event) {
    if (event->kind == EVENT_CONSUME && event->item && event->actor->listed) {
        affects_rub_off(world, event->item, event->actor, event->actor);
    }
}

const Feature decay_feature = {
    .name = "decay",
    .item_woke = set_timer,
    .happened = happened,
};
