// Making things from recipes, and finding them out. docs/crafting.md has the rules.
#include "features/feature.h"
#include "book.h"
#include "checks/checks.h"
#include "commands/build/editor.h"
#include "commands/gmcp.h"
#include "content/kinds/skill.h"
#include "job.h"
#include "knowledge.h"
#include "mastery.h"
#include "records.h"
#include "workmanship.h"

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

extern const Command command_attempt, command_craft, command_masterwork, command_recipes,
    command_rectree, command_try;
extern const GmcpPackage recipes_package, recipe_package;

static const Command *skill_command(const Definition *skill) {
    return skill_is_craft(skill) ? &command_attempt : NULL;
}

static void add_item_notes(World *world, const Entity *viewer, const Entity *item, Buffer *out) {
    workmanship_add_notes(item, out);
    book_add_uses(world, viewer, item, out);
}

// A number alone is a choice in a masterwork.
static bool explain_word(const Call *call, const char *word) {
    if (!text_to_integer(word, &(int64_t){0}) || !masterwork_of(call->actor) ||
        call->actor->being.foe || call->actor->being.posture == POSTURE_SLEEPING) {
        return false;
    }
    command_run_as(call, call->actor, call_format(call, "%s %s", command_masterwork.name, word));
    return true;
}

EDITOR(recedit, KIND_RECIPE, N_("Edit a recipe."));
LISTER(reclist, KIND_RECIPE, N_("List an area's recipes, with their ids."));

const Feature crafting_feature = {
    .name = "crafting",
    .kinds = LIST_OF(KindInfo, &recipe_kind, &category_kind, &method_kind),
    .extensions =
        LIST_OF(Extension, &skill_spoils_extension, &craft_experience_extension,
                &recipe_lesson_extension, &skill_method_extension, &craft_rules_extension),
    .entity_types = LIST_OF(const EntityType, &entity_type_job),
    .components =
        LIST_OF(const Component, &maker_component, &job_component, &workmanship_component),
    .registers = LIST_OF(const Register, &records_register),
    .commands = LIST_OF(const Command, &command_craft, &command_recipes, &command_mastery,
                        &command_masterwork, &command_collect, &command_engrave, &command_records,
                        &command_recedit, &command_reclist, &command_rectree, &command_try),
    .packages = LIST_OF(const GmcpPackage, &recipes_package, &recipe_package, &jobs_package),
    .checks =
        (const KindCheck[]){{KIND_RECIPE, check_recipe}, {KIND_CATEGORY, check_category}, {0}},
    .whole_checks =
        LIST_OF(ContentCheck, check_overlaps, check_supply, check_difficulties, check_money_loops),
    .effects = LIST_OF(const EffectType, &effect_reveal, &effect_unlock, &effect_mastery),
    .before_growth = recipes_note_count,
    .after_growth = recipes_tell_gain,
    .renamed = records_follow_rename,
    .greet = jobs_tell_ready,
    .character_tick = jobs_tell_ready,
    .set_skill_variables = mastery_set_variables,
    .compare_items = workmanship_compare,
    .is_precious = workmanship_is_masterwork,
    .add_item_tag = workmanship_add_tag,
    .add_item_notes = add_item_notes,
    .add_profile = mastery_add_profile,
    .explain_word = explain_word,
    .skill_command = skill_command,
};
