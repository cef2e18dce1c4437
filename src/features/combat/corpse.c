#include "corpse.h"

#include "attack.h"
#include "content/kinds/mobile.h"
#include "rules/items/container.h"
#include "rules/items/transfer.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/instance.h"

// An array of the ids of a character's corpses, of which some may have rotted since.
static const StateField corpses_fields[] = {
    {"corpses", 0, .type = STATE_INT64, .count = STATE_ARRAY}};
const Component corpses_component = {ENTITY_CHARACTER, STATE_TABLE(EntityId *, corpses_fields)};

static void add_corpse(World *world, Entity *character, const Entity *corpse) {
    EntityId **ids = component_change(world, character, &corpses_component);
    for (size_t i = arrlenu(*ids); i-- > 0;) {
        if (!entity_find(world, (*ids)[i])) {
            arrdel(*ids, i);
        }
    }
    arrput(*ids, corpse->id);
}

static Milliseconds corpse_lifetime(const World *world) {
    return SECONDS(combat_rules(world->content)->corpse_seconds);
}

// What a player has had falls to the floor, however deep it lies, and so does money.
static void rot_contents(World *world, const Entity *holder, Entity *room) {
    for (Entity *item = holding_next(holder, NULL), *next = NULL; item; item = next) {
        next = holding_next(holder, item);
        if (item->item.native) {
            rot_contents(world, item, room);
            Transfer transfer = {.world = world, .floor = room};
            transfer_destroy(&transfer, item);
            transfer_finish(&transfer);
        }
    }
}

void corpse_rot(World *world, Entity *corpse) {
    Entity *room = corpse->holder;
    rot_contents(world, corpse, room);
    Transfer transfer = {.world = world, .floor = room};
    transfer_destroy(&transfer, corpse);
    if (transfer_apply(&transfer)) {
        message_to_room(room, &(Message){N_("$o crumbles to dust."), .item = corpse});
    }
    transfer_free(&transfer);
}

static void rot(World *world, void *subject) {
    Entity *corpse = subject;
    if (!item_is_players_corpse(corpse)) {
        corpse_rot(world, corpse);
    } else if (activity_is_awake(world, corpse->holder->definition)) {
        timer_set(world, &corpse->timer, world->now + corpse_lifetime(world), rot, corpse);
    }
}

static void set_timer(World *world, Entity *corpse) {
    timer_set(world, &corpse->timer, corpse->item.condition.died_at + corpse_lifetime(world), rot,
              corpse);
}

void corpses_wake(World *world, Entity *room) {
    EACH_HELD (item, holding_items(room, COLLECTION_CARRIED)) {
        if (item->item.remains) {
            set_timer(world, item);
        }
    }
}

static void strip(World *world, Entity *being, Place inside) {
    Transfer items = {.world = world, .ignores_weight = true, .ignores_curses = true};
    // In this order, what was worn comes back ahead of any spare, for `wear all`.
    const Collection at_hand[] = {COLLECTION_WORN, COLLECTION_CARRIED};
    EACH_OF (collection, at_hand, COUNT_OF(at_hand)) {
        EACH_HELD (item, holding_items(being, *collection)) {
            if (!entity_is_dormant(item)) {
                transfer_try_move(&items, item, inside);
            }
        }
    }
    transfer_finish(&items);
    // A currency at a time, so that one which the corpse cannot hold keeps back no other.
    const Money purse = money_spendable(holding_money(being, COLLECTION_CARRIED));
    EACH (coins, purse) {
        Transfer money = {.world = world};
        transfer_take_money(&money, (Place){.holder = being}, &(Money){{*coins}, 1});
        transfer_give_money(&money, inside, &(Money){{*coins}, 1});
        transfer_finish(&money);
    }
}

// A mobile has nowhere to keep what its corpse would not take.
static void drop_leftovers(World *world, Entity *mobile) {
    for (Entity *item = NULL; (item = holding_next(mobile, NULL));) {
        holding_move(world, item, (Place){.holder = mobile->holder});
    }
    Transfer money = {.world = world};
    transfer_give_money(&money, (Place){.holder = mobile->holder},
                        holding_money(mobile, COLLECTION_CARRIED));
    transfer_finish(&money);
}

// Ids only grow, so an item with a higher id than the corpse's is loot that was just drawn.
static void add_loot(World *world, Entity *corpse, const Entity *mobile) {
    container_fill(world, corpse, as_mobile(mobile->definition)->loot,
                   being_stat(world, mobile, STAT_LEVEL));
    EACH_ITEM (item, corpse) {
        if (item->id > corpse->id) {
            item_set_native(world, item);
        }
    }
}

Entity *corpse_make(World *world, Entity *being) {
    Entity *corpse = holding_make(world, world->content->corpse, (Place){.holder = being->holder});
    strip(world, being, (Place){.holder = corpse, .collection = COLLECTION_CONTENTS});
    if (is_character(being)) {
        item_set_owner(world, corpse, entity_name(being));
        add_corpse(world, being, corpse);
    } else {
        drop_leftovers(world, being);
    }
    if (being->being.owner) {
        item_set_owner(world, corpse, entity_name(being->being.owner));
        add_corpse(world, being->being.owner, corpse);
    } else if (is_mobile(being)) {
        add_loot(world, corpse, being);
    }
    item_set_remains(world, corpse, entity_name(being));
    set_timer(world, corpse);
    return corpse;
}

Entity **corpses_of(const World *world, const Entity *character) {
    Entity **corpses = NULL;
    EntityId *const *ids = component_of(character, &corpses_component);
    EACH_IN (id, *ids) {
        Entity *corpse = entity_find(world, *id);
        if (corpse && item_is_players_corpse(corpse)) {
            arrput(corpses, corpse);
        }
    }
    return corpses;
}

static void reclaim(World *world, Entity *character, Entity *corpse) {
    const Milliseconds wait = corpse->item.condition.died_at + corpse_lifetime(world) - world->now;
    instance_furnish(world, corpse->holder->definition);
    if (corpse->holder == character->holder) {
        notify(character, "Your corpse is here: 'get all corpse'.");
    } else if (definition_is_draft(corpse->holder->definition) &&
               character_role(character) > ROLE_PLAYER) {
        notify(character, "Your corpse is in a draft ($1), so you must go to it.",
               corpse->holder->definition->key);
    } else if (wait > 0) {
        notify(character, "Your corpse ($1) can be reclaimed in $2 seconds, or you can walk to it.",
               arg_name(corpse->holder), (wait - 1) / SECONDS(1) + 1);
    } else {
        message_to_room(corpse->holder, &(Message){N_("$o fades away."), .item = corpse});
        holding_move(world, corpse, (Place){.holder = character->holder});
        set_timer(world, corpse);
        message_to_room(corpse->holder, &(Message){N_("$n call$(s), and $o appears at $r feet."),
                                                   .actor = character, .item = corpse});
    }
}

void corpses_reclaim(World *world, Entity *character) {
    Entity **corpses = corpses_of(world, character);
    if (!corpses) {
        notify(character, "You have no corpse with anything in it.");
    } else if (character->holder->definition != world_start_room(world)) {
        notify(character,
               "You can only do that where the dead wake ($1); 'recall' takes you there.",
               as_thing(world_start_room(world))->name);
    } else {
        EACH_IN (corpse, corpses) {
            reclaim(world, character, *corpse);
        }
    }
    arrfree(corpses);
}

void corpses_give_back(World *world, Entity *character) {
    Entity **corpses = corpses_of(world, character);
    const Place hands = {.holder = character};
    EACH_IN (corpse, corpses) {
        for (Entity *item = NULL; (item = holding_next(*corpse, NULL));) {
            holding_move(world, item, hands);
        }
        Money purse = *holding_money(character, COLLECTION_CARRIED);
        money_add(&purse, holding_money(*corpse, COLLECTION_CONTENTS), 1);
        holding_set_money(world, hands, &purse);
        entity_destroy(world, *corpse);
    }
    arrfree(corpses);
}
