#include "rules/items/transfer.h"

#include "content/kinds/item.h"
#include "features/feature.h"
#include "rules/beings/posture.h"
#include "rules/programs/event.h"
#include "rules/rooms/spawn.h"
#include "tally.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/storage/census.h"

#include <sys/param.h>

// A move has both an item and a place, a making no item, and a destruction no place.
typedef struct Step {
    Entity *item;
    const Definition *definition;
    Place to;
} Step;

// A place's money, as it would be.
typedef struct Purse {
    Place place;
    Money money;
} Purse;

// Keeps the first reason, and is false.
#define transfer_refuse(transfer, ...) keep_reason(transfer, ARGUMENTS(__VA_ARGS__))
static bool keep_reason(Transfer *transfer, const Argument *sentence) {
    if (!transfer->refused) {
        error_write(&transfer->refusal, sentence);
    }
    transfer->refused = true;
    return false;
}

const char *transfer_objection(const Entity *actor, const Entity *item, Entity *from, Entity *to) {
    EACH_FEATURE (feature, move_objection) {
        const char *why = actor ? feature->move_objection(actor, item, from, to) : NULL;
        if (why) {
            return why;
        }
    }
    return NULL;
}

static bool is_permitted(Transfer *transfer, const Entity *item, Entity *from, Entity *to) {
    const char *why = transfer_objection(transfer->actor, item, from, to);
    if (why) {
        return transfer_refuse(transfer, why);
    }
    return true;
}

static const Limits *limits_of(const Transfer *transfer, Place place) {
    return holding_place_limits(transfer->world->content, place);
}

// How many levels of items are inside one.
static int height_of(const Entity *item) {
    int height = 0;
    EACH_ITEM (inner, item) {
        const int through = 1 + height_of(inner);
        height = MAX(height, through);
    }
    return height;
}

static bool is_bound_by_curses(const World *world, const Entity *holder) {
    return is_character(holder) || (is_mobile(holder) && being_master(world, holder));
}

static bool is_free_of_curses(Transfer *transfer, const Step *step) {
    const Entity *item = step->item;
    if (transfer->ignores_curses || !is_bound_by_curses(transfer->world, item->holder) ||
        !holding_is_at_hand(item)) {
        return true;
    }
    if (item->item.collection == COLLECTION_WORN && item_has_flag(item, ITEM_NO_REMOVE)) {
        return transfer_refuse(transfer, "$1 won't come off: it is cursed.", arg_name(item));
    }
    const bool stays = step->to.holder == item->holder && step->to.collection <= COLLECTION_WORN;
    if (!stays && item_has_flag(item, ITEM_NO_DROP)) {
        return transfer_refuse(transfer, "$1 won't be parted with: it is cursed.", arg_name(item));
    }
    return true;
}

static bool may_be_made(Transfer *transfer, const Definition *definition) {
    int64_t planned = 1;
    if (transfer->ignores_census || as_item(definition)->max_in_world == 0) {
        return true;
    }
    EACH_IN (step, transfer->steps) {
        planned += !step->item && step->definition == definition;
    }
    if (!census_allows(transfer->world, definition, planned)) {
        return transfer_refuse(transfer, "The world has as many of $1 as it can.",
                               as_thing(definition)->name);
    }
    return true;
}

static bool is_perishable(const Entity *item) {
    EACH_ITEM (inner, item) {
        if (is_perishable(inner)) {
            return true;
        }
    }
    return item->item.condition.expires_at != 0;
}

// A perishable item cannot be mailed or put on sale, as it could expire before it is collected.
static bool may_be_put_away(Transfer *transfer, const Step *step) {
    if (holding_is_put_away(step->to.holder) && is_perishable(step->item)) {
        return transfer_refuse(transfer, "$1 won't keep long enough for that.",
                               arg_name(step->item));
    }
    return true;
}

static bool has_compartments(Place place) {
    if (!is_item(place.holder) || place.collection != COLLECTION_CONTENTS) {
        return false;
    }
    EACH (limits, as_item(place.holder->definition)->collections) {
        if (limits_are_compartment(limits)) {
            return true;
        }
    }
    return false;
}

// Whether a step is allowed, so far as can be told from it alone.
static bool may_go(Transfer *transfer, const Step *step) {
    const char *name = step->item ? entity_name(step->item) : as_thing(step->definition)->name;
    const Limits *limits = limits_of(transfer, step->to);
    const bool fixed = as_item(step->definition)->flags & ITEM_FIXED && !is_room(step->to.holder) &&
                       (!step->item || is_room(step->item->holder));
    const bool stays_down = transfer->ignores_fixing && is_room(step->to.holder);
    if ((fixed && !transfer->ignores_fixing) ||
        (step->item && step->item->item.remains && !stays_down)) {
        return transfer_refuse(transfer, "You can't take $1.", name);
    }
    if (is_item(step->to.holder) && step->to.holder->item.remains &&
        (!transfer->ignores_fixing || step->to.holder->item.owner)) {
        return transfer_refuse(transfer, "Nothing can be put in a corpse.");
    }
    if (step->item && posture_occupants(step->item) > 0) {
        return transfer_refuse(transfer, "You can't move $1 while someone is $2 it.", name,
                               as_item(step->definition)->preposition);
    }
    int depth = step->item ? height_of(step->item) : 0;
    for (const Entity *outer = step->to.holder; is_item(outer); outer = outer->holder) {
        if (outer == step->item) {
            return transfer_refuse(transfer, "You can't put $1 inside itself.", name);
        }
        depth++;
    }
    if (depth > NESTING_LIMIT) {
        return transfer_refuse(transfer, "Things can't be packed more than $1 deep.",
                               NESTING_LIMIT);
    }
    if (limits ? !limits_admit(limits, step->definition) : has_compartments(step->to)) {
        return transfer_refuse(transfer, "$1 can't hold $2.", tally_place_name(transfer, step->to),
                               name);
    }
    return step->item ? is_free_of_curses(transfer, step) && may_be_put_away(transfer, step)
                      : may_be_made(transfer, step->definition);
}

static void tally_step(Transfer *transfer, const Step *step, int sign) {
    Entry entry = {step->definition, step->item, step->item && step->to.holder, step->to};
    if (step->to.holder) {
        tally_add(transfer, &entry, sign);
    }
    if (step->item && is_item(step->item)) {
        entry.place = holding_place(step->item);
        tally_add(transfer, &entry, -sign);
    }
}

// Returns the first compartment that has room for an item; or else NULL for the main contents, if
// there are any; or else one that is of the right sort, so that the refusal says that it is full.
static const char *choose_compartment(Transfer *transfer, Step step) {
    const Collections *all = &as_item(step.to.holder->definition)->collections;
    const Error refusal = transfer->refusal;
    const char *full = NULL;
    EACH (limits, *all) {
        if (limits_are_compartment(limits) && limits_admit(limits, step.definition)) {
            full = step.to.slot = limits->key;
            tally_step(transfer, &step, 1);
            const bool fits = tally_within_limits(transfer);
            tally_step(transfer, &step, -1);
            transfer->refusal = refusal;
            if (fits) {
                return limits->key;
            }
        }
    }
    return collections_find(all, COLLECTION_CONTENTS) ? NULL : full;
}

// Returns the step as it was added.
static Step add_step(Transfer *transfer, Step step) {
    if (step.to.holder && has_compartments(step.to)) {
        step.to.slot = choose_compartment(transfer, step);
    }
    if ((!step.item || is_permitted(transfer, step.item, step.item->holder, step.to.holder)) &&
        (!step.to.holder || may_go(transfer, &step))) {
        tally_step(transfer, &step, 1);
        arrput(transfer->steps, step);
    }
    return step;
}

static bool try_step(Transfer *transfer, Step step) {
    if (transfer->refused) {
        return false;
    }
    step = add_step(transfer, step);
    if (transfer->refused) {
        transfer->refused = false;
        return false;
    }
    if (tally_within_limits(transfer)) {
        return true;
    }
    tally_step(transfer, &step, -1);
    (void)arrpop(transfer->steps);
    return false;
}

void transfer_move(Transfer *transfer, Entity *item, Place to) {
    add_step(transfer, (Step){item, item->definition, to});
}

void transfer_make(Transfer *transfer, const Definition *item, Place to) {
    add_step(transfer, (Step){NULL, item, to});
}

bool transfer_try_move(Transfer *transfer, Entity *item, Place to) {
    return try_step(transfer, (Step){item, item->definition, to});
}

bool transfer_try_make(Transfer *transfer, const Definition *item, Place to) {
    return try_step(transfer, (Step){NULL, item, to});
}

void transfer_destroy(Transfer *transfer, Entity *item) {
    const Place floor = {.holder = transfer->floor ? transfer->floor : transfer->actor->holder};
    EACH_ITEM (inner, item) {
        transfer_move(transfer, inner, floor);
    }
    for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
        transfer_give_money(transfer, floor, holding_money(item, collection));
    }
    add_step(transfer, (Step){item, item->definition, {0}});
}

static Money *purse_at(Transfer *transfer, Place place) {
    EACH_IN (purse, transfer->purses) {
        if (purse->place.holder == place.holder && purse->place.collection == place.collection) {
            return &purse->money;
        }
    }
    arrput(transfer->purses, ((Purse){place, *holding_money(place.holder, place.collection)}));
    return &arrlast(transfer->purses).money;
}

void transfer_take_money(Transfer *transfer, Place from, const Money *money) {
    if (money->count == 0 || !is_permitted(transfer, NULL, from.holder, NULL)) {
        return;
    }
    const Content *content = transfer->world->content;
    Money *purse = purse_at(transfer, from);
    const Money before = *purse;
    const bool paid = money_pay(content, purse, money);
    bool exact = true;
    EACH_IN (family, content->currencies) {
        exact = exact && money_worth(purse, *family) + money_worth(money, *family) ==
                             money_worth(&before, *family);
    }
    if (paid && (exact || transfer->rounds_change)) {
        return;
    }
    const bool own = from.holder == transfer->actor && from.collection == COLLECTION_CARRIED;
    transfer_refuse(
        transfer,
        own ? (paid ? N_("you don't have the right coins for $2.") : N_("you don't have $2."))
            : (paid ? N_("$1 doesn't have the right coins for $2.") : N_("$1 doesn't have $2.")),
        tally_place_name(transfer, from), arg_money(money));
}

void transfer_give_money(Transfer *transfer, Place to, const Money *money) {
    const Limits *limits = limits_of(transfer, to);
    if (money->count == 0 || !is_permitted(transfer, NULL, NULL, to.holder)) {
        return;
    }
    if (is_item(to.holder) &&
        (to.holder->item.remains || (limits ? limits->types.count > 0 : has_compartments(to)))) {
        transfer_refuse(transfer, "$1 can't hold money.", tally_place_name(transfer, to));
    } else if (!money_add(purse_at(transfer, to), money, 1)) {
        transfer_refuse(transfer, "$1 can't hold so much money.", tally_place_name(transfer, to));
    }
}

// Rolls a purse up, and holds it against its maximums. A floor has none.
static bool settle_purse(Transfer *transfer, Purse *purse) {
    const Limits *limits = limits_of(transfer, purse->place);
    const Money *maximums = limits ? limits->maximums : NULL;
    const Money *before = holding_money(purse->place.holder, purse->place.collection);
    if (is_room(purse->place.holder)) {
        return true;
    }
    money_roll_up(transfer->world->content, &purse->money, maximums);
    EACH (coins, purse->money) {
        const int64_t most = money_maximum(maximums, coins->currency);
        if (coins->amount > most && coins->amount > money_amount(before, coins->currency)) {
            return transfer_refuse(transfer, "$1 can't hold more than $2 $3.",
                                   tally_place_name(transfer, purse->place), most,
                                   as_currency(coins->currency)->name);
        }
    }
    return true;
}

// What the actor could not pick up again is made in their hands, however much they have there.
static Place place_for_new(const Transfer *transfer, Place to) {
    if (is_room(to.holder) && transfer->actor && is_being(transfer->actor) &&
        transfer_objection(transfer->actor, transfer->actor, NULL, to.holder)) {
        return (Place){.holder = entity_find(transfer->world, transfer->actor->id)};
    }
    return to;
}

static void carry_out(Transfer *transfer) {
    World *world = transfer->world;
    EACH_IN (purse, transfer->purses) {
        holding_set_money(world, purse->place, &purse->money);
    }
    // Backwards, so that items keep their order at the head of their new list.
    for (size_t i = arrlenu(transfer->steps); i-- > 0;) {
        const Step *step = &transfer->steps[i];
        if (!step->item) {
            arrput(transfer->made,
                   holding_make(world, step->definition, place_for_new(transfer, step->to)));
            event_start_timer(world, arrlast(transfer->made));
        } else if (step->to.holder) {
            spawn_notice_loss(world, step->item);
            holding_move(world, step->item, step->to);
            event_start_timer(world, step->item);
            FEATURES_CALL(item_moved, world, step->item);
        }
    }
    EACH_IN (step, transfer->steps) {
        if (!step->to.holder) {
            spawn_destroy(world, step->item);
        }
    }
}

bool transfer_apply(Transfer *transfer) {
    if (transfer->refused || !tally_within_limits(transfer)) {
        return false;
    }
    EACH_IN (purse, transfer->purses) {
        if (!settle_purse(transfer, purse)) {
            return false;
        }
    }
    carry_out(transfer);
    return true;
}

bool transfer_finish(Transfer *transfer) {
    const bool done = transfer_apply(transfer);
    if (!done && transfer->actor) {
        notify(transfer->actor, "$1", transfer->refusal.text);
    }
    transfer_free(transfer);
    return done;
}

void transfer_free(Transfer *transfer) {
    arrfree(transfer->made);
    arrfree(transfer->steps);
    arrfree(transfer->tallies);
    arrfree(transfer->purses);
}
