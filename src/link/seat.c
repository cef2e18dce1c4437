// A seat is the committed record of one login on one socket, with what else of that player is in no
// entity's row. It is all that a new process goes by when it is handed the socket.
#include "base/log.h"
#include "internal.h"
#include "rules/presence.h"

#include <string.h>

// A key moves when it is renamed, so its address stands for it.
static uint64_t key_mark(const Definition *definition) {
    return definition ? (uintptr_t)definition->key : 0;
}

// Values that differ whenever the seat would.
static SeatMarks marks_of(const Link *link) {
    if (!link->character) {
        return (SeatMarks){{0}};
    }
    const Bearing *bearing = &link->character->being.bearing;
    const Desk *desk = &link->character->being.character->desk;
    return (SeatMarks){{link->character->id, bearing->posture, bearing->furniture, bearing->leader,
                        bearing->grouped, bearing->foe, key_mark(desk->subject),
                        key_mark(desk->area), desk->follows_room, desk->buildwalk, desk->writing,
                        link->client->telnet.revision}};
}

static json_t *describe(const Link *link) {
    const Bearing *bearing = &link->character->being.bearing;
    const Desk *desk = &link->character->being.character->desk;
    return json_pack(
        "{ss s{si sI sI sb sI} s{ss ss ss sb sb sb} so}", "name", entity_name(link->character),
        "bearing", "posture", (int)bearing->posture, "furniture", (json_int_t)bearing->furniture,
        "leader", (json_int_t)bearing->leader, "grouped", bearing->grouped, "foe",
        (json_int_t)bearing->foe, "desk", "kind",
        desk->subject ? kind_info(desk->subject->kind)->name : "", "subject",
        desk->subject ? desk->subject->key : "", "area", desk->area ? desk->area->key : "",
        "follows_room", desk->follows_room, "buildwalk", desk->buildwalk, "writing", desk->writing,
        "client", client_describe(link->client, false));
}

void lobby_write_seats(Lobby *lobby) {
    EACH_IN (each, lobby->stirred) {
        Link *link = *each;
        const SeatMarks marks = marks_of(link);
        if (*link->peer.socket && memcmp(marks.at, link->seated.at, sizeof marks.at) != 0) {
            link->seated = marks;
            registry_write(lobby->world, REGISTER_SEATS, link->peer.socket,
                           link->character ? describe(link) : NULL);
        }
    }
}

static const json_t *seat_of(const Link *link) {
    return json_object_get(link->lobby->world->registers[REGISTER_SEATS], link->peer.socket);
}

static const char *text_in(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static EntityId id_in(const json_t *object, const char *name) {
    return (EntityId)json_integer_value(json_object_get(object, name));
}

// NULL if the seat has none, or it cannot be read.
static Entity *occupant(World *world, const json_t *seat) {
    Name name;
    Account *account = NULL;
    Error error = {"the account is gone"};
    Entity *character = seat && name_parse(text_in(seat, "name"), &name, &error) &&
                                account_open(world, &name, &account, &error) && account
                            ? character_open(world, account, &name, &error)
                            : NULL;
    if (seat && !character) {
        log_write(LOG_ERROR, "cannot bring %s back: %s", text_in(seat, "name"), error.text);
    }
    account_close(world, account);
    return character;
}

static Desk desk_from(Content *content, const Entity *character, const json_t *desk) {
    const Kind kind = kind_named(text_in(desk, "kind"));
    return (Desk){.subject = kind ? content_slot(content, kind, text_in(desk, "subject")) : NULL,
                  .area = content_find(content, KIND_AREA, NULL, text_in(desk, "area")),
                  .opened_in = character->holder->definition,
                  .follows_room = json_is_true(json_object_get(desk, "follows_room")),
                  .buildwalk = json_is_true(json_object_get(desk, "buildwalk")),
                  .writing = json_is_true(json_object_get(desk, "writing")) &&
                             character->being.character->manuscript.subject};
}

Link *link_resume(Lobby *lobby, Client *client, const Peer *peer, void *owner, const json_t *note) {
    Link *link = link_new(lobby, client, peer, owner);
    const json_t *seat = seat_of(link);
    client_resume(client, note ? note : json_object_get(seat, "client"));
    Entity *character = occupant(lobby->world, seat);
    link->at_prompt = link->asked = true;
    link_tell(link,
              !character ? "[The game has restarted. Please begin again with your name.]"
              : note     ? "[The game is back. Play on.]"
                     : "[The game has recovered from a fault. Nothing that it told you is lost.]");
    if (character) {
        link_take_character(link, character);
        presence_resume(lobby->world, character, &link->listener);
        character->being.character->desk =
            desk_from(lobby->world->content, character, json_object_get(seat, "desk"));
    } else {
        lines_free(&client->lines);
        login_begin(link);
    }
    return link;
}

json_t *link_part(Link *link) {
    // What was typed for a question must not go to the game.
    if (link->login) {
        lines_free(&link->client->lines);
    }
    return link->closed ? NULL : client_describe(link->client, true);
}

void lobby_finish_resuming(Lobby *lobby) {
    json_t *seats = lobby->world->registers[REGISTER_SEATS];
    EACH_IN (each, lobby->stirred) {
        Link *link = *each;
        const json_t *bearing = json_object_get(seat_of(link), "bearing");
        if (link->character) {
            presence_resume_bearing(
                lobby->world, link->character,
                &(Bearing){.posture = (Posture)(id_in(bearing, "posture") % POSTURE_COUNT),
                           .furniture = id_in(bearing, "furniture"),
                           .leader = id_in(bearing, "leader"),
                           .grouped = json_is_true(json_object_get(bearing, "grouped")),
                           .foe = id_in(bearing, "foe")});
            link->seated = marks_of(link);
            json_object_del(seats, link->peer.socket);
        }
    }
    while (json_object_size(seats) > 0) {
        registry_put(lobby->world, REGISTER_SEATS, json_object_iter_key(json_object_iter(seats)),
                     NULL);
    }
}
