// Dungeons, which are generated or drawn, and of which each party has its own instance. This file
// has the builders' commands for them; docs/dungeons.md has the rules.
#include "base/text.h"
#include "commands/build/editor.h"
#include "commands/build/session.h"
#include "commands/staff/subject.h"
#include "dungeon.h"
#include "rules/rooms/movement.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/perception.h"

#include <string.h>

// Returns the dungeon that the actor is editing, or else the one that they are in; or NULL.
static const Definition *default_dungeon(const Call *call) {
    const Definition *open = editor_subject(call->world, call->actor);
    if (open && open->kind == KIND_DUNGEON) {
        return open;
    }
    const Instance *here = call->actor->holder->definition->instance;
    return here ? here->entity->definition : NULL;
}

// Reads "[ID] [seed N]". Returns NULL, and the actor is told, if that gives no dungeon.
static const Definition *take_dungeon(const Call *call, int64_t *seed) {
    const char *rest = call->argument;
    const bool named = *rest && !text_starts_with(rest, "seed ");
    const Definition *dungeon = named ? editor_find(call, KIND_DUNGEON, call_next_word(call, &rest))
                                      : default_dungeon(call);
    if (text_starts_with(rest, "seed ")) {
        rest += strlen("seed ");
    }
    *seed = dungeon && as_dungeon(dungeon)->seed ? as_dungeon(dungeon)->seed
                                                 : random_between(&call->world->random, 1, 999999);
    if ((!dungeon && !named) || (dungeon && *rest && !text_to_integer(rest, seed))) {
        command_show_usage(call);
        return NULL;
    }
    return dungeon;
}

static void preview(const Call *call) {
    int64_t seed = 0;
    const Definition *dungeon = take_dungeon(call, &seed);
    if (!dungeon) {
        return;
    }
    Layout layout = layout_make(as_dungeon(dungeon), seed, NULL);
    Buffer screen = {0};
    sentence_add(&screen, "$1, with seed $2\n", as_dungeon(dungeon)->name, seed);
    layout_describe(&layout, !character_prefers(call->actor, TOGGLE_SCREEN_READER), &screen);
    notify_screen(call->actor, &screen);
    layout_free(&layout);
}

static const Command command_preview = {
    .name = "preview",
    .usage = "[DUNGEON] [seed N]",
    .summary = N_("See a dungeon's floors as one seed lays them out."),
    .run = preview,
    .role = ROLE_BUILDER,
};

// Closes a dungeon's abandoned instances, or a builder's tries would use up all that are allowed.
static void close_abandoned(World *world, const Definition *dungeon) {
    for (size_t i = arrlenu(world->instances); i-- > 0;) {
        Instance *instance = world->instances[i];
        if (instance->entity->definition == dungeon && dungeon_is_abandoned(instance) &&
            dungeon_is_empty(instance)) {
            dungeon_close(world, instance);
        }
    }
}

static void delve(const Call *call) {
    int64_t seed = 0;
    const Definition *dungeon = take_dungeon(call, &seed);
    const Definition *start =
        dungeon ? dungeon_enter_new(call->world, call->actor, dungeon, seed) : NULL;
    if (start) {
        notify(call->actor, "You open $1 with seed $2. The way up leads back.\n\n",
               as_dungeon(dungeon)->name, seed);
        movement_teleport(call->world, call->actor, start);
        close_abandoned(call->world, dungeon);
    }
}

static const Command command_delve = {
    .name = "delve",
    .usage = "[DUNGEON] [seed N]",
    .summary = N_("Go into a new instance of a dungeon from here, with no need of an entrance."),
    .run = delve,
    .role = ROLE_BUILDER,
};

static void list_instances(const Call *call) {
    Buffer screen = {0};
    EACH_IN (each, call->world->instances) {
        const Entity *entity = (*each)->entity;
        Entity **occupants = dungeon_occupants(*each);
        sentence_add(&screen, "$1: $2 from $3, seed $4, $5 rooms made", entity->id,
                     entity->definition->key, entity->holder->definition->key,
                     dungeon_instance(*each)->layout.seed, arrlenu((*each)->rooms));
        EACH_IN (character, occupants) {
            if (can_know_of(call->actor, *character)) {
                buffer_printf(&screen, ", %s", entity_name(*character));
            }
        }
        buffer_add(&screen, ".\n");
        arrfree(occupants);
    }
    sentence_add(&screen, "Instances open: $1, of at most $2.", arrlenu(call->world->instances),
                 dungeon_rules(call->world->content)->max_instances);
    notify_screen(call->actor, &screen);
}

static bool may_close(const Call *call, const Instance *instance) {
    Entity **occupants = dungeon_occupants(instance);
    bool allowed = editor_may_edit(call, instance->entity->definition);
    EACH_IN (character, occupants) {
        allowed = allowed && subject_is_in_reach(call, *character, REACH_EQUAL);
    }
    arrfree(occupants);
    return allowed;
}

static void instances(const Call *call) {
    int64_t id = 0;
    if (!*call->argument) {
        list_instances(call);
    } else if (!text_starts_with(call->argument, "close ") ||
               !text_to_integer(text_skip_spaces(call->argument + sizeof "close"), &id)) {
        command_show_usage(call);
    } else {
        const Entity *entity = entity_find(call->world, (EntityId)id);
        if (!entity || entity->kind != &entity_type_dungeon) {
            notify(call->actor, "There is no instance $1.", id);
        } else if (may_close(call, entity->instance)) {
            dungeon_close(call->world, entity->instance);
            notify(call->actor, "Instance $1 is closed.", id);
        }
    }
}

static const Command command_instances = {
    .name = "instances",
    .usage = "[close NUMBER]",
    .summary = N_("List the open instances of dungeons, or close one now."),
    .run = instances,
    .role = ROLE_BUILDER,
};

EDITOR(dedit, KIND_DUNGEON, N_("Edit a dungeon."));

extern const KindCheck dungeon_checks[];
extern ContentCheck *const dungeon_whole_checks[];

// Translates a generated room's text. The hook for headings is used because it runs just before
// that text is looked up; nothing is appended.
static void translate_room(const World *world, const Entity *viewer, bool brief, Buffer *out) {
    (void)brief;
    (void)out;
    const Entity *room = viewer->holder;
    if (language_now && room_is_in_dungeon(room->definition)) {
        const Site site = dungeon_site(world, room->definition->instance);
        site_translate(&site, instance_spot(room->definition), entity_name(room),
                       entity_description(room));
    }
}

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
    .add_room_heading = translate_room,
};
