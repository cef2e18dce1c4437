#include "rules/rooms/draft.h"

#include "features/feature.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"

bool draft_bars(const Entity *being, const Definition *room) {
    if (is_mobile(being) && being->being.owner) {
        return definition_is_draft(room);
    }
    return is_character(being)
               ? definition_is_draft(room) && character_role(being) == ROLE_PLAYER
               : definition_is_draft(being->holder->definition) && !definition_is_draft(room);
}

bool draft_hides(const Entity *viewer, const Definition *definition) {
    return definition_is_draft(definition) &&
           !(viewer->holder && definition_is_draft(viewer->holder->definition));
}

// Drops the items that were made in a draft, and empties out its liquids. Returns how many.
static size_t leave_behind(World *world, const Entity *holder, Entity *room) {
    size_t count = 0;
    for (Entity *item = holding_next(holder, NULL), *next = NULL; item; item = next) {
        next = holding_next(holder, item);
        if (definition_is_draft(item->item.made_in)) {
            holding_move(world, item, (Place){.holder = room});
            count++;
        } else {
            count += leave_behind(world, item, room);
        }
        if (item->holder == holder && definition_is_draft(item->item.condition.liquid)) {
            Condition *condition = item_change(world, item, MARK_NOW);
            condition->liquid = NULL;
            condition->drinks = condition->potency = 0;
            count++;
        }
    }
    return count;
}

// Money in bags could be smuggled, so it joins the purse on the way in and is gone on the way out.
static void empty_bags(World *world, const Entity *holder, Money *purse) {
    EACH_ITEM (item, holder) {
        const Money *inside = holding_money(item, COLLECTION_CONTENTS);
        if (item->item.collection != COLLECTION_VAULT && item->item.collection != COLLECTION_PACK) {
            if (inside->count > 0 && (!purse || money_add(purse, inside, 1))) {
                holding_set_money(world, (Place){item, COLLECTION_CONTENTS, NULL}, &(Money){0});
            }
            empty_bags(world, item, purse);
        }
    }
}

static void remove_draft_traits(World *world, Entity *character) {
    for (size_t i = arrlenu(character->being.affects); i-- > 0;) {
        if (definition_is_draft(character->being.affects[i].state)) {
            traits_clear_affect(world, character, character->being.affects[i].state);
        }
    }
    for (size_t i = arrlenu(character->being.character->skills); i-- > 0;) {
        if (definition_is_draft(character->being.character->skills[i])) {
            character_set_known(world, character, character->being.character->skills[i], false);
        }
    }
}

void draft_cross(World *world, Entity *character, const Definition *room) {
    const bool entering = definition_is_draft(room);
    if (entering == character->being.character->in_draft) {
        return;
    }
    FEATURES_CALL(leaving, world, character);
    if (!entering) {
        if (leave_behind(world, character, character->holder) > 0) {
            notify(character, "What was made in the draft stays there, with anything inside it.");
        }
        remove_draft_traits(world, character);
    }
    const Place purse = {.holder = character};
    const Place kept = {character, COLLECTION_KEPT, NULL};
    Money real = *holding_money(character, entering ? COLLECTION_CARRIED : COLLECTION_KEPT);
    empty_bags(world, character, entering ? &real : NULL);
    holding_set_money(world, kept, entering ? &real : &(Money){0});
    holding_set_money(world, purse, &real);
    character_set_in_draft(world, character, entering);
    FEATURES_CALL(crossed_draft, world, character);
}
