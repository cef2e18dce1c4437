#include "mastery.h"

#include "commands/naming/fit.h"
#include "content/kinds/shapes.h"
#include "content/kinds/skill.h"
#include "features/feature.h"
#include "recipe.h"
#include "rules/beings/skill.h"
#include "rules/items/confirm.h"
#include "rules/rooms/draft.h"
#include "world/beings/character.h"

#include <math.h>
#include <sys/param.h>

enum { POINT = 1000 };

static const StateField mastery_fields[] = {
    {MEMBER(Mastery, craft), STATE_DEFINITION, .kind = KIND_SKILL},
    {MEMBER(Mastery, thousandths), .type = STATE_INT32},
};

static const StateField made_fields[] = {
    {MEMBER(Made, recipe), STATE_DEFINITION, .kind = KIND_RECIPE},
    {MEMBER(Made, repeats), STATE_INT32, .optional = true},
};

static const StateField maker_fields[] = {
    {MEMBER(Maker, masteries), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(Mastery, mastery_fields)},
    {MEMBER(Maker, made), STATE_ROW, STATE_ARRAY, .row = STATE_TABLE_AT(Made, made_fields)},
    {MEMBER(Maker, busy_until), .type = STATE_INT64},
};

const Component maker_component = {ENTITY_CHARACTER, STATE_TABLE(Maker, maker_fields)};

static Mastery *find_mastery(const Entity *being, const Definition *craft) {
    EACH_IN (mastery, as_maker(being)->masteries) {
        if (mastery->craft == craft) {
            return mastery;
        }
    }
    return NULL;
}

int32_t mastery_of(const Entity *being, const Definition *craft) {
    const Mastery *mastery = find_mastery(being, craft);
    return mastery ? mastery->thousandths / POINT : 0;
}

void mastery_set_variables(const Entity *being, const Definition *skill, Variables *variables) {
    variables->values[VARIABLE_MASTERY] = mastery_of(being, skill);
}

// Only whole points count towards the total, so that it is the sum of the numbers that are shown.
static int32_t total_of(const Entity *character) {
    int32_t total = 0;
    EACH_IN (mastery, as_maker(character)->masteries) {
        total += definition_exists(mastery->craft) ? mastery->thousandths / POINT : 0;
    }
    return total;
}

void mastery_gain(World *world, Entity *character, const Definition *craft, double points) {
    const CraftRules *rules = craft_rules(world->content);
    const int32_t before = mastery_of(character, craft);
    const int32_t room = rules->total_mastery - total_of(character);
    const int32_t most = MIN(rules->most_mastery, before + room);
    if (points * POINT < 1 || before >= most || character->being.character->in_draft) {
        return;
    }
    Maker *maker = component_change(world, character, &maker_component);
    if (!find_mastery(character, craft)) {
        arrput(maker->masteries, ((Mastery){craft, 0}));
    }
    Mastery *mastery = find_mastery(character, craft);
    const int32_t after = (int32_t)fmin(mastery->thousandths + round(points * POINT), most * POINT);
    if (after / POINT == before) {
        mastery->thousandths = after;
        return;
    }
    FEATURES_CALL(before_growth, world, character);
    mastery->thousandths = after;
    notify(character, "Your mastery of $1 is now $2.", as_skill(craft)->name, after / POINT);
    if (after / POINT == before + room) {
        notify(character, "That is all the mastery that one person can hold; see 'mastery'.");
    }
    FEATURES_CALL(after_growth, world, character, NULL);
}

static Made *find_made(const Entity *being, const Definition *recipe) {
    EACH_IN (made, as_maker(being)->made) {
        if (made->recipe == recipe) {
            return made;
        }
    }
    return NULL;
}

int32_t maker_times_made(const Entity *being, const Definition *recipe) {
    const Made *made = find_made(being, recipe);
    return made ? made->repeats + 1 : 0;
}

void maker_note_made(World *world, Entity *character, const Definition *recipe, size_t times) {
    if (character->being.character->in_draft) {
        return;
    }
    const int32_t total = MIN(maker_times_made(character, recipe) + (int32_t)times, MILLION);
    Maker *maker = component_change(world, character, &maker_component);
    if (!find_made(character, recipe)) {
        arrput(maker->made, ((Made){.recipe = recipe}));
    }
    find_made(character, recipe)->repeats = total - 1;
}

void mastery_add_profile(const Entity *character, Buffer *out) {
    Phrases crafts = {0};
    EACH_IN (mastery, as_maker(character)->masteries) {
        if (definition_exists(mastery->craft) && mastery->thousandths >= POINT) {
            sentence_add(phrases_next(&crafts), "$1 $2", as_skill(mastery->craft)->name,
                         mastery->thousandths / POINT);
        }
    }
    if (crafts.count > 0) {
        sentence_add(out, "Mastery: $1.\n", &crafts);
    }
}

// Returns the category that more mastery of a craft would open first, or NULL.
static const Category *next_locked_category(const Call *call, const Definition *craft) {
    const Category *next = NULL;
    EACH_IN (each, content_all(call->world->content, KIND_CATEGORY)) {
        const Category *category = as_category(*each);
        if (category->skill == craft && !category->sealed && !draft_hides(call->actor, *each) &&
            category->mastery > mastery_of(call->actor, craft) &&
            (!next || category->mastery < next->mastery)) {
            next = category;
        }
    }
    return next;
}

static void list_masteries(const Call *call) {
    const CraftRules *rules = craft_rules(call->world->content);
    Buffer screen = {0};
    EACH_IN (craft, content_all(call->world->content, KIND_SKILL)) {
        if (skill_is_craft(*craft) &&
            (skill_is_known(call->actor, *craft) || mastery_of(call->actor, *craft) > 0)) {
            const Category *next = next_locked_category(call, *craft);
            sentence_add(&screen,
                         next ? N_("  $1: $2 of $3. At $4, it opens $5.\n")
                              : N_("  $1: $2 of $3.\n"),
                         arg_capital(as_skill(*craft)->name), mastery_of(call->actor, *craft),
                         rules->most_mastery, next ? next->mastery : 0, next ? next->name : "");
        }
    }
    sentence_add(&screen,
                 "In all you have $1 of the $2 that one person can. It comes from making a thing "
                 "for the first time, and from hard recipes.",
                 total_of(call->actor), rules->total_mastery);
    notify_screen(call->actor, &screen);
}

// The list of what has been made is kept, so that no recipe earns mastery as a first making again.
static void abandon(World *world, Entity *character, const Definition *craft) {
    Maker *maker = component_change(world, character, &maker_component);
    arrdel(maker->masteries, (size_t)(find_mastery(character, craft) - maker->masteries));

    notify(character, "You give up your mastery of $1. You still know the craft.",
           as_skill(craft)->name);
}

static void ask_to_abandon(const Call *call, const char *words) {
    const Definition *craft = NULL;
    EACH_IN (mastery, as_maker(call->actor)->masteries) {
        const Skill *skill = as_skill(mastery->craft);
        if (translation_equals(skill->name, words) || word_means(words, skill->verb)) {
            craft = mastery->craft;
        }
    }
    if (!craft) {
        notify(call->actor, "Name in full a craft that you have some mastery of.");
    } else if (confirm_loss_of(
                   call->actor,
                   N_("All of that mastery would be lost, with the recipes that it opens."),
                   call->actor)) {
        abandon(call->world, call->actor, craft);
    }
}

static void mastery(const Call *call) {
    static const char *const verbs[] = {TYPED_("abandon"), TYPED_("forget"), TYPED_("drop"), NULL};
    const char *rest = NULL;
    if (command_take_verb(call, verbs, &rest) >= 0) {
        ask_to_abandon(call, rest);
    } else {
        list_masteries(call);
    }
}

const Command command_mastery = {
    .name = "mastery",
    .usage = "[abandon CRAFT]",
    .summary =
        N_("See how far you have mastered each craft, or give one up to make room for another."),
    .run = mastery,
    .while_asleep = true,
};

static void run_mastery(const Effect *effect, const EffectContext *context) {
    if (is_character(context->target)) {
        mastery_gain(context->world, context->target, effect->subject, effect->count);
    }
}

const EffectType effect_mastery = {
    {"mastery", offsetof(Effect, subject), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help = N_("Gives `count` points of mastery of a craft.")},
    .run = run_mastery,
    .label = N_("adds to one's mastery of $1"),
};
