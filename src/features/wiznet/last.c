// `last`, and the record of logins that it reads.
#include "last.h"

#include "commands/staff/subject.h"
#include "world/beings/character.h"

#include <inttypes.h>

enum { LOGINS_KEPT = 200, LOGINS_SHOWN = 20 };

// A ring of [time, name, address, role] under the keys 0 to 199, and under "count" how many there
// have ever been.
const Register last_register = {"last", true};

// A character's own latest, in the same form, which outlasts the ring.
static const StateField last_fields[] = {{"last_login", 0, .type = STATE_JSON}};
const Component last_component = {ENTITY_CHARACTER, STATE_TABLE(json_t *, last_fields)};

static int64_t logins_so_far(const World *world) {
    return json_integer_value(json_object_get(registry_entries(world, &last_register), "count"));
}

static const char *key_of(World *world, int64_t number) {
    char key[sizeof "-9223372036854775808"];
    snprintf(key, sizeof key, "%" PRId64, number % LOGINS_KEPT);
    return arena_copy_text(&world->pass_texts, key);
}

void last_record_login(World *world, Entity *character) {
    const Listener *listener = character->being.character->listener;
    json_t *login = json_pack("[Issi]", (json_int_t)world->now, entity_name(character),
                              listener ? listener->address : "", (int)character_role(character));
    json_t **own = component_change(world, character, &last_component);
    json_decref(*own);
    *own = json_incref(login);
    registry_put(world, &last_register, key_of(world, logins_so_far(world)), login);
    registry_put(world, &last_register, "count", json_integer(logins_so_far(world) + 1));
}

// Appends a line for a login, if the actor may see it and it is of the name `only`, or that is "".
// Returns whether it did.
static bool add_login(const Call *call, json_t *login, const char *only, Buffer *out) {
    json_int_t at = 0;
    const char *name = NULL;
    const char *address = NULL;
    int role = 0;
    if (json_unpack(login, "[Issi]", &at, &name, &address, &role) != 0 ||
        role > (int)character_role(call->actor) || (*only && !text_equal(only, name))) {
        return false;
    }
    sentence_add(out, "$1, $2, from $3\n", name, arg_age(call->world->now - at), address);
    return true;
}

static void last(const Call *call) {
    const json_t *logins = registry_entries(call->world, &last_register);
    const int64_t count = logins_so_far(call->world);
    int64_t wanted = LOGINS_SHOWN;
    const char *only = text_to_integer(call->argument, &wanted) ? "" : call->argument;
    Buffer screen = {0};
    for (int64_t number = count - 1; wanted > 0 && number >= 0 && number >= count - LOGINS_KEPT;
         number--) {
        if (add_login(call, json_object_get(logins, key_of(call->world, number)), only, &screen)) {
            wanted--;
        }
    }
    Error error;
    error_sentence(&error, "No login is on record.");
    Entity *character =
        *only && screen.length == 0 ? character_visit(call->world, only, &error) : NULL;
    if (character) {
        add_login(call, *(json_t *const *)component_of(character, &last_component), "", &screen);
        character_end_visit(call->world, character);
    }
    if (screen.length == 0) {
        buffer_add(&screen, error.text);
    }
    notify_screen(call->actor, &screen);
}

const Command command_last = {
    .name = "last",
    .usage = "[NAME | COUNT]",
    .summary = N_("List the latest logins of those of no higher role, with their addresses; or one "
                  "character's."),
    .run = last,
    .role = ROLE_ADMIN,
};
