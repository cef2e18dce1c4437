// Dungeons, which are generated or drawn, and of which each party has its own instance.
// docs/dungeons.md has the rules.
#include "commands/build/editor.h"
#include "dungeon.h"

EDITOR(dedit, KIND_DUNGEON, N_("Edit a dungeon."));

extern const Command command_dedit, command_preview, command_delve, command_instances;
extern const KindCheck dungeon_checks[];
extern ContentCheck *const dungeon_whole_checks[];

const Feature dungeons_feature = {
    .name = "dungeons",
    .kinds = LIST_OF(KindInfo, &map_kind, &theme_kind, &dungeon_kind),
    .extensions = LIST_OF(Extension, &dungeon_exit_extension, &dungeon_rules_extension),
    .entity_types = LIST_OF(const EntityType, &entity_type_dungeon),
    .components = LIST_OF(const Component, &dungeon_component),
    .commands = LIST_OF(const Command, &command_dedit, &command_preview, &command_delve,
                        &command_instances),
    .checks = dungeon_checks,
    .whole_checks = dungeon_whole_checks,
    .started = dungeons_resume,
    .content_changed = dungeons_refresh,
    .enter = dungeon_enter,
    .room_approached = dungeon_approach,
};
