// Battles of creatures, between a player and another or a trainer, watched by the room.
//
// A battle is only in memory, and changes nothing that is stored until it ends: an item that is
// used waits in its user's `kept` collection, and is destroyed in the same commit as the result. So
// a battle that a restart cuts short has cost nothing. Those that return a bool say why not.
#pragma once

#include "world/entity.h"
#include "world/storage/registry.h"

typedef struct Battle Battle;

// The one that a being is in, or for a trainer the first; or NULL.
Battle *battle_of(const World *world, const Entity *being);

// An array, for the caller to free, of the creatures that a character would take in: the first that
// are idle.
Entity **battle_team(const World *world, const Entity *character);

// Begins one with a trainer, or with a player who has asked the same; otherwise asks that player.
bool battle_challenge(World *world, Entity *challenger, Entity *other);

// The one in the room who has asked for a battle with a character; or NULL.
Entity *battle_challenger(const World *world, const Entity *character);
void battle_decline(Entity *character, Entity *challenger);

// A challenge lapses after this long, or when it is withdrawn. The last is false if there was none.
enum { CHALLENGE_SECONDS = 120 };
bool battle_has_challenged(const World *world, const Entity *being, const Entity *other);
bool battle_withdraw(const World *world, Entity *character);

// The rest of these are for a character who is in one.
void battle_show(const World *world, const Entity *character);

// An array, which is the battle's own, of the moves of the character's active creature.
const Definition *const *battle_moves(const World *world, const Entity *character);

// Each makes the character's choice for the turn, in place of any earlier one.
void battle_choose_move(World *world, Entity *character, const Definition *move);
bool battle_choose_switch(World *world, Entity *character, const Entity *creature);
bool battle_choose_item(World *world, Entity *character, const Entity *item);

void battle_forfeit(World *world, Entity *character);

// To be called as any being leaves its room or the game. A player forfeits, and a trainer's battles
// are called off; either way whoever stays has lost nothing.
void battle_leave(World *world, Entity *being);

// For a character who has just come into the game: undoes a battle that a restart cut short.
void battle_recover(World *world, Entity *character);

// Before the world is freed. Nothing in it is changed.
void battles_free(World *world);

// Appends a character's rating, wins and losses.
void battle_add_standing(const World *world, const Entity *character, Buffer *out);

extern const Register ladder_register;
