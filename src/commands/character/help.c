// A page of help is put together from whatever goes by that word: a command's usage, the page of
// a skill or the like, and the topics in the content.
#include "help.h"

#include "base/nearest.h"
#include "base/styled.h"
#include "commands/table.h"
#include "content/kinds/skill.h"
#include "content/kinds/state.h"
#include "rules/beings/skill.h"
#include "rules/effects/effect.h"
#include "rules/rooms/draft.h"
#include "rules/sight/sight.h"
#include "world/beings/character.h"

#include <inttypes.h>
#include <string.h>

static void add_list(const char *template, Phrases *phrases, Buffer *page) {
    if (phrases->count > 0) {
        sentence_add(page, template, phrases);
    }
}

static void add_skill(const Call *call, const Definition *subject, Buffer *page) {
    const Skill *skill = as_skill(subject);
    const int32_t effectiveness = skill_effectiveness(call->world, call->actor, subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, effectiveness);
    sentence_add(page,
                 skill_is_spell(subject) ? N_("{bold}The spell of $1{/}\n$2\n")
                                         : N_("{bold}The skill of $1{/}\n$2\n"),
                 skill->name, skill->description);
    Phrases prerequisites = {0};
    EACH (needed, skill->prerequisites) {
        buffer_add(phrases_next(&prerequisites), translate(as_skill(*needed)->name));
    }
    add_list(N_("You must first know $1.\n"), &prerequisites, page);
    sight_add_traits(&skill->traits, &own.variables, N_("At your level it gives $1.\n"), page);
    Buffer effects = {0};
    effects_describe(&skill->effects, &own.variables, &effects);
    if (effects.length > 0) {
        sentence_add(page, "At your effectiveness of $1, it $2.\n", effectiveness, effects.bytes);
    }
    buffer_truncate(&effects, 0);
    effects_describe(&skill->on_items, &own.variables, &effects);
    if (effects.length > 0) {
        sentence_add(page, "On an item, it $1.\n", effects.bytes);
    }
    buffer_free(&effects);
    Phrases costs = {0};
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        const int32_t cost = skill_cost(call->world, call->actor, subject, vital);
        if (cost > 0) {
            buffer_printf(phrases_next(&costs), "%" PRId32 " %s", cost,
                          translate(vital_labels[vital]));
        }
    }
    if (skill_has_effects(subject) && skill->lag > 0) {
        sentence_add(phrases_next(&costs), "$1 $1(round|rounds)", skill->lag);
    }
    add_list(N_("It takes $1.\n"), &costs, page);
    if (skill_is_spell(subject)) {
        sentence_add(page, "To use it, type: cast '$1'\n", translate(skill->name));
    }
}

static void add_race_or_class(const Call *call, const Definition *subject, Buffer *page) {
    const RaceOrClass *chosen = as_race_or_class(subject);
    const EffectContext own = effect_context(call->world, call->actor, call->actor, 0);
    sentence_add(page, "{bold}The $1 of $2{/}\n$3\n", subject->kind->name, chosen->name,
                 chosen->description);
    sight_add_traits(&chosen->traits, &own.variables, N_("At your level it gives $1.\n"), page);
    SkillOffer *offers = skill_lists_offers(&(SkillLists){{&chosen->skill_list}, 1});
    Phrases skills = {0};
    EACH_IN (offer, offers) {
        buffer_printf(phrases_next(&skills), "%s (%" PRId32 ")",
                      translate(as_skill(offer->skill)->name), offer->level);
    }
    add_list(N_("It opens, at these levels: $1.\n"), &skills, page);
    arrfree(offers);
}

static void add_element(const Definition *subject, Buffer *page) {
    Phrases matchups = {0};
    EACH (matchup, as_element(subject)->against) {
        sentence_add(phrases_next(&matchups), "by $1 against $2",
                     arg_real(element_factor(subject, matchup->element)),
                     as_element(matchup->element)->name);
    }
    sentence_add(page, "{bold}The element of $1{/}\n", as_element(subject)->name);
    add_list(N_("Its damage is multiplied $1.\n"), &matchups, page);
}

// Appends the page of a skill, a state, a race, a class or an element.
static void add_definition(const Call *call, const Definition *subject, Buffer *page) {
    buffer_add(page, page->length > 0 ? "\n" : "");
    if (subject->kind == KIND_SKILL) {
        add_skill(call, subject, page);
    } else if (subject->kind == KIND_STATE) {
        sentence_add(page, "{bold}Being $1{/}\n$2\n", as_state(subject)->name,
                     as_state(subject)->description);
    } else if (subject->kind == KIND_ELEMENT) {
        add_element(subject, page);
    } else {
        add_race_or_class(call, subject, page);
    }
}

static bool may_read(const Call *call, const Definition *topic) {
    return !(as_help(topic)->staff || definition_is_draft(topic)) ||
           character_role(call->actor) > ROLE_PLAYER;
}

static void add_usage(const char *name, const Command *command, Buffer *page) {
    buffer_printf(page, BOLD("%s") "%s%s\n%s", word_shown(name), command->usage ? " " : "",
                  command->usage ? translate(command->usage) : "", translate(command->summary));
    if (command->alias) {
        sentence_add(page, " You can also type '$1'.", command->alias);
    }
    buffer_add_byte(page, '\n');
    if (command->help && *command->help) {
        buffer_printf(page, "%s\n", translate(command->help));
    }
}

static bool is_topic(const Definition *topic, const char *word) {
    EACH (keyword, as_help(topic)->keywords) {
        if (word_means(word, *keyword)) {
            return true;
        }
    }
    return word_means(word, topic->id);
}

bool help_has_topic(const Call *call, const char *word) {
    EACH_IN (topic, content_all(call->world->content, KIND_HELP)) {
        if (may_read(call, *topic) && is_topic(*topic, word)) {
            return true;
        }
    }
    return false;
}

static const Kind described_kinds[] = {KIND_SKILL, KIND_STATE, KIND_RACE, KIND_CLASS, KIND_ELEMENT};

static bool is_called(const Definition *subject, const char *word) {
    return text_equal(subject->id, word) ||
           (subject->kind == KIND_SKILL && (word_means(word, as_skill(subject)->verb) ||
                                            translation_equals(as_skill(subject)->name, word))) ||
           (subject->kind != KIND_SKILL && translation_equals(definition_name(subject), word));
}

static void add_page(const Call *call, const char *word, Buffer *page) {
    const Content *content = call->world->content;
    const Command *command = command_named_for(word, call->actor);
    const Verb *verb = verb_named(content, word);
    const Word other = feature_word_named(content, call->actor, word);
    if (command) {
        add_usage(command->name, command, page);
        word = command->name;
    } else if (verb) {
        add_usage(word, verb_command(verb->skill), page);
    } else if (other.command) {
        add_usage(word, other.command, page);
    } else if (content_find(content, KIND_SOCIAL, NULL, word)) {
        add_usage(word, &command_social, page);
    }
    EACH_OF (kind, described_kinds, COUNT_OF(described_kinds)) {
        EACH_IN (each, content_all(content, *kind)) {
            if (is_called(*each, word) && !draft_hides(call->actor, *each)) {
                add_definition(call, *each, page);
            }
        }
    }
    EACH_IN (topic, content_all(content, KIND_HELP)) {
        if (may_read(call, *topic) && is_topic(*topic, word)) {
            buffer_printf(page, "%s" BOLD("%s") "\n%s\n", page->length ? "\n" : "",
                          translate(as_help(*topic)->name), translate(as_help(*topic)->text));
        }
    }
}

// Returns an array of the words of every page if `all`; otherwise the ids of the topics, but for
// those of an area that has a great many.
static const char **topic_words(const Call *call, bool all) {
    enum { MOST_OF_AN_AREA = 20 };
    const char **words = NULL;
    EACH_IN (topic, content_all(call->world->content, KIND_HELP)) {
        const Words keywords = as_help(*topic)->keywords;
        const bool too_many =
            !all && (*topic)->area &&
            content_in_area(call->world->content, KIND_HELP, (*topic)->area).count >
                MOST_OF_AN_AREA;
        if (may_read(call, *topic) && !too_many) {
            arrput(words, (*topic)->id);
            EACH_OF (keyword, keywords.at, all ? keywords.count : 0) {
                arrput(words, *keyword);
            }
        }
    }
    EACH_OF (kind, described_kinds, all ? COUNT_OF(described_kinds) : 0) {
        EACH_IN (each, content_all(call->world->content, *kind)) {
            arrput(words, *kind == KIND_SKILL ? as_skill(*each)->name : (*each)->id);
        }
    }
    return words;
}

static bool mentions(const char *styled, const char *words) {
    Buffer plain = {0};
    Buffer word = {0};
    styled_add_plain(&plain, translate(styled));
    bool found = true;
    while (found && text_next_word(&words, &word)) {
        found = text_contains(buffer_text(&plain), word.bytes);
    }
    buffer_free(&plain);
    buffer_free(&word);
    return found;
}

// Adds a line for each topic, command and skill whose text has all the words.
static void add_search(const Call *call, const char *words, Buffer *page) {
    const Content *content = call->world->content;
    EACH_IN (topic, content_all(content, KIND_HELP)) {
        const Help *help = as_help(*topic);
        if (may_read(call, *topic) &&
            (mentions(help->name, words) || mentions(help->text, words))) {
            buffer_printf(page, BOLD("%s") ": %s\n", word_shown((*topic)->id),
                          translate(help->name));
        }
    }
    EACH (each, command_table()) {
        if ((*each)->role <= character_role(call->actor) && mentions((*each)->summary, words)) {
            buffer_printf(page, BOLD("%s") ": %s\n", word_shown((*each)->name),
                          translate((*each)->summary));
        }
    }
    EACH_IN (each, content_all(content, KIND_SKILL)) {
        const Skill *skill = as_skill(*each);
        if (!draft_hides(call->actor, *each) && mentions(skill->description, words)) {
            buffer_printf(page, BOLD("%s") ": %s\n", translate(skill->name),
                          translate(skill->description));
        }
    }
}

// Adds the page of the first word that this one begins, or else says what is near.
static void add_closest(const Call *call, const char *word, Buffer *page) {
    Nearest nearest = {.wanted = word};
    const Role role = character_role(call->actor);
    for (Role each = ROLE_PLAYER; each <= role + 1 && page->length == 0; each++) {
        const char **words = each <= role ? command_words(call->world->content, call->actor, each)
                                          : topic_words(call, true);
        for (size_t i = 0; i < arrlenu(words) && page->length == 0; i++) {
            nearest_offer(&nearest, word_shown(words[i]));
            if (text_begins(words[i], word) || text_begins(word_shown(words[i]), word)) {
                add_page(call, words[i], page);
            }
        }
        arrfree(words);
    }
    if (page->length > 0) {
        return;
    }
    Buffer found = {0};
    add_search(call, word, &found);
    sentence_add(page,
                 nearest.best   ? N_("There is no help on '$1'; did you mean '$2'?")
                 : found.length ? N_("There is no help on '$1'.")
                                : N_("There is no help on '$1'; 'help' lists the topics."),
                 word, nearest.best);
    if (found.length) {
        sentence_add(page, " These speak of it:\n$1", &found);
    }
    buffer_free(&found);
}

// Returns the command, verb or social that a word is a translation of, or else the word.
static const char *page_meant(const Call *call, const char *word) {
    const Content *content = call->world->content;
    const char *const *meanings = command_named_for(word, call->actor) ? NULL : word_meanings(word);
    EACH_IN (meaning, meanings) {
        if (command_named_for(*meaning, call->actor) || verb_named(content, *meaning) ||
            feature_word_named(content, call->actor, *meaning).command ||
            content_find(content, KIND_SOCIAL, NULL, *meaning)) {
            return *meaning;
        }
    }
    return word;
}

static void help(const Call *call) {
    if (fit_is_too_long(call->argument)) {
        notify(call->actor, "There is no help on all that. Try a word or two.");
        return;
    }
    Buffer quoted = {0};
    const char *asked =
        text_read_quoted(call->argument, &quoted) ? call_keep(call, &quoted) : call->argument;
    const char *word = call_lower(call, *asked ? asked : call->name);
    Buffer page = {0};
    if (word_after(word, "search")) {
        add_search(call, word_after(word, "search"), &page);
        buffer_add(&page, page.length ? translate("Type 'help' and one of those.")
                                      : translate("No help has all those words."));
    } else {
        add_page(call, page_meant(call, word), &page);
    }
    const char *meaning = synonym_meaning(call->world->content, word);
    if (page.length == 0 && meaning) {
        add_page(call, meaning, &page);
    }
    if (page.length == 0) {
        add_closest(call, word, &page);
    }
    const char **topics = *call->argument ? NULL : topic_words(call, false);
    if (topics) {
        sentence_add(&page, "\n{bold}Topics{/}\n");
        columns_add(&page, call->actor, topics);
    }
    notify_screen(call->actor, &page);
    arrfree(topics);
}

const Command command_help = {
    .name = "help",
    .alias = "?",
    .usage = "[COMMAND | TOPIC | search WORDS]",
    .summary = N_("Explain a command or an idea, or find the pages that speak of something."),
    .run = help,
    .while_asleep = true,
};

static void list_commands(const Call *call) {
    Buffer screen = {0};
    for (Role role = ROLE_PLAYER; role <= character_role(call->actor); role++) {
        const char **words = command_words(call->world->content, call->actor, role);
        if (words) {
            sentence_add(&screen, "{bold}Commands for every $1{/}\n", role_names[role]);
            columns_add(&screen, call->actor, words);
        }
        arrfree(words);
    }
    sentence_add(&screen, "Type 'help' and a command to learn about it.");
    notify_screen(call->actor, &screen);
}

const Command command_commands = {
    .name = "commands",
    .alias = "wizhelp",
    .summary = N_("List the commands that you can use."),
    .run = list_commands,
    .while_asleep = true,
};
