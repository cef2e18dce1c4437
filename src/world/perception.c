#include "world/perception.h"

#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/rooms/room.h"

static bool has_holy_light(const Entity *being) {
    return character_role(being) > ROLE_PLAYER && being->being.character->preferences.holy_light;
}

Observer observer_of(const Entity *being) {
    if (!being) {
        return (Observer){0};
    }
    return (Observer){being, traits_of(being) | (is_mobile(being) ? TRAIT_DARK_SIGHT : 0U),
                      .sees_all = has_holy_light(being)};
}

static bool sees_in(Observer *observer, const Entity *room) {
    if (room != observer->room) {
        observer->room = room;
        observer->sees_room =
            observer->sees_all ||
            (!(observer->traits & TRAIT_BLIND) &&
             (!observer->being || observer->traits & TRAIT_DARK_SIGHT || room_is_lit(room)));
    }
    return observer->sees_room;
}

uint32_t concealment_of(const Entity *entity) {
    if (is_item(entity)) {
        return (item_has_flag(entity, ITEM_INVISIBLE) ? TRAIT_INVISIBLE : 0U) |
               (item_is_hidden(entity) ? TRAIT_HIDDEN : 0U);
    }
    if (!is_being(entity) || entity->being.foe ||
        (entity->being.exposed_until && entity->holder &&
         entity->being.exposed_until > entity->holder->room.world->now)) {
        return 0;
    }
    return traits_of(entity) & (TRAIT_INVISIBLE | TRAIT_HIDDEN);
}

static bool is_fooled_by(const Observer *observer, uint32_t concealment, bool living) {
    if (observer->traits & TRAIT_SEE_INVISIBLE) {
        concealment &= ~(uint32_t)TRAIT_INVISIBLE;
    }
    if (observer->traits & TRAIT_SENSE_LIFE && living) {
        concealment &= ~(uint32_t)TRAIT_HIDDEN;
    }
    return concealment != 0 && !observer->sees_all;
}

static bool is_concealed(const Observer *observer, const Entity *entity) {
    return is_fooled_by(observer, concealment_of(entity), is_being(entity));
}

bool could_see_such(const Entity *viewer, const Definition *mobile) {
    const Observer observer = observer_of(viewer);
    return !is_fooled_by(&observer, as_mobile(mobile)->flags & (TRAIT_INVISIBLE | TRAIT_HIDDEN),
                         true);
}

// Whether an item is known without being seen: the being has it, in hand or in their corpse; or it
// is put by, where someone answers for it. Otherwise a player could lose it by having it.
static bool is_known_unseen(const Entity *being, const Entity *item) {
    for (;; item = item->holder) {
        if (being && item->item.remains && item->item.owner &&
            character_is_called(being, item->item.owner)) {
            return true;
        }
        if (!item->holder || !is_item(item->holder)) {
            return !item->holder || item->holder == being || !holding_is_at_hand(item);
        }
    }
}

static bool was_left_by(const Entity *being, const Entity *entity) {
    if (!being || !is_item(entity) || entity->item.known_to != being->id ||
        item_is_hidden(entity)) {
        return false;
    }
    while (is_item(entity)) {
        entity = entity->holder;
    }
    return is_room(entity);
}

Perception perceive(Observer *observer, const Entity *entity) {
    if (entity == observer->being) {
        return PERCEIVED_SEEN;
    }
    if (entity_is_dormant(entity) || character_hides_from(entity, observer->being)) {
        return PERCEIVED_NOT;
    }
    if (is_item(entity) && is_known_unseen(observer->being, entity)) {
        return PERCEIVED_SEEN;
    }
    if (is_concealed(observer, entity) && !was_left_by(observer->being, entity)) {
        return PERCEIVED_NOT;
    }
    const Entity *room = entity;
    while (room && !is_room(room)) {
        room = room->holder;
    }
    const bool glimmers = is_item(entity) && item_has_flag(entity, ITEM_LIGHT);
    return !room || glimmers || sees_in(observer, room) ? PERCEIVED_SEEN : PERCEIVED_UNSEEN;
}

bool can_see(const Entity *viewer, const Entity *entity) {
    Observer observer = observer_of(viewer);
    return perceive(&observer, entity) == PERCEIVED_SEEN;
}

bool can_know_of(const Entity *viewer, const Entity *entity) {
    Observer observer = observer_of(viewer);
    observer.traits |= TRAIT_DARK_SIGHT; // light makes no difference here, so skip the search
    return perceive(&observer, entity) != PERCEIVED_NOT;
}

bool can_notice_steps(const Entity *viewer, const Entity *mover) {
    return !traits_have(mover, TRAIT_SNEAKING) || mover->being.foe ||
           traits_have(viewer, TRAIT_SENSE_LIFE) || has_holy_light(viewer);
}

static Entity **seen_among(const Entity *viewer, Held held) {
    Observer observer = observer_of(viewer);
    Entity **seen = NULL;
    EACH_HELD (entity, held) {
        if (entity != viewer && perceive(&observer, entity) == PERCEIVED_SEEN) {
            arrput(seen, entity);
        }
    }
    return seen;
}

Entity **seen_items(const Entity *viewer, const Entity *holder, Collection collection) {
    return seen_among(viewer, holding_items(holder, collection));
}

Entity **seen_beings(const Entity *viewer, const Entity *room) {
    return seen_among(viewer, room->beings);
}

bool knows_mobile_is_here(const Entity *viewer, const Definition *mobile) {
    EACH_HELD (being, viewer->holder->beings) {
        if (being->definition && definition_is(being->definition, mobile) &&
            can_know_of(viewer, being)) {
            return true;
        }
    }
    return false;
}

Perception perceive_exit(const Entity *viewer, const Definition *room, const Exit *exit) {
    const World *world = viewer->holder->room.world;
    const bool unlisted =
        *exit->door && (exit->secret || !world->content->rules->list_closed_doors);
    if ((!exit->hidden && !unlisted) || has_holy_light(viewer)) {
        return PERCEIVED_SEEN;
    }
    const Entity *place = room_find(world, room);
    if (room_hides_exit(place, exit)) {
        return PERCEIVED_NOT;
    }
    // A door that has been searched out is no secret.
    return exit->hidden || room_door_state(place, exit) == DOOR_OPEN ? PERCEIVED_SEEN
                                                                     : PERCEIVED_UNSEEN;
}

const Exit *known_exit(const Entity *viewer, const Definition *room, const char *key) {
    const Exit *exit = room_exit(room, key);
    return exit && perceive_exit(viewer, room, exit) != PERCEIVED_NOT ? exit : NULL;
}
