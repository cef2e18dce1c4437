// Creatures that players hatch, train, breed and battle. docs/creatures.md has the rules.
#include "features/feature.h"
#include "base/text.h"
#include "checks.h"
#include "commands/gmcp.h"
#include "content/kinds/item.h"
#include "creature.h"
#include "features/creatures/battle/battle.h"
#include "looks.h"
#include "naming.h"
#include "nursery.h"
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
        return refuse(mover, "Your creatures are in a battle. To leave, 'forfeit' first.");
    }
    return true;
}

// Those that were hatched in a draft do not come out of it.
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

extern const Command command_creatures, command_incubate, command_nickname, command_teach,
    command_train, command_breed, command_release, command_team, command_challenge, command_accept,
    command_decline, command_battle, command_switch, command_forfeit, command_rankings,
    command_codex;
extern const GmcpPackage creatures_package;

static void add_profile(const Entity *character, Buffer *out) {
    const Standing standing = as_owner(character)->standing;
    if (standing.wins + standing.losses > 0) {
        sentence_add(out, "Battles: $1 won and $2 lost.\n", standing.wins, standing.losses);
    }
}

// The incubator that everyone has comes first, or buying one would forfeit it.
static void equip_buyer(World *world, Entity *buyer, const Definition *item) {
    if (as_item(item)->flags & incubator_flag.bit) {
        nursery_equip(world, buyer);
    }
}

const Feature creatures_feature = {
    .name = "creatures",
    .kinds = LIST_OF(KindInfo, &move_kind, &species_kind),
    .extensions = LIST_OF(Extension, &creature_item_extension, &mobile_trainer_extension,
                          &state_turns_extension, &creature_rules_extension),
    .flags = LIST_OF(ExtraFlag, &incubator_flag),
    .entity_types = LIST_OF(const EntityType, &entity_type_creature),
    .components =
        LIST_OF(const Component, &creature_component, &owner_component, &incubation_component),
    .registers = LIST_OF(const Register, &ladder_register),
    .commands =
        LIST_OF(const Command, &command_creatures, &command_incubate, &command_nickname,
                &command_teach, &command_train, &command_breed, &command_release, &command_team,
                &command_challenge, &command_accept, &command_decline, &command_battle,
                &command_switch, &command_forfeit, &command_rankings, &command_codex),
    .packages = LIST_OF(const GmcpPackage, &creatures_package),
    .checks = (const KindCheck[]){{KIND_ITEM, check_creature_item},
                                  {KIND_MOBILE, check_trainer},
                                  {KIND_MOVE, check_move},
                                  {KIND_SPECIES, check_species},
                                  {0}},
    .whole_checks = LIST_OF(ContentCheck, check_eggs),
    .stopping = battles_free,
    .logged_in = logged_in,
    .deleting = deleting,
    .may_move = may_move,
    .leaving = battle_leave,
    .crossed_draft = crossed_draft,
    .before_gaining = equip_buyer,
    .item_moved = nursery_notice,
    .add_being_lines = trainer_add_team,
    .add_item_tag = egg_add_tag,
    .add_item_uses = creature_item_add_uses,
    .takes_lines = takes_lines,
    .take_line = battle_take,
    .explain_word = explain_word,
    .add_profile = add_profile,
};
