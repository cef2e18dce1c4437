#include "knowledge.h"

#include "content/kinds/skill.h"
#include "mastery.h"
#include "recipe.h"
#include "recipe_index.h"
#include "rules/beings/skill.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"

#include <string.h>

static bool opens_to(World *world, const Entity *being, const Category *category) {
    return !category->sealed && being_stat(world, being, STAT_LEVEL) >= category->level &&
           (!category->skill ||
            (skill_is_known(being, category->skill) &&
             skill_effectiveness(world, being, category->skill) >= category->effectiveness &&
             mastery_of(being, category->skill) >= category->mastery));
}

const Definition *category_first_locked(World *world, const Entity *being,
                                        const Definition *category) {
    const CategoryPath path = category_path(category);
    EACH (each, path) {
        if (!character_knows(being, *each) && !opens_to(world, being, as_category(*each))) {
            return *each;
        }
    }
    return NULL;
}

static void add_thresholds(const Category *category, Phrases *needs) {
    if (category->level > 0) {
        sentence_add(phrases_next(needs), "level $1", category->level);
    }
    if (category->skill && category->mastery > 0) {
        sentence_add(phrases_next(needs), "$2 in mastery of $1", as_skill(category->skill)->name,
                     category->mastery);
    }
    if (category->skill && (category->mastery == 0 || category->effectiveness > 0)) {
        sentence_add(phrases_next(needs), category->effectiveness > 0 ? "$1 $2" : "$1",
                     as_skill(category->skill)->name, category->effectiveness);
    }
}

void category_add_requirements(const Definition *category, Buffer *out) {
    const Category *defined = as_category(category);
    Phrases needs = {0};
    if (defined->sealed) {
        sentence_add(phrases_next(&needs), "from a teacher or a book");
    } else {
        add_thresholds(defined, &needs);
    }
    sentence_add(out, "to unlock $1 ($2)", defined->name, &needs);
}

static bool grants_recipes(World *world, const Entity *being, const Definition *category) {
    const CategoryPath path = category_path(category);
    bool had_lock = false;
    EACH (each, path) {
        const Category *defined = as_category(*each);
        had_lock = had_lock || defined->sealed || defined->level > 0 || defined->skill;
    }
    return had_lock && !category_first_locked(world, being, category);
}

bool recipe_is_known(World *world, const Entity *being, const Definition *recipe) {
    return character_knows(being, recipe) ||
           grants_recipes(world, being, as_recipe(recipe)->category);
}

const Definition **recipes_known(World *world, const Entity *character) {
    const Definition **recipes = NULL;
    EACH_IN (known, character->being.character->known) {
        const Definition *subject = *known;
        if (subject->kind == KIND_RECIPE && definition_exists(subject) &&
            !as_recipe(subject)->unfinished && !draft_hides(character, subject)) {
            arrput(recipes, subject);
        }
    }
    EACH_IN (category, content_all(world->content, KIND_CATEGORY)) {
        if (!grants_recipes(world, character, *category)) {
            continue;
        }
        const Definition *const *members =
            multimap_get(&recipe_index_of(world->content)->categories, *category);
        EACH_IN (recipe, members) {
            if (!character_knows(character, *recipe) && !draft_hides(character, *recipe)) {
                arrput(recipes, *recipe);
            }
        }
    }
    return recipes;
}

const Definition *recipe_known_by_key(World *world, const Entity *character, const char *key) {
    const Definition **known = recipes_known(world, character);
    const Definition *found = NULL;
    EACH_IN (recipe, known) {
        if (strcmp((*recipe)->key, key) == 0) {
            found = *recipe;
        }
    }
    arrfree(known);
    return found;
}

static size_t count_recipes(World *world, const Entity *character) {
    const Definition **recipes = recipes_known(world, character);
    const size_t count = arrlenu(recipes);
    arrfree(recipes);
    return count;
}

// How many recipes a character knew before their latest gain in level, skill or mastery.
static const Component count_component = {.table.size = sizeof(size_t)};

void recipes_note_count(World *world, Entity *character) {
    *(size_t *)component_use(character, &count_component) = count_recipes(world, character);
}

void recipes_tell_gain(World *world, Entity *character, const Definition *learnt) {
    const size_t before = *(const size_t *)component_of(character, &count_component);
    const size_t now = count_recipes(world, character);
    if (now > before && !(learnt && learnt->kind == KIND_RECIPE)) {
        notify(character, "You know $1 more $1(recipe|recipes); see 'recipes new'.", now - before);
    }
}

static const char *recipe_name(const Definition *recipe) {
    const Products made = as_recipe(recipe)->success;
    return made.count > 0 ? as_thing(made.at[0].item)->name : N_("nothing");
}

const Learnable recipe_learnable = {
    recipe_name, recipe_is_known, .learnt = N_("You have learnt how to make $1!"),
    .needs = N_("To learn to make $1, you need $2."), .tag = N_(" (a recipe)")};

static bool is_unlocked(World *world, const Entity *being, const Definition *category) {
    return !category_first_locked(world, being, category);
}

static void add_lock_above(World *world, const Entity *pupil, const Definition *category,
                           Phrases *missing) {
    const Definition *above = category_first_locked(world, pupil, as_category(category)->parent);
    if (above) {
        category_add_requirements(above, phrases_next(missing));
    }
}

const Learnable category_learnable = {definition_name,
                                      is_unlocked,
                                      add_lock_above,
                                      .learnt = N_("You have learnt $1!"),
                                      .needs = N_("To learn $1, you need $2."),
                                      .tag = N_(" (recipes)")};
