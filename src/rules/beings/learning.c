#include "rules/beings/learning.h"

#include "content/kinds/skill.h"
#include "features/feature.h"
#include "rules/beings/skill.h"
#include "rules/items/transfer.h"
#include "rules/rooms/service.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/traits.h"
#include "world/message.h"

#include <inttypes.h>
#include <sys/param.h>

static SkillLists skill_lists_for(const World *world, const Entity *character) {
    const Definition *const race_and_class[] = {
        traits_race_or_class(world, character, CHOSEN_RACE),
        traits_race_or_class(world, character, CHOSEN_CLASS)};
    return skill_lists_of(&world->content->rules->skill_list, race_and_class);
}

SkillOffer *learning_offers(const World *world, const Entity *character) {
    const SkillLists skill_lists = skill_lists_for(world, character);
    return skill_lists_offers(&skill_lists);
}

static int64_t points_left(const World *world, const Entity *character, const char *type) {
    const SkillLists skill_lists = skill_lists_for(world, character);
    return skill_lists_earned(&skill_lists, type, being_stat(world, character, STAT_LEVEL)) -
           character_points_spent(character, type);
}

bool learning_add_points(const World *world, const Entity *character, Buffer *out) {
    const SkillLists skill_lists = skill_lists_for(world, character);
    Table seen = {0};
    Phrases points = {0};
    EACH (skill_list, skill_lists) {
        EACH (earning, (*skill_list)->points) {
            const int64_t left =
                table_get(&seen, earning->key) ? 0 : points_left(world, character, earning->key);
            table_put(&seen, earning->key, &seen);
            if (left > 0) {
                buffer_printf(phrases_next(&points), "%" PRId64 " %s", left,
                              translate(earning->key));
            }
        }
    }
    table_free(&seen);
    return phrases_finish(&points, out);
}

static void add_requirements(const World *world, const Entity *pupil, const Definition *subject,
                             int32_t level, Phrases *missing) {
    if (being_stat(world, pupil, STAT_LEVEL) < level) {
        sentence_add(phrases_next(missing), "level $1", level);
    }
    const References prerequisites =
        subject->kind == KIND_SKILL ? as_skill(subject)->prerequisites : (References){0};
    EACH (skill, prerequisites) {
        if (!skill_is_known(pupil, *skill)) {
            buffer_add(phrases_next(missing), translate(as_skill(*skill)->name));
        }
    }
}

// Appends the level that will bring so many more points, if it is not far off.
static void add_when_earned(const World *world, const Entity *character, const char *type,
                            int64_t wanted, Buffer *out) {
    enum { MOST_AHEAD = 10 };
    const SkillLists skill_lists = skill_lists_for(world, character);
    const int32_t now = being_stat(world, character, STAT_LEVEL);
    const int64_t goal = skill_lists_earned(&skill_lists, type, now) + wanted;
    const int32_t last = MIN(now + MOST_AHEAD, world->content->rules->max_level);
    for (int32_t level = now + 1; level <= last; level++) {
        if (skill_lists_earned(&skill_lists, type, level) >= goal) {
            sentence_add(out, " (at level $1)", level);
            return;
        }
    }
}

bool learning_add_missing(const World *world, const Entity *character, const SkillOffer *offer,
                          Buffer *out) {
    Phrases missing = {0};
    add_requirements(world, character, offer->skill, offer->level, &missing);
    const int32_t cost = as_skill(offer->skill)->cost;
    const int64_t short_by = cost - points_left(world, character, offer->point);
    if (cost > 0 && short_by > 0 && missing.count == 0) {
        Buffer *points = phrases_next(&missing);
        sentence_add(points, "$1 more $2 $1(point|points)", short_by, offer->point);
        add_when_earned(world, character, offer->point, short_by, points);
    }
    return phrases_finish(&missing, out);
}

static bool knows_skill(World *world, const Entity *being, const Definition *skill) {
    (void)world;
    return skill_is_known(being, skill);
}

const Learnable *learning_of(const Definition *subject) {
    static const Learnable skills = {definition_name, knows_skill,
                                     .learnt = N_("You have learnt $1!"),
                                     .needs = N_("To learn $1, you need $2."), .tag = ""};
    return subject->kind == KIND_SKILL ? &skills : subject->kind->learnable;
}

const char *learning_name(const Definition *subject) {
    return learning_of(subject)->name(subject);
}

bool learning_has(World *world, const Entity *being, const Definition *subject) {
    return learning_of(subject)->is_known(world, being, subject);
}

static void learn(World *world, Entity *character, const Definition *subject) {
    FEATURES_CALL(before_growth, world, character);
    character_set_known(world, character, subject, true);
    notify(character, learning_of(subject)->learnt, learning_name(subject));
    if (subject->kind == KIND_SKILL && skill_is_spell(subject)) {
        notify(character, "To use it, type: cast '$1'", translate(learning_name(subject)));
    }
    FEATURES_CALL(after_growth, world, character, subject);
}

// In a game with practice, a skill that can fail is learnt by degrees.
static bool is_practised(const World *world, const Definition *skill) {
    return world->content->rules->practice.gain &&
           (skill_has_effects(skill) || as_skill(skill)->blocks || as_skill(skill)->extra_blow);
}

bool learning_can_improve(const World *world, const Entity *character, const Definition *skill) {
    return !skill_is_known(character, skill) ||
           skill_proficiency(world, character, skill) < world->content->rules->practice.most;
}

static bool trains(const Definition *provider, const Entity *pupil) {
    const Thing *thing = as_thing(provider);
    const Definition *class = traits_race_or_class(pupil->holder->room.world, pupil, CHOSEN_CLASS);
    return thing->services & SERVICE_GUILDMASTER &&
           (thing->guild.count == 0 || (class && definition_is_any(class, thing->guild)));
}

static void practise(World *world, Entity *character, const Definition *skill, int32_t before) {
    const PracticeRules *rules = &world->content->rules->practice;
    const int32_t percent =
        MIN(before + being_evaluate(world, character, rules->gain, 1, 100), rules->most);
    skill_set_proficiency(world, character, skill, percent);
    notify(character,
           percent < rules->most
               ? N_("You practise $1, and now have it at $2%.")
               : N_("You practise $1, and now have it at $2%. Only use will teach you more."),
           as_skill(skill)->name, percent);
}

bool learning_buy(World *world, Entity *character, const SkillOffer *offer) {
    const Definition *skill = offer->skill;
    const bool known = skill_is_known(character, skill);
    Buffer missing = {0};
    if (!learning_can_improve(world, character, skill)) {
        return refuse(character, skill_proficiency(world, character, skill) < 100
                                     ? N_("Only use will teach you more of that.")
                                     : N_("You know that already."));
    }
    if (world->content->rules->practice.guildmasters &&
        !service_require(character, trains,
                         N_("You can only do that with a master of your guild."))) {
        return false;
    }
    if (learning_add_missing(world, character, offer, &missing)) {
        return refuse(character, learning_of(skill)->needs, learning_name(skill),
                      arg_taken(&missing));
    }
    character_spend_points(world, character, offer->point, as_skill(skill)->cost);
    if (!known) {
        learn(world, character, skill);
    }
    if (is_practised(world, skill)) {
        practise(world, character, skill, known ? skill_proficiency(world, character, skill) : 0);
    }
    return true;
}

bool learning_is_ready_for(World *world, const Entity *pupil, const Definition *subject,
                           int32_t level) {
    Phrases missing = {0};
    add_requirements(world, pupil, subject, level, &missing);
    const Learnable *learnable = learning_of(subject);
    if (learnable->add_requirements) {
        learnable->add_requirements(world, pupil, subject, &missing);
    }
    if (missing.count > 0) {
        return refuse(pupil, learnable->needs, learning_name(subject), &missing);
    }
    return true;
}

bool learning_take_lesson(World *world, Entity *character, const Entity *teacher,
                          const Lesson *lesson) {
    if (learning_has(world, character, lesson->subject)) {
        return refuse(character, "You know that already.");
    }
    if (!learning_is_ready_for(world, character, lesson->subject, lesson->level)) {
        return false;
    }
    const Money price = money_spendable(lesson->price);
    Transfer transfer = {.world = world, .actor = character, .rounds_change = true};
    transfer_take_money(&transfer, (Place){.holder = character}, &price);
    if (!transfer_finish(&transfer)) {
        return false;
    }
    message_to_room(character->holder,
                    &(Message){price.count > 0 ? N_("$n pay$(s) $N $m for a lesson.")
                                               : N_("$n take$(s) a lesson from $N."),
                               .actor = character, .target = teacher, .money = &price});
    learn(world, character, lesson->subject);
    return true;
}

void learning_grant(World *world, Entity *being, const Definition *subject) {
    if (is_character(being) && !learning_has(world, being, subject) &&
        learning_is_ready_for(world, being, subject, 0)) {
        learn(world, being, subject);
    }
}

bool learning_become(World *world, Entity *character, const Definition *chosen) {
    const Character *state = character->being.character;
    const char *kind = chosen->kind->name;
    if (definition_exists(
            state->race_and_class[chosen->kind == KIND_RACE ? CHOSEN_RACE : CHOSEN_CLASS])) {
        return refuse(character, "You have chosen your $1 already.", kind);
    }
    if (state->spent) {
        return refuse(character, "You have spent points, so your $1 is settled.", kind);
    }
    character_set_race_or_class(world, character, chosen);
    notify(character, "Your $1 is now $2. See 'skills'.", kind, as_race_or_class(chosen)->name);
    return true;
}
