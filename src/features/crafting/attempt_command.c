// Every craft's verb runs this: "brew silverdew flask alchemy".
#include "base/text.h"
#include "commands/command.h"
#include "cookbook.h"
#include "craft.h"
#include "world/message.h"

#include <string.h>

enum { NAME_LIMIT = 20 };

// What a word has been found to name. An attempt may have a hundred words and thousands of things
// at hand, so each word is looked for only once.
typedef struct Finds {
    char *words;
    bool best_only;
    Entity **items; // an array of those that are carried
    bool station;
} Finds;

typedef struct Lookup {
    Entity **carried; // these three are arrays
    Entity **stations;
    Finds *finds;
} Lookup;

static Entity **copy_of(Entity *const *items) {
    Entity **copy = NULL;
    arrsetlen(copy, arrlenu(items));
    for (size_t i = 0; i < arrlenu(copy); i++) {
        copy[i] = items[i];
    }
    return copy;
}

static Entity **stations_here(const Call *call, const Definition *craft) {
    Entity **items = target_candidates(call->actor, SCOPE_GROUND);
    Entity **stations = NULL;
    bool station = false;
    EACH_IN (item, items) {
        if (item == items || item[-1]->definition != (*item)->definition) {
            station =
                cookbook_has_station(cookbook_of(call->world->content), craft, (*item)->definition);
        }
        if (station) {
            arrput(stations, *item);
        }
    }
    arrfree(items);
    return stations;
}

// NULL if there have been too many different words.
static const Finds *look_up(Lookup *lookup, const Selector *selector) {
    const bool best_only = selector->ordinal > 0 || selector->count == SIZE_MAX;
    EACH_IN (finds, lookup->finds) {
        if (finds->best_only == best_only && strcmp(finds->words, selector->words) == 0) {
            return finds;
        }
    }
    if (arrlenu(lookup->finds) == NAME_LIMIT) {
        return NULL;
    }
    Finds finds = {memory_copy_text(selector->words), best_only, .items = copy_of(lookup->carried)};
    if (best_only) {
        selector_filter(selector->words, finds.items);
    } else {
        selector_rank(selector->words, finds.items);
    }
    Entity **stations = copy_of(lookup->stations);
    finds.station = selector_filter(selector->words, stations) != FIT_NONE;
    arrfree(stations);
    arrput(lookup->finds, finds);
    return &arrlast(lookup->finds);
}

static void lookup_free(Lookup *lookup) {
    EACH_IN (finds, lookup->finds) {
        free(finds->words);
        arrfree(finds->items);
    }
    arrfree(lookup->finds);
    arrfree(lookup->carried);
    arrfree(lookup->stations);
}

// Adds what one selector mentions, unless that can only be a station.
static void add_mention(const Finds *finds, const Selector *selector, Mention **mentions) {
    Entity **items = copy_of(finds->items);
    const bool station = finds->station;
    if (arrlenu(items) == 0) {
        arrfree(items);
    }
    const size_t count = selector->count == SIZE_MAX ? arrlenu(items) : selector->count;
    if (selector->ordinal > arrlenu(items)) {
        ARRAY_CLEAR(items);
    } else if (selector->ordinal > 0) {
        items[0] = items[selector->ordinal - 1];
        ARRAY_TRUNCATE(items, 1);
    }
    if (items || !station) {
        arrput(*mentions,
               ((Mention){memory_copy_text(selector->words), count ? count : 1, items, station}));
    }
}

static bool read_mentions(const Call *call, const Definition *craft, Mention **mentions,
                          Error *error) {
    static const char *const joiners[] = {"and", "with", "in", "on", "at", "a", "an", "the", NULL};
    Lookup lookup = {target_candidates(call->actor, SCOPE_CARRIED),
                     .stations = stations_here(call, craft)};
    Buffer text = {0};
    bool good = true;
    size_t total = 0;
    for (const char *cursor = call->argument; good && selector_next(&cursor, &text);) {
        if (text_index(joiners, text.bytes) >= 0) {
            continue;
        }
        Selector selector;
        const size_t before = arrlenu(*mentions);
        good = selector_parse(text.bytes, &selector, error);
        if (good && !*selector.words) {
            good = error_sentence(error, "Name each thing that you mean to use.");
        }
        const Finds *finds = good ? look_up(&lookup, &selector) : NULL;
        if (good && !finds) {
            good = error_sentence(
                error, "Name no more than $1 kinds of thing; 'craft' takes a recipe.", NAME_LIMIT);
        } else if (good) {
            add_mention(finds, &selector, mentions);
            total += arrlenu(*mentions) > before ? arrlast(*mentions).count : 1;
            good = total <= RECIPE_ITEM_LIMIT;
            if (!good) {
                error_sentence(error, "No recipe uses more than $1 items.", RECIPE_ITEM_LIMIT);
            }
        }
        selector_free(&selector);
    }
    buffer_free(&text);
    lookup_free(&lookup);
    if (!good) {
        return false;
    }
    if (!*mentions) {
        return error_sentence(error, "Name the ingredients and tools that you carry.");
    }
    return true;
}

static void craft(const Call *call) {
    const Definition *skill = call->subject;
    Mention *mentions = NULL;
    Error error;
    if (read_mentions(call, skill, &mentions, &error)) {
        craft_attempt(call->world, call->actor, skill, mentions);
    } else {
        notify(call->actor, "$1", error.text);
    }
    EACH_IN (mention, mentions) {
        free(mention->word);
        arrfree(mention->candidates);
    }
    arrfree(mentions);
}

const Command command_attempt = {
    .usage = "INGREDIENT... TOOL...",
    .summary =
        N_("Make something. Name each ingredient and tool with one word; see 'help crafting'."),
    .run = craft,
    .peaceful = true,
};
