// Fights: who is fighting whom, and their rounds. docs/combat.md gives the rules.
//
// A fight is no object, only each being's `foe`. Whoever is attacked fights back, a foe is always
// in the same room, and every way out of a room or of the game goes through fight_leave. So nothing
// is left over, however a fight ends. Those that return a bool say why not.
#pragma once

#include "world/entity.h"

// What a being is doing in a fight. It is not stored.
typedef struct Combatant {
    EntityId quarry;          // whom a hunter was fighting when they left
    const Definition *intent; // the skill that it will use when it is no longer busy, or NULL
    EntityId intent_target;   // 0 if none was named
    Milliseconds busy_until;
    Milliseconds struck_at; // when it last had a round of blows
    int32_t momentum;       // speed that has not yet come to a whole blow
    Timer round;            // its next turn
} Combatant;

Combatant *combatant_of(Entity *being);

// This feature's part of attack_objection.
const char *fight_objection(const World *world, const Entity *attacker, const Entity *target);
bool fight_may_attack(const World *world, const Entity *attacker, const Entity *target);

// Sets two on each other, each unless it has a foe already; if they are in one room.
void fight_engage(World *world, Entity *attacker, Entity *target);

// Takes a being out of any fight. Its foes turn to whoever else is attacking them.
void fight_leave(World *world, Entity *being);

// Gives a being a turn in the next round.
void fight_alert(World *world, Entity *being);

// Begins a fight with a round of blows, or turns to another foe.
bool fight_attack(World *world, Entity *attacker, Entity *target);

// Attacks whoever the ally is fighting.
bool fight_assist(World *world, Entity *helper, const Entity *ally);

bool fight_may_rescue(const World *world, const Entity *rescuer, const Entity *ally);
void fight_rescue(World *world, Entity *rescuer, Entity *ally);

// Tries to get away, which takes the round.
bool fight_flee(World *world, Entity *being);

// Shoots at a mobile in the room beyond an exit, which then comes to fight.
bool fight_shoot(World *world, Entity *archer, Entity *target, const Exit *exit);

// Lag: for this round and `rounds` - 1 more, the being can do nothing but strike.
void fight_delay(World *world, Entity *being, int32_t rounds);
bool fight_is_busy(const World *world, const Entity *being);
bool fight_is_ready(const World *world, const Entity *being);

// How many more mobiles will set on a being unbidden, as only so many can get at one.
int fight_openings(const Entity *being);
