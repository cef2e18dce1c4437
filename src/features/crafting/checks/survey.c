// What several checks need to know about the content as a whole.
#include "checks.h"
#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "content/kinds/skill.h"
#include "rules/effects/effect.h"

#include <sys/param.h>

IdTable items_matching_each(const Content *content) {
    IdTable members = {0};
    EACH_IN (item, content_all(content, KIND_ITEM)) {
        for (const Definition *above = *item; above; above = above->parent) {
            multimap_add(&members, above, *item);
        }
        EACH_IN (type, content_all(content, KIND_ITEM_TYPE)) {
            if (definition_is(*item, *type)) {
                multimap_add(&members, *type, *item);
            }
        }
    }
    return members;
}

static void note_taught(const Effect *effect, void *taught) {
    if (effect_type(effect) == &effect_teach && effect->subject) {
        ((bool *)taught)[effect->subject->number] = true;
    }
}

// Returns, for each skill, whether it is open to every race and class. The caller frees it.
static bool *common_skills(const Content *content) {
    bool *common = memory_allocate(table_count(&content->kinds[KIND_SKILL->number].by_key) + 1);
    EACH_KIND (kind) {
        EACH_IN (definition, content_all(content, kind)) {
            definition_each_effect(*definition, note_taught, common);
        }
    }
    EACH_IN (mobile, content_all(content, KIND_MOBILE)) {
        EACH (lesson, as_mobile(*mobile)->teaches) {
            if (lesson->subject->kind == KIND_SKILL) {
                common[lesson->subject->number] = true;
            }
        }
    }
    EACH_IN (skill, content_all(content, KIND_SKILL)) {
        common[(*skill)->number] |= as_skill(*skill)->innate;
    }
    return common;
}

static void add_best_gear(const Content *content, const char *slot, int64_t *stats) {
    int64_t best[STAT_COUNT] = {0};
    EACH_IN (each, content_all(content, KIND_ITEM)) {
        const Item *item = as_item(*each);
        EACH (worn, item->worn) {
            if (strcmp(*worn, slot) == 0) {
                Variables variables = {.values = {[VARIABLE_EFFECTIVENESS] = item->effectiveness,
                                                  [VARIABLE_WEIGHT] = item->weight}};
                int64_t given[STAT_COUNT] = {0};
                attributes_evaluate(&item->thing.attributes, NULL, &variables);
                bonuses_add(&item->bonuses, &variables, given);
                for (Stat stat = 0; stat < STAT_COUNT; stat++) {
                    best[stat] = MAX(best[stat], given[stat]);
                }
            }
        }
    }
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        stats[stat] += best[stat];
    }
}

// Raises the best case in each skill that is `open`. A formula with dice is given many rolls.
static void raise_effectiveness(const Content *content, const bool *open,
                                const Variables *variables, BestCase *best_case) {
    enum { ROLLS = 20 };
    Random random = {1};
    EACH_IN (skill, content_all(content, KIND_SKILL)) {
        if (!open[(*skill)->number]) {
            continue;
        }
        const Formula *formula = as_skill(*skill)->effectiveness;
        int32_t *best = &best_case->effectiveness[(*skill)->number];
        for (int rolls = formula_is_random(formula) ? ROLLS : 1; rolls > 0; rolls--) {
            *best =
                variables_evaluate(variables, formula, &random, MAX(*best, 0), EFFECTIVENESS_LIMIT);
        }
    }
}

// Raises the best case to what one race and class can reach.
static void raise_best_case(const Content *content,
                            const Definition *const race_and_class[CHOSEN_COUNT],
                            const int64_t *geared, const bool *common, BestCase *best_case) {
    const SkillLists skill_lists = skill_lists_of(&content->rules->skill_list, race_and_class);
    SkillOffer *offers = skill_lists_offers(&skill_lists);
    bool *open = memory_allocate(table_count(&content->kinds[KIND_SKILL->number].by_key) + 1);
    Variables variables = {.values = {[STAT_LEVEL] = content->rules->max_level}};
    int64_t stats[STAT_COUNT];
    memcpy(stats, geared, sizeof stats);
    EACH_OF (chosen, race_and_class, CHOSEN_COUNT) {
        if (*chosen) {
            bonuses_add(&as_race_or_class(*chosen)->traits.bonuses, &variables, stats);
        }
    }
    EACH_IN (offer, offers) {
        open[offer->skill->number] = offer->level <= content->rules->max_level;
    }
    EACH_IN (skill, content_all(content, KIND_SKILL)) {
        open[(*skill)->number] |= common[(*skill)->number];
        if (open[(*skill)->number]) {
            bonuses_add(&as_skill(*skill)->traits.bonuses, &variables, stats);
        }
    }
    for (Stat stat = STAT_LEVEL + 1; stat < STAT_COUNT; stat++) {
        variables.values[stat] = (double)stats[stat];
        best_case->variables.values[stat] =
            MAX(best_case->variables.values[stat], variables.values[stat]);
    }
    variables.values[VARIABLE_MASTERY] = craft_rules(content)->most_mastery;
    raise_effectiveness(content, open, &variables, best_case);
    free(open);
    arrfree(offers);
}

BestCase best_case_of(const Content *content) {
    BestCase best_case = {.variables.values[STAT_LEVEL] = content->rules->max_level};
    for (size_t i = 0; i < table_count(&content->kinds[KIND_SKILL->number].by_key); i++) {
        arrput(best_case.effectiveness, -1);
    }
    int64_t geared[STAT_COUNT];
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        geared[stat] = content->rules->stats[stat];
    }
    const Limits *worn = collections_find(&content->rules->collections, COLLECTION_WORN);
    for (size_t i = 0; worn && i < worn->slots.count; i++) {
        add_best_gear(content, worn->slots.at[i], geared);
    }
    bool *common = common_skills(content);
    const Definition *const *races = content_all(content, KIND_RACE);
    const Definition *const *classes = content_all(content, KIND_CLASS);
    for (size_t race = 0; race < MAX(arrlenu(races), 1); race++) {
        for (size_t i = 0; i < MAX(arrlenu(classes), 1); i++) {
            const Definition *const race_and_class[] = {race < arrlenu(races) ? races[race] : NULL,
                                                        i < arrlenu(classes) ? classes[i] : NULL};
            raise_best_case(content, race_and_class, geared, common, &best_case);
        }
    }
    free(common);
    return best_case;
}
