// Quests. Those that return a bool say why not.
#pragma once

#include "world/event.h"

// Whether a character could begin it, wherever they are. Nobody is told anything.
bool quest_is_open(const World *world, const Entity *character, const Definition *quest);

// An array, for the caller to free, of the open quests that a mobile gives.
const Definition **quests_offered(const World *world, const Entity *character,
                                  const Entity *mobile);

// The same, with those too that wait for a level or for another quest.
const Definition **quests_kept(const World *world, const Entity *character, const Entity *mobile);

// The first of its prerequisites that they have yet to complete, or NULL.
const Definition *quest_awaited(const Entity *character, const Definition *quest);

bool quest_begin(World *world, Entity *character, const Definition *quest);
void quest_abandon(World *world, Entity *character, const Definition *quest);

// Takes what was to be fetched and gives the rewards, all or nothing.
bool quest_complete(World *world, Entity *character, const Definition *quest);

// Whether all its goals are met.
bool quest_is_ready(const Entity *character, const Definition *quest);

// Whether whoever it is completed beside, if anyone, is here.
bool quest_can_end_here(const Entity *character, const Definition *quest);

// Appends its title, and a line for each goal with how far it has got; `in_full`, its description
// too.
void quest_describe(const World *world, const Entity *character, const Definition *quest,
                    bool in_full, Buffer *out);

// Whom it is completed beside; NULL for anywhere.
const Definition *quest_receiver(const Definition *quest);

// Counts an event towards the goals of whoever had a part in it.
void quests_notice(World *world, const Event *event);

// Tells a character who has come by more of what a quest asks to be brought, in whatever way.
void quests_take_stock(World *world, Entity *character);

// False, and the giver is told, if an item is being given to the mobile who wants it for a quest.
// Given so, it would be lost.
bool quests_allow(const Event *event);
