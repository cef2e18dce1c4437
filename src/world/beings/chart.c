#include "world/beings/chart.h"

#include "world/rooms/instance.h"
#include "world/rooms/room.h"

enum { PAGE_LENGTH = 200 };

static int compare_ids(const void *one, const void *other) {
    const EntityId a = *(const EntityId *)one;
    const EntityId b = *(const EntityId *)other;
    return (a > b) - (a < b);
}

static bool is_charted(const Entity *character, const Entity *room) {
    if (room->definition->instance) {
        return room->room.visited;
    }
    EACH_HELD (page, entity_held(character, ENTITY_CHART)) {
        if (page->charted && bsearch(&room->id, page->charted, arrlenu(page->charted),
                                     sizeof(EntityId), compare_ids)) {
            return true;
        }
    }
    return false;
}

void chart_note(World *world, Entity *character) {
    Entity *room = character->holder;
    if (is_charted(character, room)) {
        return;
    }
    entity_mark(world, room, MARK_NOW); // or a page could name a room that was never stored
    if (room->definition->instance) {
        room->room.visited = true;
        EACH_IN (other, room->definition->instance->rooms) {
            room_tell_clients(*other);
        }
        return;
    }
    Entity *page = entity_held(character, ENTITY_CHART).first;
    if (!page || arrlenu(page->charted) >= PAGE_LENGTH) {
        page = entity_make(world, ENTITY_CHART, NULL, character);
    }
    arrput(page->charted, room->id);
    ARRAY_SORT(page->charted, compare_ids);
    entity_mark(world, page, MARK_NOW);
}

bool chart_has(const World *world, const Entity *character, const Definition *room) {
    const Entity *entity = definition_exists(room) ? room_find(world, room) : NULL;
    return entity && is_charted(character, entity);
}
