// Moving the goods that a player has named, a slice at a time.
#include "commands/items/goods.h"
#include "commands/task.h"
#include "rules/beings/group.h"
#include "rules/items/bulk_move.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

enum { LOOK_AHEAD = 1000 }; // more items than any part has

// A place, as it is kept between slices.
typedef struct SavedPlace {
    EntityId holder;
    EntityId keeper;
    Collection collection;
} SavedPlace;

typedef struct MoveTask {
    Task task;
    EntityId *items; // an array
    size_t done;     // how many of them have been dealt with
    Money money;
    bool as_fit;
    bool shares; // any money, with the actor's group
    SavedPlace from;
    SavedPlace to;
    EntityId room;
    EntityId other;
    const char *template;
    BulkMove move;
} MoveTask;

static SavedPlace save_place(Place place) {
    return (SavedPlace){place.holder->id, holding_keeper(place.holder)->id, place.collection};
}

// Finds a saved place again. False if it has been taken out of the actor's reach.
static bool find_place(const Call *call, SavedPlace saved, Place *place) {
    *place = (Place){entity_find(call->world, saved.holder), saved.collection, NULL};
    return place->holder && holding_keeper(place->holder)->id == saved.keeper &&
           entity_room(place->holder) == call->actor->holder;
}

// An array of the next items. Those that have gone are struck off.
static Entity **next_items(const World *world, MoveTask *move, Place from, Place to,
                           const Entity *actor) {
    Entity **items = NULL;
    for (size_t i = move->done; i < arrlenu(move->items) && arrlenu(items) < LOOK_AHEAD; i++) {
        Entity *item = entity_find(world, move->items[i]);
        if (item && item->holder == from.holder && item->item.collection == from.collection &&
            !entity_is_dormant(item)) {
            arrput(items, item);
        } else if (items) {
            break;
        } else {
            move->done++;
        }
    }
    const size_t length = bulk_move_part_length(items, to, actor);
    ARRAY_TRUNCATE(items, length);
    move->done += length;
    return items;
}

static void interrupt(const Call *call, const MoveTask *move) {
    const Entity *receiver = entity_find(call->world, move->to.holder);
    const size_t count = arrlenu(move->move.moved);
    notify(call->actor, "You are interrupted, with $1 of those moved.", count);
    if (receiver && receiver != call->actor && is_character(receiver)) {
        notify(receiver, "You have been handed $1 things; see 'inventory'.", count);
    }
}

static bool step(Task *task, const Call *call) {
    MoveTask *move = (MoveTask *)task;
    Place from;
    Place to;
    if (call->actor->holder->id != move->room ||
        (move->done > 0 && call->actor->being.posture == POSTURE_SLEEPING) ||
        !find_place(call, move->from, &from) || !find_place(call, move->to, &to)) {
        interrupt(call, move);
        return false;
    }
    Goods goods = {next_items(call->world, move, from, to, call->actor), .as_fit = move->as_fit};
    bool more = move->done < arrlenu(move->items);
    if (more) {
        more = bulk_move_part(call->world, &move->move, &goods, to, call->actor);
        ARRAY_CLEAR(goods.items);
    }
    if (!more) {
        goods.money = move->money;
        const Message message = {move->template, .actor = call->actor,
                                 .target = entity_find(call->world, move->other)};
        if (bulk_move_finish(call->world, &move->move, &goods, from, to, message) && move->shares) {
            group_split(call->world, call->actor, &move->money, true);
        }
    }
    arrfree(goods.items);
    return more;
}

static void free_move(Task *task) {
    MoveTask *move = (MoveTask *)task;
    arrfree(move->items);
    bulk_move_free(&move->move);
    free(move);
}

// Returns a task that would move what the text names; or NULL, and the actor is told why.
static MoveTask *plan(const Call *call, const char *text, Place from, Place to) {
    Goods goods;
    if (!goods_find(call, text, from, &goods)) {
        return NULL;
    }
    const size_t count = arrlenu(goods.items);
    if (!goods.as_fit && bulk_move_part_length(goods.items, to, call->actor) < count &&
        !bulk_move_would_fit(call->world, goods.items, to, call->actor)) {
        arrfree(goods.items);
        return NULL;
    }
    MoveTask *move = memory_allocate(sizeof *move);
    *move =
        (MoveTask){{step, free_move},        .money = goods.money, .as_fit = goods.as_fit,
                   .from = save_place(from), .to = save_place(to), .room = call->actor->holder->id};
    EACH_IN (item, goods.items) {
        // "put all in bag" does not mean the bag.
        if (*item != to.holder || !goods.as_fit || count == 1) {
            arrput(move->items, (*item)->id);
        }
    }
    arrfree(goods.items);
    return move;
}

void goods_move(const Call *call, const char *text, Place from, Place to, const char *template,
                const Entity *other) {
    MoveTask *move = plan(call, text, from, to);
    if (move) {
        move->template = template;
        move->other = other ? other->id : 0;
        task_start(call, &move->task);
    }
}

void goods_take(const Call *call, const char *what, Place from) {
    const bool floor = is_room(from.holder);
    MoveTask *move = plan(call, what, from, (Place){.holder = call->actor});
    if (move) {
        move->template = floor ? N_("$n get$(s) $o.") : N_("$n get$(s) $o from $N.");
        move->other = from.holder->id;
        move->shares = (floor || from.holder->holder != call->actor) &&
                       character_prefers(call->actor, TOGGLE_AUTOSPLIT);
        task_start(call, &move->task);
    }
}
