// Skills and categories that could never be had.
#include "base/nearest.h"
#include "content/recipe.h"
#include "parts.h"

static bool requires_skill(const Definition *skill, const Definition *goal, IdTable *visited) {
    EACH (needed, as_skill(skill)->prerequisites) {
        if (!id_table_get(visited, (uintptr_t)*needed)) {
            id_table_put(visited, (uintptr_t)*needed, visited);
            if (*needed == goal || requires_skill(*needed, goal, visited)) {
                return true;
            }
        }
    }
    return false;
}

static void offer_points(Nearest *nearest, const Curriculum *curriculum) {
    EACH (earning, curriculum->points) {
        nearest_offer(nearest, earning->key);
    }
}

static void check_points(const Content *content, const Definition *owner,
                         const Curriculum *curriculum, Findings *findings) {
    EACH (opening, curriculum->skills) {
        Nearest nearest = {.wanted =
                               *opening->point ? opening->point : as_skill(opening->skill)->point};
        offer_points(&nearest, &content->rules->curriculum);
        for (CallingKind which = 0; which < CALLING_COUNT; which++) {
            EACH_IN (calling, content->existing[calling_kind(which)]) {
                offer_points(&nearest, &as_calling(*calling)->curriculum);
            }
        }
        if (as_skill(opening->skill)->cost > 0 && (!nearest.best || nearest.distance > 0)) {
            findings_report(findings, SEVERITY_WARNING, owner, "skills",
                            "%s takes '%s' points, which nobody earns%s", opening->skill->key,
                            nearest.wanted, nearest_hint(&nearest));
        }
    }
}

void check_growth(const Content *content, Findings *findings) {
    EACH_IN (skill, content->existing[KIND_SKILL]) {
        IdTable visited = {0};
        if (requires_skill(*skill, *skill, &visited)) {
            findings_report(findings, SEVERITY_ERROR, *skill, "requires",
                            "leads round in a cycle to itself");
        }
        id_table_free(&visited);
    }
    EACH_IN (rules, content->existing[KIND_RULES]) {
        check_points(content, *rules, &content->rules->curriculum, findings);
    }
    for (CallingKind which = 0; which < CALLING_COUNT; which++) {
        EACH_IN (calling, content->existing[calling_kind(which)]) {
            check_points(content, *calling, &as_calling(*calling)->curriculum, findings);
        }
    }
    EACH_IN (category, content->existing[KIND_CATEGORY]) {
        if (as_category(category_lineage(*category).at[0])->parent) {
            findings_report(findings, SEVERITY_ERROR, *category, "parent",
                            "leads round in a cycle, or more than %d deep", CATEGORY_DEPTH_LIMIT);
        }
    }
}
