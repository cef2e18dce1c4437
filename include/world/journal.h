// How far a character has got with each quest.
#pragma once

#include "content/quest.h"
#include "world.h"

typedef struct QuestProgress {
    const Definition *quest;
    bool active;
    int32_t completions;
    // How many of the things to be brought were carried when last counted. These are not stored.
    bool counted;
    int32_t fetched;
} QuestProgress;

// What has been done towards one goal of an active quest. It goes by what the goal is about, so a
// builder can reorder the goals under a player.
typedef struct GoalCount {
    const Definition *quest;
    GoalKind which;
    const Definition *subject;
    int32_t count;
} GoalCount;

// Zeroed, but for the quest, if it has never been begun.
QuestProgress journal_entry(const Entity *character, const Definition *quest);

// Also forgets the quest's goal counts.
void journal_set_entry(World *world, Entity *character, QuestProgress entry);

int32_t journal_goal_count(const Entity *character, const Definition *quest, const Goal *goal);
void journal_set_goal_count(World *world, Entity *character, const Definition *quest,
                            const Goal *goal, int32_t count);
