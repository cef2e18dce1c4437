#include "rules/rooms/service.h"

#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/calendar.h"

static bool is_open(const Entity *provider, const Entity *customer) {
    const bool able = !is_mobile(provider) ||
                      (!provider->being.foe && provider->being.posture != POSTURE_SLEEPING &&
                       !traits_have(provider, TRAIT_HELPLESS));
    return able && calendar_is_open(customer->holder->room.world, provider->definition);
}

// Returns the first that is open, or else any that is not.
static Entity *find(const Entity *customer, Offers *offers) {
    Entity *room = customer->holder;
    const Held lists[] = {room->beings, holding_items(room, COLLECTION_CARRIED),
                          holding_items(customer, COLLECTION_WORN),
                          holding_items(customer, COLLECTION_CARRIED)};
    Entity *found = offers(room->definition, customer) ? room : NULL;
    const Definition *other = NULL; // like things mostly lie together
    EACH_OF (list, lists, COUNT_OF(lists)) {
        EACH_HELD (each, *list) {
            if (found && is_open(found, customer)) {
                return found;
            }
            if (each->definition == other || !each->definition ||
                !offers(each->definition, customer)) {
                other = each->definition;
            } else if (can_know_of(customer, each)) {
                found = each;
            }
        }
    }
    return found;
}

bool service_is_here(const Entity *customer, Offers *offers) {
    return find(customer, offers) != NULL;
}

Entity *service_find(const Entity *customer, Offers *offers) {
    Entity *found = find(customer, offers);
    return found && is_open(found, customer) ? found : NULL;
}

Entity *service_require(const Entity *customer, Offers *offers, const char *absent) {
    const World *world = customer->holder->room.world;
    Entity *found = find(customer, offers);
    if (found && is_open(found, customer)) {
        return found;
    }
    if (found && !calendar_is_open(world, found->definition)) {
        notify(customer, "That must wait until $1 o'clock; see 'time'.",
               calendar_opening(world, found->definition));
    } else if (found) {
        notify(customer, "$1 can't attend to you just now.", arg_name(found));
    } else if (absent) {
        notify(customer, absent);
    }
    return NULL;
}

bool service_is_in(const Definition *room, ServiceFlag service) {
    uint32_t services = as_thing(room)->services;
    EACH (spawn, as_room(room)->spawns) {
        services |= as_thing(spawn_definition(spawn))->services;
    }
    return services & service;
}

bool service_is_bank(const Definition *provider, const Entity *customer) {
    (void)customer;
    return as_thing(provider)->services & SERVICE_BANK;
}
