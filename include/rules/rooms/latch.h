// What doors and lids have in common: opening, closing, locking, unlocking and picking.
#pragma once

#include "world/entity.h"

typedef enum LatchAct { LATCH_OPEN, LATCH_CLOSE, LATCH_LOCK, LATCH_UNLOCK, LATCH_PICK } LatchAct;

typedef struct Latch {
    const char *name; // "the iron gate", "an oak chest"
    DoorState state;
    const Definition *key;
    int32_t pick;
    const char *exit; // one of these two is NULL
    Entity *item;
} Latch;

// Tells the room of the act and gives `latch` its new state; or tells the actor why not.
bool latch_work(World *world, Entity *actor, Latch *latch, LatchAct act);
