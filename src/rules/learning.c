#include "rules/learning.h"

#include "base/phrases.h"
#include "content/recipe.h"
#include "content/skill.h"
#include "rules/lore.h"
#include "rules/skill.h"
#include "rules/transfer.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"
#include "world/traits.h"

#include <inttypes.h>
#include <sys/param.h>

static Curricula curricula_for(const World *world, const Entity *character) {
    const Definition *const callings[] = {traits_calling(world, character, CALLING_RACE),
                                          traits_calling(world, character, CALLING_CLASS)};
    return curricula_of(&world->content->rules->curriculum, callings);
}

Opening *learning_openings(const World *world, const Entity *character) {
    const Curricula curricula = curricula_for(world, character);
    return curricula_openings(&curricula);
}

static int64_t points_left(const World *world, const Entity *character, const char *type) {
    const Curricula curricula = curricula_for(world, character);
    return curricula_earned(&curricula, type, being_stat(world, character, STAT_LEVEL)) -
           character_points_spent(character, type);
}

bool learning_add_points(const World *world, const Entity *character, Buffer *out) {
    const Curricula curricula = curricula_for(world, character);
    Table seen = {0};
    Phrases points = {0};
    EACH (curriculum, curricula) {
        EACH (earning, (*curriculum)->points) {
            const int64_t left =
                table_get(&seen, earning->key) ? 0 : points_left(world, character, earning->key);
            table_put(&seen, earning->key, &seen);
            if (left > 0) {
                buffer_printf(phrases_next(&points), "%" PRId64 " %s", left, earning->key);
            }
        }
    }
    table_free(&seen);
    return phrases_finish(&points, out);
}

static void add_requirements(const World *world, const Entity *pupil, const Definition *subject,
                             int32_t level, Phrases *missing) {
    if (being_stat(world, pupil, STAT_LEVEL) < level) {
        buffer_printf(phrases_next(missing), "level %" PRId32, level);
    }
    const References prerequisites =
        subject->kind == KIND_SKILL ? as_skill(subject)->prerequisites : (References){0};
    EACH (skill, prerequisites) {
        if (!skill_is_known(pupil, *skill)) {
            buffer_add(phrases_next(missing), as_skill(*skill)->name);
        }
    }
}

// Appends the level that will bring so many more points, if it is not far off.
static void add_when_earned(const World *world, const Entity *character, const char *type,
                            int64_t wanted, Buffer *out) {
    enum { MOST_AHEAD = 10 };
    const Curricula curricula = curricula_for(world, character);
    const int32_t now = being_stat(world, character, STAT_LEVEL);
    const int64_t goal = curricula_earned(&curricula, type, now) + wanted;
    const int32_t last = MIN(now + MOST_AHEAD, world->content->rules->max_level);
    for (int32_t level = now + 1; level <= last; level++) {
        if (curricula_earned(&curricula, type, level) >= goal) {
            buffer_printf(out, " (at level %" PRId32 ")", level);
            return;
        }
    }
}

bool learning_add_missing(const World *world, const Entity *character, const Opening *opening,
                          Buffer *out) {
    Phrases missing = {0};
    add_requirements(world, character, opening->skill, opening->level, &missing);
    const int32_t cost = as_skill(opening->skill)->cost;
    const int64_t short_by = cost - points_left(world, character, opening->point);
    if (cost > 0 && short_by > 0 && missing.count == 0) {
        Buffer *points = phrases_next(&missing);
        buffer_printf(points, "%" PRId64 " more %s point%s", short_by, opening->point,
                      short_by == 1 ? "" : "s");
        add_when_earned(world, character, opening->point, short_by, points);
    }
    return phrases_finish(&missing, out);
}

const char *learning_name(const Definition *subject) {
    if (subject->kind == KIND_RECIPE) {
        const Products made = as_recipe(subject)->success;
        return made.count > 0 ? as_thing(made.at[0].item)->name : "nothing";
    }
    return subject->kind == KIND_SKILL ? as_skill(subject)->name : as_category(subject)->name;
}

bool learning_has(World *world, const Entity *being, const Definition *subject) {
    return subject->kind == KIND_SKILL    ? skill_is_known(being, subject)
           : subject->kind == KIND_RECIPE ? lore_knows(world, being, subject)
                                          : !lore_lock(world, being, subject);
}

static void learn(World *world, Entity *character, const Definition *subject) {
    const size_t recipes = lore_count(world, character);
    character_set_known(world, character, subject, true);
    notify(character, "You have learnt %s%s!", subject->kind == KIND_RECIPE ? "how to make " : "",
           learning_name(subject));
    if (subject->kind == KIND_SKILL && skill_is_spell(subject)) {
        notify(character, "To use it, type: cast '%s'", learning_name(subject));
    }
    if (subject->kind != KIND_RECIPE) {
        lore_tell_gain(world, character, recipes);
    }
}

// Frees `missing`.
static bool refuse(const Entity *pupil, const Definition *subject, Buffer *missing) {
    notify(pupil, "To learn %s%s, you need %s.", subject->kind == KIND_RECIPE ? "to make " : "",
           learning_name(subject), missing->bytes);
    buffer_free(missing);
    return false;
}

static bool is_new(World *world, const Entity *pupil, const Definition *subject) {
    if (learning_has(world, pupil, subject)) {
        notify(pupil, "You know that already.");
        return false;
    }
    return true;
}

bool learning_buy(World *world, Entity *character, const Opening *opening) {
    Buffer missing = {0};
    if (!is_new(world, character, opening->skill)) {
        return false;
    }
    if (learning_add_missing(world, character, opening, &missing)) {
        return refuse(character, opening->skill, &missing);
    }
    character_spend_points(world, character, opening->point, as_skill(opening->skill)->cost);
    learn(world, character, opening->skill);
    return true;
}

bool learning_is_ready_for(World *world, const Entity *pupil, const Definition *subject,
                           int32_t level) {
    Phrases requirements = {0};
    Buffer missing = {0};
    add_requirements(world, pupil, subject, level, &requirements);
    const Definition *above = subject->kind == KIND_CATEGORY
                                  ? lore_lock(world, pupil, as_category(subject)->parent)
                                  : NULL;
    if (above) {
        lore_add_key(above, phrases_next(&requirements));
    }
    return !phrases_finish(&requirements, &missing) || refuse(pupil, subject, &missing);
}

bool learning_take_lesson(World *world, Entity *character, const Entity *teacher,
                          const Lesson *lesson) {
    if (!is_new(world, character, lesson->subject) ||
        !learning_is_ready_for(world, character, lesson->subject, lesson->level)) {
        return false;
    }
    const Money price = money_spendable(lesson->price);
    Transfer transfer = {.world = world, .actor = character, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = character}, &price);
    if (!transfer_finish(&transfer)) {
        return false;
    }
    message_to_room(character->holder,
                    &(Message){price.count > 0 ? "$n pay$(s) $N $m for a lesson."
                                               : "$n take$(s) a lesson from $N.",
                               .actor = character, .target = teacher, .money = &price});
    learn(world, character, lesson->subject);
    return true;
}

void learning_grant(World *world, Entity *being, const Definition *subject) {
    if (being->kind == ENTITY_CHARACTER && !learning_has(world, being, subject) &&
        learning_is_ready_for(world, being, subject, 0)) {
        learn(world, being, subject);
    }
}

bool learning_become(World *world, Entity *character, const Definition *calling) {
    const Character *state = character->being.character;
    const char *kind = kind_info(calling->kind)->name;
    if (definition_exists(
            state->callings[calling->kind == KIND_RACE ? CALLING_RACE : CALLING_CLASS])) {
        return notify(character, "You have chosen your %s already.", kind);
    }
    if (state->spent) {
        return notify(character, "You have spent points, so your %s is settled.", kind);
    }
    character_set_calling(world, character, calling);
    notify(character, "Your %s is now %s. See 'skills'.", kind, as_calling(calling)->name);
    return true;
}
