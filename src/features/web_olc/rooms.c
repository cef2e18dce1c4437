// An area's rooms, for its map, and the edits that are drawn on that.
#include "commands/build/editor.h"
#include "request.h"
#include "world/beings/character.h"
#include "world/perception.h"

static json_t *json_exits(const Definition *room) {
    static const char *const states[] = {
        [DOOR_OPEN] = "open", [DOOR_CLOSED] = "closed", [DOOR_LOCKED] = "locked"};
    json_t *exits = json_object();
    EACH (exit, as_room(room)->exits) {
        const Definition *target = exit_target(exit);
        json_object_set_new(exits, exit->key,
                            json_pack("{ss ss ss* ss* sb}", "kind", target->kind->name, "key",
                                      target->key, "door", *exit->door ? states[exit->state] : NULL,
                                      "lock", exit->door_key ? exit->door_key->key : NULL, "hidden",
                                      exit->hidden));
    }
    return exits;
}

static json_t *json_spawns(const Definition *room) {
    json_t *spawns = json_array();
    EACH (spawn, as_room(room)->spawns) {
        json_t *entry = json_definition(spawn->mobile ? spawn->mobile : spawn->item);
        json_object_set_new(entry, "count", json_integer(spawn->count));
        json_array_append_new(spawns, entry);
    }
    return spawns;
}

// Returns an object with a member for each kind that the room refers to.
static json_t *json_kinds_used(const Definition *room) {
    json_t *kinds = json_object();
    EACH_IN (used, room->uses) {
        json_object_set_new(kinds, (*used)->kind->name, json_true());
    }
    return kinds;
}

bool request_rooms(PageRequest *request) {
    const References rooms =
        content_in_area(request->call.world->content, KIND_ROOM, editor_area(request->call.actor));
    json_t *list = json_array();
    EACH (room, rooms) {
        json_array_append_new(list, json_pack("{ss so so so so}", "key", (*room)->key, "name",
                                              json_plain(as_thing(*room)->name), "exits",
                                              json_exits(*room), "spawns", json_spawns(*room),
                                              "uses", json_kinds_used(*room)));
    }
    request_reply(request, "rooms", list);
    return true;
}

// A builder could see as much by going to each room.
bool request_who(PageRequest *request) {
    const Entity *actor = request->call.actor;
    const Definition *area = editor_area(actor);
    Entity **characters = characters_in_game(request->call.world);
    json_t *list = json_array();
    EACH_IN (each, characters) {
        const Definition *room = (*each)->holder->definition;
        if (room->area == area && !room->instance && can_know_of(actor, *each)) {
            json_array_append_new(
                list, json_pack("{ss ss}", "name", entity_name(*each), "room", room->key));
        }
    }
    request_reply(request, "players", list);
    arrfree(characters);
    return true;
}

// Reads the direction that `argument` begins with, and steps past it. If there is none, the actor
// is told.
static Direction take_direction(const PageRequest *request, const char **rest) {
    *rest = request->call.argument;
    call_next_word(&request->call, rest);
    call_next_word(&request->call, rest);
    const Direction direction = request->subject->kind == KIND_ROOM
                                    ? direction_named(call_next_word(&request->call, rest))
                                    : DIRECTION_NONE;
    if (direction == DIRECTION_NONE) {
        notify(request->call.actor, "That needs a room and a direction.");
    }
    return direction;
}

bool request_dig(PageRequest *request) {
    const char *id = NULL;
    const Direction direction = take_direction(request, &id);
    const Definition *made =
        direction == DIRECTION_NONE
            ? NULL
            : exits_make_room(&request->call, request->subject, directions[direction].word, id);
    request_reply(request, "made", made ? json_definition(made) : json_null());
    return made != NULL;
}

// `argument` is a line of the room editor's: "north link 12", "north door on", "north delete".
bool request_exit(PageRequest *request) {
    const Content *content = request->call.world->content;
    const size_t edits = arrlenu(content->pending_edits);
    const char *rest = NULL;
    const Direction direction = take_direction(request, &rest);
    if (direction != DIRECTION_NONE) {
        exits_take(&request->call, request->subject, direction, rest);
    }
    return arrlenu(content->pending_edits) > edits;
}
