// Creatures that players hatch, train, breed and battle. docs/creatures.md has the rules.
#include "features/feature.h"
#include "base/text.h"
#include "commands/gmcp.h"
#include "content/kinds/item.h"
#include "features/creatures/battle/battle.h"
#include "nursery.h"
#include "rules/sight/sight.h"
#include "stable.h"
#include "world/beings/character.h"
#include "world/message.h"

static void logged_in(World *world, Entity *character) {
    battle_recover(world, character);
    nursery_schedule(world, character);
}

static void deleting(World *world, Entity *character) {
    registry_write(world, &ladder_register, entity_name(character), NULL);
}

static bool may_move(const World *world, const Entity *mover) {
    if (battle_of(world, mover)) {
        return refuse(
            mover, "You can't go yet. Your creatures are in a battle. To leave, 'forfeit' first.");
    }
    return true;
}

// Creatures that hatched in a draft do not come out of it.
static void crossed_draft(World *world, Entity *character) {
    for (Entity *each = entity_held(character, ENTITY_CREATURE).first, *next = NULL; each;
         each = next) {
        next = each->next;
        if (!character->being.character->in_draft &&
            definition_is_draft(as_creature(each)->made_in)) {
            entity_destroy(world, each);
        }
    }
    nursery_schedule(world, character);
}

static bool takes_lines(const Entity *character) {
    return as_owner(character)->in_battle;
}

static bool explain_word(const Call *call, const char *word) {
    if (!text_to_integer(word, &(int64_t){0})) {
        return false;
    }
    notify(call->actor, "A number alone chooses a move in a battle, and you aren't in one.");
    return true;
}

static void add_trainer_team(const World *world, const Entity *viewer, const Entity *being,
                             Buffer *out) {
    (void)world;
    const Definition *mobile = being->definition;
    if (!mobile || mobile_trainer(mobile)->team.count == 0) {
        return;
    }
    Phrases team = {0};
    EACH (teammate, mobile_trainer(mobile)->team) {
        buffer_add(phrases_next(&team), translate(as_species(teammate->species)->name));
    }
    sentence_add(
        out,
        character_knows(viewer, mobile)
            ? N_("You could 'challenge' them. They keep $1, and you have beaten them before.\n")
            : N_("You could 'challenge' them. They keep $1.\n"),
        &team);
}

static void add_item_uses(const Entity *item, const Variables *variables, Buffer *out) {
    const CreatureItem *defined = creature_item(item->definition);
    if (defined->egg.element) {
        sentence_add(out, "It is an egg, $1 and of $2. If you 'incubate' it, it hatches in $3.\n",
                     rarity_names[defined->egg.rarity], definition_name(defined->egg.element),
                     arg_span(SECONDS(defined->egg.seconds)));
    }
    if (defined->battle.effects.count > 0) {
        Buffer effects = {0};
        effects_describe(&defined->battle.effects, variables, &effects);
        sentence_add(out, "Once in a battle, you can use it on your creature: it $1.\n",
                     arg_taken(&effects));
    }
    const Traits traits = {.bonuses = defined->battle.bonuses};
    sight_add_traits(&traits, variables, N_("In your hands, it gives your creatures $1.\n"), out);
}

static void add_egg_tag(const Entity *item, Buffer *out) {
    const Milliseconds due = incubation_of(item)->hatches_at;
    if (due == 0) {
        return;
    }
    const Entity *room = item->holder;
    while (!is_room(room)) {
        room = room->holder;
    }
    const Milliseconds left = due - room->room.world->now;
    sentence_add(out, left > 0 ? N_(" (hatching in $1)") : N_(" (ready to hatch)"), arg_span(left));
}

static void add_profile(const Entity *character, Buffer *out) {
    const Standing standing = as_owner(character)->standing;
    if (standing.wins + standing.losses > 0) {
        sentence_add(out, "Battles: $1 won and $2 lost.\n", standing.wins, standing.losses);
    }
}

// The free incubator is given only to someone who has none, so it is given before one is bought.
static void equip_buyer(World *world, Entity *buyer, const Definition *item) {
    if (as_item(item)->flags & incubator_flag.bit) {
        nursery_equip(world, buyer);
    }
}

extern const Command command_creatures, command_incubate, command_nickname, command_teach,
    command_train, command_breed, command_release, command_team, command_challenge, command_accept,
    command_decline, command_battle, command_switch, command_forfeit, command_rankings,
    command_codex, command_harness;
extern const GmcpPackage creatures_package, eggs_package;
extern const KindCheck creature_checks[];
extern ContentCheck *const creature_whole_checks[];

const Feature creatures_feature = {
    .name = "creatures",
    .api = LIST_OF(const Api, battle_api),
    .kinds = LIST_OF(KindInfo, &move_kind, &species_kind),
    .extensions =
        LIST_OF(Extension, &creature_item_extension, &mobile_trainer_extension,
                &state_turns_extension, &creature_rules_extension, &skill_helpers_extension),
    .flags = LIST_OF(ExtraFlag, &incubator_flag, &harness_flag, &feed_flag),
    .entity_types = LIST_OF(const EntityType, &entity_type_creature),
    .components =
        LIST_OF(const Component, &creature_component, &owner_component, &incubation_component),
    .registers = LIST_OF(const Register, &ladder_register),
    .commands = LIST_OF(const Command, &command_creatures, &command_incubate, &command_nickname,
                        &command_teach, &command_train, &command_breed, &command_release,
                        &command_team, &command_challenge, &command_accept, &command_decline,
                        &command_battle, &command_switch, &command_forfeit, &command_rankings,
                        &command_codex, &command_harness),
    .packages = LIST_OF(const GmcpPackage, &creatures_package, &eggs_package),
    .checks = creature_checks,
    .whole_checks = creature_whole_checks,
    .stopping = battles_free,
    .logged_in = logged_in,
    .character_renamed = ladder_follow_rename,
    .deleting = deleting,
    .set_skill_variables = harness_set_variables,
    .may_move = may_move,
    .leaving = battle_leave,
    .crossed_draft = crossed_draft,
    .before_gaining = equip_buyer,
    .item_moved = nursery_item_moved,
    .add_being_lines = add_trainer_team,
    .add_buttons = battle_add_buttons,
    .add_item_tag = add_egg_tag,
    .add_item_uses = add_item_uses,
    .takes_lines = takes_lines,
    .take_line = battle_take_line,
    .explain_word = explain_word,
    .add_profile = add_profile,
};
