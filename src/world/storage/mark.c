// Noting which entities the next commit must write.
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/rooms/room.h"

void being_tell_client(const Entity *being, uint32_t changes) {
    Listener *listener = is_character(being) ? being->being.character->listener : NULL;
    if (listener && listener->notice) {
        listener->notice(listener, changes);
    }
}

static void tell_room(const Entity *room, uint32_t changes) {
    EACH_HELD (being, room->beings) {
        being_tell_client(being, changes);
    }
}

void entity_note_change(const Entity *entity, Mark mark) {
    const Entity *keeper = entity;
    bool in_hand = false;
    while (keeper && !is_being(keeper) && !is_room(keeper)) {
        in_hand = is_item(keeper) && keeper->item.collection == COLLECTION_CARRIED;
        keeper = keeper->holder;
    }
    if (!keeper) {
        return;
    }
    if (is_character(keeper) && !in_hand) {
        keeper->being.character->totals.edition = 0;
    }
    if (is_character(keeper)) {
        being_tell_client(keeper,
                          keeper == entity && mark == MARK_LAZY ? CHANGE_VITALS : CHANGE_CHARACTER);
    } else if (is_mobile(keeper) && keeper->listed) {
        tell_room(keeper->holder, CHANGE_MOBILES);
    } else if (keeper == entity || entity->kind == ENTITY_DOOR) {
        tell_room(keeper, CHANGE_PLACE | CHANGE_FLOOR);
    } else {
        tell_room(keeper, CHANGE_FLOOR);
    }
}

void entity_raise_mark(World *world, Entity *entity, Mark mark) {
    if (mark <= entity->mark) {
        return;
    }
    entity->mark = mark;
    if (mark == MARK_NOW) {
        arrput(world->marked, entity);
    } else {
        arrput(world->lazy, ((LazyMark){entity->id, world->now}));
    }
}

void entity_mark(World *world, Entity *entity, Mark mark) {
    entity_note_change(entity, mark);
    entity_raise_mark(world, entity, mark);
}

void room_tell_clients(const Entity *room) {
    tell_room(room, CHANGE_SURROUNDINGS);
}
