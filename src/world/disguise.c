#include "world/disguise.h"

#include "internal.h"
#include "world/character.h"
#include "world/holding.h"
#include "world/item.h"
#include "world/message.h"

bool disguise_is_on(const Entity *item) {
    return item->kind == ENTITY_ITEM && item->item.condition.disguised &&
           *as_item(item->definition)->disguise.noun;
}

const char *disguise_compose_name(const Entity *item) {
    buffer_truncate(item->item.name, 0);
    item_add_look(item->definition, item->item.name);
    return buffer_text(item->item.name);
}

static void take_off(World *world, Entity *item) {
    if (item->destroyed) {
        item->item.condition.disguised = false;
    } else {
        item_change(world, item, MARK_NOW)->disguised = false;
    }
}

void disguise_drop_known(World *world, const Entity *character, Entity *item) {
    if (item->item.condition.disguised && character_knows(character, item->definition)) {
        take_off(world, item);
    }
    EACH_ITEM(inner, item) {
        disguise_drop_known(world, character, inner);
    }
}

bool disguise_see_through(World *world, Entity *character, Entity *item) {
    if (!disguise_is_on(item) || character->kind != ENTITY_CHARACTER) {
        return false;
    }
    char *look = memory_copy_text(entity_name(item));
    take_off(world, item);
    character_set_known(world, character, item->definition, true);
    EACH_ITEM(held, character) {
        disguise_drop_known(world, character, held);
    }
    notify(character, "Now you know %s for what it is: %s.", look, entity_name(item));
    free(look);
    return true;
}

static int64_t see_through_within(World *world, Entity *character, const Entity *holder,
                                  int64_t most) {
    int64_t count = 0;
    EACH_ITEM(item, holder) {
        if (count < most && (holder != character || holding_is_at_hand(item))) {
            count += disguise_see_through(world, character, item);
            count += see_through_within(world, character, item, most - count);
        }
    }
    return count;
}

int64_t disguise_see_through_held(World *world, Entity *character, int64_t most) {
    return see_through_within(world, character, character, most);
}
