// Pairs what was typed with items, and those items with a recipe's entries.
//
// A word may fit several items, and an item several entries ("any metal" and "iron"), so taking the
// first that fits can miss a match that exists. Instead this finds a maximum flow from words
// through items to entries, in which each item is used once.
#pragma once

#include "recipe.h"
#include "world/entity.h"

// One word of what a crafter typed.
typedef struct Mention {
    char *word;
    size_t count;
    Entity **candidates; // an array of the carried items that it could mean, likeliest first
    bool fits_station;   // it could instead mean a station in the room
} Mention;

// Returns how many items an array of mentions comes to.
size_t mentions_size(const Mention *mentions);

// Where items are to go: a recipe's entry or, with no ingredient, anything at all.
typedef struct Slot {
    const Ingredient *ingredient;
    Use use;
    size_t unfilled;
} Slot;

typedef struct Pick {
    Entity *item;
    Use use;
    const Ingredient *ingredient;
} Pick;

typedef struct Match {
    Pick *picks;             // an array
    Slot *slots;             // an array, with what is left unfilled
    const Mention *unplaced; // the first that did not all find a slot, or NULL
} Match;

// Matches an array of mentions to a recipe. With a NULL recipe, every item has a slot, so only a
// word that runs out of items is unplaced. The entries other than tools are wanted `times` over.
// The optional ones among `options` are wanted too, and are filled last.
Match match_find(const Mention *mentions, const Recipe *recipe, size_t times, uint32_t options);

// Fills what it can from an array of items, preferring the earlier, and frees the array.
Match match_among(Entity **items, const Recipe *recipe, size_t times, uint32_t options);

// Sorts an array of items for use: the cheapest first, or the best.
void match_sort(Entity **items, bool best);

// Fills what it can from the cheapest that someone carries, but for the one that is `spared`, and
// with the `chosen` first. Either may be NULL.
Match match_carried(const Entity *being, Ingredients wanted, const Entity *spared, Entity *chosen);

// Gives up wanting the optional entries that nothing has filled, and returns how many are left.
size_t match_settle_options(Match *match);

// Whether someone agrees to the loss of what the game has picked. They are asked only about
// masterworks, and things that have runes or contents.
bool match_confirm(Entity *being, const Match *match);

// Returns how many more items the slots want.
size_t match_lacking(const Match *match);
void match_free(Match *match);

// Whether an item has a state permanently.
bool item_has_trait(const Entity *item, const Definition *trait);

// Whether an item can fill an entry. A NULL entry accepts anything.
bool ingredient_accepts(const Ingredient *ingredient, const Entity *item);

// Whether using an item up would waste something that is in it, or a masterwork.
bool match_would_waste(const Entity *item);
