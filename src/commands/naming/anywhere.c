#include "commands/naming/anywhere.h"

#include "rules/rooms/spawn.h"
#include "world/rooms/room.h"
#include "world/world.h"

#include <string.h>

// A room is stocked when it is first used. One search stocks no more than this many.
enum { MOST_STOCKED = 20 };

typedef struct Match {
    const Definition *definition;
    Fit fit;
} Match;

static int best_first(const void *one, const void *other) {
    const Match *a = one;
    const Match *b = other;
    return a->fit != b->fit ? (int)b->fit - (int)a->fit
                            : definition_compare(a->definition, b->definition);
}

static bool spawns_any(const Definition *room, const IdTable *wanted) {
    EACH (spawn, as_room(room)->spawns) {
        if (id_table_get(wanted, (uintptr_t)spawn_definition(spawn))) {
            return true;
        }
        EACH (held, spawn->holds) {
            if (id_table_get(wanted, (uintptr_t)held->item)) {
                return true;
            }
        }
    }
    return false;
}

static void stock_rooms(World *world, Match *matches) {
    if (!matches) {
        return;
    }
    IdTable wanted = {0};
    EACH_IN (match, matches) {
        id_table_put(&wanted, (uintptr_t)match->definition, match);
    }
    int stocked = 0;
    EACH_IN (room, content_all(world->content, KIND_ROOM)) {
        if (stocked < MOST_STOCKED && spawns_any(*room, &wanted)) {
            Entity *entity = room_entity(world, *room);
            if (entity->room.stocked_with == 0) {
                spawn_update_room(world, entity);
                stocked++;
            }
        }
    }
    id_table_free(&wanted);
}

Entity **anywhere_find(World *world, Kind kind, const char *words, bool by_id) {
    if (fit_is_too_long(words)) {
        return NULL;
    }
    Match *matches = NULL;
    EACH_IN (definition, content_all(world->content, kind)) {
        const bool is_id = by_id && (strcmp((*definition)->key, words) == 0 ||
                                     strcmp((*definition)->id, words) == 0);
        const Fit fit = is_id ? FIT_WHOLE : fit_definition(words, *definition);
        if (fit > FIT_SHOWN) {
            arrput(matches, ((Match){*definition, fit}));
        }
    }
    ARRAY_SORT(matches, best_first);
    stock_rooms(world, matches);
    Entity **found = NULL;
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        Entity *entity = entry->value;
        if (entity->own_name && entity->definition && entity->definition->kind == kind &&
            entity_room(entity) && fit_name(words, entity->own_name) > FIT_SHOWN &&
            fit_definition(words, entity->definition) <= FIT_SHOWN) {
            arrput(found, entity);
        }
    }
    EACH_IN (match, matches) {
        Entity **entities = entities_of(world, match->definition);
        EACH_IN (entity, entities) {
            if (entity_room(*entity)) {
                arrput(found, *entity);
            }
        }
        arrfree(entities);
    }
    arrfree(matches);
    return found;
}
