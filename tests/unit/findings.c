// Every input that fuzzing has found a fault with, in tests/fuzz/findings/TARGET.
#include "fuzz/targets.h"
#include "unit.h"

#include <glob.h>
#include <libgen.h>
#include <stdio.h>

static glob_t paths;

START_TEST(a_finding_stays_mended) {
    char input[1 << 16] = "";
    FILE *file = fopen(paths.gl_pathv[_i], "re");
    ck_assert_ptr_nonnull(file);
    const size_t size = fread(input, 1, sizeof input - 1, file);
    fclose(file);
    const Target *target = target_named(basename(dirname(paths.gl_pathv[_i])));
    ck_assert_ptr_nonnull(target);
    target->run(input, size, scratch_path(""));
    targets_finish();
}

static const struct {
    const char *target;
    const char *input;
} samples[] = {
    {"msdp",
     "\1LIST\2LISTS\n\1REPORT\2\5\2HEALTH\2ROOM\6\n\1SEND\2LEVEL\1RESET\2REPORTED_VARIABLES"},
    {"proxy", "PROXY TCP6 2001:db8::1 2001:db8::2 1 2\r\nlook\r\n"},
    {"range", "bytes=3-18446744073709551615"},
    {"range", "bytes=-99"},
    {"links",
     "get \"é\"|look <a>\n{red}a <b>{/} & “c”\n  d   e ＜f＞ «g» {art}h{/} and some more words"},
};

// It is cut short at every length, and has each of its bytes changed.
START_TEST(a_damaged_sample_does_no_harm) {
    const Target *target = target_named(samples[_i].target);
    char *input = memory_copy_text(samples[_i].input);
    Random random = {1};
    ck_assert_ptr_nonnull(target);
    for (size_t size = strlen(input); size > 0; input[--size] = '\0') {
        target->run(input, size, scratch_path(""));
        char *damaged = memory_copy_text(samples[_i].input);
        damaged[size - 1] = (char)random_between(&random, 1, 255);
        target->run(damaged, strlen(damaged), scratch_path(""));
        free(damaged);
    }
    free(input);
    targets_finish();
}

void findings_tests(TCase *tests) {
    ADD_ROWS(tests, a_damaged_sample_does_no_harm, samples);
    glob("tests/fuzz/findings/*/*", 0, NULL, &paths);
    tcase_add_loop_test(tests, a_finding_stays_mended, 0, (int)paths.gl_pathc);
}
