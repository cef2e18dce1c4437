// One function for each parser, which takes any bytes and must neither crash nor break a promise.
// libFuzzer drives them in `make fuzz`, and `make test` runs them on what it has found.
#pragma once

#include "world/world.h"

typedef struct Target {
    const char *name;
    // `input` has a NUL after it, and `folder` is for scratch files.
    void (*run)(const char *input, size_t size, const char *folder);
    bool is_json;
} Target;

// NULL if there is none.
const Target *target_named(const char *name);

// Frees what the targets keep between inputs.
void targets_finish(void);

// Aborts with the message unless `promise` holds.
void require(bool promise, const char *format, ...) PRINTF_LIKE(2);

// Aborts unless the world is whole: everything is where its holder has it, and fights have two
// sides.
void require_whole(const World *world);
