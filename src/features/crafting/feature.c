// Making things from recipes, and finding them out. docs/crafting.md has the rules.
#include "features/feature.h"
#include "book.h"
#include "checks/checks.h"
#include "commands/build/editor.h"
#include "commands/gmcp.h"
#include "content/kinds/skill.h"
#include "knowledge.h"

static const EffectType effect_reveal = {
    {"reveal", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_RECIPE,
     .help = N_("Makes a recipe known.")},
    .run = effect_run_teach,
};

static const EffectType effect_unlock = {
    {"unlock", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_CATEGORY,
     .help = N_("Unlocks a category of recipes.")},
    .run = effect_run_teach,
    .label = N_("teaches $1"),
    .can_begin = effect_can_teach,
};

extern const Command command_attempt, command_craft, command_recipes, command_rectree, command_try;
extern const GmcpPackage recipes_package;

static const Command *skill_command(const Definition *skill) {
    return skill_is_craft(skill) ? &command_attempt : NULL;
}

EDITOR(recedit, KIND_RECIPE, N_("Edit a recipe."));
LISTER(reclist, KIND_RECIPE, N_("List an area's recipes, with their ids."));

const Feature crafting_feature = {
    .name = "crafting",
    .kinds = LIST_OF(KindInfo, &recipe_kind, &category_kind),
    .extensions = LIST_OF(Extension, &skill_spoils_extension, &craft_experience_extension,
                          &recipe_lesson_extension),
    .commands = LIST_OF(const Command, &command_craft, &command_recipes, &command_recedit,
                        &command_reclist, &command_rectree, &command_try),
    .packages = LIST_OF(const GmcpPackage, &recipes_package),
    .checks =
        (const KindCheck[]){{KIND_RECIPE, check_recipe}, {KIND_CATEGORY, check_category}, {0}},
    .whole_checks =
        LIST_OF(ContentCheck, check_overlaps, check_supply, check_difficulties, check_money_loops),
    .effects = LIST_OF(const EffectType, &effect_reveal, &effect_unlock),
    .before_growth = recipes_note_count,
    .after_growth = recipes_tell_gain,
    .add_item_notes = book_add_uses,
    .skill_command = skill_command,
};
