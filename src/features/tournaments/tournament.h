// A room's tournament: a knock-out of players' teams, which the game plays for them by the clock,
// a round to a tick. All that it needs is stored with the room, so it goes on after a restart.
// docs/creatures.md has the rules.
#pragma once

#include "content/extension.h"
#include "content/kinds/effect.h"
#include "world/storage/component.h"
#include "world/world.h"

// A room's `tournament` field. The room has one if this has a name.
typedef struct Tournament {
    const char *name;
    int32_t every;
    int32_t places;
    References rivals;
    Effects prize;
    Effects rewards;
} Tournament;

// A player, or a trainer who makes up the numbers.
typedef struct Entrant {
    char *name;
    EntityId character;        // 0 for a trainer
    const Definition *trainer; // NULL for a player
    int32_t wins;
} Entrant;

typedef struct Bracket {
    Entrant *entrants; // an array of those who are still in
    Milliseconds starts_at;
    int32_t round; // how many have been played
    char *results; // of this one so far, or else of the last; or NULL
} Bracket;

// What a character has won, and has not yet been in the game to have.
typedef struct Winnings {
    const Definition *room;
    int32_t wins;
    bool champion;
} Winnings;

extern Extension tournament_extension;
extern const Component bracket_component, winnings_component;
extern const Register tournaments_register;

static inline const Tournament *room_tournament(const Definition *room) {
    return extension_in(room->data, &tournament_extension);
}

static inline const Bracket *bracket_of(const Entity *room) {
    return component_of(room, &bracket_component);
}

bool tournament_is_held(const Definition *room);
Milliseconds tournament_next_start(const World *world, const Entity *room);

void tournament_add_entrant(World *world, Entity *room, const Entity *character);
void tournament_remove_entrant(World *world, Entity *room, size_t place);

// Plays a round of each that is due.
void tournaments_play(World *world);

// Gives a character who is playing all that they have won.
void tournament_pay(World *world, Entity *character);

// Gives a renamed character their new name in each tournament that they are in.
void tournaments_follow_rename(World *world, Entity *character, const char *former);
