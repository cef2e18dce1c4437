// The tutorial for newcomers, and hints for those who are stuck.
#include "features/feature.h"
#include "fields.h"
#include "tutorial.h"

static void check_tutorial(const Content *content, const Definition *tutorial, Findings *findings) {
    EACH (exercise, as_tutorial(tutorial)->exercises) {
        const Command *command =
            exercise->which == PROOF_COMMAND ? command_named(exercise->command, ROLE_PLAYER) : NULL;
        if (exercise->which == PROOF_COMMAND &&
            !(command ? strcmp(command->name, exercise->command) == 0
                      : verb_named(content, exercise->command) != NULL)) {
            findings_report(
                findings, SEVERITY_WARNING, tutorial, "exercises",
                "'%s' cannot be passed, as '%s' is not the full name of a player's command",
                exercise->key, exercise->command);
        }
    }
}

static void greet(World *world, Entity *character) {
    tutorial_show(world, character);
}

extern const Command command_tutorial, command_hint;

const Feature tutorial_feature = {
    .name = "tutorial",
    .kinds = LIST_OF(KindInfo, &tutorial_kind),
    .components = LIST_OF(const Component, &tutorial_component),
    .commands = LIST_OF(const Command, &command_tutorial, &command_hint),
    .checks = (const KindCheck[]){{KIND_TUTORIAL, check_tutorial}, {0}},
    .guide_newcomer = tutorial_begin,
    .greet = greet,
    .character_tick = tutorial_watch,
    .command_done = tutorial_notice,
};
