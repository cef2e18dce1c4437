// The table of what each source earns in an hour, for builders, with the outliers marked.
#include "model.h"

#include "commands/command.h"
#include "features/feature.h"

#include <math.h>

enum { LEVELS_NEAR = 3, FEWEST_TO_COMPARE = 8, OUTLIER_FACTOR = 3 };

static int by_level(const void *one, const void *other) {
    const Source *a = one;
    const Source *b = other;
    return a->level != b->level ? a->level - b->level
                                : definitions_by_key(&a->definition, &b->definition);
}

static int ascending(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

// Returns the rate past which a source of that level is an outlier: a multiple of the upper
// quartile of those near it that pay at all.
static double limit_at(const Source *sources, int32_t level, bool money) {
    double *rates = NULL;
    EACH_IN (source, sources) {
        const double rate = money ? source->money : source->experience;
        if (abs(source->level - level) <= LEVELS_NEAR && rate > 0) {
            arrput(rates, rate);
        }
    }
    ARRAY_SORT(rates, ascending);
    const double limit = rates && arrlenu(rates) >= FEWEST_TO_COMPARE
                             ? rates[arrlenu(rates) * 3 / 4] * OUTLIER_FACTOR
                             : INFINITY;
    arrfree(rates);
    return limit;
}

json_t *economy_sources(const Content *content, const Definition *area) {
    const size_t items = table_count(&content->kinds[KIND_ITEM->number].by_key) + 1;
    Model model = {content, .costs = memory_allocate(items * sizeof(Cost)), .wage = 0.25};
    json_t *rows = json_array();
    double most_money = 0;
    double most_experience = 0;
    model_add_sources(&model);
    model_add_recipes(&model);
    ARRAY_SORT(model.sources, by_level);
    EACH_IN (source, model.sources) {
        if (source == model.sources || source[-1].level != source->level) {
            most_money = limit_at(model.sources, source->level, true);
            most_experience = limit_at(model.sources, source->level, false);
        }
        if (area ? source->definition->area == area : !definition_is_draft(source->definition)) {
            json_array_append_new(
                rows,
                json_pack("{ss ss si sI sI sb}", "source", source->definition->key, "kind",
                          source->kind, "level", source->level, "money",
                          (json_int_t)llround(source->money), "experience",
                          (json_int_t)llround(source->experience), "outlier",
                          source->money > most_money || source->experience > most_experience));
        }
    }
    arrfree(model.sources);
    free(model.costs);
    return rows;
}

void economy_add_table(const json_t *sources, Buffer *out) {
    size_t outliers = 0;
    sentence_add(out, "Level    Money  Experience  By         At\n");
    for (size_t i = 0; i < json_array_size(sources); i++) {
        const json_t *row = json_array_get(sources, i);
        const bool outlier = json_is_true(json_object_get(row, "outlier"));
        buffer_printf(out,
                      "%5" JSON_INTEGER_FORMAT " %8" JSON_INTEGER_FORMAT " %11" JSON_INTEGER_FORMAT
                      "  %-10s %s%s\n",
                      json_integer_value(json_object_get(row, "level")),
                      json_integer_value(json_object_get(row, "money")),
                      json_integer_value(json_object_get(row, "experience")),
                      json_string_value(json_object_get(row, "kind")),
                      json_string_value(json_object_get(row, "source")),
                      outlier ? N_("  OUTLIER") : "");
        outliers += outlier;
    }
    sentence_add(out, "These are for an hour, in the smallest coin. Outliers: $1.\n", outliers);
}

static void economy(const Call *call) {
    json_t *sources = economy_sources(call->world->content, call->actor->holder->definition->area);
    Buffer screen = {0};
    economy_add_table(sources, &screen);
    notify_screen(call->actor, &screen);
    json_decref(sources);
}

static const Command command_economy = {
    .name = "economy",
    .summary = N_("Show the money and experience that an hour earns at each node, mobile and "
                  "recipe of this area."),
    .run = economy,
    .role = ROLE_BUILDER,
};

const Feature economy_feature = {
    .name = "economy",
    .commands = LIST_OF(const Command, &command_economy),
    .checks = (const KindCheck[]){{KIND_ITEM, check_salvage}, {0}},
};
