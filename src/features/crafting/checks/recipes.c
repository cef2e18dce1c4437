// Recipes that are malformed, that clash with one another, or that are too hard for anyone.
#include "checks.h"
#include "content/kinds/skill.h"
#include "features/crafting/flow.h"

#include <inttypes.h>
#include <sys/param.h>

void check_recipe(const Content *content, const Definition *definition, Findings *findings) {
    const Recipe *recipe = as_recipe(definition);
    const size_t size = recipe_size(recipe);
    const size_t made = products_size(recipe->success);
    const bool fails_with_too_many = products_size(recipe->failure) > RECIPE_ITEM_LIMIT;
    if (!skill_is_craft(recipe->skill)) {
        findings_report(findings, SEVERITY_ERROR, definition, "skill",
                        "%s is not a craft, which has a verb and no effects", recipe->skill->key);
    }
    if (recipe->optional.count > OPTIONAL_LIMIT) {
        findings_report(findings, SEVERITY_ERROR, definition, "optional",
                        "has more than the limit of %d entries", OPTIONAL_LIMIT);
    }
    EACH (product, recipe->success) {
        variation_check(content, definition, "success", product->item, &product->variation,
                        findings);
    }
    EACH (product, recipe->failure) {
        variation_check(content, definition, "failure", product->item, &product->variation,
                        findings);
    }
    if (recipe->unfinished) {
        findings_report(
            findings, SEVERITY_WARNING, definition, "",
            "is unfinished, and nobody can make it until it has ingredients and `success`");
    }
    if ((size == 0 && !recipe->unfinished) || size > RECIPE_ITEM_LIMIT) {
        findings_report(findings, SEVERITY_ERROR, definition, "consumed",
                        "consumed, required and tools must come to between 1 and %d items",
                        RECIPE_ITEM_LIMIT);
    }
    if ((made == 0 && !recipe->unfinished) || made > RECIPE_ITEM_LIMIT || fails_with_too_many) {
        findings_report(findings, SEVERITY_ERROR, definition,
                        fails_with_too_many ? "failure" : "success",
                        "success must make something, and neither outcome more than %d items",
                        RECIPE_ITEM_LIMIT);
    }
}

static const Ingredient **entries_of(const Definition *recipe) {
    const Ingredient **entries = NULL;
    for (Use use = 0; use < USE_COUNT; use++) {
        EACH (entry, as_recipe(recipe)->ingredients[use]) {
            arrput(entries, entry);
        }
    }
    return entries;
}

static bool share_an_item(const IdTable *members, const Definition *one, const Definition *other) {
    const Definition *const *items = multimap_get(members, one);
    if (arrlenu(items) > arrlenu(multimap_get(members, other))) {
        return share_an_item(members, other, one);
    }
    EACH_IN (item, items) {
        if (definition_is(*item, other)) {
            return true;
        }
    }
    return false;
}

// Whether the entries of two recipes of one size pair off, each pair with an item that fills both.
// Conditions are taken to be met.
static bool overlap(const IdTable *members, const Definition *one, const Definition *other) {
    const Ingredient **left = entries_of(one);
    const Ingredient **right = entries_of(other);
    Network network = flow_network();
    EACH_IN (entry, right) {
        flow_add_edge(&network, flow_add_node(&network), FLOW_SINK, (size_t)(*entry)->count);
    }
    EACH_IN (entry, left) {
        const size_t node = flow_add_node(&network);
        flow_add_edge(&network, FLOW_SOURCE, node, (size_t)(*entry)->count);
        for (size_t i = 0; i < arrlenu(right); i++) {
            if (share_an_item(members, (*entry)->wanted, right[i]->wanted)) {
                flow_add_edge(&network, node, FLOW_SINK + 1 + i, RECIPE_ITEM_LIMIT);
            }
        }
    }
    const bool paired = flow_fill(&network) == recipe_size(as_recipe(one));
    flow_free(&network);
    arrfree(left);
    arrfree(right);
    return paired;
}

// Returns the first recipe that would be made in this one's place, or NULL. Only so many are tried.
static const Definition *shadowing_recipe(const Content *content, const IdTable *members,
                                          const Definition *recipe) {
    enum { MOST_TRIED = 200 };
    const size_t size = recipe_size(as_recipe(recipe));
    if (size > RECIPE_ITEM_LIMIT) {
        return NULL;
    }
    const Ingredient **entries = entries_of(recipe);
    const Definition **items = NULL;
    EACH_IN (entry, entries) {
        const Definition *const *fitting = multimap_get(members, (*entry)->wanted);
        EACH_OF (item, fitting, MIN(arrlenu(fitting), (size_t)MOST_TRIED)) {
            arrput(items, *item);
        }
    }
    const Definition **others =
        recipe_index_find(recipe_index_of(content), as_recipe(recipe)->skill, items);
    const Definition *shadowing = NULL;
    EACH_OF (other, others, MIN(arrlenu(others), (size_t)MOST_TRIED)) {
        if (!shadowing && recipe_size(as_recipe(*other)) == size &&
            recipe_takes_precedence(*other, recipe) && overlap(members, recipe, *other)) {
            shadowing = *other;
        }
    }
    arrfree(others);
    arrfree(items);
    arrfree(entries);
    return shadowing;
}

void check_overlaps(const Content *content, Findings *findings) {
    IdTable members = items_matching_each(content);
    EACH_IN (recipe, content_all(content, KIND_RECIPE)) {
        const Definition *shadowing =
            as_recipe(*recipe)->unfinished ? NULL : shadowing_recipe(content, &members, *recipe);
        if (shadowing) {
            findings_report(findings, SEVERITY_WARNING, *recipe, "consumed",
                            "the same ingredients can also match %s, which is then the one made",
                            shadowing->key);
        }
    }
    multimap_free(&members);
}

void check_difficulties(const Content *content, Findings *findings) {
    BestCase best_case = best_case_of(content);
    EACH_IN (each, content_all(content, KIND_RECIPE)) {
        const Recipe *recipe = as_recipe(*each);
        const int32_t best = best_case.effectiveness[recipe->skill->number];
        if (best < 0) {
            findings_report(findings, SEVERITY_WARNING, *each, "skill", "no character can learn %s",
                            recipe->skill->key);
        } else if (best < recipe->effectiveness) {
            findings_report(findings, SEVERITY_WARNING, *each, "effectiveness",
                            "no character can reach %" PRId32 " in %s; the most is %" PRId32,
                            recipe->effectiveness, recipe->skill->key, best);
        }
        EACH (skill, recipe->further_skills) {
            if (best_case.effectiveness[(*skill)->number] < 0) {
                findings_report(findings, SEVERITY_WARNING, *each, "requires",
                                "no character can learn %s", (*skill)->key);
            }
        }
    }
    arrfree(best_case.effectiveness);
}

// Whether a category, or any that is inside it, has a path longer than the limit.
static bool is_too_deep(const Definition *category, int below) {
    if (as_category(category_path(category).at[0])->parent) {
        return true;
    }
    if (below >= CATEGORY_DEPTH_LIMIT) {
        return false;
    }
    EACH_IN (user, category->users) {
        if ((*user)->kind == KIND_CATEGORY && is_too_deep(*user, below + 1)) {
            return true;
        }
    }
    return false;
}

void check_category(const Content *content, const Definition *definition, Findings *findings) {
    const Category *category = as_category(definition);
    if (category->mastery > 0 && !category->skill) {
        findings_report(findings, SEVERITY_ERROR, definition, "mastery",
                        "needs a `skill` to be mastery of");
    }
    (void)content;
    if (is_too_deep(definition, 0)) {
        findings_report(findings, SEVERITY_ERROR, definition, "parent",
                        "leads round in a cycle, or more than %d deep", CATEGORY_DEPTH_LIMIT);
    }
}
