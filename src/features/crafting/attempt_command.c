// Every craft's verb runs this: "brew silverdew flask alchemy".
#include "base/text.h"
#include "commands/command.h"
#include "commands/naming/pronoun.h"
#include "order.h"
#include "recipe_index.h"
#include "world/message.h"

#include <string.h>
#include <sys/param.h>

enum { NAME_LIMIT = 20 };

// What a word has been found to name. An attempt may have a hundred words and thousands of things
// at hand, so each word is looked for only once.
typedef struct WordMatches {
    char *words;
    bool best_only;
    Entity **items; // an array of those that are carried
    bool station;
} WordMatches;

typedef struct Lookup {
    Entity **carried; // these four are arrays
    Entity **stations;
    WordMatches *matches;
    Mention *mentions;
    size_t total; // of the items and stations named
} Lookup;

static Entity **copy_of(Entity *const *items) {
    Entity **copy = NULL;
    EACH_IN (item, items) {
        arrput(copy, *item);
    }
    return copy;
}

static Entity **stations_here(const Call *call, const Definition *craft) {
    Entity **items = target_candidates(call, SCOPE_GROUND);
    Entity **stations = NULL;
    bool station = false;
    EACH_IN (item, items) {
        if (item == items || item[-1]->definition != (*item)->definition) {
            station = recipe_index_has_station(recipe_index_of(call->world->content), craft,
                                               (*item)->definition);
        }
        if (station) {
            arrput(stations, *item);
        }
    }
    arrfree(items);
    return stations;
}

// Returns what a selector's words name; NULL if there have been too many different words.
static const WordMatches *look_up(const Call *call, Lookup *lookup, Selector *selector) {
    const bool best_only = selector->name != selector->text
                               ? selector->ordinal > 0 || selector->count == SIZE_MAX
                               : pronoun_is(selector->words);
    EACH_IN (matches, lookup->matches) {
        if (matches->best_only == best_only && strcmp(matches->words, selector->words) == 0) {
            return matches;
        }
    }
    if (arrlenu(lookup->matches) == NAME_LIMIT) {
        return NULL;
    }
    WordMatches matches = {memory_copy_text(selector->words), best_only,
                           .items = copy_of(lookup->carried)};
    if (best_only) {
        target_filter(call, selector, matches.items, NULL);
    } else {
        fit_sort(selector->name, matches.items);
    }
    Entity **stations = copy_of(lookup->stations);
    matches.station = target_filter(call, selector, stations, NULL) > FIT_SHOWN;
    arrfree(stations);
    arrput(lookup->matches, matches);
    return &arrlast(lookup->matches);
}

static void lookup_free(Lookup *lookup) {
    EACH_IN (matches, lookup->matches) {
        free(matches->words);
        arrfree(matches->items);
    }
    EACH_IN (mention, lookup->mentions) {
        free(mention->word);
        arrfree(mention->candidates);
    }
    arrfree(lookup->mentions);
    arrfree(lookup->matches);
    arrfree(lookup->carried);
    arrfree(lookup->stations);
}

// Adds what one selector mentions, unless that can only be a station.
static bool add_mention(const Call *call, Lookup *lookup, Selector *selector, Error *error) {
    if (!*selector->words) {
        return error_sentence(error, "Name each thing that you mean to use.");
    }
    const WordMatches *matches = look_up(call, lookup, selector);
    if (!matches) {
        return error_sentence(error, "Name no more than $1 kinds of thing; 'craft' takes a recipe.",
                              NAME_LIMIT);
    }
    Entity **items = copy_of(matches->items);
    const size_t count = MAX(selector->count == SIZE_MAX ? arrlenu(items) : selector->count, 1);
    if (selector->ordinal > arrlenu(items)) {
        ARRAY_CLEAR(items);
    } else if (selector->ordinal > 0) {
        items[0] = items[selector->ordinal - 1];
        ARRAY_TRUNCATE(items, 1);
    }
    if (items || !matches->station) {
        arrput(lookup->mentions,
               ((Mention){memory_copy_text(selector->words), count, items, matches->station}));
        lookup->total += count;
    } else {
        lookup->total++;
    }
    if (lookup->total > RECIPE_ITEM_LIMIT) {
        return error_sentence(error, "No recipe uses more than $1 items.", RECIPE_ITEM_LIMIT);
    }
    return true;
}

// Returns an array of what is carried, with what would waste nothing first.
static Entity **carried_for_use(const Call *call) {
    Entity **all = target_candidates(call, SCOPE_CARRIED);
    Entity **ordered = NULL;
    for (int wasteful = 0; wasteful <= 1; wasteful++) {
        EACH_IN (item, all) {
            if (match_would_waste(*item) == wasteful) {
                arrput(ordered, *item);
            }
        }
    }
    arrfree(all);
    return ordered;
}

// Returns one of each kind of thing that could be named, so that trying a name costs little.
static Entity **samples_of(const Lookup *lookup) {
    Entity **samples = copy_of(lookup->stations);
    IdTable seen = {0};
    EACH_IN (item, lookup->carried) {
        const uintptr_t kind = (uintptr_t)(*item)->definition + match_would_waste(*item);
        if (!id_table_get(&seen, kind)) {
            id_table_put(&seen, kind, *item);
            arrput(samples, *item);
        }
    }
    id_table_free(&seen);
    return samples;
}

// Steps past any further words that go with the name that starts at `start`: those that still fit
// one thing, and repeat none.
static void extend_name(const Call *call, const char *start, const char **end,
                        Entity *const *samples) {
    for (const char *next = *end; *next && next[-2] != ',';) {
        const char *so_far = call_format(call, "%.*s", (int)(next - start), start);
        const char *word = call_next_name(call, &next);
        if (fit_ignores(word)) {
            continue;
        }
        Entity **fitting = copy_of(samples);
        Selector selector;
        const bool fits =
            !text_has_word(so_far, word) &&
            selector_parse(call_format(call, "%s%s", so_far, word), &selector, &(Error){{0}}) &&
            target_filter(call, &selector, fitting, NULL) != FIT_NONE;
        arrfree(fitting);
        if (!fits) {
            return;
        }
        *end = next;
    }
}

// Reads the argument with one word for each thing or, given `samples`, as many as will go together.
static bool read_mentions(const Call *call, Lookup *lookup, Entity *const *samples, Error *error) {
    static const char *const joiners[] = {
        TYPED_("and"), TYPED_("with"), TYPED_("in"),  TYPED_("on"),   TYPED_("at"),
        TYPED_("a"),   TYPED_("an"),   TYPED_("the"), TYPED_("some"), NULL};
    for (const char *cursor = call->argument; *cursor;) {
        const char *start = cursor;
        if (word_index(joiners, call_next_name(call, &cursor)) >= 0) {
            continue;
        }
        if (samples) {
            extend_name(call, start, &cursor, samples);
        }
        Selector selector;
        if (!selector_parse(text_trim(call_format(call, "%.*s", (int)(cursor - start), start)),
                            &selector, error)) {
            return false;
        }
        if (samples && selector.name != selector.text) {
            Entity **fitting = copy_of(samples);
            // Filtering changes the selector, if its number is really part of a name.
            target_filter(call, &selector, fitting, NULL);
            arrfree(fitting);
        }
        if (!add_mention(call, lookup, &selector, error)) {
            return false;
        }
    }
    return true;
}

static Lookup lookup_begin(const Call *call) {
    return (Lookup){carried_for_use(call), .stations = stations_here(call, call->subject)};
}

// Each word is first read as one item. If that makes no recipe, the argument is read again with
// names of several words, such as "iron ingot".
static void read_and_run(const Call *call, bool preview_only) {
    Lookup lookup = lookup_begin(call);
    Error error;
    bool good = read_mentions(call, &lookup, NULL, &error);
    if (strlen(call->argument) <= FIT_BYTE_LIMIT &&
        !(good && lookup.mentions &&
          craft_has_recipe_for(call->world, call->actor, call->subject, lookup.mentions))) {
        Entity **samples = samples_of(&lookup);
        lookup_free(&lookup);
        lookup = lookup_begin(call);
        good = read_mentions(call, &lookup, samples, &error);
        arrfree(samples);
    }
    if (!good) {
        notify(call->actor, "$1", error.text);
    } else if (!lookup.mentions) {
        notify(call->actor, "Name the ingredients and tools that you carry.");
    } else if (preview_only) {
        craft_preview_attempt(call->world, call->actor, call->subject, lookup.mentions);
    } else {
        craft_attempt(call->world, call->actor, call->subject, lookup.mentions);
    }
    lookup_free(&lookup);
}

static void attempt(const Call *call) {
    read_and_run(call, false);
}

void attempt_preview(const Call *call, const Definition *craft, const char *ingredients) {
    Call trial = *call;
    trial.subject = craft;
    trial.argument = ingredients;
    read_and_run(&trial, true);
}

const Command command_attempt = {
    .usage = N_("INGREDIENT... TOOL..."),
    .summary = N_("Make something. Name each ingredient and tool; see 'help crafting'."),
    .run = attempt,
    .peaceful = true,
    .acting = ACTING_AT_HOME,
};
