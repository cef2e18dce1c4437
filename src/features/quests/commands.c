// `quest`, `journal` and `ask`: how a player reads quests and finds out who has one.
#include "base/styled.h"
#include "base/text.h"
#include "commands/command.h"
#include "progress.h"
#include "quest.h"
#include "rules/effects/effect.h"
#include "rules/rooms/draft.h"
#include "rules/sight/buttons.h"
#include "world/beings/being.h"
#include "world/message.h"

#include <string.h>

// Returns an array of the quests that those in the room offer.
static const Definition **on_offer(const Call *call) {
    Entity **beings = target_candidates(call, SCOPE_BEINGS);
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

// Returns the quest in an array that the words fit best or, with no words, the only one; or NULL.
static const Definition *choose(const Definition *const *quests, const char *words) {
    if (!*words) {
        return arrlenu(quests) == 1 ? quests[0] : NULL;
    }
    const Definition *best = NULL;
    Fit best_fit = FIT_NONE;
    EACH_IN (quest, quests) {
        const Fit fit = fit_name(words, as_quest(*quest)->name);
        if (fit > best_fit) {
            best = *quest;
            best_fit = fit;
        }
    }
    return best;
}

// Appends a sentence whose $1 is the titles of an array of quests; for an empty one, nothing.
static void add_titles(const char *template, const Definition *const *quests, Buffer *screen) {
    Phrases titles = {0};
    EACH_IN (quest, quests) {
        buffer_printf(phrases_next(&titles), BOLD("%s"), translate(as_quest(*quest)->name));
    }
    if (titles.count > 0) {
        sentence_add(screen, template, &titles);
    }
}

static void show_journal(const Call *call, const Definition *const *active,
                         const Definition *const *offered) {
    const Definition **done = NULL;
    Buffer screen = {0};
    if (!active) {
        sentence_add(&screen, "You have no quest under way; 'quest list' says who has work.\n");
    }
    EACH_IN (quest, active) {
        quest_describe(call->world, call->actor, *quest, false, &screen);
    }
    EACH_IN (entry, quest_log_of(call->actor)->quests) {
        if (entry->completions > 0 && definition_exists(entry->quest)) {
            arrput(done, entry->quest);
        }
    }
    add_titles(N_("On offer here: $1.\n"), offered, &screen);
    add_titles(N_("Completed: $1.\n"), done, &screen);
    if (active) {
        sentence_add(&screen, "'journal' and a word of its name gives a quest in full.");
    }
    notify_screen(call->actor, &screen);
    arrfree(done);
}

static void show_quest(const Call *call, const Definition *quest) {
    QuestLog *log = component_use(call->actor, &quest_log_component);
    log->last_shown = quest;
    Buffer screen = {0};
    quest_describe(call->world, call->actor, quest, true, &screen);
    if (!quest_progress(call->actor, quest).active) {
        sentence_add(&screen, "Type 'quest accept' to take it on.");
    }
    notify_screen(call->actor, &screen);
}

// Returns the quest that a bare "complete" means: one that is ready, for choice one that can end
// here; or else the only one whose receiver is here; or else the only one.
static const Definition *default_to_complete(const Call *call, const Definition *const *active) {
    const Definition *ready = NULL;
    const Definition *received = NULL;
    size_t receivers = 0;
    EACH_IN (quest, active) {
        const bool ends_here = quest_can_end_here(call->actor, *quest);
        if (quest_is_ready(call->actor, *quest) && (!ready || ends_here)) {
            ready = *quest;
        }
        if (ends_here && quest_receiver(*quest)) {
            received = *quest;
            receivers++;
        }
    }
    if (ready) {
        return ready;
    }
    return receivers == 1 ? received : choose(active, "");
}

// Has each quest that is ready say where it ends, when none of them can end here.
static void point_to_receivers(const Call *call, const Definition *const *active) {
    EACH_IN (quest, active) {
        if (quest_is_ready(call->actor, *quest)) {
            quest_complete(call->world, call->actor, *quest);
        }
    }
}

static void add_no_offer(const Call *call, Buffer *screen) {
    const Definition *last = quest_log_of(call->actor)->last_shown;
    sentence_add(screen, "Nobody here has a quest for you.");
    if (definition_exists(last) && as_quest(last)->giver &&
        quest_is_open(call->world, call->actor, last)) {
        sentence_add(screen, " For $1, go back to $2.", as_quest(last)->name,
                     arg_located(call->world, call->actor, as_quest(last)->giver));
    }
}

static void quest(const Call *call) {
    enum { ACCEPT, COMPLETE, ABANDON, LIST };
    static const char *const verbs[] = {TYPED_("accept"), TYPED_("complete"), TYPED_("abandon"),
                                        TYPED_("list"), NULL};
    const char *words = NULL;
    const int verb = command_take_verb(call, verbs, &words);
    const Definition **active = quests_active(call->actor);
    const Definition **offered = on_offer(call);
    const Definition *const *choices = verb == ACCEPT ? offered : active;
    const Definition *chosen =
        verb == COMPLETE && !*words ? default_to_complete(call, active) : choose(choices, words);
    if (!chosen && verb < 0) {
        chosen = choose(offered, call->argument);
    }
    Buffer screen = {0};
    if (!*call->argument) {
        show_journal(call, active, offered);
    } else if (verb == LIST) {
        quest_add_hints(call->world, call->actor, &screen);
    } else if (!chosen && verb == ACCEPT && !offered) {
        add_no_offer(call, &screen);
    } else if (!chosen && !choices) {
        sentence_add(&screen, "You have no such quest.");
    } else if (!chosen) {
        add_titles(N_("Name one of these: $1."), choices, &screen);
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
        show_quest(call, chosen);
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
    add_titles(N_("There is work for you: $1. Type 'quest' and a word of its name.\n"), offered,
               &screen);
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

static void question(const Call *call, const Entity *mobile, const char *words) {
    const Definition **offered = quests_offered(call->world, call->actor, mobile);
    const Topic *topic = *words ? topic_for(call, mobile, words) : NULL;
    static const char *const work[] = {TYPED_("quest"), TYPED_("quests"), TYPED_("work"),
                                       TYPED_("job"),   TYPED_("jobs"),   TYPED_("task"),
                                       TYPED_("errand")};
    bool for_work = false;
    EACH_OF (word, work, COUNT_OF(work)) {
        for_work = for_work || text_has_word(words, *word) ||
                   translation_occurs(GROUP_COMMAND, *word, words);
    }
    const Definition *quest = *words ? choose(offered, for_work ? "" : words) : NULL;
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
        show_quest(call, quest);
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

static void add_quest_button(Button **buttons, const char *label, const char *verb,
                             const Definition *quest) {
    Buffer text = {0};
    Buffer name = {0};
    sentence_add(&text, label, as_quest(quest)->name);
    styled_add_plain(&name, as_quest(quest)->name);
    buttons_add(buttons, "", text.bytes, "quest %s %s", verb, buffer_text(&name));
    buffer_free(&text);
    buffer_free(&name);
}

void quests_add_buttons(World *world, Entity *character, const Entity *thing, Button **buttons) {
    if (!is_mobile(thing) || character->being.foe) {
        return;
    }
    const Definition **offered = quests_offered(world, character, thing);
    const Definition **active = quests_active(character);
    EACH_IN (quest, offered) {
        add_quest_button(buttons, N_("accept $1"), "accept", *quest);
    }
    EACH_IN (quest, active) {
        if (quest_receiver(*quest) && definition_is(thing->definition, quest_receiver(*quest)) &&
            quest_is_ready(character, *quest)) {
            add_quest_button(buttons, N_("complete $1"), "complete", *quest);
        }
    }
    arrfree(offered);
    arrfree(active);
}

static void ask(const Call *call) {
    const char *words = word_skip(call->argument, "to");
    static const Syntax syntax = {
        {SCOPE_BEINGS, can_answer}, " about ", .alone = {SCOPE_BEINGS, can_answer}};
    const Parts parts = split_argument(call, words, &syntax);
    const Entity *asked = target_find_one(call, parts.first, SCOPE_BEINGS, can_answer);
    if (asked && is_mobile(asked)) {
        question(call, asked, parts.second);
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
