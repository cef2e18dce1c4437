#include "rules/items/bulk_move.h"

#include "content/kinds/item.h"
#include "rules/programs/event.h"
#include "tally.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/world.h"

#include <sys/param.h>

#define FLOOR_IS_FULL N_("There is no room on the floor here for so much.")

enum { ITEMS_IN_PART = 500, PROGRAMS_IN_PART = 20 };

// Returns the event of a move. It has no actor if the item is only being moved about on one person.
static Event event_of(Entity *item, Place to, const Entity *mover) {
    Entity *source = holding_keeper(item->holder);
    Entity *destination = holding_keeper(to.holder);
    if (source == destination || (source != mover && destination != mover)) {
        return (Event){.item = item};
    }
    const EventKind kind = destination == mover   ? EVENT_GET
                           : is_room(destination) ? EVENT_DROP
                                                  : EVENT_GIVE;
    return (Event){kind, kind == EVENT_GET ? destination : source,
                   kind == EVENT_GIVE ? destination : NULL, item, .room = mover->holder};
}

size_t bulk_move_floor_space(const Entity *room) {
    return FLOOR_LIMIT - MIN(holding_items(room, COLLECTION_CARRIED).count, (size_t)FLOOR_LIMIT);
}

static size_t space_at(Place place) {
    return is_room(place.holder) ? bulk_move_floor_space(place.holder) : SIZE_MAX;
}

size_t bulk_move_part_length(World *world, Entity *const *items, Place to, const Entity *actor) {
    size_t length = 0;
    for (size_t programs = 0;
         length < MIN(arrlenu(items), (size_t)ITEMS_IN_PART) && programs < PROGRAMS_IN_PART;
         length++) {
        const Event event = event_of(items[length], to, actor);
        programs += event.actor ? event_count_programs(world, &event) : 0;
    }
    return length;
}

bool bulk_move_would_fit(World *world, Entity *const *items, Place to, const Entity *actor) {
    if (arrlenu(items) > space_at(to)) {
        return refuse(actor, FLOOR_IS_FULL);
    }
    Transfer trial = {.world = world, .actor = actor};
    EACH_IN (item, items) {
        transfer_move(&trial, *item, to);
    }
    const bool fits = !trial.refused && tally_within_limits(&trial);
    if (!fits) {
        notify(actor, "$1", trial.refusal.text);
    }
    transfer_free(&trial);
    return fits;
}

// Keeps the first serious reason for a refusal. An item being fixed in place is not serious.
static void note_refusal(BulkMove *move, const char *reason, bool serious) {
    if (!move->serious) {
        error_sentence(&move->refusal, "$1", reason);
        move->serious = serious;
    }
}

// Returns an array of the events that are then due; NULL if nothing has moved.
static Event *move_items(World *world, BulkMove *move, const Goods *goods, Place to,
                         const Entity *actor) {
    Transfer transfer = {.world = world, .actor = actor};
    Event *events = NULL;
    bool abandoned = false;
    for (size_t i = 0; i < arrlenu(goods->items) && !abandoned; i++) {
        Entity *item = goods->items[i];
        const Event event = event_of(item, to, actor);
        if (arrlenu(events) == space_at(to)) {
            note_refusal(move, FLOOR_IS_FULL, true);
            abandoned = !goods->as_fit;
        } else if (event.actor && !event_is_allowed(world, &event)) {
            abandoned = !goods->as_fit;
        } else if (!goods->as_fit) {
            transfer_move(&transfer, item, to);
            arrput(events, event);
        } else if (transfer_try_move(&transfer, item, to)) {
            arrput(events, event);
        } else {
            note_refusal(move, transfer.refusal.text, !item_has_flag(item, ITEM_FIXED));
        }
    }
    if (abandoned || !transfer_finish(&transfer)) {
        transfer_free(&transfer);
        arrfree(events);
    }
    EACH_IN (event, events) {
        arrput(move->moved, event->item->id);
    }
    return events;
}

// Raises the events of an array, and frees it.
static void raise_events(World *world, Event *events) {
    EACH_IN (event, events) {
        if (event->actor) {
            event_happened(world, event);
        }
    }
    arrfree(events);
}

bool bulk_move_part(World *world, BulkMove *move, const Goods *goods, Place to,
                    const Entity *actor) {
    Event *events = move_items(world, move, goods, to, actor);
    const bool going = events || goods->as_fit;
    raise_events(world, events);
    return going;
}

// Tells the room what has moved, leaving out what a program has destroyed since.
static void tell_moved(const World *world, const BulkMove *move, Message message) {
    Entity **moved = NULL;
    EACH_IN (id, move->moved) {
        Entity *item = entity_find(world, *id);
        if (item) {
            arrput(moved, item);
        }
    }
    carrying_tell_stacks(message, moved);
    arrfree(moved);
}

static bool move_money(World *world, const Money *money, Place from, Place to, Message message) {
    const bool given = from.holder == message.actor && is_being(to.holder) &&
                       to.holder != from.holder && to.collection == COLLECTION_CARRIED;

    const Event bribe = {EVENT_BRIBE,
                         from.holder,
                         to.holder,
                         .room = message.actor->holder,
                         .text = money_plain(money, &world->pass_texts),
                         .amount = money_in_smallest(world->content, money),
                         .money = money};
    if ((given && !event_is_allowed(world, &bribe)) ||
        !carrying_move_all(world, message.actor, &(Goods){.money = *money}, from, to)) {
        return false;
    }
    message.money = money;
    message_to_room(message.actor->holder, &message);
    if (given) {
        event_happened(world, &bribe);
    }
    return true;
}

bool bulk_move_finish(World *world, BulkMove *move, const Goods *goods, Place from, Place to,
                      Message message) {
    Event *events = move_items(world, move, goods, to, message.actor);
    tell_moved(world, move, message);
    raise_events(world, events);
    if (move->serious || (!move->moved && goods->money.count == 0)) {
        notify(message.actor, "$1", move->refusal.text);
    }
    return goods->money.count > 0 && move_money(world, &goods->money, from, to, message);
}

void bulk_move_free(BulkMove *move) {
    arrfree(move->moved);
}
