// Traps in rooms, and searching for them.
#include "features/feature.h"
#include "trap.h"

static void search(const Call *call) {
    trap_search(call->world, call->actor);
}

static const Command command_search = {
    .name = "search",
    .summary = N_("Look for traps just beyond the open exits, and make safe those that you find."),
    .run = search,
    .peaceful = true,
};

const Feature traps_feature = {
    .name = "traps",
    .extensions = LIST_OF(Extension, &room_trap_extension, &search_rules_extension),
    .components = LIST_OF(const Component, &sprung_component),
    .commands = LIST_OF(const Command, &command_search),
    .walked_in = trap_meet,
};
