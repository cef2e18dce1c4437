// Skills and the like that could never be had.
#include "base/nearest.h"
#include "content/kinds/skill.h"
#include "rules/checks/checks.h"

static bool needs(const Definition *subject, const Definition *goal, IdTable *visited) {
    const Field *field = shape_field(subject->kind->shape, "requires");
    const References prerequisites =
        *(const References *)((const char *)subject->data + field->offset);
    EACH (needed, prerequisites) {
        if (!id_table_get(visited, (uintptr_t)*needed)) {
            id_table_put(visited, (uintptr_t)*needed, visited);
            if (*needed == goal || needs(*needed, goal, visited)) {
                return true;
            }
        }
    }
    return false;
}

static void offer_points(Nearest *nearest, const SkillList *skill_list) {
    EACH (earning, skill_list->points) {
        nearest_offer(nearest, earning->key);
    }
}

void check_points(const Content *content, const Definition *definition, Findings *findings) {
    const SkillList *skill_list = definition->kind == KIND_RULES
                                      ? &content->rules->skill_list
                                      : &as_race_or_class(definition)->skill_list;
    EACH (opening, skill_list->skills) {
        Nearest nearest = {.wanted =
                               *opening->point ? opening->point : as_skill(opening->skill)->point};
        offer_points(&nearest, &content->rules->skill_list);
        for (RaceOrClassKind which = 0; which < CHOSEN_COUNT; which++) {
            EACH_IN (chosen, content_all(content, race_or_class_kind(which))) {
                offer_points(&nearest, &as_race_or_class(*chosen)->skill_list);
            }
        }
        if (as_skill(opening->skill)->cost > 0 && !nearest_is_exact(&nearest)) {
            findings_report(findings, SEVERITY_WARNING, definition, "skills",
                            "%s takes '%s' points, which nobody earns%s", opening->skill->key,
                            nearest.wanted, nearest_hint(&nearest));
        }
    }
}

void check_prerequisites(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    IdTable visited = {0};
    if (needs(definition, definition, &visited)) {
        findings_report(findings, SEVERITY_ERROR, definition, "requires",
                        "leads round in a cycle to itself");
    }
    id_table_free(&visited);
}
