// Goals to craft, kill and visit are counted as their events happen. A goal to fetch is never
// stored: it is whatever the character is carrying.
#include "quest.h"

#include "base/styled.h"
#include "features/crafting/match.h"
#include "progress.h"
#include "rules/beings/group.h"
#include "rules/effects/effect.h"
#include "rules/items/carrying.h"
#include "rules/items/confirm.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/items/holding.h"
#include "world/perception.h"
#include "world/rooms/room.h"
#include "world/world.h"

#include <sys/param.h>

enum { ACTIVE_LIMIT = 25 };

static bool is_left_to_do(const Entity *character, const Definition *quest) {
    const QuestProgress entry = quest_progress(character, quest);
    return !entry.active && (entry.completions == 0 || as_quest(quest)->repeatable) &&
           !draft_hides(character, quest);
}

const Definition *quest_missing_prerequisite(const Entity *character, const Definition *quest) {
    EACH (earlier, as_quest(quest)->prerequisites) {
        if (quest_progress(character, *earlier).completions == 0) {
            return *earlier;
        }
    }
    return NULL;
}

bool quest_is_open(const World *world, const Entity *character, const Definition *quest) {
    return is_left_to_do(character, quest) && !quest_missing_prerequisite(character, quest) &&
           being_stat(world, character, STAT_LEVEL) >= as_quest(quest)->level;
}

// A quest refers to its giver, so it is among the users of that definition or of one above it. Each
// `look` asks this, and a common mobile has a user for every room that spawns it, so the shorter
// of the two lists is searched.
const Definition **quests_given_by(const World *world, const Entity *character,
                                   const Entity *mobile) {
    const Definition *const *all = content_all(world->content, KIND_QUEST);
    const Definition **quests = NULL;
    for (const Definition *giver = mobile->definition; giver; giver = giver->parent) {
        const Definition *const *users = (const Definition *const *)giver->users;
        EACH_IN (user, arrlenu(users) <= arrlenu(all) ? users : all) {
            if ((*user)->kind == KIND_QUEST && as_quest(*user)->giver == giver &&
                is_left_to_do(character, *user)) {
                arrput(quests, *user);
            }
        }
    }
    return quests;
}

const Definition **quests_offered(const World *world, const Entity *character,
                                  const Entity *mobile) {
    const Definition **given = quests_given_by(world, character, mobile);
    const Definition **open = NULL;
    EACH_IN (quest, given) {
        if (quest_is_open(world, character, *quest)) {
            arrput(open, *quest);
        }
    }
    arrfree(given);
    return open;
}

static int32_t goal_progress(const Entity *character, const Definition *quest, const Goal *goal) {
    int32_t count = quest_goal_count(character, quest, goal);
    if (goal->which == GOAL_FETCH) {
        EACH_HELD (item, holding_items(character, COLLECTION_CARRIED)) {
            count += definition_is(item->definition, goal->subject);
        }
    }
    return MIN(count, goal->count);
}

bool quest_is_ready(const Entity *character, const Definition *quest) {
    EACH (goal, as_quest(quest)->goals) {
        if (goal_progress(character, quest, goal) < goal->count) {
            return false;
        }
    }
    return true;
}

const Definition *quest_receiver(const Definition *quest) {
    return as_quest(quest)->receiver ? as_quest(quest)->receiver : as_quest(quest)->giver;
}

static void add_goal(const Entity *character, const Definition *quest, const Goal *goal,
                     Buffer *out) {
    static const char *const verbs[] = {[GOAL_FETCH] = N_("Bring $1"),
                                        [GOAL_CRAFT] = N_("Make $1"),
                                        [GOAL_KILL] = N_("Kill $1"),
                                        [GOAL_VISIT] = N_("Go to $1")};
    const int32_t done = goal_progress(character, quest, goal);
    Buffer task = {0};
    sentence_add(&task, *goal->text ? "$1" : verbs[goal->which],
                 *goal->text ? goal->text : as_thing(goal->subject)->name);
    sentence_add(out, done == goal->count ? N_("$1: done") : N_("$1: $2 of $3"), arg_taken(&task),
                 done, goal->count);
}

static void add_next_step(const World *world, const Entity *character, const Definition *quest,
                          Buffer *out) {
    const Definition *receiver = quest_receiver(quest);
    if (receiver) {
        sentence_add(out, "Type 'quest complete' beside $1.",
                     arg_located(world, character, receiver));
    } else {
        sentence_add(out, "Type 'quest complete'.");
    }
}

void quest_describe(const World *world, const Entity *character, const Definition *quest,
                    bool in_full, Buffer *out) {
    const Quest *defined = as_quest(quest);
    buffer_printf(out, BOLD("%s") "\n", translate(defined->name));
    if (in_full && *defined->description) {
        buffer_printf(out, "%s\n", translate(defined->description));
    }
    EACH (goal, defined->goals) {
        buffer_add(out, "  ");
        add_goal(character, quest, goal, out);
        buffer_add_byte(out, '\n');
    }
    if (quest_progress(character, quest).active && quest_is_ready(character, quest)) {
        add_next_step(world, character, quest, out);
        buffer_add_byte(out, '\n');
    }
}

// Whether more is carried of what the quest asks to be brought than at the last count.
static bool has_fetched_more(const Entity *character, QuestProgress *entry) {
    const QuestProgress before = *entry;
    entry->counted = true;
    entry->fetched = 0;
    EACH (goal, as_quest(entry->quest)->goals) {
        if (goal->which == GOAL_FETCH) {
            entry->fetched += goal_progress(character, entry->quest, goal);
        }
    }
    return before.counted && entry->fetched > before.fetched;
}

static void add_fetched(const Entity *character, const Definition *quest, Buffer *out) {
    buffer_printf(out, "%s.", translate(as_quest(quest)->name));
    EACH (goal, as_quest(quest)->goals) {
        if (goal->which == GOAL_FETCH) {
            buffer_add_byte(out, ' ');
            add_goal(character, quest, goal, out);
            buffer_add_byte(out, '.');
        }
    }
    buffer_add_byte(out, '\n');
}

void quests_count_items(World *world, Entity *character) {
    Language *former = language_use(language_of(character));
    EACH_IN (entry, quest_log_of(character)->quests) {
        if (entry->active && definition_exists(entry->quest) &&
            has_fetched_more(character, entry)) {
            Buffer news = {0};
            add_fetched(character, entry->quest, &news);
            if (quest_is_ready(character, entry->quest)) {
                add_next_step(world, character, entry->quest, &news);
            }
            notify_screen(character, &news);
        }
    }
    language_use(former);
}

static void count_towards(World *world, Entity *character, QuestProgress *entry, GoalKind which,
                          const Definition *subject, int32_t count) {
    Language *former = language_use(language_of(character));
    const Definition *quest = entry->quest;
    const Quest *defined = as_quest(quest);
    Buffer news = {0};
    // Goals that are alike share one count, which is read before any of them adds to it.
    int32_t *before = NULL;
    EACH (goal, defined->goals) {
        arrput(before, quest_goal_count(character, quest, goal));
    }
    for (size_t i = 0; i < arrlenu(before); i++) {
        const Goal *goal = &defined->goals.at[i];
        if (goal->which == which && definition_is(subject, goal->subject) &&
            before[i] < goal->count) {
            quest_set_goal_count(world, character, quest, goal, before[i] + count);
            buffer_printf(&news, "%s. ", translate(defined->name));
            add_goal(character, quest, goal, &news);
            buffer_add(&news, ".\n");
        }
    }
    if (news.length > 0 && quest_is_ready(character, quest)) {
        add_next_step(world, character, quest, &news);
        entry->counted = false; // so that an item just crafted is not reported again as fetched
    }
    notify_screen(character, &news);
    arrfree(before);
    language_use(former);
}

static void count_for_quests(World *world, Entity *being, GoalKind which, const Definition *subject,
                             int32_t count) {
    EACH_IN (entry, quest_log_of(being)->quests) {
        if (entry->active) {
            count_towards(world, being, entry, which, subject, count);
        }
    }
}

void quests_count_event(World *world, const Event *event) {
    if (event->kind == EVENT_ENTER) {
        count_for_quests(world, event->actor, GOAL_VISIT, event->room->definition, 1);
    } else if (event->kind == EVENT_CRAFT) {
        count_for_quests(world, event->actor, GOAL_CRAFT, event->item->definition, event->count);
    } else if (event->kind == EVENT_DEATH && event->actor && event->target->definition) {
        Entity **sharers = group_present(world, event->actor);
        EACH_IN (sharer, sharers) {
            count_for_quests(world, *sharer, GOAL_KILL, event->target->definition, 1);
        }
        arrfree(sharers);
    }
}

bool quests_allow_event(World *world, const Event *event) {
    (void)world;
    if (event->kind != EVENT_GIVE || !is_mobile(event->target)) {
        return true;
    }
    EACH_IN (entry, quest_log_of(event->actor)->quests) {
        const Definition *receiver = entry->active ? quest_receiver(entry->quest) : NULL;
        if (!receiver || !definition_is(event->target->definition, receiver)) {
            continue;
        }
        EACH (goal, as_quest(entry->quest)->goals) {
            if (goal->which == GOAL_FETCH &&
                definition_is(event->item->definition, goal->subject)) {
                return refuse(
                    event->actor,
                    "Keep $1 for now, and type 'quest complete' when you have done all of $2.",
                    arg_name(event->item), as_quest(entry->quest)->name);
            }
        }
    }
    return true;
}

void quest_begin(World *world, Entity *character, const Definition *quest) {
    const Definition **active = quests_active(character);
    const size_t count = arrlenu(active);
    arrfree(active);
    if (count >= ACTIVE_LIMIT) {
        notify(character, "You have $1 quests already; 'quest abandon' one first.", ACTIVE_LIMIT);
        return;
    }
    QuestProgress entry = quest_progress(character, quest);
    entry.active = true;
    quest_set_progress(world, character, entry);
    Language *former = language_use(language_of(character));
    Buffer terms = {0};
    quest_describe(world, character, quest, quest_log_of(character)->last_shown != quest, &terms);
    notify(character, "You have begun a quest: $1", arg_taken(&terms));
    language_use(former);
    count_towards(world, character, &entry, GOAL_VISIT, character->holder->definition, 1);
}

void quest_abandon(World *world, Entity *character, const Definition *quest) {
    QuestProgress entry = quest_progress(character, quest);
    entry.active = false;
    quest_set_progress(world, character, entry);
    notify(character, "You give up $1.", as_quest(quest)->name);
}

// Takes the items that a quest asks for, or says why not. They are matched as a recipe's
// ingredients are, so that one item meets one goal.
static bool hand_over(World *world, Entity *character, const Quest *quest) {
    Ingredient *wanted = NULL;
    EACH (goal, quest->goals) {
        if (goal->which == GOAL_FETCH) {
            arrput(wanted, ((Ingredient){.wanted = goal->subject, .count = goal->count}));
        }
    }
    Match match = match_carried(character, (Ingredients){wanted, arrlenu(wanted)}, NULL, NULL);
    Goods goods = {0};
    EACH_IN (pick, match.picks) {
        arrput(goods.items, pick->item);
    }
    bool handed = false;
    if (match_lacking(&match) > 0) {
        notify(character, "One thing can't do for two of its goals.");
    } else if (confirm_picks(character, N_("That would hand over $1, for good."), goods.items)) {
        handed = carrying_use_up(world, character, &goods);
    }
    if (handed) {
        carrying_tell_stacks((Message){N_("$n hand$(s) over $o."), .actor = character},
                             goods.items);
    }
    arrfree(goods.items);
    match_free(&match);
    arrfree(wanted);
    return handed;
}

bool quest_can_end_here(const Entity *character, const Definition *quest) {
    return !quest_receiver(quest) || knows_mobile_is_here(character, quest_receiver(quest));
}

void quest_complete(World *world, Entity *character, const Definition *quest) {
    const Quest *defined = as_quest(quest);
    if (!quest_is_ready(character, quest) || draft_hides(character, quest)) {
        Language *former = language_use(language_of(character));
        Buffer terms = {0};
        quest_describe(world, character, quest, false, &terms);
        notify(character, "There is more to do for $1", arg_taken(&terms));
        language_use(former);
    } else if (!quest_can_end_here(character, quest)) {
        notify(character, "You must go to $1 to complete $2.",
               arg_located(world, character, quest_receiver(quest)), defined->name);
    } else if (hand_over(world, character, defined)) {
        const int32_t before = quest_progress(character, quest).completions;
        quest_set_progress(world, character,
                           (QuestProgress){quest, .completions = before + (before < INT32_MAX)});
        notify(character, "You have completed {bold}$1{/}!\n$2", defined->name, defined->thanks);
        const EffectContext context = effect_context(world, character, character, 0);
        effects_run(&defined->rewards, &context);
    }
}
