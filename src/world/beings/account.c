#include "world/beings/account.h"

#include "base/text.h"
#include "world/internal.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const role_names[] = {"player", "builder", "admin", "owner", NULL};

// Words that mean something else where a name is typed or shown.
static const char *const reserved_names[] = {"all",       "me",     "self",    "you",  "someone",
                                             "something", "create", "connect", "quit", "exit",
                                             "help",      "the",    "to",      "an",   NULL};

bool name_parse(const char *typed, Name *name, Error *error) {
    size_t length = 0;
    while (isalpha((unsigned char)typed[length])) {
        length++;
    }
    if (typed[length] || length < NAME_SHORTEST || length > NAME_LONGEST) {
        return error_sentence(error, "A name is $1 to $2 letters, from A to Z.", NAME_SHORTEST,
                              NAME_LONGEST);
    }
    *name = (Name){{(char)toupper((unsigned char)typed[0])}};
    for (size_t i = 1; i < length; i++) {
        name->text[i] = (char)tolower((unsigned char)typed[i]);
    }
    return true;
}

static void queue_account(World *world, Account *account) {
    if (!account->pending) {
        account->pending = true;
        arrput(world->pending_accounts, account);
    }
}

void account_mark(World *world, Account *account) {
    account->changed = true;
    queue_account(world, account);
}

static Account *add_account(World *world, const Account *copied) {
    Account *account = memory_allocate(sizeof *account);
    *account = *copied;
    EACH_OF (slot, account->slots, account->slot_count) {
        table_put(&world->accounts, slot->name.text, account);
    }
    return account;
}

void account_unload(World *world, Account *account) {
    EACH_OF (slot, account->slots, account->slot_count) {
        table_remove(&world->accounts, slot->name.text);
    }
    free(account);
}

bool account_open(World *world, const Name *name, Account **account, Error *error) {
    *account = table_get(&world->accounts, name->text);
    if (!*account) {
        Account stored = {0};
        if (!world->archive.read_account(world->archive.context, name->text, &stored, error)) {
            return false;
        }
        *account = stored.slot_count > 0 ? add_account(world, &stored) : NULL;
    }
    if (*account) {
        (*account)->users++;
    }
    return true;
}

void account_close(World *world, Account *account) {
    if (account && --account->users == 0) {
        queue_account(world, account);
    }
}

CharacterSlot *account_slot(Account *account, const Name *name) {
    CharacterSlot *slot = account->slots;
    while (strcmp(slot->name.text, name->text) != 0) {
        slot++;
        assert(slot < account->slots + account->slot_count);
    }
    return slot;
}

bool account_name_is_free(World *world, const Name *name, Error *error) {
    if (text_index(reserved_names, name->text) >= 0) {
        return error_sentence(error, "The word '$1' has a meaning here, so it can't be a name.",
                              name->text);
    }
    Account *holder = NULL;
    if (!account_open(world, name, &holder, error)) {
        return false;
    }
    account_close(world, holder);
    if (holder) {
        return error_sentence(error, "The name $1 is already taken.", name->text);
    }
    return true;
}

Account *account_create(World *world, const Name *name, const PasswordHash *password,
                        Error *error) {
    if (!account_name_is_free(world, name, error)) {
        return NULL;
    }
    Account *account = add_account(
        world,
        &(Account){.slots = {{.name = *name}}, .slot_count = 1, .password = *password, .users = 1});
    account_mark(world, account);
    return account;
}

bool account_add_name(World *world, Account *account, const Name *name, Error *error) {
    if (account->slot_count == ACCOUNT_CHARACTER_LIMIT) {
        return error_sentence(error, "An account can have no more than $1 characters.",
                              ACCOUNT_CHARACTER_LIMIT);
    }
    if (!account_name_is_free(world, name, error)) {
        return false;
    }
    CharacterSlot *slot = &account->slots[account->slot_count++];
    *slot = (CharacterSlot){.name = *name};
    table_put(&world->accounts, slot->name.text, account);
    account_mark(world, account);
    return true;
}

void account_set_password(World *world, Account *account, const PasswordHash *password) {
    account->password = *password;
    account_mark(world, account);
}

void account_set_role(World *world, Account *account, Role role) {
    account->role = role;
    account_mark(world, account);
}
