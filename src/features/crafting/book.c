#include "book.h"

#include "base/styled.h"
#include "base/text.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "knowledge.h"
#include "quality.h"
#include "rules/rooms/draft.h"
#include "world/message.h"
#include "world/world.h"

#include <string.h>
#include <sys/param.h>

static int compare_categories(const Definition *one, const Definition *other) {
    const CategoryPath a = category_path(one);
    const CategoryPath b = category_path(other);
    for (size_t i = 0; i < MIN(a.count, b.count); i++) {
        if (a.at[i] != b.at[i]) {
            int order = as_category(a.at[i])->tier - as_category(b.at[i])->tier;
            if (!order) {
                order = strcmp(as_category(a.at[i])->name, as_category(b.at[i])->name);
            }
            return order ? order : definition_compare(a.at[i], b.at[i]);
        }
    }
    return (int)a.count - (int)b.count;
}

static int in_listed_order(const void *one, const void *other) {
    const Definition *a = *(const Definition *const *)one;
    const Definition *b = *(const Definition *const *)other;
    int order = compare_categories(as_recipe(a)->category, as_recipe(b)->category);
    if (!order) {
        order = as_recipe(a)->effectiveness - as_recipe(b)->effectiveness;
    }
    return order ? order : definition_compare(a, b);
}

const Definition **book_recipes(World *world, const Entity *character) {
    const Definition **known = recipes_known(world, character);
    ARRAY_SORT(known, in_listed_order);
    return known;
}

void book_add_heading(const Definition *category, Buffer *out) {
    const CategoryPath path = category_path(category);
    if (path.count == 0) {
        sentence_add(out, "Recipes");
    }
    EACH (each, path) {
        buffer_add(out, each > path.at ? " / " : "");
        styled_add_capitalized(out, translate(as_category(*each)->name));
        if (as_category(*each)->tier > 0) {
            sentence_add(out, " (tier $1)", as_category(*each)->tier);
        }
    }
}

static void add_entries(const char *template, Ingredients entries, bool alternatives,
                        Phrases *needs) {
    if (entries.count == 0) {
        return;
    }
    Phrases phrases = {.alternatives = alternatives};
    EACH (entry, entries) {
        sentence_add(phrases_next(&phrases), "$1", arg_ingredient(entry, (size_t)entry->count));
    }
    sentence_add(phrases_next(needs), template, &phrases);
}

void book_add_needs(const Recipe *recipe, Buffer *out) {
    Phrases needs = {.separator = "; "};
    sentence_add(phrases_next(&needs), "$1, at effectiveness $2", as_skill(recipe->skill)->verb,
                 recipe->effectiveness);
    add_entries(N_("uses $1"), recipe->ingredients[USE_CONSUMED], false, &needs);
    add_entries(N_("on success uses $1"), recipe->ingredients[USE_REQUIRED], false, &needs);
    add_entries(N_("if you like, $1"), recipe->optional, recipe->most_optional == 1, &needs);
    add_entries(N_("with $1"), recipe->ingredients[USE_TOOL], false, &needs);
    add_entries(N_("beside $1"), recipe->stations, false, &needs);
    if (recipe->takes > 0) {
        sentence_add(phrases_next(&needs), "takes $1", arg_span(SECONDS(recipe->takes)));
    }
    if (recipe->cost) {
        sentence_add(phrases_next(&needs), "costs $1", arg_money(recipe->cost));
    }
    phrases_finish(&needs, out);
}

void book_add_products(const Recipe *recipe, Buffer *out) {
    Phrases made = {0};
    EACH (product, recipe->success) {
        sentence_add(phrases_next(&made), "$1",
                     arg_counted(as_thing(product->item)->name, (size_t)product->count));
    }
    phrases_finish(&made, out);
}

// A recipe refers to its ingredients, so it is among the users of the item or of a type above it.
static const Definition **recipes_with(const Entity *viewer, const Definition *item) {
    const Definition **found = NULL;
    for (const Definition *wanted = item; wanted; wanted = wanted->parent) {
        EACH_IN (user, wanted->users) {
            const Ingredient *entry =
                (*user)->kind == KIND_RECIPE ? recipe_entry_for(as_recipe(*user), item) : NULL;
            if (entry && entry->wanted == wanted && !as_recipe(*user)->unfinished &&
                !draft_hides(viewer, *user)) {
                arrput(found, *user);
            }
        }
    }
    ARRAY_SORT(found, in_listed_order);
    return found;
}

void book_add_uses(World *world, const Entity *viewer, const Entity *item, Buffer *out) {
    enum { MOST_NAMED = 5 };
    const Definition **recipes =
        viewer->being.character ? recipes_with(viewer, item->definition) : NULL;
    Phrases made = {0};
    size_t known = 0;
    EACH_IN (recipe, recipes) {
        if (recipe_is_known(world, viewer, *recipe)) {
            known++;
            if (known <= MOST_NAMED) {
                book_add_products(as_recipe(*recipe), phrases_next(&made));
            }
        }
    }
    if (known > MOST_NAMED) {
        sentence_add(phrases_next(&made), "$1 more", known - MOST_NAMED);
    }
    if (known > 0) {
        sentence_add(out, "You know how to use it in making $1.\n", &made);
    } else if (recipes) {
        sentence_add(out, "It has a use in some recipe that you have yet to learn.\n");
    }
    arrfree(recipes);
}

const Product *book_product_named(const Definition *recipe, const char *words, Fit *best) {
    const Product *found = NULL;
    *best = FIT_NONE;
    EACH (product, as_recipe(recipe)->success) {
        const Fit fit = fit_definition(words, product->item);
        if (fit > *best) {
            found = product;
            *best = fit;
        }
    }
    return found;
}

bool book_is_about(const Definition *recipe, const char *words) {
    const Skill *skill = as_skill(as_recipe(recipe)->skill);
    const CategoryPath path = category_path(as_recipe(recipe)->category);
    EACH (category, path) {
        if (fit_name(words, as_category(*category)->name)) {
            return true;
        }
    }
    Fit fit = FIT_NONE;
    return book_product_named(recipe, words, &fit) || word_means(words, skill->verb) ||
           fit_name(words, skill->name);
}

void book_add_extras(const Recipe *recipe, Buffer *out) {
    EACH (entry, recipe->optional) {
        if (definition_exists(entry->trait)) {
            const State *trait = as_state(entry->trait);
            sentence_add(
                out, *trait->description ? N_("With $1 it is $2. $3\n") : N_("With $1 it is $2.\n"),
                arg_ingredient(entry, (size_t)entry->count), quality_trait_name(entry->trait),
                trait->description);
        }
    }
}
