#include "world/beings/account.h"

#include "base/text.h"
#include "world/internal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char *const role_names[] = {"player", "builder", "admin", "owner", NULL};

// Words that mean something else where a name is typed or shown.
static const char *const reserved_names[] = {
    "all",     "me",   "self", "you",  "someone", "something",  "create",
    "connect", "quit", "exit", "help", "the",     "to",         "an",
    "it",      "him",  "her",  "them", "myself",  "everything", NULL};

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

static bool has_likeness(const char *name, const Buffer *likeness) {
    Buffer own = {0};
    name_add_likeness(name, &own);
    const bool same = strcmp(buffer_text(&own), buffer_text(likeness)) == 0;
    buffer_free(&own);
    return same;
}

// Sets an array, for the caller to free, of the names with a likeness, stored or about to be.
static bool find_alike(const World *world, const Buffer *likeness, Name **alike, Error *error) {
    EACH_IN (account, world->pending_accounts) {
        EACH_OF (slot, (*account)->slots, (*account)->changed ? (*account)->slot_count : 0) {
            if (has_likeness(slot->name.text, likeness)) {
                arrput(*alike, slot->name);
            }
        }
    }
    return world->archive.read_alike(world->archive.context, buffer_text(likeness), alike, error);
}

bool account_read_name(World *world, const char *typed, Name *name, Error *error) {
    if (!name_parse(typed, name, error)) {
        return false;
    }
    if (table_get(&world->accounts, name->text)) {
        return true;
    }
    Buffer likeness = {0};
    Name *alike = NULL;
    name_add_likeness(name->text, &likeness);
    const bool read = find_alike(world, &likeness, &alike, error);
    EACH_IN (each, alike) {
        if (text_equal(each->text, name->text)) {
            *name = *each;
        }
    }
    arrfree(alike);
    buffer_free(&likeness);
    return read;
}

static bool is_reserved(const Buffer *likeness) {
    for (const char *const *word = reserved_names; *word; word++) {
        if (has_likeness(*word, likeness)) {
            return true;
        }
    }
    return false;
}

bool account_name_is_free(World *world, const Name *name, Error *error) {
    if (!name_is_of_one_script(name)) {
        return error_sentence(error, "A name is of one alphabet, and $1 mixes them.", name->text);
    }
    Buffer likeness = {0};
    Name *alike = NULL;
    name_add_likeness(name->text, &likeness);
    bool is_free = find_alike(world, &likeness, &alike, error);
    if (is_reserved(&likeness)) {
        is_free = error_sentence(error, "The word '$1' has a meaning here, so it can't be a name.",
                                 name->text);
    } else if (alike) {
        is_free = error_sentence(error,
                                 strcmp(alike->text, name->text) == 0
                                     ? N_("The name $1 is already taken.")
                                     : N_("The name $1 is too like $2, which is already taken."),
                                 name->text, alike->text);
    }
    arrfree(alike);
    buffer_free(&likeness);
    return is_free;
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
