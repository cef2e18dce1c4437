// The far end of a connection, apart from its socket: bytes go in and lines come out, and output
// waits here until the pass is committed.
#pragma once

#include "net/lines.h"
#include "net/telnet.h"

#include <jansson.h>

typedef struct Client {
    bool speaks_telnet; // otherwise it is plain text both ways
    Telnet telnet;
    Lines lines;
    Buffer staged; // waiting for the commit
    Buffer unsent; // committed, and waiting for the network
} Client;

// Makes a zeroed client one that speaks telnet, and stages the opening offers.
void client_start_telnet(Client *client);

// For the next process: what has been negotiated and, if `whole`, the input and output that wait.
json_t *client_describe(const Client *client, bool whole);

// Whether the whole would say no more than the part.
bool client_is_at_rest(const Client *client);

// Makes a zeroed client a telnet one in that state, or with NULL negotiates afresh. Either way it
// shows what is typed again.
void client_resume(Client *client, const json_t *state);

void client_receive(Client *client, const char *bytes, size_t length);
bool client_has_line(const Client *client);

// How many bytes of output are waiting, for either reason.
size_t client_backlog(const Client *client);

void client_hide_input(Client *client, bool hide);
void client_end_prompt(Client *client);
void client_free(Client *client);
