#include "base/text.h"
#include "base/styled.h"
#include "unit.h"

START_TEST(case_is_ignored_in_any_script) {
    ck_assert(text_equal("ŻÓŁW", "żółw"));
    ck_assert(text_begins("Żółw", "żó"));
    ck_assert(!text_begins("żó", "żółw"));
    ck_assert(!text_equal("żółw", "żół"));
}

static const char *const folded_alike[][2] = {
    {"Żółw", "zolw"},
    {"e\u0301pe\u0301e", "ÉPÉE"},
    {"Straße", "strasse"},
    {"Œuf", "oeuf"},
    {"ﬁre", "fire"},
    {"Ｌｏｏｋ", "look"},
    {"miner’s", "miner's"},
    {"“a”", "\"a\""},
    {"half–elf", "half-elf"},
    {"a\u00A0b", "a b"},
    {"so\u00ADft\u200B", "soft"},
    {"ΟΔΌΣ", "οδος"},
    {"İz", "iz"},
};

START_TEST(folding_ignores_what_keyboards_change) {
    const char *const *pair = folded_alike[_i];
    ck_assert(text_equal(pair[0], pair[1]) && text_equal(pair[1], pair[0]));
    Buffer text = {0};
    size_t length = 0;
    buffer_printf(&text, "é, %s.", pair[0]);
    ck_assert_ptr_eq(text_find(text.bytes, pair[1], &length), text.bytes + strlen("é, "));
    ck_assert_uint_eq(length, strlen(pair[0]));
    buffer_free(&text);
}

START_TEST(columns_line_up_with_wide_and_coloured_text) {
    Buffer out = {0};
    styled_add_padded(&out, "漢字", 6);
    styled_add_padded(&out, BOLD("ab"), 6);
    styled_add_padded(&out, "e\u0301", 6);
    ck_assert_str_eq(out.bytes, "漢字  " BOLD("ab") "    e\u0301     ");
    ck_assert_uint_eq(styled_width(out.bytes), 18);
    buffer_free(&out);
}

static const struct {
    const char *markup;
    const char *styled;
    bool understood;
} markups[] = {
    {"a {bold}b{/} c", "a " BOLD("b") " c", true},
    {"{bold}a {CYAN}b", BOLD("a " CYAN("b")), true},
    {"{{bold} {/} { x", "{bold} {/} { x", true},
    {"{blod}a", "{blod}a", false},
};

START_TEST(markup_becomes_styles) {
    Buffer out = {0};
    ck_assert(styled_add_markup(&out, markups[_i].markup) == markups[_i].understood);
    ck_assert_str_eq(out.bytes, markups[_i].styled);
    buffer_free(&out);
}

START_TEST(the_capital_goes_after_the_style) {
    Buffer out = {0};
    styled_add_capitalized(&out, CYAN("żółw"));
    ck_assert_str_eq(out.bytes, CYAN("Żółw"));
    buffer_free(&out);
}

static const char *const verbs[][2] = {
    {"drink", "drinks"}, {"polish", "polishes"}, {"study", "studies"},
    {"play", "plays"},   {"mix", "mixes"},
};

START_TEST(verbs_take_their_third_person) {
    Buffer out = {0};
    text_add_third_person(&out, verbs[_i][0]);
    ck_assert_str_eq(out.bytes, verbs[_i][1]);
    buffer_free(&out);
}

START_TEST(text_is_cut_only_between_characters) {
    Buffer name = {0};
    buffer_append(&name, "xxx", (size_t)_i);
    for (int i = 0; i < 300; i++) {
        buffer_add(&name, "é🜂");
    }
    Error error;
    error_set(&error, "%s", name.bytes);
    ck_assert(text_is_valid(error.text));
    ck_assert_str_eq(error.text + strlen(error.text) - 3, "...");
    error_set(&error, "'%.*s'", CLIPPED(name.bytes, 80));
    ck_assert(text_is_valid(error.text));
    ck_assert_uint_ge(strlen(error.text), 79);
    buffer_free(&name);
}

START_TEST(a_sentence_goes_by_its_numbers_and_lists) {
    Buffer out = {0};
    Phrases metals = {.alternatives = true};
    static const char *const names[] = {"tin", "lead", "iron"};
    EACH_OF (metal, names, COUNT_OF(names)) {
        buffer_add(phrases_next(&metals), *metal);
    }
    sentence_add(&out, "$1 $1(egg|eggs), $2 $2(egg|eggs); $3 $3(is|are) $4, $5, $6.", 1, 0, &metals,
                 INT64_MIN, arg_signed(0), arg_signed(-3));
    ck_assert_str_eq(out.bytes,
                     "1 egg, 0 eggs; tin, lead or iron are -9223372036854775808, +0, -3.");
    buffer_free(&out);
}

START_TEST(an_argument_is_only_ever_shown) {
    Buffer out = {0};
    sentence_add(&out, "{bold}$1{/} $2 $$1", "{red}$1 $2(a|b) %s");
    ck_assert_str_eq(out.bytes, BOLD("{red}$1 $2(a|b) %s") " $2 $1");
    buffer_free(&out);
}

void text_tests(TCase *tests) {
    tcase_add_loop_test(tests, text_is_cut_only_between_characters, 0, 4);
    tcase_add_test(tests, case_is_ignored_in_any_script);
    ADD_ROWS(tests, folding_ignores_what_keyboards_change, folded_alike);
    tcase_add_test(tests, columns_line_up_with_wide_and_coloured_text);
    tcase_add_test(tests, the_capital_goes_after_the_style);
    tcase_add_test(tests, a_sentence_goes_by_its_numbers_and_lists);
    tcase_add_test(tests, an_argument_is_only_ever_shown);
    ADD_ROWS(tests, markup_becomes_styles, markups);
    ADD_ROWS(tests, verbs_take_their_third_person, verbs);
}
