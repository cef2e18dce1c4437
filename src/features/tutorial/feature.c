// The tutorial for newcomers, and hints for those who are stuck. The tutorial is that of the area
// where characters begin. Progress is the set of exercises passed, by name, so a builder can add
// and reorder them under a player.
#include "features/feature.h"

#include "base/text.h"
#include "commands/build/session.h"
#include "features/combat/corpse.h"
#include "features/quests/progress.h"
#include "fields.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/beings/chart.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"

#include <string.h>

// A player is stuck once their `stuck_score` reaches STUCK. Each command, each word that is no
// command, and each tick adds to it.
enum { STUCK = 18, PER_COMMAND = 1, PER_MISTAKE = 4, PER_TICK = 4 };

typedef struct TutorialProgress {
    bool in_tutorial;
    json_t *passed; // objects, by the names of exercises and of hints; or NULL
    json_t *hinted;

    // These are not stored.
    size_t last_hint;    // the index of the hint that was last given
    int32_t stuck_score; // on the current exercise
} TutorialProgress;

static const StateField progress_fields[] = {
    {MEMBER(TutorialProgress, in_tutorial), .type = STATE_FLAG},
    {MEMBER(TutorialProgress, passed), .type = STATE_JSON},
    {MEMBER(TutorialProgress, hinted), .type = STATE_JSON},
};

static const Component tutorial_component = {ENTITY_CHARACTER,
                                             STATE_TABLE(TutorialProgress, progress_fields)};

static TutorialProgress *change_progress(World *world, Entity *character) {
    return component_change(world, character, &tutorial_component);
}

static const TutorialProgress *progress_of(const Entity *character) {
    return component_of(character, &tutorial_component);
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

// Returns the first exercise that a character has not passed; NULL if there is none, or they are
// not in the tutorial.
static const Exercise *current_exercise(const World *world, const Entity *character) {
    if (progress_of(character)->in_tutorial) {
        EACH (exercise, tutorial_of(world)->exercises) {
            if (!json_object_get(progress_of(character)->passed, exercise->key)) {
                return exercise;
            }
        }
    }
    return NULL;
}

static void show_exercise(World *world, Entity *character) {
    const Exercise *exercise = current_exercise(world, character);
    if (exercise) {
        const Tutorial *tutorial = tutorial_of(world);
        notify(character, "\n{green}Tutorial, step $1 of $2:{/} $3",
               exercise - tutorial->exercises.at + 1, tutorial->exercises.count, exercise->text);
    }
}

static void set_active(World *world, Entity *character, bool active) {
    TutorialProgress *progress = change_progress(world, character);
    progress->in_tutorial = active;
    progress->stuck_score = 0;
}

static bool guide_newcomer(World *world, Entity *character) {
    const Tutorial *tutorial = tutorial_of(world);
    Preferences preferences = character->being.character->preferences;
    preferences.toggles[TOGGLE_HINTS] = tutorial->hints.count > 0;
    character_set_preferences(world, character, &preferences);
    set_active(world, character, tutorial->exercises.count > 0);
    return progress_of(character)->in_tutorial;
}

static bool has_item(const Entity *holder, const Definition *wanted) {
    EACH_ITEM (item, holder) {
        if (definition_is(item->definition, wanted)) {
            return true;
        }
    }
    return false;
}

static bool has_begun(const Entity *character, const Definition *quest) {
    const QuestProgress entry = quest_progress(character, quest);
    return entry.active || entry.completions > 0;
}

static bool is_met(const Entity *character, const Exercise *exercise, const char *command) {
    switch (exercise->which) {
    case EXERCISE_COMMAND:
        return strcmp(command, exercise->command) == 0;
    case EXERCISE_ROOM:
        return character->holder->definition == exercise->subject;
    case EXERCISE_ITEM:
        return has_item(character, exercise->subject);
    case EXERCISE_BEGUN:
        return has_begun(character, exercise->subject);
    default:
        return quest_progress(character, exercise->subject).completions > 0;
    }
}

// Passes the exercises up to `last`, and those after it that are met already.
static void pass_exercises(World *world, Entity *character, const Exercise *last) {
    const Tutorial *tutorial = tutorial_of(world);
    EACH (exercise, tutorial->exercises) {
        if (exercise > last && !is_met(character, exercise, "")) {
            break;
        }
        state_set_member(&change_progress(world, character)->passed, exercise->key, json_true());
    }
    const bool more = current_exercise(world, character);
    set_active(world, character, more);
    if (more) {
        show_exercise(world, character);
    } else {
        notify(character, "\n{green}The tutorial is done.{/} $1", tutorial->farewell);
    }
}

static void give_hint(const Entity *character, const char *text) {
    notify(character, "{green}Hint:{/} $1", text);
}

static void explain_exercise(const Entity *character, const Exercise *exercise) {
    give_hint(character, *exercise->hint ? exercise->hint : exercise->text);
    notify(character, "'tutorial next' passes over this step, and 'tutorial skip' all of them.");
}

// Passes the current exercise if it is met, or a later one that is about a quest. Otherwise adds
// `points` to the stuck score.
static void check_progress(World *world, Entity *character, const char *command, int32_t points) {
    const Exercise *current = current_exercise(world, character);
    const Exercise *met = NULL;
    if (!current) {
        return;
    }
    EACH (exercise, tutorial_of(world)->exercises) {
        const bool counts =
            exercise == current || (exercise > current && exercise->which >= EXERCISE_BEGUN);
        if (counts && is_met(character, exercise, command)) {
            met = exercise;
        }
    }
    TutorialProgress *progress = component_use(character, &tutorial_component);
    if (met) {
        pass_exercises(world, character, met);
    } else if (progress->stuck_score < STUCK && !character->being.foe) {
        progress->stuck_score += points;
        if (progress->stuck_score >= STUCK) {
            explain_exercise(character, current);
        }
    }
}

// The tutorial and the hints wait while a builder is at work.
static bool is_editing(World *world, const Entity *character) {
    return character->being.character->editor.writing || editor_subject(world, character);
}

static void notice_command(World *world, Entity *character, const char *command) {
    if (!is_editing(world, character)) {
        check_progress(world, character, command, *command ? PER_COMMAND : PER_MISTAKE);
    }
}

static bool is_triggered(const World *world, const Entity *character, HintTrigger trigger) {
    if (trigger == HINT_HURT || trigger == HINT_TIRED) {
        const Gauge gauge =
            being_gauge(world, character, trigger == HINT_HURT ? VITAL_HP : VITAL_MV);
        return gauge.now < gauge.most / 3;
    }
    if (trigger == HINT_DARK) {
        return !can_see(character, character->holder) && !traits_have(character, TRAIT_BLIND);
    }
    Entity **corpses = corpses_of(world, character);
    const bool has_corpse = corpses;
    arrfree(corpses);
    return trigger == HINT_ANY || has_corpse;
}

static bool is_due(const World *world, const Entity *character, const Hint *hint) {
    return (!hint->after || quest_progress(character, hint->after).completions > 0) &&
           (!hint->during || quest_progress(character, hint->during).active) &&
           (!hint->until || !has_begun(character, hint->until)) &&
           (!hint->unvisited || !chart_has(world, character, hint->unvisited));
}

// Gives the first suitable hint that the character has not had; or if `again`, the next that they
// have had. With `only_triggered`, a hint for anyone is passed over. False if there is none.
static bool offer_hint(World *world, Entity *character, bool again, bool only_triggered) {
    const Tutorial *tutorial = tutorial_of(world);
    TutorialProgress *progress = component_use(character, &tutorial_component);
    for (size_t i = 0; i < tutorial->hints.count; i++) {
        const size_t place = (again ? progress->last_hint + 1 + i : i) % tutorial->hints.count;
        const Hint *hint = &tutorial->hints.at[place];
        if ((json_object_get(progress->hinted, hint->key) != NULL) == again &&
            (hint->trigger != HINT_ANY || !only_triggered) && is_due(world, character, hint) &&
            being_evaluate(world, character, hint->condition, -1, 1) != 0 &&
            is_triggered(world, character, hint->trigger)) {
            state_set_member(&change_progress(world, character)->hinted, hint->key, json_true());
            give_hint(character, hint->text);
            progress->last_hint = place;
            return true;
        }
    }
    return false;
}

static void character_tick(World *world, Entity *character) {
    if (!character->being.character->listener || is_editing(world, character)) {
        return;
    }
    check_progress(world, character, "", PER_TICK);
    if (character_prefers(character, TOGGLE_HINTS) && !character->being.foe) {
        offer_hint(world, character, false, current_exercise(world, character));
    }
}

static void resume_tutorial(World *world, Entity *character) {
    set_active(world, character, true);
    if (current_exercise(world, character)) {
        show_exercise(world, character);
    } else {
        set_active(world, character, false);
        notify(character,
               tutorial_of(world)->exercises.count > 0
                   ? N_("You have finished the tutorial; 'hint' suggests what to do next.")
                   : N_("This game has no tutorial; try 'help'."));
    }
}

static void tutorial(const Call *call) {
    enum { NEXT, SKIP, OFF, ON };
    static const char *const verbs[] = {TYPED_("next"), TYPED_("skip"), TYPED_("off"), TYPED_("on"),
                                        NULL};
    const int verb = *call->argument ? word_index(verbs, call->argument) : ON;
    if (verb < 0) {
        command_show_usage(call);
    } else if (verb == SKIP || verb == OFF) {
        set_active(call->world, call->actor, false);
        notify(call->actor, "The tutorial is put away. 'tutorial' takes it up again, and 'hint' "
                            "suggests what to do.");
    } else if (verb == ON || !progress_of(call->actor)->in_tutorial) {
        resume_tutorial(call->world, call->actor);
    } else if (current_exercise(call->world, call->actor)) {
        pass_exercises(call->world, call->actor, current_exercise(call->world, call->actor));
    }
}

static const Command command_tutorial = {
    .name = "tutorial",
    .usage = "[next | skip]",
    .summary = N_("Read your step of the tutorial again, pass over it, or put the tutorial away."),
    .run = tutorial,
    .while_asleep = true,
};

static void hint(const Call *call) {
    World *world = call->world;
    Entity *character = call->actor;
    const Exercise *exercise = current_exercise(world, character);
    if (offer_hint(world, character, false, true) || offer_hint(world, character, true, true)) {
        return;
    }
    if (exercise) {
        TutorialProgress *progress = component_use(character, &tutorial_component);
        progress->stuck_score = STUCK;
        explain_exercise(character, exercise);
    } else if (!offer_hint(world, character, false, false) &&
               !offer_hint(world, character, true, false)) {
        notify(character, "There is no hint for you. Try 'journal', 'recipes' and 'areas'.");
    }
}

static const Command command_hint = {
    .name = "hint",
    .summary = N_("Get advice on what to do next."),
    .run = hint,
    .while_asleep = true,
};

static void check_tutorial(const Content *content, const Definition *tutorial, Findings *findings) {
    EACH (exercise, as_tutorial(tutorial)->exercises) {
        const Command *command = exercise->which == EXERCISE_COMMAND
                                     ? command_named(exercise->command, ROLE_PLAYER)
                                     : NULL;
        if (exercise->which == EXERCISE_COMMAND &&
            !(command ? strcmp(command->name, exercise->command) == 0
                      : verb_named(content, exercise->command) != NULL)) {
            findings_report(
                findings, SEVERITY_WARNING, tutorial, "exercises",
                "'%s' cannot be passed, as '%s' is not the full name of a player's command",
                exercise->key, exercise->command);
        }
    }
}

const Feature tutorial_feature = {
    .name = "tutorial",
    .kinds = LIST_OF(KindInfo, &tutorial_kind),
    .components = LIST_OF(const Component, &tutorial_component),
    .commands = LIST_OF(const Command, &command_tutorial, &command_hint),
    .checks = (const KindCheck[]){{KIND_TUTORIAL, check_tutorial}, {0}},
    .guide_newcomer = guide_newcomer,
    .greet = show_exercise,
    .character_tick = character_tick,
    .command_done = notice_command,
};
