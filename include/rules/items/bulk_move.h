// Moving goods with their programs and messages, in one part or in several. The room is told of all
// the parts at the end.
#pragma once

#include "carrying.h"

// Nothing more can be dropped or loaded on a floor that has this many items.
enum { FLOOR_LIMIT = 20000 };

// What the parts so far have come to. Zeroed, there have been none.
typedef struct BulkMove {
    EntityId *moved; // an array
    Error refusal;   // the first reason that an item stayed
    bool serious;    // that is more than its being a fixture
} BulkMove;

size_t bulk_move_floor_space(const Entity *room);

// How many from the front of an array are few enough for one part: fewer if they have programs.
size_t bulk_move_part_length(World *world, Entity *const *items, Place to, const Entity *actor);

// Whether all of an array could be moved. If not, the actor is told why.
bool bulk_move_would_fit(World *world, Entity *const *items, Place to, const Entity *actor);

// Moves the items of the goods. False if they were all or none, and it was none.
bool bulk_move_part(World *world, BulkMove *move, const Goods *goods, Place to,
                    const Entity *actor);

// Moves the last of the goods and the money, as carrying_move does.
bool bulk_move_finish(World *world, BulkMove *move, const Goods *goods, Place from, Place to,
                      Message message);
void bulk_move_free(BulkMove *move);
