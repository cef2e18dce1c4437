// Putting things into the world, and taking them out.
#include "base/text.h"
#include "commands/build/session.h"
#include "commands/table.h"
#include "content/premium.h"
#include "rules/confirm.h"
#include "rules/corpse.h"
#include "rules/draft.h"
#include "rules/haul.h"
#include "rules/nursery.h"
#include "rules/spawn.h"
#include "rules/stable.h"
#include "rules/transfer.h"
#include "world/character.h"
#include "world/creature.h"
#include "world/holding.h"

enum { LOAD_LIMIT = 10000 };

// An item goes into the loader's hands, whatever it weighs, if nothing else forbids.
static void load_some(const Call *call, const Definition *definition, int64_t count) {
    Transfer transfer = {.world = call->world, .actor = call->actor, .ignores_weight = true};
    Message message = {"$n create$(s) $o.", .actor = call->actor, .count = (size_t)count};
    while (count-- > 0) {
        if (definition->kind == KIND_MOBILE ||
            !transfer_try_make(&transfer, definition, (Place){.holder = call->actor})) {
            message.item = spawn_one(call->world, definition, call->actor->holder);
        }
    }
    transfer_apply(&transfer);
    if (transfer.made) {
        message.item = transfer.made[0];
    }
    message_to_room(call->actor->holder, &message);
    transfer_free(&transfer);
}

static void load_creatures(const Call *call, const Definition *species, int64_t count) {
    if (count > stable_room(call->world, call->actor)) {
        notify(call->actor, "Your stable has no room.");
        return;
    }
    Message message = {"$n create$(s) $o.", .actor = call->actor, .count = (size_t)count};
    while (count-- > 0) {
        const Points genes = nursery_roll_genes(call->world->content->rules->creatures.most_genes,
                                                &call->world->random);
        message.item = creature_make(call->world, species, &genes, call->actor);
    }
    message_to_room(call->actor->holder, &message);
}

static Kind loadable_kind(const char *word) {
    if (text_starts_with("item", word) || text_starts_with("object", word)) {
        return KIND_ITEM;
    }
    return text_starts_with("mobile", word)     ? KIND_MOBILE
           : text_starts_with("creature", word) ? KIND_SPECIES
                                                : KIND_NONE;
}

static bool may_load(const Call *call, const Definition *definition, int64_t count) {
    const Entity *room = call->actor->holder;
    const Definition *currency = character_role(call->actor) < ROLE_ADMIN
                                     ? premium_payer(call->world->content, definition).currency
                                     : NULL;
    if (currency) {
        return notify(call->actor, "Only an admin can load what pays %s.",
                      as_currency(currency)->name);
    }
    if (room->beings.count + (size_t)count > haul_floor_space(room)) {
        return notify(call->actor, "A room takes no more than %d things.", FLOOR_LIMIT);
    }
    return true;
}

static void load(const Call *call) {
    Buffer word = {0};
    const char *rest = call->argument;
    text_next_word(&rest, &word);
    const Kind kind = loadable_kind(word.bytes);
    int64_t count = 1;
    if (!kind || !text_next_word(&rest, &word)) {
        command_show_usage(call);
    } else if (*rest && (!text_to_integer(rest, &count) || count < 1 || count > LOAD_LIMIT)) {
        notify(call->actor, "The count must be from 1 to %d.", LOAD_LIMIT);
    } else {
        const Definition *definition = editor_find(call, kind, word.bytes);
        if (draft_hides(call->actor, definition)) {
            notify(call->actor, "%s is in a draft, so it can only be loaded there.",
                   definition->key);
        } else if (definition && may_load(call, definition, count)) {
            (kind == KIND_SPECIES ? load_creatures : load_some)(call, definition, count);
        }
    }
    buffer_free(&word);
}

const Command command_load = {
    .name = "load",
    .usage = "item | mobile | creature ID [COUNT]",
    .summary = "Make items, mobiles or creatures from a definition.",
    .run = load,
    .role = ROLE_BUILDER,
};

static bool is_purgeable(const Entity *target) {
    return target->kind != ENTITY_CHARACTER && !corpse_is_kept(target);
}

// Adds what may have been a player's: not what a spawn or a death will make again.
static void add_irreplaceable(Entity *thing, Entity ***lost) {
    bool spawned = thing->kind == ENTITY_MOBILE || (thing->item.native && !thing->item.owner) ||
                   thing->item.remains;
    if (thing->holder->kind == ENTITY_ROOM) {
        EACH (spawn, as_room(thing->holder->definition)->spawns) {
            spawned = spawned || (spawn->item == thing->definition && !thing->item.owner);
        }
    }
    if (!spawned) {
        arrput(*lost, thing);
        return;
    }
    EACH_ITEM(inner, thing) {
        add_irreplaceable(inner, lost);
    }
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
    const bool due = hidden || confirm_is_due(lost) || money->count > 0;
    const bool agreed = !due || confirm_loss(call->actor, "destroy", lost, money);
    arrfree(lost);
    return agreed;
}

static void purge(const Call *call) {
    const Scope room = SCOPE_BEINGS | SCOPE_GROUND;
    const bool everything = !*call->argument || text_equal(call->argument, "all");
    Entity **targets = everything
                           ? target_candidates(call->actor, room)
                           : target_find(call->actor, call->argument, SCOPE_NEAR | SCOPE_SEVERAL);
    const Money *money =
        everything ? holding_money(call->actor->holder, COLLECTION_CARRIED) : &(Money){0};
    if (!confirm_purge(call, targets, money)) {
        arrfree(targets);
        return;
    }
    Message message = {"$n destroy$(s) $o.", .actor = call->actor};
    EACH_IN (target, targets) {
        if (is_purgeable(*target)) {
            spawn_destroy(call->world, *target);
            message.item = *target;
            message.count++;
        }
    }
    if (money->count > 0) {
        holding_set_money(call->world, (Place){.holder = call->actor->holder}, &(Money){0});
    }
    if (everything) {
        message.template = "$n sweep$(s) the room clean.";
    }
    if (everything || message.item) {
        message_to_room(call->actor->holder, &message);
    } else if (targets) {
        notify(call->actor, "Players can't be purged, nor corpses that have their things.");
    }
    arrfree(targets);
}

const Command command_purge = {
    .name = "purge",
    .usage = "[TARGET]",
    .summary = "Destroy an item or a mobile, or all of those in the room. Spawns come back.",
    .run = purge,
    .role = ROLE_BUILDER,
};
