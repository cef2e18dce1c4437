// Workshops, which players rent off a street, furnish, and trade from. docs/workshops.md has the
// rules.
#include "features/feature.h"
#include "base/text.h"
#include "commands.h"
#include "commands/table.h"
#include "garden.h"
#include "guard.h"
#include "rent.h"
#include "world/beings/character.h"

static void add_room_lines(const Entity *room, Buffer *out) {
    if (workshop_of(room)) {
        bed_add_room_line(room, out);
    }
    if (street_is_open(room)) {
        sentence_add(out,
                     as_street(room)->to_let
                         ? N_("There are workshops here, to {bold}visit{/} or to {bold}rent{/}.\n")
                         : N_("There is a private door here: {bold}visit home{/}, or visit its "
                              "owner by name.\n"));
    }
}

// Takes "enter workshop" for `visit`.
static bool take_command(const Call *call) {
    const bool meant = call->command == &command_enter && is_character(call->actor) &&
                       !call->actor->being.foe && word_means(call->argument, "workshop") &&
                       street_is_open(call->actor->holder);
    if (meant) {
        street_visit(call, call->argument);
    }
    return meant;
}

// A character who logs in inside a workshop may have lost access to it while away.
static void greet(World *world, Entity *character) {
    const Entity *workshop = workshop_of(character->holder);
    if (workshop) {
        workshop_put_out(world, workshop, false);
    }
}

// A rename of the street changes where the way out leads.
static void content_changed(World *world) {
    Entity **characters = characters_in_game(world);
    EACH_IN (character, characters) {
        if (workshop_of((*character)->holder)) {
            instance_furnish(world, (*character)->holder->definition);
        }
    }
    arrfree(characters);
}

static void character_renamed(World *world, Entity *character, const char *former) {
    (void)former;
    EACH_IN (id, as_tenant(character)->workshops) {
        Entity *workshop = workshop_read(world, *id, NULL);
        if (workshop) {
            workshop_begin_change(world, workshop);
            workshop_set_tenant(world, workshop, character->id, entity_name(character));
            workshop_end_change(world, workshop);
        }
    }
}

static void deleting(World *world, Entity *character) {
    for (size_t i = arrlenu(as_tenant(character)->workshops); i-- > 0;) {
        Entity *workshop = workshop_read(world, as_tenant(character)->workshops[i], NULL);
        if (workshop) {
            workshop_close(world, workshop, N_("This was in $1."));
        }
    }
}

const Feature workshops_feature = {
    .name = "workshops",
    .extensions = LIST_OF(Extension, &street_extension, &bed_extension),
    .entity_types = LIST_OF(const EntityType, &entity_type_workshop),
    .components =
        LIST_OF(const Component, &workshop_component, &tenant_component, &plantings_component),
    .registers = LIST_OF(const Register, &streets_register, &addresses_register, &rents_register),
    .commands = LIST_OF(const Command, &command_rent, &command_visit, &command_workshop,
                        &command_plant, &command_harvest),
    .tick = rents_collect,
    .content_changed = content_changed,
    .greet = greet,
    .character_renamed = character_renamed,
    .deleting = deleting,
    .move_objection = guard_move_objection,
    .may_happen = guard_may_happen,
    .happened = guard_happened,
    .add_room_lines = add_room_lines,
    .add_item_uses = bed_add_uses,
    .take_command = take_command,
};
