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

void findings_tests(TCase *tests) {
    glob("tests/fuzz/findings/*/*", 0, NULL, &paths);
    tcase_add_loop_test(tests, a_finding_stays_mended, 0, (int)paths.gl_pathc);
}
