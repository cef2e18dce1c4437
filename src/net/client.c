#include "net/client.h"

#include <stdlib.h>

// MSSP has the first two, and MSDP all.
#define VARIABLE "\001"
#define VALUE "\002"
#define TABLE_OPEN "\003"
#define TABLE_CLOSE "\004"
#define ARRAY_OPEN "\005"
#define ARRAY_CLOSE "\006"

void client_start_telnet(Client *client) {
    client->speaks_telnet = true;
    telnet_start(&client->telnet, &client->staged);
}

static void add_typed(Client *client, uint8_t byte) {
    if (client->types_latin1 && byte >= 0x80) { // which is two bytes in UTF-8
        lines_add_byte(&client->lines, (char)(0xC0U | byte >> 6U));
        byte = (uint8_t)(0x80U | (byte & 0x3FU));
    }
    lines_add_byte(&client->lines, (char)byte);
}

void client_receive(Client *client, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const uint8_t byte = (uint8_t)bytes[i];
        const int event =
            client->speaks_telnet ? telnet_receive(&client->telnet, byte, &client->staged) : byte;
        if (event >= 0) {
            add_typed(client, (uint8_t)event);
        } else if (event == TELNET_ERASE_CHARACTER) {
            lines_erase_character(&client->lines);
        } else if (event == TELNET_ERASE_LINE) {
            lines_erase_line(&client->lines);
        } else if (event == TELNET_STATUS_WANTED) {
            lines_add(&client->lines, LINE_STATUS_WANTED, "");
        } else if (event == TELNET_GMCP || event == TELNET_MSDP) {
            lines_add(&client->lines, event == TELNET_GMCP ? LINE_GMCP : LINE_MSDP,
                      client->telnet.subnegotiation.bytes + 1);
            buffer_free(&client->telnet.subnegotiation);
        }
    }
}

bool client_has_line(const Client *client) {
    return client->lines.queue.length > 0;
}

size_t client_backlog(const Client *client) {
    return client->messages.length + client->staged.length + client->unsent.length;
}

void client_hide_input(Client *client, bool hide) {
    if (client->speaks_telnet) {
        telnet_hide_input(&client->telnet, hide, &client->staged);
    }
}

void client_end_prompt(Client *client) {
    if (client->speaks_telnet) {
        telnet_end_prompt(&client->telnet, &client->staged);
    }
}

void client_send_gmcp_text(Client *client, const char *name, const char *json) {
    if (telnet_has(&client->telnet, OPTION_GMCP)) {
        Buffer message = {0};
        buffer_add(&message, name);
        if (json) {
            buffer_add(&message, " ");
            buffer_add(&message, json);
        }
        telnet_subnegotiate(OPTION_GMCP, message.bytes, &client->messages);
        buffer_free(&message);
    }
}

void client_send_gmcp(Client *client, const char *name, json_t *data) {
    char *json = data ? json_dumps(data, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    client_send_gmcp_text(client, name, json);
    free(json);
    json_decref(data);
}

static void add_scalar(const json_t *value, Buffer *out) {
    if (json_is_string(value)) {
        buffer_add(out, json_string_value(value));
    } else {
        buffer_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    }
}

static void add_msdp_members(json_t *object, Buffer *out);

static void add_msdp_value(json_t *value, Buffer *out) {
    buffer_add(out, VALUE);
    if (json_is_object(value)) {
        buffer_add(out, TABLE_OPEN);
        add_msdp_members(value, out);
        buffer_add(out, TABLE_CLOSE);
    } else if (json_is_array(value)) {
        buffer_add(out, ARRAY_OPEN);
        for (size_t i = 0; i < json_array_size(value); i++) {
            add_msdp_value(json_array_get(value, i), out);
        }
        buffer_add(out, ARRAY_CLOSE);
    } else {
        add_scalar(value, out);
    }
}

static void add_msdp_members(json_t *object, Buffer *out) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        buffer_printf(out, VARIABLE "%s", name);
        add_msdp_value(value, out);
    }
}

void client_send_msdp(Client *client, json_t *variables) {
    if (json_object_size(variables) > 0) {
        Buffer text = {0};
        add_msdp_members(variables, &text);
        telnet_subnegotiate(OPTION_MSDP, text.bytes, &client->messages);
        buffer_free(&text);
    }
    json_decref(variables);
}

void client_send_status(Client *client, json_t *variables, bool as_text) {
    Buffer text = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(variables, name, value) {
        buffer_printf(&text, "%s%s", as_text ? "\r\n" : VARIABLE, name);
        for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
            const json_t *each = json_is_array(value) ? json_array_get(value, i) : value;
            buffer_add(&text, as_text ? "\t" : VALUE);
            add_scalar(each, &text);
        }
    }
    if (as_text) {
        buffer_printf(&client->staged, "\r\nMSSP-REPLY-START%s\r\nMSSP-REPLY-END\r\n", text.bytes);
    } else {
        telnet_subnegotiate(OPTION_STATUS, text.bytes, &client->messages);
    }
    buffer_free(&text);
}

void client_stage_messages(Client *client) {
    buffer_append(&client->staged, client->messages.bytes, client->messages.length);
    buffer_free(&client->messages);
}

void client_free(Client *client) {
    buffer_free(&client->telnet.subnegotiation);
    buffer_free(&client->messages);
    lines_free(&client->lines);
    buffer_free(&client->staged);
    buffer_free(&client->unsent);
}
