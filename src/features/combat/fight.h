// Fights: who is fighting whom, and their rounds. docs/combat.md gives the rules.
//
// A fight is no object, only each being's `foe`. Whoever is attacked fights back, a foe is always
// in the same room, and every way out of a room or of the game goes through fight_leave. So nothing
// is left over, however a fight ends. A function that returns a bool tells the actor of a refusal.
#pragma once

#include "commands/naming/target.h"
#include "world/entity.h"

// What a being is doing in a fight. It is not stored.
typedef struct Combatant {
    EntityId last_foe;              // whom a hunter was fighting when they left
    const Definition *queued_skill; // the skill that it will use when it is no longer busy, or NULL
    EntityId queued_target;         // 0 if none was named
    char *queued_words;
    Milliseconds stays_out_until; // of others' fights, as a program has forbidden it to join one
    Milliseconds busy_until;
    Milliseconds struck_at; // when it last had a round of blows
    int32_t momentum;       // speed that has not yet come to a whole blow
    int64_t overkill;       // the damage beyond its last hit point, while it lies dying
    Timer round;            // its next turn
    Timer room_death;       // see death_check_room
    EntityId *grudges;      // an array of who has fought a mobile that remembers
} Combatant;

Combatant *combatant_of(Entity *being);

// This feature's part of attack_objection.
const char *fight_objection(const World *world, const Entity *attacker, const Entity *target);
bool fight_may_attack(const World *world, const Entity *attacker, const Entity *target);

// Asks the `before_attack` programs, unless the two are fighting already.
bool fight_programs_allow(World *world, Entity *attacker, Entity *target);

// Makes foes of two beings in one room. Either keeps a foe that it has already.
void fight_engage(World *world, Entity *attacker, Entity *target);

// Takes a being out of any fight. Its foes turn to whoever else is attacking them.
void fight_leave(World *world, Entity *being);

// Gives a being a turn in the next round.
void fight_schedule_turn(World *world, Entity *being);

// Begins a fight with a round of blows, or turns to another foe.
bool fight_attack(World *world, Entity *attacker, Entity *target);

// The two halves of fight_attack, for a caller that announces the attack once it is sure to happen.
bool fight_attack_is_allowed(World *world, Entity *attacker, Entity *target);
void fight_open_attack(World *world, Entity *attacker, Entity *target);

// Attacks whoever the ally is fighting.
void fight_assist(World *world, Entity *helper, const Entity *ally);

// Each asks the `before_attack` programs: the first so that a forbidden rescue is not announced,
// and the second as an effect can be run without the first.
bool fight_may_rescue(World *world, Entity *rescuer, const Entity *ally);
void fight_rescue(World *world, Entity *rescuer, Entity *ally);

// Tries to get away, which takes the round.
bool fight_flee(World *world, Entity *being);

// Lag: for this round and `rounds` - 1 more, the being can do nothing but strike.
void fight_delay(World *world, Entity *being, int32_t rounds);
bool fight_is_busy(const World *world, const Entity *being);
bool fight_is_ready(const World *world, const Entity *being);

// Returns how many more mobiles will attack a being unprompted, as only so many can get at it.
int fight_attacker_slots(const Entity *being);

// Kills a being, which leaves a corpse. A mobile is destroyed, and earns its killer's group
// experience. A character wakes in the start room, in the same pass.
void death_kill(World *world, Entity *victim, Entity *killer);

// Kills a player who has come into a `death` room, once they have been shown the room.
void death_check_room(World *world, Entity *being);

// Whether a being is about to be killed by a `death` room.
bool death_is_near(const Entity *being);

// Has a mobile that remembers bear a grudge.
void tactics_note_foe(Entity *mobile, const Entity *foe);

// Has the mobiles that see a player die give up their grudges.
void tactics_forgive(const Entity *player);

// Gives a turn to a being that hunts, so that it looks round.
void tactics_wake_hunter(World *world, Entity *being);

// Does what a mobile does in its turn, before any blows.
void tactics_react(World *world, Entity *mobile);

// Whether a bystander would join a fighter's side.
bool tactics_sides_with(World *world, Entity *mobile, Entity *fighter);

// For target_find: whether the actor may attack a being.
Suits fight_is_valid_target;

// Ends the states that conceal a being, and shows it for a round whatever it wears or is.
void fight_expose(World *world, Entity *being);
