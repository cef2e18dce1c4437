// Transcripts: what is typed, and what is expected. docs/replay.md gives the format.
#pragma once

#include "base/buffer.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Plays a file against a fresh world with the `given` settings, and at the end compares the
// database with memory. Appends a report of how that went.
bool transcript_play(const char *path, const json_t *given, uint64_t seed, Buffer *report);
