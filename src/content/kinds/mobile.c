#include "content/kinds/mobile.h"

#include "content/kinds/shapes.h"

static const Field tactic_fields[] = {
    {MEMBER(Tactic, skill), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_SKILL,
     .help = "What it knows."},
    {MEMBER(Tactic, chance), VALUE_INTEGER, .most = 100, .initial = 20,
     .help = "For a spell or a technique, the percentage of rounds in which it tries that."},
};

static const Shape tactic_shape = {SHAPE("tactic", Tactic, tactic_fields), .shorthand = true};

static const Field lesson_fields[] = {
    {"skill", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_SKILL, .help = "A skill, for no points and to any race or class."},
    {MEMBER(Lesson, price), VALUE_MONEY, .help = "What the teacher asks."},
    {MEMBER(Lesson, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level of a pupil."},
};

Shape lesson_shape = {SHAPE("lesson", Lesson, lesson_fields), .shorthand = true,
                      .which_offset = offsetof(Lesson, which)};

const char *const pronoun_names[] = {TYPED_("they"), TYPED_("he"), TYPED_("she"), TYPED_("it"),
                                     NULL};

static const Field mobile_fields[] = {
    THING_FIELDS(KIND_MOBILE, KIND_MOBILE_TYPE),
    KEYWORDS_FIELD,
    {MEMBER(Mobile, ground), VALUE_LINE,
     .help = "Its line in a room; without one, its name and `is here`."},
    {MEMBER(Mobile, pronoun), VALUE_CHOICE, .choices = pronoun_names,
     .help = "What messages say in place of its name, as in `whips its tail`."},
    {"level", offsetof(Mobile, stats[STAT_LEVEL]), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = 1, .defines = VARIABLE_BIT(STAT_LEVEL), .help = "How seasoned it is."},
    {MEMBER(Mobile, stats), VALUE_RECORD, .shape = &stats_shape, .help = "Its stats."},
    {MEMBER(Mobile, hit_dice), VALUE_FORMULA, .reads = READS_ACTOR,
     .help = "Rolled for each one that is made, and added to its `health`."},
    {"alignment", offsetof(Mobile, stats[STAT_ALIGNMENT]), VALUE_INTEGER, .least = -ALIGNMENT_LIMIT,
     .most = ALIGNMENT_LIMIT,
     .help = "From -1000, evil, to 1000, in a game that has [alignment](combat.md#alignment)."},
    {MEMBER(Mobile, element), VALUE_REFERENCE, .refers = KIND_ELEMENT,
     .help = "What it is, when it is hit."},
    {MEMBER(Mobile, flags), VALUE_SET, .choices = trait_names,
     .help = "The flags, as a state has them, that it has for good."},
    IMMUNITIES_FIELD(offsetof(Mobile, immunities), "it"),
    RESISTS_FIELD(offsetof(Mobile, resists), "it"),
    {MEMBER(Mobile, max_in_world), VALUE_INTEGER, .most = MILLION,
     .help = "None is spawned while there are this many in all; 0 for any number."},
    {MEMBER(Mobile, skills), VALUE_RECORD, FIELD_LIST, .shape = &tactic_shape,
     .help = "What it knows, and uses in a fight."},
    {MEMBER(Mobile, loot), VALUE_REFERENCE, .rules = FIELD_YIELDS, .refers = KIND_POOL,
     .help = "What its corpse is filled from, at its own level."},
    {MEMBER(Mobile, teaches), VALUE_RECORD, FIELD_LIST, .shape = &lesson_shape,
     .help = "What `learn` can buy from it."},
    ATTRIBUTE_FIELDS,
};

Shape mobile_shape = {SHAPE("mobile", Mobile, mobile_fields)};
KindInfo mobile_type_kind = {"mobile_type", "mobile_types", .shape = &mobile_shape,
                             .types = KIND_MOBILE_TYPE};
KindInfo mobile_kind = {"mobile", "mobiles", .shape = &mobile_shape, .types = KIND_MOBILE_TYPE,
                        .finish = thing_finish};
