// How far a character has got with each quest.
#pragma once

#include "fields.h"
#include "world/storage/component.h"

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

typedef struct QuestLog {
    QuestProgress *quests;        // an array
    GoalCount *goal_counts;       // an array
    const Definition *last_shown; // so its description is not repeated; not stored
} QuestLog;

extern const Component quest_log_component;

// Returns a being's quest log, which is empty for a mobile.
const QuestLog *quest_log_of(const Entity *being);

// Returns an array, for the caller to free, of a character's active quests.
const Definition **quests_active(const Entity *character);

// Returns a character's entry for a quest: zeroed, but for the quest, if it has never been begun.
QuestProgress quest_progress(const Entity *character, const Definition *quest);

// Replaces a quest's entry, and forgets its goal counts.
void quest_set_progress(World *world, Entity *character, QuestProgress entry);

int32_t quest_goal_count(const Entity *character, const Definition *quest, const Goal *goal);
void quest_set_goal_count(World *world, Entity *character, const Definition *quest,
                          const Goal *goal, int32_t count);
