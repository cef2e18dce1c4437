#include "content/kinds/item.h"
#include "content/kinds/mobile.h"
#include "unit.h"

static Content *content;

// Loads the sections of an area `a`, beside the stock data.
static void load(const char *sections) {
    Buffer file = {0};
    Findings findings = {0};
    buffer_printf(&file, "{'area': 'a', 'name': 'A', %s}", sections);
    scratch_write("a.json", file.bytes);
    content = content_new();
    const bool merged =
        content_merge(content, &(Sources){.data = "data", .areas = scratch_path("")}, &findings);
    ck_assert_msg(merged, "%s", findings.kept ? findings.kept[0].cause : "");
    findings_free(&findings);
    buffer_free(&file);
}

static const Definition *item(const char *key) {
    return content_slot(content, KIND_ITEM, key);
}

static double number(const char *key, const char *name) {
    return attributes_find(&as_thing(item(key))->attributes, name)->number;
}

START_TEST(the_nearest_value_wins) {
    load("'item_types': {'one': {'weight': 1, 'effectiveness': 1, 'ground': 'one'},"
         "               'two': {'weight': 2, 'effectiveness': 2}},"
         "'items': {'base': {'name': 'base', 'type': 'one', 'effectiveness': 5},"
         "          'both': {'name': 'both', 'type': ['one', 'TWO']},"
         "          'child': {'extends': 'base', 'type': 'two'},"
         "          'own': {'extends': 'child', 'weight': 9.0, 'ground': null}}");
    ck_assert_int_eq(as_item(item("a:both"))->weight, 2);
    ck_assert_str_eq(as_item(item("a:both"))->ground, "one");
    ck_assert_int_eq(as_item(item("a:child"))->effectiveness, 5);
    ck_assert_int_eq(as_item(item("a:child"))->weight, 2);
    ck_assert_int_eq(as_item(item("a:own"))->weight, 9);
    ck_assert_str_eq(as_item(item("a:own"))->ground, "");
    ck_assert_str_eq(as_thing(item("a:own"))->name, "base");
}

START_TEST(maps_merge_sets_add_up_and_null_removes) {
    load("'items': {'tea': {'name': 'tea', 'type': ['potion', 'food', 'fixture'],"
         "                  'actions': {'drink': [{'heal': 1}], 'eat': null, 'sniff': []}},"
         "          'loose': {'extends': 'tea', 'flags': {'fixed': null}},"
         "          'same': {'extends': 'tea', 'flags': []}},"
         "'mobiles': {'dog': {'name': 'a dog', 'type': 'beast', 'stats': {'str': 20}}}");
    const Action *drink = item_action(item("a:tea"), "drink");
    ck_assert(drink->uses_up && drink->effects.count == 1);
    ck_assert_ptr_null(item_action(item("a:tea"), "eat"));
    ck_assert(!item_action(item("a:tea"), "sniff")->uses_up);
    ck_assert_uint_eq(as_item(item("a:same"))->flags, ITEM_FIXED);
    ck_assert_uint_eq(as_item(item("a:loose"))->flags, 0);
    const Mobile *dog = as_mobile(content_slot(content, KIND_MOBILE, "a:dog"));
    ck_assert_int_eq(dog->stats[STAT_STR], 20);
    ck_assert_int_eq(dog->stats[STAT_DEX], 14);
}

START_TEST(being_of_a_type_counts_ancestors) {
    load(
        "'item_types': {'herb': {}},"
        "'items': {'tea': {'name': 'tea', 'type': ['potion', 'herb']}, 'mug': {'extends': 'tea'}}");
    ck_assert(definition_is(item("a:mug"), content_slot(content, KIND_ITEM_TYPE, "drink")));
    ck_assert(definition_is(item("a:mug"), content_slot(content, KIND_ITEM_TYPE, "a:herb")));
    ck_assert(!definition_is(item("a:mug"), content_slot(content, KIND_ITEM_TYPE, "herb")));
    ck_assert(definition_is(item("a:mug"), item("a:tea")));
    ck_assert(!definition_is(item("a:tea"), item("a:mug")));
}

START_TEST(attributes_are_inherited_overridden_or_modified) {
    load("'item_types': {'t': {'declares': {'price': {'default': 'size * 2'}, 'size': {'default': "
         "2.5}}},"
         "               'big': {'type': 't', 'attributes': {'size': 'inherited + 1'}},"
         "               'left': {'type': 'big'}, 'right': {'type': 'big'}},"
         "'items': {'plain': {'name': 'x', 'type': 't', 'weight': 3},"
         "          'iron': {'extends': 'plain', 'attributes': {'price': 'inherited * 1.5 + "
         "weight'}},"
         "          'huge': {'extends': 'iron', 'attributes': {'size': 10}},"
         "          'reset': {'extends': 'huge', 'attributes': {'price': null}},"
         "          'diamond': {'name': 'x', 'type': ['left', 'right']}}");
    ck_assert_double_eq(number("a:plain", "price"), 5);
    ck_assert_double_eq(number("a:iron", "price"), 10);
    ck_assert_double_eq(number("a:huge", "price"), 33);
    ck_assert_double_eq(number("a:reset", "price"), 20);
    ck_assert_double_eq(number("a:diamond", "size"), 3);
}

START_TEST(an_inherited_reference_is_read_where_it_was_written) {
    scratch_write("b.json",
                  "{'area': 'b', 'name': 'B', 'items': {'gift': {'name': 'theirs'},"
                  " 'box': {'name': 'box', 'actions': {'shake': {'effects': {'give': 'gift'}}}}}}");
    load("'items': {'gift': {'name': 'ours'}, 'box': {'extends': 'b:box'}}");
    ck_assert_ptr_eq(item_action(item("a:box"), "shake")->effects.at[0].subject, item("b:gift"));
}

void inheritance_tests(TCase *tests) {
    tcase_add_test(tests, the_nearest_value_wins);
    tcase_add_test(tests, maps_merge_sets_add_up_and_null_removes);
    tcase_add_test(tests, being_of_a_type_counts_ancestors);
    tcase_add_test(tests, attributes_are_inherited_overridden_or_modified);
    tcase_add_test(tests, an_inherited_reference_is_read_where_it_was_written);
}
