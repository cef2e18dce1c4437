// An instance is opened when a party first goes in, and its rooms are stocked as they come near.
// It is closed once it has been empty for long enough, or to make room for another.
#include "dungeon.h"

#include "rules/beings/group.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "rules/rooms/draft.h"
#include "rules/rooms/movement.h"
#include "rules/rooms/spawn.h"
#include "salvage.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/rooms/room.h"
#include "world/storage/report.h"

static bool has_entrance(const Instance *instance, const Definition *dungeon,
                         const Entity *entrance) {
    return instance->entity->definition == dungeon && instance->entity->holder == entrance;
}

static bool has_member(const Instance *instance, const Entity *character) {
    EACH_IN (member, dungeon_instance(instance)->members) {
        if (*member == character->id) {
            return true;
        }
    }
    return false;
}

// How good a reason a character has to be put into an instance, from the weakest.
typedef enum Claim { CLAIM_NONE, CLAIM_ANOTHERS, CLAIM_OWN, CLAIM_OCCUPIED } Claim;

// Returns the claim that a character has through one member of their group, who may be themself.
static Claim claim_through(const Entity *member, const Entity *character,
                           const Instance *instance) {
    if (member->holder->definition->instance == instance) {
        return CLAIM_OCCUPIED;
    }
    if (!has_member(instance, member)) {
        return CLAIM_NONE;
    }
    return member == character ? CLAIM_OWN : CLAIM_ANOTHERS;
}

// Returns the instance that one of the group is in; or else the character's own; or else that of
// another of the group; or NULL.
static Instance *instance_for(World *world, Entity *character, const Definition *dungeon) {
    Entity **group = group_members(world, character);
    Instance *chosen = NULL;
    Claim best = CLAIM_NONE;
    EACH_IN (member, group) {
        EACH_IN (instance, world->instances) {
            if (!has_entrance(*instance, dungeon, room_entrance(character->holder))) {
                continue;
            }
            const Claim claim = claim_through(*member, character, *instance);
            if (claim > best) {
                chosen = *instance;
                best = claim;
            }
        }
    }
    arrfree(group);
    return chosen;
}

// Returns when an instance expires. A tick is added, since players are noticed only at each tick.
static Milliseconds expires_at(const World *world, const Instance *instance) {
    return dungeon_instance(instance)->used_at + world_tick_length(world) +
           SECONDS(as_dungeon(instance->entity->definition)->lasts);
}

static void expire(World *world, void *subject) {
    Entity *entity = subject;
    if (!dungeon_is_empty(entity->instance)) {
        dungeon_instance(entity->instance)->used_at = world->now;
    }
    if (expires_at(world, entity->instance) <= world->now) {
        dungeon_close(world, entity->instance);
    } else {
        timer_set(world, &entity->timer, expires_at(world, entity->instance), expire, entity);
    }
}

static void start_timer(World *world, Instance *instance) {
    dungeon_instance(instance)->used_at = world->now;
    timer_set(world, &instance->entity->timer, expires_at(world, instance), expire,
              instance->entity);
}

static bool may_enter(const Entity *character, const Definition *dungeon) {
    if (!definition_exists(dungeon) || as_dungeon(dungeon)->floors.count == 0 ||
        draft_bars(character, dungeon)) {
        return refuse(character, "You can't go there. That way leads nowhere just now.");
    }
    return true;
}

// Whether an instance is kept for one account's characters alone.
static bool is_kept_for(const Instance *instance, const Account *account) {
    size_t own = 0;
    EACH_IN (member, dungeon_instance(instance)->members) {
        EACH_OF (slot, account->slots, account->slot_count) {
            own += slot->character == *member;
        }
    }
    return own > 0 && own == arrlenu(dungeon_instance(instance)->members);
}

bool dungeon_is_empty(const Instance *instance) {
    Entity **occupants = dungeon_occupants(instance);
    const bool empty = arrlenu(occupants) == 0;
    arrfree(occupants);
    return empty;
}

bool dungeon_is_abandoned(const Instance *instance) {
    return arrlenu(dungeon_instance(instance)->members) == 0;
}

// An instance that is abandoned is closed first, and then the one that has been unused longest.
static bool closes_before(const Instance *one, const Instance *other) {
    if (dungeon_is_abandoned(one) != dungeon_is_abandoned(other)) {
        return dungeon_is_abandoned(one);
    }
    return dungeon_instance(one)->used_at < dungeon_instance(other)->used_at;
}

// Closes an empty instance: one of the account's or, for NULL, anyone's. False if there is none.
static bool close_spare(World *world, const Account *account) {
    Instance *spare = NULL;
    EACH_IN (each, world->instances) {
        if ((!account || is_kept_for(*each, account)) && (!spare || closes_before(*each, spare)) &&
            dungeon_is_empty(*each)) {
            spare = *each;
        }
    }
    if (spare) {
        dungeon_close(world, spare);
    }
    return spare != NULL;
}

// Closes spare instances until the limits allow another. False, and the character is told, if not.
static bool make_room_for_instance(World *world, const Entity *character) {
    const DungeonRules *rules = dungeon_rules(world->content);
    const Account *account = character->being.character->account;
    int32_t own = 0;
    EACH_IN (each, world->instances) {
        own += is_kept_for(*each, account);
    }
    if (own >= rules->account_instances && !close_spare(world, account)) {
        return refuse(
            character,
            "You can't go in. Your characters are in as many dungeons as one account can be.");
    }
    if (arrlenu(world->instances) >= (size_t)rules->max_instances && !close_spare(world, NULL)) {
        return refuse(character,
                      "You can't go in. So many parties are underground that there is no room for "
                      "another. Try again in a while.");
    }
    return true;
}

static Instance *open_instance(World *world, Entity *character, const Definition *dungeon,
                               Direction way, int64_t seed) {
    if (!make_room_for_instance(world, character)) {
        return NULL;
    }
    Instance *instance =
        instance_open(world, &entity_type_dungeon, dungeon, room_entrance(character->holder));
    *dungeon_instance(instance) = (DungeonInstance){layout_make(as_dungeon(dungeon), seed, NULL),
                                                    .leaves_up = way == DIRECTION_DOWN};
    start_timer(world, instance);
    return instance;
}

static const Definition *first_room(World *world, Instance *instance) {
    return instance_room(world, instance,
                         layout_find(&dungeon_instance(instance)->layout, 1, TILE_UP));
}

// Makes a character a member of an instance, and of no other behind the same entrance.
static void join_instance(World *world, const Entity *character, const Instance *instance) {
    EACH_IN (each, world->instances) {
        if (has_entrance(*each, instance->entity->definition, instance->entity->holder) &&
            has_member(*each, character) != (*each == instance)) {
            DungeonInstance *state = component_change(world, (*each)->entity, &dungeon_component);
            if (*each == instance) {
                arrput(state->members, character->id);
            } else {
                ARRAY_REMOVE(state->members, character->id);
            }
        }
    }
}

static void destroy_if_unvisited(World *world, Instance *instance) {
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
    const Definition *dungeon = exit->entrance;
    if (dungeon->kind != KIND_DUNGEON || !may_enter(character, dungeon)) {
        return NULL;
    }
    Instance *instance = instance_for(world, character, dungeon);
    if (!instance) {
        const int32_t seed = as_dungeon(dungeon)->seed;
        instance = open_instance(world, character, dungeon, exit->direction,
                                 seed ? seed : random_between(&world->random, 1, INT32_MAX));
    }
    const Definition *room = instance ? first_room(world, instance) : NULL;
    if (!room) {
        return NULL;
    }
    if (!guard(world, character, room)) {
        destroy_if_unvisited(world, room->instance);
        return NULL;
    }
    join_instance(world, character, room->instance);
    return room;
}

const Definition *dungeon_enter_new(World *world, Entity *character, const Definition *dungeon,
                                    int64_t seed) {
    if (!may_enter(character, dungeon)) {
        return NULL;
    }
    Instance *instance = open_instance(world, character, dungeon, DIRECTION_DOWN, seed);
    if (!instance) {
        return NULL;
    }
    join_instance(world, character, instance);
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
        salvaged |= salvage_room(world, *room, outside, sealed);
    }
    if (salvaged) {
        message_to_room(outside,
                        &(Message){.template = N_("What was left behind below is cast up here.")});
    }
    instance_destroy(world, instance);
    FEATURES_CALL(room_woke, world, outside);
}

static void stock_room(World *world, const Definition *definition) {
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
    if (!room_is_in_dungeon(room->definition)) {
        return;
    }
    dungeon_instance(instance)->used_at = world->now;
    stock_room(world, room->definition);
    EACH (exit, as_room(room->definition)->exits) {
        if (exit->to && exit->to->instance) {
            stock_room(world, exit->to);
        }
    }
}

void dungeons_resume(World *world) {
    EACH_IN (instance, world->instances) {
        start_timer(world, *instance);
    }
    dungeons_refresh(world);
}

void dungeons_refresh(World *world) {
    for (size_t i = arrlenu(world->instances); i-- > 0;) {
        if (entity_is_dormant(world->instances[i]->entity)) {
            dungeon_close(world, world->instances[i]);
        }
    }
    if (arrlenu(world->instances) == 0) {
        return;
    }
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        instance_furnish(world, (*character)->holder->definition);
    }
    arrfree(characters);
}
