#include "base/log.h"
#include "features/feature.h"
#include "unit.h"

#include <ftw.h>
#include <sodium.h>
#include <stdio.h>

static char scratch[64];

static void make_scratch(void) {
    snprintf(scratch, sizeof scratch, "%s", P_tmpdir "/mudkiln-unit-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(scratch));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    return path;
}

void scratch_write(const char *name, const char *text) {
    FILE *file = fopen(scratch_path(name), "we");
    ck_assert_ptr_nonnull(file);
    for (; *text; text++) {
        fputc(*text == '\'' ? '"' : *text, file);
    }
    fclose(file);
}

Replay replay_of(const char *world) {
    json_t *areas = world ? json_sprintf("tests/worlds/%s", world) : json_string(scratch);
    return (Replay){.given = json_pack("{so}", "areas", areas), .seed = 1};
}

Replay stock_replay(void) {
    return (Replay){.given = json_pack("{ss}", "start_room", "kilnford:green"), .seed = 1};
}

const char *play(Replay *replay, const char *name, const char *line) {
    Name parsed;
    Error error;
    ck_assert(name_parse(name, &parsed, &error));
    Player *player = replay_player(replay, &parsed);
    ck_assert_msg(player->link || replay_join(replay, player, &error), "%s", error.text);
    replay_forget(replay);
    ck_assert_msg(replay_type(replay, player, line, &error), "%s", error.text);
    return buffer_text(&player->shown);
}

const char *play_printf(Replay *replay, const char *name, const char *format, ...) {
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    const char *reply = play(replay, name, line.bytes);
    buffer_free(&line);
    return reply;
}

Entity *character_named(Replay *replay, const char *name) {
    play(replay, name, "");
    return table_get(&replay->game.world->characters, name);
}

static void add_suite(SRunner *runner, const char *name, void (*add_tests)(TCase *)) {
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, make_scratch, remove_scratch);
    tcase_set_timeout(tests, 120);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    srunner_add_suite(runner, suite);
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "--list") == 0) {
#define X(name) puts(#name);
        SUITES(X)
#undef X
        return EXIT_SUCCESS;
    }
    features_install();
    if (sodium_init() < 0) {
        return EXIT_FAILURE;
    }
    log_from(LOG_ERROR);
    SRunner *runner = srunner_create(NULL);
#define X(name) add_suite(runner, #name, name##_tests);
    SUITES(X)
#undef X
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
