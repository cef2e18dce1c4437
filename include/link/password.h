// Passwords, hashed with Argon2id. That takes too long for the loop, so it is done as a job.
#pragma once

#include "world/beings/account.h"

enum { PASSWORD_SHORTEST = 6, PASSWORD_LONGEST = 256 };

typedef enum PasswordCost { PASSWORD_COST_NORMAL, PASSWORD_COST_MINIMUM } PasswordCost;

typedef struct PasswordJob {
    char password[PASSWORD_LONGEST + 1];
    PasswordHash hash; // the one to check against, or else the result
    bool verifying;
    PasswordCost cost;
    bool succeeded;
    PasswordHash renewed; // to take the place of an imported one that has been verified; or empty
} PasswordJob;

// Whether a new password is acceptable. The error is a sentence for whoever typed it.
bool password_is_acceptable(const char *password, Error *error);

// Does a PasswordJob and wipes its password. It touches nothing else, so any thread may run it.
void password_job_run(void *job);
