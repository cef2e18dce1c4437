// The connected players. A session joins a connection to a link, and enforces the operator's
// limits.
#pragma once

#include "game.h"

#include "server/service/handover.h"

#include <event2/event.h>

typedef struct Session Session;

// Set the first four members, and leave the rest zeroed.
typedef struct Sessions {
    Game *game;
    const Clock *clock;
    struct event_base *base;
    Http *web;        // where browsers come from
    IdTable all;      // by their own addresses
    Table networks;   // by name
    size_t streams;   // how many TLS and WebSocket connections there have been
    Session **active; // an array of those that want a turn
    Session **queue;  // an array of those that get one in this pass
    struct Arrival *
        *arrivals; // an array of the connections whose proxy has yet to say who they are
    size_t served; // how many of them have had it
} Sessions;

// Each takes a new connection, or turns it away if a limit has been reached.
void sessions_accept(Sessions *sessions, int socket, bool tls);
void sessions_accept_browser(Sessions *sessions, Stream *stream, const Peer *peer,
                             Terminal terminal);

// Takes the connections and the notes that the last process has left, whatever the limits.
void sessions_adopt(Sessions *sessions, Handover *handover);

// Promises one turn to each session that wants one.
void sessions_line_up(Sessions *sessions);

// Gives the next few sessions in the queue their turns, and charges each for its time. Returns how
// many had one.
size_t sessions_take_turns(Sessions *sessions);

// Goes on with a link whose password has been hashed, and charges likewise.
void sessions_password_done(void *link);

// After a commit: lets the replies go, and frees the sessions that are over.
void sessions_release(Sessions *sessions);

// Tells everyone something, with this pass's replies.
void sessions_announce(Sessions *sessions, const char *text);

// Tells everyone something at once, ahead of replies that are being held. Each is told only once,
// until its replies are released.
void sessions_interject(Sessions *sessions, const char *text);

// Frees all sessions. Their connections and notes go into the handover, or with NULL are hung up
// on. Streams are hung up on either way, and their players are told to come back.
void sessions_end(Sessions *sessions, Handover *handover);
