#include "rules/rooms/latch.h"

#include "rules/beings/skill.h"
#include "rules/programs/event.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/world.h"

typedef struct LatchRule {
    const char *verb;
    DoorState from;
    DoorState to;
} LatchRule;

static const LatchRule latch_rules[] = {
    [LATCH_OPEN] = {NC_("verb", "open"), DOOR_CLOSED, DOOR_OPEN},
    [LATCH_CLOSE] = {NC_("verb", "close"), DOOR_OPEN, DOOR_CLOSED},
    [LATCH_LOCK] = {NC_("verb", "lock"), DOOR_CLOSED, DOOR_LOCKED},
    [LATCH_UNLOCK] = {NC_("verb", "unlock"), DOOR_LOCKED, DOOR_CLOSED},
    [LATCH_PICK] = {NC_("verb", "pick"), DOOR_LOCKED, DOOR_CLOSED},
};

// Returns the template that says why an act cannot be done to a latch in this state.
static const char *refusal_for(LatchAct act, DoorState state) {
    if (act == LATCH_CLOSE) {
        return N_("$1 is already closed.");
    }
    if (state == DOOR_OPEN) {
        return act == LATCH_LOCK ? N_("$1 is open; close it first.") : N_("$1 is already open.");
    }
    if (state == DOOR_LOCKED) {
        return act == LATCH_LOCK ? N_("$1 is already locked.") : N_("$1 is locked.");
    }
    return N_("$1 is not locked.");
}

static bool has_key(const Entity *actor, const Definition *key) {
    Entity **items = holding_within_reach(actor);
    bool found = false;
    EACH_IN (item, items) {
        found = found || definition_is((*item)->definition, key);
    }
    arrfree(items);
    return found;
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

bool latch_work(World *world, Entity *actor, Latch *latch, LatchAct act) {
    const LatchRule *rule = &latch_rules[act];
    const bool needs_key = act == LATCH_LOCK || act == LATCH_UNLOCK;
    if (latch->state != rule->from) {
        return refuse(actor, refusal_for(act, latch->state), latch->name);
    }
    if (needs_key && !latch->key) {
        return refuse(actor, "You can find no keyhole in $1.", latch->name);
    }
    if (needs_key && !has_key(actor, latch->key)) {
        return refuse(actor, "You don't have the key to $1.", latch->name);
    }
    const Event event = {EVENT_DOOR,          actor,
                         .item = latch->item, .room = actor->holder,
                         .text = rule->verb,  .direction = latch->exit};
    if ((act == LATCH_PICK && !can_pick(world, actor, latch)) || !event_is_allowed(world, &event)) {
        return false;
    }
    message_to_room(actor->holder,
                    &(Message){act == LATCH_PICK ? N_("$n $v the lock of $t.") : N_("$n $v $t."),
                               .actor = actor, .verb = rule->verb, .text = latch->name});
    latch->state = rule->to;
    event_happened(world, &event);
    return true;
}
