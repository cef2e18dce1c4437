// The far end of a connection, apart from its socket: bytes go in and lines come out, and output
// waits here until the pass is committed.
#pragma once

#include "lines.h"
#include "telnet.h"

#include <jansson.h>

typedef struct Client {
    bool speaks_telnet; // otherwise it is plain text both ways
    Telnet telnet;
    Lines lines;
    bool types_latin1;
    bool is_browser;        // so it has UTF-8, whatever the player has chosen for others
    uint32_t subscriptions; // what it has asked for through GMCP; the bits are the owner's
    uint32_t reports;       // and through MSDP
    uint32_t checksum;      // of the compressed stream so far; 0 if a crash has lost it
    Buffer messages;        // out of band, and kept from the text so that no pager can cut one
    Buffer staged;          // waiting for the commit
    Buffer unsent;          // committed, compressed if need be, and waiting for the network
} Client;

// Makes a zeroed client one that speaks telnet, and stages the opening offers.
void client_start_telnet(Client *client);

// Returns for the next process what was negotiated and, if `whole`, the waiting input and output.
json_t *client_describe(const Client *client, bool whole);

// Whether no input or output is under way, so that the client need not be described whole.
bool client_is_at_rest(const Client *client);

// Makes a zeroed client a telnet one in that state, or with NULL negotiates afresh. Either way it
// shows what is typed again.
void client_resume(Client *client, const json_t *state, bool crashed);

void client_receive(Client *client, const char *bytes, size_t length);
bool client_has_line(const Client *client);

// Returns how many bytes of output are waiting, for the commit or for the network.
size_t client_backlog(const Client *client);

void client_hide_input(Client *client, bool hide);
void client_end_prompt(Client *client);

// Sends a GMCP message, if the client has GMCP. Takes the data, which may be NULL.
void client_send_gmcp(Client *client, const char *name, json_t *data);
void client_send_gmcp_text(Client *client, const char *name, const char *json);

// Sends MSDP's variables, which are an object of texts, numbers, lists and objects. Takes it.
void client_send_msdp(Client *client, json_t *variables);

// Sends MSSP's variables, which are an object of texts, numbers and lists of those; or stages them
// as text, for a crawler that does not speak telnet.
void client_send_status(Client *client, json_t *variables, bool as_text);

// Adds the messages to what is staged.
void client_stage_messages(Client *client);

void client_free(Client *client);
