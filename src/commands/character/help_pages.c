#include "help_pages.h"

#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/skill.h"
#include "rules/effects/effect.h"
#include "rules/sight/sight.h"

#include <inttypes.h>

static void add_list(const char *template, Phrases *phrases, Buffer *page) {
    if (phrases->count > 0) {
        sentence_add(page, template, phrases);
    }
}

static void add_skill(const Call *call, const Definition *subject, Buffer *page) {
    const Skill *skill = as_skill(subject);
    const int32_t effectiveness = skill_effectiveness(call->world, call->actor, subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, effectiveness);
    sentence_add(page,
                 skill_is_spell(subject) ? N_("{bold}The spell of $1{/}\n$2\n")
                                         : N_("{bold}The skill of $1{/}\n$2\n"),
                 skill->name, skill->description);
    Phrases prerequisites = {0};
    EACH (needed, skill->prerequisites) {
        buffer_add(phrases_next(&prerequisites), as_skill(*needed)->name);
    }
    add_list(N_("You must first know $1.\n"), &prerequisites, page);
    sight_add_traits(&skill->traits, &own.variables, N_("At your level it gives $1.\n"), page);
    Buffer effects = {0};
    effects_describe(&skill->effects, &own.variables, &effects);
    if (effects.length > 0) {
        sentence_add(page, "At your effectiveness of $1, it $2.\n", effectiveness, effects.bytes);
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
        sentence_add(phrases_next(&costs), "$1 $1(round|rounds)", skill->lag);
    }
    add_list(N_("It takes $1.\n"), &costs, page);
    if (skill_is_spell(subject)) {
        sentence_add(page, "To use it, type: cast '$1'\n", skill->name);
    }
}

static void add_race_or_class(const Call *call, const Definition *subject, Buffer *page) {
    const RaceOrClass *chosen = as_race_or_class(subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, 0);
    sentence_add(page, "{bold}The $1 of $2{/}\n$3\n", subject->kind->name, chosen->name,
                 chosen->description);
    sight_add_traits(&chosen->traits, &own.variables, N_("At your level it gives $1.\n"), page);
    SkillOffer *openings = skill_lists_offers(&(SkillLists){{&chosen->skill_list}, 1});
    Phrases skills = {0};
    EACH_IN (opening, openings) {
        buffer_printf(phrases_next(&skills), "%s (%" PRId32 ")", as_skill(opening->skill)->name,
                      opening->level);
    }
    add_list(N_("It opens, at these levels: $1.\n"), &skills, page);
    arrfree(openings);
}

static void add_element(const Definition *subject, Buffer *page) {
    Phrases matchups = {0};
    EACH (matchup, as_element(subject)->against) {
        sentence_add(phrases_next(&matchups), "by $1 against $2",
                     arg_real(element_factor(subject, matchup->element)),
                     as_element(matchup->element)->name);
    }
    sentence_add(page, "{bold}The element of $1{/}\n", as_element(subject)->name);
    add_list(N_("Its damage is multiplied $1.\n"), &matchups, page);
}

void pages_add(const Call *call, const Definition *subject, Buffer *page) {
    buffer_add(page, page->length > 0 ? "\n" : "");
    if (subject->kind == KIND_SKILL) {
        add_skill(call, subject, page);
    } else if (subject->kind == KIND_STATE) {
        sentence_add(page, "{bold}Being $1{/}\n$2\n", as_state(subject)->name,
                     as_state(subject)->description);
    } else if (subject->kind == KIND_ELEMENT) {
        add_element(subject, page);
    } else {
        add_race_or_class(call, subject, page);
    }
}
