#include "content/kinds/skill.h"

#include "content/kinds/shapes.h"

static const char *const aim_names[] = {"self",     "ally", "group", "foe",    "foes", "room",
                                        "everyone", "far",  "words", "pocket", NULL};

static const Field skill_fields[] = {
    {MEMBER(Skill, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What players call it, in lower case: `brewing`."},
    {MEMBER(Skill, description), VALUE_TEXT, .help = "What `help` says of it."},
    {MEMBER(Skill, effectiveness), VALUE_FORMULA, .reads = READS_SKILL, .initial_text = "level",
     .help = "How good at it someone who knows it is: its `E`."},
    {MEMBER(Skill, innate), VALUE_FLAG, .help = "Whether everyone knows it."},
    {MEMBER(Skill, cost), VALUE_INTEGER, .most = MILLION, .initial = 1,
     .help = "How many points `learn` takes for it."},
    {MEMBER(Skill, point), VALUE_WORD, .initial_text = "physical", .rules = FIELD_SHOWN,
     .help = "Their type: any that the game, a race or a class has among its `points`."},
    {"requires", offsetof(Skill, prerequisites), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_SKILL,
     .help = "The skills that must be learnt first."},
    {MEMBER(Skill, verb), VALUE_WORD, .rules = FIELD_VERB,
     .help = "Its command. That makes it a craft or, with `effects`, a technique."},
    {MEMBER(Skill, message), VALUE_LINE, .initial_text = N_("$n $v $t."),
     .help = "A template for a success. `$t` is what a craft made, a spell's name, or a "
             "technique's target."},
    {MEMBER(Skill, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST | READS_HIT_POINTS,
     .help = "What it does. Without a `verb`, that makes it a spell."},
    {MEMBER(Skill, on_items), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST, .help = "What it does instead if an item is named."},
    {MEMBER(Skill, item_types), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "The types that such an item must be one of; without any, any."},
    {MEMBER(Skill, backfires), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST, .help = "What it does when it fails."},
    {MEMBER(Skill, aim), VALUE_CHOICE, .choices = aim_names,
     .help =
         "Whom the effects are for. An `ally` is anyone named, or else the user; `foes` are "
         "one named and all who fight the user's group. For the rest, see [Magic](magic.md#aims)."},
    {"mana", offsetof(Skill, costs[VITAL_MP]), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = READS_ACTOR | READS_EFFECTIVENESS, .help = "What a use costs."},
    {"moves", offsetof(Skill, costs[VITAL_MV]), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = READS_ACTOR | READS_EFFECTIVENESS, .help = "Likewise."},
    {MEMBER(Skill, lag), VALUE_INTEGER, .most = 1000, .initial = 1,
     .help = "Rounds after a use before the user can use a skill or flee."},
    {MEMBER(Skill, chance), VALUE_FORMULA, .reads = READS_CONTEST, .initial_text = "100",
     .help = "The percentage of uses that work; the rest cost as much."},
    {MEMBER(Skill, failure), VALUE_LINE, .initial_text = N_("$n $(try|tries) $t, and fail$(s)."),
     .help = "A template for those, in which `$t` is the skill's name."},
    {MEMBER(Skill, opening), VALUE_FLAG,
     .help = "Whether it only works when neither side is fighting."},
    {MEMBER(Skill, from_hiding), VALUE_FLAG,
     .help = "Whether it only works on a target who cannot see the user."},
    {MEMBER(Skill, slot), VALUE_WORD,
     .help = "A slot in which the user must have something: `wielded`."},
    {MEMBER(Skill, blocks), VALUE_FORMULA, .reads = READS_CONTEST,
     .help = "The percentage of blows that whoever knows it turns aside, with its `message`; the "
             "attacker is the target."},
    {MEMBER(Skill, extra_blow), VALUE_FORMULA, .reads = READS_CONTEST,
     .help = "The percentage of rounds in which they strike once more."},
    {MEMBER(Skill, flown_over), VALUE_FLAG,
     .help = "Whether the `flying` can enter rooms that require it."},
    TRAIT_FIELDS(Skill, VARIABLE_BIT(STAT_LEVEL), "a character who has learnt it"),
};

static void *list_innate(const Definition *const *skills) {
    const Definition **innate = NULL;
    EACH_IN (skill, skills) {
        if (as_skill(*skill)->innate) {
            arrput(innate, *skill);
        }
    }
    return innate;
}

static void free_innate(void *index) {
    const Definition **innate = index;
    arrfree(innate);
}

Shape skill_shape = {SHAPE("skill", Skill, skill_fields)};
KindInfo skill_kind = {"skill", "skills", .shape = &skill_shape, .is_source = true,
                       .index = &(const KindIndex){list_innate, free_innate}};
