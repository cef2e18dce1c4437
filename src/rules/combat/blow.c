#include "rules/blow.h"

#include "base/styled.h"
#include "content/mobile.h"
#include "death.h"
#include "rules/affliction.h"
#include "rules/effect.h"
#include "rules/fight.h"
#include "rules/transfer.h"
#include "world/being.h"
#include "world/character.h"
#include "world/holding.h"
#include "world/item.h"
#include "world/message.h"
#include "world/traits.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

enum { WHOLE = 100, POTENCY_PER_LEVEL = 3 };

// One part of an attack, and the item that its formulas read, if any.
typedef struct Edge {
    const Attack *attack;
    Entity *item;
} Edge;

// What a being strikes with: a weapon or itself, and then any ammunition.
typedef struct Armament {
    Edge at[2];
    size_t count;
    Harm harm;
} Armament;

static const Limits *quiver_of(const Entity *weapon) {
    return weapon
               ? collections_find(&as_item(weapon->definition)->collections, COLLECTION_AMMUNITION)
               : NULL;
}

// What is in the weapon comes first, and then what is carried loose.
static Entity *next_shot(const Entity *being, const Entity *weapon) {
    const Limits *quiver = quiver_of(weapon);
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

static Entity *weapon_of(const Entity *being) {
    return holding_in_slot(being, COLLECTION_WORN, "wielded");
}

bool blow_can_shoot(const Entity *being) {
    return next_shot(being, weapon_of(being)) != NULL;
}

static void overlay(Harm *harm, Harm nearer) {
    if (nearer.element) {
        harm->element = nearer.element;
    }
    if (nearer.verbs) {
        harm->verbs = nearer.verbs;
    }
    harm->magical = harm->magical || nearer.magical;
}

static Armament armament_of(const World *world, const Entity *being) {
    Entity *weapon = weapon_of(being);
    Entity *shot = next_shot(being, weapon);
    if (!weapon || !as_item(weapon->definition)->attack.damage || (quiver_of(weapon) && !shot)) {
        const Attack *unarmed = &world->content->rules->combat.unarmed;
        Armament bare = {
            {{being->definition ? &as_mobile(being->definition)->attack : unarmed, NULL}},
            1,
            unarmed->harm};
        overlay(&bare.harm, bare.at[0].attack->harm);
        return bare;
    }
    const Attack *attack = &as_item(weapon->definition)->attack;
    Armament armed = {{{attack, weapon}}, 1, attack->harm};
    EACH_HELD (rune, holding_items(weapon, COLLECTION_SOCKETS)) {
        overlay(&armed.harm, (Harm){.element = as_item(rune->definition)->attack.harm.element});
    }
    if (shot) {
        armed.at[armed.count++] = (Edge){&as_item(shot->definition)->attack, shot};
        overlay(&armed.harm, armed.at[1].attack->harm);
    }
    return armed;
}

static EffectContext contest_of(const World *world, Entity *attacker, Entity *target, Harm harm) {
    EffectContext contest = effect_context(
        world, attacker, target, being_stat(world, attacker, STAT_LEVEL) * POTENCY_PER_LEVEL);
    double *values = contest.variables.values;
    values[VARIABLE_ATTACK] = values[harm.magical ? STAT_MAGICAL_ATTACK : STAT_PHYSICAL_ATTACK];
    values[VARIABLE_DEFENCE] =
        values[VARIABLE_TARGET + (harm.magical ? STAT_MAGICAL_DEFENCE : STAT_PHYSICAL_DEFENCE)];
    contest.named = target;
    contest.in_blow = true;
    return contest;
}

static void take_up(EffectContext *contest, const Edge *edge) {
    contest->item = edge->item;
    if (edge->item) {
        item_variables(edge->item, &contest->variables);
    }
}

static int64_t roll_base(const World *world, const Armament *armament, EffectContext contest,
                         Random *random) {
    const Formula *unarmed = world->content->rules->combat.unarmed.damage;
    int64_t base = 0;
    EACH (edge, *armament) {
        const Formula *damage = edge->attack->damage || edge->item ? edge->attack->damage : unarmed;
        take_up(&contest, edge);
        base += damage ? variables_evaluate(&contest.variables, damage, random, 0, INT32_MAX) : 0;
    }
    return base;
}

static double factor_of(const World *world, Harm harm, const Entity *target) {
    return element_factor(harm.element, traits_element(world, target));
}

static int32_t damage_of(const World *world, EffectContext *contest, double factor, int64_t base,
                         Random *random) {
    contest->variables.values[VARIABLE_BASE] = (double)base;
    const double damage =
        formula_exact(world->content->rules->combat.damage, contest->variables.values, random) *
        factor;
    return damage > 0 ? (int32_t)fmax(1, fmin(damage, INT32_MAX)) : 0;
}

// The last of the words is for a blow that takes half of all the target's hit points.
static const char *verb_for(Harm harm, int32_t damage, int32_t most) {
    const Words words = harm.verbs ? as_word_list(harm.verbs)->words : (Words){0};
    if (words.count == 0) {
        return "hit";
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

static void take_fright(World *world, Entity *character, Gauge before, int32_t left) {
    const int32_t danger = before.most / 3;
    if (left <= character->being.character->preferences.wimpy && !fight_is_busy(world, character)) {
        notify(character, "Your nerve fails you.");
        fight_flee(world, character);
    } else if (left < danger && before.now >= danger) {
        notify(character,
               IN_RED "You can't take much more of this!" STYLE_END " You could 'flee'.");
    }
}

void blow_deal(World *world, Entity *attacker, Entity *target, Harm harm, int64_t base,
               const char *state) {
    if (fight_objection(world, attacker, target)) {
        return;
    }
    fight_engage(world, attacker, target);
    EffectContext contest = contest_of(world, attacker, target, harm);
    const double factor = factor_of(world, harm, target);
    const int32_t damage = damage_of(world, &contest, factor, base, &world->random);
    const Gauge hp = being_gauge(world, target, VITAL_HP);
    char amount[sizeof(Error)];
    snprintf(amount, sizeof amount, "%" PRId32 "%s", damage,
             factor > 1   ? ", a telling blow!"
             : factor < 1 ? ", but it is resisted."
                          : ".");
    if (state) {
        snprintf(amount, sizeof amount, "%" PRId32 " from being %s", damage, state);
        message_to_room(target->holder, &(Message){"$n suffer$(s) $t.", .actor = target,
                                                   .text = amount, .kind = MESSAGE_BLOW});
    } else {
        tell(&(Message){"$n $v $N for $t", .actor = attacker, .target = target,
                        .verb = verb_for(harm, damage, hp.most), .text = amount,
                        .kind = MESSAGE_BLOW});
    }
    if (damage >= hp.now) {
        death_by(world, target, attacker);
        return;
    }
    being_set_vital(world, target, VITAL_HP, hp.now - damage, MARK_NOW);
    afflictions_end(world, target, AFFLICTIONS_FRAGILE);
    if (target->being.character) {
        take_fright(world, target, hp, hp.now - damage);
    }
}

// Returns whether there is more.
static bool spend_shot(World *world, Entity *archer, Entity *shot) {
    Transfer transfer = {.world = world, .actor = archer};
    transfer_destroy(&transfer, shot);
    transfer_finish(&transfer);
    return blow_can_shoot(archer);
}

static void swing(World *world, Entity *attacker, Entity *target, bool sure, int32_t percent) {
    const Armament armament = armament_of(world, attacker);
    EffectContext contest = contest_of(world, attacker, target, armament.harm);
    const Sighting aimed = being_sighting(target);
    const bool lands =
        sure || traits_have(target, TRAIT_HELPLESS) ||
        variables_chance(&contest.variables, world->content->rules->combat.hit, &world->random);
    const bool last = armament.count > 1 && !spend_shot(world, attacker, armament.at[1].item);
    if (lands) {
        blow_deal(world, attacker, target, armament.harm,
                  roll_base(world, &armament, contest, &world->random) * percent / WHOLE, NULL);
    } else {
        tell(&(Message){"$n miss$(es) $N.", .actor = attacker, .target = target,
                        .kind = MESSAGE_MISS});
    }
    EACH (edge, armament) {
        if (lands && being_has_stayed(aimed)) {
            take_up(&contest, edge);
            effects_run(world, &edge->attack->effects, &contest);
        }
    }
    if (last) {
        notify(attacker, "That was the last of your ammunition.");
    }
}

void blow_try(World *world, Entity *attacker, Entity *target) {
    if (!fight_objection(world, attacker, target)) {
        swing(world, attacker, target, false, WHOLE);
    }
}

void blow_land(World *world, Entity *attacker, Entity *target, int32_t percent) {
    if (!fight_objection(world, attacker, target)) {
        swing(world, attacker, target, true, percent);
    }
}

// The dice are its own, so that asking changes nothing and gets the same answer each time.
double blow_estimate(const World *world, Entity *attacker, Entity *target) {
    enum { SAMPLES = 50 };
    Random random = {1};
    const Armament armament = armament_of(world, attacker);
    EffectContext contest = contest_of(world, attacker, target, armament.harm);
    double total = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const int64_t base = roll_base(world, &armament, contest, &random);
        total += (double)damage_of(world, &contest, factor_of(world, armament.harm, target), base,
                                   &random) *
                 variables_evaluate(&contest.variables, world->content->rules->combat.hit, &random,
                                    0, WHOLE);
    }
    return total / SAMPLES / WHOLE * contest.variables.values[STAT_SPEED] / WHOLE;
}
