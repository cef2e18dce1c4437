// What is typed in a street: `rent` and `visit`.
#include "base/text.h"
#include "commands.h"
#include "commands/table.h"
#include "rent.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "world/beings/character.h"

#include <string.h>

enum { LISTED_AT_ONCE = 40 };

static void rent(const Call *call) {
    Entity *tenant = call->actor;
    Entity *street = tenant->holder;
    // In the Diku games it is a way to quit, and an imported one keeps that.
    const char *instead = synonym_meaning(call->world->content, "rent");
    if (instead && strcmp(instead, "rent") != 0 &&
        !(street_is_open(street) && as_street(street)->to_let)) {
        command_run_as(call, tenant, instead);
        return;
    }
    if (arrlenu(as_tenant(tenant)->workshops) > 0) {
        notify(tenant, "You have a workshop already; type 'workshop'.");
        return;
    }
    if (!rent_is_offered(call->world, tenant)) {
        return;
    }
    const Goods price = {.money = rent_for(street, 1)};
    if (price.money.count > 0) {
        Buffer terms = {0};
        sentence_add(&terms,
                     as_street(street)->days == 1
                         ? N_("A room here is $$1 a day: the first now, and then from its till or "
                              "your vault.")
                         : N_("A room here is $$1 every $1 days: the first now, and then from its "
                              "till or your vault."),
                     as_street(street)->days);
        if (!confirm_loss(tenant, call_keep(call, &terms), NULL, &price.money) ||
            !carrying_use_up(call->world, tenant, &price)) {
            return;
        }
    }
    const Entity *workshop = workshop_open(call->world, street, tenant, NULL);
    notify(tenant,
           "You are handed a key. Anyone may look in, and nobody else may touch what you put "
           "down; 'workshop' manages the place.\n\n");
    workshop_enter(call->world, tenant, workshop);
}

static bool is_street(const Call *call, const Entity *thing) {
    (void)call;
    return is_room(thing) && street_is_open(thing);
}

static bool is_to_let(const Call *call, const Entity *thing) {
    return is_street(call, thing) && as_street(thing)->to_let && !as_tenant(call->actor)->workshops;
}

const Command command_rent = {
    .name = "rent",
    .summary = N_("In a street of workshops, take one of your own; see 'help workshops'."),
    .run = rent,
    .offers = is_to_let,
    .peaceful = true,
};

static void list_street(const Call *call, json_t *entries) {
    Buffer screen = {0};
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, key, entry) {
        const char *listing = json_string_value(json_array_get(entry, 1));
        const char *name = json_string_value(json_array_get(entry, 2));
        workshop_compose_name(listing);
        workshop_compose_name(name);
        sentence_add(&screen, "  $1: $2\n", listing, name);
    }
    sentence_add(&screen, json_object_size(entries) < LISTED_AT_ONCE
                              ? N_("Type 'visit' and a name to go in.")
                              : N_("There are more. Type 'visit' and a name to go in, or its first "
                                   "letters to list those."));
    notify_screen(call->actor, &screen);
}

// Returns the id of the one that is named whole, or else of the only one; or 0.
static EntityId choose(json_t *entries, const char *words) {
    EntityId chosen = 0;
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(entries, key, entry) {
        if (*words && (json_object_size(entries) == 1 ||
                       text_equal(words, json_string_value(json_array_get(entry, 1))))) {
            chosen = (EntityId)json_integer_value(json_array_get(entry, 0));
        }
    }
    return chosen;
}

static bool go_home(const Call *call) {
    EACH_IN (id, as_tenant(call->actor)->workshops) {
        const Entity *workshop = workshop_read(call->world, *id, call->actor);
        if (workshop && workshop->holder == call->actor->holder) {
            workshop_enter(call->world, call->actor, workshop);
            return true;
        }
    }
    return false;
}

void street_visit(const Call *call, const char *words) {
    static const char *const own[] = {TYPED_("workshop"), TYPED_("home"), TYPED_("me"),
                                      TYPED_("mine"),     "my workshop",  NULL};
    if (!street_is_open(call->actor->holder)) {
        notify(call->actor, "There are no workshops here; see 'help workshops'.");
        return;
    }
    const bool means_own = word_index(own, words) >= 0;
    if (means_own && go_home(call)) {
        return;
    }
    json_t *entries =
        street_read(call->world, call->actor->holder, means_own ? "" : words, LISTED_AT_ONCE);
    const EntityId id = means_own ? 0 : choose(entries, words);
    const Entity *workshop = id ? workshop_read(call->world, id, call->actor) : NULL;
    if (workshop) {
        workshop_enter(call->world, call->actor, workshop);
    } else if (json_object_size(entries) > 0) {
        list_street(call, entries);
    } else {
        notify(call->actor,
               *words && !means_own
                   ? N_("Nobody of that name has a workshop here; 'visit' lists those who do.")
                   : N_("Nobody has a workshop here yet."));
    }
    json_decref(entries);
}

static void visit(const Call *call) {
    street_visit(call, call->argument);
}

const Command command_visit = {
    .name = "visit",
    .usage = "[TENANT | home]",
    .summary = N_("In a street of workshops, list them, or go into one."),
    .run = visit,
    .offers = is_street,
    .peaceful = true,
};
