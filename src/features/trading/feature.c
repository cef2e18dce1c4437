// Two players exchanging items, creatures and money, all at once or not at all.
//
// What is offered stays with its owner until both have confirmed. A confirmation is of the trade
// exactly as that player was last shown it, down to what is inside the items. If anything has
// changed since, both are shown it again and must confirm anew.
#include "features/feature.h"
#include "base/text.h"
#include "commands/items/goods.h"
#include "features/creatures/nursery.h"
#include "features/creatures/stable.h"
#include "rules/items/manifest.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "rules/sight/buttons.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/storage/record.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>

enum { OFFER_LIMIT = 1000 };

// Long enough that a confirmation already on its way is not taken for one of a lesser offer.
#define CONFIRM_DELAY SECONDS(3)

// One side of a trade.
typedef struct Offer {
    EntityId partner; // 0 when there is no trade
    EntityId *items;  // an array
    Money money;
    Digest seen;                // of the trade as this side was last shown it
    Milliseconds confirm_after; // the other has just taken something back
    bool confirmed;
} Offer;

static const StateField offer_fields[] = {
    {NULL, offsetof(Offer, items), .type = STATE_INT64, .count = STATE_ARRAY},
};

static const Component offer_component = {NULL, STATE_TABLE(Offer, offer_fields)};

static Offer *offer_of(Entity *character) {
    assert(character && is_character(character));
    return component_use(character, &offer_component);
}

// Returns whom a character is trading with; NULL if nobody, or if the trade is only proposed.
static Entity *partner_of(const World *world, Entity *character) {
    Entity *other = entity_find(world, offer_of(character)->partner);
    return other && offer_of(other)->partner == character->id ? other : NULL;
}

// Whether what a side offered is still an item in their hands, or an idle creature of theirs.
static bool is_available(const Entity *entity, const Entity *side) {
    return entity && entity->holder == side && !entity_is_dormant(entity) &&
           (is_item(entity) ? entity->item.collection == COLLECTION_CARRIED
                            : stable_is_idle(entity));
}

// Returns an array, for the caller to free, of the items or the creatures that a side has on offer.
static Entity **offered(const World *world, Entity *side, const EntityType *type) {
    Entity **entities = NULL;
    EACH_IN (id, offer_of(side)->items) {
        Entity *entity = entity_find(world, *id);
        if (is_available(entity, side) && entity->kind == type) {
            arrput(entities, entity);
        }
    }
    return entities;
}

static void add_fingerprint(const Entity *item, Buffer *out) {
    Buffer scratch = {0};
    const Record record = record_of(item, &scratch);
    buffer_printf(out, "%" PRIu64 "%s(", record.id, buffer_text(&scratch));
    buffer_free(&scratch);
    EACH_ITEM (inner, item) {
        add_fingerprint(inner, out);
    }
    buffer_add_byte(out, ')');
}

// Returns a digest of the whole trade, as one side sees it.
static Digest fingerprint(const World *world, Entity *side) {
    Entity *const sides[] = {side, partner_of(world, side)};
    Buffer text = {0};
    EACH_OF (each, sides, COUNT_OF(sides)) {
        EACH_IN (id, offer_of(*each)->items) {
            const Entity *entity = entity_find(world, *id);
            if (is_available(entity, *each)) {
                add_fingerprint(entity, &text);
            }
        }
        money_describe(&offer_of(*each)->money, true, &text);
    }
    const Digest digest = digest_of_text(buffer_text(&text));
    buffer_free(&text);
    return digest;
}

static bool has_seen_trade(const World *world, Entity *side) {
    const Digest now = fingerprint(world, side);
    return digest_equal(&now, &offer_of(side)->seen);
}

static void add_side(const World *world, Entity *side, const Entity *reader, Buffer *out) {
    Entity **items = offered(world, side, ENTITY_ITEM);
    Entity **creatures = offered(world, side, ENTITY_CREATURE);
    const Offer *offer = offer_of(side);
    const bool empty = !items && !creatures && offer->money.count == 0;
    const char *heading = empty ? N_("$n offer$(s) nothing.\n") : N_("$n offer$(s):\n");
    message_compose(&(Message){heading, .actor = side}, reader, out);
    manifest_add_items(items, 2, out);
    EACH_IN (creature, creatures) {
        buffer_add(out, "  ");
        stable_add_summary(*creature, out);
        buffer_add_byte(out, '\n');
    }
    arrfree(creatures);
    manifest_add_money(&offer->money, 2, out);
    arrfree(items);
}

static void trade_show(World *world, Entity *actor) {
    Language *former = language_use(language_of(actor));
    Offer *offer = offer_of(actor);
    const Digest now = fingerprint(world, actor);
    offer->confirmed = offer->confirmed && digest_equal(&now, &offer->seen);
    offer->seen = now;
    Buffer screen = {0};
    add_side(world, actor, actor, &screen);
    add_side(world, partner_of(world, actor), actor, &screen);
    buffer_add(&screen,
               offer->confirmed
                   ? translate("You have confirmed this.")
                   : translate("Type 'trade add THINGS', 'trade confirm' or 'trade cancel'."));
    notify_screen(actor, &screen);
    language_use(former);
}

// Takes back both sides' confirmations, and shows them the trade again.
static void reset_confirmations(World *world, Entity *actor) {
    Entity *partner = partner_of(world, actor);
    offer_of(actor)->confirmed = offer_of(partner)->confirmed = false;
    trade_show(world, actor);
    trade_show(world, partner);
}

// Sets whom a side trades with, or proposes to. Both have buttons for that.
static void set_partner(World *world, Entity *side, EntityId partner) {
    const Entity *concerned[] = {side, entity_find(world, offer_of(side)->partner),
                                 entity_find(world, partner)};
    EACH_OF (each, concerned, COUNT_OF(concerned)) {
        if (*each) {
            being_tell_client(*each, CHANGE_SURROUNDINGS);
        }
    }
    offer_of(side)->partner = partner;
}

static void clear(World *world, Entity *side) {
    set_partner(world, side, 0);
    arrfree(offer_of(side)->items);
    *offer_of(side) = (Offer){0};
}

// Ends any trade or proposal of a being's, and tells both sides.
static void trade_end(World *world, Entity *being) {
    if (!is_character(being) || !offer_of(being)->partner) {
        return;
    }
    Entity *partner = partner_of(world, being);
    if (partner) {
        message_to_pair(
            &(Message){N_("The trade between $n and $N is off. Nothing has changed hands."),
                       .actor = being, .target = partner});
        clear(world, partner);
    } else {
        notify(being, "You no longer propose a trade.");
    }
    clear(world, being);
}

// Proposes a trade, or takes up one that the other has proposed.
static void trade_begin(World *world, Entity *actor, Entity *other) {
    if (other == actor || !is_character(other) || !other->being.character->listener ||
        other->being.posture == POSTURE_SLEEPING) {
        notify(actor, "You can only trade with another player, who is awake and connected.");
        return;
    }
    if (!message_is_heeded(other, actor)) {
        return;
    }
    if (actor->being.foe || other->being.foe) {
        notify(actor, "There is no trading in the middle of a fight.");
    } else if (!can_know_of(other, actor)) {
        notify(actor, "$1 can't see you, and so can't trade with you.", arg_name(other));
    } else if (partner_of(world, actor)) {
        notify(actor, "You are already trading; 'trade cancel' ends that.");
    } else if (partner_of(world, other)) {
        notify(actor, "$1 is trading with someone else.", arg_name(other));
    } else {
        set_partner(world, actor, other->id);
        if (partner_of(world, actor)) {
            message_to_pair(
                &(Message){N_("$n agree$(s) to trade with $N."), .actor = actor, .target = other});
            reset_confirmations(world, actor);
        } else {
            notify(actor, "You propose a trade to $1.", arg_name(other));
            notify(other, "$1 proposes a trade. Type 'trade $1' to begin.", arg_name(actor));
        }
    }
}

// Adds goods to the actor's side, or takes them back. A creature can be among the `items`.
static void trade_change(World *world, Entity *actor, const Goods *goods, bool adding) {
    Offer *offer = offer_of(actor);
    const bool lessened = !adding || !has_seen_trade(world, partner_of(world, actor));
    Money money = offer->money;
    const bool sound =
        adding ? money_add(&money, &goods->money, 1) &&
                     money_times_affordable(holding_money(actor, COLLECTION_CARRIED), &money) > 0
               : money_pay(world->content, &money, &goods->money);
    if (!sound) {
        notify(actor,
               adding ? N_("You don't have that much.") : N_("You haven't offered that much."));
        return;
    }
    if (adding && arrlenu(offer->items) + arrlenu(goods->items) > OFFER_LIMIT) {
        notify(actor, "You can't offer more than $1 items at once.", OFFER_LIMIT);
        return;
    }
    if (lessened) {
        offer_of(partner_of(world, actor))->confirm_after = world->now + CONFIRM_DELAY;
    }
    offer->money = money;
    EACH_IN (item, goods->items) {
        ARRAY_REMOVE(offer->items, (*item)->id);
        if (adding) {
            arrput(offer->items, (*item)->id);
        }
    }
    message_to_pair(&(Message){N_("$n change$(s) the offer."), .actor = actor,
                               .target = partner_of(world, actor)});
    reset_confirmations(world, actor);
}

static void plan_side(Transfer *transfer, Entity *from, Entity *to) {
    Entity **items = offered(transfer->world, from, ENTITY_ITEM);
    EACH_IN (item, items) {
        transfer_move(transfer, *item, (Place){.holder = to});
    }
    transfer_take_money(transfer, (Place){.holder = from}, &offer_of(from)->money);
    arrfree(items);
}

// Does all of the trade; or nothing, and tells the reader why, in their language.
static bool swap_offers(World *world, Entity *actor, Entity *partner, const Entity *reader) {
    Language *former = language_use(language_of(reader));
    // With no actor, a refusal names whom it is about, and suits both readers.
    Transfer transfer = {.world = world};
    plan_side(&transfer, actor, partner);
    plan_side(&transfer, partner, actor);
    transfer_give_money(&transfer, (Place){.holder = partner}, &offer_of(actor)->money);
    transfer_give_money(&transfer, (Place){.holder = actor}, &offer_of(partner)->money);
    Entity *const sides[] = {actor, partner};
    Entity **creatures[] = {offered(world, actor, ENTITY_CREATURE),
                            offered(world, partner, ENTITY_CREATURE)};
    bool fits = true;
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const int64_t gain = (int64_t)arrlenu(creatures[!side]) - (int64_t)arrlenu(creatures[side]);
        if (gain > 0 && gain > stable_vacancies(world, sides[side])) {
            fits = error_sentence(&transfer.refusal, "$1's stable has no room.",
                                  arg_name(sides[side]));
        }
    }
    const bool done = fits && transfer_apply(&transfer);
    for (size_t side = 0; done && side < COUNT_OF(sides); side++) {
        EACH_IN (creature, creatures[side]) {
            entity_give(world, *creature, sides[!side]);
            nursery_schedule(world, sides[side]);
        }
    }
    language_use(former);
    if (!done) {
        message_to(reader, &(Message){N_("$t Nothing has changed hands."), actor, partner,
                                      .text = transfer.refusal.text});
    }
    arrfree(creatures[0]);
    arrfree(creatures[1]);
    transfer_free(&transfer);
    return done;
}

static void exchange(World *world, Entity *actor, Entity *partner) {
    const Event event = {EVENT_TRADE, actor, partner, .room = actor->holder};
    if (!event_is_allowed(world, &event)) {
        message_to_pair(
            &(Message){N_("Nothing has changed hands."), .actor = actor, .target = partner});
        reset_confirmations(world, actor);
    } else if (!swap_offers(world, actor, partner, actor)) {
        // Nothing has changed, so this is refused in the same way, in the partner's language.
        swap_offers(world, actor, partner, partner);
        reset_confirmations(world, actor);
    } else {
        message_to_room(actor->holder, &(Message){N_("$n complete$(s) a trade with $N."),
                                                  .actor = actor, .target = partner});
        clear(world, actor);
        clear(world, partner);
        event_happened(world, &event);
    }
}

static void trade_confirm(World *world, Entity *actor) {
    Entity *partner = partner_of(world, actor);
    if (!has_seen_trade(world, actor) || !has_seen_trade(world, partner)) {
        offer_of(actor)->confirm_after = offer_of(partner)->confirm_after =
            world->now + CONFIRM_DELAY;
        message_to_pair(
            &(Message){N_("What is on offer has changed. Look again before you confirm."),
                       .actor = actor, .target = partner});
        reset_confirmations(world, actor);
    } else if (world->now < offer_of(actor)->confirm_after) {
        notify(actor, "The offer has only just changed. Read it, and confirm again in a moment.");
    } else if (offer_of(partner)->confirmed) {
        exchange(world, actor, partner);
    } else {
        offer_of(actor)->confirmed = true;
        message_to_pair(&(Message){N_("$n confirm$(s) the trade, and wait$(s) for $N."),
                                   .actor = actor, .target = partner});
    }
}

// A creature needs the word "creature" before it only if the text could mean items or money.
static void change_offer(const Call *call, const char *text, bool adding) {
    const bool stated = word_after(text, "creature");
    Entity *creature = NULL;
    if (stated) {
        creature = creature_find(call, word_after(text, "creature"));
    } else if (!isdigit((unsigned char)*text) && !target_fit(call, text, SCOPE_CARRIED) &&
               !currency_named(call->world->content, text)) {
        creature = creature_named(call->actor, text);
    }
    Goods goods = {0};
    if (creature && (!adding || stable_requires_idle(call->world, creature))) {
        arrput(goods.items, creature);
    }
    if (goods.items ||
        (!creature && !stated && goods_find(call, text, (Place){.holder = call->actor}, &goods))) {
        trade_change(call->world, call->actor, &goods, adding);
    }
    arrfree(goods.items);
}

static void trade(const Call *call) {
    // From CONFIRM on, a verb takes nothing after it.
    enum { ADD, OFFER, REMOVE, CONFIRM, ACCEPT, CANCEL };
    static const char *const verbs[] = {TYPED_("add"),
                                        TYPED_("offer"),
                                        TYPED_("remove"),
                                        TYPED_("confirm"),
                                        TYPED_("accept"),
                                        TYPED_("cancel"),
                                        NULL};
    const char *rest = NULL;
    const int verb = command_take_verb(call, verbs, &rest);
    if (verb < 0 && *rest) {
        rest = word_skip(rest, "with");
        Entity *other =
            target_find_one(call, text_skip_spaces(rest), SCOPE_BEINGS, target_is_player);
        if (other) {
            trade_begin(call->world, call->actor, other);
        }
    } else if (verb >= 0 && (verb >= CONFIRM) == (*rest != '\0')) {
        command_show_usage(call);
    } else if (verb == CANCEL && offer_of(call->actor)->partner) {
        trade_end(call->world, call->actor);
    } else if (!partner_of(call->world, call->actor)) {
        notify(call->actor, "You aren't trading. It begins when each of two has typed 'trade' and "
                            "the other's name.");
    } else if (verb < 0) {
        trade_show(call->world, call->actor);
    } else if (verb >= CONFIRM) {
        trade_confirm(call->world, call->actor);
    } else {
        change_offer(call, rest, verb != REMOVE);
    }
}

static const Command command_trade = {
    .name = "trade",
    .usage = "[PLAYER | add THINGS | add creature NAME | remove THINGS | confirm | cancel]",
    .summary = N_("Swap items, creatures and money with another player: all of it moves, or none."),
    .run = trade,
};

static void add_buttons(World *world, Entity *viewer, const Entity *thing, Button **buttons) {
    if (!is_room(thing) || !is_character(viewer)) {
        return;
    }
    if (partner_of(world, viewer)) {
        buttons_add(buttons, "", N_("confirm the trade"), "trade confirm");
        buttons_add(buttons, "", N_("cancel the trade"), "trade cancel");
        return;
    }
    EACH_HELD (other, thing->beings) {
        const Offer *offer = component_of(other, &offer_component);
        if (offer->partner == viewer->id && can_see(viewer, other)) {
            Buffer label = {0};
            sentence_add(&label, "trade with $1", arg_name(other));
            buttons_add(buttons, "", label.bytes, "trade %s", entity_name(other));
            buffer_free(&label);
        }
    }
}

const Feature trading_feature = {
    .name = "trading",
    .commands = LIST_OF(const Command, &command_trade),
    .add_buttons = add_buttons,
    .leaving = trade_end,
    .interrupted = trade_end,
};
