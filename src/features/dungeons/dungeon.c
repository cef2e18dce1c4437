#include "dungeon.h"

#include "instance.h"
#include "rules/beings/group.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/movement.h"
#include "rules/rooms/spawn.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/rooms/room.h"
#include "world/storage/report.h"

// One dungeon may be entered from another, but belongs to the ordinary room that both hang from.
static Entity *entrance_from(Entity *room) {
    return room->definition->instance ? room->definition->instance->entity->holder : room;
}

static bool is_behind(const Instance *instance, const Definition *dungeon, const Entity *entrance) {
    return instance->entity->definition == dungeon && instance->entity->holder == entrance;
}

// Where one of the group is now; or else the character's own; or else another's of the group.
static Instance *instance_for(World *world, Entity *character, const Definition *dungeon) {
    enum { NONE, ANOTHERS, OWN, OCCUPIED };
    Entity **group = group_members(world, character);
    Instance *chosen = NULL;
    int best = NONE;
    EACH_IN (member, group) {
        EACH_IN (instance, world->instances) {
            const int claim = !is_behind(*instance, dungeon, entrance_from(character->holder))
                                  ? NONE
                              : (*member)->holder->definition->instance == *instance ? OCCUPIED
                              : !dungeon_has_member(*instance, *member)              ? NONE
                              : *member == character                                 ? OWN
                                                                                     : ANOTHERS;
            if (claim > best) {
                chosen = *instance;
                best = claim;
            }
        }
    }
    arrfree(group);
    return chosen;
}

// A player is noticed only at each tick, so may have been there for that much longer.
static Milliseconds ends_at(const World *world, const Instance *instance) {
    return dungeon_instance(instance)->used_at + world_tick_length(world) +
           SECONDS(as_dungeon(instance->entity->definition)->lasts);
}

static void expire(World *world, void *subject) {
    Entity *entity = subject;
    Entity **occupants = dungeon_occupants(entity->instance);
    if (occupants) {
        dungeon_instance(entity->instance)->used_at = world->now;
    }
    arrfree(occupants);
    if (ends_at(world, entity->instance) <= world->now) {
        dungeon_close(world, entity->instance);
    } else {
        timer_set(world, &entity->timer, ends_at(world, entity->instance), expire, entity);
    }
}

static void start_clock(World *world, Instance *instance) {
    dungeon_instance(instance)->used_at = world->now;
    timer_set(world, &instance->entity->timer, ends_at(world, instance), expire, instance->entity);
}

static bool may_enter(const Entity *character, const Definition *dungeon) {
    if (!(definition_exists(dungeon) && as_dungeon(dungeon)->floors.count > 0 &&
          !draft_bars(character, dungeon))) {
        return refuse(character, "That way leads nowhere just now.");
    }
    return true;
}

// Whether it is kept for the account's characters alone.
static bool is_kept_for(const Instance *instance, const Account *account) {
    size_t own = 0;
    EACH_IN (member, dungeon_instance(instance)->members) {
        EACH_OF (slot, account->slots, account->slot_count) {
            own += slot->character == *member;
        }
    }
    return own > 0 && own == arrlenu(dungeon_instance(instance)->members);
}

static bool is_empty(const Instance *instance) {
    Entity **occupants = dungeon_occupants(instance);
    const bool empty = arrlenu(occupants) == 0;
    arrfree(occupants);
    return empty;
}

// One that is kept for nobody goes first, and then the one that has been unused longest.
static bool goes_before(const Instance *one, const Instance *other) {
    if ((arrlenu(dungeon_instance(one)->members) == 0) !=
        (arrlenu(dungeon_instance(other)->members) == 0)) {
        return arrlenu(dungeon_instance(one)->members) == 0;
    }
    return dungeon_instance(one)->used_at < dungeon_instance(other)->used_at;
}

// Closes an empty instance: anyone's, or with an account only one of its own. False if there is
// none.
static bool close_spare(World *world, const Account *account) {
    Instance *spare = NULL;
    EACH_IN (each, world->instances) {
        if ((!account || is_kept_for(*each, account)) && (!spare || goes_before(*each, spare)) &&
            is_empty(*each)) {
            spare = *each;
        }
    }
    if (spare) {
        dungeon_close(world, spare);
    }
    return spare != NULL;
}

static bool make_room(World *world, const Entity *character) {
    const DungeonRules *rules = dungeon_rules(world->content);
    const Account *account = character->being.character->account;
    int32_t own = 0;
    EACH_IN (each, world->instances) {
        own += is_kept_for(*each, account);
    }
    if (own >= rules->account_instances && !close_spare(world, account)) {
        return refuse(character, "Your characters are in as many dungeons as one account can be.");
    }
    if (arrlenu(world->instances) >= (size_t)rules->max_instances && !close_spare(world, NULL)) {
        return refuse(character, "So many parties are underground that there is no room for "
                                 "another. Try again in a while.");
    }
    return true;
}

static Instance *open_for(World *world, Entity *character, const Definition *dungeon, Direction way,
                          int64_t seed) {
    if (!make_room(world, character)) {
        return NULL;
    }
    Instance *instance =
        dungeon_instance_open(world, dungeon, entrance_from(character->holder),
                              way == DIRECTION_DOWN, layout_make(as_dungeon(dungeon), seed, NULL));
    start_clock(world, instance);
    return instance;
}

static const Definition *first_room(World *world, Instance *instance) {
    return instance ? instance_room(world, instance,
                                    layout_find(&dungeon_instance(instance)->layout, 1, TILE_UP))
                    : NULL;
}

static const Definition *find_way_in(World *world, Entity *character, const Definition *dungeon,
                                     Direction way) {
    if (!may_enter(character, dungeon)) {
        return NULL;
    }
    Instance *instance = instance_for(world, character, dungeon);
    if (!instance) {
        const int32_t seed = as_dungeon(dungeon)->seed;
        instance = open_for(world, character, dungeon, way,
                            seed ? seed : random_between(&world->random, 1, INT32_MAX));
    }
    return first_room(world, instance);
}

static void join(World *world, const Entity *character, const Instance *instance) {
    EACH_IN (each, world->instances) {
        if (is_behind(*each, instance->entity->definition, instance->entity->holder)) {
            dungeon_set_member(world, *each, character, *each == instance);
        }
    }
}

static void turn_back(World *world, Instance *instance) {
    bool visited = false;
    EACH_IN (room, instance->rooms) {
        visited = visited || (*room)->room.visited;
    }
    if (!visited) {
        instance_destroy(world, instance);
    }
}

const Definition *dungeon_enter(World *world, Entity *character, const Exit *exit,
                                RoomGuard *guard) {
    const Definition *room = exit->entrance->kind == KIND_DUNGEON
                                 ? find_way_in(world, character, exit->entrance, exit->direction)
                                 : NULL;
    if (!room) {
        return NULL;
    }
    if (!guard(world, character, room)) {
        turn_back(world, room->instance);
        return NULL;
    }
    join(world, character, room->instance);
    return room;
}

const Definition *dungeon_admit_anew(World *world, Entity *character, const Definition *dungeon,
                                     int64_t seed) {
    Instance *instance = may_enter(character, dungeon)
                             ? open_for(world, character, dungeon, DIRECTION_DOWN, seed)
                             : NULL;
    if (instance) {
        join(world, character, instance);
    }
    return first_room(world, instance);
}

Entity **dungeon_occupants(const Instance *instance) {
    Entity **characters = NULL;
    EACH_IN (room, instance->rooms) {
        EACH_HELD (being, (*room)->beings) {
            if (is_character(being)) {
                arrput(characters, being);
            }
        }
    }
    return characters;
}

// Returns how many it has moved.
static size_t salvage_items(World *world, const Entity *holder, Entity *outside, bool sealed) {
    size_t count = 0;
    for (Entity *item = holding_next(holder, NULL), *next = NULL; item; item = next) {
        next = holding_next(holder, item);
        const bool theirs = item->item.remains ? item_is_players_corpse(item)
                                               : !item->item.native || item->item.owner;
        if (is_room(holder) && item->item.collection != COLLECTION_CARRIED) {
            // What is for sale there stays.
        } else if (theirs && !(sealed && definition_is_draft(item->item.made_in))) {
            holding_move(world, item, (Place){.holder = outside});
            count++;
        } else {
            count += salvage_items(world, item, outside, sealed);
        }
    }
    return count;
}

// Returns whether there was any. The holder is about to be destroyed, so nothing is taken from it.
static bool cast_up(World *world, const Money *money, Entity *outside) {
    Transfer transfer = {.world = world};
    transfer_give_money(&transfer, (Place){.holder = outside}, money);
    return transfer_finish(&transfer) && money->count > 0;
}

// Coins do not say whose they were, so all are kept but for those in a chest that was never opened.
static size_t salvage_inner_money(World *world, const Entity *holder, Entity *outside) {
    size_t count = 0;
    EACH_ITEM (item, holder) {
        if (item_lid(item) != DOOR_LOCKED || item->item.condition.lid_moved) {
            count += cast_up(world, holding_money(item, COLLECTION_CONTENTS), outside);
            count += salvage_inner_money(world, item, outside);
        }
    }
    return count;
}

// Where no player has stood, a mobile may still have died with theirs.
static bool has_only_its_own_money(const World *world, const Entity *room) {
    const Site site = dungeon_site(world, room->definition->instance);
    Loot loot = site_loot(&site, instance_spot(room->definition));
    const bool own =
        !room->room.visited &&
        money_times_affordable(&loot.money, holding_money(room, COLLECTION_CARRIED)) > 0;
    loot_free(&loot);
    return own;
}

static size_t salvage_money(World *world, const Entity *room, Entity *outside) {
    const Money *floor = holding_money(room, COLLECTION_CARRIED);
    size_t count = salvage_inner_money(world, room, outside);
    if (floor->count > 0 && !has_only_its_own_money(world, room)) {
        count += cast_up(world, floor, outside);
    }
    EACH_HELD (mobile, room->beings) {
        count += cast_up(world, holding_money(mobile, COLLECTION_CARRIED), outside);
        count += salvage_inner_money(world, mobile, outside);
    }
    return count;
}

static bool salvage(World *world, Entity *room, Entity *outside, bool sealed) {
    size_t count = salvage_items(world, room, outside, sealed);
    EACH_HELD (mobile, room->beings) {
        count += salvage_items(world, mobile, outside, sealed);
    }
    if (!sealed) {
        count += salvage_money(world, room, outside);
    }
    return count > 0;
}

void dungeon_close(World *world, Instance *instance) {
    Entity *entrance = instance->entity->holder;
    Entity *outside =
        entity_is_dormant(entrance) ? room_entity(world, world_start_room(world)) : entrance;
    Entity **occupants = dungeon_occupants(instance);
    EACH_IN (character, occupants) {
        notify(*character, "The passages fold away, and you are outside.\n\n");
        movement_teleport(world, *character,
                          draft_bars(*character, outside->definition) ? world_start_room(world)
                                                                      : outside->definition);
    }
    arrfree(occupants);
    // Nothing that was made in a draft may come out of it this way.
    const bool sealed = definition_is_draft(instance->entity->definition) &&
                        !definition_is_draft(outside->definition);
    bool salvaged = false;
    EACH_IN (room, instance->rooms) {
        salvaged |= salvage(world, *room, outside, sealed);
    }
    if (salvaged) {
        message_to_room(outside,
                        &(Message){.template = N_("What was left behind below is cast up here.")});
    }
    instance_destroy(world, instance);
    FEATURES_CALL(room_woke, world, outside);
}

static void stock(World *world, const Definition *definition) {
    Entity *room = room_entity(world, definition);
    if (room->room.stocked_with != 0) {
        return;
    }
    room_set_stocked(world, room, 1); // though it may take further passes to fill
    const Site site = dungeon_site(world, definition->instance);
    Loot loot = site_loot(&site, instance_spot(definition));
    if (loot.money.count > 0) {
        Transfer transfer = {.world = world};
        transfer_give_money(&transfer, (Place){.holder = room}, &loot.money);
        transfer_finish(&transfer);
        report_premium(world, definition->instance->entity->definition, room, &loot.money);
    }
    loot_free(&loot);
    spawn_fill(world, room);
    event_start_timer(world, room);
}

void dungeon_approach(World *world, Entity *room) {
    Instance *instance = room->definition->instance;
    if (!instance) {
        return;
    }
    dungeon_instance(instance)->used_at = world->now;
    instance_furnish(world, room->definition);
    stock(world, room->definition);
    EACH (exit, as_room(room->definition)->exits) {
        if (exit->to && exit->to->instance) {
            stock(world, exit->to);
        }
    }
}

void dungeons_resume(World *world) {
    EACH_IN (instance, world->instances) {
        start_clock(world, *instance);
    }
    dungeons_settle(world);
}

void dungeons_settle(World *world) {
    for (size_t i = arrlenu(world->instances); i-- > 0;) {
        if (entity_is_dormant(world->instances[i]->entity)) {
            dungeon_close(world, world->instances[i]);
        }
    }
    Entity **characters = arrlenu(world->instances) > 0 ? characters_in_game(world) : NULL;
    EACH_IN (character, characters) {
        instance_furnish(world, (*character)->holder->definition);
    }
    arrfree(characters);
}
