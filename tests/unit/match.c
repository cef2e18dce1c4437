#include "rules/crafting/match.h"

#include "unit.h"

enum { ITEMS = 7, UNITS = 4 };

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
    }
    puzzle->ingredient_count = (size_t)random_between(random, 1, UNITS);
    EACH_OF (place, puzzle->ingredients, puzzle->ingredient_count) {
        place->wanted = wanted[random_between(random, 0, 4)];
        place->count = (int32_t)random_between(random, 1, 2);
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

START_TEST(a_match_is_found_whenever_one_exists) {
    Stage stage = stage_of("yard");
    play(&stage, "Ana", "");
    Content *content = stage.game.content;
    const Definition *const wanted[] = {
        content_slot(content, KIND_ITEM, "yard:iron"),
        content_slot(content, KIND_ITEM, "yard:fine_iron"),
        content_slot(content, KIND_ITEM, "yard:tin"),
        content_slot(content, KIND_ITEM, "yard:rag"),
        content_slot(content, KIND_ITEM_TYPE, "yard:metal"),
    };
    Random random = {1};
    int solvable = 0;
    for (int round = 0; round < 3000; round++) {
        Puzzle puzzle = {0};
        make_puzzle(&puzzle, wanted, &random);
        const Recipe recipe = {.ingredients = {{puzzle.ingredients, puzzle.ingredient_count}}};
        Match match = match_find(puzzle.mentions, &recipe);
        ck_assert_msg(!match.unplaced == brute_force(&puzzle, 0, 0), "round %d", round);
        if (!match.unplaced) {
            solvable++;
            ck_assert_uint_eq(arrlenu(match.picks), arrlenu(puzzle.mentions));
            ck_assert_uint_eq(match_lacking(&match), recipe_size(&recipe) - arrlenu(match.picks));
        }
        match_free(&match);
        EACH_IN (mention, puzzle.mentions) {
            arrfree(mention->candidates);
        }
        arrfree(puzzle.mentions);
    }
    ck_assert(solvable > 500 && solvable < 2500);
    stage_free(&stage);
}

void match_tests(TCase *tests) {
    tcase_add_test(tests, a_match_is_found_whenever_one_exists);
}
