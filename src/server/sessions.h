// The connected players. A session joins a connection to a link, and keeps it to the operator's
// limits.
#pragma once

#include "game.h"
#include "net/stream.h"
#include "server/service/handover.h"

#include <event2/event.h>

typedef struct Session Session;

// Set `game` and `base`, and leave the rest zeroed.
typedef struct Sessions {
    Game *game;
    struct event_base *base;
    IdTable all;      // by their own addresses
    Table networks;   // how many are from each
    size_t streams;   // how many there have been
    Session **active; // an array of those that want a turn
    Session **queue;  // an array of those that get one in this pass
    size_t served;    // how many of them have had it
} Sessions;

// Each takes a new connection, or turns it away if a limit has been reached.
void sessions_accept(Sessions *sessions, int socket, bool tls);
void sessions_accept_browser(Sessions *sessions, Stream *stream, const Peer *peer);

// Takes the connections and the notes that the last process has left, whatever the limits.
void sessions_adopt(Sessions *sessions, Handover *handover);

// Promises one turn to each session that wants one.
void sessions_line_up(Sessions *sessions);

// Runs a command for the next of those, and charges it for the time. False if all have had their
// turn.
bool sessions_take_turn(Sessions *sessions);

// Goes on with a link whose password has been hashed, and charges likewise.
void sessions_password_done(void *link);

// After a commit: lets the replies go, and frees the sessions that are over.
void sessions_release(Sessions *sessions);

// Tells everyone something, with this pass's replies.
void sessions_announce(Sessions *sessions, const char *text);

// Tells everyone something at once, ahead of replies that are being held. Each is told only once,
// until its replies are released.
void sessions_interject(Sessions *sessions, const char *text);

// Frees them all. Their connections and notes go into the handover; with NULL, they are hung up on.
// So are streams either way, whose players are told to come back.
void sessions_end(Sessions *sessions, Handover *handover);
