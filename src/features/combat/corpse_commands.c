// `loot`, `sacrifice` and `reclaim`.
#include "commands/items/goods.h"
#include "corpse.h"
#include "rules/items/container.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"

enum { WANTS_EMPTY = 1 }; // a command's variant

static bool looks_empty(const Call *call, const Entity *corpse) {
    Entity **items = seen_items(call->actor, corpse, COLLECTION_CONTENTS);
    const bool empty = !items && holding_money(corpse, COLLECTION_CONTENTS)->count == 0;
    arrfree(items);
    return empty;
}

static bool is_suitable_corpse(const Call *call, const Entity *item) {
    return is_item(item) && item->item.remains && !container_is_anothers(call->actor, item) &&
           looks_empty(call, item) == (call->command->variant == WANTS_EMPTY);
}

// Returns an array of the corpses that the argument names, or of all that are here; or NULL, and
// the actor is told.
static Entity **find_corpses(const Call *call) {
    Entity **items = *call->argument ? target_find(call, call->argument,
                                                   SCOPE_GROUND | SCOPE_SEVERAL, is_suitable_corpse)
                                     : target_candidates(call, SCOPE_GROUND);
    Entity **corpses = NULL;
    EACH_IN (item, items) {
        if ((*item)->item.remains) {
            arrput(corpses, *item);
        }
    }
    if (!corpses && (items || !*call->argument)) {
        notify(call->actor,
               *call->argument ? N_("That is no corpse.") : N_("You see no corpse here."));
    }
    arrfree(items);
    return corpses;
}

static void loot(const Call *call) {
    Entity **corpses = find_corpses(call);
    bool any = false;
    EACH_IN (corpse, corpses) {
        Place inside;
        any = any || !looks_empty(call, *corpse);
        if (!looks_empty(call, *corpse) &&
            container_reach(call->world, call->actor, *corpse, &inside)) {
            goods_take(call, "all", inside);
        }
    }
    if (corpses && !any) {
        notify(call->actor, "There is nothing left to take.");
    }
    arrfree(corpses);
}

const Command command_loot = {
    .name = "loot",
    .usage = "[CORPSE]",
    .summary = N_("Take everything from a corpse, or from all that are here."),
    .run = loot,
    .offers = is_suitable_corpse,
};

static void sacrifice(const Call *call) {
    Entity **corpses = find_corpses(call);
    EACH_IN (corpse, corpses) {
        if (looks_empty(call, *corpse) && !item_is_players_corpse(*corpse)) {
            corpse_rot(call->world, *corpse);
        } else {
            notify(call->actor, "$1 has yet to be looted.", arg_name(*corpse));
        }
    }
    arrfree(corpses);
}

const Command command_sacrifice = {
    .name = "sacrifice",
    .usage = "[CORPSE]",
    .summary = N_("Clear away an empty corpse, or all that are here."),
    .run = sacrifice,
    .offers = is_suitable_corpse,
    .variant = WANTS_EMPTY,
    .acting = ACTING_AT_HOME,
};

static void reclaim(const Call *call) {
    corpses_reclaim(call->world, call->actor);
}

const Command command_reclaim = {
    .name = "reclaim",
    .summary = N_("Where the dead wake, call back a corpse of yours that has lain for a while."),
    .run = reclaim,
};
