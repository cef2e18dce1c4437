// Pets, charmed followers and mounts. companion.h has the idea, and docs/services.md the rules.
#include "features/feature.h"
#include "companion.h"
#include "content/kinds/state.h"
#include "world/beings/being.h"
#include "world/perception.h"
#include "world/storage/component.h"

// Whether an owner is leaving by a way on which their pets can walk after them.
static const Component walking_component = {.table.size = sizeof(bool)};

static void stepping(World *world, Entity *mover, const Definition *room) {
    (void)world;
    if (arrlenu(mover->being.owned) > 0) {
        *(bool *)component_use(mover, &walking_component) =
            room->instance == mover->holder->definition->instance &&
            !(as_room(room)->flags & ROOM_DEATH) && !mover->being.foe;
    }
}

static void leaving(World *world, Entity *being) {
    if (arrlenu(being->being.owned) == 0) {
        return;
    }
    bool *walking = component_use(being, &walking_component);
    if (!*walking) {
        companions_stow(world, being, false);
    }
    *walking = false;
}

static void stow_all(World *world, Entity *character) {
    character->being.mount = 0;
    companions_stow(world, character, true);
}

static void add_being_tag(const World *world, const Entity *viewer, const Entity *being,
                          Buffer *out) {
    const Entity *master = being_master(world, being);
    const Entity *mount = being_mount(world, being);
    if (mount && can_see(viewer, mount)) {
        sentence_add(out, " (riding $1)", arg_name(mount));
    } else if (master && can_know_of(viewer, master)) {
        sentence_add(out, master == viewer ? N_(" (yours)") : N_(" (with $1)"), arg_name(master));
    }
}

typedef struct CharmCheck {
    const Definition *definition;
    Findings *findings;
} CharmCheck;

static void check_charm(const Effect *effect, void *context) {
    const CharmCheck *check = context;
    if (effect_type(effect) == &effect_charm && definition_exists(effect->subject) &&
        !(as_state(effect->subject)->traits.flags & TRAIT_CHARMED)) {
        findings_report(check->findings, SEVERITY_WARNING, check->definition, "",
                        "the state %s lacks the flag `charmed`, so it charms nobody",
                        effect->subject->key);
    }
}

static void check_charms(const Content *content, const Definition *definition, Findings *findings) {
    (void)content;
    definition_each_effect(definition, check_charm, &(CharmCheck){definition, findings});
}

const Feature companions_feature = {
    .name = "companions",
    .extensions = LIST_OF(Extension, &pets_extensions[0], &pets_extensions[1], &pets_extensions[2],
                          &ridden_extension, &followers_extension),
    .effects = LIST_OF(const EffectType, &effect_charm, &effect_conjure),
    .components = LIST_OF(const Component, &charmed_component),
    .checks = (const KindCheck[]){{KIND_SKILL, check_charms}, {0}},
    .commands = LIST_OF(const Command, &command_order, &command_followers, &command_dismiss,
                        &command_mount, &command_dismount),
    .logged_in = companions_bring_out,
    .logged_out = stow_all,
    .stepping = stepping,
    .leaving = leaving,
    .arrived = companions_bring_out,
    .crossed_draft = stow_all,
    .add_being_tag = add_being_tag,
    .take_command = pet_sales_take_command,
};
