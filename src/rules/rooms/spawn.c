#include "rules/rooms/spawn.h"

#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "features/feature.h"
#include "rules/beings/posture.h"
#include "rules/items/equipment.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/items/own_attribute.h"
#include "world/message.h"
#include "world/rooms/room.h"
#include "world/storage/census.h"
#include "world/time/cost.h"
#include "world/world.h"

#include <sys/param.h>

// Of a crowd that is made at once, only the first are announced.
enum { ARRIVALS_TOLD = 15 };

static uint32_t mix(uint32_t hash, const Definition *definition, int32_t count) {
    for (const char *byte = definition->key; *byte; byte++) {
        hash = hash * 31 + (unsigned char)*byte;
    }
    return hash * 31 + (uint32_t)count;
}

// Tells apart the spawns of one mobile, such as the guard with the key and the one without.
static uint32_t outfit_of(const Spawn *spawn) {
    uint32_t hash = 0;
    EACH (held, spawn->holds) {
        hash = mix(hash, held->item, held->count);
    }
    return hash;
}

// Returns a hash of the spawns, never 0, so that those a builder changes appear at once.
static uint32_t fingerprint(const Room *room) {
    uint32_t hash = 0;
    EACH (spawn, room->spawns) {
        hash = mix(hash, spawn_definition(spawn), spawn->count) + outfit_of(spawn);
    }
    return hash ? hash : 1;
}

static bool room_spawns(const Room *room, const Definition *definition) {
    EACH (spawn, room->spawns) {
        if (spawn_definition(spawn) == definition && spawn->count > 0) {
            return true;
        }
    }
    return false;
}

// How a room or a holder stands for one definition, or for one outfit of a mobile.
typedef struct Need {
    int64_t missing;
    Entity **items; // an array of those that are there, if any spawn keeps them filled
    bool keeps_filled;
    size_t claimed; // how many of those have been given to a spawn
} Need;

// Counts in one sweep, as there may be thousands of spawns and of things.
typedef struct Needs {
    IdTable by_key;
    Arena arena;
} Needs;

static uint64_t key_of(const Definition *definition) {
    return (uintptr_t)definition;
}

// Returns the key of one outfit of a mobile. It is odd, as no address is.
static uint64_t outfit_key(const Definition *mobile, uint32_t outfit) {
    return (key_of(mobile) + ((uint64_t)outfit << 32U)) | 1U;
}

static Need *need_of(Needs *needs, uint64_t key) {
    Need *need = id_table_get(&needs->by_key, key);
    if (!need) {
        need = arena_allocate(&needs->arena, sizeof *need);
        id_table_put(&needs->by_key, key, need);
    }
    return need;
}

static void needs_free(Needs *needs) {
    EACH_OF (entry, needs->by_key.entries, id_table_count(&needs->by_key)) {
        arrfree(((Need *)entry->value)->items);
    }
    id_table_free(&needs->by_key);
    arena_free(&needs->arena);
}

static Needs needs_of(const Entity *room) {
    Needs needs = {0};
    EACH (spawn, as_room(room->definition)->spawns) {
        Need *need = need_of(&needs, key_of(spawn_definition(spawn)));
        need->missing += definition_exists(spawn_definition(spawn)) ? spawn->count : 0;
        if (spawn->which == SPAWN_MOBILE) {
            need_of(&needs, outfit_key(spawn->mobile, outfit_of(spawn)))->missing += spawn->count;
        } else if (spawn->holds.count > 0) {
            need->keeps_filled = true;
        }
    }
    Need *need = NULL;
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        if (!item->previous || item->previous->definition != item->definition) {
            need = id_table_get(&needs.by_key, key_of(item->definition));
        }
        if (need) {
            need->missing--;
        }
        if (need && need->keeps_filled) {
            arrput(need->items, item);
        }
    }
    EACH_IN (each, room->room.residents) {
        need_of(&needs, key_of((*each)->definition))->missing--;
        need_of(&needs, outfit_key((*each)->definition, (*each)->being.outfit))->missing--;
    }
    return needs;
}

static Entity *make_inside(World *world, const Definition *definition, Entity *holder) {
    const Collection collection = is_item(holder) ? COLLECTION_CONTENTS : COLLECTION_CARRIED;
    Entity *item = holding_make(world, definition, (Place){holder, collection, NULL});
    item_set_native(world, item);
    return item;
}

static void start_programs(World *world, Entity *made) {
    event_start_timer(world, made);
    if (as_thing(made->definition)->programs.count > 0) {
        event_happened(world, &(Event){EVENT_SPAWN, .target = made, .room = entity_room(made)});
    }
}

static void give(World *world, Entity *holder, const SpawnedItem *held) {
    if (!census_allows(world, held->item, 1)) {
        return;
    }
    Entity *item = make_inside(world, held->item, holder);
    own_attributes_vary(world, item, entity_room(holder)->definition->area, &held->variation);
    const char *slot = held->worn && is_mobile(holder) ? equipment_slot(world, holder, item) : NULL;
    if (slot && !holding_in_slot(holder, COLLECTION_WORN, slot)) {
        holding_move(world, item, (Place){holder, COLLECTION_WORN, slot});
    }
    EACH (inner, held->holds) {
        if (census_allows(world, *inner, 1)) {
            start_programs(world, make_inside(world, *inner, item));
        }
    }
    start_programs(world, item);
}

// An array, for the caller to free, with an entry for each thing of its spawn that a holder lacks.
static const SpawnedItem **missing_from(const Entity *holder, const Spawn *spawn) {
    Needs needs = {0};
    const SpawnedItem **missing = NULL;
    EACH_ITEM (item, holder) {
        need_of(&needs, key_of(item->definition))->missing--;
    }
    EACH (held, spawn->holds) {
        Need *need = need_of(&needs, key_of(held->item));
        need->missing += definition_exists(held->item) ? held->count : 0;
        for (; need->missing > 0; need->missing--) {
            arrput(missing, held);
        }
    }
    needs_free(&needs);
    return missing;
}

// Gives a container, or a mobile that has just been made, what it lacks. A container is shut again.
static void fill_holder(World *world, Entity *holder, const Spawn *spawn) {
    const SpawnedItem **missing = missing_from(holder, spawn);
    EACH_IN (held, missing) {
        give(world, holder, *held);
    }
    if (missing && is_item(holder)) {
        item_change(world, holder, MARK_NOW)->lid = as_item(holder->definition)->lid.state;
    }
    arrfree(missing);
}

// Returns an array of the containers that a spawn keeps filled. Those of one kind answer to its
// spawns in order, so this must be asked once of each.
static Entity **claim_containers(Needs *needs, const Spawn *spawn) {
    Need *need = need_of(needs, key_of(spawn_definition(spawn)));
    Entity **containers = NULL;
    for (int32_t i = 0; i < spawn->count && need->claimed < arrlenu(need->items); i++) {
        Entity *container = need->items[need->claimed++];
        if (spawn->holds.count > 0) {
            arrput(containers, container);
        }
    }
    return containers;
}

static bool needs_refill(const Entity *room) {
    Needs needs = needs_of(room);
    bool lacks = false;
    EACH (spawn, as_room(room->definition)->spawns) {
        lacks = lacks || need_of(&needs, key_of(spawn_definition(spawn)))->missing > 0;
        Entity **containers = claim_containers(&needs, spawn);
        EACH_IN (container, containers) {
            const SpawnedItem **missing = missing_from(*container, spawn);
            lacks = lacks || missing;
            arrfree(missing);
        }
        arrfree(containers);
    }
    needs_free(&needs);
    return lacks;
}

// make_missing and fill_containers stop once the pass has made `most` entities.
static void make_missing(World *world, Entity *room, size_t most) {
    const Room *defined = as_room(room->definition);
    Needs needs = needs_of(room);
    size_t arrivals = 0;
    // Backwards, since the latest arrival is listed first.
    for (size_t i = defined->spawns.count; i-- > 0;) {
        const Spawn *spawn = &defined->spawns.at[i];
        const bool mobile = spawn->which == SPAWN_MOBILE;
        Need *all = need_of(&needs, key_of(spawn_definition(spawn)));
        Need *alike = mobile ? need_of(&needs, outfit_key(spawn->mobile, outfit_of(spawn))) : all;
        while (all->missing > 0 && alike->missing > 0 && world->made_in_pass < most &&
               census_allows(world, spawn_definition(spawn), 1)) {
            Entity *made = spawn_one(world, spawn_definition(spawn), room);
            all->missing--;
            if (!mobile) {
                own_attributes_vary(world, made, room->definition->area, &spawn->variation);
                continue;
            }
            alike->missing--;
            room_add_resident(world, room, made, outfit_of(spawn));
            fill_holder(world, made, spawn);
            if (arrivals++ < ARRIVALS_TOLD) {
                message_to_others(
                    &(Message){N_("$n arrives."), .actor = made, .kind = MESSAGE_MOVEMENT});
            }
        }
    }
    needs_free(&needs);
}

static void fill_containers(World *world, const Entity *room, size_t most) {
    Needs needs = needs_of(room);
    EACH (spawn, as_room(room->definition)->spawns) {
        Entity **containers = claim_containers(&needs, spawn);
        for (size_t i = 0; i < arrlenu(containers) && world->made_in_pass < most; i++) {
            fill_holder(world, containers[i], spawn);
        }
        arrfree(containers);
    }
    needs_free(&needs);
}

static void refill(World *world, void *subject);

void spawn_fill(World *world, Entity *room) {
    // Twice what an area wakes with, so that the room that a player then walks into has its things.
    const size_t most = MIN(world->made_in_pass + MADE_PER_PASS, (size_t)2 * MADE_PER_PASS);
    if (room_spawn_total(as_room(room->definition)) <= 10 * SPAWN_LIMIT) {
        make_missing(world, room, most);
        fill_containers(world, room, most);
    }
    if (world->made_in_pass < most) {
        timer_cancel(world, &room->timer);
        room_set_stocked(world, room, fingerprint(as_room(room->definition)));
        event_happened(world, &(Event){EVENT_RESET, .room = room});
    } else {
        timer_set(world, &room->timer, world->now + 1, refill, room);
    }
}

static void start_clock(World *world, Entity *room);

static bool area_has_player(const World *world, const Definition *area) {
    Entity **players = characters_in_game(world);
    bool found = false;
    EACH_IN (player, players) {
        found = found || ((*player)->holder->definition->area == area &&
                          character_role(*player) == ROLE_PLAYER);
    }
    arrfree(players);
    return found;
}

// Whether a room's area keeps it from being restocked now. It is still stocked the first time, and
// when its spawns are changed.
static bool is_held_back(const World *world, const Entity *room) {
    const Definition *area = room->definition->area;
    if (room->definition->instance || room->room.refill_at == 0 ||
        room->room.stocked_with != fingerprint(as_room(room->definition))) {
        return false;
    }
    return as_area(area)->refills == REFILLS_NEVER ||
           (as_area(area)->refills == REFILLS_WHEN_EMPTY && area_has_player(world, area));
}

// A room that has a `reset` program, or lacks what is limited, is restocked time after time while a
// player is near.
static void refill(World *world, void *subject) {
    Entity *room = subject;
    const bool awake = activity_is_awake(world, room->definition);
    if (is_held_back(world, room)) {
        if (awake && as_area(room->definition->area)->refills == REFILLS_WHEN_EMPTY) {
            timer_set(world, &room->timer, world->now + world_tick_length(world), refill, room);
        }
        return;
    }
    spawn_fill(world, room);
    if (awake && !room->definition->instance && !timer_is_set(&room->timer) &&
        (thing_program(room->definition, EVENT_RESET, false) ||
         (world->has_census && needs_refill(room)))) {
        start_clock(world, room);
    }
}

static void start_clock(World *world, Entity *room) {
    const Milliseconds latest = world->now + SECONDS(as_room(room->definition)->refill);
    if (room->room.refill_at == 0 || room->room.refill_at > latest) {
        room_set_refill(world, room, latest);
    }
    timer_set(world, &room->timer, room->room.refill_at, refill, room);
}

void spawn_update_room(World *world, Entity *room) {
    const Room *defined = as_room(room->definition);
    const Milliseconds due = room->room.refill_at;
    if ((defined->spawns.count == 0 && !thing_program(room->definition, EVENT_RESET, false)) ||
        room->definition->instance) {
        return;
    }
    EACH_IN (resident, room->room.residents) {
        if (entity_is_dormant((*resident)->holder)) {
            FEATURES_CALL(leaving, world, *resident);
            entity_move(world, *resident, room, MARK_LAZY);
        }
    }
    if (room->room.stocked_with != fingerprint(defined) || (due != 0 && due <= world->now)) {
        refill(world, room);
    } else if (due != 0 || needs_refill(room) ||
               thing_program(room->definition, EVENT_RESET, false)) {
        start_clock(world, room);
    }
}

void spawn_notice_loss(World *world, const Entity *entity) {
    if (is_item(entity) && entity->item.native && is_item(entity->holder)) {
        entity = entity->holder;
    }
    Entity *room = is_mobile(entity) ? entity->being.home : entity->holder;
    if (room && is_room(room) && room->room.refill_at == 0 && !room->definition->instance &&
        room_spawns(as_room(room->definition), entity->definition)) {
        start_clock(world, room);
    }
}

static void roll_hit_dice(World *world, Entity *mobile) {
    const Formula *dice = as_mobile(mobile->definition)->hit_dice;
    if (dice) {
        const int32_t rolled = being_evaluate(world, mobile, dice, 0, VITAL_STAT_LIMIT);
        being_set_stat(world, mobile, STAT_HEALTH, being_stat(world, mobile, STAT_HEALTH) + rolled,
                       MARK_LAZY);
    }
}

Entity *spawn_one(World *world, const Definition *definition, Entity *room) {
    Entity *made = definition->kind == KIND_ITEM
                       ? holding_make(world, definition, (Place){.holder = room})
                       : entity_make(world, ENTITY_MOBILE, definition, room);
    start_programs(world, made);
    if (is_mobile(made)) {
        roll_hit_dice(world, made);
        FEATURES_CALL(mobile_woke, world, made, 0);
    }
    return made;
}

void spawn_destroy(World *world, Entity *entity) {
    if (is_item(entity) && posture_occupants(entity) > 0) {
        posture_clear(entity);
    }
    if (is_mobile(entity)) {
        FEATURES_CALL(leaving, world, entity);
    }
    spawn_notice_loss(world, entity);
    entity_destroy(world, entity);
}
