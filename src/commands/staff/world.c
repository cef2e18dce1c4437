// Putting things into the world and taking them out: `load` and `purge`.
#include "commands/build/session.h"
#include "content/values/premium.h"
#include "features/feature.h"
#include "rules/items/bulk_move.h"
#include "rules/items/confirm.h"
#include "rules/items/transfer.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/spawn.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"

enum { LOAD_LIMIT = 10000 };

// An item goes into the loader's hands, whatever it weighs, if nothing else forbids.
static Entity *load_some(World *world, Entity *loader, const Definition *definition,
                         int64_t count) {
    Transfer transfer = {
        .world = world, .actor = loader, .ignores_weight = true, .ignores_census = true};
    Entity *made = NULL;
    while (count-- > 0) {
        if (definition->kind == KIND_MOBILE ||
            !transfer_try_make(&transfer, definition, (Place){.holder = loader})) {
            made = spawn_one(world, definition, loader->holder);
        }
    }
    transfer_apply(&transfer);
    if (transfer.made) {
        made = transfer.made[0];
    }
    transfer_free(&transfer);
    return made;
}

// Returns the type of entity that a word of `load` begins, or NULL.
static const EntityType *loadable_type(const char *word) {
    if (text_starts_with("item", word) || text_starts_with("object", word)) {
        return ENTITY_ITEM;
    }
    EACH_FEATURE (feature, entity_types) {
        EACH_LISTED (type, feature->entity_types) {
            if ((*type)->load && text_starts_with((*type)->word, word)) {
                return *type;
            }
        }
    }
    return text_starts_with("mobile", word) ? ENTITY_MOBILE : NULL;
}

static bool may_load(const Call *call, const Definition *definition, int64_t count) {
    if (draft_hides(call->actor, definition)) {
        return refuse(call->actor, "$1 is in a draft, so it can only be loaded there.",
                      definition->key);
    }
    const Entity *room = call->actor->holder;
    const Definition *currency = character_role(call->actor) < ROLE_ADMIN
                                     ? premium_payer(call->world->content, definition).currency
                                     : NULL;
    if (currency) {
        return refuse(call->actor, "Only an admin can load what pays $1.",
                      as_currency(currency)->name);
    }
    if (room->beings.count + (size_t)count > bulk_move_floor_space(room)) {
        return refuse(call->actor, "A room takes no more than $1 things.", FLOOR_LIMIT);
    }
    return true;
}

static void load(const Call *call) {
    const char *rest = call->argument;
    const EntityType *type = loadable_type(call_next_word(call, &rest));
    const char *id = call_next_word(call, &rest);
    int64_t count = 1;
    if (!type || !*id) {
        command_show_usage(call);
        return;
    }
    if (*rest && (!text_to_integer(rest, &count) || count < 1 || count > LOAD_LIMIT)) {
        notify(call->actor, "The count must be from 1 to $1.", LOAD_LIMIT);
        return;
    }
    const Definition *definition = editor_find(call, kind_named(type->name), id);
    if (!definition || !may_load(call, definition, count)) {
        return;
    }
    Entity *made =
        (type->load ? type->load : load_some)(call->world, call->actor, definition, count);
    if (made) {
        message_to_room(call->actor->holder,
                        &(Message){N_("$n create$(s) $o."), .actor = call->actor, .item = made,
                                   .count = (size_t)count});
    }
}

const Command command_load = {
    .name = "load",
    .usage = "item | mobile | creature ID [COUNT]",
    .summary = N_("Make items, mobiles or creatures from a definition."),
    .run = load,
    .role = ROLE_BUILDER,
};

static bool is_purgeable(const Entity *target) {
    return !is_character(target) && !item_is_players_corpse(target);
}

// Adds what may have been a player's: not what a spawn or a death will make again.
static void add_irreplaceable(Entity *thing, Entity ***lost) {
    bool spawned =
        (is_mobile(thing) && !thing->being.owner) ||
        (is_item(thing) && ((thing->item.native && !thing->item.owner) || thing->item.remains));
    if (is_room(thing->holder)) {
        EACH (spawn, as_room(thing->holder->definition)->spawns) {
            spawned = spawned || (spawn->item == thing->definition && !thing->item.owner);
        }
    }
    if (!spawned) {
        arrput(*lost, thing);
        return;
    }
    EACH_ITEM (inner, thing) {
        add_irreplaceable(inner, lost);
    }
}

static bool has_pet(Entity *const *things) {
    EACH_IN (thing, things) {
        if (is_mobile(*thing)) {
            return true;
        }
    }
    return false;
}

static bool confirm_purge(const Call *call, Entity *const *targets, const Money *money) {
    Entity **lost = NULL;
    bool hidden = false;
    EACH_IN (target, targets) {
        if (is_purgeable(*target)) {
            const size_t before = arrlenu(lost);
            add_irreplaceable(*target, &lost);
            hidden = hidden || (arrlenu(lost) > before && lost[before] != *target);
        }
    }
    const bool due = hidden || has_pet(lost) || confirm_is_due(lost) || money->count > 0;
    const bool agreed =
        !due || confirm_loss(call->actor, N_("That would destroy $1, for good."), lost, money);
    arrfree(lost);
    return agreed;
}

// Returns an array of all that the actor finds in the room, but for pets.
static Entity **all_but_pets(const Call *call) {
    Entity **targets = target_candidates(call, SCOPE_BEINGS | SCOPE_GROUND);
    for (size_t i = arrlenu(targets); i-- > 0;) {
        if (is_mobile(targets[i]) && targets[i]->being.owner) {
            arrdel(targets, i);
        }
    }
    return targets;
}

// Destroys those of an array that can be purged, and returns the message that tells of them.
static Message destroy_targets(const Call *call, Entity *const *targets) {
    Message message = {N_("$n destroy$(s) $o."), .actor = call->actor};
    EACH_IN (target, targets) {
        if (is_purgeable(*target)) {
            spawn_destroy(call->world, *target);
            message.item = *target;
            message.count++;
        }
    }
    return message;
}

static void purge_room(const Call *call) {
    Entity **targets = all_but_pets(call);
    const Money *money = holding_money(call->actor->holder, COLLECTION_CARRIED);
    if (confirm_purge(call, targets, money)) {
        Message message = destroy_targets(call, targets);
        if (money->count > 0) {
            holding_set_money(call->world, (Place){.holder = call->actor->holder}, &(Money){0});
        }
        message.template = N_("$n sweep$(s) the room clean.");
        message_to_room(call->actor->holder, &message);
    }
    arrfree(targets);
}

static void purge_named(const Call *call) {
    Entity **targets = target_find(call, call->argument, SCOPE_NEAR | SCOPE_SEVERAL, NULL);
    if (confirm_purge(call, targets, &(Money){0})) {
        const Message message = destroy_targets(call, targets);
        if (message.item) {
            message_to_room(call->actor->holder, &message);
        } else if (targets) {
            notify(call->actor, "Players can't be purged, nor corpses that have their things.");
        }
    }
    arrfree(targets);
}

static void purge(const Call *call) {
    if (!*call->argument || text_equal(call->argument, "all")) {
        purge_room(call);
    } else {
        purge_named(call);
    }
}

const Command command_purge = {
    .name = "purge",
    .usage = "[TARGET]",
    .summary = N_("Destroy an item or a mobile, or all of those in the room. Spawns come back."),
    .run = purge,
    .role = ROLE_BUILDER,
};
