#include "tutorial.h"

#include "features/combat/corpse.h"
#include "features/quests/progress.h"
#include "fields.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"

#include <string.h>

// A player is stuck once their dithering comes to this. Each command, each word that is none, and
// each watch adds to it.
enum { STUCK = 18, PER_COMMAND = 1, PER_MISTAKE = 4, PER_WATCH = 4 };

static const StateField progress_fields[] = {
    {MEMBER(TutorialProgress, in_tutorial), .type = STATE_FLAG},
    {MEMBER(TutorialProgress, passed), .type = STATE_JSON},
    {MEMBER(TutorialProgress, hinted), .type = STATE_JSON},
};

const Component tutorial_component = {ENTITY_CHARACTER,
                                      STATE_TABLE(TutorialProgress, progress_fields)};

static TutorialProgress *change(World *world, Entity *character) {
    return component_change(world, character, &tutorial_component);
}

static TutorialProgress *progress_use(Entity *character) {
    return component_use(character, &tutorial_component);
}

static const Tutorial *tutorial_of(const World *world) {
    static const Tutorial none = {.farewell = ""};
    const Definition *start = world_start_room(world);
    EACH_IN (tutorial, content_all(world->content, KIND_TUTORIAL)) {
        if (start && (*tutorial)->area == start->area) {
            return as_tutorial(*tutorial);
        }
    }
    return &none;
}

// NULL for one who is not in the tutorial, or has passed them all.
static const Exercise *exercise_of(const World *world, const Entity *character) {
    if (tutorial_progress(character)->in_tutorial) {
        EACH (exercise, tutorial_of(world)->exercises) {
            if (!json_object_get(tutorial_progress(character)->passed, exercise->key)) {
                return exercise;
            }
        }
    }
    return NULL;
}

void tutorial_show(const World *world, const Entity *character) {
    const Exercise *exercise = exercise_of(world, character);
    if (exercise) {
        const Tutorial *tutorial = tutorial_of(world);
        notify(character, "\n{green}Tutorial, step $1 of $2:{/} $3",
               exercise - tutorial->exercises.at + 1, tutorial->exercises.count, exercise->text);
    }
}

static void set_going(World *world, Entity *character, bool going) {
    TutorialProgress *progress = change(world, character);
    progress->in_tutorial = going;
    progress->idle_steps = 0;
}

bool tutorial_begin(World *world, Entity *character) {
    const Tutorial *tutorial = tutorial_of(world);
    Preferences preferences = character->being.character->preferences;
    preferences.toggles[TOGGLE_HINTS] = tutorial->hints.count > 0;
    character_set_preferences(world, character, &preferences);
    set_going(world, character, tutorial->exercises.count > 0);
    return tutorial_progress(character)->in_tutorial;
}

void tutorial_set_going(World *world, Entity *character, bool going) {
    set_going(world, character, going);
    if (!going) {
        notify(character, "The tutorial is put away. 'tutorial' takes it up again, and 'hint' "
                          "suggests what to do.");
    } else if (exercise_of(world, character)) {
        tutorial_show(world, character);
    } else {
        set_going(world, character, false);
        notify(character,
               tutorial_of(world)->exercises.count > 0
                   ? N_("You have finished the tutorial; 'hint' suggests what to do next.")
                   : N_("This game has no tutorial; try 'help'."));
    }
}

static bool has_item(const Entity *holder, const Definition *wanted) {
    EACH_ITEM (item, holder) {
        if (definition_is(item->definition, wanted)) {
            return true;
        }
    }
    return false;
}

static bool is_proved(const Entity *character, const Exercise *exercise, const char *command) {
    switch (exercise->which) {
    case PROOF_COMMAND:
        return strcmp(command, exercise->command) == 0;
    case PROOF_ROOM:
        return character->holder->definition == exercise->subject;
    case PROOF_ITEM:
        return has_item(character, exercise->subject);
    default: {
        const QuestProgress entry = quest_progress(character, exercise->subject);
        return entry.completions > 0 || (entry.active && exercise->which == PROOF_BEGUN);
    }
    }
}

// Passes the exercises up to one, and then those that there is no more need of.
static void pass(World *world, Entity *character, const Exercise *last) {
    const Tutorial *tutorial = tutorial_of(world);
    EACH (exercise, tutorial->exercises) {
        if (exercise <= last || (exercise == last + 1 && is_proved(character, ++last, ""))) {
            state_set_member(&change(world, character)->passed, exercise->key, json_true());
        } else {
            break;
        }
    }
    const bool more = exercise_of(world, character);
    set_going(world, character, more);
    if (more) {
        tutorial_show(world, character);
    } else {
        notify(character, "\n{green}The tutorial is done.{/} $1", tutorial->farewell);
    }
}

void tutorial_skip_exercise(World *world, Entity *character) {
    const Exercise *exercise = exercise_of(world, character);
    if (exercise) {
        pass(world, character, exercise);
    }
}

static void give_hint(const Entity *character, const char *text) {
    notify(character, "{green}Hint:{/} $1", text);
}

static void help_with(const Entity *character, const Exercise *exercise) {
    give_hint(character, *exercise->hint ? exercise->hint : exercise->text);
    notify(character, "'tutorial next' passes over this step, and 'tutorial skip' all of them.");
}

static void review(World *world, Entity *character, const char *command, int32_t idle_steps) {
    const Exercise *current = exercise_of(world, character);
    const Exercise *proved = NULL;
    if (!current) {
        return;
    }
    EACH (exercise, tutorial_of(world)->exercises) {
        const bool counts =
            exercise == current || (exercise > current && exercise->which >= PROOF_BEGUN);
        if (counts && is_proved(character, exercise, command)) {
            proved = exercise;
        }
    }
    int32_t *sum = &progress_use(character)->idle_steps;
    if (proved) {
        pass(world, character, proved);
    } else if (*sum < STUCK && !character->being.foe) {
        *sum += idle_steps;
        if (*sum >= STUCK) {
            help_with(character, current);
        }
    }
}

void tutorial_notice(World *world, Entity *character, const char *command) {
    review(world, character, command, *command ? PER_COMMAND : PER_MISTAKE);
}

static bool is_low(const World *world, const Entity *character, Vital vital) {
    const Gauge gauge = being_gauge(world, character, vital);
    return gauge.now < gauge.most / 3;
}

static bool is_triggered(const World *world, const Entity *character, HintTrigger trigger) {
    Entity **corpses = corpses_of(world, character);
    const bool bereft = corpses;
    arrfree(corpses);
    return trigger == HINT_HURT    ? is_low(world, character, VITAL_HP)
           : trigger == HINT_TIRED ? is_low(world, character, VITAL_MV)
           : trigger == HINT_DARK
               ? !traits_can_see(character) && !traits_have(character, TRAIT_BLIND)
           : trigger == HINT_BEREFT ? bereft
                                    : true;
}

static bool is_outgrown(const World *world, const Entity *character, const Hint *hint) {
    const QuestProgress entry =
        hint->until ? quest_progress(character, hint->until) : (QuestProgress){0};
    return entry.active || entry.completions > 0 ||
           (hint->unvisited && chart_has(world, character, hint->unvisited));
}

static bool is_due(const World *world, const Entity *character, const Hint *hint) {
    return (!hint->after || quest_progress(character, hint->after).completions > 0) &&
           (!hint->during || quest_progress(character, hint->during).active) &&
           !is_outgrown(world, character, hint);
}

// Gives the first that suits and that they have not had; or if `again`, the next that they have.
static bool offer_hint(World *world, Entity *character, bool again, bool only_triggered) {
    const Tutorial *tutorial = tutorial_of(world);
    size_t *last = &progress_use(character)->last_hint;
    for (size_t i = 0; i < tutorial->hints.count; i++) {
        const size_t place = (again ? *last + 1 + i : i) % tutorial->hints.count;
        const Hint *hint = &tutorial->hints.at[place];
        if ((json_object_get(tutorial_progress(character)->hinted, hint->key) != NULL) == again &&
            (hint->trigger != HINT_ANY || !only_triggered) && is_due(world, character, hint) &&
            being_evaluate(world, character, hint->condition, -1, 1) != 0 &&
            is_triggered(world, character, hint->trigger)) {
            state_set_member(&change(world, character)->hinted, hint->key, json_true());
            give_hint(character, hint->text);
            *last = place;
            return true;
        }
    }
    return false;
}

void tutorial_watch(World *world, Entity *character) {
    if (!character->being.character->listener) {
        return;
    }
    review(world, character, "", PER_WATCH);
    if (character_prefers(character, TOGGLE_HINTS) && !character->being.foe) {
        offer_hint(world, character, false, exercise_of(world, character));
    }
}

void tutorial_hint(World *world, Entity *character) {
    const Exercise *exercise = exercise_of(world, character);
    if (offer_hint(world, character, false, true) || offer_hint(world, character, true, true)) {
        return;
    }
    if (exercise) {
        progress_use(character)->idle_steps = STUCK;
        help_with(character, exercise);
    } else if (!offer_hint(world, character, false, false) &&
               !offer_hint(world, character, true, false)) {
        notify(character, "There is no hint for you. Try 'journal', 'recipes' and 'areas'.");
    }
}
