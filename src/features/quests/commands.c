// `quest` and `journal`, and the buttons that stand for them.
#include "commands.h"

#include "base/styled.h"
#include "base/text.h"
#include "progress.h"
#include "quest.h"
#include "rules/sight/buttons.h"
#include "world/message.h"

// Returns an array of the quests that those in the room offer.
static const Definition **quests_offered_here(const Call *call) {
    Entity **beings = target_candidates(call, SCOPE_BEINGS);
    const Definition **all = NULL;
    EACH_IN (being, beings) {
        if (being > beings && being[-1]->definition == (*being)->definition) {
            continue; // a second mobile of one definition offers the same
        }
        const Definition **offered = quests_offered(call->world, call->actor, *being);
        EACH_IN (quest, offered) {
            arrput(all, *quest);
        }
        arrfree(offered);
    }
    arrfree(beings);
    return all;
}

const Definition *quests_choose(const Definition *const *quests, const char *words) {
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

void quests_add_titles(const char *template, const Definition *const *quests, Buffer *screen) {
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
    quests_add_titles(N_("On offer here: $1.\n"), offered, &screen);
    quests_add_titles(N_("Completed: $1.\n"), done, &screen);
    if (active) {
        sentence_add(&screen, "'journal' and a word of its name gives a quest in full.");
    }
    notify_screen(call->actor, &screen);
    arrfree(done);
}

void quest_show(const Call *call, const Definition *quest) {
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
    return receivers == 1 ? received : quests_choose(active, "");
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
    const Definition **offered = quests_offered_here(call);
    const Definition *const *choices = verb == ACCEPT ? offered : active;
    const Definition *chosen = verb == COMPLETE && !*words ? default_to_complete(call, active)
                                                           : quests_choose(choices, words);
    if (!chosen && verb < 0) {
        chosen = quests_choose(offered, call->argument);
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
        quests_add_titles(N_("Name one of these: $1."), choices, &screen);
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
