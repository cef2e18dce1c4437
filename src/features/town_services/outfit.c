// Fitting out a newcomer, or someone who has lost everything.
#include "town_services.h"

#include "content/kinds/item.h"
#include "content/kinds/shapes.h"
#include "rules/items/equipment.h"
#include "rules/items/transfer.h"
#include "rules/rooms/service.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/storage/component.h"
#include "world/world.h"

typedef struct Outfit {
    References items;
    int32_t most_level;
    int32_t every;
} Outfit;

static const Field outfit_fields[] = {
    {MEMBER(Outfit, items), VALUE_REFERENCE, FIELD_LIST, .rules = FIELD_YIELDS, .refers = KIND_ITEM,
     .help = "Each is given unless the player has one, or something in its slot."},
    {MEMBER(Outfit, most_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 5,
     .help = "Nobody above this level is given any."},
    {MEMBER(Outfit, every), VALUE_INTEGER, .most = 100 * WEEK, .initial = 3600,
     .help = "Seconds until the same player can have more, so that selling them is no living."},
};

static const Shape outfit_shape = {SHAPE("outfit", Outfit, outfit_fields), .shorthand = true};

static const Field provider_fields[] = {
    {"outfit", 0, VALUE_RECORD, .shape = &outfit_shape,
     .help = "What it gives to a newcomer who types `outfit`."},
};

Extension outfit_extensions[3] = {
    {EXTENSION(room_shape, Outfit, provider_fields), .before = "hours"},
    {EXTENSION(item_shape, Outfit, provider_fields), .before = "hours"},
    {EXTENSION(mobile_shape, Outfit, provider_fields), .before = "hours"},
};

static const StateField outfitted_fields[] = {{"outfitted_at", 0, .type = STATE_INT64}};
const Component outfitted_component = {ENTITY_CHARACTER,
                                       STATE_TABLE(Milliseconds, outfitted_fields)};

static const Outfit *outfit_of(const Definition *provider) {
    return extension_of(provider, outfit_extensions, COUNT_OF(outfit_extensions));
}

static bool outfits(const Definition *provider, const Entity *customer) {
    (void)customer;
    return outfit_of(provider)->items.count > 0;
}

static bool lacks(const World *world, const Entity *character, const Definition *item) {
    const Entity specimen = {.kind = ENTITY_ITEM, .definition = item};
    const char *slot = equipment_slot(world, character, &specimen);
    Entity **own = holding_within_reach(character);
    bool lacking = !slot || equipment_slot_is_free(character, &specimen, slot);
    EACH_IN (each, own) {
        lacking = lacking && (*each)->definition != item;
    }
    arrfree(own);
    return lacking;
}

static bool give(const Call *call, const Definition *item) {
    Transfer transfer = {.world = call->world, .actor = call->actor};
    transfer_make(&transfer, item, (Place){.holder = call->actor});
    Entity *made = transfer_apply(&transfer) ? transfer.made[0] : NULL;
    if (!made) {
        notify(call->actor, "$1", transfer.refusal.text);
    } else {
        message_to(call->actor, &(Message){N_("You are given $o."), .item = made});
        if (equipment_slot(call->world, call->actor, made)) {
            equipment_wear(call->world, call->actor, made);
        }
    }
    transfer_free(&transfer);
    return made != NULL;
}

static void outfit(const Call *call) {
    World *world = call->world;
    const Entity *provider =
        service_require(call->actor, outfits, N_("Nobody here fits out newcomers."));
    if (!provider) {
        return;
    }
    const Outfit *offered = outfit_of(provider->definition);
    const Milliseconds last =
        *(const Milliseconds *)component_of(call->actor, &outfitted_component);
    if (being_stat(world, call->actor, STAT_LEVEL) > offered->most_level) {
        notify(call->actor, "That is for those of level $1 and below.", offered->most_level);
        return;
    }
    if (last && last + SECONDS(offered->every) > world->now) {
        notify(call->actor, "You have been fitted out lately. Come back in $1.",
               arg_span(last + SECONDS(offered->every) - world->now));
        return;
    }
    bool given = false;
    EACH (item, offered->items) {
        if (definition_exists(*item) && lacks(world, call->actor, *item) && give(call, *item)) {
            given = true;
        }
    }
    if (given) {
        *(Milliseconds *)component_change(world, call->actor, &outfitted_component) = world->now;
    } else {
        notify(call->actor, "There is nothing here that you need.");
    }
}

const Command command_outfit = {
    .name = "outfit",
    .summary = N_("Where newcomers are fitted out, be given the plain gear that you lack."),
    .run = outfit,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
