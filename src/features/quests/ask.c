// `ask`: a mobile answers on one of its topics, or says what work it has.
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
static bool add_future_work(const Call *call, const Entity *mobile, Buffer *screen) {
    const Definition **given = quests_given_by(call->world, call->actor, mobile);
    const Definition *after = NULL;
    int32_t after_level = INT32_MAX;
    int32_t level = 0;
    EACH_IN (quest, given) {
        const Definition *missing = quest_missing_prerequisite(call->actor, *quest);
        if (!missing && (level == 0 || as_quest(*quest)->level < level)) {
            level = as_quest(*quest)->level;
        } else if (missing && as_quest(*quest)->level < after_level &&
                   !draft_hides(call->actor, missing)) {
            after = missing;
            after_level = as_quest(*quest)->level;
        }
    }
    arrfree(given);
    if (after_level < level) {
        level = 0;
    }
    const Argument name = arg_capital_name(mobile);
    if (level > 0) {
        sentence_add(screen, "$1 will have work for you at level $2.\n", name, level);
    } else if (after) {
        sentence_add(screen, "$1 will have work for you once you have done {bold}$2{/}.\n", name,
                     as_quest(after)->name);
    }
    return level > 0 || after;
}

// Lists what a mobile can be asked about and the work that it offers. `refusal` is a template for a
// question that it could not answer, or NULL. With `tells_future`, any work to come is told of in
// its place.
static void list_topics(const Call *call, const Entity *mobile, const Definition *const *offered,
                        const char *refusal, bool tells_future) {
    Phrases topics = {0};
    Buffer screen = {0};
    EACH (topic, *mobile_topics(mobile->definition)) {
        if (!topic->hidden && will_answer(call, topic)) {
            const char *keys = translate_in(GROUP_KEYWORD, topic->key);
            buffer_printf(phrases_next(&topics), "%.*s", (int)strcspn(keys, " ,"), keys);
        }
    }
    const bool told = tells_future && !offered && add_future_work(call, mobile, &screen);
    if (!told && (refusal || (topics.count == 0 && !offered))) {
        sentence_add(&screen, refusal ? refusal : N_("$1 has nothing to tell you.\n"),
                     arg_capital_name(mobile));
    }
    if (topics.count > 0) {
        sentence_add(&screen, "You could ask about $1.\n", &topics);
    }
    quests_add_titles(N_("There is work for you: $1. Type 'quest' and a word of its name.\n"),
                      offered, &screen);
    notify_screen(call->actor, &screen);
}

// Returns the topic that a question asks about, or NULL. Any one word of the question will do, so
// "where is the kiln?" finds "kiln".
static const Topic *topic_for(const Call *call, const Entity *mobile, const char *question) {
    const Topic *found = NULL;
    Buffer word = {0};
    EACH (topic, *mobile_topics(mobile->definition)) {
        for (const char *keys = topic->key; !found && text_next_word(&keys, &word);) {
            const bool fits = text_has_word(question, word.bytes) ||
                              translation_occurs(GROUP_KEYWORD, topic->key, question) ||
                              (!topic->hidden && fit_text(question, word.bytes));
            found = fits && will_answer(call, topic) ? topic : NULL;
        }
    }
    buffer_free(&word);
    return found;
}

// Returns an active quest that the mobile gave, or NULL.
static const Definition *active_from(const Call *call, const Entity *mobile) {
    const Definition **active = quests_active(call->actor);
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

static bool asks_for_work(const char *question) {
    static const char *const work[] = {TYPED_("quest"), TYPED_("quests"), TYPED_("work"),
                                       TYPED_("job"),   TYPED_("jobs"),   TYPED_("task"),
                                       TYPED_("errand")};
    EACH_OF (word, work, COUNT_OF(work)) {
        if (text_has_word(question, *word) || translation_occurs(GROUP_COMMAND, *word, question)) {
            return true;
        }
    }
    return false;
}

static void answer_question(const Call *call, const Entity *mobile, const char *words) {
    const Definition **offered = quests_offered(call->world, call->actor, mobile);
    const Topic *topic = *words ? topic_for(call, mobile, words) : NULL;
    const bool for_work = asks_for_work(words);
    const Definition *quest = *words ? quests_choose(offered, for_work ? "" : words) : NULL;
    if (for_work && !offered) {
        quest = active_from(call, mobile);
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

static bool can_answer(const Call *call, const Entity *being) {
    (void)call;
    return is_mobile(being);
}

static void ask(const Call *call) {
    const char *words = word_skip(call->argument, "to");
    static const Syntax syntax = {
        {SCOPE_BEINGS, can_answer}, " about ", .alone = {SCOPE_BEINGS, can_answer}};
    const Parts parts = split_argument(call, words, &syntax);
    const Entity *asked = target_find_one(call, parts.first, SCOPE_BEINGS, can_answer);
    if (asked && is_mobile(asked)) {
        answer_question(call, asked, parts.second);
    } else if (asked) {
        notify(call->actor, "To ask a player something, 'say' it or 'tell' them.");
    }
}

static bool has_things_to_say(const Call *call, const Entity *thing) {
    if (!is_mobile(thing)) {
        return false;
    }
    const Definition **quests = quests_given_by(call->world, call->actor, thing);
    const bool has =
        quests || active_from(call, thing) || mobile_topics(thing->definition)->count > 0;
    arrfree(quests);
    return has;
}

const Command command_ask = {
    .name = "ask",
    .alias = "talk",
    .usage = "SOMEONE [[about] TOPIC]",
    .summary = N_("Ask someone about something; or, without a topic, what they know and what work "
                  "they have."),
    .run = ask,
    .offers = has_things_to_say,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
