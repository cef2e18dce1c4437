#include "rules/items/carrying.h"

#include "content/kinds/item.h"
#include "rules/items/bulk_move.h"
#include "rules/items/transfer.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <assert.h>

void carrying_tell_stacks(Message message, Entity *const *items) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        message.item = stack->first;
        message.count = stack->count;
        message_to_room(message.actor->holder, &message);
    }
    arrfree(stacks);
}

bool carrying_move(World *world, const Goods *goods, Place from, Place to, Message message) {
    BulkMove move = {0};
    const bool paid = bulk_move_finish(world, &move, goods, from, to, message);
    bulk_move_free(&move);
    return paid;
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
    Transfer transfer = {.world = world, .actor = receiver, .ignores_census = true};
    if (!transfer_try_make(&transfer, item, (Place){.holder = receiver})) {
        transfer_make(&transfer, item, (Place){.holder = receiver->holder});
    }
    transfer_apply(&transfer);
    assert(transfer.made); // a floor takes anything
    Entity *made = transfer.made[0];
    holding_note_handled(world, receiver, made);
    transfer_free(&transfer);
    return made;
}

static bool give_money(World *world, Entity *holder, const Money *money) {
    Transfer transfer = {.world = world};
    transfer_give_money(&transfer, (Place){.holder = holder}, money);
    return transfer_finish(&transfer);
}

// Indexed by whether it went into the receiver's hands.
static const char *const receipts[] = {N_("$n can't take $o, and set$(s) it down."),
                                       N_("$n get$(s) $o.")};

static void receive_items(World *world, Entity *receiver, const Definition *const *items) {
    Transfer transfer = {.world = world, .actor = receiver};
    Error refusal = {""};
    EACH_IN (item, items) {
        if (transfer_try_make(&transfer, *item, (Place){.holder = receiver})) {
            continue;
        }
        refusal = transfer.refusal;
        if (as_item(*item)->max_held == 0) {
            transfer_try_make(&transfer, *item, (Place){.holder = receiver->holder});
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
    notify(receiver, "$1", refusal.text);
    transfer_free(&transfer);
}

void carrying_receive_loot(World *world, Entity *receiver, const Loot *loot) {
    receive_items(world, receiver, loot->items);
    if (loot->money.count == 0) {
        if (!loot->items) {
            notify(receiver, "You find nothing.");
        }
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
        EACH_ITEM (inner, *item) {
            arrput(inside.items, inner);
        }
        const Money money = money_spendable(holding_money(*item, COLLECTION_CONTENTS));
        money_add(&inside.money, &money, 1);
        transfer_destroy(&transfer, *item);
    }
    const bool done = transfer_finish(&transfer);
    if (done && (inside.items || inside.money.count > 0)) {
        carrying_move(world, &inside, (Place){.holder = user->holder}, (Place){.holder = user},
                      (Message){N_("$n recover$(s) $o."), .actor = user});
    }
    arrfree(inside.items);
    return done;
}
