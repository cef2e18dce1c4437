#include "world/items/disguise.h"

#include "world/beings/character.h"
#include "world/internal.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

bool disguise_identify(World *world, Entity *character, Entity *item) {
    if (!disguise_is_on(item) || !is_character(character)) {
        return false;
    }
    char *look = memory_copy_text(entity_name(item));
    item->item.condition.disguised = false;
    if (!item->destroyed) {
        entity_mark(world, item, MARK_NOW);
    }
    character_set_known(world, character, item->definition, true);
    EACH_ITEM (held, character) {
        disguise_drop_known(world, character, held);
    }
    notify(character, "Now you know $1 for what it is: $2.", arg_text(look), arg_name(item));
    free(look);
    return true;
}

static int64_t identify_within(World *world, Entity *character, const Entity *holder,
                               int64_t most) {
    int64_t count = 0;
    EACH_ITEM (item, holder) {
        if (count < most && (holder != character || holding_is_at_hand(item))) {
            count += disguise_identify(world, character, item);
            count += identify_within(world, character, item, most - count);
        }
    }
    return count;
}

int64_t disguise_identify_held(World *world, Entity *character, int64_t most) {
    return identify_within(world, character, character, most);
}
