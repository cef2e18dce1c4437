// Tickets for logging in again. Only a digest is stored, of the ticket with the password's hash, so
// a copy of the database lets nobody in.
#include "internal.h"

#include <sodium.h>
#include <string.h>

#define LIFETIME SECONDS(24 * 60 * 60)
enum { TICKET_BYTES = 24 };

static Digest digest_for(const Account *account, const char *ticket) {
    Buffer both = {0};
    buffer_printf(&both, "%s %s", account->password.text, ticket);
    const Digest digest = digest_of_text(both.bytes);
    buffer_free(&both);
    return digest;
}

json_t *ticket_issue(World *world, const Entity *character) {
    unsigned char secret[TICKET_BYTES];
    char ticket[2 * TICKET_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(ticket, sizeof ticket, secret, sizeof secret);
    const Digest digest = digest_for(character->being.character->account, ticket);
    registry_write(world, REGISTER_TICKETS, entity_name(character),
                   json_pack("[sI]", digest.hex, (json_int_t)world->now + LIFETIME));
    return json_string(ticket);
}

void ticket_void(World *world, const Entity *character) {
    registry_write(world, REGISTER_TICKETS, entity_name(character), NULL);
}

bool ticket_is_good(World *world, const Name *name, const Account *account, const char *ticket) {
    json_t *stored = NULL;
    const char *digest = NULL;
    json_int_t until = 0;
    const bool good = registry_read(world, REGISTER_TICKETS, name->text, &stored, &(Error){{0}}) &&
                      json_unpack(stored, "[sI]", &digest, &until) == 0 && until > world->now &&
                      strcmp(digest, digest_for(account, ticket).hex) == 0;
    json_decref(stored);
    return good;
}
