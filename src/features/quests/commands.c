#include "commands.h"

#include "base/styled.h"
#include "hint.h"
#include "progress.h"
#include "quest.h"
#include "world/message.h"

// An array of the quests that those in the room offer.
static const Definition **on_offer(const Call *call) {
    Entity **beings = target_candidates(call->actor, SCOPE_BEINGS);
    const Definition **all = NULL;
    EACH_IN (being, beings) {
        const Definition **offered = being > beings && being[-1]->definition == (*being)->definition
                                         ? NULL
                                         : quests_offered(call->world, call->actor, *being);
        EACH_IN (quest, offered) {
            arrput(all, *quest);
        }
        arrfree(offered);
    }
    arrfree(beings);
    return all;
}

const Definition **quests_under_way(const Call *call) {
    const Definition **quests = NULL;
    EACH_IN (entry, quest_log_of(call->actor)->quests) {
        if (entry->active && definition_exists(entry->quest)) {
            arrput(quests, entry->quest);
        }
    }
    return quests;
}

const Definition *quests_choose(const Definition *const *quests, const char *words) {
    const Definition *best = !*words && arrlenu(quests) == 1 ? quests[0] : NULL;
    Fit best_fit = FIT_NONE;
    EACH_OF (quest, quests, *words ? arrlenu(quests) : 0) {
        const Fit fit = selector_fit_name(words, as_quest(*quest)->name);
        if (fit > best_fit) {
            best = *quest;
            best_fit = fit;
        }
    }
    return best;
}

void quests_add_titles(const char *template, const Definition *const *quests, Buffer *screen) {
    Phrases titles = {0};
    EACH_IN (quest, quests) {
        buffer_printf(phrases_next(&titles), BOLD("%s"), as_quest(*quest)->name);
    }
    if (titles.count > 0) {
        sentence_add(screen, template, &titles);
    }
}

static void show_journal(const Call *call, const Definition *const *active,
                         const Definition *const *offered) {
    const Definition **done = NULL;
    Buffer screen = {0};
    buffer_add(&screen,
               active ? "" : N_("You have no quest under way; 'quest list' says who has work.\n"));
    EACH_IN (quest, active) {
        quest_describe(call->world, call->actor, *quest, false, &screen);
    }
    EACH_IN (entry, quest_log_of(call->actor)->quests) {
        if (entry->completions > 0 && definition_exists(entry->quest)) {
            arrput(done, entry->quest);
        }
    }
    quests_add_titles(N_("On offer here: $1.\n"), offered, &screen);
    quests_add_titles(N_("Completed: $1.\n"), done, &screen);
    buffer_add(&screen,
               active ? N_("'journal' and a word of its name gives a quest in full.") : "");
    notify_screen(call->actor, &screen);
    arrfree(done);
}

void quest_show(const Call *call, const Definition *quest) {
    Buffer screen = {0};
    ((QuestLog *)component_use(call->actor, &quest_log_component))->read = quest;
    quest_describe(call->world, call->actor, quest, true, &screen);
    buffer_add(&screen, quest_progress(call->actor, quest).active
                            ? ""
                            : N_("Type 'quest accept' to take it on."));
    notify_screen(call->actor, &screen);
}

// The one quest that is to be completed beside someone here, or NULL.
static const Definition *awaited_here(const Call *call, const Definition *const *active) {
    const Definition *found = NULL;
    size_t count = 0;
    EACH_IN (quest, active) {
        if (quest_receiver(*quest) && quest_can_end_here(call->actor, *quest)) {
            found = *quest;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

// Without a name, "complete" means one that is ready, or else the one that is awaited here.
static const Definition *to_complete(const Call *call, const Definition *const *active,
                                     const char *words) {
    const Definition *ready = NULL;
    EACH_OF (quest, active, *words ? 0 : arrlenu(active)) {
        if (quest_is_ready(call->actor, *quest) &&
            (!ready || quest_can_end_here(call->actor, *quest))) {
            ready = *quest;
        }
    }
    if (!ready && !*words) {
        ready = awaited_here(call, active);
    }
    return ready ? ready : quests_choose(active, words);
}

// For when none that is ready can end here, so that each says where it does.
static void point_to_receivers(const Call *call, const Definition *const *active) {
    EACH_IN (quest, active) {
        if (quest_is_ready(call->actor, *quest)) {
            quest_complete(call->world, call->actor, *quest);
        }
    }
}

static void add_no_offer(const Call *call, Buffer *screen) {
    const Definition *read = quest_log_of(call->actor)->read;
    sentence_add(screen, "Nobody here has a quest for you.");
    if (definition_exists(read) && as_quest(read)->giver &&
        quest_is_open(call->world, call->actor, read)) {
        Buffer giver = {0};
        quest_hint_add_person(call->world, call->actor, as_quest(read)->giver, &giver);
        sentence_add(screen, " For $1, go back to $2.", as_quest(read)->name, arg_taken(&giver));
    }
}

static void quest(const Call *call) {
    enum { ACCEPT, COMPLETE, ABANDON, LIST };
    static const char *const verbs[] = {"accept", "complete", "abandon", "list", NULL};
    const char *words = NULL;
    const int verb = command_take_verb(call, verbs, &words);
    const Definition **active = quests_under_way(call);
    const Definition **offered = on_offer(call);
    const Definition *chosen = verb == ACCEPT     ? quests_choose(offered, words)
                               : verb == COMPLETE ? to_complete(call, active, words)
                                                  : quests_choose(active, words);
    if (!chosen && verb < 0) {
        chosen = quests_choose(offered, call->argument);
    }
    Buffer screen = {0};
    if (!*call->argument) {
        show_journal(call, active, offered);
    } else if (verb == LIST) {
        quest_hints_add(call->world, call->actor, &screen);
    } else if (!chosen && verb == ACCEPT && !offered) {
        add_no_offer(call, &screen);
    } else if (!chosen) {
        quests_add_titles(N_("Name one of these: $1."), verb == ACCEPT ? offered : active, &screen);
        buffer_add(&screen, screen.length > 0 ? "" : N_("You have no such quest."));
    } else if (verb == COMPLETE && !*words && quest_is_ready(call->actor, chosen) &&
               !quest_can_end_here(call->actor, chosen)) {
        point_to_receivers(call, active);
    } else if (verb == ABANDON) {
        quest_abandon(call->world, call->actor, chosen);
    } else if (verb == ACCEPT) {
        quest_begin(call->world, call->actor, chosen);
    } else if (verb == COMPLETE) {
        quest_complete(call->world, call->actor, chosen);
    } else {
        quest_show(call, chosen);
    }
    notify_screen(call->actor, &screen);
    arrfree(active);
    arrfree(offered);
}

const Command command_quest = {
    .name = "quest",
    .alias = "quests",
    .usage = "[NAME | list | accept [NAME] | complete [NAME] | abandon NAME]",
    .summary =
        N_("See your quests, list who has more for you, or read one, take it on, finish it or "
           "give it up."),
    .run = quest,
    .peaceful = true,
};

const Command command_journal = {
    .name = "journal",
    .usage = "[NAME]",
    .summary = N_("List your quests and how far you have got, or read one again."),
    .run = quest,
    .peaceful = true,
};
