#include "world/item.h"

#include "internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int32_t item_effectiveness(const Entity *item) {
    const int32_t own = item->item.effectiveness;
    return own == AS_DEFINED ? as_item(item->definition)->effectiveness : own;
}

void item_set_effectiveness(World *world, Entity *item, int32_t effectiveness) {
    item->item.effectiveness = effectiveness;
    changes_mark(world, item, MARK_NOW);
}

void item_set_owner(World *world, Entity *item, const char *owner) {
    free(item->item.owner);
    item->item.owner = memory_copy_text(owner);
    changes_mark(world, item, MARK_NOW);
}

static json_t *parse_attribute(const Attribute *attribute, const char *typed, Error *error) {
    if (attribute->type == ATTRIBUTE_TEXT) {
        return json_string(typed);
    }
    if (attribute->type != ATTRIBUTE_NUMBER && attribute->type != ATTRIBUTE_FLAG) {
        error_set(error, "only a number, a flag or a text can differ from item to item");
        return NULL;
    }
    const bool flag = attribute->type == ATTRIBUTE_FLAG;
    json_t *json = json_loads(typed, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (flag ? json_is_boolean(json)
             : json_is_real(json) && fabs(json_real_value(json)) <= FORMULA_MAXIMUM) {
        return json;
    }
    json_decref(json);
    error_set(error, "%s takes %s", attribute->key, flag ? "true or false" : "a number");
    return NULL;
}

bool item_set_attribute(World *world, Entity *item, const char *name, const char *typed,
                        Error *error) {
    const Item *defined = as_item(item->definition);
    const Attribute *attribute = attributes_find(&defined->thing.attributes, name);
    if (!attribute) {
        return error_set(error, "%s has no attribute '%s'", entity_name(item), name);
    }
    if (!defined->is_mutable) {
        return error_set(error, "%s is not of a mutable type", entity_name(item));
    }
    json_t *value = parse_attribute(attribute, typed, error);
    if (!value) {
        return false;
    }
    if (!item->item.attributes) {
        item->item.attributes = json_object();
    }
    json_object_set_new(item->item.attributes, attribute->key, value);
    changes_mark(world, item, MARK_NOW);
    return true;
}

void item_variables(const Entity *item, Variables *variables) {
    const Item *defined = as_item(item->definition);
    const Attributes *attributes = &defined->thing.attributes;
    variables->values[VARIABLE_EFFECTIVENESS] = item_effectiveness(item);
    variables->values[VARIABLE_WEIGHT] = defined->weight;
    if (item->item.attributes || item_effectiveness(item) != defined->effectiveness) {
        attributes_evaluate(attributes, item->item.attributes, variables);
        return;
    }
    for (size_t i = 0; i < attributes->count; i++) {
        variables->values[VARIABLE_COUNT + i] = attributes->at[i].number;
    }
}

static int compare_texts(const char *one, const char *other) {
    return strcmp(one ? one : "", other ? other : "");
}

static int compare_attributes(const json_t *one, const json_t *other) {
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

static int compare_items(const Entity *a, const Entity *b) {
    int order = definition_compare(a->definition, b->definition);
    order = order ? order : item_effectiveness(a) - item_effectiveness(b);
    order = order ? order : compare_texts(a->item.owner, b->item.owner);
    return order ? order : compare_attributes(a->item.attributes, b->item.attributes);
}

static int by_place(const void *one, const void *other) {
    return ((const Stack *)one)->place < ((const Stack *)other)->place ? -1 : 1;
}

static int by_likeness(const void *one, const void *other) {
    const int order = compare_items(((const Stack *)one)->first, ((const Stack *)other)->first);
    return order ? order : by_place(one, other);
}

Stack *item_stacks(Entity *const *items) {
    Stack *stacks = NULL;
    for (size_t i = 0; i < arrlenu(items); i++) {
        arrput(stacks, ((Stack){items[i], 1, i}));
    }
    ARRAY_SORT(stacks, by_likeness);
    size_t count = 0;
    EACH_IN (single, stacks) {
        if (count > 0 && compare_items(stacks[count - 1].first, single->first) == 0) {
            stacks[count - 1].count++;
        } else {
            stacks[count++] = *single;
        }
    }
    ARRAY_TRUNCATE(stacks, count);
    ARRAY_SORT(stacks, by_place);
    return stacks;
}

Entity **items_held(const Entity *holder) {
    Entity **items = NULL;
    EACH_HELD (item, holder->items) {
        if (!entity_is_dormant(item)) {
            arrput(items, item);
        }
    }
    return items;
}
