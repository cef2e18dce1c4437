#include "attack.h"

#include "content/kinds/shapes.h"

static const Field attack_fields[] = {
    {MEMBER(Attack, damage), VALUE_FORMULA,
     .help = "The `base` of a blow. Ammunition's is added to its weapon's."},
    DAMAGE_TYPE_FIELDS(Attack),
    {MEMBER(Attack, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What else a blow that lands does to its target."},
};

static const Shape attack_shape = {SHAPE("attack", Attack, attack_fields), .shorthand = true};

#define READS_BLOW \
    (READS_ACTOR | READS_TARGET | VARIABLE_BIT(VARIABLE_ATTACK) | VARIABLE_BIT(VARIABLE_DEFENCE))

static const char *const death_rooms_names[] = {"kept", "corpse", "destroyed", NULL};

static const Field combat_fields[] = {
    {MEMBER(CombatRules, round_seconds), VALUE_INTEGER, .least = 1, .most = 60, .initial = 2,
     .help = "The length of a round."},
    {MEMBER(CombatRules, player_killing), VALUE_FLAG,
     .help = "Whether players can attack each other."},
    {MEMBER(CombatRules, unarmed), VALUE_RECORD, .shape = &attack_shape,
     .reads = READS_ACTOR | READS_TARGET, .help = "The attack of whoever has no other."},
    {MEMBER(CombatRules, potency), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "level*3", .help = "The `E` of an attack that is no item's."},
    {MEMBER(CombatRules, hit), VALUE_FORMULA, .reads = READS_BLOW,
     .initial_text = "max(10, min(95, 80 + (level - target_level)*3 + dex - target_dex + "
                     "(attack - defence)/2 + hitroll))",
     .help = "The percentage of blows that land. `attack` and `defence` are the physical pair, or "
             "for a magical blow the magical."},
    {MEMBER(CombatRules, damage), VALUE_FORMULA, .reads = READS_BLOW | VARIABLE_BIT(VARIABLE_BASE),
     .initial_text = "max(1, (base + attack/2) * 40/(40 + defence))",
     .help = "What one takes, before the elements' factor."},
    {MEMBER(CombatRules, experience), VALUE_FORMULA,
     .reads =
         READS_ACTOR | READS_TARGET | VARIABLE_BIT(VARIABLE_SHARERS) | VARIABLE_BIT(VARIABLE_BASE),
     .initial_text = "base * min(2, 1 + (target_level - level)/6) * (sharers + 3)/(4*sharers)",
     .help = "What killing a mobile earns each of the `sharers`: the killer's group, if in the "
             "room. `base` is the mobile's own `experience`."},
    {MEMBER(CombatRules, escape), VALUE_FORMULA, .reads = READS_ACTOR | READS_TARGET,
     .initial_text = "max(25, 75 + (dex - target_dex)*2)",
     .help = "The percentage of tries at fleeing that work."},
    {MEMBER(CombatRules, dying), VALUE_REFERENCE, .refers = KIND_STATE,
     .help = "The state of one who has lost their last hit point. Without it, they die at once."},
    {MEMBER(CombatRules, death_margin), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "11",
     .help = "How much damage beyond their last hit point kills one who can lie `dying`."},
    {MEMBER(CombatRules, death_cost), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "experience/4", .help = "The experience that dying takes; never a level."},
    {MEMBER(CombatRules, revival_percent), VALUE_INTEGER, .least = 1, .most = 100, .initial = 50,
     .help = "The share of their hit points that the dead wake with."},
    {MEMBER(CombatRules, corpse_seconds), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 300,
     .help = "How long until a corpse rots or, if it holds a player's things, can be reclaimed."},
    {MEMBER(CombatRules, death_rooms), VALUE_CHOICE, .choices = death_rooms_names,
     .help = "The things of a player who walks into a `death` room are kept, left in a corpse "
             "where the dead wake, or destroyed."},
};

static const Shape combat_shape = {SHAPE("combat", CombatRules, combat_fields)};

static const Field item_attack_fields[] = {
    {"attack", 0, VALUE_RECORD, .shape = &attack_shape,
     .reads = READS_ACTOR | READS_TARGET | READS_ITEM,
     .help = "How it strikes when wielded or shot. A rune lends its host only the `element`."},
};

Extension item_attack_extension = {EXTENSION(item_shape, Attack, item_attack_fields),
                                   .before = "augments"};

static const Field mobile_attack_fields[] = {
    {"attack", 0, VALUE_RECORD, .shape = &attack_shape, .reads = READS_ACTOR | READS_TARGET,
     .help = "How it strikes; without `damage`, as hard as the game's `unarmed`. Its effects "
             "have three times its level for `E`."},
};

Extension mobile_attack_extension = {EXTENSION(mobile_shape, Attack, mobile_attack_fields),
                                     .before = "skills"};

static const Field mobile_experience_fields[] = {
    {"experience", 0, VALUE_FORMULA, .reads = READS_ACTOR,
     .help = "The `base` of what killing it earns; without this, 30 for each of its levels."},
};

Extension mobile_experience_extension = {
    EXTENSION(mobile_shape, Formula *, mobile_experience_fields), .before = "loot"};

static const Field combat_rules_fields[] = {
    {"combat", 0, VALUE_RECORD, .shape = &combat_shape, .help = "How fights go."},
};

Extension combat_rules_extension = {EXTENSION(rules_shape, CombatRules, combat_rules_fields),
                                    .before = "community"};
