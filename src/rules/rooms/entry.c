#include "rules/rooms/entry.h"

#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "rules/beings/skill.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/rooms/room.h"

enum { IN_A_TUNNEL = 1, IN_PRIVATE = 2 };

static bool has_skill(const World *world, const Entity *mover, const Definition *skill) {
    if (skill_is_known(mover, skill) ||
        (as_skill(skill)->flown_over && traits_have(mover, TRAIT_FLYING)) ||
        traits_cover(world, mover, skill)) {
        return true;
    }
    Entity **items = holding_within_reach(mover);
    bool passes = false;
    EACH_IN (item, items) {
        passes = passes || definition_is_any(skill, as_item((*item)->definition)->passes);
    }
    arrfree(items);
    return passes;
}

static bool is_admitted(const World *world, const Entity *player, const Definition *room,
                        Error *why) {
    const References classes = as_room(room)->classes;
    const Definition *class = traits_race_or_class(world, player, CHOSEN_CLASS);
    if (classes.count > 0 && !(class && definition_is_any(class, classes))) {
        return error_sentence(why, "That way is not for those of your calling.");
    }
    const Definition *area = room->area;
    const int32_t level = being_stat(world, player, STAT_LEVEL);
    if (!area || area == player->holder->definition->area) {
        return true;
    }
    if (level < as_area(area)->least_level) {
        return error_sentence(why, "You need to be level $1 to go that way.",
                              as_area(area)->least_level);
    }
    if (level > as_area(area)->most_level) {
        return error_sentence(why, "That way is for those of level $1 and below.",
                              as_area(area)->most_level);
    }
    return true;
}

// A rider goes where their mount can.
bool entry_is_allowed(const Entity *mover, const Definition *room, Error *why) {
    const World *world = mover->holder->room.world;
    const Room *defined = as_room(room);
    const Entity *mount = being_mount(world, mover);
    Error unwanted;
    if (!why) {
        why = &unwanted;
    }
    if (defined->skill && !has_skill(world, mover, defined->skill) &&
        !(mount && has_skill(world, mount, defined->skill))) {
        return error_sentence(why, "You need to know $1 to go that way.",
                              as_skill(defined->skill)->name);
    }
    if (character_role(mover) > ROLE_PLAYER) {
        return true;
    }
    if (defined->flags & ROOM_AIR && !traits_have(mount ? mount : mover, TRAIT_FLYING)) {
        return error_sentence(why, "You would have to fly to go that way.");
    }
    if (defined->flags & ROOM_UNDERWATER && !traits_have(mover, TRAIT_BREATHES_WATER)) {
        return error_sentence(why, "You would have to breathe water to go that way.");
    }
    if (is_mobile(mover) && entry_is_deadly(room)) {
        return error_sentence(why, "You would not go there for anything.");
    }
    return is_mobile(mover) || is_admitted(world, mover, room, why);
}

bool entry_is_full(const Entity *mover, const Definition *room) {
    const uint32_t flags = as_room(room)->flags;
    const Entity *entity =
        flags & (ROOM_TUNNEL | ROOM_PRIVATE) ? room_find(mover->holder->room.world, room) : NULL;
    if (!entity || is_mobile(mover) || character_role(mover) > ROLE_PLAYER) {
        return false;
    }
    // Whoever has lost their link keeps nobody out.
    int players = 0;
    EACH_HELD (being, entity->beings) {
        players += is_character(being) && being != mover && being->being.character->listener &&
                   !character_hides_from(being, NULL);
    }
    return players >= (flags & ROOM_TUNNEL ? IN_A_TUNNEL : IN_PRIVATE);
}
