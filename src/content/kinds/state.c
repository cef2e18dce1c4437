#include "content/kinds/state.h"

#include "content/kinds/shapes.h"

#include <math.h>

static const Field matchup_fields[] = {
    {MEMBER(Matchup, element), VALUE_REFERENCE, .rules = FIELD_REQUIRED, .refers = KIND_ELEMENT,
     .help = "The defender's."},
    {MEMBER(Matchup, factor), VALUE_FORMULA, .rules = FIELD_NO_DICE, .initial_text = "2",
     .help = "What damage is multiplied by: `2`, `0.5`, or `0` for none."},
};

static const Shape matchup_shape = {SHAPE("matchup", Matchup, matchup_fields), .shorthand = true};

static const Field element_fields[] = {
    {MEMBER(Element, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "What players call it."},
    {MEMBER(Element, against), VALUE_RECORD, FIELD_LIST, .shape = &matchup_shape,
     .help = "The elements that it does more or less damage to."},
};

static const Shape element_shape = {SHAPE("element", Element, element_fields)};
KindInfo element_kind = {"element", "elements", .shape = &element_shape};

static const Field word_list_fields[] = {
    {MEMBER(WordList, words), VALUE_WORD, FIELD_LIST, .rules = FIELD_SHOWN | FIELD_REQUIRED,
     .help = "For an attack, verbs as after `you`, from the lightest blow to the heaviest."},
};

static const Shape word_list_shape = {SHAPE("word_list", WordList, word_list_fields)};
KindInfo word_list_kind = {"word_list", "word_lists", .shape = &word_list_shape};

static const Field state_fields[] = {
    {MEMBER(State, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What follows `you are`: `poisoned`."},
    {MEMBER(State, description), VALUE_TEXT, .help = "What `help` says of it."},
    {MEMBER(State, begins), VALUE_LINE, .initial_text = N_("$n $(are|is) $t."),
     .help = "A template for the room, in which `$t` is its name."},
    {MEMBER(State, ends), VALUE_LINE, .initial_text = N_("$n $(are|is) no longer $t."),
     .help = "Likewise."},
    {MEMBER(State, duration), VALUE_FORMULA, .reads = READS_EFFECTIVENESS, .initial_text = "60",
     .help = "Seconds, up to a week. `E` is that of the skill or item that brought it on."},
    {MEMBER(State, interval), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 6,
     .help = "Seconds between runs of its effects."},
    {MEMBER(State, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .reads = READS_CONTEST | READS_HIT_POINTS,
     .help = "What it does meanwhile. Their user is whoever brought it on, if still in the room, "
             "or else the sufferer."},
    {MEMBER(State, harmful), VALUE_FLAG, .help = "Whether `cleanse` ends it."},
    {MEMBER(State, fragile), VALUE_FLAG, .help = "Whether being hit ends it."},
    {MEMBER(State, lasting), VALUE_FLAG, .help = "Whether `dispel` cannot end it."},
    {MEMBER(State, item_flags), VALUE_SET, .choices = item_flag_names,
     .help = "On an [enchanted](magic.md#on-items) item, the flags that this gives it."},
    {MEMBER(State, permanent), VALUE_FLAG, .help = "Whether, on an item, it lasts for good."},
    {MEMBER(State, prefix), VALUE_WORD, .rules = FIELD_SHOWN,
     .help = "The word that it puts before an item's name."},
    {MEMBER(State, rubs_off), VALUE_INTEGER, .most = 100,
     .help = "If above 0, it does nothing to an item's wearer, but passes at this percentage to "
             "whoever eats it or is hit by it."},
    TRAIT_FIELDS(State, VARIABLE_BIT(STAT_LEVEL) | READS_EFFECTIVENESS, "whoever is in it"),
};

Shape state_shape = {SHAPE("state", State, state_fields)};
KindInfo state_kind = {"state", "states", .shape = &state_shape, .is_source = true};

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
