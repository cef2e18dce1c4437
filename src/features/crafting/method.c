#include "method.h"

#include "base/sentence.h"
#include "content/kinds/shapes.h"
#include "recipe.h"

static const Field choice_fields[] = {
    {MEMBER(Choice, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What the maker can do: `strike hard`."},
    {MEMBER(Choice, risk), VALUE_FORMULA, .initial_text = "0",
     .help = "The percentage of times that it goes wrong. Dice here and below are rolled before "
             "the maker is shown the choice."},
    {MEMBER(Choice, gain), VALUE_FORMULA, .initial_text = "0",
     .help = "The percentage by which the work is better if it goes well."},
    {MEMBER(Choice, loss), VALUE_FORMULA, .initial_text = "0",
     .help = "And by which it is worse if not."},
    {MEMBER(Choice, success), VALUE_LINE, .initial_text = N_("It goes well."),
     .help = "What the maker is then told."},
    {MEMBER(Choice, mishap), VALUE_LINE, .initial_text = N_("It goes wrong."), .help = "Likewise."},
};

static const Shape choice_shape = {SHAPE("choice", Choice, choice_fields)};

static const Field stage_fields[] = {
    {MEMBER(Stage, text), VALUE_TEXT, .rules = FIELD_REQUIRED, .help = "How the work stands."},
    {MEMBER(Stage, choices), VALUE_RECORD, FIELD_LIST, .rules = FIELD_REQUIRED,
     .shape = &choice_shape, .help = "The ways of going on."},
};

const Shape stage_shape = {SHAPE("stage", Stage, stage_fields)};

static const Field method_fields[] = {METHOD_FIELDS(0)};
static const Shape method_shape = {SHAPE("method", Method, method_fields)};

KindInfo method_kind = {"method", "methods", .shape = &method_shape, .before = KIND_ELEMENT};

Extension skill_method_extension = {EXTENSION(skill_shape, Method, method_fields),
                                    .before = "effects"};

static const Field crafting_fields[] = {
    {MEMBER(CraftRules, most_mastery), VALUE_INTEGER, .most = STAT_LIMIT, .initial = 100,
     .help = "The most mastery of one craft."},
    {MEMBER(CraftRules, total_mastery), VALUE_INTEGER, .most = MILLION, .initial = 220,
     .help = "The most that one character has of all crafts together."},
    {MEMBER(CraftRules, burst_seconds), VALUE_INTEGER, .most = WEEK, .initial = 120,
     .help = "How much work a rested maker does at once, before they must take its `seconds`."},
    {MEMBER(CraftRules, jobs), VALUE_INTEGER, .least = 1, .most = 100, .initial = 5,
     .help = "The long jobs that one character can have under way."},
};

static const Shape crafting_shape = {SHAPE("crafting", CraftRules, crafting_fields)};

static const Field craft_rules_fields[] = {
    {"crafting", 0, VALUE_RECORD, .shape = &crafting_shape, .help = "The limits on makers."},
};

Extension craft_rules_extension = {EXTENSION(rules_shape, CraftRules, craft_rules_fields),
                                   .before = "discount"};

static void fill_in(const Formula **formula, const Formula *other) {
    if (!*formula) {
        *formula = other;
    }
}

Method method_of(const Definition *recipe) {
    const Recipe *defined = as_recipe(recipe);
    const Method *const others[] = {defined->method ? defined->method->data : &(Method){0},
                                    extension_in(defined->skill->data, &skill_method_extension)};
    Method method = defined->own_method;
    EACH_OF (other, others, COUNT_OF(others)) {
        fill_in(&method.quality, (*other)->quality);
        fill_in(&method.mastery, (*other)->mastery);
        fill_in(&method.experience, (*other)->experience);
        fill_in(&method.seconds, (*other)->seconds);
        if (method.stages.count == 0) {
            method.stages = (*other)->stages;
        }
    }
    return method;
}

bool method_allows_masterwork(const Definition *recipe) {
    return method_of(recipe).stages.count > 0 && products_size(as_recipe(recipe)->success) == 1;
}
