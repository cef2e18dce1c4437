#include "net/client.h"

#include <stdlib.h>

#define MSSP_VARIABLE "\001"
#define MSSP_VALUE "\002"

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
        } else if (event == TELNET_GMCP) {
            lines_add(&client->lines, LINE_GMCP, client->telnet.subnegotiation.bytes + 1);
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
        buffer_printf(&message, "%s%s%s", name, json ? " " : "", json ? json : "");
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

void client_send_status(Client *client, json_t *variables, bool as_text) {
    Buffer text = {0};
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(variables, name, value) {
        buffer_printf(&text, "%s%s", as_text ? "\r\n" : MSSP_VARIABLE, name);
        for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
            const json_t *each = json_is_array(value) ? json_array_get(value, i) : value;
            buffer_add(&text, as_text ? "\t" : MSSP_VALUE);
            if (json_is_string(each)) {
                buffer_add(&text, json_string_value(each));
            } else {
                buffer_printf(&text, "%" JSON_INTEGER_FORMAT, json_integer_value(each));
            }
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
