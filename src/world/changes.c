#include "world/changes.h"

#include "internal.h"
#include "world/character.h"
#include "world/report.h"

// A second is left for the batches, of the five that a lazy change may wait.
#define LAZY_WAIT SECONDS(4)
enum { LAZY_BATCH = 500 };

static void tell_player(const Entity *entity, Mark mark) {
    while (entity && (entity->kind == ENTITY_ITEM || entity->kind == ENTITY_CREATURE)) {
        entity = entity->holder;
    }
    Listener *listener = entity && entity->kind == ENTITY_CHARACTER && entity->being.character
                             ? entity->being.character->listener
                             : NULL;
    if (listener && listener->notice) {
        listener->notice(listener, mark);
    }
}

static void raise_mark(World *world, Entity *entity, Mark mark) {
    if (mark <= entity->mark) {
        return;
    }
    entity->mark = mark;
    if (mark == MARK_NOW) {
        arrput(world->marked, entity);
    } else {
        arrput(world->lazy, ((LazyMark){entity->id, world->now}));
    }
}

void changes_mark(World *world, Entity *entity, Mark mark) {
    tell_player(entity, mark);
    raise_mark(world, entity, mark);
}

Milliseconds changes_next(const World *world) {
    return world->lazy_done < arrlenu(world->lazy) ? world->lazy[world->lazy_done].since + LAZY_WAIT
                                                   : NEVER;
}

static void hasten(World *world, Entity *entity) {
    if (entity && entity->mark == MARK_LAZY) {
        raise_mark(world, entity, MARK_NOW);
    }
}

static void gather_lazy(World *world, size_t most) {
    for (; most > 0 && world->lazy_done < arrlenu(world->lazy); most--) {
        hasten(world, entity_find(world, world->lazy[world->lazy_done++].id));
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
            hasten(world, holder);
        }
    }
}

static bool has_left(const Entity *entity) {
    return entity->kind == ENTITY_CHARACTER && !entity->listed;
}

void changes_committed(World *world) {
    // A character takes its items with it, and those may be further on in the list.
    Entity **leavers = NULL;
    EACH_IN (each, world->marked) {
        Entity *entity = *each;
        entity->mark = MARK_NONE;
        if (entity->destroyed) {
            entity_free(world, entity);
        } else if (has_left(entity)) {
            arrput(leavers, entity);
        }
    }
    ARRAY_CLEAR(world->marked);
    EACH_IN (leaver, leavers) {
        character_unload(world, *leaver);
    }
    arrfree(leavers);

    EACH_IN (each, world->unsettled) {
        Account *account = *each;
        account->changed = account->unsettled = false;
        if (account->users == 0) {
            account_unload(world, account);
        }
    }
    ARRAY_CLEAR(world->unsettled);
    arrfree(world->reports);
    arrfree(world->amendments);
    world->made_in_pass = 0;
    arrfree(world->programming.calls);
    arrfree(world->programming.bills);
    world->programming = (Programming){0};
    arena_free(&world->pass_texts);
}
