#include "content/kinds/race_or_class.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"

#include <string.h>
#include <sys/param.h>

const char *const trait_names[] = {
    "helpless",       "silenced",  "rooted",        "blind",       "dark_sight",   "invisible",
    "hidden",         "sneaking",  "see_invisible", "sense_life",  "detect_magic", "flying",
    "breathes_water", "pass_door", "detect_good",   "detect_evil", "charmed",      "no_recall",
    "no_summon",      "no_track",  "changed_sex",   NULL};

const char *const alignment_names[] = {N_("good"), N_("neutral"), N_("evil"), NULL};
static const char *const blows_names[] = {"all", "physical", "magical", NULL};

static const Field resistance_fields[] = {
    {MEMBER(Resistance, percent), VALUE_INTEGER, .least = -1000, .most = 100, .initial = 50,
     .help = "How much is kept off: 100 is immunity, and below 0 a weakness. Several multiply."},
    {MEMBER(Resistance, element), VALUE_REFERENCE, .refers = KIND_ELEMENT, .help = "Only of this."},
    {MEMBER(Resistance, blows), VALUE_CHOICE, .choices = blows_names, .help = "Only of this sort."},
    {MEMBER(Resistance, from), VALUE_SET, .choices = alignment_names,
     .help = "Only from attackers of these alignments."},
};

const Shape resistance_shape = {SHAPE("resistance", Resistance, resistance_fields),
                                .shorthand = true};

static const Field skill_offer_fields[] = {
    {MEMBER(SkillOffer, skill), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_SKILL,
     .help = "What `learn` can buy."},
    {MEMBER(SkillOffer, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "From which level. Of two lists that have the skill, the lower counts."},
    {MEMBER(SkillOffer, point), VALUE_WORD, .rules = FIELD_SHOWN,
     .help = "The type of point, in place of the skill's own. A class's wins over a race's, and "
             "that over the game's."},
};

const Shape skill_offer_shape = {SHAPE("opening", SkillOffer, skill_offer_fields),
                                 .shorthand = true};

static const Field point_gain_fields[] = {
    {MEMBER(PointGain, amount), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .reads = VARIABLE_BIT(STAT_LEVEL), .initial_text = "1",
     .help = "How many reaching `level` earns, level 1 included: `level % 2`."},
};

const Shape point_gain_shape = {SHAPE("earning", PointGain, point_gain_fields), .shorthand = true};

// clang-format off
#define RACE_OR_CLASS_FIELDS(kind) \
    {MEMBER(RaceOrClass, name), VALUE_LINE, .rules = FIELD_REQUIRED, \
     .help = "What players call the race or class, in lower case."}, \
    {"extends", 0, VALUE_REFERENCE, .rules = FIELD_UNSTORED, .refers = (kind), \
     .help = "The one that it inherits from, and counts as for an item's limits."}, \
    {MEMBER(RaceOrClass, description), VALUE_TEXT, .help = "What a newcomer reads when choosing."}, \
    SKILL_LIST_FIELDS(RaceOrClass), \
    TRAIT_FIELDS(RaceOrClass, VARIABLE_BIT(STAT_LEVEL), "its members"), \
    {MEMBER(RaceOrClass, element), VALUE_REFERENCE, .refers = KIND_ELEMENT, \
     .help = "What its members are, when they are hit. A race's wins over a class's."}, \
    {MEMBER(RaceOrClass, prompt), VALUE_LINE, .help = "Their prompt, in place of the game's."}
// clang-format on

static const Field race_fields[] = {RACE_OR_CLASS_FIELDS(KIND_RACE)};
static const Field class_fields[] = {RACE_OR_CLASS_FIELDS(KIND_CLASS)};

static const Shape race_shape = {SHAPE("race", RaceOrClass, race_fields)};
static const Shape class_shape = {SHAPE("class", RaceOrClass, class_fields)};
KindInfo race_kind = {"race", "races", .shape = &race_shape, .for_admins = true};
KindInfo class_kind = {"class", "classes", .shape = &class_shape, .for_admins = true};

static void merge_offer(SkillOffer **merged, const SkillOffer *offer) {
    EACH_IN (earlier, *merged) {
        if (earlier->skill == offer->skill) {
            earlier->level = MIN(earlier->level, offer->level);
            if (*offer->point) {
                earlier->point = offer->point;
            }
            return;
        }
    }
    const char *point = *offer->point ? offer->point : as_skill(offer->skill)->point;
    arrput(*merged, ((SkillOffer){offer->skill, offer->level, point}));
}

static int by_level(const void *one, const void *other) {
    const SkillOffer *a = one;
    const SkillOffer *b = other;
    return a->level != b->level ? a->level - b->level : definition_compare(a->skill, b->skill);
}

SkillOffer *skill_lists_offers(const SkillLists *skill_lists) {
    SkillOffer *merged = NULL;
    EACH (skill_list, *skill_lists) {
        EACH (offer, (*skill_list)->skills) {
            if (definition_exists(offer->skill)) {
                merge_offer(&merged, offer);
            }
        }
    }
    ARRAY_SORT(merged, by_level);
    return merged;
}

int64_t skill_lists_earned(const SkillLists *skill_lists, const char *point, int32_t level) {
    int64_t earned = 0;
    Variables variables;
    EACH (skill_list, *skill_lists) {
        EACH (gain, (*skill_list)->points) {
            if (strcmp(gain->key, point) != 0) {
                continue;
            }
            for (int32_t each = 1; each <= level; each++) {
                variables.values[STAT_LEVEL] = each;
                earned += variables_evaluate(&variables, gain->amount, NULL, 0, MILLION);
            }
        }
    }
    return earned;
}

SkillLists skill_lists_of(const SkillList *game,
                          const Definition *const race_and_class[CHOSEN_COUNT]) {
    SkillLists skill_lists = {{game}, 1};
    EACH_OF (chosen, race_and_class, CHOSEN_COUNT) {
        if (*chosen) {
            skill_lists.at[skill_lists.count++] = &as_race_or_class(*chosen)->skill_list;
        }
    }
    return skill_lists;
}

const Definition *race_or_class_named(const Content *content, RaceOrClassKind which,
                                      const char *text) {
    const Definition *partial = NULL;
    int64_t number = 0;
    text_to_integer(text, &number);
    EACH_IN (chosen, content_all(content, race_or_class_kind(which))) {
        if (definition_is_draft(*chosen)) {
            continue;
        }
        if (--number == 0 || translation_equals(as_race_or_class(*chosen)->name, text) ||
            text_equal((*chosen)->id, text)) {
            return *chosen;
        }
        if (!partial && *text && translation_begins(as_race_or_class(*chosen)->name, text)) {
            partial = *chosen;
        }
    }
    return partial;
}

void race_or_class_list(const Content *content, RaceOrClassKind which, Buffer *out) {
    size_t number = 0;
    EACH_IN (chosen, content_all(content, race_or_class_kind(which))) {
        const RaceOrClass *each = as_race_or_class(*chosen);
        if (!definition_is_draft(*chosen)) {
            buffer_printf(out, "  %zu. " BOLD("%s") ": %s\n", ++number, translate(each->name),
                          translate(each->description));
        }
    }
}
