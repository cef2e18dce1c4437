#include "quality.h"

#include "content/kinds/state.h"
#include "mastery.h"
#include "rules/beings/skill.h"
#include "world/items/holding.h"
#include "world/items/item.h"
#include "world/perception.h"

static int best_first(const void *one, const void *other) {
    const Entity *a = *(Entity *const *)one;
    const Entity *b = *(Entity *const *)other;
    const int lead = item_effectiveness(b) - item_effectiveness(a);
    return lead ? lead : a->id < b->id ? -1 : 1;
}

// Stations are matched as ingredients are, so that one item fills one entry.
Match quality_stations(const Work *work) {
    const Recipe needs = {.ingredients = {as_recipe(work->recipe)->stations}};
    Entity **items = NULL;
    if (needs.ingredients->count == 0) {
        return (Match){0};
    }
    EACH_HELD (item, holding_items(work->crafter->holder, COLLECTION_CARRIED)) {
        if (recipe_entry_for(&needs, item->definition) && can_know_of(work->crafter, item)) {
            arrput(items, item);
        }
    }
    ARRAY_SORT(items, best_first);
    return match_among(items, &needs, 1, 0);
}

// Returns the mean effectiveness of the tools or of the rest; with none, `otherwise`. What is used
// up counts as worn, but not as too good for its user.
static double mean_of(const Match *match, bool tools, const Entity *user, double otherwise) {
    double total = 0;
    double count = 0;
    EACH_IN (pick, match->picks) {
        if ((pick->use == USE_TOOL) == tools) {
            total += item_usable_effectiveness(pick->item, tools ? user : NULL);
            count++;
        }
    }
    return count > 0 ? total / count : otherwise;
}

void quality_variables(const Work *work, const Match *match, int32_t effectiveness,
                       Variables *variables) {
    Match stations = quality_stations(work);
    double *values = variables->values;
    skill_variables(work->world, work->crafter, as_recipe(work->recipe)->skill, variables);
    values[VARIABLE_EFFECTIVENESS] = effectiveness;
    values[VARIABLE_DIFFICULTY] = as_recipe(work->recipe)->effectiveness;
    values[VARIABLE_MATERIALS] = mean_of(match, false, NULL, effectiveness);
    values[VARIABLE_TOOL] = mean_of(match, true, work->crafter, effectiveness);
    values[VARIABLE_STATION] = mean_of(&stations, false, NULL, effectiveness);
    values[VARIABLE_MADE] = maker_times_made(work->crafter, work->recipe);
    values[VARIABLE_FIRST] = values[VARIABLE_MADE] == 0;
    match_free(&stations);
}

int32_t quality_of(const Work *work, const Variables *variables, Random *random) {
    const Formula *quality = method_of(work->recipe).quality;
    return quality ? variables_evaluate(variables, quality, random, 0, EFFECTIVENESS_LIMIT)
                   : (int32_t)variables->values[VARIABLE_EFFECTIVENESS];
}

static void add_trait(const Definition ***traits, const Definition *state) {
    if (!definition_exists(state)) {
        return;
    }
    EACH_IN (trait, *traits) {
        if (*trait == state) {
            return;
        }
    }
    arrput(*traits, state);
}

// A part passes on its own traits too: those that are for good, and show in its name.
const Definition **quality_traits(const Match *match) {
    const Definition **traits = NULL;
    EACH_IN (pick, match->picks) {
        if (pick->use == USE_TOOL) {
            continue;
        }
        add_trait(&traits, pick->ingredient->trait);
        EACH_IN (affect, pick->item->item.affects) {
            if (affect->until == NEVER && *as_state(affect->state)->prefix) {
                add_trait(&traits, affect->state);
            }
        }
    }
    return traits;
}

const char *quality_trait_name(const Definition *trait) {
    const State *state = as_state(trait);
    return *state->prefix ? state->prefix : state->name;
}

size_t quality_count_with_trait(const Match *match, const Definition *trait) {
    size_t count = 0;
    EACH_IN (pick, match->picks) {
        count += pick->use != USE_TOOL &&
                 (pick->ingredient->trait == trait || item_has_trait(pick->item, trait));
    }
    return count;
}
