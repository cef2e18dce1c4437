#include "content/mobile.h"

#include "shapes.h"

static const Field tactic_fields[] = {
    {"skill", offsetof(Tactic, skill), VALUE_REFERENCE, .rules = FIELD_REQUIRED,
     .refers = KIND_SKILL, .help = "What it knows."},
    {"chance", offsetof(Tactic, chance), VALUE_INTEGER, .most = 100, .initial = 20,
     .help = "For a spell or a technique, the percentage of rounds in which it tries that."},
};

static const Shape tactic_shape = {SHAPE("tactic", Tactic, tactic_fields), .shorthand = true};

static const Field lesson_fields[] = {
    {"skill", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_SKILL, .help = "A skill, for no points and to any race or class."},
    {"recipe", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_RECIPE, .help = "A recipe."},
    {"category", offsetof(Lesson, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_CATEGORY, .help = "A category of recipes, which it unlocks."},
    {"price", offsetof(Lesson, price), VALUE_MONEY, .help = "What the teacher asks."},
    {"level", offsetof(Lesson, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level of a pupil."},
};

static const Shape lesson_shape = {SHAPE("lesson", Lesson, lesson_fields), .shorthand = true,
                                   .which_offset = offsetof(Lesson, which)};

static const char *const habit_names[] = {"stay",     "wander", "patrol",   "hunt", "flee",
                                          "scavenge", "help",   "peaceful", NULL};

static const char *const pronoun_names[] = {"they", "he", "she", "it", NULL};

static const Field mobile_fields[] = {
    THING_FIELDS(KIND_MOBILE, KIND_MOBILE_TYPE),
    KEYWORDS_FIELD,
    {"ground", offsetof(Mobile, ground), VALUE_LINE,
     .help = "Its line in a room; without one, its name and `is here`."},
    {"pronoun", offsetof(Mobile, pronoun), VALUE_CHOICE, .choices = pronoun_names,
     .help = "What messages say in place of its name, as in `whips its tail`."},
    {"level", offsetof(Mobile, stats[STAT_LEVEL]), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = 1, .defines = VARIABLE_BIT(STAT_LEVEL), .help = "How seasoned it is."},
    {"stats", offsetof(Mobile, stats), VALUE_RECORD, .shape = &stats_shape, .help = "Its stats."},
    {"wanders", offsetof(Mobile, wanders), VALUE_INTEGER, .most = 24 * 60 * 60,
     .help = "Seconds between its steps, on average. With 0 it stays put, unless its personality "
             "has it wander or patrol, and then they are 20."},
    {"personality", offsetof(Mobile, personality), VALUE_SET, .choices = habit_names,
     .help = "What it does unprompted; see [Combat](combat.md#personalities)."},
    {"route", offsetof(Mobile, route), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ROOM,
     .help = "The rooms that it patrols, each leading to the next and the last to the first."},
    {"kin", offsetof(Mobile, kin), VALUE_REFERENCE, .refers = KIND_MOBILE_TYPE,
     .help = "The type that it helps; without one, only its like."},
    {"element", offsetof(Mobile, element), VALUE_REFERENCE, .refers = KIND_ELEMENT,
     .help = "What it is, when it is hit."},
    IMMUNITIES_FIELD(offsetof(Mobile, immunities), "it"),
    {"attack", offsetof(Mobile, attack), VALUE_RECORD, .shape = &attack_shape,
     .reads = READS_ACTOR | READS_TARGET,
     .help = "How it strikes; without `damage`, as hard as the game's `unarmed`. Its effects "
             "have three times its level for `E`."},
    {"skills", offsetof(Mobile, skills), VALUE_RECORD, FIELD_LIST, .shape = &tactic_shape,
     .help = "What it knows, and uses in a fight."},
    {"loot", offsetof(Mobile, loot), VALUE_REFERENCE, .refers = KIND_POOL,
     .help = "What its corpse is filled from, at its own level."},
    {"teaches", offsetof(Mobile, teaches), VALUE_RECORD, FIELD_LIST, .shape = &lesson_shape,
     .help = "What `learn` can buy from it."},
    {"topics", offsetof(Mobile, topics), VALUE_RECORD, FIELD_MAP, .keys = KEY_WORDS,
     .shape = &topic_shape, .reads = READS_ACTOR,
     .help = "What it can be asked about, by keywords."},
    {"trainer", offsetof(Mobile, trainer), VALUE_RECORD, .shape = &trainer_shape,
     .reads = READS_ACTOR, .help = "What lets players `challenge` it."},
    ATTRIBUTE_FIELDS,
};

const Shape mobile_shape = {SHAPE("mobile", Mobile, mobile_fields)};
