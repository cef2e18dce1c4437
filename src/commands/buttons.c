#include "buttons.h"

#include "commands/command.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "features/feature.h"
#include "rules/items/container.h"
#include "rules/items/liquid.h"
#include "world/items/item.h"

#include <assert.h>

static Scope scope_of(const Entity *viewer, const Entity *thing) {
    if (!is_item(thing)) {
        return is_being(thing) ? SCOPE_BEINGS : 0;
    }
    if (thing->holder != viewer) {
        return SCOPE_GROUND;
    }
    return thing->item.collection == COLLECTION_WORN ? SCOPE_WORN : SCOPE_CARRIED;
}

// Returns the commands that have `offers`, NULL-ended.
static const Command *const *offering_commands(void) {
    static const Command *offering[64];
    size_t count = 0;
    if (offering[0]) {
        return offering;
    }
    EACH_FEATURE (feature, commands) {
        EACH_LISTED (command, feature->commands) {
            if ((*command)->offers) {
                assert(count + 1 < COUNT_OF(offering));
                offering[count++] = *command;
            }
        }
    }
    return offering;
}

static void add_offered(World *world, Entity *viewer, const Entity *thing, Button **buttons) {
    const Scope scope = scope_of(viewer, thing);
    const Command *const *commands = offering_commands();
    EACH_LISTED (each, commands) {
        const Command *command = *each;
        const Call call = {world, .actor = viewer, .command = command, .name = command->name};
        if ((command->target && !(command->target & scope)) || !command->offers(&call, thing)) {
            continue;
        }
        if (is_room(thing)) {
            buttons_add(buttons, "", command->name, "%s", command->name);
        } else {
            buttons_add_verb(buttons, command->name, thing);
        }
    }
}

static void add_verb(Button **buttons, bool wanted, const char *verb, const Entity *thing) {
    if (wanted) {
        buttons_add_verb(buttons, verb, thing);
    }
}

static void add_for_item(World *world, Entity *viewer, const Entity *item, Button **buttons) {
    const Item *defined = as_item(item->definition);
    const Scope scope = scope_of(viewer, item);
    const bool takeable = scope == SCOPE_GROUND && item_can_be_lifted(item);
    const bool open = item_lid(item) == DOOR_OPEN;
    add_verb(buttons, takeable, "get", item);
    EACH (action, defined->actions) {
        add_verb(buttons, !action->carried || !takeable, action->key, item);
    }
    add_verb(buttons, liquid_is_vessel(item) && item_liquid(item).liquid, "drink", item);
    add_offered(world, viewer, item, buttons);
    add_verb(buttons, scope == SCOPE_WORN, "remove", item);
    add_verb(buttons, container_is(item) && open, "look in", item);
    add_verb(buttons, container_is(item) && !open,
             item_lid(item) == DOOR_LOCKED ? "unlock" : "open", item);
    add_verb(buttons,
             defined->seats > 0 && scope == SCOPE_GROUND && viewer->being.furniture != item->id,
             "rest", item);
    add_verb(buttons, true, "examine", item);
    add_verb(buttons, scope == SCOPE_CARRIED && defined->min_held == 0, "drop", item);
}

void commands_add_buttons(World *world, Entity *viewer, const Entity *thing, Button **buttons) {
    if (is_item(thing)) {
        add_for_item(world, viewer, thing, buttons);
        return;
    }
    add_verb(buttons, is_being(thing), "look", thing);
    if (is_being(thing) && as_mobile(thing->definition)->teaches.count > 0) {
        buttons_add(buttons, "", "learn", "learn");
    }
    if (is_room(thing) && viewer->being.posture != POSTURE_STANDING) {
        const char *verb = viewer->being.posture == POSTURE_SLEEPING ? "wake" : "stand";
        buttons_add(buttons, "", verb, "%s", verb);
    }
    add_offered(world, viewer, thing, buttons);
}
