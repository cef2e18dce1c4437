#include "content/combat.h"

#include "shapes.h"

#include <math.h>

static const Field matchup_fields[] = {
    {"element", offsetof(Matchup, element), VALUE_REFERENCE, .rules = FIELD_REQUIRED,
     .refers = KIND_ELEMENT, .help = "The defender's."},
    {"factor", offsetof(Matchup, factor), VALUE_FORMULA, .rules = FIELD_CERTAIN,
     .initial_text = "2", .help = "What damage is multiplied by: `2`, `0.5`, or `0` for none."},
};

static const Shape matchup_shape = {SHAPE("matchup", Matchup, matchup_fields), .shorthand = true};

static const Field element_fields[] = {
    {"name", offsetof(Element, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call it."},
    {"against", offsetof(Element, against), VALUE_RECORD, FIELD_LIST, .shape = &matchup_shape,
     .help = "The elements that it does more or less damage to."},
};

const Shape element_shape = {SHAPE("element", Element, element_fields)};

static const Field word_list_fields[] = {
    {"words", offsetof(WordList, words), VALUE_WORD, FIELD_LIST, .rules = FIELD_REQUIRED,
     .help = "For an attack, verbs as after `you`, from the lightest blow to the heaviest."},
};

const Shape word_list_shape = {SHAPE("word_list", WordList, word_list_fields)};

static const Field attack_fields[] = {
    {"damage", offsetof(Attack, damage), VALUE_FORMULA,
     .help = "The `base` of a blow. Ammunition's is added to its weapon's."},
    HARM_FIELDS(Attack),
    {"effects", offsetof(Attack, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What else a blow that lands does to its target."},
};

const Shape attack_shape = {SHAPE("attack", Attack, attack_fields), .shorthand = true};

static const Field state_fields[] = {
    {"name", offsetof(State, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What follows `you are`: `poisoned`."},
    {"description", offsetof(State, description), VALUE_TEXT, .help = "What `help` says of it."},
    {"begins", offsetof(State, begins), VALUE_LINE, .initial_text = "$n $(are|is) $t.",
     .help = "A template for the room, in which `$t` is its name."},
    {"ends", offsetof(State, ends), VALUE_LINE, .initial_text = "$n $(are|is) no longer $t.",
     .help = "Likewise."},
    {"duration", offsetof(State, duration), VALUE_FORMULA, .reads = READS_EFFECTIVENESS,
     .initial_text = "60",
     .help = "Seconds, up to a week. `E` is that of the skill or item that brought it on."},
    {"interval", offsetof(State, interval), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 6,
     .help = "Seconds between runs of its effects."},
    {"turns", offsetof(State, turns), VALUE_INTEGER, .least = 1, .most = 10000, .initial = 3,
     .help = "How long it lasts on a creature in a battle, where its effects run each turn."},
    {"effects", offsetof(State, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST,
     .help = "What it does meanwhile. Their user is whoever brought it on, if still in the room, "
             "or else the sufferer."},
    {"harmful", offsetof(State, harmful), VALUE_FLAG, .help = "Whether `cleanse` ends it."},
    {"fragile", offsetof(State, fragile), VALUE_FLAG, .help = "Whether being hit ends it."},
    TRAIT_FIELDS(State, VARIABLE_BIT(STAT_LEVEL) | READS_EFFECTIVENESS, "whoever is in it"),
};

const Shape state_shape = {SHAPE("state", State, state_fields)};

#define READS_BLOW \
    (READS_ACTOR | READS_TARGET | VARIABLE_BIT(VARIABLE_ATTACK) | VARIABLE_BIT(VARIABLE_DEFENCE))

static const Field combat_fields[] = {
    {"round_seconds", offsetof(CombatRules, round_seconds), VALUE_INTEGER, .least = 1, .most = 60,
     .initial = 2, .help = "The length of a round."},
    {"player_killing", offsetof(CombatRules, player_killing), VALUE_FLAG,
     .help = "Whether players can attack each other."},
    {"unarmed", offsetof(CombatRules, unarmed), VALUE_RECORD, .shape = &attack_shape,
     .reads = READS_ACTOR | READS_TARGET, .help = "The attack of whoever has no other."},
    {"hit", offsetof(CombatRules, hit), VALUE_FORMULA, .reads = READS_BLOW,
     .initial_text = "max(10, min(95, 80 + (level - target_level)*3 + dex - target_dex + "
                     "(attack - defence)/2))",
     .help = "The percentage of blows that land. `attack` and `defence` are the physical pair, or "
             "for a magical blow the magical."},
    {"damage", offsetof(CombatRules, damage), VALUE_FORMULA,
     .reads = READS_BLOW | VARIABLE_BIT(VARIABLE_BASE),
     .initial_text = "max(1, (base + attack/2) * 40/(40 + defence))",
     .help = "What one takes, before the elements' factor."},
    {"experience", offsetof(CombatRules, experience), VALUE_FORMULA,
     .reads = READS_ACTOR | READS_TARGET | VARIABLE_BIT(VARIABLE_SHARERS),
     .initial_text =
         "30*target_level * min(2, 1 + (target_level - level)/6) * (sharers + 3)/(4*sharers)",
     .help =
         "What killing a mobile earns each of the `sharers`: the killer's group, if in the room."},
    {"escape", offsetof(CombatRules, escape), VALUE_FORMULA, .reads = READS_ACTOR | READS_TARGET,
     .initial_text = "max(25, 75 + (dex - target_dex)*2)",
     .help = "The percentage of tries at fleeing that work."},
    {"death_cost", offsetof(CombatRules, death_cost), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "experience/4", .help = "The experience that dying takes; never a level."},
    {"corpse_seconds", offsetof(CombatRules, corpse_seconds), VALUE_INTEGER, .least = 1,
     .most = WEEK, .initial = 300,
     .help = "How long until a corpse rots or, if it holds a player's things, can be reclaimed."},
};

const Shape combat_shape = {SHAPE("combat", CombatRules, combat_fields)};

double element_factor(const Definition *attacking, const Definition *defending) {
    if (attacking && definition_exists(defending)) {
        EACH (matchup, as_element(attacking)->against) {
            if (matchup->element == defending) {
                return fmax(0, formula_exact(matchup->factor, NULL, NULL));
            }
        }
    }
    return 1;
}
