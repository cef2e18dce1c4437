#include "internal.h"
#include "world/character.h"

#include <assert.h>
#include <stdlib.h>

Entity *entity_new(World *world, EntityId id, EntityKind kind, const Definition *definition) {
    Entity *entity = memory_allocate(sizeof *entity);
    entity->id = id ? id : world->next_id++;
    entity->kind = kind;
    entity->definition = definition;
    id_table_put(&world->entities, entity->id, entity);
    if (kind == ENTITY_ROOM) {
        id_table_put(&world->rooms, (uintptr_t)definition, entity);
    } else if (kind == ENTITY_ITEM) {
        entity->item.effectiveness = AS_DEFINED;
    } else if (entity_is_being(entity)) {
        for (Stat stat = 0; stat < STAT_COUNT; stat++) {
            entity->being.stats[stat] = AS_DEFINED;
        }
        entity->being.hp = AS_DEFINED;
        entity->being.character =
            kind == ENTITY_CHARACTER ? memory_allocate(sizeof(Character)) : NULL;
    }
    return entity;
}

void entity_free(World *world, Entity *entity) {
    timer_cancel(world, &entity->timer);
    if (entity->kind == ENTITY_ROOM) {
        arrfree(entity->room.residents);
    } else if (entity->kind == ENTITY_DOOR) {
        free(entity->door.exit);
    } else if (entity->kind == ENTITY_ITEM) {
        free(entity->item.owner);
        json_decref(entity->item.attributes);
    } else if (entity->kind == ENTITY_CHARACTER) {
        arrfree(entity->being.character->known);
        free(entity->being.character);
    }
    free(entity);
}

static Held *list_for(const Entity *entity, Entity *holder) {
    if (entity->kind == ENTITY_DOOR) {
        return &holder->room.doors;
    }
    return entity->kind == ENTITY_ITEM ? &holder->items : &holder->beings;
}

void entity_list(Entity *entity, Entity *holder) {
    Held *held = list_for(entity, holder);
    entity->holder = holder;
    entity->listed = true;
    entity->next = held->first;
    if (held->first) {
        held->first->previous = entity;
    }
    held->first = entity;
    held->count++;
}

void entity_unlist(Entity *entity) {
    if (!entity->listed) {
        return;
    }
    Held *held = list_for(entity, entity->holder);
    *(entity->previous ? &entity->previous->next : &held->first) = entity->next;
    if (entity->next) {
        entity->next->previous = entity->previous;
    }
    held->count--;
    entity->next = entity->previous = NULL;
    entity->listed = false;
}

Entity *entity_spawn(World *world, const Definition *definition, Entity *holder) {
    const EntityKind kind = definition->kind == KIND_ITEM ? ENTITY_ITEM : ENTITY_MOBILE;
    Entity *entity = entity_new(world, 0, kind, definition);
    entity_move(world, entity, holder, MARK_NOW);
    return entity;
}

void entity_move(World *world, Entity *entity, Entity *holder, Mark mark) {
    assert(!entity->destroyed && !holder->destroyed);
    entity_unlist(entity);
    const Entity *latest = list_for(entity, holder)->first;
    entity->position = latest ? latest->position + 1 : 0;
    entity_list(entity, holder);
    changes_mark(world, entity, entity->kind == ENTITY_ITEM ? MARK_NOW : mark);
}

static void leave_home(const Entity *mobile) {
    Entity **residents = mobile->being.home ? mobile->being.home->room.residents : NULL;
    for (size_t i = arrlenu(residents); i-- > 0;) {
        if (residents[i] == mobile) {
            arrdelswap(residents, i);
            return;
        }
    }
}

void entity_destroy(World *world, Entity *entity) {
    assert(!entity->destroyed && entity->kind != ENTITY_ROOM && entity->kind != ENTITY_CHARACTER);
    while (entity->items.first) {
        entity_destroy(world, entity->items.first);
    }
    if (entity->kind == ENTITY_MOBILE) {
        leave_home(entity);
    }
    entity_unlist(entity);
    timer_cancel(world, &entity->timer);
    id_table_remove(&world->entities, entity->id);
    entity->destroyed = true;
    changes_mark(world, entity, MARK_NOW);
}

Entity *entity_find(const World *world, EntityId id) {
    return id_table_get(&world->entities, id);
}

bool entity_is_dormant(const Entity *entity) {
    return entity->definition && !definition_exists(entity->definition);
}

bool entity_is_being(const Entity *entity) {
    return entity->kind == ENTITY_CHARACTER || entity->kind == ENTITY_MOBILE;
}

const char *entity_name(const Entity *entity) {
    if (entity->kind == ENTITY_CHARACTER) {
        return entity->being.character->name.text;
    }
    return definition_exists(entity->definition) ? as_thing(entity->definition)->name : "something";
}
