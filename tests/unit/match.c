#include "features/crafting/match.h"
#include "unit.h"

enum { ITEMS = 7, UNITS = 4, WANTED = 5 };

typedef struct Puzzle {
    Entity items[ITEMS];
    Mention *mentions;
    Ingredient ingredients[UNITS];
    size_t ingredient_count;
} Puzzle;

// Tries every way of giving the mentions from `index` on an item each and the item a place.
static bool brute_force(Puzzle *puzzle, size_t index, unsigned used) {
    if (index == arrlenu(puzzle->mentions)) {
        return true;
    }
    EACH_IN (item, puzzle->mentions[index].candidates) {
        const unsigned bit = 1U << (*item - puzzle->items);
        EACH_OF (place, puzzle->ingredients, puzzle->ingredient_count) {
            if (used & bit || place->count == 0 || !ingredient_accepts(place, *item)) {
                continue;
            }
            place->count--;
            const bool solved = brute_force(puzzle, index + 1, used | bit);
            place->count++;
            if (solved) {
                return true;
            }
        }
    }
    return false;
}

static void make_puzzle(Puzzle *puzzle, const Definition *const *wanted, Random *random) {
    EACH_OF (item, puzzle->items, ITEMS) {
        item->definition = wanted[random_between(random, 0, 3)];
        item->item.effectiveness = (int32_t)random_between(random, 0, 3);
    }
    puzzle->ingredient_count = (size_t)random_between(random, 1, UNITS);
    EACH_OF (place, puzzle->ingredients, puzzle->ingredient_count) {
        place->wanted = wanted[random_between(random, 0, 4)];
        place->count = (int32_t)random_between(random, 1, 2);
        place->effectiveness = (int32_t)random_between(random, 0, 1);
    }
    for (int64_t words = random_between(random, 1, UNITS); words > 0; words--) {
        Mention mention = {.count = 1};
        EACH_OF (item, puzzle->items, ITEMS) {
            if (random_between(random, 0, 1)) {
                arrput(mention.candidates, item);
            }
        }
        arrput(puzzle->mentions, mention);
    }
}

static void clear_mentions(Puzzle *puzzle) {
    EACH_IN (mention, puzzle->mentions) {
        arrfree(mention->candidates);
    }
    arrfree(puzzle->mentions);
}

// The least set of items, as bits, that fills every place; 0 if none does.
static unsigned cheapest_subset(Puzzle *puzzle, size_t size) {
    bool solved = false;
    unsigned subset = 0;
    while (!solved && ++subset < 1U << ITEMS) {
        for (unsigned i = 0; i < ITEMS; i++) {
            if (subset >> i & 1U) {
                arrput(puzzle->mentions, ((Mention){.count = 1}));
                arrput(arrlast(puzzle->mentions).candidates, &puzzle->items[i]);
            }
        }
        solved = arrlenu(puzzle->mentions) == size && brute_force(puzzle, 0, 0);
        clear_mentions(puzzle);
    }
    return solved ? subset : 0;
}

// Four items, and then a type.
static void list_wanted(Replay *replay, const Definition *wanted[WANTED]) {
    static const char *const keys[] = {"yard:iron", "yard:fine_iron", "yard:tin", "yard:rag",
                                       "yard:metal"};
    play(replay, "Ana", "");
    for (size_t i = 0; i < WANTED; i++) {
        wanted[i] = content_slot(replay->game.content, i + 1 < WANTED ? KIND_ITEM : KIND_ITEM_TYPE,
                                 keys[i]);
    }
}

START_TEST(a_match_is_found_whenever_one_exists) {
    Replay replay = replay_of("yard");
    const Definition *wanted[WANTED];
    list_wanted(&replay, wanted);
    Random random = {1};
    int solvable = 0;
    for (int round = 0; round < 3000; round++) {
        Puzzle puzzle = {0};
        make_puzzle(&puzzle, wanted, &random);
        const Recipe recipe = {.ingredients = {{puzzle.ingredients, puzzle.ingredient_count}}};
        Match match = match_find(puzzle.mentions, &recipe, 1, 0);
        ck_assert_msg(!match.unplaced == brute_force(&puzzle, 0, 0), "round %d", round);
        if (!match.unplaced) {
            solvable++;
            ck_assert_uint_eq(arrlenu(match.picks), arrlenu(puzzle.mentions));
            ck_assert_uint_eq(match_lacking(&match), recipe_size(&recipe) - arrlenu(match.picks));
        }
        match_free(&match);
        clear_mentions(&puzzle);
    }
    ck_assert(solvable > 500 && solvable < 2500);
    replay_free(&replay);
}

// A brute force search tries every subset of the items, in which the earlier are the cheaper.
START_TEST(picking_for_a_player_takes_the_cheapest_that_will_do) {
    Replay replay = replay_of("yard");
    const Definition *wanted[WANTED];
    list_wanted(&replay, wanted);
    Random random = {2};
    int solvable = 0;
    for (int round = 0; round < 1000; round++) {
        Puzzle puzzle = {0};
        make_puzzle(&puzzle, wanted, &random);
        const Recipe recipe = {.ingredients = {{puzzle.ingredients, puzzle.ingredient_count}}};
        Entity **items = NULL;
        EACH_OF (item, puzzle.items, ITEMS) {
            arrput(items, item);
        }
        clear_mentions(&puzzle);
        Match match = match_among(items, &recipe, 1, 0);
        unsigned picked = 0;
        EACH_IN (pick, match.picks) {
            picked |= 1U << (pick->item - puzzle.items);
        }
        const unsigned cheapest = cheapest_subset(&puzzle, recipe_size(&recipe));
        ck_assert_msg(match_lacking(&match) > 0 ? cheapest == 0 : picked == cheapest, "round %d",
                      round);
        solvable += cheapest > 0;
        match_free(&match);
    }
    ck_assert(solvable > 100 && solvable < 900);
    replay_free(&replay);
}

void match_tests(TCase *tests) {
    tcase_add_test(tests, a_match_is_found_whenever_one_exists);
    tcase_add_test(tests, picking_for_a_player_takes_the_cheapest_that_will_do);
}
