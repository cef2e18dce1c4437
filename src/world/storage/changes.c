#include "world/storage/changes.h"

#include "world/beings/account.h"
#include "world/internal.h"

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
    instances_unload_idle(world);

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
