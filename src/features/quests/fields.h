// Quests and mobiles' topics, as builders write them.
#pragma once

#include "content/extension.h"
#include "content/kinds/effect.h"

typedef enum GoalKind { GOAL_FETCH, GOAL_CRAFT, GOAL_KILL, GOAL_VISIT } GoalKind;

typedef struct Goal {
    GoalKind which;
    const Definition *subject;
    int32_t count;
    const char *text;
} Goal;

typedef struct Quest {
    const char *name;
    const char *description;
    const Definition *giver;
    const Definition *receiver;
    int32_t level;
    References prerequisites;
    LIST(Goal) goals;
    const char *thanks;
    Effects rewards;
    bool repeatable;
} Quest;

typedef struct Topic {
    const char *key; // keywords, with spaces between
    const char *answer;
    const Formula *condition;
    const Definition *after;
    bool hidden;
    Effects effects;
} Topic;

static inline const Quest *as_quest(const Definition *definition) {
    return definition->data;
}

typedef LIST(Topic) Topics;

extern KindInfo quest_kind;

#define KIND_QUEST (&quest_kind)

extern Extension mobile_topics_extension;

static inline const Topics *mobile_topics(const Definition *mobile) {
    return extension_in(mobile->data, &mobile_topics_extension);
}
