// Giving things away, from anywhere, to where others can take them.
#include "town_services.h"

#include "commands/items/goods.h"
#include "rules/items/confirm.h"
#include "rules/items/container.h"
#include "rules/programs/event.h"
#include "rules/rooms/service.h"
#include "rules/rooms/spawn.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/rooms/room.h"

// Returns a room that takes donations: the donor's own, or else one in their area, or else any.
static const Definition *find_room(const Call *call) {
    const Definition *here = call->actor->holder->definition;
    const Definition *found = NULL;
    EACH_IN (room, content_all(call->world->content, KIND_ROOM)) {
        const bool better = !found || *room == here ||
                            (rooms_share_area(*room, here) && !rooms_share_area(found, here));
        if (better && !definition_is_draft(*room) && service_is_in(*room, SERVICE_DONATION)) {
            found = *room;
        }
    }
    return found;
}

// Donations go in the container that has the service, if one has; otherwise on the floor.
static Place place_in(Entity *room) {
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        if (as_thing(item->definition)->services & SERVICE_DONATION && container_is(item)) {
            return (Place){.holder = item, .collection = container_collection(item)};
        }
    }
    return (Place){.holder = room};
}

// What cannot be dropped cannot be donated.
static bool may_donate(const Call *call, const Goods *goods) {
    enum { MOST_AT_ONCE = 100 };
    if (arrlenu(goods->items) > MOST_AT_ONCE) {
        return refuse(call->actor, "You can donate up to $1 things at once.", MOST_AT_ONCE);
    }
    EACH_IN (item, goods->items) {
        if (!event_is_allowed(call->world, &(Event){EVENT_DROP, call->actor, .item = *item,
                                                    .room = call->actor->holder})) {
            return false;
        }
    }
    return !confirm_is_due(goods->items) ||
           confirm_loss(call->actor, N_("That gives away $1."), goods->items, &goods->money);
}

static void donate(const Call *call) {
    const Definition *definition = find_room(call);
    if (!definition || call->actor->being.character->in_draft) {
        notify(call->actor, definition ? N_("Nothing can be donated from a draft area.")
                                       : N_("This world has no place for donations."));
        return;
    }
    Entity *room = room_entity(call->world, definition);
    spawn_update_room(call->world, room);
    const Place hands = {.holder = call->actor};
    Goods goods = {0};
    const Message message = {N_("$n donate$(s) $o, to be had at $t."), call->actor,
                             .money = &goods.money, .text = entity_name(room)};
    if (goods_find(call, call->argument, hands, &goods) && may_donate(call, &goods) &&
        carrying_move_all(call->world, call->actor, &goods, hands, place_in(room))) {
        carrying_tell_stacks((Message){message.template, call->actor, .text = message.text},
                             goods.items);
        if (goods.money.count > 0) {
            message_to_room(call->actor->holder, &message);
        }
    }
    arrfree(goods.items);
}

const Command command_donate = {
    .name = "donate",
    .usage = "ITEM | AMOUNT CURRENCY",
    .summary = N_("Send something, from wherever you are, to the place where anyone may take it."),
    .run = donate,
    .peaceful = true,
};
