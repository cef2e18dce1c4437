// Every craft's verb runs this: "brew silverdew flask alchemy".
#include "rules/craft.h"

#include "base/text.h"
#include "commands/table.h"
#include "content/recipe.h"

static bool names_station(const Call *call, const Definition *craft, const char *words) {
    Entity **items = target_candidates(call->actor, SCOPE_GROUND);
    bool station = false;
    selector_filter(words, items);
    for (size_t i = 0; !station && i < arrlenu(items); i++) {
        station =
            (i == 0 || items[i]->definition != items[i - 1]->definition) &&
            cookbook_has_station(&call->world->content->cookbook, craft, items[i]->definition);
    }
    arrfree(items);
    return station;
}

// Adds what one selector mentions, unless that can only be a station.
static void add_mention(const Call *call, const Definition *craft, const Selector *selector,
                        Mention **mentions) {
    Entity **items = target_candidates(call->actor, SCOPE_CARRIED);
    if (selector->ordinal > 0 || selector->count == SIZE_MAX) {
        selector_filter(selector->words, items);
    } else {
        selector_rank(selector->words, items);
    }
    const bool station = names_station(call, craft, selector->words);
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
    Buffer text = {0};
    bool good = true;
    size_t total = 0;
    for (const char *cursor = call->argument; good && selector_next(&cursor, &text);) {
        if (text_index(joiners, text.bytes) >= 0) {
            continue;
        }
        Selector selector;
        const size_t before = arrlenu(*mentions);
        good = selector_parse(text.bytes, &selector, error) &&
               (*selector.words || error_set(error, "Name each thing that you mean to use."));
        if (good) {
            add_mention(call, craft, &selector, mentions);
            total += arrlenu(*mentions) > before ? arrlast(*mentions).count : 1;
            good = total <= RECIPE_ITEM_LIMIT ||
                   error_set(error, "No recipe uses more than %d items.", RECIPE_ITEM_LIMIT);
        }
        selector_free(&selector);
    }
    buffer_free(&text);
    return good &&
           (*mentions || error_set(error, "Name the ingredients and tools that you carry."));
}

static void craft(const Call *call) {
    const Definition *skill = call->subject;
    Mention *mentions = NULL;
    Error error;
    if (read_mentions(call, skill, &mentions, &error)) {
        craft_attempt(call->world, call->actor, skill, mentions);
    } else {
        notify(call->actor, "%s", error.text);
    }
    EACH_IN (mention, mentions) {
        free(mention->word);
        arrfree(mention->candidates);
    }
    arrfree(mentions);
}

const Command command_attempt = {
    .usage = "INGREDIENT... TOOL...",
    .summary = "Make something. Name each ingredient and tool with one word; see 'help crafting'.",
    .run = craft,
    .peaceful = true,
};
