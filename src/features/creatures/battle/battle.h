// Battles of creatures, between a player and another or a trainer, watched by the room.
//
// A battle is only in memory, and changes nothing that is stored until it ends: an item that is
// used waits in its user's `kept` collection, and is destroyed in the same commit as the result. So
// a battle that a restart cuts short has cost nothing.
#pragma once

#include "commands/command.h"
#include "duel.h"
#include "rules/sight/buttons.h"

typedef struct BattlePlayer {
    Entity *being;           // battle_leave ends the battle before this can be freed
    int32_t missed;          // turns in a row
    const Definition **used; // an array of the consumables
} BattlePlayer;

typedef struct Battle {
    World *world;
    Duel duel;
    BattlePlayer players[2]; // the first is a character
    char *weather;
    Story story;
    Timer deadline;
} Battle;

static inline size_t battle_side(const Battle *battle, const Entity *character) {
    return battle->players[0].being != character;
}

// Returns the battle that a being is in, or for a trainer the first; or NULL.
Battle *battle_of(const World *world, const Entity *being);

// Returns an array, for the caller to free, of the first creatures that are free to battle.
Entity **battle_team(const World *world, const Entity *character);

// Returns the team that a character has outside any draft, even while they are in one.
Entity **battle_real_team(const World *world, const Entity *character);

// Begins a battle between two who each have a team.
void battle_begin(World *world, Entity *player, Entity *other);

// Makes a character's choice for the turn, in place of any earlier one. This may end the battle.
void battle_choose(Battle *battle, const Entity *character, Choice choice);

void battle_forfeit(Battle *battle, const Entity *character);

// Ends the battles of a being that is leaving its room or the game. A player forfeits, and a
// trainer's battles are called off; either way whoever stays has lost nothing.
void battle_leave(World *world, Entity *being);

// Undoes a battle that a restart cut short, for a character who has just come into the game.
void battle_recover(World *world, Entity *character);

// Frees all battles, and changes nothing in the world.
void battles_free(World *world);

// battle_commands.c: takes a line, if the actor is in a battle and it chooses a move or an item.
bool battle_take_line(const Call *call);

// battle_view.c: tells the room the story so far and clears it; with both sides' health and the
// players' choices, if the battle `goes_on`.
void battle_tell(Battle *battle, bool goes_on);
void battle_show(const Battle *battle, const Entity *character);

// Adds a player's choices to the buttons of their room.
void battle_add_buttons(World *world, Entity *character, const Entity *thing, Button **buttons);

// ladder.c: moves the ratings of both players, and tells them.
void ladder_record(World *world, Entity *winner, Entity *loser);
extern const Register ladder_register;

// Lists a character on the ladder under the name that they now have.
void ladder_follow_rename(World *world, Entity *character, const char *former);

// api.c
extern const Api battle_api[];
