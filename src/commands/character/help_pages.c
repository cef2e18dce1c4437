#include "help_pages.h"

#include "base/phrases.h"
#include "base/styled.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/skill.h"
#include "rules/effects/effect.h"
#include "rules/sight/sight.h"

#include <inttypes.h>

static void add_list(const char *label, Phrases *phrases, Buffer *page) {
    buffer_add(page, phrases->count > 0 ? label : "");
    buffer_add(page, phrases_finish(phrases, page) ? ".\n" : "");
}

static void add_traits(const char *label, const Traits *traits, const Variables *variables,
                       Buffer *page) {
    buffer_add(page, sight_add_traits(traits, variables, label, page) ? ".\n" : "");
}

static void add_skill(const Call *call, const Definition *subject, Buffer *page) {
    const Skill *skill = as_skill(subject);
    const int32_t effectiveness = skill_effectiveness(call->world, call->actor, subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, effectiveness);
    buffer_printf(page, BOLD("The %s of %s") "\n%s\n", skill_is_spell(subject) ? "spell" : "skill",
                  skill->name, skill->description);
    Phrases prerequisites = {0};
    EACH (needed, skill->prerequisites) {
        buffer_add(phrases_next(&prerequisites), as_skill(*needed)->name);
    }
    add_list("You must first know ", &prerequisites, page);
    add_traits("At your level it gives ", &skill->traits, &own.variables, page);
    Buffer effects = {0};
    effects_describe(&skill->effects, &own.variables, &effects);
    if (effects.length > 0) {
        buffer_printf(page, "At your effectiveness of %" PRId32 ", it %s.\n", effectiveness,
                      effects.bytes);
    }
    buffer_free(&effects);
    Phrases costs = {0};
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(call->world, call->actor, subject, vital);
        if (cost > 0) {
            buffer_printf(phrases_next(&costs), "%" PRId32 " %s", cost, vital_labels[vital]);
        }
    }
    if (skill->effects.count > 0 && skill->lag > 0) {
        buffer_printf(phrases_next(&costs), "%" PRId32 " round%s", skill->lag,
                      skill->lag == 1 ? "" : "s");
    }
    add_list("It takes ", &costs, page);
    if (skill_is_spell(subject)) {
        buffer_printf(page, "To use it, type: cast '%s'\n", skill->name);
    }
}

static void add_calling(const Call *call, const Definition *subject, Buffer *page) {
    const RaceOrClass *chosen = as_race_or_class(subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, 0);
    buffer_printf(page, BOLD("The %s of %s") "\n%s\n", subject->kind->name, chosen->name,
                  chosen->description);
    add_traits("At your level it gives ", &chosen->traits, &own.variables, page);
    SkillOffer *openings = skill_lists_offers(&(SkillLists){{&chosen->skill_list}, 1});
    Phrases skills = {0};
    EACH_IN (opening, openings) {
        buffer_printf(phrases_next(&skills), "%s (%" PRId32 ")", as_skill(opening->skill)->name,
                      opening->level);
    }
    add_list("It opens, at these levels: ", &skills, page);
    arrfree(openings);
}

static void add_element(const Definition *subject, Buffer *page) {
    Phrases matchups = {0};
    EACH (matchup, as_element(subject)->against) {
        buffer_printf(phrases_next(&matchups), "by %g against %s",
                      element_factor(subject, matchup->element),
                      as_element(matchup->element)->name);
    }
    buffer_printf(page, BOLD("The element of %s") "\n", as_element(subject)->name);
    add_list("Its damage is multiplied ", &matchups, page);
}

void pages_add(const Call *call, const Definition *subject, Buffer *page) {
    buffer_add(page, page->length > 0 ? "\n" : "");
    if (subject->kind == KIND_SKILL) {
        add_skill(call, subject, page);
    } else if (subject->kind == KIND_STATE) {
        buffer_printf(page, BOLD("Being %s") "\n%s\n", as_state(subject)->name,
                      as_state(subject)->description);
    } else if (subject->kind == KIND_ELEMENT) {
        add_element(subject, page);
    } else {
        add_calling(call, subject, page);
    }
}
