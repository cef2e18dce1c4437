// Mobiles that have a master: a player's pets, and whatever someone has charmed.
//
// A pet is stored with its owner. It walks after them; and when they go in any other way, by magic,
// by dying, into an instance or out of the game, it is stowed, and brought out when they arrive.
#pragma once

#include "commands/command.h"
#include "content/extension.h"
#include "rules/effects/effect.h"

typedef struct PetForSale {
    const Definition *mobile;
    const Money *price;
    int32_t level;
} PetForSale;

typedef LIST(PetForSale) PetsForSale;

extern Extension pets_extensions[3], ridden_extension, followers_extension;

PetsForSale pets_for_sale(const Definition *provider);
bool companion_can_be_ridden(const Entity *mobile);

// An array, for the caller to free, of a being's pets, and of what it has charmed.
Entity **companions_of(const World *world, const Entity *master);

// Whether a character can have so many more followers, of a definition if that is not NULL. If not,
// they are told.
bool companion_has_room(World *world, const Entity *master, const Definition *mobile, int32_t more);

// Makes a character a new pet, beside them.
Entity *companion_make(World *world, Entity *owner, const Definition *mobile);

// Stows the pets that are beside their owner, or `all`; and brings out those that are stowed.
void companions_stow(World *world, Entity *owner, bool all);
void companions_bring_out(World *world, Entity *owner);

// Does `list` or `buy` where pets are sold. False if the call is for other goods.
bool pet_sales_take_command(const Call *call);

extern const struct Component charmed_component;
extern const EffectType effect_charm, effect_conjure;
extern const Command command_order, command_followers, command_dismiss, command_mount,
    command_dismount;
