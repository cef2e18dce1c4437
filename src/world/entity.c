#include "world/entity.h"

#include "internal.h"
#include "world/beings/traits.h"
#include "world/rooms/instance.h"
#include "world/storage/census.h"

#include <assert.h>
#include <stdlib.h>

Entity *entity_new(World *world, EntityId id, const EntityType *type,
                   const Definition *definition) {
    Entity *entity = memory_allocate(sizeof *entity);
    entity->id = id ? id : world->next_id++;
    world->made_in_pass += id == 0;
    entity->kind = type;
    entity->definition = definition;
    id_table_put(&world->entities, entity->id, entity);
    if (is_item(entity) || is_mobile(entity)) {
        entity->next_alike = id_table_get(&world->alike, (uintptr_t)definition);
        if (entity->next_alike) {
            entity->next_alike->previous_alike = entity;
        }
        id_table_put(&world->alike, (uintptr_t)definition, entity);
    }
    if (id == 0) {
        census_note(world, entity, 1);
    }
    if (type->state) {
        state_init(type->state, entity);
    }
    if (type->rooms) {
        entity->instance = component_use(entity, &instance_component);
        *entity->instance = (Instance){entity, .activity.instance = entity->instance};
    }
    if (type->rooms && !type->rooms->lasting) {
        arrput(world->instances, entity->instance);
    }
    if (type->made) {
        type->made(world, entity);
    }
    return entity;
}

static void unlink_alike(World *world, const Entity *entity) {
    if (entity->next_alike) {
        entity->next_alike->previous_alike = entity->previous_alike;
    }
    if (entity->previous_alike) {
        entity->previous_alike->next_alike = entity->next_alike;
    } else if (is_item(entity) || is_mobile(entity)) {
        id_table_put(&world->alike, (uintptr_t)entity->definition, entity->next_alike);
    }
}

void entity_cancel_timers(World *world, Entity *entity) {
    if (entity->pulse) {
        timer_cancel(world, entity->pulse);
    }
    timer_cancel(world, &entity->timer);
    if (entity->kind->state) {
        state_cancel_timers(world, entity->kind->state, entity);
    }
    for (struct Attached *each = entity->components; each; each = each->next) {
        state_cancel_timers(world, &each->component->table, each->data);
    }
}

void entity_free(World *world, Entity *entity) {
    entity_cancel_timers(world, entity);
    unlink_alike(world, entity);
    state_free(&entity_state, entity);
    if (entity->kind->state) {
        state_free(entity->kind->state, entity);
    }
    if (entity->kind->rooms) {
        EACH_OF (room, entity->instance->cells.entries, id_table_count(&entity->instance->cells)) {
            arena_free(&((Definition *)room->value)->arena);
            free(room->value);
        }
    }
    components_free(entity->components);
    for (Collection each = 0; each < entity->holding_count; each++) {
        free(entity->holdings[each].money);
    }
    free(entity->holdings);
    arrfree(entity->others);
    free(entity->pulse);
    free(entity);
}

Holding *entity_holding(Entity *holder, Collection collection) {
    if (collection >= holder->holding_count) {
        holder->holdings = memory_resize(holder->holdings, (collection + 1) * sizeof(Holding));
        while (holder->holding_count <= collection) {
            holder->holdings[holder->holding_count++] = (Holding){0};
        }
    }
    return &holder->holdings[collection];
}

Held entity_held(const Entity *holder, const EntityType *type) {
    EACH_IN (each, holder->others) {
        if (each->type == type) {
            return each->held;
        }
    }
    return (Held){0};
}

static Held *list_for(const Entity *entity, Entity *holder) {
    if (is_item(entity)) {
        return &entity_holding(holder, entity->item.collection)->items;
    }
    if (is_being(entity)) {
        return &holder->beings;
    }
    EACH_IN (each, holder->others) {
        if (each->type == entity->kind) {
            return &each->held;
        }
    }
    arrput(holder->others, ((struct HeldOfType){.type = entity->kind}));
    return &arrlast(holder->others).held;
}

static Entity **link_to(const Entity *entity, Held *held) {
    return entity->previous ? &entity->previous->next : &held->first;
}

static void note_if_worn(const Entity *entity) {
    if (is_item(entity) && entity->item.collection == COLLECTION_WORN && is_being(entity->holder)) {
        traits_changed(entity->holder);
    }
}

void entity_list(Entity *entity, Entity *holder) {
    assert(!entity->listed);
    Held *held = list_for(entity, holder);
    entity->holder = holder;
    entity->listed = true;
    entity->next = held->first;
    // Only a character that returns can have come before others.
    while (entity->next && entity->next->position > entity->position) {
        entity->previous = entity->next;
        entity->next = entity->next->next;
    }
    if (entity->next) {
        entity->next->previous = entity;
    }
    *link_to(entity, held) = entity;
    held->count++;
    note_if_worn(entity);
}

void entity_unlist(Entity *entity) {
    if (!entity->listed) {
        return;
    }
    entity_note_change(entity, MARK_LAZY);
    Held *held = list_for(entity, entity->holder);
    *link_to(entity, held) = entity->next;
    if (entity->next) {
        entity->next->previous = entity->previous;
    }
    held->count--;
    note_if_worn(entity);
    entity->next = entity->previous = NULL;
    entity->listed = false;
}

void entity_arrive(World *world, Entity *entity, Entity *holder, Mark mark) {
    assert(!entity->destroyed && !holder->destroyed);
    entity_unlist(entity);
    const Entity *latest = list_for(entity, holder)->first;
    entity->position = latest ? latest->position + 1 : 0;
    entity_list(entity, holder);
    entity_mark(world, entity, mark);
}

Entity *entity_make(World *world, const EntityType *type, const Definition *definition,
                    Entity *holder) {
    Entity *entity = entity_new(world, 0, type, definition);
    entity_give(world, entity, holder);
    return entity;
}

void entity_give(World *world, Entity *entity, Entity *holder) {
    assert(!entity->kind->held_by || entity->kind->held_by == holder->kind);
    entity_arrive(world, entity, holder, MARK_NOW);
}

void entity_move(World *world, Entity *being, Entity *room, Mark mark) {
    assert(is_being(being));
    being->being.arrivals++;
    entity_arrive(world, being, room, mark);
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

static void leave_owner(const Entity *mobile) {
    if (mobile->being.owner) {
        ARRAY_REMOVE(mobile->being.owner->being.owned, mobile);
    }
}

void entity_set_owner(World *world, Entity *mobile, Entity *character) {
    leave_owner(mobile);
    leave_home(mobile);
    mobile->being.home = NULL;
    mobile->being.owner = character;
    if (character) {
        arrput(character->being.owned, mobile);
    }
    entity_mark(world, mobile, MARK_NOW);
}

void entity_stow(World *world, Entity *mobile) {
    entity_cancel_timers(world, mobile);
    entity_unlist(mobile);
    mobile->holder = mobile->being.owner;
    mobile->being.arrivals++;
}

// Returns any item, pet or other entity that a holder has, but no being that is merely in a room.
static Entity *any_held(const Entity *holder) {
    for (Collection each = 0; each < holder->holding_count; each++) {
        if (holder->holdings[each].items.first) {
            return holder->holdings[each].items.first;
        }
    }
    EACH_IN (each, holder->others) {
        if (each->held.first) {
            return each->held.first;
        }
    }
    return is_character(holder) && arrlenu(holder->being.owned) > 0 ? holder->being.owned[0] : NULL;
}

void entity_unload(World *world, Entity *entity) {
    for (Entity *being = entity->beings.first, *next = NULL; being; being = next) {
        next = being->next;
        entity_unload(world, being);
    }
    for (Entity *held = NULL; (held = any_held(entity));) {
        entity_unload(world, held);
    }
    EACH_IN (room, entity->kind->rooms ? entity->instance->rooms : NULL) {
        id_table_remove(&world->rooms, (uintptr_t)(*room)->definition);
        entity_unload(world, *room);
    }
    if (is_mobile(entity)) {
        leave_owner(entity);
    }
    entity_unlist(entity);
    id_table_remove(&world->entities, entity->id);
    entity_free(world, entity);
}

void entity_destroy(World *world, Entity *entity) {
    assert(!entity->destroyed && (!is_room(entity) || entity->holder) &&
           (!is_character(entity) || !entity->listed));
    for (Entity *held = NULL; (held = any_held(entity));) {
        // A pet outlasts the room that it is in.
        if (is_room(entity) && is_mobile(held) && held->being.owner) {
            held->being.foe = 0;
            entity_stow(world, held);
        } else {
            entity_destroy(world, held);
        }
    }
    if (is_mobile(entity)) {
        leave_home(entity);
        leave_owner(entity);
    }
    census_note(world, entity, -1);
    entity_unlist(entity);
    entity_cancel_timers(world, entity);
    id_table_remove(&world->entities, entity->id);
    entity->destroyed = true;
    entity_mark(world, entity, MARK_NOW);
}

Entity *entity_find(const World *world, EntityId id) {
    return id_table_get(&world->entities, id);
}

Entity **entities_of(const World *world, const Definition *definition) {
    Entity **entities = NULL;
    for (Entity *each = id_table_get(&world->alike, (uintptr_t)definition); each;
         each = each->next_alike) {
        if (!each->destroyed) {
            arrput(entities, each);
        }
    }
    return entities;
}

Entity *entity_room(Entity *entity) {
    while (entity->listed) {
        entity = entity->holder;
    }
    return is_room(entity) && !entity->destroyed ? entity : NULL;
}

void entity_set_variable(World *world, Entity *entity, const char *name, json_t *value) {
    state_set_member(&entity->variables, name, value);
    entity_mark(world, entity, MARK_NOW);
}

void entity_set_text(World *world, Entity *entity, char **member, const char *text) {
    char *copy = memory_copy_text(text);
    free(*member);
    *member = copy;
    entity_mark(world, entity, MARK_NOW);
}

bool entity_is_dormant(const Entity *entity) {
    return entity->definition && !definition_exists(entity->definition);
}
