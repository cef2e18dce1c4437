// The key is the kind's word and the subject. The value is [author, role, until, reason], by the
// game's clock; and then, for one with an end, the dates of its beginning and its end.
#include "world/beings/sanction.h"

#include "base/network.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

const char *const sanction_words[] = {N_("muted"), N_("frozen"), N_("banned"), N_("closed"), NULL};

typedef struct Key {
    char text[sizeof "banned " + NETWORK_SIZE];
} Key;

static Key key_of(SanctionKind kind, const char *subject) {
    Key key;
    snprintf(key.text, sizeof key.text, "%s %s", sanction_words[kind], subject);
    return key;
}

enum { PLACE_UNTIL = 2, PLACE_FIRST_DATE = 4, PLACE_LAST_DATE };

void sanction_lay(World *world, const Sanction *sanction) {
    const bool timed = sanction->until != NEVER;
    json_t *entry =
        json_pack("[ssIs]", sanction->author, role_names[sanction->role],
                  (json_int_t)(timed ? sanction->until + world->ahead : NEVER), sanction->reason);
    if (timed) {
        json_array_append_new(entry, json_integer(world_date(world)));
        json_array_append_new(entry, json_integer(sanction->until));
    }
    registry_put(world, REGISTER_SANCTIONS, key_of(sanction->kind, sanction->subject).text, entry);
}

void sanctions_resume(World *world) {
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(registry_entries(world, REGISTER_SANCTIONS), key, entry) {
        const Milliseconds until = json_integer_value(json_array_get(entry, PLACE_UNTIL));
        const Milliseconds first = json_integer_value(json_array_get(entry, PLACE_FIRST_DATE));
        const Milliseconds last = json_integer_value(json_array_get(entry, PLACE_LAST_DATE));
        if (first > world_date(world)) {
            // It was laid while the date was too late, so only the game's clock can tell its end.
            json_array_remove(entry, PLACE_LAST_DATE);
            json_array_remove(entry, PLACE_FIRST_DATE);
        } else if (last > world_date(world) && until <= world->now) {
            json_array_set_new(entry, PLACE_UNTIL, json_integer(last + world->ahead));
        } else {
            continue;
        }
        registry_write(world, REGISTER_SANCTIONS, key, json_incref(entry));
    }
}

void sanction_lift(World *world, const Sanction *sanction) {
    registry_put(world, REGISTER_SANCTIONS, key_of(sanction->kind, sanction->subject).text, NULL);
}

// Reads the entry at an iterator. False if there is none, or it has run out.
static bool read_entry(const World *world, void *entry, Sanction *sanction) {
    const char *role = NULL;
    json_int_t until = 0;
    if (!entry || json_unpack(json_object_iter_value(entry), "[ssIs]", &sanction->author, &role,
                              &until, &sanction->reason) != 0) {
        return false;
    }
    const char *key = json_object_iter_key(entry);
    sanction->kind = SANCTION_CLOSURE;
    while (sanction->kind > 0 && !text_starts_with(key, sanction_words[sanction->kind])) {
        sanction->kind--;
    }
    sanction->subject = text_skip_spaces(strchrnul(key, ' '));
    sanction->role = (Role)text_index(role_names, role);
    sanction->until = until == NEVER ? NEVER : until - world->ahead;
    return until > world->now && sanction->role <= ROLE_OWNER;
}

bool sanction_find(const World *world, SanctionKind kind, const char *subject, Sanction *found) {
    json_t *all = registry_entries(world, REGISTER_SANCTIONS);
    return json_object_size(all) > 0 &&
           read_entry(world, json_object_iter_at(all, key_of(kind, subject).text), found);
}

bool sanction_binds(const World *world, SanctionKind kind, const Account *account,
                    Sanction *found) {
    return sanction_find(world, kind, account->slots[0].name.text, found) &&
           account->role < found->role;
}

Sanction *sanctions_in_force(const World *world) {
    json_t *all = registry_entries(world, REGISTER_SANCTIONS);
    Sanction *sanctions = NULL;
    for (void *entry = json_object_iter(all); entry; entry = json_object_iter_next(all, entry)) {
        Sanction sanction;
        if (read_entry(world, entry, &sanction)) {
            arrput(sanctions, sanction);
        }
    }
    return sanctions;
}

bool sanction_covers(const World *world, const char *address, Role role, Sanction *found) {
    Sanction *sanctions = sanctions_in_force(world);
    bool covered = false;
    EACH_IN (sanction, sanctions) {
        if (sanction->kind == SANCTION_BAN && role < sanction->role &&
            network_has(sanction->subject, address)) {
            *found = *sanction;
            covered = true;
        }
    }
    arrfree(sanctions);
    return covered;
}

void sanction_describe(const Sanction *sanction, Buffer *out) {
    sentence_add(out, sanction->until == NEVER ? "$1" : N_("$1 until $2 UTC"),
                 sanction_words[sanction->kind], arg_date(sanction->until));
    buffer_printf(out, "%s%s", *sanction->reason ? ": " : ".", sanction->reason);
}

bool sanction_refuse(const Sanction *sanction, Error *error) {
    Buffer text = {0};
    sanction_describe(sanction, &text);
    return error_sentence(error,
                          sanction->kind == SANCTION_CLOSURE ? N_("Registration is $1")
                          : strchr(sanction->subject, '/')   ? N_("Your network is $1")
                                                             : N_("You are $1"),
                          arg_taken(&text));
}
