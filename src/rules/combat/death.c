#include "death.h"

#include "rules/affliction.h"
#include "rules/carrying.h"
#include "rules/corpse.h"
#include "rules/effect.h"
#include "rules/event.h"
#include "rules/fight.h"
#include "rules/group.h"
#include "rules/growth.h"
#include "rules/movement.h"
#include "rules/quest.h"
#include "rules/spawn.h"
#include "world/being.h"
#include "world/character.h"
#include "world/holding.h"

#include <inttypes.h>

static void award(World *world, Entity *victim, Entity *killer) {
    Entity **sharers = group_present(world, killer);
    EACH_IN (sharer, sharers) {
        EffectContext kill = effect_context(world, *sharer, victim, 0);
        kill.variables.values[VARIABLE_SHARERS] = (double)arrlenu(sharers);
        growth_earn(world, *sharer,
                    variables_evaluate(&kill.variables, world->content->rules->combat.experience,
                                       &world->random, 0, INT32_MAX));
    }
    arrfree(sharers);
}

static void plunder(World *world, Entity *corpse, Entity *killer) {
    const bool everything = character_prefers(killer, TOGGLE_AUTOLOOT);
    if (corpse->holder != killer->holder ||
        (!everything && !character_prefers(killer, TOGGLE_AUTOGOLD))) {
        return;
    }
    Goods goods = {everything ? holding_list(corpse, COLLECTION_CONTENTS) : NULL,
                   money_spendable(holding_money(corpse, COLLECTION_CONTENTS)), .as_fit = true};
    if (carrying_move(world, &goods, (Place){.holder = corpse, .collection = COLLECTION_CONTENTS},
                      (Place){.holder = killer},
                      (Message){"$n get$(s) $o from $N.", .actor = killer, .target = corpse}) &&
        character_prefers(killer, TOGGLE_AUTOSPLIT)) {
        group_split(world, killer, &goods.money, true);
    }
    arrfree(goods.items);
    quests_take_stock(world, killer);
}

static void revive(World *world, Entity *character, const Entity *corpse) {
    const int32_t experience = being_stat(world, character, STAT_EXPERIENCE);
    const int32_t lost =
        being_evaluate(world, character, world->content->rules->combat.death_cost, 0, experience);
    being_set_stat(world, character, STAT_EXPERIENCE, experience - lost, MARK_NOW);
    afflictions_end(world, character, AFFLICTIONS_ALL);
    being_set_vital(world, character, VITAL_HP, being_gauge(world, character, VITAL_HP).most / 2,
                    MARK_NOW);
    notify(character, "All goes dark, and you wake somewhere else.\n\n");
    movement_put(world, character, world_start_room(world), "", "$n appears, pale and shaking.");
    notify(character, "\n\n");
    if (lost > 0) {
        notify(character, "You have lost %" PRId32 " experience.", lost);
    }
    if (corpse_is_kept(corpse)) {
        notify(character,
               "Your things are in your corpse (%s), where only you can take them. "
               "'travel corpse' leads back there, and 'help death' says more.",
               entity_name(corpse->holder));
    }
}

void death_by(World *world, Entity *victim, Entity *killer) {
    message_to_room(victim->holder, &(Message){"$n $(have|has) been killed!", .actor = victim});
    if (killer->holder != victim->holder) {
        notify(killer, "%s has been killed!", entity_name(victim));
    }
    fight_leave(world, victim);
    if (victim->kind == ENTITY_MOBILE && killer->kind == ENTITY_CHARACTER) {
        award(world, victim, killer);
    }
    Entity *corpse = corpse_make(world, victim);
    event_happened(world, &(Event){EVENT_DEATH, killer, victim, corpse, .room = victim->holder});
    if (victim->kind == ENTITY_CHARACTER) {
        revive(world, victim, corpse);
    } else {
        spawn_destroy(world, victim);
        plunder(world, corpse, killer);
    }
}
