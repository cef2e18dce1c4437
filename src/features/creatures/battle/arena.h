// A battle, as its parts share it.
#pragma once

#include "battle.h"
#include "duel.h"

typedef struct BattlePlayer {
    Entity *being;           // battle_leave ends the battle before this can be freed
    int32_t missed;          // turns in a row
    const Definition **used; // an array of the consumables
} BattlePlayer;

struct Battle {
    World *world;
    Duel duel;
    BattlePlayer players[2]; // the first is a player
    char *weather;
    Buffer story;
    Timer deadline;
};

static inline size_t battle_side(const Battle *battle, const Entity *character) {
    return battle->players[0].being != character;
}

// battle.c. Both must be ready.
void battle_begin(World *world, Entity *player, Entity *other);

// battle_view.c: tells the room the story so far and clears it; with both sides' health and the
// players' choices, if the battle `goes_on`.
void battle_tell(const World *world, Battle *battle, bool goes_on);

// ladder.c: moves both ratings, and tells both.
void ladder_record(World *world, Entity *winner, Entity *loser);
