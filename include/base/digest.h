// A fingerprint that tells whether bytes have changed. A zeroed Digest stands for no bytes at all.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Digest {
    char hex[33];
} Digest;

Digest digest_of(const char *bytes, size_t length);

// Returns the zeroed digest for NULL.
Digest digest_of_text(const char *text);
bool digest_equal(const Digest *one, const Digest *other);
