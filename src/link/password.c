#include "link/password.h"

#include "base/text.h"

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

void password_job_run(void *job) {
    PasswordJob *work = job;
    const size_t length = strlen(work->password);
    const bool cheap = work->cost == PASSWORD_COST_MINIMUM;
    if (work->verifying) {
        work->succeeded =
            crypto_pwhash_argon2id_str_verify(work->hash.text, work->password, length) == 0;
    } else {
        const size_t passes = cheap ? crypto_pwhash_argon2id_OPSLIMIT_MIN : NORMAL_PASSES;
        const size_t memory = cheap ? crypto_pwhash_argon2id_MEMLIMIT_MIN : NORMAL_MEMORY;
        work->succeeded = crypto_pwhash_argon2id_str(work->hash.text, work->password, length,
                                                     passes, memory) == 0;
    }
    sodium_memzero(work->password, sizeof work->password);
}
