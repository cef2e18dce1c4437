// A client's state as JSON, for the next process. That may be a later release, so a member is never
// renamed, and one that is missing is zero.
#include "base/memory.h"
#include "net/client.h"

#include <sodium.h>
#include <stdlib.h>

// What the two ends have agreed; and how far the input has been read.
#define NEGOTIATED(X)                                               \
    X("telnet.end_of_record", telnet.options[OPTION_END_OF_RECORD]) \
    X("telnet.window_size", telnet.options[OPTION_WINDOW_SIZE])     \
    X("telnet.terminal_type", telnet.options[OPTION_TERMINAL_TYPE]) \
    X("telnet.charset", telnet.options[OPTION_CHARSET])             \
    X("telnet.their_charset", telnet.options[OPTION_THEIR_CHARSET]) \
    X("telnet.status", telnet.options[OPTION_STATUS])               \
    X("telnet.compression", telnet.options[OPTION_COMPRESSION])     \
    X("telnet.gmcp", telnet.options[OPTION_GMCP])                   \
    X("telnet.binary", telnet.options[OPTION_BINARY])               \
    X("telnet.msdp", telnet.options[OPTION_MSDP])                   \
    X("telnet.links", telnet.options[OPTION_LINKS])                 \
    X("telnet.environment", telnet.options[OPTION_ENVIRONMENT])     \
    X("telnet.hiding_input", telnet.hiding_input)                   \
    X("telnet.has_compressed", telnet.has_compressed)               \
    X("telnet.names_given", telnet.names_given)                     \
    X("telnet.width", telnet.terminal.width)                        \
    X("telnet.height", telnet.terminal.height)                      \
    X("telnet.has_colour", telnet.terminal.palette)                 \
    X("charset", telnet.terminal.charset)                           \
    X("charset_agreed", telnet.terminal.charset_agreed)             \
    X("screen_reader", telnet.terminal.screen_reader)               \
    X("is_mudlet", telnet.terminal.is_mudlet)                       \
    X("reports", reports)                                           \
    X("subscriptions", subscriptions)
#define PROGRESS(X)                         \
    X("telnet.state", telnet.state)         \
    X("checksum", checksum)                 \
    X("lines.overflowed", lines.overflowed) \
    X("lines.ending", lines.ending)

// Release 0.2.0 does not say this, and ends a compressed stream as it hands over.
#define KEEPS_STREAM "keeps_stream"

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
    json_t *state = json_pack("{sb}", KEEPS_STREAM, true);
#define X(name, member) put_number(state, name, client->member);
    NEGOTIATED(X)
    if (whole) {
        PROGRESS(X)
        X("telnet.verb", telnet.verb)
        put_bytes(state, "subnegotiation", client->telnet.subnegotiation.bytes,
                  client->telnet.subnegotiation.length);
        put_bytes(state, "typing", client->lines.typing.bytes, client->lines.typing.length);
        put_bytes(state, "queue", client->lines.queue.bytes, client->lines.queue.length);
        put_bytes(state, "unsent", client->unsent.bytes, client->unsent.length);
    }
#undef X
    return state;
}

bool client_is_at_rest(const Client *client) {
#define X(name, member) !client->member &&
    return PROGRESS(X) client->lines.typing.length == 0 && !client_has_line(client) &&
           client->unsent.length == 0;
#undef X
}

void client_resume(Client *client, const json_t *state, bool crashed) {
#define X(name, member) \
    client->member = (__typeof__(client->member))json_integer_value(json_object_get(state, name));
    NEGOTIATED(X)
    PROGRESS(X)
    X("telnet.verb", telnet.verb)
#undef X
    get_bytes(state, "subnegotiation", &client->telnet.subnegotiation);
    get_bytes(state, "typing", &client->lines.typing);
    get_bytes(state, "queue", &client->lines.queue);
    get_bytes(state, "unsent", &client->unsent);
    client->speaks_telnet = true;
    if (!state) {
        client->telnet.hiding_input = true;
        client_start_telnet(client);
    }
    // A second stream would freeze some clients.
    if (state && !crashed && !json_object_get(state, KEEPS_STREAM)) {
        client->telnet.options[OPTION_COMPRESSION] = OPTION_OFF;
    }
    client_hide_input(client, false);
}
