// Accounts: a password, a role, and the names of up to ten characters. Every name belongs to one
// account, and an account's first name is its own.
#pragma once

#include "base/rate.h"
#include "name.h"
#include "world/world.h"

enum { ACCOUNT_CHARACTER_LIMIT = 10, PASSWORD_HASH_SIZE = 128 };

typedef enum Role { ROLE_PLAYER, ROLE_BUILDER, ROLE_ADMIN, ROLE_OWNER } Role;

// NULL-ended.
extern const char *const role_names[];

typedef struct PasswordHash {
    char text[PASSWORD_HASH_SIZE];
} PasswordHash;

typedef struct CharacterSlot {
    Name name;
    EntityId character; // 0 until it is first played
} CharacterSlot;

struct Account {
    CharacterSlot slots[ACCOUNT_CHARACTER_LIMIT];
    size_t slot_count;
    PasswordHash password;
    Role role;

    // These are not stored.
    Rate spam[SPAM_COUNT]; // what it has sent
    Timer spam_timer;      // runs while it is in debt for that, and counts as one of its users
    size_t users;          // it leaves memory when this is 0 and it has been committed
    bool changed;
    bool pending; // it is in the world's `pending_accounts`
};

// Reads a name as name_parse does, but spells it as its owner does if it is someone's when folded:
// "zoe" is Zoë.
bool account_read_name(World *world, const char *typed, Name *name, Error *error);

// Sets `account` to the one that has this name, or to NULL. False if the archive failed.
// Whoever gets an account from this or from account_create calls account_close.
bool account_open(World *world, const Name *name, Account **account, Error *error);
void account_close(World *world, Account *account);

// Returns the slot with that name, which the account must have.
CharacterSlot *account_slot(Account *account, const Name *name);

// Whether a new account or character may take this name: it is of one script, and like no other.
bool account_name_is_free(World *world, const Name *name, Error *error);

// Each makes an account with one name, or returns NULL if that is not free. The second is for a
// player of another game, who keeps a name that only looks like someone else's.
Account *account_adopt(World *world, const Name *name, const PasswordHash *password, Error *error);
Account *account_create(World *world, const Name *name, const PasswordHash *password, Error *error);
bool account_add_name(World *world, Account *account, const Name *name, Error *error);
void account_set_password(World *world, Account *account, const PasswordHash *password);
void account_set_role(World *world, Account *account, Role role);

// Has a name lead to a character: one that is free, or the account's own and no other character's.
bool account_claim_name(World *world, Account *account, const Name *name, EntityId character,
                        Error *error);
