// Converting tbaMUD's quests.
#include "convert.h"

#include <inttypes.h>

enum { FIND_OBJECT, FIND_ROOM, FIND_MOBILE, KILL_MOBILE, SAVE_MOBILE, RETURN_OBJECT, CLEAR_ROOM };
enum { COUNT_MOST = 1000 };

static void add_goal(const OldQuest *quest, const char *kind, const Record *subject, int64_t count,
                     json_t *source) {
    if (subject) {
        json_t *goal = json_pack("{so}", kind, diku_reference(quest->record.file, subject));
        put(goal, "count", json_integer(count > 1 ? MIN(count, COUNT_MOST) : 0));
        json_array_append_new(list_in(source, "goals"), goal);
    }
}

// A mobile is found, or saved, by going to where it lives.
static void add_goals(const OldQuest *quest, json_t *source) {
    OldFile *file = quest->record.file;
    const OldRoom *room = diku_find(file, RECORD_ROOM, quest->target);
    const OldMobile *mobile = diku_find(file, RECORD_MOBILE, quest->target);
    if (quest->type == FIND_OBJECT || quest->type == RETURN_OBJECT) {
        add_goal(quest, "fetch", diku_find(file, RECORD_OBJECT, quest->target), quest->count,
                 source);
    } else if (quest->type == FIND_ROOM) {
        add_goal(quest, "visit", (const Record *)room, 1, source);
    } else if (quest->type == KILL_MOBILE) {
        add_goal(quest, "kill", (const Record *)mobile, quest->count, source);
    } else if ((quest->type == FIND_MOBILE || quest->type == SAVE_MOBILE) && mobile) {
        add_goal(quest, "visit", (const Record *)mobile->home, 1, source);
    } else if (quest->type == CLEAR_ROOM && room) {
        int64_t count = 0;
        EACH_IN (resident, room->residents) {
            count++;
            if (resident == &arrlast(room->residents) || resident[1] != *resident) {
                add_goal(quest, "kill", &(*resident)->record, count, source);
                count = 0;
            }
        }
    }
}

// Quest points are a variable, which triggers read and spend.
static void add_rewards(const OldQuest *quest, json_t *source) {
    OldFile *file = quest->record.file;
    const Record *prize = diku_find(file, RECORD_OBJECT, quest->prize);
    json_t *rewards = json_array();
    if (quest->gold > 0) {
        json_array_append_new(rewards, json_pack("{so}", "money", coins(file->diku, quest->gold)));
    }
    if (quest->experience > 0) {
        json_array_append_new(rewards, json_pack("{sI}", "experience",
                                                 (json_int_t)MIN(quest->experience, 100000000)));
    }
    if (prize && quest->prize > 0) {
        json_array_append_new(rewards, json_pack("{so}", "give", diku_reference(file, prize)));
    }
    if (quest->points > 0) {
        json_array_append_new(
            rewards,
            json_pack(
                "{so}", "program",
                json_sprintf(
                    "actor:set('questpoints', (tonumber(actor:get('questpoints')) or 0) + %" PRId64
                    ")",
                    quest->points)));
    }
    put(source, "rewards", rewards);
}

static bool has_goals(const OldQuest *quest) {
    json_t *source = json_object();
    add_goals(quest, source);
    const bool any = json_object_size(source) > 0;
    json_decref(source);
    return any;
}

json_t *convert_quest(void *record) {
    OldQuest *quest = record;
    OldFile *file = quest->record.file;
    if (!has_goals(quest)) {
        lose_number(file, "quests whose goal is not in the import", quest->record.vnum);
        return NULL;
    }
    const OldQuest *previous = diku_find(file, RECORD_QUEST, quest->previous);
    const Record *receiver =
        quest->type == RETURN_OBJECT ? diku_find(file, RECORD_MOBILE, quest->receiver) : NULL;
    json_t *source = source_begin(&quest->record, "A quest");
    put(source, "giver",
        refer(file, RECORD_MOBILE, quest->giver, "givers of quests who are outside the import"));
    put(source, "receiver", receiver ? diku_reference(file, receiver) : NULL);
    put(source, "level", json_integer(quest->level > 1 ? MIN(quest->level, STAT_LIMIT) : 0));
    if (previous && previous->record.vnum != quest->record.vnum && has_goals(previous)) {
        put(source, "requires", json_pack("[o]", diku_reference(file, &previous->record)));
    }
    add_goals(quest, source);
    put(source, "thanks", prose_text(file, quest->thanks ? quest->thanks : ""));
    add_rewards(quest, source);
    put(source, "repeatable", json_boolean(quest->repeats));
    return source;
}
