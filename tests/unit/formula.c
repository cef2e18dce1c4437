#include "base/formula/node.h"
#include "unit.h"

static const FormulaName names[] = {{"E", NULL}, {"level", NULL}, {NULL, NULL}, {"dex", NULL}};
static const double values[] = {42, 3, 0, 4};

static const Formula *compile(Arena *arena, const char *text) {
    Error error;
    const Formula *formula = formula_compile(arena, text, names, COUNT_OF(names), &error);
    ck_assert_msg(formula, "%s: %s", text, error.text);
    return formula;
}

static const struct {
    const char *text;
    int64_t result;
} results[] = {
    {"level*3 + dex", 13},
    {"2 + 3 * 4 ^ 2", 50},
    {"2^3^2", 512},
    {"-2^2", -4},
    {"2^-1 * 4", 2},
    {"10 - 4 - 3", 3},
    {"7 / 2 * 2", 7},
    {"-7 / 2", -4},
    {"0.29 * 100", 29},
    {"7 % 4", 3},
    {"E >= 42 and not level == 4", 1},
    {"E < 42 or level != 3", 0},
    {"if(level <= 3, 10, 20) + (E > 1)", 11},
    {"min(5, 2, 9) + max(1, level)", 5},
    {"abs(-3) + floor(1.9) + ceil(1.1) + round(2.5)", 9},
    {"sqrt(16) + log(100)", 8},
    {"LEVEL d 1", 3},
    {"2.9d1.9", 2},
    {"dex d1", 4},
    {"random(7, 7)", 7},
    {"1/0 + 1%0 + sqrt(-1) + log(0)", 0},
    {"0d6 + 3d0 + (-1)d6", 0},
    {"10^400", 1000000000000000},
    {"-(10^400) * 10^400", -1000000000000000},
    {"1000000000d1", 1000000000},
    {"(10^15)d(10^15)", 1000000000000000},
};

START_TEST(evaluates) {
    Arena arena = {0};
    Random random = {1};
    ck_assert_int_eq(formula_evaluate(compile(&arena, results[_i].text), values, &random),
                     results[_i].result);
    arena_free(&arena);
}

START_TEST(dice_cover_their_range_and_no_more) {
    Arena arena = {0};
    Random random = {7};
    const Formula *formula = compile(&arena, "2d6+1");
    int64_t seen = 0;
    for (int i = 0; i < 2000; i++) {
        seen |= INT64_C(1) << formula_evaluate(formula, values, &random);
    }
    ck_assert_int_eq(seen, (1 << 14) - (1 << 3));
    arena_free(&arena);
}

static const struct {
    const char *text;
    double effectiveness;
    const char *shown;
} shown[] = {
    {"(E/6)d(E/4)+(E/10)", 30, "5d7+3"},
    {"(E/6)d(E/4)+(E/10)", 42, "7d10+4"},
    {"1d6 + E/10", 5, "1d6"},
    {"1d6 + (5 - E)", 8, "1d6-3"},
    {"2d5 + E + 3 - 1", 2, "2d5+4"},
    {"(1d6 + E) * 1.5", 2, "(1d6+2)*1.5"},
    {"if(E > 10, 2d8, 1d4)", 20, "2d8"},
    {"max(1d4, E/2)", 6, "max(1d4, 3)"},
    {"E * 1.5", 5, "7"},
};

START_TEST(shows_with_values_filled_in) {
    Arena arena = {0};
    Buffer text = {0};
    formula_show(compile(&arena, shown[_i].text), &shown[_i].effectiveness, &text);
    ck_assert_str_eq(text.bytes, shown[_i].shown);
    buffer_free(&text);
    arena_free(&arena);
}

static const char *const mistakes[][2] = {
    {"levle * 2", "unknown name 'levle' in the formula; did you mean 'level'?"},
    {"", "expected a number or a name at the end"},
    {"1 +", "at the end of the formula"},
    {"(1", "expected ')'"},
    {"1 2", "expected an operator at character 3"},
    {"E = 2", "expected '=='"},
    {"1.2.3", "expected a number"},
    {"min(1)", "min takes at least 2 values"},
    {"abs(1, 2)", "abs takes at most 1 value"},
    {"max(1,2,3,4,5,6,7,8,9,10)", "max takes at most 8 values"},
    {"((((((((((((((((((((((((((((((((((((((((((1", "nested more than 40 deep"},
};

START_TEST(names_the_mistake) {
    Arena arena = {0};
    Error error;
    ck_assert_ptr_null(formula_compile(&arena, mistakes[_i][0], names, COUNT_OF(names), &error));
    ASSERT_HAS(error.text, mistakes[_i][1]);
    arena_free(&arena);
}

START_TEST(formulas_that_double_each_other_are_refused) {
    Arena arena = {0};
    Error error;
    FormulaName last = {"last", formula_constant(&arena, 1)};
    for (int i = 0; i < 40 && last.meaning; i++) {
        last.meaning = formula_compile(&arena, "last + last", &last, 1, &error);
    }
    ck_assert_ptr_null(last.meaning);
    ASSERT_HAS(error.text, "more than 2000 parts");
    arena_free(&arena);
}

void formula_tests(TCase *tests) {
    ADD_ROWS(tests, evaluates, results);
    ADD_ROWS(tests, shows_with_values_filled_in, shown);
    ADD_ROWS(tests, names_the_mistake, mistakes);
    tcase_add_test(tests, dice_cover_their_range_and_no_more);
    tcase_add_test(tests, formulas_that_double_each_other_are_refused);
}
