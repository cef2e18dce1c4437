// How rules move, make and destroy items and money, wherever a limit could refuse it.
//
// A transfer is a plan. Its steps are added, the plan as a whole is held against every limit (of
// collections, of nesting, of what one character may have, of currencies), and then all of it is
// done or none. What leaves a place makes room for what comes, so a swap needs no spare room. A
// limit that is already passed, as after a builder's change, stops only what would pass it further.
#pragma once

#include "world/entity.h"

// How many containers deep an item can be.
enum { NESTING_LIMIT = 8 };

// Set `world` and `actor`, and leave the rest zeroed.
typedef struct Transfer {
    World *world;
    const Entity *actor; // whom the refusal speaks to; may be NULL
    Entity *floor;       // where what is inside the destroyed falls, if not in the actor's room
    bool ignores_weight; // for staff
    bool ignores_curses; // for what is not the holder's own doing
    bool ignores_census; // for what must be made; see world/storage/census.h
    bool ignores_fixing; // for a program, which can move fixtures and fill the corpses of mobiles
    bool rounds_change;  // for a purchase; otherwise money that cannot be paid exactly is refused
    Entity **made;       // an array, filled by transfer_apply
    Error refusal;       // a sentence

    bool refused;
    struct Step *steps;
    struct Tally *tallies;
    struct Purse *purses;
} Transfer;

// An item may be in only one step, and not inside one that is moved or that another is put into.
void transfer_move(Transfer *transfer, Entity *item, Place to);
void transfer_make(Transfer *transfer, const Definition *item, Place to);

// Destroys an item or a mobile. What it holds falls to the floor.
void transfer_destroy(Transfer *transfer, Entity *item);

// Money that is taken and not given goes out of the world, and the other way round.
void transfer_take_money(Transfer *transfer, Place from, const Money *money);
void transfer_give_money(Transfer *transfer, Place to, const Money *money);

// Each adds the step only if the plan is sound with it; otherwise `refusal` says why not.
bool transfer_try_move(Transfer *transfer, Entity *item, Place to);
bool transfer_try_make(Transfer *transfer, const Definition *item, Place to);

// Does all of the plan; or nothing, and `refusal` says why.
bool transfer_apply(Transfer *transfer);

// Applies the plan, tells any actor of a refusal, and frees the transfer.
bool transfer_finish(Transfer *transfer);
void transfer_free(Transfer *transfer);

// What a collection's items weigh, worn ones counting as carried; and its limit, or INT32_MAX.
int64_t transfer_load(const Entity *holder, Collection collection);
int64_t transfer_load_limit(const World *world, const Entity *holder, Collection collection);

// Why an actor may not move an item or money; see Feature's `move_objection`.
const char *transfer_objection(const Entity *actor, const Entity *item, Entity *from, Entity *to);
