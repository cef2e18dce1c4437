// What the suites share.
#pragma once

#include "server/replay/replay.h"

#include <check.h>

// clang-format off
#define SUITES(X)                                                                                  \
    X(formula) X(text) X(render) X(telnet) X(inheritance) X(merge) X(timer) X(store) X(match)      \
    X(commands) X(tenancy) X(throttle) X(conservation) X(economy) X(fights) X(edits) X(sandbox)               \
    X(creatures) X(dungeons) X(stock) X(bots) X(endgame) X(findings) X(soak) X(faults)          \
    X(fairness) X(unseen) X(programs) X(panels) X(maps) X(buttons) X(languages)
// clang-format on

#define X(name) void name##_tests(TCase *tests);
SUITES(X)
#undef X

// Runs a test once for each row of a table, as row `_i`.
#define ADD_ROWS(tests, test, rows) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(rows))

// A path in a folder that is made afresh for each test; good until the next call.
const char *scratch_path(const char *name);

// Writes a file there, with " for each '.
void scratch_write(const char *name, const char *text);

// A stage with the stock data, and the areas of tests/worlds/`world` or, if NULL, of the scratch
// folder.
Replay replay_of(const char *world);

// The same, with the stock areas.
Replay stock_replay(void);

// Types a line, joining first if need be, and returns the reply.
const char *play(Replay *replay, const char *name, const char *line);
const char *play_printf(Replay *replay, const char *name, const char *format, ...) PRINTF_LIKE(3);
Entity *character_named(Replay *replay, const char *name);

#define ASSERT_HAS(text, part)                                                 \
    do {                                                                       \
        const char *whole = (text);                                            \
        ck_assert_msg(strstr(whole, part), "'%s' is not in: %s", part, whole); \
    } while (0)
