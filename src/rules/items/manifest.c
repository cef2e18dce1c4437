#include "rules/items/manifest.h"

#include "content/kinds/item.h"
#include "rules/sight/sight.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

void manifest_add_money(const Money *money, int indent, Buffer *out) {
    if (money->count > 0) {
        buffer_printf(out, "%*s", indent, "");
        sentence_add(out, "$1\n", arg_money(money));
    }
}

// Adds all that sets one item apart from another of its definition.
static void add_particulars(const Entity *item, Phrases *details) {
    if (disguise_is_on(item)) {
        sentence_add(phrases_next(details), "unidentified");
        return;
    }
    const LiquidLevel level = item_liquid(item);
    sentence_add(phrases_next(details), "effectiveness $1", item_effectiveness(item));
    if (item->item.owner) {
        sentence_add(phrases_next(details), "made by $1", item->item.owner);
    }
    if (level.liquid && level.drinks < INT32_MAX) {
        sentence_add(phrases_next(details), "drinks left $1, of effectiveness $2", level.drinks,
                     level.potency);
    }
    if (as_item(item->definition)->fuel > 0) {
        sentence_add(phrases_next(details), "hours left $1", item_hours_left(item));
    }
    if (item->item.condition.charges_used > 0) {
        sentence_add(phrases_next(details), "charges used $1", item->item.condition.charges_used);
    }
    if (item_lid(item) != DOOR_OPEN) {
        buffer_add(phrases_next(details), translate(door_state_names[item_lid(item)]));
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(item->item.attributes, name, value) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        buffer_printf(phrases_next(details), "%s %s", name, text);
        free(text);
    }
}

void manifest_add_items(Entity *const *items, int indent, Buffer *out) {
    Stack *stacks = item_stacks(items);
    EACH_IN (stack, stacks) {
        const Entity *item = stack->first;
        buffer_printf(out, "%*s", indent, "");
        if (stack->count > 1) {
            buffer_printf(out, "(%zu) ", stack->count);
        }
        buffer_add(out, translated_name(item));
        sight_add_condition(item, out);
        Phrases details = {.separator = ", "};
        add_particulars(item, &details);
        sentence_add(out, ", $1\n", &details);
        for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
            Entity **inside = holding_list(item, collection);
            manifest_add_items(inside, indent + 2, out);
            manifest_add_money(holding_money(item, collection), indent + 2, out);
            arrfree(inside);
        }
    }
    arrfree(stacks);
}
