#include "match.h"

#include "content/kinds/item.h"
#include "features/shops/fields.h"
#include "flow.h"
#include "rules/items/confirm.h"
#include "workmanship.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

// An item is two nodes with one unit of capacity between them, so that it is used once. `node` is
// the first of them.
typedef struct Candidate {
    Entity *item;
    size_t node;
} Candidate;

// The condition was compiled over the attributes of what is wanted, which the item has by name.
static bool meets_condition(const Ingredient *ingredient, const Entity *item) {
    const Attributes *wanted = &as_thing(ingredient->wanted)->attributes;
    const Attributes *had = &as_thing(item->definition)->attributes;
    Variables own = {{0}};
    item_variables(item, &own);
    Variables read = own;
    for (size_t i = 0; i < wanted->count; i++) {
        const Attribute *attribute = attributes_find(had, wanted->at[i].key);
        read.values[VARIABLE_COUNT + i] =
            attribute ? own.values[VARIABLE_COUNT + (attribute - had->at)] : 0;
    }
    return formula_exact(ingredient->condition, read.values, NULL) != 0;
}

bool item_has_trait(const Entity *item, const Definition *trait) {
    EACH_IN (affect, item->item.affects) {
        if (affect->state == trait && affect->until == NEVER) {
            return true;
        }
    }
    return false;
}

bool ingredient_accepts(const Ingredient *ingredient, const Entity *item) {
    if (!ingredient) {
        return true;
    }
    return definition_is(item->definition, ingredient->wanted) &&
           item_effectiveness(item) >= ingredient->effectiveness &&
           (!ingredient->has || item_has_trait(item, ingredient->has)) &&
           (!ingredient->condition || meets_condition(ingredient, item));
}

static Slot *slots_of(const Recipe *recipe, size_t times, uint32_t options) {
    Slot *slots = NULL;
    if (!recipe) {
        arrput(slots, ((Slot){.unfilled = RECIPE_ITEM_LIMIT}));
        return slots;
    }
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (ingredient, recipe->ingredients[use]) {
            arrput(slots, ((Slot){ingredient, use,
                                  (size_t)ingredient->count * (use == USE_TOOL ? 1 : times)}));
        }
    }
    for (size_t i = 0; i < MIN(recipe->optional.count, (size_t)OPTIONAL_LIMIT); i++) {
        const Ingredient *ingredient = &recipe->optional.at[i];
        if (options >> i & 1U) {
            arrput(slots, ((Slot){ingredient, USE_OPTIONAL, (size_t)ingredient->count * times}));
        }
    }
    return slots;
}

// The slots' nodes follow the sink's, in order.
static size_t slot_node(size_t slot) {
    return FLOW_SINK + 1 + slot;
}

static size_t item_node(Network *network, Candidate **candidates, const Slot *slots, Entity *item) {
    EACH_IN (known, *candidates) {
        if (known->item == item) {
            return known->node;
        }
    }
    const size_t entry = flow_add_node(network);
    const size_t outlet = flow_add_node(network);
    flow_add_edge(network, entry, outlet, 1);
    for (size_t slot = 0; slot < arrlenu(slots); slot++) {
        if (ingredient_accepts(slots[slot].ingredient, item)) {
            flow_add_edge(network, outlet, slot_node(slot), 1);
        }
    }
    arrput(*candidates, ((Candidate){item, entry}));
    return entry;
}

// No more than `typed` items are used in all, so that many for each slot are enough to choose
// from.
static void add_mention(Network *network, Candidate **candidates, const Slot *slots,
                        const Mention *mention, size_t typed) {
    const size_t node = flow_add_node(network);
    size_t *offered = memory_allocate(arrlenu(slots) * sizeof *offered);
    flow_add_edge(network, FLOW_SOURCE, node, mention->count);
    EACH_IN (item, mention->candidates) {
        bool useful = false;
        for (size_t slot = 0; slot < arrlenu(slots); slot++) {
            if (offered[slot] < typed && ingredient_accepts(slots[slot].ingredient, *item)) {
                offered[slot]++;
                useful = true;
            }
        }
        if (useful) {
            flow_add_edge(network, node, item_node(network, candidates, slots, *item), 1);
        }
    }
    free(offered);
}

static void read_flow(const Network *network, const Candidate *candidates, const Mention *mentions,
                      Match *match) {
    for (size_t i = arrlenu(mentions); i-- > 0;) {
        if (network->edges[network->nodes[FLOW_SOURCE].edges[i]].spare > 0) {
            match->unplaced = &mentions[i];
        }
    }
    EACH_IN (candidate, candidates) {
        EACH_IN (index, network->nodes[candidate->node + 1].edges) {
            const Edge *edge = &network->edges[*index];
            if (edge->to != candidate->node && edge->spare == 0) {
                Slot *slot = &match->slots[edge->to - slot_node(0)];
                slot->unfilled--;
                arrput(match->picks, ((Pick){candidate->item, slot->use, slot->ingredient}));
            }
        }
    }
}

size_t mentions_size(const Mention *mentions) {
    size_t size = 0;
    EACH_IN (mention, mentions) {
        size += mention->count;
    }
    return size;
}

Match match_find(const Mention *mentions, const Recipe *recipe, size_t times, uint32_t options) {
    Match match = {.slots = slots_of(recipe, times, options)};
    Network network = flow_network();
    Candidate *candidates = NULL;
    const size_t typed = mentions_size(mentions);
    EACH_IN (slot, match.slots) {
        flow_add_edge(&network, flow_add_node(&network), FLOW_SINK,
                      slot->use == USE_OPTIONAL ? 0 : slot->unfilled);
    }
    EACH_IN (mention, mentions) {
        add_mention(&network, &candidates, match.slots, mention, typed);
    }
    assert(network.edges);
    flow_fill(&network);
    // More flow never takes any from the sink, so what is needed stays filled.
    for (size_t i = 0; i < arrlenu(match.slots); i++) {
        if (match.slots[i].use == USE_OPTIONAL) {
            flow_add_edge(&network, slot_node(i), FLOW_SINK, match.slots[i].unfilled);
            flow_fill(&network);
        }
    }
    read_flow(&network, candidates, mentions, &match);

    flow_free(&network);
    arrfree(candidates);
    return match;
}

Match match_among(Entity **items, const Recipe *recipe, size_t times, uint32_t options) {
    size_t size = recipe_size(recipe);
    EACH (entry, recipe->optional) {
        size += options ? (size_t)entry->count : 0;
    }
    Mention *all = NULL;
    arrput(all, ((Mention){.count = size * times, .candidates = items}));
    Match match = match_find(all, recipe, times, options);
    match.unplaced = NULL;
    arrfree(all);
    arrfree(items);
    return match;
}

// Returns an item's value. It only puts items in order, so currencies of all families are added.
static double value_of(const Entity *item) {
    const Item *defined = as_item(item->definition);
    const Money price = money_spendable(item_prices(item->definition)->price);
    double value = 0;
    EACH (coins, price) {
        value += (double)coins->amount * (double)as_currency(coins->currency)->worth;
    }
    return defined->effectiveness > 0 ? value * item_effectiveness(item) / defined->effectiveness
                                      : value;
}

bool match_would_waste(const Entity *item) {
    return !holding_is_empty(item) || item_liquid(item).liquid || workmanship_is_masterwork(item);
}

// A masterwork, and what has runes, contents or a liquid in it, come last of all.
static int cheapest_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    if (match_would_waste(a) != match_would_waste(b)) {
        return match_would_waste(a) ? 1 : -1;
    }
    if (item_liquid(a).drinks != item_liquid(b).drinks) {
        return item_liquid(a).drinks < item_liquid(b).drinks ? -1 : 1;
    }
    const double dearer_by = value_of(a) - value_of(b);
    if (dearer_by != 0) {
        return dearer_by < 0 ? -1 : 1;
    }
    if (item_effectiveness(a) != item_effectiveness(b)) {
        return item_effectiveness(a) < item_effectiveness(b) ? -1 : 1;
    }
    return a->id < b->id ? -1 : 1;
}

static int best_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    const int lead = item_usable_effectiveness(b, NULL) - item_usable_effectiveness(a, NULL);
    return lead && match_would_waste(a) == match_would_waste(b) ? lead : cheapest_first(one, other);
}

void match_sort(Entity **items, bool best) {
    ARRAY_SORT(items, best ? best_first : cheapest_first);
}

Match match_carried(const Entity *being, Ingredients wanted, const Entity *spared, Entity *chosen) {
    const Recipe needs = {.ingredients = {wanted}};
    Entity **items = NULL;
    EACH_HELD (item, holding_items(being, COLLECTION_CARRIED)) {
        if (item != spared && item != chosen && recipe_entry_for(&needs, item->definition)) {
            arrput(items, item);
        }
    }
    match_sort(items, false);
    if (chosen && chosen != spared) {
        arrput(items, chosen);
        memmove(items + 1, items, (arrlenu(items) - 1) * sizeof(Entity *));
        items[0] = chosen;
    }
    return match_among(items, &needs, 1, 0);
}

size_t match_settle_options(Match *match) {
    size_t used = 0;
    EACH_IN (slot, match->slots) {
        if (slot->use != USE_OPTIONAL) {
            continue;
        }
        if (slot->unfilled == (size_t)slot->ingredient->count) {
            slot->unfilled = 0;
        } else {
            used++;
        }
    }
    return used;
}

bool match_confirm(Entity *being, const Match *match) {
    Entity **precious = NULL;
    EACH_IN (pick, match->picks) {
        if (pick->use != USE_TOOL &&
            (!holding_is_empty(pick->item) || workmanship_is_masterwork(pick->item))) {
            arrput(precious, pick->item);
        }
    }
    const bool agreed =
        !precious || confirm_loss(being, N_("That would use up $1, for good."), precious, NULL);
    arrfree(precious);
    return agreed;
}

size_t match_lacking(const Match *match) {
    size_t lacking = 0;
    EACH_IN (slot, match->slots) {
        lacking += slot->unfilled;
    }
    return lacking;
}

void match_free(Match *match) {
    arrfree(match->picks);
    arrfree(match->slots);
}
