// Fights between beings: blows, spells and techniques, death and corpses. docs/combat.md has the
// rules.
#include "features/feature.h"
#include "attack.h"
#include "blow.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "corpse.h"
#include "fight.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/items/item.h"

static void add_item_stats(const Entity *item, const Variables *variables, Buffer *out) {
    static const char *const lines[2][2] = {
        {N_("Damage: $1\n"), N_("Damage: $1; it $3\n")},
        {N_("Damage: $1, $2\n"), N_("Damage: $1, $2; it $3\n")}};
    const Attack *attack = item_attack(item->definition);
    if (attack->damage) {
        const Definition *element = attack->damage_type.element;
        Buffer effects = {0};
        effects_describe(&attack->effects, variables, &effects);
        sentence_add(out, lines[element != NULL][effects.length > 0],
                     arg_formula(attack->damage, variables->values),
                     element ? as_element(element)->name : "", arg_taken(&effects));
    }
}

static Argument arg_damage(const World *world, const Entity *wielder, const Entity *weapon,
                           Variables *variables) {
    being_variables(world, wielder, variables);
    item_variables_in_use(weapon, wielder, variables);
    return arg_formula(item_attack(weapon->definition)->damage, variables->values);
}

static void add_comparison(const World *world, const Entity *wielder, const Entity *former,
                           const Entity *weapon, Buffer *out) {
    if (!item_attack(weapon->definition)->damage) {
        return;
    }
    const bool shoots =
        collections_find(&as_item(weapon->definition)->collections, COLLECTION_AMMUNITION);
    const Argument damage = arg_damage(world, wielder, weapon, &(Variables){{0}});
    if (former && item_attack(former->definition)->damage) {
        sentence_add(
            out,
            shoots ? N_("  Damage $1 and that of the ammunition that it needs, in place of $2\n")
                   : N_("  Damage $1, in place of $2\n"),
            damage, arg_damage(world, wielder, former, &(Variables){{0}}));
    } else {
        sentence_add(out,
                     shoots ? N_("  Damage $1 and that of the ammunition that it needs\n")
                            : N_("  Damage $1\n"),
                     damage);
    }
}

static void add_score(const World *world, const Entity *character, Buffer *out) {
    Entity **corpses = corpses_of(world, character);
    EACH_IN (corpse, corpses) {
        sentence_add(out, "\nYour corpse has some of your things: $1.",
                     arg_name((*corpse)->holder));
    }
    arrfree(corpses);
}

// Someone has arrived, or may have come out of concealment.
static void wake_hunters(World *world, Entity *being) {
    EACH_HELD (other, being->holder->beings) {
        tactics_wake_hunter(world, other);
    }
}

static void arrived(World *world, Entity *being) {
    wake_hunters(world, being);
    death_check_room(world, being);
}

static bool may_move(const World *world, const Entity *mover) {
    (void)world;
    if (death_is_near(mover)) {
        return refuse(mover, "You can't go now. It is too late for that.");
    }
    return true;
}

static void item_moved(World *world, Entity *item) {
    Entity *keeper = holding_keeper(item);
    if (as_item(item->definition)->grants & TRAITS_OF_STEALTH && is_being(keeper) &&
        keeper->listed) {
        wake_hunters(world, keeper);
    }
}

static void mobile_woke(World *world, Entity *mobile, Milliseconds slept) {
    (void)slept;
    tactics_wake_hunter(world, mobile);
}

static void logged_out(World *world, Entity *character) {
    Combatant *combatant = combatant_of(character);
    timer_cancel(world, &combatant->round);
    timer_cancel(world, &combatant->room_death);
    free(combatant->queued_words);
    *combatant = (Combatant){0};
}

extern const Command command_technique;

static const Command *skill_command(const Definition *skill) {
    return skill_has_effects(skill) ? &command_technique : NULL;
}

extern const Command command_kill, command_cast, command_consider, command_flee, command_assist,
    command_wimpy, command_shoot, command_loot, command_sacrifice, command_reclaim, command_peace,
    command_slay;
extern const Api combat_api[];
extern const EffectType effect_cast, effect_strike, effect_rescue, effect_calm, effect_disarm,
    effect_delay, effect_provoke;

const Feature combat_feature = {
    .name = "combat",
    .extensions = LIST_OF(Extension, &item_attack_extension, &mobile_attack_extension,
                          &mobile_experience_extension, &combat_rules_extension),
    .effects = LIST_OF(const EffectType, &effect_cast, &effect_strike, &effect_rescue, &effect_calm,
                       &effect_disarm, &effect_delay, &effect_provoke),
    .components = LIST_OF(const Component, &corpses_component),
    .commands =
        LIST_OF(const Command, &command_kill, &command_cast, &command_consider, &command_flee,
                &command_assist, &command_wimpy, &command_shoot, &command_loot, &command_sacrifice,
                &command_reclaim, &command_peace, &command_slay),
    .api = LIST_OF(const Api, combat_api),
    .resume_fight = fight_engage,
    .logged_out = logged_out,
    .deleting = corpses_give_back,
    .may_move = may_move,
    .leaving = fight_leave,
    .arrived = arrived,
    .room_woke = corpses_wake,
    .mobile_woke = mobile_woke,
    .attack_objection = fight_objection,
    .damage = blow_deal,
    .came_into_sight = wake_hunters,
    .item_moved = item_moved,
    .add_item_stats = add_item_stats,
    .add_score = add_score,
    .skill_command = skill_command,
    .add_comparison = add_comparison,
};
