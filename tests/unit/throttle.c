#include "unit.h"

#include <stdio.h>

START_TEST(the_wait_doubles_for_one_network_and_account_only) {
    Throttle throttle = {0};
    for (int i = 0; i < 5; i++) {
        ck_assert_int_eq(throttle_wait(&throttle, "here", "Ana", 0), 0);
        throttle_fail(&throttle, "here", "Ana", 0);
    }
    ck_assert_int_eq(throttle_wait(&throttle, "here", "Ana", 0), SECONDS(15));
    throttle_fail(&throttle, "here", "Ana", SECONDS(15));
    ck_assert_int_eq(throttle_wait(&throttle, "here", "Ana", SECONDS(15)), SECONDS(30));
    ck_assert_int_eq(throttle_wait(&throttle, "there", "Ana", SECONDS(15)), 0);
    ck_assert_int_eq(throttle_wait(&throttle, "here", "Bo", SECONDS(15)), 0);
    throttle_free(&throttle);
}

START_TEST(trying_many_accounts_is_slowed_and_in_time_forgotten) {
    Throttle throttle = {0};
    char name[16];
    for (int i = 0; i < 25; i++) {
        snprintf(name, sizeof name, "name%d", i);
        throttle_fail(&throttle, "here", name, 0);
    }
    throttle_succeed(&throttle, "here", "Mine");
    ck_assert_int_gt(throttle_wait(&throttle, "here", "Ana", 0), 0);
    for (int i = 0; i < 25; i++) {
        snprintf(name, sizeof name, "name%d", i);
        throttle_fail(&throttle, "there", name, SECONDS(7200));
    }
    ck_assert_uint_eq(table_count(&throttle.tallies), 26);
    throttle_free(&throttle);
}

void throttle_tests(TCase *tests) {
    tcase_add_test(tests, the_wait_doubles_for_one_network_and_account_only);
    tcase_add_test(tests, trying_many_accounts_is_slowed_and_in_time_forgotten);
}
