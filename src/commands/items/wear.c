// Wearing, wielding, removing and comparing equipment.
#include "features/feature.h"
#include "rules/items/equipment.h"
#include "world/items/holding.h"
#include "world/items/item.h"

#include <string.h>

static bool is_wearable(const Call *call, const Entity *item) {
    return equipment_slot(call->world, call->actor, item) != NULL;
}

static bool is_weapon(const Call *call, const Entity *item) {
    const char *slot = equipment_slot(call->world, call->actor, item);
    return slot && strcmp(slot, call->world->content->rules->weapon_slot) == 0;
}

// "wear all" fills the slots that are free, and passes over the rest in silence.
static void wear(const Call *call) {
    const bool several = arrlenu(call->targets) > 1 || target_is_all(call->argument);
    bool any = false;
    EACH_IN (item, call->targets) {
        const char *slot = equipment_slot(call->world, call->actor, *item);
        if (!several || (slot && equipment_slot_is_free(call->actor, *item, slot))) {
            equipment_wear(call->world, call->actor, *item);
            any = true;
        }
    }
    if (!any) {
        notify(call->actor, "You have nothing more that you can put on.");
    }
}

static bool is_garment(const Call *call, const Entity *item) {
    return is_wearable(call, item) && !is_weapon(call, item);
}

const Command command_wear = {
    .name = "wear",
    .usage = "ITEMS",
    .summary = N_("Put something on, in place of whatever is there."),
    .run = wear,
    .offers = is_garment,
    .target = SCOPE_CARRIED | SCOPE_SEVERAL,
    .suits = is_wearable,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void wield(const Call *call) {
    if (is_garment(call, call->targets[0])) {
        notify(call->actor, "$1 is no weapon; 'wear' or 'hold' it.", arg_name(call->targets[0]));
    } else {
        wear(call);
    }
}

const Command command_wield = {
    .name = "wield",
    .usage = "ITEM",
    .summary = N_("Take up a weapon."),
    .run = wield,
    .offers = is_weapon,
    .target = SCOPE_CARRIED,
    .suits = is_weapon,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static bool is_worth_holding(const Call *call, const Entity *item) {
    return is_wearable(call, item) && item_hours_left(item) > 0;
}

const Command command_hold = {
    .name = "hold",
    .alias = "light",
    .usage = "ITEM",
    .summary = N_("Hold up a light, or take something in your other hand."),
    .run = wear,
    .target = SCOPE_CARRIED,
    .suits = is_worth_holding,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static void take_off(const Call *call) {
    EACH_IN (item, call->targets) {
        if (!equipment_remove(call->world, call->actor, *item)) {
            return;
        }
    }
}

const Command command_remove = {
    .name = "remove",
    .usage = "ITEMS",
    .summary = N_("Stop wearing, wielding or holding something."),
    .run = take_off,
    .target = SCOPE_WORN | SCOPE_SEVERAL,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

static bool find_specimen(const Call *call, const char *text, Entity *specimen) {
    EACH_FEATURE (feature, find_specimen) {
        if (feature->find_specimen(call, text, specimen)) {
            return true;
        }
    }
    return false;
}

static void compare(const Call *call) {
    static const Syntax syntax = {
        {SCOPE_ITEMS, NULL}, " with to in ", {SCOPE_OWN, NULL}, .alone = {SCOPE_ITEMS, NULL}};
    const Parts parts = split_argument(call, call->argument, &syntax);
    Entity specimen;
    const bool on_show =
        parts.split != SPLIT_STATED && find_specimen(call, call->argument, &specimen);
    const bool two = parts.split && !on_show;
    const Entity *item = on_show || find_specimen(call, parts.first, &specimen)
                             ? &specimen
                             : target_find_one(call, parts.first, SCOPE_ITEMS, NULL);
    const Entity *second =
        item && two ? target_find_one(call, parts.second, SCOPE_OWN, NULL) : NULL;
    if (item && (second || !two)) {
        equipment_compare(call->world, call->actor, item, second);
    }
}

const Command command_compare = {
    .name = "compare",
    .usage = "ITEM [OTHER] | RUNE [ITEM]",
    .summary = N_("See how your stats would change with an item worn, or a rune set, without doing "
                  "it. It may be in a shop."),
    .run = compare,
};
