// Noting which entities the next commit must write.
#include "world/beings/character.h"
#include "world/internal.h"
#include "world/rooms/room.h"

void entity_tell_client(const Entity *entity, Mark mark) {
    while (entity && !is_being(entity) && !is_room(entity)) {
        entity = entity->holder;
    }
    Listener *listener = entity && is_character(entity) ? entity->being.character->listener : NULL;
    if (listener && listener->notice) {
        listener->notice(listener, mark);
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
    entity_tell_client(entity, mark);
    entity_raise_mark(world, entity, mark);
}

void room_tell_clients(const Entity *room) {
    EACH_HELD (being, room->beings) {
        entity_tell_client(being, MARK_NOW);
    }
}
