#include "world/items/item.h"

#include "content/kinds/item.h"
#include "content/kinds/state.h"
#include "features/feature.h"
#include "world/internal.h"
#include "world/items/holding.h"
#include "world/items/own_attribute.h"
#include "world/rooms/room.h"
#include "world/storage/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

int32_t item_effectiveness(const Entity *item) {
    const int32_t own = item->item.effectiveness;
    return own == AS_DEFINED ? as_item(item->definition)->effectiveness : own;
}

void item_set_effectiveness(World *world, Entity *item, int32_t effectiveness) {
    item->item.effectiveness = effectiveness;
    entity_mark(world, item, MARK_NOW);
}

void item_set_owner(World *world, Entity *item, const char *owner) {
    entity_set_text(world, item, &item->item.owner, owner);
}

void item_set_native(World *world, Entity *item) {
    item->item.native = true;
    entity_mark(world, item, MARK_NOW);
}

void item_set_remains(World *world, Entity *item, const char *whose) {
    item->item.remains = memory_copy_text(whose);
    item_change(world, item, MARK_NOW)->died_at = world->now;
}

Condition *item_change(World *world, Entity *item, Mark mark) {
    entity_mark(world, item, mark);
    return &item->item.condition;
}

bool item_has_flag(const Entity *item, uint32_t flag) {
    uint32_t flags = as_item(item->definition)->flags &
                     ~(item->item.condition.uncursed ? (uint32_t)ITEM_CURSES : 0U);
    EACH_IN (affect, item->item.affects) {
        flags |= as_state(affect->state)->item_flags;
    }
    return flags & flag;
}

bool item_can_be_lifted(const Entity *item) {
    return !item_has_flag(item, ITEM_FIXED) && !item->item.remains;
}

bool item_is_hidden(const Entity *item) {
    return item_has_flag(item, ITEM_HIDDEN) && !item->item.condition.found && item->holder &&
           is_room(item->holder) && item->item.collection == COLLECTION_CARRIED;
}

void item_set_hidden(World *world, Entity *item, bool hidden) {
    if (is_room(item->holder)) {
        item_change(world, item, MARK_NOW)->found = !hidden;
    }
}

int64_t item_weight(const Entity *item) {
    int64_t weight = as_item(item->definition)->weight;
    EACH_ITEM (inner, item) {
        weight += item_weight(inner);
    }
    return weight;
}

DoorState item_lid(const Entity *item) {
    const Lid *lid = &as_item(item->definition)->lid;
    if (lid->state == DOOR_UNSTATED) {
        return DOOR_OPEN;
    }
    const DoorState state = item->item.condition.lid_moved ? item->item.condition.lid : lid->state;
    return door_state_allowed(state, lid->state, lid->key);
}

LiquidLevel item_liquid(const Entity *item) {
    const Vessel *vessel = &as_item(item->definition)->vessel;
    const Condition *condition = &item->item.condition;
    LiquidLevel level = {vessel->liquid, vessel->capacity, item_effectiveness(item)};
    if (vessel->endless) {
        level.drinks = INT32_MAX;
    } else if (condition->filled) {
        level = (LiquidLevel){condition->liquid, MIN(condition->drinks, vessel->capacity),
                              condition->potency};
    }
    return definition_exists(level.liquid) && level.drinks > 0 ? level : (LiquidLevel){0};
}

void item_set_liquid(World *world, Entity *item, LiquidLevel level) {
    if (as_item(item->definition)->vessel.endless) {
        return;
    }
    Condition *condition = item_change(world, item, MARK_NOW);
    condition->filled = true;
    condition->liquid = level.drinks > 0 ? level.liquid : NULL;
    condition->drinks = level.drinks;
    condition->potency = level.drinks > 0 ? level.potency : 0;
}

int32_t item_hours_left(const Entity *item) {
    const int32_t fuel = as_item(item->definition)->fuel;
    return fuel == 0 ? INT32_MAX : MAX(fuel - item->item.condition.hours_burnt, 0);
}

bool item_is_shining(const Entity *item) {
    return item_has_flag(item, ITEM_LIGHT) &&
           (item_hours_left(item) == INT32_MAX ||
            (item_hours_left(item) > 0 && item->item.collection == COLLECTION_WORN));
}

int32_t item_usable_effectiveness(const Entity *item, const Entity *user) {
    int32_t effectiveness = item_effectiveness(item);
    EACH_FEATURE (feature, usable_effectiveness) {
        effectiveness = feature->usable_effectiveness(item, user, effectiveness);
    }
    return effectiveness;
}

static void set_variables(const Entity *item, int32_t effectiveness, Variables *variables) {
    const Item *defined = as_item(item->definition);
    const Attributes *attributes = &defined->thing.attributes;
    variables->values[VARIABLE_EFFECTIVENESS] = effectiveness;
    variables->values[VARIABLE_WEIGHT] = defined->weight;
    if (item->item.attributes || effectiveness != defined->effectiveness) {
        attributes_evaluate(attributes, item->item.attributes, variables);
        return;
    }
    for (size_t i = 0; i < attributes->count; i++) {
        variables->values[VARIABLE_COUNT + i] = attributes->at[i].number;
    }
}

void item_variables(const Entity *item, Variables *variables) {
    set_variables(item, item_effectiveness(item), variables);
}

void item_variables_in_use(const Entity *item, const Entity *user, Variables *variables) {
    set_variables(item, item_usable_effectiveness(item, user), variables);
}

static int compare_texts(const char *one, const char *other) {
    return strcmp(one ? one : "", other ? other : "");
}

static int compare_json(const json_t *one, const json_t *other) {
    if (one == other) {
        return 0;
    }
    char *a = json_dumps(one, JSON_SORT_KEYS);
    char *b = json_dumps(other, JSON_SORT_KEYS);
    const int order = compare_texts(a, b);
    free(a);
    free(b);
    return order;
}

static int compare_affects(const Affect *one, const Affect *other) {
    int order = (int)arrlen(one) - (int)arrlen(other);
    for (size_t i = 0; order == 0 && i < arrlenu(one); i++) {
        order = definition_compare(one[i].state, other[i].state);
        if (!order) {
            order = one[i].potency - other[i].potency;
        }
        if (!order) {
            order = (one[i].until > other[i].until) - (one[i].until < other[i].until);
        }
    }
    return order;
}

static int compare_components(const Entity *a, const Entity *b) {
    if (!a->components && !b->components) {
        return 0;
    }
    EACH_FEATURE (feature, compare_items) {
        const int order = feature->compare_items(a, b);
        if (order) {
            return order;
        }
    }
    return 0;
}

static const char *compartment_of(const Entity *item) {
    return item->item.collection == COLLECTION_CONTENTS ? item->item.slot : NULL;
}

static int compare_conditions(const Entity *a, const Entity *b) {
    const LiquidLevel one = item_liquid(a);
    const LiquidLevel other = item_liquid(b);
    const int64_t differences[] = {
        (int64_t)item_lid(a) - item_lid(b),
        a->item.condition.disguised - b->item.condition.disguised,
        one.liquid && other.liquid ? definition_compare(one.liquid, other.liquid) : 0,
        (int64_t)one.drinks - other.drinks,
        one.potency - other.potency,
        item_hours_left(a) - item_hours_left(b),
        a->item.condition.charges_used - b->item.condition.charges_used,
        a->item.condition.uncursed - b->item.condition.uncursed,
        a->item.condition.expires_at - b->item.condition.expires_at,
        compare_affects(a->item.affects, b->item.affects),
        compare_texts(a->item.remains, b->item.remains),
        compare_texts(compartment_of(a), compartment_of(b)),
        (a->item.condition.looted_at != 0) - (b->item.condition.looted_at != 0),
        (int64_t)(holding_is_empty(a) ? 0 : a->id) - (int64_t)(holding_is_empty(b) ? 0 : b->id),
    };
    EACH_OF (difference, differences, COUNT_OF(differences)) {
        if (*difference != 0) {
            return *difference < 0 ? -1 : 1;
        }
    }
    return 0;
}

// An order that only brings like items together.
static int compare_items(const Entity *a, const Entity *b) {
    if (a->definition != b->definition) {
        return (uintptr_t)a->definition < (uintptr_t)b->definition ? -1 : 1;
    }
    int order = item_effectiveness(a) - item_effectiveness(b);
    if (!order) {
        order = item_is_hidden(a) - item_is_hidden(b);
    }
    if (!order) {
        order = compare_texts(a->item.owner, b->item.owner);
    }
    if (!order) {
        order = compare_json(a->item.attributes, b->item.attributes);
    }
    if (!order) {
        order = compare_texts(a->own_name, b->own_name);
    }
    if (!order) {
        order = compare_texts(a->own_description, b->own_description);
    }
    if (!order) {
        order = compare_json(a->variables, b->variables);
    }
    if (!order) {
        order = own_references_compare(a, b);
    }
    if (!order) {
        order = compare_components(a, b);
    }
    return order ? order : compare_conditions(a, b);
}

bool items_stack(const Entity *one, const Entity *other) {
    return compare_items(one, other) == 0;
}

static int by_place(const void *one, const void *other) {
    return ((const Stack *)one)->place < ((const Stack *)other)->place ? -1 : 1;
}

static int by_item(const void *one, const void *other) {
    const int order = compare_items(((const Stack *)one)->first, ((const Stack *)other)->first);
    return order ? order : by_place(one, other);
}

// Joins each stack to the one before it, if they are alike.
static void join_neighbours(Stack *stacks) {
    size_t count = 0;
    EACH_IN (stack, stacks) {
        if (count > 0 && items_stack(stacks[count - 1].first, stack->first)) {
            stacks[count - 1].count += stack->count;
        } else {
            stacks[count++] = *stack;
        }
    }
    ARRAY_TRUNCATE(stacks, count);
}

Stack *item_stacks(Entity *const *items) {
    Stack *stacks = NULL;
    for (size_t i = 0; i < arrlenu(items); i++) {
        arrput(stacks, ((Stack){items[i], 1, i}));
    }
    // Like items mostly lie together already, which leaves little to sort.
    join_neighbours(stacks);
    ARRAY_SORT(stacks, by_item);
    join_neighbours(stacks);
    ARRAY_SORT(stacks, by_place);
    return stacks;
}

bool disguise_is_on(const Entity *item) {
    return is_item(item) && item->item.condition.disguised &&
           *as_item(item->definition)->disguise.noun;
}

bool item_is_players_corpse(const Entity *entity) {
    return is_item(entity) && entity->item.remains && entity->item.owner &&
           !holding_is_empty(entity);
}

bool item_has_own_name(const Entity *item) {
    EACH_IN (affect, item->item.affects) {
        if (*as_state(affect->state)->prefix) {
            return true;
        }
    }
    return item->own_name || disguise_is_on(item) || item->item.remains ||
           holding_items(item, COLLECTION_SOCKETS).first;
}
