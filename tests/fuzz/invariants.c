#include "features/combat/fight.h"
#include "rules/items/transfer.h"
#include "targets.h"
#include "world/beings/being.h"
#include "world/items/holding.h"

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
    EACH_IN (each, holder->others) {
        count += require_listed(world, holder, each->held);
    }
    return count;
}

static void require_fresh_totals(const World *world, const Entity *character) {
    Variables kept;
    Variables fresh;
    being_variables(world, character, &kept);
    being_variables_after(world, character, (Swap){0}, &fresh);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        require(kept.values[stat] == fresh.values[stat], "%s has a stale %s",
                entity_name(character), variable_names[stat]);
    }
}

static void require_sound(const World *world, const Entity *entity) {
    int depth = 0;
    for (const Entity *outer = entity; outer && is_item(outer); outer = outer->holder) {
        require(outer->holder && depth++ <= NESTING_LIMIT + 1, "item %" PRIu64 " is in no place",
                entity->id);
    }
    if (is_character(entity)) {
        require_fresh_totals(world, entity);
    }
    if (is_being(entity) && entity->being.foe) {
        const Entity *foe = being_foe(world, entity);
        require(foe && foe->listed && entity->listed && foe->holder == entity->holder &&
                    foe->being.foe &&
                    timer_is_set(&combatant_of(entity_find(world, entity->id))->round),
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
