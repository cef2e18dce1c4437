// Sleepers: the programs that are waiting. Each is one row of a register, which is committed with
// whatever the program has done so far, and a timer. Nothing of it is left in the interpreter.
#pragma once

#include "content/editing/edit.h"
#include "world/event.h"
#include "world/storage/registry.h"

typedef struct Sleeper {
    int64_t number;
    const Definition *home; // where its code was written
    const Definition *area; // of that, when it began to wait
    const char *trigger;
    EntityId self; // each of these is 0 for none
    EntityId actor;
    EntityId target;
    EntityId room;
    EntityId awaited; // a player for whose return it waits
    EntityId asked;   // or for whose answer
    Timer timer;
    json_t *row;
} Sleeper;

// Takes up the stored sleepers; and frees those in memory.
void sleepers_start(World *world);
void sleepers_free(World *world);

void sleepers_follow_rename(World *world, const KeySwap *swap);

// Each wakes those that were waiting for a player to come back, or to answer.
void sleepers_notice_login(World *world, Entity *player);
void sleepers_notice_logout(World *world, Entity *player);

// An array of all of them, by number, for the caller to free.
Sleeper **sleepers_list(const World *world);

// Ends one for good.
void sleeper_stop(World *world, Sleeper *sleeper);

// The question that a player has been asked, and has not answered; or NULL.
const char *sleeper_question(const World *world, const Entity *player);

// Queues the program that has asked that question, with this answer or with NULL for none.
void sleeper_answer(World *world, const Entity *player, const char *answer);

extern const Register sleepers_register, sources_register, renames_register;
