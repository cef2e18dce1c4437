#include "rules/trap.h"

#include "rules/effect.h"
#include "rules/movement.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"
#include "world/room.h"
#include "world/traits.h"

enum { SEARCH_MOVES = 3, SEARCH_TRIES = 4 };

static bool is_set(const World *world, const Entity *room) {
    const Room *defined = as_room(room->definition);
    const Milliseconds sprung = room->room.sprung_at;
    return defined->trap.effects.count > 0 &&
           (sprung == 0 ||
            (!room->definition->instance && world->now >= sprung + SECONDS(defined->refill)));
}

static bool notices(World *world, Entity *character, const Entity *room, int tries) {
    const EffectContext context = effect_context(world, character, character, 0);
    bool noticed = false;
    for (; tries > 0 && !noticed && traits_can_see(character); tries--) {
        noticed = variables_chance(&context.variables, as_room(room->definition)->trap.notice,
                                   &world->random);
    }
    return noticed;
}

void trap_meet(World *world, Entity *character) {
    Entity *room = character->holder;
    const Trap *trap = &as_room(room->definition)->trap;
    if (!is_set(world, room) || character_hides_from(character, NULL)) {
        return;
    }
    const bool noticed = notices(world, character, room, 1);
    room_set_sprung(world, room);
    message_to_room(room, &(Message){noticed ? "$n spot$(s) $t just in time, and make$(s) it safe."
                                             : "$n set$(s) off $t!",
                                     .actor = character, .text = trap->name});
    if (!noticed) {
        const EffectContext context = effect_context(world, character, character, 0);
        effects_run(world, &trap->effects, &context);
    }
}

void trap_search(World *world, Entity *character) {
    const int32_t moves = being_gauge(world, character, VITAL_MV).now;
    if (!traits_can_see(character) || moves < SEARCH_MOVES) {
        notify(character,
               moves < SEARCH_MOVES ? "You are too tired to search." : "You can't see to search.");
        return;
    }
    being_set_vital(world, character, VITAL_MV, moves - SEARCH_MOVES, MARK_NOW);
    bool found = false;
    EACH (exit, as_room(character->holder->definition)->exits) {
        Entity *room = movement_is_open(character, exit) ? room_entity(world, exit->to) : NULL;
        if (room && is_set(world, room) && notices(world, character, room, SEARCH_TRIES)) {
            room_set_sprung(world, room);
            notify(character, "You find %s on the way %s, and make it safe.",
                   as_room(exit->to)->trap.name, exit->key);
            found = true;
        }
    }
    notify(character, "%s", found ? "" : "You search the ways out, and find no trap.");
    message_to_others(&(Message){"$n searches the ground.", .actor = character});
}
