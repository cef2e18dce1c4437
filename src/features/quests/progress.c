// A character's quest log has an entry for each quest that is active or has been completed, and a
// count for each goal that has been worked towards.
#include "progress.h"

#include "world/world.h"

static const StateField progress_fields[] = {
    {MEMBER(QuestProgress, quest), .type = STATE_DEFINITION, .kind = KIND_QUEST},
    {MEMBER(QuestProgress, active), .type = STATE_FLAG},
    {MEMBER(QuestProgress, completions), .type = STATE_INT32},
};

static const StateField goal_count_fields[] = {
    {MEMBER(GoalCount, quest), .type = STATE_DEFINITION, .kind = KIND_QUEST},
    {"kind", offsetof(GoalCount, subject), .type = STATE_KIND},
    {"key", offsetof(GoalCount, subject), .type = STATE_DEFINITION},
    {"goal", offsetof(GoalCount, which), .type = STATE_INT32},
    {MEMBER(GoalCount, count), .type = STATE_INT32},
};

static const StateField log_fields[] = {
    {MEMBER(QuestLog, quests), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_TABLE_AT(QuestProgress, progress_fields)},
    {"deeds", offsetof(QuestLog, goal_counts), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_TABLE_AT(GoalCount, goal_count_fields)},
};

const Component quest_log_component = {ENTITY_CHARACTER, STATE_TABLE(QuestLog, log_fields)};

const QuestLog *quest_log_of(const Entity *being) {
    return component_of(being, &quest_log_component);
}

const Definition **quests_active(const Entity *character) {
    const Definition **quests = NULL;
    EACH_IN (entry, quest_log_of(character)->quests) {
        if (entry->active && definition_exists(entry->quest)) {
            arrput(quests, entry->quest);
        }
    }
    return quests;
}

QuestProgress quest_progress(const Entity *character, const Definition *quest) {
    EACH_IN (entry, quest_log_of(character)->quests) {
        if (entry->quest == quest) {
            return *entry;
        }
    }
    return (QuestProgress){.quest = quest};
}

void quest_set_progress(World *world, Entity *character, QuestProgress entry) {
    QuestLog *log = component_change(world, character, &quest_log_component);
    for (size_t i = arrlenu(log->goal_counts); i-- > 0;) {
        if (log->goal_counts[i].quest == entry.quest) {
            arrdel(log->goal_counts, i);
        }
    }
    for (size_t i = arrlenu(log->quests); i-- > 0;) {
        if (log->quests[i].quest == entry.quest) {
            arrdel(log->quests, i);
        }
    }
    if (entry.active || entry.completions > 0) {
        arrput(log->quests, entry);
    }
}

static GoalCount *find_goal_count(const Entity *character, const Definition *quest,
                                  const Goal *goal) {
    EACH_IN (goal_count, quest_log_of(character)->goal_counts) {
        if (goal_count->quest == quest && goal_count->which == goal->which &&
            goal_count->subject == goal->subject) {
            return goal_count;
        }
    }
    return NULL;
}

int32_t quest_goal_count(const Entity *character, const Definition *quest, const Goal *goal) {
    const GoalCount *goal_count = find_goal_count(character, quest, goal);
    return goal_count ? goal_count->count : 0;
}

void quest_set_goal_count(World *world, Entity *character, const Definition *quest,
                          const Goal *goal, int32_t count) {
    QuestLog *log = component_change(world, character, &quest_log_component);
    GoalCount *goal_count = find_goal_count(character, quest, goal);
    if (goal_count) {
        goal_count->count = count;
    } else {
        arrput(log->goal_counts, ((GoalCount){quest, goal->which, goal->subject, count}));
    }
}
