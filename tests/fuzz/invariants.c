#include "rules/fight.h"
#include "rules/transfer.h"
#include "targets.h"
#include "world/character.h"
#include "world/holding.h"

#include <inttypes.h>
#include <stdio.h>

void require(bool promise, const char *format, ...) {
    if (!promise) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(stderr, format, arguments);
        va_end(arguments);
        fputc('\n', stderr);
        abort();
    }
}

// Returns how many entities are in the list.
static size_t require_listed(const World *world, const Entity *holder, Held held) {
    size_t count = 0;
    EACH_HELD (entity, held) {
        require(entity->holder == holder && entity->listed &&
                    entity_find(world, entity->id) == entity &&
                    (!entity->next || (entity->next->previous == entity &&
                                       entity->next->position <= entity->position)),
                "entity %" PRIu64 " is misplaced in %" PRIu64, entity->id, holder->id);
        count++;
    }
    require(count == held.count, "entity %" PRIu64 " has lost count", holder->id);
    return count;
}

static size_t require_holdings(const World *world, const Entity *holder) {
    size_t count = require_listed(world, holder, holder->beings);
    for (Collection collection = 0; collection < COLLECTION_COUNT; collection++) {
        count += require_listed(world, holder, holding_items(holder, collection));
        EACH (coins, *holding_money(holder, collection)) {
            require(coins->amount > 0, "entity %" PRIu64 " is in debt", holder->id);
        }
    }
    if (holder->kind == ENTITY_ROOM) {
        count += require_listed(world, holder, holder->room.doors) +
                 require_listed(world, holder, holder->room.notes);
    } else if (holder->kind == ENTITY_CHARACTER) {
        const Character *character = holder->being.character;
        count += require_listed(world, holder, character->stable) +
                 require_listed(world, holder, character->chart) +
                 require_listed(world, holder, character->mail);
    }
    return count;
}

static void require_sound(const World *world, const Entity *entity) {
    int depth = 0;
    for (const Entity *outer = entity; outer && outer->kind == ENTITY_ITEM; outer = outer->holder) {
        require(outer->holder && depth++ <= NESTING_LIMIT + 1, "item %" PRIu64 " is in no place",
                entity->id);
    }
    if (entity_is_being(entity) && entity->being.bearing.foe) {
        const Entity *foe = fight_foe(world, entity);
        require(foe && foe->listed && entity->listed && foe->holder == entity->holder &&
                    foe->being.bearing.foe && timer_is_set(&entity->being.round),
                "%s is in half a fight", entity_name(entity));
    }
}

void require_whole(const World *world) {
    size_t listed = 0;
    size_t held = 0;
    EACH_OF (entry, world->entities.entries, id_table_count(&world->entities)) {
        const Entity *entity = entry->value;
        listed += entity->listed;
        held += require_holdings(world, entity);
        require_sound(world, entity);
    }
    require(listed == held, "%zu entities have a place, but holders have %zu", listed, held);
}
