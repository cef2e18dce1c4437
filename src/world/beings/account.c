#include "world/beings/account.h"

#include "base/language.h"
#include "base/text.h"
#include "world/internal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const char *const role_names[] = {N_("player"), N_("builder"), N_("admin"), N_("owner"), NULL};

// Words that mean something else where a name is typed or shown.
static const char *const reserved_names[] = {
    "all",  "me",   "self",   "you",        "someone", "something", "create", "connect",
    "quit", "exit", "help",   "the",        "to",      "an",        "it",     "him",
    "her",  "them", "myself", "everything", "some",    "my",        NULL};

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

static bool are_alike(const char *one, const char *other) {
    bool alike = false;
    for (NameCase each = 0; !alike && each < NAME_CASES; each++) {
        Buffer likenesses[2] = {0};
        name_add_likeness(one, each, &likenesses[0]);
        name_add_likeness(other, each, &likenesses[1]);
        alike = strcmp(buffer_text(&likenesses[0]), buffer_text(&likenesses[1])) == 0;
        buffer_free(&likenesses[0]);
        buffer_free(&likenesses[1]);
    }
    return alike;
}

// Sets an array, for the caller to free, of the names that are like one, stored or about to be.
static bool find_alike(const World *world, const Name *name, Name **alike, Error *error) {
    EACH_IN (account, world->pending_accounts) {
        EACH_OF (slot, (*account)->slots, (*account)->changed ? (*account)->slot_count : 0) {
            if (are_alike(slot->name.text, name->text)) {
                arrput(*alike, slot->name);
            }
        }
    }
    return world->archive.read_alike(world->archive.context, name->text, alike, error);
}

bool account_read_name(World *world, const char *typed, Name *name, Error *error) {
    if (!name_parse(typed, name, error)) {
        return false;
    }
    if (table_get(&world->accounts, name->text)) {
        return true;
    }
    Name *alike = NULL;
    const bool read = find_alike(world, name, &alike, error);
    EACH_IN (each, alike) {
        if (text_equal(each->text, name->text)) {
            *name = *each;
        }
    }
    arrfree(alike);
    return read;
}

static bool is_reserved(const Name *name) {
    for (const char *const *word = reserved_names; *word; word++) {
        if (are_alike(*word, name->text) || word_means(name->text, *word)) {
            return true;
        }
    }
    return false;
}

static bool is_among(const Name *name, const Name *names) {
    EACH_IN (each, names) {
        if (strcmp(each->text, name->text) == 0) {
            return true;
        }
    }
    return false;
}

bool account_name_is_free(World *world, const Name *name, Error *error) {
    if (!name_is_of_one_script(name)) {
        return error_sentence(
            error, "A name is of the usual letters of one alphabet, and $1 is not.", name->text);
    }
    Name *alike = NULL;
    bool is_free = find_alike(world, name, &alike, error);
    if (is_reserved(name)) {
        is_free = error_sentence(error, "The word '$1' has a meaning here, so it can't be a name.",
                                 name->text);
    } else if (alike) {
        is_free = error_sentence(error,
                                 is_among(name, alike)
                                     ? N_("The name $1 is already taken.")
                                     : N_("The name $1 is too like $2, which is already taken."),
                                 name->text, alike->text);
    }
    arrfree(alike);
    return is_free;
}

static Account *make_account(World *world, const Name *name, const PasswordHash *password) {
    Account *account = add_account(
        world,
        &(Account){.slots = {{.name = *name}}, .slot_count = 1, .password = *password, .users = 1});
    account_mark(world, account);
    return account;
}

Account *account_create(World *world, const Name *name, const PasswordHash *password,
                        Error *error) {
    return account_name_is_free(world, name, error) ? make_account(world, name, password) : NULL;
}

Account *account_adopt(World *world, const Name *name, const PasswordHash *password, Error *error) {
    Account *holder = NULL;
    if (!account_open(world, name, &holder, error)) {
        return NULL;
    }
    account_close(world, holder);
    return holder || is_reserved(name) ? account_create(world, name, password, error)
                                       : make_account(world, name, password);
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

bool account_claim_name(World *world, Account *account, const Name *name, EntityId character,
                        Error *error) {
    if (table_get(&world->accounts, name->text) != account &&
        !account_add_name(world, account, name, error)) {
        return false;
    }
    CharacterSlot *slot = account_slot(account, name);
    if (slot->character && slot->character != character) {
        return error_sentence(error, "The name $1 is already taken.", name->text);
    }
    slot->character = character;
    account_mark(world, account);
    return true;
}
