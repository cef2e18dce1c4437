#include "rules/rooms/latch.h"

#include "rules/beings/skill.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/world.h"

typedef struct LatchRule {
    const char *verb;
    DoorState from;
    DoorState to;
    const char *otherwise[DOOR_UNSTATED]; // how it is, in each state that it cannot be worked from
} LatchRule;

static const LatchRule latch_rules[] = {
    [LATCH_OPEN] = {"open",
                    DOOR_CLOSED,
                    DOOR_OPEN,
                    {[DOOR_OPEN] = N_("already open"), [DOOR_LOCKED] = "locked"}},
    [LATCH_CLOSE] = {"close",
                     DOOR_OPEN,
                     DOOR_CLOSED,
                     {[DOOR_CLOSED] = N_("already closed"), [DOOR_LOCKED] = N_("already closed")}},
    [LATCH_LOCK] =
        {"lock",
         DOOR_CLOSED,
         DOOR_LOCKED,
         {[DOOR_OPEN] = N_("open; close it first"), [DOOR_LOCKED] = N_("already locked")}},
    [LATCH_UNLOCK] = {"unlock",
                      DOOR_LOCKED,
                      DOOR_CLOSED,
                      {[DOOR_OPEN] = N_("already open"), [DOOR_CLOSED] = N_("not locked")}},
    [LATCH_PICK] = {"pick",
                    DOOR_LOCKED,
                    DOOR_CLOSED,
                    {[DOOR_OPEN] = N_("already open"), [DOOR_CLOSED] = N_("not locked")}},
};

static bool has_key(const Entity *actor, const Definition *key) {
    EACH_ITEM (item, actor) {
        if (holding_is_at_hand(item) && definition_is(item->definition, key)) {
            return true;
        }
    }
    return false;
}

static bool can_pick(World *world, const Entity *actor, const Latch *latch) {
    const Definition *skill = world->content->rules->lockpicking;
    if (!skill_is_known(actor, skill)) {
        return refuse(actor, "You don't know how to pick locks.");
    }
    if (latch->pick == 0) {
        return refuse(actor, "The lock of $1 can't be picked.", latch->name);
    }
    const int32_t effectiveness = skill_effectiveness(world, actor, skill);
    if (effectiveness < latch->pick) {
        return refuse(actor, "That lock takes an effectiveness of $1; yours is $2.", latch->pick,
                      effectiveness);
    }
    return true;
}

bool latch_work(World *world, const Entity *actor, Latch *latch, LatchAct act) {
    const LatchRule *rule = &latch_rules[act];
    const bool needs_key = act == LATCH_LOCK || act == LATCH_UNLOCK;
    if (latch->state != rule->from) {
        return refuse(actor, "$1 is $2.", latch->name, rule->otherwise[latch->state]);
    }
    if (needs_key && !latch->key) {
        return refuse(actor, "You can find no keyhole in $1.", latch->name);
    }
    if (needs_key && !has_key(actor, latch->key)) {
        return refuse(actor, "You don't have the key to $1.", latch->name);
    }
    if (act == LATCH_PICK && !can_pick(world, actor, latch)) {
        return false;
    }
    message_to_room(actor->holder,
                    &(Message){act == LATCH_PICK ? N_("$n $v the lock of $t.") : N_("$n $v $t."),
                               .actor = actor, .verb = rule->verb, .text = latch->name});
    latch->state = rule->to;
    return true;
}
