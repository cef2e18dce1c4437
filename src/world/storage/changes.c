#include "world/storage/changes.h"

#include "world/beings/account.h"
#include "world/internal.h"
#include "world/items/holding.h"
#include "world/rooms/instance.h"

// A second is left for the batches, of the five that a lazy change may wait.
#define LAZY_WAIT SECONDS(4)
enum { LAZY_BATCH = 500 };

Milliseconds changes_next(const World *world) {
    return world->lazy_done < arrlenu(world->lazy) ? world->lazy[world->lazy_done].since + LAZY_WAIT
                                                   : NEVER;
}

static void promote_lazy(World *world, Entity *entity) {
    if (entity && entity->mark == MARK_LAZY) {
        entity_raise_mark(world, entity, MARK_NOW);
    }
}

static void gather_lazy(World *world, size_t most) {
    for (; most > 0 && world->lazy_done < arrlenu(world->lazy); most--) {
        promote_lazy(world, entity_find(world, world->lazy[world->lazy_done++].id));
    }
    if (world->lazy_done > arrlenu(world->lazy) / 2) {
        arrdeln(world->lazy, 0, world->lazy_done);
        world->lazy_done = 0;
    }
}

void changes_gather(World *world, bool everything) {
    if (everything || changes_next(world) <= world->now) {
        gather_lazy(world, everything ? SIZE_MAX : LAZY_BATCH);
    }
    for (size_t i = 0; i < arrlenu(world->marked); i++) {
        for (Entity *holder = world->marked[i]->holder; holder; holder = holder->holder) {
            promote_lazy(world, holder);
        }
    }
}

// Whether something, or anything in it, is a player or a pet, or has yet to be written.
static bool is_in_use(const Entity *entity) {
    bool used = entity->mark != MARK_NONE || is_character(entity) ||
                (is_mobile(entity) && entity->being.owner);
    EACH_ITEM (item, entity) {
        used = used || is_in_use(item);
    }
    EACH_HELD (being, entity->beings) {
        used = used || is_in_use(being);
    }
    EACH_IN (each, entity->others) {
        EACH_HELD (other, each->held) {
            used = used || is_in_use(other);
        }
    }
    EACH_IN (room, entity->kind->rooms ? entity->instance->rooms : NULL) {
        used = used || is_in_use(*room);
    }
    return used;
}

static void unload_idle_instances(World *world) {
    EACH_IN (id, world->idle_instances) {
        Entity *entity = entity_find(world, *id);
        if (entity && !is_in_use(entity)) {
            entity_unload(world, entity);
        }
    }
    arrfree(world->idle_instances);
}

void changes_committed(World *world) {
    // A character takes its items with it, and those may be further on in the list.
    Entity **leavers = NULL;
    EACH_IN (each, world->marked) {
        Entity *entity = *each;
        entity->mark = MARK_NONE;
        if (entity->destroyed) {
            entity_free(world, entity);
        } else if (is_character(entity) && !entity->listed) {
            arrput(leavers, entity);
        }
    }
    ARRAY_CLEAR(world->marked);
    EACH_IN (leaver, leavers) {
        character_unload(world, *leaver);
    }
    arrfree(leavers);
    unload_idle_instances(world);

    EACH_IN (each, world->pending_accounts) {
        Account *account = *each;
        account->changed = account->pending = false;
        if (account->users == 0) {
            account_unload(world, account);
        }
    }
    ARRAY_CLEAR(world->pending_accounts);
    arrfree(world->reports);
    arrfree(world->registry_changes);
    world->made_in_pass = 0;
    arrfree(world->program_queue.calls);
    arrfree(world->program_queue.costs);
    world->program_queue = (ProgramQueue){0};
    arena_free(&world->pass_texts);
}
