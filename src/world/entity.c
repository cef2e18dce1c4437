#include "world/entity.h"

#include "internal.h"
#include "world/character.h"
#include "world/disguise.h"
#include "world/holding.h"
#include "world/instance.h"

#include <assert.h>
#include <stdlib.h>

Entity *entity_new(World *world, EntityId id, EntityKind kind, const Definition *definition) {
    Entity *entity = memory_allocate(sizeof *entity);
    entity->id = id ? id : world->next_id++;
    world->made_in_pass += id == 0;
    entity->kind = kind;
    entity->definition = definition;
    id_table_put(&world->entities, entity->id, entity);
    if (kind == ENTITY_ITEM || kind == ENTITY_MOBILE) {
        entity->next_alike = id_table_get(&world->alike, (uintptr_t)definition);
        if (entity->next_alike) {
            entity->next_alike->previous_alike = entity;
        }
        id_table_put(&world->alike, (uintptr_t)definition, entity);
    }
    if (kind == ENTITY_ROOM) {
        entity->room.world = world;
        id_table_put(&world->rooms, (uintptr_t)definition, entity);
        if (definition->instance) {
            arrput(definition->instance->rooms, entity);
        }
    } else if (kind == ENTITY_INSTANCE) {
        entity->instance = memory_allocate(sizeof(Instance));
        *entity->instance = (Instance){entity, .activity.instance = entity->instance};
        arrput(world->instances, entity->instance);
    } else if (kind == ENTITY_ITEM) {
        entity->item.effectiveness = AS_DEFINED;
    } else if (entity_is_being(entity)) {
        for (Stat stat = 0; stat < STAT_COUNT; stat++) {
            entity->being.stats[stat] = AS_DEFINED;
        }
        for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
            entity->being.vitals[vital] = AS_DEFINED;
        }
        entity->being.character =
            kind == ENTITY_CHARACTER ? memory_allocate(sizeof(Character)) : NULL;
    }
    return entity;
}

static void part_from_alike(World *world, const Entity *entity) {
    if (entity->next_alike) {
        entity->next_alike->previous_alike = entity->previous_alike;
    }
    if (entity->previous_alike) {
        entity->previous_alike->next_alike = entity->next_alike;
    } else if (entity->kind == ENTITY_ITEM || entity->kind == ENTITY_MOBILE) {
        id_table_put(&world->alike, (uintptr_t)entity->definition, entity->next_alike);
    }
}

void entity_cancel_timers(World *world, Entity *entity) {
    if (entity->pulse) {
        timer_cancel(world, entity->pulse);
    }
    timer_cancel(world, &entity->timer);
    if (entity_is_being(entity)) {
        timer_cancel(world, &entity->being.round);
        timer_cancel(world, &entity->being.next_affect);
    }
    if (entity->kind == ENTITY_CHARACTER) {
        timer_cancel(world, &entity->being.character->nursery);
    }
    if (entity->kind == ENTITY_INSTANCE) {
        timer_cancel(world, &entity->instance->activity.timer);
    }
}

void entity_free(World *world, Entity *entity) {
    entity_cancel_timers(world, entity);
    part_from_alike(world, entity);
    free(entity->pulse);
    json_decref(entity->variables);
    if (entity->kind == ENTITY_ROOM) {
        arrfree(entity->room.residents);
    } else if (entity->kind == ENTITY_DOOR) {
        free(entity->door.exit);
    } else if (entity->kind == ENTITY_ITEM) {
        if (entity->item.name) {
            buffer_free(entity->item.name);
        }
        free(entity->item.name);
        free(entity->item.slot);
        free(entity->item.owner);
        free(entity->item.remains);
        json_decref(entity->item.attributes);
    } else if (entity->kind == ENTITY_CREATURE) {
        free(entity->creature.nickname);
        arrfree(entity->creature.moves);
    } else if (entity->kind == ENTITY_INSTANCE) {
        instance_free(entity->instance);
    } else if (entity->kind == ENTITY_CHART) {
        arrfree(entity->charted);
    } else if (entity->kind == ENTITY_NOTE) {
        free(entity->note.author);
        free(entity->note.text);
    } else {
        arrfree(entity->being.affects);
        character_free(entity->being.character);
    }
    for (Collection each = 0; entity->holdings && each < COLLECTION_COUNT; each++) {
        free(entity->holdings[each].money);
    }
    free(entity->holdings);
    free(entity);
}

static Held *list_for(const Entity *entity, Entity *holder) {
    if (entity->kind == ENTITY_DOOR) {
        return &holder->room.doors;
    }
    if (entity->kind == ENTITY_CREATURE) {
        return &holder->being.character->stable;
    }
    if (entity->kind == ENTITY_NOTE) {
        return note_rack(holder);
    }
    if (entity->kind == ENTITY_CHART) {
        return &holder->being.character->chart;
    }
    return entity->kind == ENTITY_ITEM ? &holding_of(holder, entity->item.collection)->items
                                       : &holder->beings;
}

void entity_list(Entity *entity, Entity *holder) {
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
    *(entity->previous ? &entity->previous->next : &held->first) = entity;
    held->count++;
    if (entity->kind == ENTITY_ITEM && entity->item.collection == COLLECTION_SOCKETS &&
        holder->kind == ENTITY_ITEM) {
        item_need_name(holder);
    }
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

Entity *entity_spawn(World *world, const Definition *mobile, Entity *room) {
    Entity *entity = entity_new(world, 0, ENTITY_MOBILE, mobile);
    entity_arrive(world, entity, room, MARK_NOW);
    return entity;
}

void entity_arrive(World *world, Entity *entity, Entity *holder, Mark mark) {
    assert(!entity->destroyed && !holder->destroyed && !entity->listed);
    const Entity *latest = list_for(entity, holder)->first;
    entity->position = latest ? latest->position + 1 : 0;
    entity_list(entity, holder);
    changes_mark(world, entity, mark);
}

void entity_move(World *world, Entity *being, Entity *room, Mark mark) {
    assert(entity_is_being(being));
    being->being.bearing.arrivals++;
    entity_unlist(being);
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

Entity *entity_any_held(const Entity *holder) {
    Entity *item = holding_next(holder, NULL);
    if (item || holder->kind != ENTITY_CHARACTER) {
        return !item && holder->kind == ENTITY_ROOM ? holder->room.notes.first : item;
    }
    const Character *character = holder->being.character;
    return character->stable.first ? character->stable.first
           : character->mail.first ? character->mail.first
                                   : character->chart.first;
}

void entity_destroy(World *world, Entity *entity) {
    assert(!entity->destroyed && (entity->kind != ENTITY_ROOM || entity->holder) &&
           (entity->kind != ENTITY_CHARACTER || !entity->listed));
    for (Entity *held = NULL; (held = entity_any_held(entity));) {
        entity_destroy(world, held);
    }
    if (entity->kind == ENTITY_MOBILE) {
        leave_home(entity);
    }
    entity_unlist(entity);
    entity_cancel_timers(world, entity);
    id_table_remove(&world->entities, entity->id);
    entity->destroyed = true;
    changes_mark(world, entity, MARK_NOW);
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
    return entity->kind == ENTITY_ROOM && !entity->destroyed ? entity : NULL;
}

void entity_set_variable(World *world, Entity *entity, const char *name, json_t *value) {
    if (!entity->variables) {
        entity->variables = json_object();
    }
    if (value) {
        json_object_set_new(entity->variables, name, value);
    } else {
        json_object_del(entity->variables, name);
    }
    if (json_object_size(entity->variables) == 0) {
        json_decref(entity->variables);
        entity->variables = NULL;
    }
    changes_mark(world, entity, MARK_NOW);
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
    if (!definition_exists(entity->definition)) {
        return "something";
    }
    if (entity->kind == ENTITY_CREATURE) {
        return entity->creature.nickname ? entity->creature.nickname
                                         : as_species(entity->definition)->name;
    }
    if (entity->kind == ENTITY_INSTANCE) {
        return as_dungeon(entity->definition)->name;
    }
    if (disguise_is_on(entity)) {
        return disguise_compose_name(entity);
    }
    return entity->kind == ENTITY_ITEM && entity->item.name ? rune_compose_name(entity)
                                                            : as_thing(entity->definition)->name;
}
