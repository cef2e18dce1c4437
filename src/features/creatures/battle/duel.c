#include "duel.h"

#include "base/styled.h"
#include "content/kinds/state.h"
#include "rules/effects/effect.h"
#include "world/message.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { DAMAGE_LIMIT = 1000000 };

// What a trainer takes a new state to be worth, in hit points.
#define WORTH_OF_A_STATE 7.0

static const char *fighter_name(const Entity *body) {
    return ((const Fighter *)body)->name;
}

static const EntityType fighter_type = {"fighter", .name_of = fighter_name};

Fighter *duel_enlist(Duel *duel, size_t side, const char *name, const Teammate *teammate,
                     const int64_t bonuses[STAT_COUNT]) {
    Fighter fighter = {{.kind = &fighter_type, .definition = teammate->species, .listed = true},
                       memory_copy_text(name),
                       .duel = duel};
    EACH (move, teammate->moves) {
        if (definition_exists(*move)) {
            arrput(fighter.moves, *move);
        }
    }
    species_variables(duel->rules, teammate->species, &teammate->genes, &teammate->training,
                      &fighter.base);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        fighter.base.values[stat] += (double)bonuses[stat];
    }
    fighter.hp = duel_max_hp(&fighter);
    arrput(duel->sides[side].team, fighter);
    return &arrlast(duel->sides[side].team);
}

Fighter *duel_enlist_teammate(Duel *duel, size_t side, const char *name, const Teammate *teammate) {
    Teammate whole = *teammate;
    if (whole.moves.count == 0) {
        whole.moves = as_species(whole.species)->moves;
    }
    return duel_enlist(duel, side, name, &whole, (int64_t[STAT_COUNT]){0});
}

void duel_free(Duel *duel) {
    EACH_OF (side, duel->sides, COUNT_OF(duel->sides)) {
        EACH_IN (fighter, side->team) {
            free(fighter->name);
            arrfree(fighter->moves);
            arrfree(fighter->affects);
        }
        arrfree(side->team);
    }
}

Fighter *duel_active(const Duel *duel, size_t side) {
    assert(duel->sides[side].active < arrlenu(duel->sides[side].team));
    return &duel->sides[side].team[duel->sides[side].active];
}

int32_t duel_max_hp(const Fighter *fighter) {
    return (int32_t)fmax(fighter->base.values[STAT_HEALTH], 1);
}

bool duel_is_beaten(const Duel *duel, size_t side) {
    EACH_IN (fighter, duel->sides[side].team) {
        if (fighter->hp > 0) {
            return false;
        }
    }
    return true;
}

static bool is_over(const Duel *duel) {
    return duel_is_beaten(duel, 0) || duel_is_beaten(duel, 1);
}

static void add_line(const Argument *message, Buffer *out) {
    static const Entity onlooker = {.kind = ENTITY_ROOM};
    message_compose(message->context, &onlooker, out);
    buffer_add_byte(out, '\n');
}

static void tell(const Duel *duel, const char *template, const Fighter *actor,
                 const Fighter *target, const char *text) {
    if (duel->story && *template) {
        story_write(duel->story,
                    (Argument){add_line, .context = &(Message){template, &actor->body,
                                                               &target->body, .text = text}});
    }
}

static void tell_number(const Duel *duel, const char *template, const Fighter *fighter,
                        int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%" PRId32, number);
    tell(duel, template, fighter, fighter, text);
}

// Writes a fighter's stats, as its affects leave them, to the values from `first` on.
static void set_stats(const Fighter *fighter, double *first) {
    int64_t bonuses[STAT_COUNT] = {0};
    EACH_IN (affect, fighter->affects) {
        const Variables variables = {{[VARIABLE_EFFECTIVENESS] = affect->potency}};
        bonuses_add(&as_state(affect->state)->traits.bonuses, &variables, bonuses);
    }
    for (Stat stat = 0; stat < STAT_HUNGER; stat++) {
        first[stat] = fmax(fighter->base.values[stat] + (double)bonuses[stat], 0);
    }
}

static Variables contest_variables(const Fighter *user, const Fighter *target, int32_t potency) {
    Variables variables = {{0}};
    set_stats(user, variables.values);
    set_stats(target, variables.values + VARIABLE_TARGET);
    variables.values[VARIABLE_EFFECTIVENESS] = potency;
    return variables;
}

static double factor_against(const Definition *element, const Fighter *target) {
    return element_factor(element, as_species(target->body.definition)->element);
}

// Returns the damage of a hit. What can hurt at all takes at least 1.
static int32_t roll_damage(const Duel *duel, const Fighter *user, const Fighter *target,
                           DamageType damage_type, double base, bool critical) {
    if (base <= 0) {
        return 0;
    }
    Variables variables = contest_variables(user, target, 0);
    double *values = variables.values;
    values[VARIABLE_BASE] = base;
    values[VARIABLE_ATTACK] =
        values[damage_type.magical ? STAT_MAGICAL_ATTACK : STAT_PHYSICAL_ATTACK];
    values[VARIABLE_DEFENCE] =
        values[VARIABLE_TARGET +
               (damage_type.magical ? STAT_MAGICAL_DEFENCE : STAT_PHYSICAL_DEFENCE)];
    values[VARIABLE_FACTOR] = factor_against(damage_type.element, target);
    values[VARIABLE_OWN_ELEMENT] =
        damage_type.element && damage_type.element == as_species(user->body.definition)->element;
    values[VARIABLE_CRITICAL] = critical;
    return variables_evaluate(&variables, duel->rules->damage, duel->random,
                              values[VARIABLE_FACTOR] > 0, DAMAGE_LIMIT);
}

static Affect *affect_of(const Fighter *fighter, const Definition *state) {
    EACH_IN (affect, fighter->affects) {
        if (affect->state == state) {
            return affect;
        }
    }
    return NULL;
}

static void end_affect(const Duel *duel, Fighter *fighter, size_t place) {
    const State *state = as_state(fighter->affects[place].state);
    arrdel(fighter->affects, place);
    tell(duel, state->ends, fighter, fighter, state->name);
}

static void lose_hp(const Duel *duel, Fighter *fighter, int32_t damage) {
    fighter->hp = MAX(fighter->hp - damage, 0);
    if (fighter->hp == 0) {
        arrfree(fighter->affects);
        fighter->body.listed = false;
        if (duel->story) {
            story_add(duel->story, "{bold}$1 faints!{/}\n", arg_capital_name(&fighter->body));
        }
    }
}

static void hit(const Duel *duel, const Fighter *user, Fighter *target, DamageType damage_type,
                double base) {
    const Variables variables = contest_variables(user, target, 0);
    const bool critical = variables_chance(&variables, duel->rules->critical, duel->random);
    const int32_t damage = roll_damage(duel, user, target, damage_type, base, critical);
    const double factor = factor_against(damage_type.element, target);
    static const char *const templates[][2] = {
        {N_("$n takes $t damage: its element resists that."),
         N_("$n takes $t damage: its element resists that. A critical hit!")},
        {N_("$n takes $t damage."), N_("$n takes $t damage. A critical hit!")},
        {N_("$n takes $t damage: its element is weak to that."),
         N_("$n takes $t damage: its element is weak to that. A critical hit!")},
    };
    tell_number(duel, templates[(factor >= 1) + (factor > 1)][critical], target, damage);
    for (size_t i = arrlenu(target->affects); i-- > 0;) {
        if (as_state(target->affects[i].state)->fragile) {
            end_affect(duel, target, i);
        }
    }
    lose_hp(duel, target, damage);
}

static Fighter *target_of(const EffectContext *context) {
    return (Fighter *)context->target;
}

static void heal(const EffectContext *context, int64_t amount) {
    Fighter *target = target_of(context);
    const int32_t healed = (int32_t)MIN(amount, duel_max_hp(target) - target->hp);
    target->hp += healed;
    tell_number(target->duel, N_("$n regains $t."), target, healed);
}

static void damage(const EffectContext *context, DamageType damage_type, int64_t amount) {
    Fighter *target = target_of(context);
    const int32_t base = (int32_t)MIN(amount, DAMAGE_LIMIT);
    if (context->target == context->user) {
        tell_number(target->duel, N_("$n loses $t."), target, base);
        lose_hp(target->duel, target, base);
    } else {
        hit(target->duel, (const Fighter *)context->user, target, damage_type, base);
    }
}

static void add_state(const EffectContext *context, const Definition *state, int32_t potency) {
    Fighter *target = target_of(context);
    Affect *earlier = affect_of(target, state);
    const Affect affect = {state, potency, .until = state_turns(state)};
    if (earlier) {
        *earlier = affect;
    } else {
        arrput(target->affects, affect);
    }
    tell(target->duel, as_state(state)->begins, target, target, as_state(state)->name);
}

static bool end_state(const EffectContext *context, const Definition *state) {
    Fighter *target = target_of(context);
    const size_t before = arrlenu(target->affects);
    for (size_t i = before; i-- > 0;) {
        const Definition *each = target->affects[i].state;
        if (state ? each == state : as_state(each)->harmful) {
            end_affect(target->duel, target, i);
        }
    }
    return arrlenu(target->affects) < before;
}

static void narrate(const EffectContext *context, const char *template, bool to_all) {
    (void)to_all;
    tell(target_of(context)->duel, template, (const Fighter *)context->user, target_of(context),
         NULL);
}

static void queue_program(const EffectContext *context, const Code *code) {
    const Fighter *user = (const Fighter *)context->user;
    const Duel *duel = user->duel;
    if (duel->programs) {
        arrput(*duel->programs,
               ((DuelProgram){code, user != duel_active(duel, 0), user->name,
                              (int32_t)context->variables.values[VARIABLE_EFFECTIVENESS]}));
    }
}

static void run_effects(const Duel *duel, const Effects *effects, Fighter *user, Fighter *target,
                        const Variables *variables) {
    static const Venue venue = {heal, damage, add_state, end_state, narrate, queue_program};
    effects_run(effects, &(EffectContext){NULL, duel->random, &venue, duel->weather, &user->body,
                                          &target->body, .variables = *variables});
}

void duel_apply(Duel *duel, size_t side, const Effects *effects, const Variables *item) {
    Fighter *fighter = duel_active(duel, side);
    Variables variables = *item;
    set_stats(fighter, variables.values);
    run_effects(duel, effects, fighter, fighter, &variables);
}

static DamageType damage_type_of(const Move *move) {
    return (DamageType){.element = move->element, .magical = move->magical};
}

static void use_move(const Duel *duel, Fighter *user, Fighter *target, const Move *move) {
    EACH_IN (affect, user->affects) {
        if (as_state(affect->state)->traits.flags & TRAIT_HELPLESS) {
            tell(duel, N_("$n is $t, and can do nothing."), user, user,
                 as_state(affect->state)->name);
            return;
        }
    }
    tell(duel, N_("$n uses $t."), user, target, move->name);
    if (move->damage > 0 && target->hp > 0) {
        hit(duel, user, target, damage_type_of(move), move->damage);
    }
    const Variables variables = contest_variables(user, target, duel->rules->potency);
    const size_t told = duel->story ? strlen(story_text(duel->story)) : 0;
    run_effects(duel, &move->effects, user, target, &variables);
    if (move->damage == 0 && duel->story && strlen(story_text(duel->story)) == told) {
        tell(duel, N_("Nothing comes of it."), user, user, NULL);
    }
}

// Returns what a move is likely to be worth, in hit points gained on the other side.
static double move_worth(const Duel *duel, const Fighter *user, const Fighter *target,
                         const Move *move) {
    const Variables variables = contest_variables(user, target, duel->rules->potency);
    const int32_t damage =
        roll_damage(duel, user, target, damage_type_of(move), move->damage, false);
    double worth = damage >= target->hp ? DAMAGE_LIMIT : damage;
    EACH (effect, move->effects) {
        const Fighter *whom = effect->on_user ? user : target;
        const double amount =
            effect->amount ? formula_exact(effect->amount, variables.values, duel->random) : 0;
        const double chance =
            effect->chance ? formula_exact(effect->chance, variables.values, duel->random) : 100;
        double good = 0; // for whom it touches
        if (!effect_is_possible(effect, duel->weather)) {
            continue;
        }
        if (effect_type(effect) == &effect_heal) {
            good = fmin(amount, duel_max_hp(whom) - whom->hp);
        } else if (effect_type(effect) == &effect_damage) {
            good = -amount;
        } else if (effect_type(effect) == &effect_state && !affect_of(whom, effect->subject)) {
            good = as_state(effect->subject)->harmful ? -WORTH_OF_A_STATE : WORTH_OF_A_STATE;
        }
        worth += (whom == user ? good : -good) * fmin(chance, 100) / 100;
    }
    return worth;
}

Choice duel_decide(const Duel *duel, size_t side) {
    const Fighter *user = duel_active(duel, side);
    Choice best = {.kind = CHOICE_NONE};
    double most = -INFINITY;
    EACH_IN (move, user->moves) {
        const double worth = move_worth(duel, user, duel_active(duel, !side), as_move(*move)) *
                             (1 + random_fraction(duel->random) / 4);
        if (worth > most) {
            most = worth;
            best = (Choice){CHOICE_MOVE, .move = *move};
        }
    }
    return best;
}

static void bring_out(Duel *duel, size_t side, size_t fighter) {
    duel->sides[side].active = fighter;
    tell(duel, N_("$n comes out."), duel_active(duel, side), duel_active(duel, side), NULL);
}

// Runs the effects of the active fighter's affects on itself, and counts their turns down. A
// fighter in reserve keeps its affects as they are.
static void tick_affects(const Duel *duel, Fighter *fighter) {
    Affect *copies = NULL;
    EACH_IN (affect, fighter->affects) {
        arrput(copies, *affect);
    }
    EACH_IN (was, copies) {
        const Variables variables = contest_variables(fighter, fighter, was->potency);
        if (affect_of(fighter, was->state)) {
            run_effects(duel, &as_state(was->state)->effects, fighter, fighter, &variables);
        }
        Affect *affect = affect_of(fighter, was->state);
        if (affect && --affect->until <= 0) {
            end_affect(duel, fighter, (size_t)(affect - fighter->affects));
        }
    }
    arrfree(copies);
}

static void act(Duel *duel, size_t side, ItemUser *use_item, void *context) {
    const Choice choice = duel->sides[side].choice;
    Fighter *fighter = duel_active(duel, side);
    if (choice.kind == CHOICE_MOVE) {
        use_move(duel, fighter, duel_active(duel, !side), as_move(choice.move));
    } else if (choice.kind == CHOICE_SWITCH) {
        tell(duel, N_("$n is called back."), fighter, fighter, NULL);
        bring_out(duel, side, choice.fighter);
    } else if (choice.kind == CHOICE_ITEM && use_item) {
        use_item(context, side);
    } else {
        tell(duel, N_("$n waits for an order."), fighter, fighter, NULL);
    }
}

void duel_play_turn(Duel *duel, ItemUser *use_item, void *context) {
    const Variables speeds = contest_variables(duel_active(duel, 0), duel_active(duel, 1), 0);
    const double lead = speeds.values[STAT_SPEED] - speeds.values[VARIABLE_TARGET + STAT_SPEED];
    const size_t first = lead == 0 ? (size_t)random_between(duel->random, 0, 1) : lead < 0;
    for (size_t step = 0; step < 2; step++) {
        const size_t side = first ^ step;
        if (duel_active(duel, side)->hp > 0) {
            act(duel, side, use_item, context);
        }
        duel->sides[side].choice = (Choice){.kind = CHOICE_NONE};
    }
    for (size_t side = 0; side < 2 && !is_over(duel); side++) {
        tick_affects(duel, duel_active(duel, side));
    }
    for (size_t side = 0; side < 2 && !is_over(duel); side++) {
        for (size_t next = 0; duel_active(duel, side)->hp == 0; next++) {
            if (duel->sides[side].team[next].hp > 0) {
                bring_out(duel, side, next);
            }
        }
    }
    duel->turn++;
}

void duel_play_out(Duel *duel) {
    while (!is_over(duel) && duel->turn < duel->rules->most_turns) {
        duel->sides[0].choice = duel_decide(duel, 0);
        duel->sides[1].choice = duel_decide(duel, 1);
        duel_play_turn(duel, NULL, NULL);
    }
}
