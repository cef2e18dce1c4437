#include "workshop.h"

#include "base/log.h"
#include "base/styled.h"
#include "content/kinds/room.h"
#include "content/kinds/shapes.h"
#include "features/mail/mail.h"
#include "features/mail/note.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/rooms/room.h"

#include <inttypes.h>
#include <sys/param.h>

const char *const access_names[] = {TYPED_("nothing"), TYPED_("enter"),  TYPED_("use"),
                                    TYPED_("take"),    TYPED_("manage"), NULL};

static const StateField guest_fields[] = {
    {MEMBER(Guest, character), .type = STATE_INT64},
    {MEMBER(Guest, name), .type = STATE_TEXT},
    {MEMBER(Guest, access), STATE_CHOICE, .choices = access_names},
};

static const StateTable guest_row = STATE_TABLE(Guest, guest_fields);

static const StateField room_fields[] = {
    {MEMBER(WorkshopRoom, name), .type = STATE_TEXT},
    {MEMBER(WorkshopRoom, description), STATE_TEXT, .optional = true},
    {MEMBER(WorkshopRoom, from), .type = STATE_INT32},
    {MEMBER(WorkshopRoom, direction), .type = STATE_INT32},
};

static const StateField workshop_fields[] = {
    {MEMBER(Workshop, tenant), .type = STATE_TEXT},
    {MEMBER(Workshop, tenant_id), .type = STATE_INT64},
    {MEMBER(Workshop, listed_as), .type = STATE_TEXT},
    {MEMBER(Workshop, payer), .type = STATE_INT64},
    {MEMBER(Workshop, rooms), STATE_ROW, STATE_ARRAY,
     .row = STATE_TABLE_AT(WorkshopRoom, room_fields)},
    {MEMBER(Workshop, guests), STATE_ROW, STATE_ARRAY, .row = &guest_row},
    {MEMBER(Workshop, members), STATE_ROW, STATE_ARRAY, .row = &guest_row},
    {MEMBER(Workshop, everyone), STATE_CHOICE, .choices = access_names},
    {"currency", offsetof(Workshop, fee.currency), STATE_DEFINITION, .kind = KIND_CURRENCY},
    {"fee", offsetof(Workshop, fee.amount), .type = STATE_INT64},
    {MEMBER(Workshop, paid_until), .type = STATE_INT64},
    {MEMBER(Workshop, lapses_at), .type = STATE_INT64},
    {MEMBER(Workshop, due), .type = STATE_INT64},
};

const Component workshop_component = {&entity_type_workshop,
                                      STATE_TABLE(Workshop, workshop_fields)};

static const StateField tenant_fields[] = {
    {MEMBER(Tenant, workshops), STATE_INT64, .count = STATE_ARRAY},
    {MEMBER(Tenant, hired), .type = STATE_INT64},
    {MEMBER(Tenant, hired_until), .type = STATE_INT64},
};

const Component tenant_component = {ENTITY_CHARACTER, STATE_TABLE(Tenant, tenant_fields)};

static bool has_room(const Instance *instance, Spot spot) {
    return spot >= 1 && spot <= arrlen(as_workshop(instance->entity)->rooms);
}

static json_t *exits_of(const World *world, const Entity *workshop, Spot spot) {
    const WorkshopRoom *rooms = as_workshop(workshop)->rooms;
    const Definition *street = workshop->holder->definition;
    json_t *exits = json_object();
    if (spot == 1) {
        json_object_set_new(
            exits, "out",
            json_string((definition_exists(street) ? street : world_start_room(world))->key));
    } else {
        json_object_set_new(exits, directions[directions[rooms[spot - 1].direction].opposite].word,
                            json_sprintf("%d", (int)rooms[spot - 1].from));
    }
    EACH_IN (room, rooms) {
        if (room->from == spot) {
            json_object_set_new(exits, directions[room->direction].word,
                                json_sprintf("%td", room - rooms + 1));
        }
    }
    return exits;
}

static json_t *literal(const char *text) {
    Buffer markup = {0};
    styled_add_escaped(&markup, text);
    json_t *string = json_string(buffer_text(&markup));
    buffer_free(&markup);
    return string;
}

// No exit has a door, and nobody can fight, so no guest can be kept in or harmed.
static json_t *source_of(const World *world, const Instance *instance, Spot spot) {
    const Entity *workshop = instance->entity;
    const WorkshopRoom *room = &as_workshop(workshop)->rooms[spot - 1];
    const Street *street = as_street(workshop->holder);
    json_t *source =
        json_pack("{so so so s[sss]}", "name", literal(room->name), "description",
                  literal(room->description ? room->description : street->description), "exits",
                  exits_of(world, workshop, spot), "flags", "safe", "no_mobiles", "no_summon");
    if (spot == 1) {
        json_array_append_new(json_object_get(source, "flags"), json_string("market"));
    }
    if (definition_exists(street->inside)) {
        json_object_set_new(source, "type", json_string(street->inside->key));
    }
    return source;
}

static void add_title(const Instance *instance, Spot spot, Buffer *out) {
    (void)spot;
    buffer_printf(out, BOLD("%s"), translate(entity_name(instance->entity)));
}

static bool restored(World *world, Entity *entity) {
    (void)world;
    const Workshop *workshop = as_workshop(entity);
    bool sound = workshop->tenant && workshop->listed_as && workshop->rooms;
    EACH_IN (room, workshop->rooms) {
        sound = sound && room->from <= room - workshop->rooms &&
                (room == workshop->rooms ||
                 (room->from >= 1 && (unsigned)room->direction < DIRECTION_NONE));
    }
    return sound;
}

#define WORKSHOP_NAME N_("$1's Workshop")
#define HALL_NAME N_("The Hall of $1")
#define HALL_LISTING N_("$1 Hall")

void workshop_compose_name(const char *name) {
    stored_name_compose(name, WORKSHOP_NAME, NULL);
    stored_name_compose(name, HALL_NAME, NULL);
    stored_name_compose(name, HALL_LISTING, NULL);
}

static const char *name_of(const Entity *workshop) {
    workshop_compose_name(as_workshop(workshop)->rooms[0].name);
    return as_workshop(workshop)->rooms[0].name;
}

const EntityType entity_type_workshop = {
    "workshop", ENTITY_ROOM, .restored = restored, .name_of = name_of,
    .rooms = &(const RoomMaker){has_room, source_of, .add_title = add_title,
                                .compose_name = workshop_compose_name, .lasting = true}};

Entity *workshop_of(const Entity *room) {
    return is_room(room) && room->holder && room->holder->kind == &entity_type_workshop
               ? room->holder
               : NULL;
}

Entity *workshop_read(World *world, EntityId id, const Entity *reader) {
    Entity *workshop = NULL;
    Error error;
    if (!instance_read(world, id, &workshop, &error)) {
        log_write(LOG_ERROR, "cannot read workshop %" PRIu64 ": %s", id, error.text);
        if (reader) {
            notify(reader, "That workshop can't be read just now: $1.", error.text);
        }
    }
    return workshop;
}

static Address address_of(const Entity *workshop) {
    return (Address){workshop->holder, workshop->id, as_workshop(workshop)->listed_as,
                     entity_name(workshop), as_workshop(workshop)->due};
}

Workshop *workshop_begin_change(World *world, Entity *workshop) {
    const Address address = address_of(workshop);
    address_remove(world, &address);
    return component_change(world, workshop, &workshop_component);
}

void workshop_end_change(World *world, Entity *workshop) {
    const Address address = address_of(workshop);
    address_add(world, &address);
    instance_refurnish(world, workshop->instance);
    workshop_put_out(world, workshop, false);
}

// A hall's listing has a space in it, so it cannot clash with a character's name.
static char *listing_for(const char *name, bool is_hall) {
    Buffer listing = {0};
    stored_name_write(&listing, is_hall ? HALL_LISTING : "$1", NULL, name);
    return listing.bytes;
}

Entity *workshop_open(World *world, Entity *street, Entity *tenant, const Entity *payer) {
    Entity *workshop = instance_open(world, &entity_type_workshop, NULL, street)->entity;
    Workshop *state = component_change(world, workshop, &workshop_component);
    const char *listed_as = entity_name(payer ? payer : tenant);
    const Milliseconds paid_until = world->now + SECONDS(DAY_SECONDS) * as_street(street)->days;
    Buffer name = {0};
    stored_name_write(&name, payer ? HALL_NAME : WORKSHOP_NAME, NULL, listed_as);
    *state = (Workshop){memory_copy_text(entity_name(tenant)),
                        tenant->id,
                        listing_for(listed_as, payer != NULL),
                        payer ? payer->id : 0,
                        .everyone = ACCESS_ENTER,
                        .paid_until = paid_until,
                        .due = paid_until};
    arrput(state->rooms, ((WorkshopRoom){.name = name.bytes}));
    if (!payer) {
        arrput(((Tenant *)component_change(world, tenant, &tenant_component))->workshops,
               workshop->id);
    }
    workshop_end_change(world, workshop);
    return workshop;
}

Entity *workshop_room(World *world, const Entity *workshop, Spot spot) {
    return room_entity(world, instance_room(world, workshop->instance, spot));
}

static Guest *find_guest(Guest *guests, EntityId character) {
    EACH_IN (guest, guests) {
        if (guest->character == character) {
            return guest;
        }
    }
    return NULL;
}

// A hire that has been paid for outlasts a change of the tenant's mind.
Access workshop_access(const Entity *workshop, const Entity *being) {
    const World *world = workshop->holder->room.world;
    const Workshop *state = as_workshop(workshop);
    const Entity *player = is_character(being) ? being : being_master(world, being);
    if (!player || !is_character(player)) {
        return ACCESS_NONE;
    }
    if (player->id == state->tenant_id || character_role(player) >= ROLE_ADMIN) {
        return ACCESS_MANAGE;
    }
    const Guest *member = find_guest(state->members, player->id);
    Access access = workshop_given_access(workshop, player);
    if (member) {
        access = MAX(access, member->access);
    }
    if (as_tenant(player)->hired == workshop->id && as_tenant(player)->hired_until > world->now) {
        access = MAX(access, ACCESS_USE);
    }
    return access;
}

void workshop_forget_guest(Workshop *workshop, EntityId character) {
    Guest *guest = find_guest(workshop->guests, character);
    if (guest) {
        free(guest->name);
        arrdel(workshop->guests, (size_t)(guest - workshop->guests));
    }
}

// A guest who may do just what everyone may is not listed.
void workshop_set_access(Workshop *workshop, const Entity *guest, Access access) {
    if (!guest) {
        workshop->everyone = access;
        return;
    }
    workshop_forget_guest(workshop, guest->id);
    if (access != workshop->everyone) {
        arrput(workshop->guests,
               ((Guest){guest->id, memory_copy_text(entity_name(guest)), access}));
    }
}

void workshop_put_out(World *world, const Entity *workshop, bool everyone) {
    const Definition *outside = workshop->holder->definition;
    Entity **unwelcome = NULL;
    if (!definition_exists(outside) || definition_is_draft(outside)) {
        outside = world_start_room(world);
    }
    EACH_IN (room, workshop->instance->rooms) {
        EACH_HELD (being, (*room)->beings) {
            if ((is_character(being) || being->being.owner) &&
                (everyone || workshop_access(workshop, being) == ACCESS_NONE)) {
                arrput(unwelcome, being);
            }
        }
    }
    EACH_IN (being, unwelcome) {
        notify(*being, everyone ? N_("The place is locked up behind you.\n\n")
                                : N_("You are shown the door.\n\n"));
        movement_put(world, *being, outside, N_("$n is shown the door."),
                     N_("$n comes out of a workshop."));
    }
    arrfree(unwelcome);
}

void guests_free(Guest **guests) {
    EACH_IN (guest, *guests) {
        state_free(&guest_row, guest);
    }
    arrfree(*guests);
}

bool workshop_lists(const Entity *workshop, const Entity *guest) {
    return find_guest(as_workshop(workshop)->guests, guest->id) != NULL;
}

Access workshop_given_access(const Entity *workshop, const Entity *guest) {
    const Guest *listed = guest ? find_guest(as_workshop(workshop)->guests, guest->id) : NULL;
    return listed ? listed->access : as_workshop(workshop)->everyone;
}

// What is in the shopfront stays its seller's.
void workshop_set_tenant(World *world, Entity *workshop, EntityId id, const char *name) {
    Workshop *state = component_change(world, workshop, &workshop_component);
    const Entity *payer = entity_find(world, state->payer);
    Entity **lots = notes_of(workshop_room(world, workshop, 1), NOTE_ON_MARKET, NULL);
    EACH_IN (lot, lots) {
        if (id == state->tenant_id) {
            note_set_author(world, *lot, name);
        } else {
            mail_return(world, *lot,
                        ARGUMENTS(N_("This was in a shopfront that has changed hands.")),
                        &(Error){{0}});
        }
    }
    arrfree(lots);
    free(state->tenant);
    free(state->listed_as);
    state->tenant_id = id;
    state->tenant = memory_copy_text(name);
    state->listed_as = listing_for(payer ? entity_name(payer) : name, payer != NULL);
}
