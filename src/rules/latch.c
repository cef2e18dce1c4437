#include "rules/latch.h"

#include "world/holding.h"
#include "world/message.h"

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
                    {[DOOR_OPEN] = "already open", [DOOR_LOCKED] = "locked"}},
    [LATCH_CLOSE] = {"close",
                     DOOR_OPEN,
                     DOOR_CLOSED,
                     {[DOOR_CLOSED] = "already closed", [DOOR_LOCKED] = "already closed"}},
    [LATCH_LOCK] = {"lock",
                    DOOR_CLOSED,
                    DOOR_LOCKED,
                    {[DOOR_OPEN] = "open; close it first", [DOOR_LOCKED] = "already locked"}},
    [LATCH_UNLOCK] = {"unlock",
                      DOOR_LOCKED,
                      DOOR_CLOSED,
                      {[DOOR_OPEN] = "already open", [DOOR_CLOSED] = "not locked"}},
};

static bool has_key(const Entity *actor, const Definition *key) {
    EACH_ITEM(item, actor) {
        if (item->item.collection <= COLLECTION_WORN && definition_is(item->definition, key)) {
            return true;
        }
    }
    return false;
}

bool latch_work(const Entity *actor, Latch *latch, LatchAct act) {
    const LatchRule *rule = &latch_rules[act];
    const bool needs_key = rule->from == DOOR_LOCKED || rule->to == DOOR_LOCKED;
    if (latch->state != rule->from) {
        return notify(actor, "%s is %s.", latch->name, rule->otherwise[latch->state]);
    }
    if (needs_key && !latch->key) {
        return notify(actor, "You can find no keyhole in %s.", latch->name);
    }
    if (needs_key && !has_key(actor, latch->key)) {
        return notify(actor, "You don't have the key to %s.", latch->name);
    }
    message_to_room(actor->holder, &(Message){"$n $v $t.", .actor = actor, .verb = rule->verb,
                                              .text = latch->name});
    latch->state = rule->to;
    return true;
}
