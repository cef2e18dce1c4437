#include "rules/carrying.h"

#include "rules/event.h"
#include "rules/transfer.h"
#include "world/item.h"

void carrying_tell_stacks(Message message, Entity *const *items) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        message.item = stack->first;
        message.count = stack->count;
        message_to_room(message.actor->holder, &message);
    }
    arrfree(stacks);
}

// It has no actor if the item is only being moved about on one person.
static Event event_of(Entity *item, Place to, const Entity *mover) {
    Entity *source = holding_keeper(item->holder);
    Entity *destination = holding_keeper(to.holder);
    if (source == destination || (source != mover && destination != mover)) {
        return (Event){.item = item};
    }
    const EventKind kind = destination == mover               ? EVENT_GET
                           : destination->kind == ENTITY_ROOM ? EVENT_DROP
                                                              : EVENT_GIVE;
    return (Event){kind, kind == EVENT_GET ? destination : source,
                   kind == EVENT_GIVE ? destination : NULL, item, .room = mover->holder};
}

static void tell_moved(World *world, Message message, const Event *events) {
    Entity **moved = NULL;
    EACH_IN (event, events) {
        arrput(moved, event->item);
    }
    carrying_tell_stacks(message, moved);
    EACH_IN (event, events) {
        if (event->actor) {
            event_happened(world, event);
        }
    }
    arrfree(moved);
}

static void move_items(World *world, const Goods *goods, Place to, Message message) {
    Transfer transfer = {.world = world, .actor = message.actor};
    Event *moved = NULL;
    Error refusal = {""};
    bool only_fixtures = true;
    EACH_IN (item, goods->items) {
        const Event event = event_of(*item, to, message.actor);
        if (event.actor && !event_is_allowed(world, &event)) {
            if (goods->as_fit) {
                continue;
            }
            transfer_free(&transfer);
            arrfree(moved);
            return;
        }
        if (!goods->as_fit) {
            transfer_move(&transfer, *item, to);
        } else if (!transfer_try_move(&transfer, *item, to)) {
            // The first reason is given; that the fixtures stay put is the least worth giving.
            if (only_fixtures) {
                refusal = transfer.refusal;
                only_fixtures = item_has_flag(*item, ITEM_FIXED);
            }
            continue;
        }
        arrput(moved, event);
    }
    if (transfer_finish(&transfer)) {
        tell_moved(world, message, moved);
    }
    if (!only_fixtures || (!moved && goods->money.count == 0)) {
        notify(message.actor, "%s", refusal.text);
    }
    arrfree(moved);
}

bool carrying_move(World *world, const Goods *goods, Place from, Place to, Message message) {
    move_items(world, goods, to, message);
    Transfer transfer = {.world = world, .actor = message.actor};
    transfer_take_money(&transfer, from, &goods->money);
    transfer_give_money(&transfer, to, &goods->money);
    if (!transfer_finish(&transfer) || goods->money.count == 0) {
        return false;
    }
    message.money = &goods->money;
    message_to_room(message.actor->holder, &message);
    return true;
}

bool carrying_move_all(World *world, const Entity *actor, const Goods *goods, Place from,
                       Place to) {
    Transfer transfer = {.world = world, .actor = actor};
    EACH_IN (item, goods->items) {
        transfer_move(&transfer, *item, to);
    }
    transfer_take_money(&transfer, from, &goods->money);
    transfer_give_money(&transfer, to, &goods->money);
    return transfer_finish(&transfer);
}

Entity *carrying_receive(World *world, Entity *receiver, const Definition *item) {
    Transfer transfer = {.world = world, .actor = receiver};
    if (!transfer_try_make(&transfer, item, (Place){.holder = receiver})) {
        transfer_make(&transfer, item, (Place){.holder = receiver->holder});
    }
    transfer_apply(&transfer);
    Entity *made = transfer.made[0];
    transfer_free(&transfer);
    return made;
}

static bool give_money(World *world, Entity *holder, const Money *money) {
    Transfer transfer = {.world = world};
    transfer_give_money(&transfer, (Place){.holder = holder}, money);
    const bool given = transfer_apply(&transfer);
    transfer_free(&transfer);
    return given;
}

// Indexed by whether it went into the receiver's hands.
static const char *const receipts[] = {"$n can't take $o, and set$(s) it down.", "$n get$(s) $o."};

static void receive_items(World *world, Entity *receiver, const Definition *const *items) {
    Transfer transfer = {.world = world, .actor = receiver};
    Error refusal = {""};
    EACH_IN (item, items) {
        if (transfer_try_make(&transfer, *item, (Place){.holder = receiver})) {
            continue;
        }
        refusal = transfer.refusal;
        if (as_item(*item)->max_held == 0) {
            transfer_make(&transfer, *item, (Place){.holder = receiver->holder});
        }
    }
    transfer_apply(&transfer);
    Entity **lists[] = {NULL, NULL};
    EACH_IN (item, transfer.made) {
        const bool in_hand = (*item)->holder == receiver;
        arrput(lists[in_hand], *item);
    }
    for (size_t in_hand = COUNT_OF(lists); in_hand-- > 0;) {
        carrying_tell_stacks((Message){receipts[in_hand], .actor = receiver}, lists[in_hand]);
        arrfree(lists[in_hand]);
    }
    notify(receiver, "%s", refusal.text);
    transfer_free(&transfer);
}

void carrying_receive_loot(World *world, Entity *receiver, const Loot *loot) {
    receive_items(world, receiver, loot->items);
    if (loot->money.count == 0) {
        notify(receiver, "%s", loot->items ? "" : "You find nothing.");
        return;
    }
    const bool in_hand = give_money(world, receiver, &loot->money);
    if (in_hand || give_money(world, receiver->holder, &loot->money)) {
        message_to_room(receiver->holder,
                        &(Message){receipts[in_hand], .actor = receiver, .money = &loot->money});
    }
}

bool carrying_use_up(World *world, Entity *user, const Goods *goods) {
    Transfer transfer = {.world = world, .actor = user, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = user}, &goods->money);
    Goods inside = {.as_fit = true};
    EACH_IN (item, goods->items) {
        EACH_ITEM(inner, *item) {
            arrput(inside.items, inner);
        }
        const Money money = money_spendable(holding_money(*item, COLLECTION_CONTENTS));
        money_add(&inside.money, &money, 1);
        transfer_destroy(&transfer, *item);
    }
    const bool done = transfer_finish(&transfer);
    if (done && (inside.items || inside.money.count > 0)) {
        carrying_move(world, &inside, (Place){.holder = user->holder}, (Place){.holder = user},
                      (Message){"$n recover$(s) $o.", .actor = user});
    }
    arrfree(inside.items);
    return done;
}
