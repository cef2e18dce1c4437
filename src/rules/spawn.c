#include "rules/spawn.h"

#include "rules/battle.h"
#include "rules/event.h"
#include "rules/fight.h"
#include "rules/personality.h"
#include "rules/posture.h"
#include "world/holding.h"
#include "world/message.h"
#include "world/room.h"

// Changes when a builder changes the spawns, so that new ones appear at once. Never 0.
static uint32_t fingerprint(const Room *room) {
    uint32_t hash = 0;
    EACH (spawn, room->spawns) {
        for (const char *byte = spawn_definition(spawn)->key; *byte; byte++) {
            hash = hash * 31 + (unsigned char)*byte;
        }
        hash = hash * 31 + (uint32_t)spawn->count;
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

void spawn_fill(World *world, Entity *room) {
    const Room *defined = as_room(room->definition);
    // Backwards, since the latest arrival is listed first.
    for (size_t i = defined->spawns.count; i-- > 0;) {
        const Definition *definition = spawn_definition(&defined->spawns.at[i]);
        for (int64_t count = missing(room, definition); count > 0; count--) {
            Entity *made = spawn_one(world, definition, room);
            if (made->kind == ENTITY_MOBILE) {
                room_add_resident(world, room, made);
                message_to_others(
                    &(Message){"$n arrives.", .actor = made, .kind = MESSAGE_MOVEMENT});
            }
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
        if (due != 0 || missing(room, spawn_definition(spawn)) > 0) {
            start_clock(world, room);
            return;
        }
    }
}

void spawn_notice_loss(World *world, const Entity *entity) {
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
