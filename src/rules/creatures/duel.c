#include "duel.h"

#include "base/styled.h"
#include "world/message.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/param.h>

enum { HARM_LIMIT = 1000000 };

// What a trainer takes a new state to be worth, in hit points.
#define WORTH_OF_A_STATE 7.0

Fighter *duel_enlist(Duel *duel, size_t side, const char *name, const Definition *species,
                     const Creature *creature, const int64_t bonuses[STAT_COUNT]) {
    Fighter fighter = {.body = {.kind = ENTITY_CREATURE,
                                .definition = species,
                                .creature.nickname = memory_copy_text(name)}};
    EACH_IN (move, creature->moves) {
        if (definition_exists(*move)) {
            arrput(fighter.body.creature.moves, *move);
        }
    }
    species_variables(duel->rules, species, &creature->genes, &creature->training, &fighter.base);
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        fighter.base.values[stat] += (double)bonuses[stat];
    }
    fighter.hp = duel_most_hp(&fighter);
    arrput(duel->sides[side].team, fighter);
    return &arrlast(duel->sides[side].team);
}

Fighter *duel_enlist_teammate(Duel *duel, size_t side, const char *name, const Teammate *teammate) {
    Creature creature = {.genes = teammate->genes, .training = teammate->training};
    EACH (move,
          *(teammate->moves.count > 0 ? &teammate->moves : &as_species(teammate->species)->moves)) {
        arrput(creature.moves, *move);
    }
    Fighter *fighter =
        duel_enlist(duel, side, name, teammate->species, &creature, (int64_t[STAT_COUNT]){0});
    arrfree(creature.moves);
    return fighter;
}

void duel_free(Duel *duel) {
    EACH_OF (side, duel->sides, COUNT_OF(duel->sides)) {
        EACH_IN (fighter, side->team) {
            free(fighter->body.creature.nickname);
            arrfree(fighter->body.creature.moves);
            arrfree(fighter->bouts);
        }
        arrfree(side->team);
    }
}

Fighter *duel_active(const Duel *duel, size_t side) {
    return &duel->sides[side].team[duel->sides[side].active];
}

int32_t duel_most_hp(const Fighter *fighter) {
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

static void tell(const Duel *duel, const char *template, const Fighter *actor,
                 const Fighter *target, const char *text) {
    static const Entity onlooker = {.kind = ENTITY_ROOM};
    if (duel->story && *template) {
        message_compose(&(Message){template, &actor->body, &target->body, .text = text}, &onlooker,
                        duel->story);
        buffer_add_byte(duel->story, '\n');
    }
}

static void tell_number(const Duel *duel, const char *template, const Fighter *fighter,
                        int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%" PRId32, number);
    tell(duel, template, fighter, fighter, text);
}

// Sets the stats as its states leave them, from `first` on.
static void set_stats(const Fighter *fighter, double *first) {
    int64_t bonuses[STAT_COUNT] = {0};
    EACH_IN (bout, fighter->bouts) {
        Variables variables = {{0}};
        variables.values[VARIABLE_EFFECTIVENESS] = bout->potency;
        bonuses_add(&as_state(bout->state)->traits.bonuses, &variables, bonuses);
    }
    for (Stat stat = 0; stat < STAT_HUNGER; stat++) {
        first[stat] = fmax(fighter->base.values[stat] + (double)bonuses[stat], 0);
    }
}

static Variables contest(const Fighter *user, const Fighter *target, int32_t potency) {
    Variables variables = {{0}};
    set_stats(user, variables.values);
    set_stats(target, variables.values + VARIABLE_TARGET);
    variables.values[VARIABLE_EFFECTIVENESS] = potency;
    return variables;
}

static double factor_against(const Definition *element, const Fighter *target) {
    return element_factor(element, as_species(target->body.definition)->element);
}

// What can hurt at all takes at least 1.
static int32_t reckon(const Duel *duel, const Fighter *user, const Fighter *target, Harm harm,
                      double base, bool critical) {
    Variables variables = contest(user, target, 0);
    double *values = variables.values;
    values[VARIABLE_BASE] = base;
    values[VARIABLE_ATTACK] = values[harm.magical ? STAT_MAGICAL_ATTACK : STAT_PHYSICAL_ATTACK];
    values[VARIABLE_DEFENCE] =
        values[VARIABLE_TARGET + (harm.magical ? STAT_MAGICAL_DEFENCE : STAT_PHYSICAL_DEFENCE)];
    values[VARIABLE_FACTOR] = factor_against(harm.element, target);
    values[VARIABLE_OWN_ELEMENT] =
        harm.element && harm.element == as_species(user->body.definition)->element;
    values[VARIABLE_CRITICAL] = critical;
    return base > 0 ? variables_evaluate(&variables, duel->rules->damage, duel->random,
                                         values[VARIABLE_FACTOR] > 0, HARM_LIMIT)
                    : 0;
}

static Bout *bout_of(const Fighter *fighter, const Definition *state) {
    EACH_IN (bout, fighter->bouts) {
        if (bout->state == state) {
            return bout;
        }
    }
    return NULL;
}

static void end_bout(const Duel *duel, Fighter *fighter, size_t place) {
    const State *state = as_state(fighter->bouts[place].state);
    arrdel(fighter->bouts, place);
    tell(duel, state->ends, fighter, fighter, state->name);
}

static void wound(const Duel *duel, Fighter *fighter, int32_t damage) {
    fighter->hp = MAX(fighter->hp - damage, 0);
    if (fighter->hp == 0) {
        arrfree(fighter->bouts);
        tell(duel, BOLD("$n faints!"), fighter, fighter, NULL);
    }
}

static void hit(const Duel *duel, const Fighter *user, Fighter *target, Harm harm, double base) {
    const Variables variables = contest(user, target, 0);
    const bool critical = variables_chance(&variables, duel->rules->critical, duel->random);
    const int32_t damage = reckon(duel, user, target, harm, base, critical);
    const double factor = factor_against(harm.element, target);
    char text[96];
    snprintf(text, sizeof text, "%" PRId32 " damage%s%s", damage,
             factor > 1   ? ": its element is weak to that"
             : factor < 1 ? ": its element resists that"
                          : "",
             critical ? ". A critical hit!" : ".");
    tell(duel, "$n takes $t", target, target, text);
    for (size_t i = arrlenu(target->bouts); i-- > 0;) {
        if (as_state(target->bouts[i].state)->fragile) {
            end_bout(duel, target, i);
        }
    }
    wound(duel, target, damage);
}

bool duel_knows_effect(EffectKind which) {
    return which == EFFECT_HEAL || which == EFFECT_DAMAGE || which == EFFECT_STATE ||
           which == EFFECT_CURE || which == EFFECT_CLEANSE || which == EFFECT_MESSAGE ||
           which == EFFECT_ECHO;
}

static void bring_on(const Duel *duel, Fighter *target, const Definition *state, int32_t potency) {
    Bout *earlier = bout_of(target, state);
    const Bout bout = {state, potency, as_state(state)->turns};
    if (earlier) {
        *earlier = bout;
    } else {
        arrput(target->bouts, bout);
    }
    tell(duel, as_state(state)->begins, target, target, as_state(state)->name);
}

static void run_effect(const Duel *duel, const Effect *effect, const Fighter *user, Fighter *target,
                       const Variables *variables) {
    const int32_t amount =
        effect->amount ? variables_evaluate(variables, effect->amount, duel->random, 0, HARM_LIMIT)
                       : 0;
    if (effect->which == EFFECT_HEAL) {
        const int32_t healed = MIN(amount, duel_most_hp(target) - target->hp);
        target->hp += healed;
        tell_number(duel, "$n regains $t.", target, healed);
    } else if (effect->which == EFFECT_DAMAGE && target == user) {
        tell_number(duel, "$n loses $t.", target, amount);
        wound(duel, target, amount);
    } else if (effect->which == EFFECT_DAMAGE) {
        hit(duel, user, target, effect->harm, amount);
    } else if (effect->which == EFFECT_STATE) {
        bring_on(duel, target, effect->subject, (int32_t)variables->values[VARIABLE_EFFECTIVENESS]);
    } else if (effect->which == EFFECT_MESSAGE || effect->which == EFFECT_ECHO) {
        tell(duel, effect->text, user, target, NULL);
    }
    for (size_t i = arrlenu(target->bouts); i-- > 0;) {
        const Definition *state = target->bouts[i].state;
        if ((effect->which == EFFECT_CURE && state == effect->subject) ||
            (effect->which == EFFECT_CLEANSE && effect->wanted && as_state(state)->harmful)) {
            end_bout(duel, target, i);
        }
    }
}

static void run_effects(const Duel *duel, const Effects *effects, Fighter *user, Fighter *target,
                        const Variables *variables) {
    EACH (effect, *effects) {
        Fighter *whom = effect->on_user ? user : target;
        if (whom->hp > 0 && effect_is_possible(effect, duel->weather) &&
            (!effect->chance || variables_chance(variables, effect->chance, duel->random))) {
            run_effect(duel, effect, user, whom, variables);
        }
    }
}

void duel_apply(Duel *duel, size_t side, const Effects *effects, const Variables *item) {
    Fighter *fighter = duel_active(duel, side);
    Variables variables = *item;
    set_stats(fighter, variables.values);
    run_effects(duel, effects, fighter, fighter, &variables);
}

static Harm harm_of(const Move *move) {
    return (Harm){.element = move->element, .magical = move->magical};
}

static void use_move(const Duel *duel, Fighter *user, Fighter *target, const Move *move) {
    EACH_IN (bout, user->bouts) {
        if (as_state(bout->state)->traits.flags & TRAIT_HELPLESS) {
            tell(duel, "$n is $t, and can do nothing.", user, user, as_state(bout->state)->name);
            return;
        }
    }
    tell(duel, "$n uses $t.", user, target, move->name);
    if (move->damage > 0 && target->hp > 0) {
        hit(duel, user, target, harm_of(move), move->damage);
    }
    const Variables variables = contest(user, target, MOVE_POTENCY);
    const size_t told = duel->story ? duel->story->length : 0;
    run_effects(duel, &move->effects, user, target, &variables);
    if (move->damage == 0 && duel->story && duel->story->length == told) {
        tell(duel, "Nothing comes of it.", user, user, NULL);
    }
}

// In hit points gained on the other side.
static double promise_of(const Duel *duel, const Fighter *user, const Fighter *target,
                         const Move *move) {
    const Variables variables = contest(user, target, MOVE_POTENCY);
    const int32_t damage = reckon(duel, user, target, harm_of(move), move->damage, false);
    double promise = damage >= target->hp ? HARM_LIMIT : damage;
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
        if (effect->which == EFFECT_HEAL) {
            good = fmin(amount, duel_most_hp(whom) - whom->hp);
        } else if (effect->which == EFFECT_DAMAGE) {
            good = -amount;
        } else if (effect->which == EFFECT_STATE && !bout_of(whom, effect->subject)) {
            good = as_state(effect->subject)->harmful ? -WORTH_OF_A_STATE : WORTH_OF_A_STATE;
        }
        promise += (whom == user ? good : -good) * fmin(chance, 100) / 100;
    }
    return promise;
}

Choice duel_decide(const Duel *duel, size_t side) {
    const Fighter *user = duel_active(duel, side);
    Choice best = {.kind = CHOICE_NONE};
    double most = -INFINITY;
    EACH_IN (move, user->body.creature.moves) {
        const double promise = promise_of(duel, user, duel_active(duel, !side), as_move(*move)) *
                               (1 + random_fraction(duel->random) / 4);
        if (promise > most) {
            most = promise;
            best = (Choice){CHOICE_MOVE, .move = *move};
        }
    }
    return best;
}

static void bring_out(Duel *duel, size_t side, size_t fighter) {
    duel->sides[side].active = fighter;
    tell(duel, "$n comes out.", duel_active(duel, side), duel_active(duel, side), NULL);
}

// A state's effects run on the sufferer alone, and it does not wear off while that is out of the
// fray.
static void endure(const Duel *duel, Fighter *fighter) {
    Bout *copies = NULL;
    EACH_IN (bout, fighter->bouts) {
        arrput(copies, *bout);
    }
    EACH_IN (was, copies) {
        const Variables variables = contest(fighter, fighter, was->potency);
        if (bout_of(fighter, was->state)) {
            run_effects(duel, &as_state(was->state)->effects, fighter, fighter, &variables);
        }
        Bout *bout = bout_of(fighter, was->state);
        if (bout && --bout->turns <= 0) {
            end_bout(duel, fighter, (size_t)(bout - fighter->bouts));
        }
    }
    arrfree(copies);
}

void duel_play_turn(Duel *duel, ItemUser *use_item, void *context) {
    const Variables speeds = contest(duel_active(duel, 0), duel_active(duel, 1), 0);
    const double lead = speeds.values[STAT_SPEED] - speeds.values[VARIABLE_TARGET + STAT_SPEED];
    const size_t first = lead == 0 ? (size_t)random_between(duel->random, 0, 1) : lead < 0;
    for (size_t step = 0; step < 2; step++) {
        const size_t side = first ^ step;
        const Choice choice = duel->sides[side].choice;
        Fighter *fighter = duel_active(duel, side);
        if (fighter->hp == 0) {
            // Its choice falls with it.
        } else if (choice.kind == CHOICE_MOVE) {
            use_move(duel, fighter, duel_active(duel, !side), as_move(choice.move));
        } else if (choice.kind == CHOICE_SWITCH) {
            tell(duel, "$n is called back.", fighter, fighter, NULL);
            bring_out(duel, side, choice.fighter);
        } else if (choice.kind == CHOICE_ITEM) {
            use_item(context, side);
        } else {
            tell(duel, "$n waits for an order.", fighter, fighter, NULL);
        }
        duel->sides[side].choice = (Choice){.kind = CHOICE_NONE};
    }
    for (size_t side = 0; side < 2 && !duel_is_beaten(duel, 0) && !duel_is_beaten(duel, 1);
         side++) {
        endure(duel, duel_active(duel, side));
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t next = 0; duel_active(duel, side)->hp == 0 && !duel_is_beaten(duel, !side) &&
                              next < arrlenu(duel->sides[side].team);
             next++) {
            if (duel->sides[side].team[next].hp > 0) {
                bring_out(duel, side, next);
            }
        }
    }
    duel->turn++;
}
