#include "rules/items/manifest.h"

#include "content/kinds/item.h"
#include "rules/sight/sight.h"
#include "world/items/holding.h"
#include "world/items/item.h"

void manifest_add_money(const Money *money, int indent, Buffer *out) {
    if (money->count > 0) {
        buffer_printf(out, "%*s", indent, "");
        sentence_add(out, "$1\n", arg_money(money));
    }
}

// Appends all that sets one item apart from another of its definition.
static void add_particulars(const Entity *item, Buffer *out) {
    const LiquidLevel level = item_liquid(item);
    sight_add_condition(item, out);
    sentence_add(out, ", effectiveness $1", item_effectiveness(item));
    if (item->item.owner) {
        sentence_add(out, ", made by $1", item->item.owner);
    }
    if (level.liquid && level.drinks < INT32_MAX) {
        sentence_add(out, ", drinks left $1, of effectiveness $2", level.drinks, level.potency);
    }
    if (as_item(item->definition)->fuel > 0) {
        sentence_add(out, ", hours left $1", item_hours_left(item));
    }
    if (item->item.condition.charges_used > 0) {
        sentence_add(out, ", charges used $1", item->item.condition.charges_used);
    }
    if (item_lid(item) != DOOR_OPEN) {
        buffer_printf(out, ", %s", door_state_names[item_lid(item)]);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(item->item.attributes, name, value) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        buffer_printf(out, ", %s %s", name, text);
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
        buffer_add(out, entity_name(item));
        add_particulars(item, out);
        buffer_add_byte(out, '\n');
        for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
            Entity **inside = holding_list(item, collection);
            manifest_add_items(inside, indent + 2, out);
            manifest_add_money(holding_money(item, collection), indent + 2, out);
            arrfree(inside);
        }
    }
    arrfree(stacks);
}
