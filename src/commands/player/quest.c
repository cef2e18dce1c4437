// Asking mobiles things, and the quests that come of it.
#include "rules/quest.h"

#include "base/phrases.h"
#include "base/styled.h"
#include "base/text.h"
#include "commands/table.h"
#include "content/mobile.h"
#include "rules/effect.h"
#include "world/being.h"
#include "world/journal.h"

#include <string.h>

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

static const Definition **under_way(const Call *call) {
    const Definition **quests = NULL;
    EACH_IN (entry, call->actor->being.character->quests) {
        if (entry->active && definition_exists(entry->quest)) {
            arrput(quests, entry->quest);
        }
    }
    return quests;
}

// The one of an array that the words fit best, or with no words the only one; else NULL.
static const Definition *choose(const Definition *const *quests, const char *words) {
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

static void add_titles(const char *lead, const Definition *const *quests, const char *end,
                       Buffer *screen) {
    Phrases titles = {0};
    EACH_IN (quest, quests) {
        buffer_printf(phrases_next(&titles), BOLD("%s"), as_quest(*quest)->name);
    }
    buffer_add(screen, titles.count > 0 ? lead : "");
    buffer_add(screen, phrases_finish(&titles, screen) ? end : "");
}

static void show_journal(const Call *call, const Definition *const *active,
                         const Definition *const *offered) {
    const Definition **done = NULL;
    Buffer screen = {0};
    buffer_add(&screen,
               active ? "" : "You have no quest under way; 'ask' people if they have work.\n");
    EACH_IN (quest, active) {
        quest_describe(call->actor, *quest, false, &screen);
    }
    EACH_IN (entry, call->actor->being.character->quests) {
        if (entry->completions > 0 && definition_exists(entry->quest)) {
            arrput(done, entry->quest);
        }
    }
    add_titles("On offer here: ", offered, ".\n", &screen);
    add_titles("Completed: ", done, ".\n", &screen);
    notify_screen(call->actor, &screen);
    arrfree(done);
}

static void show_quest(const Call *call, const Definition *quest) {
    Buffer screen = {0};
    quest_describe(call->actor, quest, true, &screen);
    buffer_add(&screen, journal_entry(call->actor, quest).active
                            ? ""
                            : "Type 'quest accept' to take it on.");
    notify_screen(call->actor, &screen);
}

// Without a name, "complete" means one that is ready, if there is one.
static const Definition *to_complete(const Call *call, const Definition *const *active,
                                     const char *words) {
    const Definition *ready = NULL;
    EACH_OF (quest, active, *words ? 0 : arrlenu(active)) {
        ready = quest_is_ready(call->actor, *quest) &&
                        (!ready || quest_can_end_here(call->actor, *quest))
                    ? *quest
                    : ready;
    }
    return ready ? ready : choose(active, words);
}

static void quest(const Call *call) {
    enum { ACCEPT, COMPLETE, ABANDON };
    static const char *const verbs[] = {"accept", "complete", "abandon", NULL};
    const char *words = NULL;
    const int verb = command_take_verb(call, verbs, &words);
    const Definition **active = under_way(call);
    const Definition **offered = on_offer(call);
    const Definition *chosen = verb == ACCEPT     ? choose(offered, words)
                               : verb == COMPLETE ? to_complete(call, active, words)
                                                  : choose(active, words);
    chosen = chosen || verb >= 0 ? chosen : choose(offered, call->argument);
    if (!*call->argument) {
        show_journal(call, active, offered);
    } else if (!chosen) {
        Buffer screen = {0};
        add_titles("Name one of these: ", verb == ACCEPT ? offered : active, ".", &screen);
        buffer_add(&screen, screen.length > 0 ? ""
                            : verb == ACCEPT  ? "Nobody here has a quest for you."
                                              : "You have no such quest.");
        notify_screen(call->actor, &screen);
    } else if (verb == ABANDON) {
        quest_abandon(call->world, call->actor, chosen);
    } else if (verb >= 0) {
        (verb == ACCEPT ? quest_begin : quest_complete)(call->world, call->actor, chosen);
    } else {
        show_quest(call, chosen);
    }
    arrfree(active);
    arrfree(offered);
}

const Command command_quest = {
    .name = "quest",
    .alias = "quests",
    .usage = "[NAME | accept [NAME] | complete [NAME] | abandon NAME]",
    .summary = "List your quests and those on offer here, read one, take it on, or finish it.",
    .run = quest,
    .peaceful = true,
};

const Command command_journal = {
    .name = "journal",
    .usage = "[NAME]",
    .summary = "List your quests and how far you have got, or read one again.",
    .run = quest,
    .peaceful = true,
};

static bool will_answer(const Call *call, const Topic *topic) {
    return being_evaluate(call->world, call->actor, topic->condition, INT32_MIN, INT32_MAX) != 0 &&
           (!topic->after || journal_entry(call->actor, topic->after).completions > 0);
}

static void list_topics(const Call *call, const Entity *mobile, const Definition *const *offered,
                        const char *lead) {
    Phrases topics = {0};
    Buffer screen = {0};
    EACH (topic, as_mobile(mobile->definition)->topics) {
        if (!topic->hidden && will_answer(call, topic)) {
            buffer_printf(phrases_next(&topics), "%.*s", (int)strcspn(topic->key, " "), topic->key);
        }
    }
    const int32_t later = offered ? 0 : quests_first_level(call->actor, mobile);
    if (later > 0) {
        styled_add_capitalized(&screen, entity_name(mobile));
        buffer_printf(&screen, " will have work for you at level %d.\n", (int)later);
    } else if (*lead || (topics.count == 0 && !offered)) {
        styled_add_capitalized(&screen, entity_name(mobile));
        buffer_printf(&screen, " has nothing to tell you%s.\n", lead);
    }
    buffer_add(&screen, topics.count > 0 ? "You could ask about " : "");
    buffer_add(&screen, phrases_finish(&topics, &screen) ? ".\n" : "");
    add_titles("There is work for you: ", offered, ". Type 'quest' and a word of its name.\n",
               &screen);
    notify_screen(call->actor, &screen);
}

// Any one word of the question will do, so "where is the kiln?" finds "kiln".
static const Topic *topic_for(const Call *call, const Entity *mobile, const char *question) {
    const Topic *found = NULL;
    Buffer word = {0};
    EACH (topic, as_mobile(mobile->definition)->topics) {
        for (const char *keys = topic->key; !found && text_next_word(&keys, &word);) {
            const bool fits = text_has_word(question, word.bytes) ||
                              (!topic->hidden && selector_fit_text(question, word.bytes));
            found = fits && will_answer(call, topic) ? topic : NULL;
        }
    }
    buffer_free(&word);
    return found;
}

static void question(const Call *call, const Entity *mobile, const char *words) {
    const Definition **offered = quests_offered(call->world, call->actor, mobile);
    const Topic *topic = *words ? topic_for(call, mobile, words) : NULL;
    static const char *const work[] = {"quest", "quests", "work", "job", "jobs", "task", "errand"};
    bool for_work = false;
    EACH_OF (word, work, COUNT_OF(work)) {
        for_work = for_work || text_has_word(words, *word);
    }
    const Definition *quest = *words ? choose(offered, for_work ? "" : words) : NULL;
    if (topic) {
        message_to_others(
            &(Message){"$n asks $N something.", .actor = call->actor, .target = mobile});
        message_to(call->actor, &(Message){"$n says, '$t'", .actor = mobile, .text = topic->answer,
                                           .kind = MESSAGE_SAY});
        const EffectContext context = effect_context(call->world, call->actor, call->actor, 0);
        effects_run(call->world, &topic->effects, &context);
    } else if (quest) {
        show_quest(call, quest);
    } else {
        list_topics(call, mobile, offered, *words && !(for_work && offered) ? " about that" : "");
    }
    arrfree(offered);
}

static void ask(const Call *call) {
    Buffer whom = {0};
    const char *words =
        call->argument + (text_starts_with(call->argument, "to ") ? strlen("to ") : 0);
    const char *about = strcasestr(words, " about ");
    buffer_append(&whom, words, about ? (size_t)(about - words) : 0);
    if (about && target_fit(call->actor, whom.bytes, SCOPE_BEINGS)) {
        words = text_skip_spaces(about + strlen(" about "));
    } else if (target_fit(call->actor, words, SCOPE_BEINGS) == FIT_EXACT) {
        buffer_truncate(&whom, 0);
        buffer_add(&whom, words);
        words = "";
    } else {
        selector_next(&words, &whom);
    }
    const Entity *asked = target_find_one(call->actor, whom.bytes, SCOPE_BEINGS);
    if (asked && asked->kind == ENTITY_MOBILE) {
        question(call, asked, words);
    } else if (asked) {
        notify(call->actor, "To ask a player something, 'say' it or 'tell' them.");
    }
    buffer_free(&whom);
}

const Command command_ask = {
    .name = "ask",
    .alias = "talk",
    .usage = "SOMEONE [[about] TOPIC]",
    .summary =
        "Ask someone about something; or, without a topic, what they know and what work they have.",
    .run = ask,
    .peaceful = true,
};
