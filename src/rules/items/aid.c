#include "rules/items/aid.h"

#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "rules/beings/group.h"
#include "rules/beings/spam_limit.h"
#include "rules/effects/effect.h"
#include "rules/items/action.h"
#include "rules/items/liquid.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

#include <stdio.h>
#include <string.h>

enum { OFFER_SECONDS = 30, VERB_SIZE = 64 };

// What a being has been offered. It stands until it is answered or lapses, so that another cannot
// be slipped in just before the answer.
typedef struct Offer {
    EntityId giver;
    EntityId item;
    const Definition *liquid; // what the item held when it was offered
    char verb[VERB_SIZE];
    Milliseconds until;
} Offer;

static const Component offer_component = {NULL, {.size = sizeof(Offer)}};

static const Effects *effects_of(const Entity *item, const char *verb) {
    const Action *action = item_action(item->definition, verb);
    const Definition *liquid = item_liquid(item).liquid;
    if (action) {
        return &action->effects;
    }
    return liquid && strcmp(verb, "drink") == 0 ? &as_liquid(liquid)->effects : NULL;
}

static bool acts_on_body(const Effect *effect) {
    static const EffectType *const bodily[] = {&effect_heal,  &effect_damage,  &effect_mana,
                                               &effect_moves, &effect_satiate, &effect_quench,
                                               &effect_state, &effect_cure,    &effect_cleanse};
    EACH_OF (type, bodily, COUNT_OF(bodily)) {
        if (effect_type(effect) == *type) {
            return true;
        }
    }
    return false;
}

// Whether an item's action, or for "drink" its liquid, acts only on the body. An item with a
// program does not count, as the program assumes that its user is the one affected.
static bool can_aid_with(const Entity *item, const char *verb) {
    const Effects *effects = effects_of(item, verb);
    if (!effects || thing_program(item->definition, EVENT_USE, false) ||
        thing_program(item->definition, EVENT_CONSUME, false)) {
        return false;
    }
    bool bodily = false;
    EACH (effect, *effects) {
        if (!acts_on_body(effect) && !effect_type(effect)->is_words) {
            return false;
        }
        bodily = bodily || acts_on_body(effect);
    }
    return bodily;
}

static bool is_harmful_state(const Definition *state) {
    return as_state(state)->harmful ||
           as_state(state)->traits.flags &
               (TRAIT_HELPLESS | TRAIT_SILENCED | TRAIT_ROOTED | TRAIT_BLIND);
}

// What is unidentified counts as harmful, or trying it on the helpless would tell what it is.
static bool is_harmless(World *world, const Entity *item, const char *verb, Entity *receiver) {
    EffectContext context = effect_context(world, receiver, receiver, 0);
    item_variables(item, &context.variables);
    EACH (effect, *effects_of(item, verb)) {
        const EffectType *type = effect_type(effect);
        if (type == &effect_damage ||
            (type == &effect_state && is_harmful_state(effect->subject)) ||
            (type == &effect_cure && !is_harmful_state(effect->subject)) ||
            (effect->amount &&
             formula_evaluate(effect->amount, context.variables.values, NULL) < 0)) {
            return false;
        }
    }
    return !disguise_is_on(item);
}

static void administer(World *world, Entity *giver, Entity *item, const char *verb,
                       Entity *receiver) {
    if (item_action(item->definition, verb)) {
        action_perform_for(world, giver, item, verb, receiver);
    } else {
        liquid_drink(world, giver, item, receiver);
    }
}

static void add_goods(const Argument *item, Buffer *out) {
    buffer_add(out, translated_name(item->context));
    sight_add_condition(item->context, out);
}

static void ask(World *world, Entity *giver, const Entity *item, const char *verb,
                Entity *receiver) {
    Offer *offer = component_use(receiver, &offer_component);
    if (offer->until > world->now) {
        notify(giver, "$1 has yet to answer an earlier offer.", arg_name(receiver));
        return;
    }
    if (!message_is_heeded(receiver, giver) || !spam_limit_allows(world, giver, SPAM_TALK)) {
        return;
    }
    *offer = (Offer){giver->id, item->id, item_liquid(item).liquid,
                     .until = world->now + SECONDS(OFFER_SECONDS)};
    snprintf(offer->verb, sizeof offer->verb, "%s", verb);
    const Argument goods = {add_goods, .context = item};
    notify(giver, "You offer to help $1 to $2 $3, and wait for an answer.", arg_name(receiver),
           verb, goods);
    notify(receiver, "$1 offers to help you to $2 $3. Type 'yes' or 'no'.",
           arg_name_for(giver, receiver), verb, goods);
}

void aid_offer(World *world, Entity *giver, Entity *item, const char *verb, Entity *receiver) {
    if (!can_aid_with(item, verb)) {
        notify(giver, "You can't $1 $2 for someone else.", verb, arg_name(item));
    } else if (item->holder != giver) {
        notify(giver, "You have to have $1 in hand for that.", arg_name(item));
    } else if (group_leader(world, giver) == group_leader(world, receiver)) {
        administer(world, giver, item, verb, receiver);
    } else if (traits_have(receiver, TRAIT_HELPLESS)) {
        if (is_harmless(world, item, verb, receiver)) {
            administer(world, giver, item, verb, receiver);
        } else {
            notify(giver, "$1 can't agree to that, and it might do harm.", arg_name(receiver));
        }
    } else if (is_mobile(receiver)) {
        notify(giver, "$1 won't have it.", arg_name(receiver));
    } else if (!receiver->being.character->listener ||
               receiver->being.posture == POSTURE_SLEEPING) {
        notify(giver, "$1 is in no state to agree to that.", arg_name(receiver));
    } else {
        ask(world, giver, item, verb, receiver);
    }
}

bool aid_take_answer(World *world, Entity *receiver, const char *line) {
    enum { FIRST_REFUSAL = 4 };
    static const char *const answers[] = {TYPED_("yes"),    TYPED_("y"),  TYPED_("accept"),
                                          TYPED_("agree"),  TYPED_("no"), TYPED_("decline"),
                                          TYPED_("refuse"), NULL};
    const Offer *pending = component_of(receiver, &offer_component);
    const int answer = pending->until > world->now ? word_index(answers, line) : -1;
    if (answer < 0) {
        return false;
    }
    Offer *offer = component_use(receiver, &offer_component);
    offer->until = 0;
    Entity *giver = entity_find(world, offer->giver);
    Entity *item = entity_find(world, offer->item);
    if (!giver || !giver->listed || giver->holder != receiver->holder || !item ||
        item->holder != giver || !holding_is_at_hand(item) ||
        item_liquid(item).liquid != offer->liquid || !can_aid_with(item, offer->verb) ||
        giver->being.posture == POSTURE_SLEEPING || traits_have(giver, TRAIT_HELPLESS)) {
        notify(receiver, "That is no longer on offer.");
    } else if (answer >= FIRST_REFUSAL) {
        message_to_pair(&(Message){N_("$n turn$(s) down what $N offered."), .actor = receiver,
                                   .target = giver});
    } else {
        administer(world, giver, item, offer->verb, receiver);
    }
    return true;
}
