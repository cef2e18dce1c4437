// Asking mobiles what they know, and what work they have.
#include "base/text.h"
#include "commands.h"
#include "progress.h"
#include "quest.h"
#include "rules/effects/effect.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/message.h"

#include <string.h>

static bool will_answer(const Call *call, const Topic *topic) {
    return being_evaluate(call->world, call->actor, topic->condition, INT32_MIN, INT32_MAX) != 0 &&
           (!topic->after || quest_progress(call->actor, topic->after).completions > 0);
}

// Says when a mobile will next have work: at a level or after another quest, whichever is for the
// lower level. False if there is nothing to say.
static bool add_promise(const Call *call, const Entity *mobile, Buffer *screen) {
    const Definition **kept = quests_kept(call->world, call->actor, mobile);
    const Definition *after = NULL;
    int32_t after_level = INT32_MAX;
    int32_t level = 0;
    EACH_IN (quest, kept) {
        const Definition *awaited = quest_awaited(call->actor, *quest);
        if (!awaited && (level == 0 || as_quest(*quest)->level < level)) {
            level = as_quest(*quest)->level;
        } else if (awaited && as_quest(*quest)->level < after_level &&
                   !draft_hides(call->actor, awaited)) {
            after = awaited;
            after_level = as_quest(*quest)->level;
        }
    }
    arrfree(kept);
    if (after_level < level) {
        level = 0;
    }
    const Argument name = arg_capital(entity_name(mobile));
    if (level > 0) {
        sentence_add(screen, "$1 will have work for you at level $2.\n", name, level);
    } else if (after) {
        sentence_add(screen, "$1 will have work for you once you have done {bold}$2{/}.\n", name,
                     as_quest(after)->name);
    }
    return level > 0 || after;
}

// `lack` is what the mobile has not, if the question was for something. With `promising`, work to
// come is spoken of in place of that.
static void list_topics(const Call *call, const Entity *mobile, const Definition *const *offered,
                        const char *lack, bool promising) {
    Phrases topics = {0};
    Buffer screen = {0};
    EACH (topic, *mobile_topics(mobile->definition)) {
        if (!topic->hidden && will_answer(call, topic)) {
            buffer_printf(phrases_next(&topics), "%.*s", (int)strcspn(topic->key, " "), topic->key);
        }
    }
    const bool promised = promising && !offered && add_promise(call, mobile, &screen);
    if (!promised && (lack || (topics.count == 0 && !offered))) {
        sentence_add(&screen, lack ? lack : N_("$1 has nothing to tell you.\n"),
                     arg_capital(entity_name(mobile)));
    }
    if (topics.count > 0) {
        sentence_add(&screen, "You could ask about $1.\n", &topics);
    }
    quests_add_titles(N_("There is work for you: $1. Type 'quest' and a word of its name.\n"),
                      offered, &screen);
    notify_screen(call->actor, &screen);
}

// Any one word of the question will do, so "where is the kiln?" finds "kiln".
static const Topic *topic_for(const Call *call, const Entity *mobile, const char *question) {
    const Topic *found = NULL;
    Buffer word = {0};
    EACH (topic, *mobile_topics(mobile->definition)) {
        for (const char *keys = topic->key; !found && text_next_word(&keys, &word);) {
            const bool fits = text_has_word(question, word.bytes) ||
                              (!topic->hidden && selector_fit_text(question, word.bytes));
            found = fits && will_answer(call, topic) ? topic : NULL;
        }
    }
    buffer_free(&word);
    return found;
}

// A quest under way that the mobile gave, or NULL.
static const Definition *begun_for(const Call *call, const Entity *mobile) {
    const Definition **active = quests_under_way(call);
    const Definition *found = NULL;
    EACH_IN (quest, active) {
        const Definition *giver = as_quest(*quest)->giver;
        if (giver && definition_is(mobile->definition, giver)) {
            found = *quest;
        }
    }
    arrfree(active);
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
    const Definition *quest = *words ? quests_choose(offered, for_work ? "" : words) : NULL;
    if (for_work && !offered) {
        quest = begun_for(call, mobile);
    }
    if (topic) {
        message_to_others(
            &(Message){N_("$n asks $N something."), .actor = call->actor, .target = mobile});
        message_to(call->actor, &(Message){N_("$n says, '$t'"), .actor = mobile,
                                           .text = topic->answer, .kind = MESSAGE_SAY});
        const EffectContext context = effect_context(call->world, call->actor, call->actor, 0);
        effects_run(&topic->effects, &context);
    } else if (quest) {
        quest_show(call, quest);
    } else if (for_work) {
        list_topics(call, mobile, offered,
                    offered ? NULL : N_("$1 has no work for you; 'quest list' says who has.\n"),
                    true);
    } else {
        list_topics(call, mobile, offered,
                    *words ? N_("$1 has nothing to tell you about that.\n") : NULL, !*words);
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
    if (asked && is_mobile(asked)) {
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
    .summary = N_("Ask someone about something; or, without a topic, what they know and what work "
                  "they have."),
    .run = ask,
    .peaceful = true,
};
