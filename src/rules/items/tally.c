#include "tally.h"

#include "content/kinds/item.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/world.h"

#include <string.h>

typedef enum Measure {
    MEASURE_COUNT,
    MEASURE_SLOT,
    MEASURE_WEIGHT,
    MEASURE_KIND,
    MEASURE_HELD
} Measure;

typedef struct Tally {
    Measure measure;
    Place place;
    const Definition *definition; // MEASURE_HELD's; or MEASURE_KIND's, which may be a type
    int64_t now;
    int64_t change;
    int64_t least;
    int64_t most;
    const char *latest; // the name of the item last booked
} Tally;

static bool is_same_slot(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static int64_t evaluate_limit(const World *world, const Entity *holder, const Formula *formula) {
    if (!formula) {
        return INT32_MAX;
    }
    Variables variables = {{0}};
    if (is_item(holder)) {
        item_variables(holder, &variables);
    } else if (is_being(holder)) {
        being_variables(world, holder, &variables);
    }
    return variables_evaluate(&variables, formula, NULL, 0, INT32_MAX);
}

int64_t transfer_load(const Entity *holder, Collection collection) {
    int64_t load = collection == COLLECTION_CARRIED ? transfer_load(holder, COLLECTION_WORN) : 0;
    EACH_HELD (item, holding_items(holder, collection)) {
        load += item_weight(item);
    }
    return load;
}

int64_t transfer_load_limit(const World *world, const Entity *holder, Collection collection) {
    const Limits *limits = holding_limits(world->content, holder, collection);
    return evaluate_limit(world, holder, limits ? limits->weight : NULL);
}

static int64_t count_held(const Entity *holder, const Definition *definition) {
    int64_t count = 0;
    EACH_ITEM (item, holder) {
        count += (item->definition == definition) + count_held(item, definition);
    }
    return count;
}

// Counts or weighs what is in a place, or just what is of a definition.
static int64_t total_in(Place place, const Definition *definition, bool weighed) {
    int64_t total = 0;
    EACH_HELD (item, holding_items(place.holder, place.collection)) {
        if ((place.collection != COLLECTION_CONTENTS ||
             is_same_slot(item->item.slot, place.slot)) &&
            (!definition || definition_is(item->definition, definition))) {
            total += weighed ? item_weight(item) : 1;
        }
    }
    return total;
}

// Fills in how things stand, and the limits.
static void measure(const World *world, Tally *tally) {
    const Entity *holder = tally->place.holder;
    const Collection collection = tally->place.collection;
    const Limits *limits = holding_place_limits(world->content, tally->place);
    const bool divided = collection == COLLECTION_CONTENTS && is_item(holder) &&
                         as_item(holder->definition)->collections.count > 1;
    switch (tally->measure) {
    case MEASURE_COUNT:
        tally->most = evaluate_limit(world, holder, limits ? limits->count : NULL);
        tally->now = divided ? total_in(tally->place, NULL, false)
                             : (int64_t)holding_items(holder, collection).count;
        break;
    case MEASURE_SLOT:
        tally->most = 1;
        tally->now = holding_in_slot(holder, collection, tally->place.slot) != NULL;
        break;
    case MEASURE_WEIGHT:
        tally->most = evaluate_limit(world, holder, limits ? limits->weight : NULL);
        if (tally->most < INT32_MAX) {
            tally->now =
                divided ? total_in(tally->place, NULL, true) : transfer_load(holder, collection);
        }
        break;
    case MEASURE_KIND:
        tally->now = total_in(tally->place, tally->definition, false);
        break;
    case MEASURE_HELD:
        tally->least = as_item(tally->definition)->min_held;
        tally->most = as_item(tally->definition)->max_held;
        tally->now = count_held(holder, tally->definition);
        if (!tally->most) {
            tally->most = INT32_MAX;
        }
    }
}

static bool is_same(const Tally *one, const Tally *other) {
    return one->measure == other->measure && one->place.holder == other->place.holder &&
           one->place.collection == other->place.collection &&
           one->definition == other->definition &&
           (other->measure != MEASURE_KIND || one->most == other->most) &&
           ((other->measure != MEASURE_SLOT && other->place.collection != COLLECTION_CONTENTS) ||
            is_same_slot(one->place.slot, other->place.slot));
}

static void add(Transfer *transfer, Tally added) {
    EACH_IN (tally, transfer->tallies) {
        if (is_same(tally, &added)) {
            tally->change += added.change;
            tally->latest = added.latest;
            return;
        }
    }
    measure(transfer->world, &added);
    arrput(transfer->tallies, added);
}

static void tally_held(Transfer *transfer, Entity *character, const Definition *definition,
                       const Entity *contents_of, int sign) {
    if (as_item(definition)->min_held > 0 || as_item(definition)->max_held > 0) {
        const Place place = {.holder = character};
        const char *name = as_thing(definition)->name;
        add(transfer, (Tally){MEASURE_HELD, place, definition, .change = sign, .latest = name});
    }
    for (const Entity *inner = NULL; contents_of && (inner = holding_next(contents_of, inner));) {
        tally_held(transfer, character, inner->definition, inner, sign);
    }
}

static void tally_kinds(Transfer *transfer, const Entry *entry, int sign) {
    const Limits *limits = holding_place_limits(transfer->world->content, entry->place);
    if (!limits) {
        return;
    }
    Tally tally = {MEASURE_KIND, entry->place, entry->definition, .change = sign,
                   .latest = as_thing(entry->definition)->name};
    if (limits->each) {
        tally.most = evaluate_limit(transfer->world, entry->place.holder, limits->each);
        add(transfer, tally);
    }
    EACH (limit, limits->most) {
        if (definition_is(entry->definition, limit->subject)) {
            tally.definition = limit->subject;
            tally.most = limit->count;
            add(transfer, tally);
        }
    }
}

void tally_add(Transfer *transfer, const Entry *entry, int sign) {
    const char *name = as_thing(entry->definition)->name;
    const int64_t weight =
        entry->with_contents ? item_weight(entry->item) : as_item(entry->definition)->weight;
    Place place = entry->place;
    add(transfer, (Tally){MEASURE_COUNT, place, .change = sign, .latest = name});
    tally_kinds(transfer, entry, sign);
    if (place.slot && place.collection != COLLECTION_CONTENTS) {
        add(transfer, (Tally){MEASURE_SLOT, place, .change = sign, .latest = name});
    }
    for (;; place = holding_place(place.holder)) {
        if (place.collection == COLLECTION_WORN) {
            place.collection = COLLECTION_CARRIED;
        }
        if (weight > 0 && !transfer->ignores_weight) {
            add(transfer, (Tally){MEASURE_WEIGHT, place, .change = sign * weight, .latest = name});
        }
        if (!is_item(place.holder)) {
            break;
        }
    }
    if (is_character(place.holder)) {
        tally_held(transfer, place.holder, entry->definition,
                   entry->with_contents ? entry->item : NULL, sign);
    }
}

const char *tally_place_name(const Transfer *transfer, Place place) {
    switch (place.collection) {
    case COLLECTION_VAULT:
        return N_("your vault");
    case COLLECTION_PACK:
        return N_("the pack");
    default:
        if (is_room(place.holder)) {
            return N_("this place");
        }
        return place.holder == transfer->actor ? N_("you") : entity_name(place.holder);
    }
}

// Returns a template whose $1 is the place, $2 the item and $3 the limit.
static const char *refusal_for(const Tally *tally) {
    if (tally->measure == MEASURE_HELD) {
        return tally->change < 0 ? N_("$1 can't part with $2.")
                                 : N_("$1 can't have $2 as well: the limit is $3.");
    }
    if (tally->measure == MEASURE_KIND) {
        return N_("$1 has room for only $3 like $2.");
    }
    if (is_being(tally->place.holder) && tally->place.collection == COLLECTION_CARRIED) {
        return tally->measure == MEASURE_WEIGHT ? N_("$1 can't carry the weight of $2.")
                                                : N_("$1 can't carry so many things.");
    }
    return N_("$1 has no room for $2.");
}

bool tally_within_limits(Transfer *transfer) {
    EACH_IN (tally, transfer->tallies) {
        const int64_t after = tally->now + tally->change;
        const bool over = tally->change > 0 && tally->most < INT32_MAX && after > tally->most;
        const bool under = tally->change < 0 && tally->least > 0 && after < tally->least;
        if (over || under) {
            return error_sentence(&transfer->refusal, refusal_for(tally),
                                  tally_place_name(transfer, tally->place), tally->latest,
                                  tally->most);
        }
    }
    return true;
}
