// What follows when a being's last hit point is taken.
#include "attack.h"
#include "corpse.h"
#include "features/feature.h"
#include "fight.h"
#include "rules/beings/experience.h"
#include "rules/beings/group.h"
#include "rules/effects/affect.h"
#include "rules/items/carrying.h"
#include "rules/programs/event.h"
#include "rules/rooms/entry.h"
#include "rules/rooms/movement.h"
#include "rules/rooms/spawn.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"
#include "world/rooms/room.h"

#include <sys/param.h>

static void shift_alignment(World *world, Entity *killer, const Variables *variables) {
    const Formula *shift = world->content->rules->alignment.shift;
    if (shift) {
        const int32_t change = variables_evaluate(variables, shift, &world->random,
                                                  -2 * ALIGNMENT_LIMIT, 2 * ALIGNMENT_LIMIT);
        being_set_stat(world, killer, STAT_ALIGNMENT,
                       being_stat(world, killer, STAT_ALIGNMENT) + change, MARK_NOW);
    }
}

static bool has_fought(Entity *sharer, const Entity *victim, const Entity *killer) {
    return sharer == killer || sharer->being.foe || combatant_of(sharer)->last_foe == victim->id;
}

// A group member who did not fight earns no more than the lowest share of those who did.
static void reward(World *world, Entity *victim, Entity *killer) {
    enum { EXPERIENCE_PER_LEVEL = 30 };
    const Formula *own = is_mobile(victim) ? mobile_experience(victim->definition) : NULL;
    const double base = own ? being_evaluate(world, victim, own, 0, INT32_MAX)
                            : (double)EXPERIENCE_PER_LEVEL * being_stat(world, victim, STAT_LEVEL);
    const bool earns = is_mobile(victim) && !victim->being.owner;
    Entity **sharers = group_present(world, killer);
    int32_t *shares = memory_allocate(arrlenu(sharers) * sizeof *shares);
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < arrlenu(sharers); i++) {
        EffectContext kill = effect_context(world, sharers[i], victim, 0);
        kill.variables.values[VARIABLE_SHARERS] = (double)arrlenu(sharers);
        kill.variables.values[VARIABLE_BASE] = base;
        shift_alignment(world, sharers[i], &kill.variables);
        if (earns) {
            shares[i] =
                variables_evaluate(&kill.variables, combat_rules(world->content)->experience,
                                   &world->random, 0, INT32_MAX);
        }
        if (has_fought(sharers[i], victim, killer)) {
            least = MIN(least, shares[i]);
        }
    }
    for (size_t i = 0; i < arrlenu(sharers); i++) {
        experience_earn(world, sharers[i],
                        has_fought(sharers[i], victim, killer) ? shares[i] : MIN(shares[i], least));
    }
    free(shares);
    arrfree(sharers);
}

static void autoloot(World *world, Entity *corpse, Entity *killer) {
    const bool everything = character_prefers(killer, TOGGLE_AUTOLOOT);
    if (corpse->holder != killer->holder || corpse->item.owner ||
        (!everything && !character_prefers(killer, TOGGLE_AUTOGOLD))) {
        return;
    }
    Goods goods = {everything ? seen_items(killer, corpse, COLLECTION_CONTENTS) : NULL,
                   money_spendable(holding_money(corpse, COLLECTION_CONTENTS)), .as_fit = true};
    if (carrying_move(world, &goods, (Place){.holder = corpse, .collection = COLLECTION_CONTENTS},
                      (Place){.holder = killer},
                      (Message){N_("$n get$(s) $o from $N."), .actor = killer, .target = corpse}) &&
        character_prefers(killer, TOGGLE_AUTOSPLIT)) {
        group_split(world, killer, &goods.money, true);
    }
    arrfree(goods.items);
    FEATURES_CALL(gained_items, world, killer);
}

static void revive(World *world, Entity *character, const Entity *corpse) {
    const int32_t experience = being_stat(world, character, STAT_EXPERIENCE);
    const int32_t lost =
        being_evaluate(world, character, combat_rules(world->content)->death_cost, 0, experience);
    being_set_stat(world, character, STAT_EXPERIENCE, experience - lost, MARK_NOW);
    affects_end(world, character, AFFECTS_ALL);
    const int64_t most = being_gauge(world, character, VITAL_HP).most;
    being_set_vital(world, character, VITAL_HP,
                    MAX(1, most * combat_rules(world->content)->revival_percent / 100), MARK_NOW);
    notify(character, "All goes dark, and you wake somewhere else.\n\n");
    movement_put(world, character, world_start_room(world), "",
                 N_("$n appears, pale and shaking."));
    notify(character, "\n\n");
    if (lost > 0) {
        notify(character, "You have lost $1 experience.", lost);
    }
    if (corpse && item_is_players_corpse(corpse)) {
        notify(character,
               "Your things are in your corpse ($1), where only you can take them. 'travel corpse' "
               "leads back there, and 'help death' says more.",
               arg_name(corpse->holder));
    }
}

void death_kill(World *world, Entity *victim, Entity *killer) {
    message_to_room(victim->holder, &(Message){N_("$n $(have|has) been killed!"), .actor = victim});
    if (killer && killer->holder != victim->holder) {
        notify(killer, "$1 has been killed!", arg_name(victim));
    }
    if (is_character(victim)) {
        tactics_forgive(victim);
    }
    fight_leave(world, victim);
    // A follower's kill is credited to its master, if the master is in the room.
    Entity *master = killer ? being_master(world, killer) : NULL;
    Entity *credited = master && master->holder == killer->holder ? master : killer;
    if (credited && is_character(credited)) {
        reward(world, victim, credited);
    }
    if (victim->being.owner && victim->being.owner->holder != victim->holder) {
        notify(victim->being.owner, "You feel that $1 has died.", arg_name(victim));
    }
    Entity *corpse = corpse_make(world, victim);
    event_happened(world, &(Event){EVENT_DEATH, killer, victim, corpse, .room = victim->holder});
    if (is_character(victim)) {
        revive(world, victim, corpse);
        return;
    }
    spawn_destroy(world, victim);
    if (credited) {
        autoloot(world, corpse, credited);
    }
}

static bool is_in_deadly_room(const World *world, const Entity *being) {
    const Definition *room = being->holder->definition;
    return entry_is_deadly(room) && is_character(being) && character_role(being) == ROLE_PLAYER &&
           room != world_start_room(world);
}

static void die_of_room(World *world, void *subject) {
    Entity *victim = subject;
    if (!is_in_deadly_room(world, victim)) {
        return;
    }
    const DeathRooms things = combat_rules(world->content)->death_rooms;
    message_to_room(victim->holder, &(Message){N_("$n $(have|has) been killed!"), .actor = victim});
    fight_leave(world, victim);
    Entity *corpse = things == DEATH_ROOMS_KEPT ? NULL : corpse_make(world, victim);
    if (things == DEATH_ROOMS_DESTROYED) {
        entity_destroy(world, corpse);
        corpse = NULL;
    } else if (corpse) {
        holding_move(world, corpse, (Place){.holder = room_entity(world, world_start_room(world))});
    }
    event_happened(world, &(Event){EVENT_DEATH, NULL, victim, corpse, .room = victim->holder});
    revive(world, victim, corpse);
    if (!corpse) {
        notify(victim, things == DEATH_ROOMS_KEPT ? N_("You still have all your things.")
                                                  : N_("All that you had with you is gone."));
    }
}

void death_check_room(World *world, Entity *being) {
    if (is_in_deadly_room(world, being)) {
        timer_set(world, &combatant_of(being)->room_death, world->now, die_of_room, being);
    }
}

bool death_is_near(const Entity *being) {
    return is_in_deadly_room(being->holder->room.world, being);
}
