#include "world/journal.h"

#include "internal.h"
#include "world/character.h"

QuestProgress journal_entry(const Entity *character, const Definition *quest) {
    EACH_IN (entry, character->being.character->quests) {
        if (entry->quest == quest) {
            return *entry;
        }
    }
    return (QuestProgress){.quest = quest};
}

void journal_set_entry(World *world, Entity *character, QuestProgress entry) {
    Character *state = character->being.character;
    for (size_t i = arrlenu(state->goal_counts); i-- > 0;) {
        if (state->goal_counts[i].quest == entry.quest) {
            arrdel(state->goal_counts, i);
        }
    }
    for (size_t i = arrlenu(state->quests); i-- > 0;) {
        if (state->quests[i].quest == entry.quest) {
            arrdel(state->quests, i);
        }
    }
    if (entry.active || entry.completions > 0) {
        arrput(state->quests, entry);
    }
    changes_mark(world, character, MARK_NOW);
}

static GoalCount *find_goal_count(const Entity *character, const Definition *quest,
                                  const Goal *goal) {
    EACH_IN (goal_count, character->being.character->goal_counts) {
        if (goal_count->quest == quest && goal_count->which == goal->which &&
            goal_count->subject == goal->subject) {
            return goal_count;
        }
    }
    return NULL;
}

int32_t journal_goal_count(const Entity *character, const Definition *quest, const Goal *goal) {
    const GoalCount *goal_count = find_goal_count(character, quest, goal);
    return goal_count ? goal_count->count : 0;
}

void journal_set_goal_count(World *world, Entity *character, const Definition *quest,
                            const Goal *goal, int32_t count) {
    GoalCount *goal_count = find_goal_count(character, quest, goal);
    if (goal_count) {
        goal_count->count = count;
    } else {
        arrput(character->being.character->goal_counts,
               ((GoalCount){quest, goal->which, goal->subject, count}));
    }
    changes_mark(world, character, MARK_NOW);
}
