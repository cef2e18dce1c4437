#include "link/password.h"

#include "base/text.h"

#include <crypt.h>
#include <openssl/evp.h>
#include <sodium.h>
#include <string.h>

// OWASP's least for Argon2id: 19 MiB and two passes.
enum { NORMAL_PASSES = 2, NORMAL_MEMORY = 19 * 1024 * 1024 };

_Static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES, "a hash must fit");

bool password_is_acceptable(const char *password, Error *error) {
    size_t characters = 0;
    for (const char *rest = password; *rest; text_next(&rest)) {
        characters++;
    }
    if (characters < PASSWORD_SHORTEST) {
        return error_sentence(error, "A password must have at least $1 characters.",
                              PASSWORD_SHORTEST);
    }
    if (strlen(password) > PASSWORD_LONGEST) {
        return error_sentence(error, "A password can be no longer than $1 bytes.",
                              PASSWORD_LONGEST);
    }
    return true;
}

static bool make_hash(const PasswordJob *work, PasswordHash *hash) {
    const bool cheap = work->cost == PASSWORD_COST_MINIMUM;
    const size_t passes = cheap ? crypto_pwhash_argon2id_OPSLIMIT_MIN : NORMAL_PASSES;
    const size_t memory = cheap ? crypto_pwhash_argon2id_MEMLIMIT_MIN : NORMAL_MEMORY;
    return crypto_pwhash_argon2id_str(hash->text, work->password, strlen(work->password), passes,
                                      memory) == 0;
}

// SMAUG's hashes are a bare MD5 or SHA-256, in hexadecimal.
static bool matches_digest(const char *password, const char *stored) {
    uint8_t wanted[EVP_MAX_MD_SIZE];
    uint8_t digest[EVP_MAX_MD_SIZE];
    size_t length = 0;
    unsigned int made = 0;
    return sodium_hex2bin(wanted, sizeof wanted, stored, strlen(stored), NULL, &length, NULL) ==
               0 &&
           EVP_Digest(password, strlen(password), digest, &made,
                      length == crypto_hash_sha256_BYTES ? EVP_sha256() : EVP_md5(), NULL) &&
           made == length && sodium_memcmp(wanted, digest, length) == 0;
}

// Circle may have kept only the start of what crypt gave it.
static bool matches_imported(const char *password, const char *stored) {
    enum { SHORTEST = 10, LONGEST_DES = 13 };
    const size_t length = strlen(stored);
    if (*stored != '$' && length > LONGEST_DES) {
        return matches_digest(password, stored);
    }
    struct crypt_data *space = memory_allocate(sizeof *space);
    const char *made = crypt_rn(password, stored, space, sizeof *space);
    const bool matches = made && length >= SHORTEST && strlen(made) >= length &&
                         (*stored != '$' || strlen(made) == length) &&
                         sodium_memcmp(made, stored, length) == 0;
    sodium_memzero(space, sizeof *space);
    free(space);
    return matches;
}

// An imported hash takes as long to check as one of ours, since its successor is made either way.
void password_job_run(void *job) {
    PasswordJob *work = job;
    work->renewed = (PasswordHash){{0}};
    if (!work->verifying) {
        work->succeeded = make_hash(work, &work->hash);
    } else if (text_starts_with(work->hash.text, crypto_pwhash_argon2id_STRPREFIX)) {
        work->succeeded = crypto_pwhash_argon2id_str_verify(work->hash.text, work->password,
                                                            strlen(work->password)) == 0;
    } else {
        work->succeeded = make_hash(work, &work->renewed) && *work->password &&
                          matches_imported(work->password, work->hash.text);
    }
    sodium_memzero(work->password, sizeof work->password);
}
