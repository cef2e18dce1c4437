#include "rules/carrying.h"

#include "rules/spawn.h"
#include "world/being.h"
#include "world/item.h"
#include "world/message.h"

int64_t carrying_load(const Entity *being) {
    int64_t load = 0;
    EACH_HELD (item, being->items) {
        load += as_item(item->definition)->weight;
    }
    return load;
}

int64_t carrying_limit(World *world, const Entity *being) {
    return being_evaluate(world, being, world->content->rules->carry_weight, 0, INT32_MAX);
}

// The weight that a holder can still take.
static int64_t spare(World *world, const Entity *holder) {
    return entity_is_being(holder) ? carrying_limit(world, holder) - carrying_load(holder)
                                   : INT64_MAX;
}

static bool is_fixed(const Definition *item) {
    return as_item(item)->flags & ITEM_FIXED;
}

static bool is_too_heavy(const Definition *item, int64_t room) {
    return as_item(item)->weight > 0 && as_item(item)->weight > room;
}

// Tells of each stack of the items, to the room if `aloud` and else to the actor.
static void tell_stacks(Message message, Entity *const *items, bool aloud) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        message.item = stack->first;
        message.count = stack->count;
        aloud ? message_to_room(message.actor->holder, &message)
              : message_to(message.actor, &message);
    }
    arrfree(stacks);
}

static void transfer(World *world, Entity *actor, Entity *const *items, Entity *holder,
                     const char *template) {
    Entity **moved = NULL;
    Entity **fixed = NULL;
    Entity **heavy = NULL;
    int64_t room = spare(world, holder);
    EACH_IN (item, items) {
        const Definition *definition = (*item)->definition;
        if ((*item)->holder->kind == ENTITY_ROOM && is_fixed(definition)) {
            arrput(fixed, *item);
        } else if (is_too_heavy(definition, room)) {
            arrput(heavy, *item);
        } else {
            room -= as_item(definition)->weight;
            arrput(moved, *item);
        }
    }
    // Backwards, so that they keep their order at the head of the new list.
    for (size_t i = arrlenu(moved); i-- > 0;) {
        spawn_notice_loss(world, moved[i]);
        entity_move(world, moved[i], holder, MARK_NOW);
    }
    tell_stacks((Message){template, .actor = actor, .target = holder}, moved, true);
    tell_stacks((Message){"You can't take $o.", .actor = actor}, moved ? NULL : fixed, false);
    const char *overloaded =
        holder == actor ? "You can't carry the weight of $o." : "$N can't carry the weight of $o.";
    tell_stacks((Message){overloaded, .actor = actor, .target = holder}, heavy, false);
    arrfree(moved);
    arrfree(fixed);
    arrfree(heavy);
}

void carrying_get(World *world, Entity *actor, Entity *const *items) {
    transfer(world, actor, items, actor, "$n get$(s) $o.");
}

void carrying_drop(World *world, Entity *actor, Entity *const *items) {
    transfer(world, actor, items, actor->holder, "$n drop$(s) $o.");
}

void carrying_give(World *world, Entity *actor, Entity *const *items, Entity *receiver) {
    if (receiver == actor) {
        notify(actor, "You have that already.");
    } else {
        transfer(world, actor, items, receiver, "$n give$(s) $o to $N.");
    }
}

Entity *carrying_receive(World *world, Entity *receiver, const Definition *item) {
    const bool set_down =
        is_fixed(item) || (as_item(item)->weight > 0 && is_too_heavy(item, spare(world, receiver)));
    return spawn_one(world, item, set_down ? receiver->holder : receiver);
}
