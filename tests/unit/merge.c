#include "unit.h"

#include <stdio.h>

static Content *content;
static Findings findings;

static bool merge(void) {
    content = content ? content : content_new();
    content_committed(content);
    findings_free(&findings);
    return content_merge(content, &(Sources){.data = "data", .areas = scratch_path("")}, &findings);
}

// Writes an area with one item of that name, or with none.
static void write_area(const char *file, const char *name) {
    Buffer text = {0};
    buffer_add(&text, "{'area': 'a', 'name': 'A', 'items': {'other': {'name': 'other'}");
    if (name) {
        buffer_printf(&text, ", 'x': {'name': '%s'}", name);
    }
    buffer_add(&text, "}}");
    scratch_write(file, text.bytes);
    buffer_free(&text);
}

static Definition *subject(void) {
    return content_slot(content, KIND_ITEM, "a:x");
}

static void change_in_game(const char *name) {
    Buffer source = {0};
    if (name) {
        buffer_printf(&source, "{\"name\":\"%s\"}", name);
    }
    free(subject()->revision.source);
    subject()->revision.source = source.bytes;
    content->built = false;
}

// NULL is deleted. Each starts as "old".
static const struct {
    const char *in_file;
    const char *in_game;
    const char *result;
    bool conflict;
} cases[] = {
    {"new", "old", "new", false},    {"old", "mine", "mine", false}, {"new", "mine", "mine", true},
    {"same", "same", "same", false}, {NULL, "old", NULL, false},     {"old", NULL, NULL, false},
    {NULL, "mine", "mine", true},    {"new", NULL, NULL, true},      {NULL, NULL, NULL, false},
};

START_TEST(each_definition_is_merged_three_ways) {
    write_area("a.json", "old");
    ck_assert(merge());
    change_in_game(cases[_i].in_game);
    write_area("a.json", cases[_i].in_file);
    for (int again = 0; again < 2; again++) {
        ck_assert(merge());
        ck_assert_pstr_eq(definition_exists(subject()) ? as_thing(subject())->name : NULL,
                          cases[_i].result);
        ck_assert_uint_eq(findings.counts[SEVERITY_WARNING], cases[_i].conflict);
    }
    if (cases[_i].conflict) {
        ck_assert_str_eq(findings.kept[0].definition, "item a:x");
    }
}

START_TEST(an_unchanged_file_is_not_parsed) {
    scratch_write(
        "a.json",
        "{'area': 'a', 'name': 'A', 'rooms': {'1': {'name': 'R', 'exits': {'nrth': 1}}}}");
    ck_assert(merge());
    ck_assert_uint_eq(findings.counts[SEVERITY_WARNING], 1);
    ck_assert(merge());
    ck_assert_uint_eq(findings.counts[SEVERITY_WARNING], 0);
    ck_assert(!content->changed && !content->files_changed);
}

START_TEST(how_a_file_is_spelt_is_no_change) {
    scratch_write("a.json",
                  "{'area': 'a', 'name': 'A', 'rooms': {'1': {'name': 'R', 'refill': 5,"
                  "'type': 'outdoors', 'description': 'a\\nb', 'exits': {'north': '1'}}}}");
    ck_assert(merge());
    scratch_write("a.json",
                  "\xEF\xBB\xBF{'format': 1.0, 'name': 'A', 'area': 'a',\r\n'rooms': {'1': {"
                  "'exits': {'N': {'to': 1.0}}, 'description': ['a\\r', 'b'], 'refill': 5.0,"
                  "'name': 'R ', 'type': ['Outdoors']}}}\r\n");
    ck_assert(merge());
    ck_assert_ptr_null(content->changed);
}

START_TEST(a_missing_file_deletes_nothing_and_a_renamed_one_carries_on) {
    write_area("a.json", "old");
    ck_assert(merge());
    ck_assert_int_eq(remove(scratch_path("a.json")), 0);
    ck_assert(merge());
    ck_assert(definition_exists(subject()));
    write_area("b.json", NULL);
    ck_assert(merge());
    ck_assert(!definition_exists(subject()));
}

START_TEST(an_area_in_two_files_names_both) {
    write_area("b.json", "old");
    ck_assert(merge());
    write_area("a.json", "new");
    ck_assert(!merge());
    ck_assert_uint_eq(findings.counts[SEVERITY_ERROR], 1);
    ASSERT_HAS(findings.kept[0].file, "a.json");
    ASSERT_HAS(findings.kept[0].cause, "b.json");
}

START_TEST(one_error_keeps_the_last_good_version_of_everything) {
    write_area("a.json", "old");
    ck_assert(merge());
    write_area("a.json", "new");
    scratch_write("b.json", "{'area': 'b', 'name': 'B', 'items': {'y': {'extends': 'a:z'}}}");
    ck_assert(!merge());
    ck_assert_str_eq(as_thing(subject())->name, "old");
    ck_assert(!content->changed && !definition_exists(content_slot(content, KIND_AREA, "b")));
    ck_assert_int_eq(remove(scratch_path("b.json")), 0);
    ck_assert(merge());
    ck_assert_str_eq(as_thing(subject())->name, "new");
}

void merge_tests(TCase *tests) {
    ADD_ROWS(tests, each_definition_is_merged_three_ways, cases);
    tcase_add_test(tests, an_unchanged_file_is_not_parsed);
    tcase_add_test(tests, how_a_file_is_spelt_is_no_change);
    tcase_add_test(tests, a_missing_file_deletes_nothing_and_a_renamed_one_carries_on);
    tcase_add_test(tests, an_area_in_two_files_names_both);
    tcase_add_test(tests, one_error_keeps_the_last_good_version_of_everything);
}
