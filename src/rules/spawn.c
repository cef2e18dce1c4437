#include "rules/spawn.h"

#include "rules/battle.h"
#include "rules/equipment.h"
#include "rules/event.h"
#include "rules/fight.h"
#include "rules/personality.h"
#include "rules/posture.h"
#include "world/holding.h"
#include "world/item.h"
#include "world/message.h"
#include "world/room.h"

#include <sys/param.h>

static uint32_t mix(uint32_t hash, const Definition *definition, int32_t count) {
    for (const char *byte = definition->key; *byte; byte++) {
        hash = hash * 31 + (unsigned char)*byte;
    }
    return hash * 31 + (uint32_t)count;
}

// Tells apart the spawns of one mobile, such as the guard with the key and the one without.
static uint32_t outfit_of(const Spawn *spawn) {
    uint32_t hash = 0;
    EACH (belonging, spawn->holds) {
        hash = mix(hash, belonging->item, belonging->count);
    }
    return hash;
}

// Changes when a builder changes the spawns, so that new ones appear at once. Never 0.
static uint32_t fingerprint(const Room *room) {
    uint32_t hash = 0;
    EACH (spawn, room->spawns) {
        hash = mix(hash, spawn_definition(spawn), spawn->count) + outfit_of(spawn);
    }
    return hash ? hash : 1;
}

// How many of a definition the room should have. Its spawns may name one several times.
static int64_t wanted(const Room *room, const Definition *definition) {
    int64_t count = 0;
    EACH (spawn, room->spawns) {
        count += spawn_definition(spawn) == definition ? spawn->count : 0;
    }
    return count;
}

static int64_t missing(const Entity *room, const Definition *definition) {
    if (!definition_exists(definition)) {
        return 0;
    }
    int64_t count = wanted(as_room(room->definition), definition);
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        count -= item->definition == definition;
    }
    EACH_IN (resident, room->room.residents) {
        count -= (*resident)->definition == definition;
    }
    return count;
}

// Of those that are missing, how many are of this entry's outfit.
static int64_t missing_of(const Entity *room, const Spawn *spawn) {
    const int64_t all = missing(room, spawn_definition(spawn));
    const uint32_t outfit = outfit_of(spawn);
    int64_t count = 0;
    EACH_OF (other, as_room(room->definition)->spawns.at,
             all > 0 && spawn->which == SPAWN_MOBILE ? as_room(room->definition)->spawns.count
                                                     : 0) {
        count += other->mobile == spawn->mobile && outfit_of(other) == outfit ? other->count : 0;
    }
    EACH_IN (resident, room->room.residents) {
        count -= (*resident)->definition == spawn->mobile && (*resident)->being.outfit == outfit;
    }
    return spawn->which == SPAWN_MOBILE ? MIN(count, all) : all;
}

// Of a container's contents, or of what a mobile that has just been made is to have.
static int64_t lacking(const Entity *holder, const Spawn *spawn, const Belonging *belonging) {
    int64_t count = 0;
    EACH_OF (earlier, spawn->holds.at, (size_t)(belonging - spawn->holds.at) + 1) {
        count += earlier->item == belonging->item ? earlier->count : 0;
    }
    EACH_ITEM(item, holder) {
        count -= item->definition == belonging->item;
    }
    return definition_exists(belonging->item) ? count : 0;
}

static void give(World *world, Entity *holder, const Belonging *belonging) {
    Entity *item = holding_make_native(
        world, belonging->item,
        (Place){holder, holder->kind == ENTITY_ITEM ? COLLECTION_CONTENTS : COLLECTION_CARRIED,
                NULL});
    const char *slot = belonging->worn && holder->kind == ENTITY_MOBILE
                           ? equipment_slot(world, holder, item)
                           : NULL;
    if (slot && !holding_in_slot(holder, COLLECTION_WORN, slot)) {
        holding_move(world, item, (Place){holder, COLLECTION_WORN, slot});
    }
    EACH (inner, belonging->holds) {
        event_start_timer(
            world, holding_make_native(world, *inner, (Place){item, COLLECTION_CONTENTS, NULL}));
    }
    event_start_timer(world, item);
}

// A container that gets anything is also shut again.
static void furnish(World *world, Entity *holder, const Spawn *spawn) {
    EACH (belonging, spawn->holds) {
        for (int64_t count = lacking(holder, spawn, belonging); count > 0; count--) {
            give(world, holder, belonging);
            if (holder->kind == ENTITY_ITEM) {
                item_change(world, holder, MARK_NOW)->lid = as_item(holder->definition)->lid.state;
            }
        }
    }
}

// Containers of one kind answer to its spawns in order. NULL if there are too few.
static Entity *container_for(const Entity *room, const Spawn *spawn, int64_t place) {
    for (const Spawn *earlier = as_room(room->definition)->spawns.at; earlier < spawn; earlier++) {
        place += earlier->item == spawn->item ? earlier->count : 0;
    }
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        if (item->definition == spawn->item && place-- == 0) {
            return item;
        }
    }
    return NULL;
}

static int64_t containers_of(const Spawn *spawn) {
    return spawn->which == SPAWN_ITEM && spawn->holds.count > 0 ? spawn->count : 0;
}

static bool is_short(const Entity *room, const Spawn *spawn) {
    bool lacks = missing(room, spawn_definition(spawn)) > 0;
    for (int64_t place = 0; !lacks && place < containers_of(spawn); place++) {
        const Entity *container = container_for(room, spawn, place);
        EACH (belonging, spawn->holds) {
            lacks = lacks || (container && lacking(container, spawn, belonging) > 0);
        }
    }
    return lacks;
}

void spawn_fill(World *world, Entity *room) {
    const Room *defined = as_room(room->definition);
    // Backwards, since the latest arrival is listed first.
    for (size_t i = defined->spawns.count; i-- > 0;) {
        const Spawn *spawn = &defined->spawns.at[i];
        for (int64_t count = missing_of(room, spawn); count > 0; count--) {
            Entity *made = spawn_one(world, spawn_definition(spawn), room);
            if (made->kind == ENTITY_MOBILE) {
                room_add_resident(world, room, made, outfit_of(spawn));
                furnish(world, made, spawn);
                message_to_others(
                    &(Message){"$n arrives.", .actor = made, .kind = MESSAGE_MOVEMENT});
            }
        }
    }
    EACH (spawn, defined->spawns) {
        Entity *container = NULL;
        for (int64_t place = 0;
             place < containers_of(spawn) && (container = container_for(room, spawn, place));
             place++) {
            furnish(world, container, spawn);
        }
    }
    timer_cancel(world, &room->timer);
    room_set_stocked(world, room, fingerprint(defined));
}

static void refill(World *world, void *room) {
    spawn_fill(world, room);
}

static void start_clock(World *world, Entity *room) {
    const Milliseconds latest = world->now + SECONDS(as_room(room->definition)->refill);
    if (room->room.refill_at == 0 || room->room.refill_at > latest) {
        room_set_refill(world, room, latest);
    }
    timer_set(world, &room->timer, room->room.refill_at, refill, room);
}

void spawn_tend(World *world, Entity *room) {
    const Room *defined = as_room(room->definition);
    const Milliseconds due = room->room.refill_at;
    if (defined->spawns.count == 0 || room->definition->instance) {
        return;
    }
    EACH_IN (resident, room->room.residents) {
        if (entity_is_dormant((*resident)->holder)) {
            battle_leave(world, *resident);
            fight_leave(world, *resident);
            entity_move(world, *resident, room, MARK_LAZY);
        }
    }
    if (room->room.stocked_with != fingerprint(defined) || (due != 0 && due <= world->now)) {
        spawn_fill(world, room);
        return;
    }
    EACH (spawn, defined->spawns) {
        if (due != 0 || is_short(room, spawn)) {
            start_clock(world, room);
            return;
        }
    }
}

void spawn_notice_loss(World *world, const Entity *entity) {
    if (entity->kind == ENTITY_ITEM && entity->item.native && entity->holder->kind == ENTITY_ITEM) {
        entity = entity->holder;
    }
    Entity *room = entity->kind == ENTITY_MOBILE ? entity->being.home : entity->holder;
    if (room && room->kind == ENTITY_ROOM && room->room.refill_at == 0 &&
        !room->definition->instance && wanted(as_room(room->definition), entity->definition) > 0) {
        start_clock(world, room);
    }
}

Entity *spawn_one(World *world, const Definition *definition, Entity *room) {
    Entity *made = definition->kind == KIND_ITEM
                       ? holding_make(world, definition, (Place){.holder = room})
                       : entity_spawn(world, definition, room);
    event_start_timer(world, made);
    if (made->kind == ENTITY_MOBILE) {
        personality_start(world, made, 0);
    }
    if (personality_has(made, HABIT_HUNT)) {
        fight_alert(world, made);
    }
    return made;
}

void spawn_destroy(World *world, Entity *entity) {
    if (entity->kind == ENTITY_ITEM && posture_occupants(entity) > 0) {
        posture_clear(entity);
    }
    if (entity->kind == ENTITY_MOBILE) {
        battle_leave(world, entity);
        fight_leave(world, entity);
    }
    spawn_notice_loss(world, entity);
    entity_destroy(world, entity);
}
