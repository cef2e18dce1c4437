#include "species.h"

#include "base/language.h"
#include "content/kinds/shapes.h"

#include <math.h>

const char *const rarity_names[RARITY_COUNT + 1] = {N_("common"), N_("uncommon"), N_("rare"),
                                                    N_("mythic")};

#define X(name, word, stat) word,
const char *const aptitude_names[APTITUDE_COUNT + 1] = {APTITUDES(X)};
#undef X

// clang-format off
#define BASE_STAT(word, stat, words)                                                               \
    {word, sizeof(int32_t) * (stat), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 10, \
     .help = (words)}

#define RARITY_FIELD(Struct, words)                                                                \
    {MEMBER(Struct, rarity), VALUE_CHOICE, .choices = rarity_names, .help = (words)}

#define RULE(member, lowest, highest, usual, words)                                                \
    {#member, offsetof(CreatureRules, member), VALUE_INTEGER, .least = (lowest),                   \
     .most = (highest), .initial = (usual), .help = (words)}

#define APTITUDE_RULE(word, aptitude, text, words)                                                 \
    {word, offsetof(CreatureRules, aptitudes[aptitude]), VALUE_FORMULA, .rules = FIELD_NO_DICE,    \
     .reads = VARIABLE_BIT(VARIABLE_BASE) | VARIABLE_BIT(VARIABLE_GENES) |                         \
              VARIABLE_BIT(VARIABLE_TRAINING), .initial_text = (text), .help = (words)}

static const Field points_fields[] = {
#define X(name, word, stat)                                                                        \
    {word, offsetof(Points, in[APTITUDE_##name]), VALUE_INTEGER, .most = POINTS_LIMIT,             \
     .help = "In " word "."},
    APTITUDES(X)
#undef X
};
// clang-format on

static const Shape points_shape = {SHAPE("points", Points, points_fields)};

static const Field species_stats_fields[] = {
    BASE_STAT(N_("health"), STAT_HEALTH, "What its hit points follow from."),
    BASE_STAT(N_("speed"), STAT_SPEED, "The faster acts first."),
    BASE_STAT(N_("physical_attack"), STAT_PHYSICAL_ATTACK, "For its physical moves."),
    BASE_STAT(N_("physical_defence"), STAT_PHYSICAL_DEFENCE, "Against others'."),
    BASE_STAT(N_("magical_attack"), STAT_MAGICAL_ATTACK, "For its magical moves."),
    BASE_STAT(N_("magical_defence"), STAT_MAGICAL_DEFENCE, "Against others'."),
};

const Shape species_stats_shape = {SHAPE("base_stats", int32_t[STAT_COUNT], species_stats_fields)};

static const Field species_fields[] = {
    {MEMBER(Species, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call it: `Cinderling`."},
    {MEMBER(Species, description), VALUE_TEXT, .help = "Its lore, in the codex."},
    {MEMBER(Species, element), VALUE_REFERENCE, .refers = KIND_ELEMENT,
     .help = "What it is when it is hit, and which eggs it comes from."},
    RARITY_FIELD(Species, "Which eggs it comes from."),
    {MEMBER(Species, stats), VALUE_RECORD, .shape = &species_stats_shape,
     .help = "Its base stats."},
    {MEMBER(Species, moves), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_MOVE,
     .help = "What it can learn. It hatches knowing the first."},
    {MEMBER(Species, picture), VALUE_TEXT, .rules = FIELD_ART,
     .help = "Text art, which screen readers are spared."},
};

static const Shape species_shape = {SHAPE("species", Species, species_fields)};

static const Field move_fields[] = {
    {MEMBER(Move, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "What players call it."},
    {MEMBER(Move, description), VALUE_TEXT, .help = "What the codex says of it."},
    {MEMBER(Move, element), VALUE_REFERENCE, .refers = KIND_ELEMENT, .help = "That of its damage."},
    {MEMBER(Move, damage), VALUE_INTEGER, .most = STAT_LIMIT,
     .help = "Its `base`; 0 if it only has effects."},
    {MEMBER(Move, magical), VALUE_FLAG,
     .help = "Whether it sets magical attack against magical defence, and not physical."},
    {MEMBER(Move, price), VALUE_MONEY, .help = "What teaching it to one creature costs."},
    {MEMBER(Move, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST,
     .help = "What then happens, at an `E` of the rules' `potency`; see "
             "[Creatures](creatures.md#effects)."},
    {MEMBER(Move, signature), VALUE_REFERENCE, .refers = KIND_SPECIES,
     .help = "The one species that should have it."},
};

static const Shape move_shape = {SHAPE("move", Move, move_fields)};

static const Field egg_fields[] = {
    {MEMBER(Egg, element), VALUE_REFERENCE, .refers = KIND_ELEMENT,
     .help = "That of the species that it can hatch as."},
    RARITY_FIELD(Egg, "Likewise."),
    {MEMBER(Egg, seconds), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 600,
     .help = "How long it needs in an incubator."},
};

static const Shape egg_shape = {SHAPE("egg", Egg, egg_fields), .shorthand = true};

static const Field battle_use_fields[] = {
    {MEMBER(BattleUse, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_ACTOR,
     .help = "What using it up does to one's creature, once in a battle for each definition."},
    {"stats", offsetof(BattleUse, bonuses), VALUE_RECORD, .rules = FIELD_NO_DICE,
     .shape = &bonuses_shape,
     .help = "What having it in hand adds to one's team, once for each definition."},
};

static const Shape battle_use_shape = {SHAPE("battle", BattleUse, battle_use_fields),
                                       .shorthand = true};

static const Field teammate_fields[] = {
    {MEMBER(Teammate, species), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_SPECIES,
     .help = "What it is."},
    {MEMBER(Teammate, nickname), VALUE_LINE, .help = "What it is called."},
    {MEMBER(Teammate, moves), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_MOVE,
     .help = "What it knows; without any, all its species' moves."},
    {MEMBER(Teammate, genes), VALUE_RECORD, .shape = &points_shape, .help = "Its genes."},
    {MEMBER(Teammate, training), VALUE_RECORD, .shape = &points_shape, .help = "Its training."},
};

static const Shape teammate_shape = {SHAPE("teammate", Teammate, teammate_fields),
                                     .shorthand = true};

static const Field trainer_fields[] = {
    {MEMBER(Trainer, team), VALUE_RECORD, FIELD_LIST, .shape = &teammate_shape,
     .help = "Its creatures, in order."},
    {MEMBER(Trainer, greeting), VALUE_LINE, .help = "What it says as a battle begins."},
    {MEMBER(Trainer, beaten), VALUE_LINE, .help = "And when it loses."},
    {MEMBER(Trainer, prize), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What happens to a player who beats it for the first time."},
    {MEMBER(Trainer, rewards), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "And every time."},
};

static const Shape trainer_shape = {SHAPE("trainer", Trainer, trainer_fields), .shorthand = true};

#define READS_HIT                                                     \
    (VARIABLE_BIT(VARIABLE_BASE) | VARIABLE_BIT(VARIABLE_ATTACK) |    \
     VARIABLE_BIT(VARIABLE_DEFENCE) | VARIABLE_BIT(VARIABLE_FACTOR) | \
     VARIABLE_BIT(VARIABLE_OWN_ELEMENT) | VARIABLE_BIT(VARIABLE_CRITICAL))

static const Field creature_rules_fields[] = {
    {MEMBER(CreatureRules, incubator), VALUE_REFERENCE, .refers = KIND_ITEM,
     .help = N_("The one that everyone has, from when they first want it.")},
    RULE(stable, 1, 1000, 30, N_("The most creatures that one character can have.")),
    RULE(most_genes, 0, POINTS_LIMIT, 15, N_("Each gene is from 0 to this.")),
    RULE(most_training, 0, POINTS_LIMIT, 16,
         N_("The points of training that a creature can have in all.")),
    {MEMBER(CreatureRules, training_seconds), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = VARIABLE_BIT(VARIABLE_TRAINING), .initial_text = "(training + 1)*60",
     .help = N_("How long the next point takes, where there is `training` already.")},
    RULE(breeding_seconds, 1, WEEK, 1800, N_("How long breeding takes.")),
    {MEMBER(CreatureRules, hatching), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = READS_EFFECTIVENESS, .initial_text = "100",
     .help =
         N_("The percentage of an egg's time that it takes in an incubator of effectiveness `E`.")},
    RULE(shift_seconds, 1, WEEK, 1800, N_("How long a creature helps with a craft, for one feed.")),
    {MEMBER(CreatureRules, help), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = VARIABLE_BIT(VARIABLE_GENES) | VARIABLE_BIT(VARIABLE_TRAINING) |
              VARIABLE_BIT(VARIABLE_MATERIALS) | VARIABLE_BIT(VARIABLE_TOOL),
     .initial_text = "1 + (materials + tool)/30 + training/10",
     .help =
         N_("Its worth meanwhile, which a skill reads as `helper`. `materials` is the feed, and "
            "`tool` the harness.")},
    APTITUDE_RULE("health", APTITUDE_HEALTH, "base*3 + (genes + training)/2",
                  N_("Hit points, from the species' `base` and the creature's points.")),
    APTITUDE_RULE("speed", APTITUDE_SPEED, "base + (genes + training)/5",
                  N_("Likewise for speed.")),
    APTITUDE_RULE("strength", APTITUDE_STRENGTH, "base + (genes + training)/5",
                  N_("Likewise for physical attack.")),
    APTITUDE_RULE("power", APTITUDE_POWER, "base + (genes + training)/5",
                  N_("Likewise for magical attack.")),
    RULE(team, 1, TEAM_LIMIT, 3, N_("The most creatures on one side of a battle.")),
    RULE(turn_seconds, 1, WEEK, 60, N_("The time for choosing, each turn.")),
    RULE(missed_turns, 1, 1000, 3, N_("A side that misses this many in a row forfeits.")),
    RULE(most_turns, 1, 10000, 200, N_("A battle that lasts this many is called off.")),
    RULE(potency, 0, MILLION, 10, N_("The `E` of a move's effects.")),
    {MEMBER(CreatureRules, critical), VALUE_FORMULA, .reads = READS_ACTOR | READS_TARGET,
     .initial_text = "5", .help = N_("The percentage of hits that are `critical`.")},
    {MEMBER(CreatureRules, damage), VALUE_FORMULA, .reads = READS_HIT,
     .initial_text = "round(base * (attack + 4)/(defence + 4) * factor * if(own_element, 1.2, 1) * "
                     "if(critical, 2, 1) * random(85, 100)/100)",
     .help = N_("What a move takes, where `factor` is that of the elements.")},
    RULE(first_rating, 0, MILLION, 1000, N_("Where everyone starts on the ladder.")),
    RULE(rating_step, 0, MILLION, 32, N_("Elo's K: the most that one battle moves a rating.")),
};

const Shape creature_rules_shape = {SHAPE("creatures", CreatureRules, creature_rules_fields)};

KindInfo move_kind = {"move", "moves", .shape = &move_shape};

KindInfo species_kind = {"species", "species", .shape = &species_shape};

static const Field creature_item_fields[] = {
    {MEMBER(CreatureItem, egg), VALUE_RECORD, .shape = &egg_shape, .help = "What lets it hatch."},
    {MEMBER(CreatureItem, battle), VALUE_RECORD, .shape = &battle_use_shape, .reads = READS_ITEM,
     .help = "What it does in a battle of creatures."},
};

Extension creature_item_extension = {EXTENSION(item_shape, CreatureItem, creature_item_fields),
                                     .before = "disguise"};

static const Field mobile_trainer_fields[] = {
    {"trainer", 0, VALUE_RECORD, .shape = &trainer_shape, .reads = READS_ACTOR,
     .help = "What lets players `challenge` it."},
};

Extension mobile_trainer_extension = {EXTENSION(mobile_shape, Trainer, mobile_trainer_fields),
                                      .before = "declares"};

static const Field state_turns_fields[] = {
    {"turns", 0, VALUE_INTEGER, .least = 1, .most = 10000, .initial = 3,
     .help = "How long it lasts on a creature in a battle, where its effects run each turn."},
};

Extension state_turns_extension = {EXTENSION(state_shape, int32_t, state_turns_fields),
                                   .before = "effects"};

static const Field rules_fields[] = {
    {"creatures", 0, VALUE_RECORD, .shape = &creature_rules_shape,
     .help = "How creatures grow and battle."},
};

Extension creature_rules_extension = {EXTENSION(rules_shape, CreatureRules, rules_fields),
                                      .before = "community"};

ExtraFlag incubator_flag = {&item_shape, "incubator",
                            .help = "An `incubator` hatches the eggs in its contents."};
ExtraFlag harness_flag = {&item_shape, "harness", .help = "A `harness` sets a creature to work."};
ExtraFlag feed_flag = {&item_shape, "feed", .help = "One `feed` pays it for a shift."};

static const Field skill_helpers_fields[] = {
    {"helpers", 0, VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ELEMENT,
     .help = "The elements of the creatures that can be harnessed to help with it."},
};

Extension skill_helpers_extension = {EXTENSION(skill_shape, References, skill_helpers_fields),
                                     .before = "effects"};

// Whether a species, or an egg, that refers to an element is of that element and a rarity.
static bool is_match(const Definition *definition, const Definition *element, Rarity rarity) {
    if (definition->kind == KIND_SPECIES) {
        return as_species(definition)->rarity == rarity;
    }
    const Egg *egg = &creature_item(definition)->egg;
    return egg->element == element && egg->rarity == rarity;
}

// Whatever is of an element refers to it, and so is among its `users`.
const Definition **creature_matches(Kind kind, const Definition *element, Rarity rarity,
                                    bool drafts) {
    if (!element) {
        return NULL;
    }
    const Definition **found = NULL;
    EACH_IN (user, element->users) {
        if ((*user)->kind == kind && is_match(*user, element, rarity) &&
            (drafts || !definition_is_draft(*user))) {
            arrput(found, *user);
        }
    }
    ARRAY_SORT(found, definitions_by_key);
    return found;
}

void species_variables(const CreatureRules *rules, const Definition *species, const Points *genes,
                       const Points *training, Variables *variables) {
#define X(name, word, stat) stat,
    static const Stat raised[APTITUDE_COUNT] = {APTITUDES(X)};
#undef X
    *variables = (Variables){{0}};
    double *values = variables->values;
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        values[stat] = as_species(species)->stats[stat];
    }
    for (Aptitude each = 0; each < APTITUDE_COUNT; each++) {
        values[VARIABLE_BASE] = values[raised[each]];
        values[VARIABLE_GENES] = genes->in[each];
        values[VARIABLE_TRAINING] = training->in[each];
        values[raised[each]] =
            fmin(fmax(formula_exact(rules->aptitudes[each], values, NULL), 1), MILLION);
    }
    values[STAT_HEALTH] = floor(values[STAT_HEALTH]);
}
