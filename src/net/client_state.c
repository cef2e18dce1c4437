// A client's state as JSON, for the next process. That may be a later release, so a member is never
// renamed, and one that is missing is zero.
#include "base/memory.h"
#include "net/client.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// What the two ends have agreed; and how far the input has been read.
#define TERMS(X)            \
    X(telnet.end_of_record) \
    X(telnet.window_size)   \
    X(telnet.terminal_type) \
    X(telnet.hiding_input) X(telnet.width) X(telnet.height) X(telnet.has_colour)
#define PROGRESS(X) X(telnet.state) X(lines.overflowed) X(lines.ending)

static void put_number(json_t *state, const char *name, json_int_t value) {
    if (value != 0) {
        json_object_set_new(state, name, json_integer(value));
    }
}

static void put_bytes(json_t *state, const char *name, const void *bytes, size_t length) {
    if (length > 0) {
        char *hex = memory_allocate(2 * length + 1);
        json_object_set_new(state, name,
                            json_string(sodium_bin2hex(hex, 2 * length + 1, bytes, length)));
        free(hex);
    }
}

static void get_bytes(const json_t *state, const char *name, Buffer *out) {
    const json_t *hex = json_object_get(state, name);
    size_t length = json_string_length(hex) / 2;
    if (length > 0) {
        unsigned char *bytes = memory_allocate(length);
        sodium_hex2bin(bytes, length, json_string_value(hex), 2 * length, NULL, &length, NULL);
        buffer_append(out, bytes, length);
        free(bytes);
    }
}

json_t *client_describe(const Client *client, bool whole) {
    json_t *state = json_object();
#define X(member) put_number(state, #member, client->member);
    TERMS(X)
    if (whole) {
        PROGRESS(X)
        X(telnet.verb)
        put_bytes(state, "subnegotiation", client->telnet.subnegotiation,
                  MIN(client->telnet.subnegotiation_length, TELNET_SUBNEGOTIATION_LIMIT));
        put_bytes(state, "typing", client->lines.typing.bytes, client->lines.typing.length);
        put_bytes(state, "queue", client->lines.queue.bytes, client->lines.queue.length);
        put_bytes(state, "unsent", client->unsent.bytes, client->unsent.length);
    }
#undef X
    return state;
}

bool client_is_at_rest(const Client *client) {
#define X(member) !client->member &&
    return PROGRESS(X) client->lines.typing.length == 0 && !client_has_line(client) &&
           client->unsent.length == 0;
#undef X
}

void client_resume(Client *client, const json_t *state) {
#define X(member)    \
    client->member = \
        (__typeof__(client->member))json_integer_value(json_object_get(state, #member));
    TERMS(X)
    PROGRESS(X)
    X(telnet.verb)
#undef X
    Buffer begun = {0};
    get_bytes(state, "subnegotiation", &begun);
    client->telnet.subnegotiation_length = MIN(begun.length, TELNET_SUBNEGOTIATION_LIMIT);
    memcpy(client->telnet.subnegotiation, buffer_text(&begun),
           client->telnet.subnegotiation_length);
    buffer_free(&begun);
    get_bytes(state, "typing", &client->lines.typing);
    get_bytes(state, "queue", &client->lines.queue);
    get_bytes(state, "unsent", &client->unsent);
    client->speaks_telnet = true;
    if (!state) {
        client->telnet.hiding_input = true;
        client_start_telnet(client);
    }
    client_hide_input(client, false);
}
