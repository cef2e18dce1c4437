// Trying a recipe out, without making anything.
#include "base/text.h"
#include "commands/build/session.h"
#include "content/kinds/item.h"
#include "content/kinds/skill.h"
#include "quality.h"
#include "rules/sight/sight.h"
#include "world/message.h"

// Returns what would come out, if the materials, tools and stations were as good as the maker.
static int32_t quality_at(const Call *call, const Definition *recipe, int32_t effectiveness) {
    const Work work = {.world = call->world, .crafter = call->actor, .recipe = recipe};
    Variables variables;
    quality_variables(&work, &(Match){0}, effectiveness, &variables);
    variables.values[VARIABLE_STATION] = effectiveness;
    return quality_of(&work, &variables, &(Random){1});
}

static void show_outcome(const Call *call, const Definition *tried, int32_t effectiveness) {
    const Recipe *recipe = as_recipe(tried);
    Buffer screen = {0};
    const bool succeeds = effectiveness >= recipe->effectiveness;
    sentence_add(&screen,
                 succeeds ? N_("At $1 in $2, against $3, it succeeds.\n")
                          : N_("At $1 in $2, against $3, it fails.\n"),
                 effectiveness, as_skill(recipe->skill)->name, recipe->effectiveness);
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (entry, recipe->ingredients[use]) {
            const bool lost = use == USE_CONSUMED || (use == USE_REQUIRED && succeeds);
            sentence_add(&screen, lost ? N_("Lost: $1\n") : N_("Kept: $1\n"),
                         arg_ingredient(entry, (size_t)entry->count));
        }
    }
    EACH (entry, recipe->optional) {
        sentence_add(&screen, "Optional: $1\n", arg_ingredient(entry, (size_t)entry->count));
    }
    if (succeeds && recipe->cost) {
        sentence_add(&screen, "Paid: $1\n", arg_money(recipe->cost));
    }
    EACH (product, *(succeeds ? &recipe->success : &recipe->failure)) {
        Entity sample =
            sight_specimen(call->actor, product->item,
                           succeeds ? quality_at(call, tried, effectiveness) : effectiveness);
        sentence_add(&screen, "Made: $1\n",
                     arg_counted(entity_name(&sample), (size_t)product->count));
        sight_add_item_details(call->world, call->actor, &sample, &screen);
    }
    notify_screen(call->actor, &screen);
}

static void try_recipe(const Call *call) {
    const char *last = call->argument;
    const char *id = call_next_word(call, &last);
    const Definition *recipe = editor_subject(call->world, call->actor);
    int64_t effectiveness = 0;
    if (!text_to_integer(*last ? last : id, &effectiveness) || effectiveness < 0 ||
        effectiveness > EFFECTIVENESS_LIMIT ||
        (!*last && (!definition_exists(recipe) || recipe->kind != KIND_RECIPE))) {
        notify(call->actor,
               "Usage: try RECIPE EFFECTIVENESS, from 0 to $1. A recipe that is open need not be "
               "named.",
               EFFECTIVENESS_LIMIT);
        return;
    }
    if (*last) {
        recipe = editor_find(call, KIND_RECIPE, id);
    }
    if (recipe) {
        show_outcome(call, recipe, (int32_t)effectiveness);
    }
}

const Command command_try = {
    .name = "try",
    .usage = "EFFECTIVENESS | RECIPE EFFECTIVENESS",
    .summary = N_("Show what a recipe would take and make at that effectiveness. Nothing is made."),
    .run = try_recipe,
    .role = ROLE_BUILDER,
};
