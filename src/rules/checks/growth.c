// Skills, quests and categories that could never be had.
#include "base/nearest.h"
#include "content/quest.h"
#include "content/recipe.h"
#include "content/skill.h"
#include "parts.h"

static bool needs(const Definition *subject, const Definition *goal, IdTable *visited) {
    const References prerequisites = subject->kind == KIND_SKILL ? as_skill(subject)->prerequisites
                                                                 : as_quest(subject)->prerequisites;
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

static void offer_points(Nearest *nearest, const Curriculum *curriculum) {
    EACH (earning, curriculum->points) {
        nearest_offer(nearest, earning->key);
    }
}

void check_points(const Content *content, const Definition *definition, Findings *findings) {
    const Curriculum *curriculum = definition->kind == KIND_RULES
                                       ? &content->rules->curriculum
                                       : &as_calling(definition)->curriculum;
    EACH (opening, curriculum->skills) {
        Nearest nearest = {.wanted =
                               *opening->point ? opening->point : as_skill(opening->skill)->point};
        offer_points(&nearest, &content->rules->curriculum);
        for (CallingKind which = 0; which < CALLING_COUNT; which++) {
            EACH_IN (calling, content->existing[calling_kind(which)]) {
                offer_points(&nearest, &as_calling(*calling)->curriculum);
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

// Those inside it are deeper by as much as it is.
static bool is_too_deep(const Definition *category, int below) {
    bool deep = as_category(category_path(category).at[0])->parent != NULL;
    EACH_OF (user, category->users, below < CATEGORY_DEPTH_LIMIT ? arrlenu(category->users) : 0) {
        deep = deep || ((*user)->kind == KIND_CATEGORY && is_too_deep(*user, below + 1));
    }
    return deep;
}

void check_category(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    if (is_too_deep(definition, 0)) {
        findings_report(findings, SEVERITY_ERROR, definition, "parent",
                        "leads round in a cycle, or more than %d deep", CATEGORY_DEPTH_LIMIT);
    }
}
