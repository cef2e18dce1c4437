#include "world/items/enchantment.h"

#include "content/kinds/state.h"
#include "world/beings/traits.h"

Affect *enchantment_of(const Entity *item, const Definition *state) {
    EACH_IN (affect, item->item.affects) {
        if (affect->state == state) {
            return affect;
        }
    }
    return NULL;
}

void enchantment_clear(World *world, Entity *item, const Definition *state) {
    const Affect *affect = enchantment_of(item, state);
    if (affect) {
        arrdel(item->item.affects, (size_t)(affect - item->item.affects));
    }
    if (is_being(item->holder)) {
        traits_changed(item->holder);
    }
    entity_mark(world, item, MARK_NOW);
}

void enchantment_set(World *world, Entity *item, Affect affect) {
    enchantment_clear(world, item, affect.state);
    arrput(item->item.affects, affect);
}

bool enchantment_is_worn(const Affect *affect) {
    return as_state(affect->state)->rubs_off == 0;
}
