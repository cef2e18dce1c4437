// Every craft's verb runs this: "brew silverdew flask alchemy".
#include "base/text.h"
#include "commands/command.h"
#include "craft.h"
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
    Entity **items = target_candidates(call->actor, SCOPE_GROUND);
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
static const WordMatches *look_up(Lookup *lookup, const Selector *selector) {
    const bool best_only = selector->ordinal > 0 || selector->count == SIZE_MAX;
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
        selector_filter(selector->words, matches.items);
    } else {
        selector_rank(selector->words, matches.items);
    }
    Entity **stations = copy_of(lookup->stations);
    matches.station = selector_filter(selector->words, stations) != FIT_NONE;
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
static bool add_mention(Lookup *lookup, const Selector *selector, Error *error) {
    if (!*selector->words) {
        return error_sentence(error, "Name each thing that you mean to use.");
    }
    const WordMatches *matches = look_up(lookup, selector);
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

static void attempt(const Call *call) {
    static const char *const joiners[] = {"and", "with", "in", "on", "at", "a", "an", "the", NULL};
    Lookup lookup = {target_candidates(call->actor, SCOPE_CARRIED),
                     .stations = stations_here(call, call->subject)};
    Buffer text = {0};
    Error error;
    bool good = true;
    for (const char *cursor = call->argument; good && selector_next(&cursor, &text);) {
        if (text_index(joiners, text.bytes) < 0) {
            Selector selector;
            good = selector_parse(text.bytes, &selector, &error) &&
                   add_mention(&lookup, &selector, &error);
            selector_free(&selector);
        }
    }
    if (!good) {
        notify(call->actor, "$1", error.text);
    } else if (!lookup.mentions) {
        notify(call->actor, "Name the ingredients and tools that you carry.");
    } else {
        craft_attempt(call->world, call->actor, call->subject, lookup.mentions);
    }
    buffer_free(&text);
    lookup_free(&lookup);
}

const Command command_attempt = {
    .usage = "INGREDIENT... TOOL...",
    .summary =
        N_("Make something. Name each ingredient and tool with one word; see 'help crafting'."),
    .run = attempt,
    .peaceful = true,
};
