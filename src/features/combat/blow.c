#include "blow.h"

#include "ability.h"
#include "attack.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "features/feature.h"
#include "fight.h"
#include "rules/beings/skill.h"
#include "rules/effects/affect.h"
#include "rules/effects/effect.h"
#include "rules/items/equipment.h"
#include "rules/items/transfer.h"
#include "rules/programs/event.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/message.h"
#include "world/perception.h"

#include <math.h>
#include <sys/param.h>

enum { PERCENT = 100 };

// One part of an attack, and the item that its formulas read, if any.
typedef struct AttackPart {
    const Attack *attack;
    Entity *item;
} AttackPart;

// What a being strikes with: a weapon or itself, and then any ammunition.
typedef struct Weapons {
    AttackPart at[2];
    size_t count;
    DamageType damage_type;
} Weapons;

static const Limits *ammunition_limits(const Entity *weapon) {
    return weapon
               ? collections_find(&as_item(weapon->definition)->collections, COLLECTION_AMMUNITION)
               : NULL;
}

// Returns the next thing to shoot, or NULL: what is in the weapon, then what is carried loose.
static Entity *next_ammunition(const Entity *being, const Entity *weapon) {
    const Limits *quiver = ammunition_limits(weapon);
    if (!quiver) {
        return NULL;
    }
    const Held stores[] = {holding_items(weapon, COLLECTION_AMMUNITION),
                           holding_items(being, COLLECTION_CARRIED)};
    EACH_OF (store, stores, quiver->types.count > 0 ? COUNT_OF(stores) : 1) {
        EACH_HELD (item, *store) {
            if (!entity_is_dormant(item) && limits_admit(quiver, item->definition) &&
                as_item(item->definition)->min_held == 0) {
                return item;
            }
        }
    }
    return NULL;
}

bool blow_can_shoot(const World *world, const Entity *being) {
    return next_ammunition(being, equipment_weapon(world, being)) != NULL;
}

static void overlay(DamageType *damage_type, DamageType over) {
    if (over.element) {
        damage_type->element = over.element;
    }
    if (over.verbs) {
        damage_type->verbs = over.verbs;
    }
    damage_type->magical = damage_type->magical || over.magical;
}

static Weapons weapons_of(const World *world, const Entity *being) {
    Entity *weapon = equipment_weapon(world, being);
    Entity *shot = next_ammunition(being, weapon);
    if (!weapon || !item_attack(weapon->definition)->damage ||
        (ammunition_limits(weapon) && !shot)) {
        const Attack *unarmed = &combat_rules(world->content)->unarmed;
        Weapons bare = {{{being->definition ? mobile_attack(being->definition) : unarmed, NULL}},
                        1,
                        unarmed->damage_type};
        overlay(&bare.damage_type, bare.at[0].attack->damage_type);
        return bare;
    }
    const Attack *attack = item_attack(weapon->definition);
    Weapons armed = {{{attack, weapon}}, 1, attack->damage_type};
    EACH_HELD (rune, holding_items(weapon, COLLECTION_SOCKETS)) {
        overlay(&armed.damage_type,
                (DamageType){.element = item_attack(rune->definition)->damage_type.element});
    }
    if (shot) {
        armed.at[armed.count++] = (AttackPart){item_attack(shot->definition), shot};
        overlay(&armed.damage_type, armed.at[1].attack->damage_type);
    }
    return armed;
}

static EffectContext blow_context(World *world, Entity *attacker, Entity *target,
                                  DamageType damage_type) {
    EffectContext context = effect_context(
        world, attacker, target,
        being_evaluate(world, attacker, combat_rules(world->content)->potency, 0, INT32_MAX));
    double *values = context.variables.values;
    values[VARIABLE_ATTACK] =
        values[damage_type.magical ? STAT_MAGICAL_ATTACK : STAT_PHYSICAL_ATTACK];
    values[VARIABLE_DEFENCE] =
        values[VARIABLE_TARGET +
               (damage_type.magical ? STAT_MAGICAL_DEFENCE : STAT_PHYSICAL_DEFENCE)];
    context.aim.being = target;
    context.in_blow = true;
    return context;
}

static void use_part(EffectContext *context, const AttackPart *part) {
    context->item = part->item;
    if (part->item) {
        item_variables_in_use(part->item, context->user, &context->variables);
    }
}

static int64_t roll_base(const World *world, const Weapons *weapons, EffectContext context,
                         Random *random) {
    const Formula *unarmed = combat_rules(world->content)->unarmed.damage;
    int64_t base = (int64_t)context.variables.values[STAT_DAMROLL];
    EACH (part, *weapons) {
        const Formula *damage = part->attack->damage || part->item ? part->attack->damage : unarmed;
        use_part(&context, part);
        if (damage) {
            base += variables_evaluate(&context.variables, damage, random, 0, INT32_MAX);
        }
    }
    return MAX(base, 0);
}

static double factor_on(const World *world, DamageType damage_type, const Entity *attacker,
                        const Entity *target) {
    return element_factor(damage_type.element, traits_element(world, target)) *
           traits_damage_factor(world, target, damage_type, being_alignment(world, attacker));
}

static int32_t damage_of(const World *world, EffectContext *context, double factor, int64_t base,
                         Random *random) {
    context->variables.values[VARIABLE_BASE] = (double)base;
    const double damage =
        formula_exact(combat_rules(world->content)->damage, context->variables.values, random) *
        factor;
    return damage > 0 ? (int32_t)fmax(1, fmin(damage, INT32_MAX)) : 0;
}

// Returns the verb for a blow. The list's last is for one that takes half of `most` hit points.
static const char *verb_for(DamageType damage_type, int32_t damage, int32_t most) {
    const Words words = damage_type.verbs ? as_word_list(damage_type.verbs)->words : (Words){0};
    if (words.count == 0) {
        return N_("hit");
    }
    const size_t place = (size_t)damage * 2 * (words.count - 1) / (size_t)most;
    return words.at[MIN(place, words.count - 1)];
}

static void tell(const Message *message) {
    message_to_room(message->target->holder, message);
    if (message->actor->holder != message->target->holder) {
        message_to_room(message->actor->holder, message);
    }
}

static void check_wimpy(World *world, Entity *character, Gauge before, int32_t left) {
    const int32_t danger = before.most / 3;
    if (left <= character->being.character->preferences.wimpy && !fight_is_busy(world, character)) {
        notify(character, "Your nerve fails you.");
        fight_flee(world, character);
    } else if (left < danger && before.now >= danger) {
        notify(character, "{red}You can't take much more of this!{/} You could 'flee'.");
    }
}

static bool is_dying(const World *world, const Entity *being) {
    const Definition *dying = combat_rules(world->content)->dying;
    return dying && traits_affect(being, dying);
}

// Leaves a being dying, if the game has that and the damage beyond its `hp` is within the margin.
static bool lies_dying(World *world, Entity *being, int32_t hp, int32_t damage) {
    const CombatRules *rules = combat_rules(world->content);
    if (!rules->dying) {
        return false;
    }
    Combatant *combatant = combatant_of(being);
    // The hit point that one is left with while dying is not there to be taken again.
    const int64_t earlier = is_dying(world, being) ? combatant->overkill + 1 : 0;
    combatant->overkill = earlier + damage - hp;
    if (combatant->overkill >= being_evaluate(world, being, rules->death_margin, 0, INT32_MAX)) {
        return false;
    }
    affect_begin(world, being, rules->dying, 0, being);
    return is_dying(world, being);
}

bool blow_wound(World *world, Entity *attacker, Entity *target, int32_t damage) {
    const int32_t hp = being_gauge(world, target, VITAL_HP).now;
    if (damage >= hp && !lies_dying(world, target, hp, damage)) {
        death_kill(world, target, attacker);
        return false;
    }
    being_set_vital(world, target, VITAL_HP, hp - damage, MARK_NOW);
    affects_end(world, target, AFFECTS_FRAGILE);
    if (damage > 0) {
        event_happened(world, &(Event){EVENT_HURT, attacker, target, .room = target->holder,
                                       .amount = damage});
    }
    return true;
}

void blow_deal(World *world, Entity *attacker, Entity *target, DamageType damage_type, int64_t base,
               const char *state) {
    if (attack_objection(world, attacker, target)) {
        return;
    }
    fight_engage(world, attacker, target);
    EffectContext context = blow_context(world, attacker, target, damage_type);
    const double factor = factor_on(world, damage_type, attacker, target);
    const int32_t damage = damage_of(world, &context, factor, base, &world->random);
    const Gauge hp = being_gauge(world, target, VITAL_HP);

    if (state) {
        message_to_room(target->holder,
                        &(Message){N_("$n suffer$(s) $1 from being $2."), .actor = target,
                                   .arguments = ARGUMENTS(damage, state), .kind = MESSAGE_BLOW});
    } else {
        tell(&(Message){factor > 1   ? N_("$n $v $N for $1, a telling blow!")
                        : factor < 1 ? N_("$n $v $N for $1, but it is resisted.")
                                     : N_("$n $v $N for $1."),
                        .actor = attacker, .target = target,
                        .verb = verb_for(damage_type, damage, hp.most),
                        .arguments = ARGUMENTS(damage), .kind = MESSAGE_BLOW});
    }
    if (blow_wound(world, attacker, target, damage) && target->being.character &&
        !is_dying(world, target)) {
        check_wimpy(world, target, hp, hp.now - damage);
    }
}

bool blow_passive_works(World *world, Entity *user, Entity *foe, const Definition *skill,
                        const Formula *chance) {
    if (!chance || !skill_is_known(user, skill) || !ability_is_equipped(user, skill)) {
        return false;
    }
    const EffectContext contest =
        effect_context(world, user, foe, skill_effectiveness(world, user, skill));
    return variables_chance(&contest.variables, chance, &world->random) &&
           skill_try(world, user, skill);
}

// Rolls for a blow that is not sure to land, and tells of one that does not.
static bool rolls_hit(World *world, const EffectContext *context) {
    Entity *attacker = context->user;
    Entity *target = context->target;
    if (!variables_chance(&context->variables, combat_rules(world->content)->hit, &world->random)) {
        tell(&(Message){N_("$n miss$(es) $N."), .actor = attacker, .target = target,
                        .kind = MESSAGE_MISS});
        return false;
    }
    EACH_IN (skill, content_all(world->content, KIND_SKILL)) {
        const Skill *defined = as_skill(*skill);
        if (blow_passive_works(world, target, attacker, *skill, defined->blocks)) {
            tell(&(Message){defined->message, target, attacker, .text = entity_name(attacker),
                            .verb = defined->name, .kind = MESSAGE_MISS});
            return false;
        }
    }
    return true;
}

// A blow wears down the attacker's weapon, which may be NULL, and the target's armour.
static void use_gear(World *world, Entity *attacker, Entity *weapon, Entity *target) {
    if (weapon) {
        FEATURES_CALL(item_used, world, attacker, weapon);
    }
    EACH_HELD (worn, holding_items(target, COLLECTION_WORN)) {
        if (worn != equipment_weapon(world, target) &&
            as_item(worn->definition)->augments == AUGMENTS_DEFENCE) {
            FEATURES_CALL(item_used, world, target, worn);
        }
    }
}

void blow_strike(World *world, Entity *attacker, Entity *target, bool sure, int32_t percent) {
    if (attack_objection(world, attacker, target)) {
        return;
    }
    const Weapons weapons = weapons_of(world, attacker);
    EffectContext context = blow_context(world, attacker, target, weapons.damage_type);
    const LocationMark aimed = being_whereabouts(target);
    const bool lands = sure || traits_have(target, TRAIT_HELPLESS) || rolls_hit(world, &context);
    if (weapons.count > 1) {
        Transfer shot = {.world = world, .actor = attacker};
        transfer_destroy(&shot, weapons.at[1].item);
        transfer_finish(&shot);
    }
    const bool last = weapons.count > 1 && !blow_can_shoot(world, attacker);
    if (lands) {
        use_gear(world, attacker, weapons.at[0].item, target);
        blow_deal(world, attacker, target, weapons.damage_type,
                  roll_base(world, &weapons, context, &world->random) * percent / PERCENT, NULL);
    }
    EACH (part, weapons) {
        if (lands && being_has_stayed(aimed)) {
            use_part(&context, part);
            effects_run(&part->attack->effects, &context);
        }
        if (lands && part->item && being_has_stayed(aimed)) {
            affects_rub_off(world, part->item, target, attacker);
        }
    }
    if (last) {
        notify(attacker, "That was the last of your ammunition.");
    }
}

// The estimate has dice of its own, so that asking changes nothing and always gets the same answer.
double blow_estimate(World *world, Entity *attacker, Entity *target) {
    enum { SAMPLES = 50 };
    Random random = {1};
    const Weapons weapons = weapons_of(world, attacker);
    EffectContext context = blow_context(world, attacker, target, weapons.damage_type);
    double total = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const int64_t base = roll_base(world, &weapons, context, &random);
        const double damage =
            damage_of(world, &context, factor_on(world, weapons.damage_type, attacker, target),
                      base, &random);
        total += damage * variables_evaluate(&context.variables, combat_rules(world->content)->hit,
                                             &random, 0, PERCENT);
    }
    return total / SAMPLES / PERCENT * context.variables.values[STAT_SPEED] / PERCENT;
}
