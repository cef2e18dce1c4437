#include "street.h"

#include "base/text.h"
#include "content/kinds/room.h"
#include "content/kinds/shapes.h"

#include <inttypes.h>

// No key has this byte, so a prefix followed by it sorts after every key with that prefix.
#define PAST_ALL "\xff"

enum { SETTLED_AT_ONCE = 10 };

static const Field street_fields[] = {
    {MEMBER(Street, rooms), VALUE_INTEGER, .most = WORKSHOP_ROOM_LIMIT,
     .help = "The most rooms that a workshop here can have. With 0, this is no street."},
    {MEMBER(Street, rent), VALUE_MONEY, .help = "What each room costs; without any, nothing."},
    {MEMBER(Street, rises), VALUE_INTEGER, .most = 100,
     .help = "How many more times the `rent` each further room costs than the one before: with 1, "
             "the third costs three times it."},
    {MEMBER(Street, days), VALUE_INTEGER, .least = 1, .most = 3650, .initial = 7,
     .help = "The real days that the rent pays for."},
    {MEMBER(Street, grace), VALUE_INTEGER, .most = 3650, .initial = 14,
     .help = "The days that it can go unpaid, before all that is inside is posted to the tenant."},
    {MEMBER(Street, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can rent."},
    {MEMBER(Street, to_let), VALUE_FLAG, .initial = true, .help = "Whether it takes new tenants."},
    {MEMBER(Street, holds), VALUE_INTEGER, .least = 1, .most = 10000, .initial = 200,
     .help = "With so many things on a room's floor, no more can be put down."},
    {MEMBER(Street, inside), VALUE_REFERENCE, .refers = KIND_ROOM_TYPE,
     .help = "The type of a workshop's rooms."},
    {MEMBER(Street, description), VALUE_TEXT,
     .initial_text = "Bare boards, bare walls, and a shutter that lets down into a counter.",
     .help = "What such a room looks like until its tenant describes it."},
};

static const Shape street_shape = {SHAPE("workshops", Street, street_fields), .shorthand = true};

static const Field room_street_fields[] = {
    {"workshops", 0, VALUE_RECORD, .shape = &street_shape,
     .help = "Makes it a street where players `rent` [workshops](workshops.md)."},
};

Extension street_extension = {EXTENSION(room_shape, Street, room_street_fields),
                              .before = "symbol"};

// The ids of the rooms that have, or have had, a workshop.
const Register streets_register = {"streets", true};
// Under "STREET/TENANT", a tab and the id, [id, tenant, name]. A whole name so sorts first.
const Register addresses_register = {"workshops", false};
// Under "DUE/ID", the id.
const Register rents_register = {"rents", false};

bool street_is_open(const Entity *room) {
    return !entity_is_dormant(room) && !room->definition->instance &&
           !definition_is_draft(room->definition) && as_street(room)->rooms > 0;
}

static void add_key(const Entity *street, const char *tenant, Buffer *out) {
    buffer_printf(out, "%" PRIu64 "/", street->id);
    text_add_folded(out, tenant);
}

static void add_due_key(Milliseconds due, Buffer *out) {
    buffer_printf(out, "%016" PRId64 "/", due);
}

static void write_entries(World *world, const Address *address, json_t *listing, json_t *due) {
    Buffer key = {0};
    add_key(address->street, address->tenant, &key);
    buffer_printf(&key, "\t%" PRIu64, address->workshop);
    registry_write(world, &addresses_register, key.bytes, listing);
    buffer_truncate(&key, 0);
    add_due_key(address->due, &key);
    buffer_printf(&key, "%" PRIu64, address->workshop);
    registry_write(world, &rents_register, key.bytes, due);
    buffer_free(&key);
}

void address_add(World *world, const Address *address) {
    const json_int_t id = (json_int_t)address->workshop;
    Buffer key = {0};
    buffer_printf(&key, "%" PRIu64, address->street->id);
    registry_put(world, &streets_register, key.bytes, json_true());
    buffer_free(&key);
    write_entries(world, address, json_pack("[Iss]", id, address->tenant, address->name),
                  json_integer(id));
}

void address_remove(World *world, const Address *address) {
    write_entries(world, address, NULL, NULL);
}

json_t *street_read(const World *world, const Entity *street, const char *letters, int64_t most) {
    Buffer from = {0};
    Buffer before = {0};
    add_key(street, letters, &from);
    buffer_printf(&before, "%s" PAST_ALL, from.bytes);
    json_t *entries = registry_read_range(
        world, &(RegistryRange){&addresses_register, from.bytes, before.bytes, most});
    buffer_free(&from);
    buffer_free(&before);
    return entries;
}

// Adds the workshops' ids to an array, and releases the entries.
static void add_ids(json_t *entries, EntityId **ids) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(entries, key, value) {
        arrput(*ids, (EntityId)json_integer_value(json_is_array(value) ? json_array_get(value, 0)
                                                                       : value));
    }
    json_decref(entries);
}

EntityId *streets_read_due(World *world) {
    EntityId *ids = NULL;
    const char *key = NULL;
    json_t *value = NULL;
    if (json_object_size(registry_entries(world, &streets_register)) == 0) {
        return NULL;
    }
    json_object_foreach(registry_entries(world, &streets_register), key, value) {
        const Entity *street = entity_find(world, strtoull(key, NULL, 10));
        if (street && !street_is_open(street) && arrlenu(ids) < SETTLED_AT_ONCE) {
            add_ids(street_read(world, street, "", SETTLED_AT_ONCE), &ids);
        }
    }
    Buffer now = {0};
    add_due_key(world->now + 1, &now);
    add_ids(registry_read_range(world,
                                &(RegistryRange){&rents_register, "", now.bytes, SETTLED_AT_ONCE}),
            &ids);
    buffer_free(&now);
    return ids;
}
