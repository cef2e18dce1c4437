// Commands that an owner has given to, or taken from, a role or an account.
#pragma once

#include "account.h"

// By a command's word, an object of true or false, by role or by an account's own name.
extern const Register permits_register;

// Whether a being can use the command of that word, which is usually for a role and those above.
// An account's own entry decides; then that of its role; and what is given to one role is given to
// the higher too. Nothing is taken from an owner or a mobile.
bool permit_allows(const Entity *being, const char *word, Role usual);

// Takes `allowed`, which is NULL to remove the entry.
void permit_set(World *world, const char *word, const char *whom, json_t *allowed);
