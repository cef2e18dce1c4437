#include "base/digest.h"

#include <sodium.h>
#include <string.h>

Digest digest_of(const char *bytes, size_t length) {
    Digest digest;
    unsigned char hash[sizeof digest.hex / 2];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)bytes, length, NULL, 0);
    sodium_bin2hex(digest.hex, sizeof digest.hex, hash, sizeof hash);
    return digest;
}

Digest digest_of_text(const char *text) {
    return text ? digest_of(text, strlen(text)) : (Digest){0};
}

bool digest_equal(const Digest *one, const Digest *other) {
    return strcmp(one->hex, other->hex) == 0;
}
