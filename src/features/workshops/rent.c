#include "rent.h"

#include "content/kinds/room.h"
#include "content/kinds/shapes.h"
#include "features/mail/mail.h"
#include "features/mail/note.h"
#include "rules/items/transfer.h"
#include "rules/rooms/movement.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/items/holding.h"
#include "world/message.h"

#include <sys/param.h>

static Money times_rent(const Entity *street, int64_t times) {
    const Money each = money_spendable(as_street(street)->rent);
    Money total = {0};
    money_add(&total, &each, times);
    return total;
}

Money rent_for(const Entity *street, size_t rooms) {
    const int64_t count = (int64_t)rooms;
    return times_rent(street, count + as_street(street)->rises * count * (count - 1) / 2);
}

Money rent_for_further_room(const Entity *workshop) {
    const Entity *street = workshop->holder;
    return times_rent(street, 1 + as_street(street)->rises * arrlen(as_workshop(workshop)->rooms));
}

bool rent_is_offered(const World *world, const Entity *character) {
    const Street *street = as_street(character->holder);
    if (!street_is_open(character->holder) || !street->to_let) {
        return refuse(character,
                      "There is nothing to rent here; see 'help workshops'. Your things are "
                      "kept for nothing when you 'quit'.");
    }
    if (being_stat(world, character, STAT_LEVEL) < street->level) {
        return refuse(character, "Nobody here will let to you before level $1.", street->level);
    }
    return true;
}

static void return_lots(World *world, const Entity *room, Entity *parcel) {
    for (Entity *lot = NULL; (lot = entity_held(room, ENTITY_NOTE).first);) {
        if (!mail_return(world, lot, ARGUMENTS(N_("This was in a shopfront that has closed.")),
                         &(Error){{0}})) {
            mail_pack_all(world, lot, parcel);
            entity_destroy(world, lot);
        }
    }
}

bool workshop_close(World *world, Entity *workshop, const char *letter) {
    Entity *tenant = character_visit(world, as_workshop(workshop)->tenant, &(Error){{0}});
    if (!tenant) {
        return false;
    }
    Entity *payer = entity_find(world, as_workshop(workshop)->payer);

    workshop_put_out(world, workshop, true);
    Entity *parcel = mail_begin_return(world, tenant, ARGUMENTS(letter, arg_name(workshop)));
    Entity *receiver = payer ? payer : parcel;
    EACH_IN (room, workshop->instance->rooms) {
        EACH_HELD (mobile, (*room)->beings) {
            mail_pack_all(world, mobile, receiver);
        }
        return_lots(world, *room, receiver);
        mail_pack_all(world, *room, receiver);
    }
    mail_pack_all(world, workshop, receiver);
    mail_announce(parcel);
    ARRAY_REMOVE(((Tenant *)component_change(world, tenant, &tenant_component))->workshops,
                 workshop->id);
    character_end_visit(world, tenant);
    workshop_begin_change(world, workshop);
    instance_destroy(world, workshop->instance);
    return true;
}

static bool pay_from(World *world, Place place, const Money *rent) {
    Transfer transfer = {.world = world, .rounds_change = true};
    transfer_take_money(&transfer, place, rent);
    return transfer_finish(&transfer);
}

static bool pay(World *world, Entity *workshop, Entity *tenant, const Money *rent) {
    Entity *payer = entity_find(world, as_workshop(workshop)->payer);
    const Place savings =
        payer ? (Place){payer, COLLECTION_CONTENTS, NULL} : (Place){tenant, COLLECTION_VAULT, NULL};
    return pay_from(world, workshop_till(workshop), rent) || pay_from(world, savings, rent);
}

static void warn(World *world, const Entity *workshop, Entity *tenant, const Money *rent) {
    Language *former = language_use(character_language(world, tenant));
    Buffer text = {0};
    sentence_add(&text,
                 "The rent of $2 for $1 is unpaid. Unless it is found within $3, the door will be "
                 "locked and all that is inside sent on. There, type 'workshop pay'.",
                 arg_name(workshop), arg_money(rent),
                 arg_span(as_workshop(workshop)->lapses_at - world->now));
    mail_deliver(world, tenant, translate("The landlord"), text.bytes);
    buffer_free(&text);
    language_use(former);
}

// Rent is asked for only while someone is playing, and never for more than one period at once.
static void charge(World *world, Entity *workshop, Entity *tenant) {
    const Street *street = as_street(workshop->holder);
    const Milliseconds period = SECONDS(DAY_SECONDS) * street->days;
    const Money rent = rent_for(workshop->holder, arrlenu(as_workshop(workshop)->rooms));
    Workshop *state = workshop_begin_change(world, workshop);
    if (pay(world, workshop, tenant, &rent)) {
        state->paid_until =
            (state->paid_until + period > world->now ? state->paid_until : world->now) + period;
        state->lapses_at = 0;
        state->due = state->paid_until;
    } else {
        if (state->lapses_at == 0) {
            state->lapses_at = world->now + SECONDS(DAY_SECONDS) * street->grace;
            warn(world, workshop, tenant, &rent);
        }
        state->due = MIN(state->lapses_at, world->now + SECONDS(DAY_SECONDS));
    }
    workshop_end_change(world, workshop);
}

void rent_settle(World *world, Entity *workshop) {
    const Workshop *state = as_workshop(workshop);
    if (!street_is_open(workshop->holder)) {
        workshop_close(world, workshop,
                       N_("The street where $1 stood has closed. Nothing of yours is lost."));
        return;
    }
    Entity *tenant = state->paid_until <= world->now
                         ? character_visit(world, state->tenant, &(Error){{0}})
                         : NULL;
    if (tenant) {
        charge(world, workshop, tenant);
        character_end_visit(world, tenant);
    }
    if (state->lapses_at != 0 && state->lapses_at <= world->now) {
        workshop_close(
            world, workshop,
            N_("The rent for $1 was not paid, and it has been cleared. Nothing is lost."));
    }
}

void rents_collect(World *world) {
    EntityId *due = streets_read_due(world);
    EACH_IN (id, due) {
        Entity *workshop = workshop_read(world, *id, NULL);
        if (workshop) {
            rent_settle(world, workshop);
        }
    }
    arrfree(due);
}

void workshop_enter(World *world, Entity *character, const Entity *workshop) {
    const Exit door = {N_("workshop door"), DIRECTION_NONE,
                       instance_room(world, workshop->instance, 1), .description = "", .door = ""};
    movement_walk(world, character, &door, MOVE_WALK);
}
