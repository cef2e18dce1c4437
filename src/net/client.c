#include "net/client.h"

void client_start_telnet(Client *client) {
    client->speaks_telnet = true;
    telnet_start(&client->telnet, &client->staged);
}

void client_receive(Client *client, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const uint8_t byte = (uint8_t)bytes[i];
        const int event =
            client->speaks_telnet ? telnet_receive(&client->telnet, byte, &client->staged) : byte;
        if (event >= 0) {
            lines_add_byte(&client->lines, (char)event);
        } else if (event == TELNET_ERASE_CHARACTER) {
            lines_erase_character(&client->lines);
        } else if (event == TELNET_ERASE_LINE) {
            lines_erase_line(&client->lines);
        }
    }
}

bool client_has_line(const Client *client) {
    return client->lines.queue.length > 0;
}

size_t client_backlog(const Client *client) {
    return client->staged.length + client->unsent.length;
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

void client_free(Client *client) {
    lines_free(&client->lines);
    buffer_free(&client->staged);
    buffer_free(&client->unsent);
}
