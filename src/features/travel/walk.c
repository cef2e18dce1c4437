#include "walk.h"

#include "features/personalities/personality.h"
#include "features/traps/trap.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"
#include "world/rooms/room.h"

static bool is_threat(const Entity *being, const Entity *traveller) {
    return !character_hides_from(traveller, being) && personality_has(being, HABIT_HUNT) &&
           !entity_is_dormant(being);
}

static bool leads_into_dark(const Call *call, const Exit *exit) {
    return definition_exists(exit->to) && traits_can_see(call->actor) &&
           !room_has_light_bearer(call->actor->holder) &&
           !traits_can_see_by(call->actor, room_is_lit(room_entity(call->world, exit->to)));
}

bool walk_is_clear(const Call *call, const Exit *exit) {
    if (leads_into_dark(call, exit)) {
        movement_halt(call->world, call->actor);
        return refuse(call->actor,
                      "You stop, as the way $1 is dark and you have no light. Go on if you dare.",
                      exit->key);
    }
    Entity **beings = target_beyond(call->world, call->actor, exit);
    const Entity *threat = NULL;
    EACH_IN (being, beings) {
        if (!threat && is_threat(*being, call->actor)) {
            threat = *being;
        }
    }
    arrfree(beings);
    if (threat) {
        movement_halt(call->world, call->actor);
        notify(call->actor, "You stop, as $1 is in the way $2.", entity_name(threat), exit->key);
    }
    return !threat;
}

static bool is_safe_here(const Call *call) {
    const bool trapped = trap_sprung_at(call->actor->holder) == call->world->now;
    bool hunted = false;
    EACH_HELD (being, call->actor->holder->beings) {
        hunted = hunted || is_threat(being, call->actor);
    }
    if (hunted || trapped) {
        movement_halt(call->world, call->actor);
        notify(call->actor, hunted ? N_("You stop, as there is danger here.")
                                   : N_("You stop, wary of more traps."));
    }
    return !hunted && !trapped;
}

bool walk_step(const Call *call, const Exit *exit, MoveMode mode) {
    if ((*call->steps)++ > STEPS_PER_LINE) {
        movement_halt(call->world, call->actor);
        return refuse(call->actor, "You stop for breath: $1 steps is the most at one go.",
                      STEPS_PER_LINE);
    }
    return movement_walk(call->world, call->actor, exit, mode) && mode != MOVE_WALK &&
           (exit->entrance || call->actor->holder->definition == exit->to) && is_safe_here(call);
}

bool walk_is_level(const Exit *exit) {
    return exit->direction != DIRECTION_UP && exit->direction != DIRECTION_DOWN &&
           exit->direction != DIRECTION_NONE;
}
