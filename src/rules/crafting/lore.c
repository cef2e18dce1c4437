#include "rules/lore.h"

#include "base/phrases.h"
#include "content/recipe.h"
#include "content/skill.h"
#include "rules/draft.h"
#include "rules/skill.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"

#include <inttypes.h>

static bool opens_to(World *world, const Entity *being, const Category *category) {
    return !category->sealed && being_stat(world, being, STAT_LEVEL) >= category->level &&
           (!category->skill ||
            (skill_is_known(being, category->skill) &&
             skill_effectiveness(world, being, category->skill) >= category->effectiveness));
}

const Definition *lore_lock(World *world, const Entity *being, const Definition *category) {
    const CategoryPath lineage = category_path(category);
    EACH (each, lineage) {
        if (!character_knows(being, *each) && !opens_to(world, being, as_category(*each))) {
            return *each;
        }
    }
    return NULL;
}

void lore_add_key(const Definition *category, Buffer *out) {
    const Category *defined = as_category(category);
    Phrases keys = {0};
    if (defined->sealed) {
        buffer_add(phrases_next(&keys), "from a teacher or a book");
    }
    if (!defined->sealed && defined->level > 0) {
        buffer_printf(phrases_next(&keys), "level %" PRId32, defined->level);
    }
    if (!defined->sealed && defined->skill) {
        buffer_printf(phrases_next(&keys), defined->effectiveness > 0 ? "%s %" PRId32 : "%s",
                      as_skill(defined->skill)->name, defined->effectiveness);
    }
    buffer_printf(out, "to unlock %s (", defined->name);
    phrases_finish(&keys, out);
    buffer_add_byte(out, ')');
}

static bool confers(World *world, const Entity *being, const Definition *category) {
    const CategoryPath lineage = category_path(category);
    bool had_lock = false;
    EACH (each, lineage) {
        const Category *defined = as_category(*each);
        had_lock = had_lock || defined->sealed || defined->level > 0 || defined->skill;
    }
    return had_lock && !lore_lock(world, being, category);
}

bool lore_knows(World *world, const Entity *being, const Definition *recipe) {
    return character_knows(being, recipe) || confers(world, being, as_recipe(recipe)->category);
}

const Definition **lore_recipes(World *world, const Entity *character) {
    const IdTable *lore = &character->being.character->lore;
    const Definition **recipes = NULL;
    EACH_OF (entry, lore->entries, id_table_count(lore)) {
        const Definition *subject = entry->value;
        if (subject->kind == KIND_RECIPE && definition_exists(subject) &&
            !as_recipe(subject)->unfinished && !draft_hides(character, subject)) {
            arrput(recipes, subject);
        }
    }
    EACH_IN (category, world->content->existing[KIND_CATEGORY]) {
        const Definition *const *members =
            confers(world, character, *category)
                ? cookbook_in_category(&world->content->cookbook, *category)
                : NULL;
        EACH_IN (recipe, members) {
            if (!character_knows(character, *recipe) && !draft_hides(character, *recipe)) {
                arrput(recipes, *recipe);
            }
        }
    }
    return recipes;
}

size_t lore_count(World *world, const Entity *character) {
    const Definition **recipes = lore_recipes(world, character);
    const size_t count = arrlenu(recipes);
    arrfree(recipes);
    return count;
}

void lore_tell_gain(World *world, const Entity *character, size_t before) {
    const size_t now = lore_count(world, character);
    if (now > before) {
        notify(character, "You know %zu more recipe%s; see 'recipes'.", now - before,
               now - before == 1 ? "" : "s");
    }
}
