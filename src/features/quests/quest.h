// The rules of quests: who can begin one, what counts towards it, and completing it.
#pragma once

#include "rules/sight/buttons.h"
#include "world/event.h"

// Whether a character could begin a quest, wherever they are. Nobody is told anything.
bool quest_is_open(const World *world, const Entity *character, const Definition *quest);

// Returns an array, for the caller to free, of the open quests that a mobile gives.
const Definition **quests_offered(const World *world, const Entity *character,
                                  const Entity *mobile);

// Like quests_offered, but includes the quests that wait for a level or for another quest.
const Definition **quests_given_by(const World *world, const Entity *character,
                                   const Entity *mobile);

// Returns the first of a quest's prerequisites that the character has yet to complete, or NULL.
const Definition *quest_missing_prerequisite(const Entity *character, const Definition *quest);

// Each of these tells the character what came of it.
void quest_begin(World *world, Entity *character, const Definition *quest);
void quest_abandon(World *world, Entity *character, const Definition *quest);

// Takes what was to be fetched and gives the rewards, all or nothing.
void quest_complete(World *world, Entity *character, const Definition *quest);

// Whether all of a quest's goals are met.
bool quest_is_ready(const Entity *character, const Definition *quest);

// Whether the quest's receiver, if it has one, is in the character's room.
bool quest_can_end_here(const Entity *character, const Definition *quest);

// Appends a quest's title, and a line for each goal with how far it has got; `in_full`, its
// description too.
void quest_describe(const World *world, const Entity *character, const Definition *quest,
                    bool in_full, Buffer *out);

// Returns the mobile that a quest is completed beside; NULL for anywhere.
const Definition *quest_receiver(const Definition *quest);

// Counts an event towards the goals of whoever had a part in it.
void quests_count_event(World *world, const Event *event);

// Tells a character who has come by more of what a quest asks to be brought, in whatever way.
void quests_count_items(World *world, Entity *character);

// False, and the giver is told, if an item is being given to the mobile who wants it for a quest.
// Given so, it would be lost.
bool quests_allow_event(World *world, const Event *event);

// Adds to a mobile's buttons the quests that it offers, and those that can be completed beside it.
void quests_add_buttons(World *world, Entity *character, const Entity *thing, Button **buttons);

// Names a mobile in a sentence: "the smith (The Smithy)" if the character knows its room.
Argument arg_located(const World *world, const Entity *character, const Definition *mobile);

// Appends a line for each open quest whose giver is in a room that the character knows or in their
// area, and one for all the others; or one to say that there are none. The last says when there
// will be more.
void quest_add_hints(const World *world, const Entity *character, Buffer *out);
