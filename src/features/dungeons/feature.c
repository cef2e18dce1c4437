// Dungeons, which are generated or drawn, and of which each party has its own instance.
// docs/dungeons.md has the rules.
#include "checks.h"
#include "commands/build/editor.h"
#include "dungeon.h"
#include "instance.h"

EDITOR(dedit, KIND_DUNGEON, N_("Edit a dungeon."));

extern const Command command_dedit, command_preview, command_delve, command_instances;

const Feature dungeons_feature = {
    .name = "dungeons",
    .kinds = LIST_OF(KindInfo, &map_kind, &theme_kind, &dungeon_kind),
    .extensions = LIST_OF(Extension, &dungeon_exit_extension, &dungeon_rules_extension),
    .entity_types = LIST_OF(const EntityType, &entity_type_dungeon),
    .components = LIST_OF(const Component, &dungeon_component),
    .commands = LIST_OF(const Command, &command_dedit, &command_preview, &command_delve,
                        &command_instances),
    .checks = (const KindCheck[]){{KIND_MAP, check_map},
                                  {KIND_THEME, check_theme},
                                  {KIND_DUNGEON, check_dungeon},
                                  {KIND_DUNGEON, check_stock_totals},
                                  {0}},
    .whole_checks = LIST_OF(ContentCheck, check_looks),
    .started = dungeons_resume,
    .content_changed = dungeons_settle,
    .enter = dungeon_enter,
    .room_approached = dungeon_approach,
};
