// GMCP: what a client is told beside the text. docs/clients.md has the packages.
//
// A package's state is sent once the client has asked for it, and again when it has changed. One
// who has fallen behind is sent none until they catch up, and then only the latest.
#pragma once

#include "commands/gmcp.h"
#include "link/internal.h"

// The bits of a client's subscriptions. They pass between releases, so none is renumbered;
// those that are not here are features'.
typedef enum Package {
    PACKAGE_LOGIN,
    PACKAGE_VITALS,
    PACKAGE_STATUS,
    PACKAGE_ROOM,
    PACKAGE_ITEMS,
    PACKAGE_CHANNEL,
    PACKAGE_MEDIA,
    PACKAGE_GAME,
    PACKAGE_COMMANDS = 11,
    PACKAGE_TICKET,
    PACKAGE_ECHO,
    PACKAGE_COUNT = 32,
} Package;

typedef struct PackageInfo {
    const char *name; // of the message with its state, or else of the module
    // A cheap number that differs whenever the state might; NULL if it is worked out every time.
    uint64_t (*stamp)(const Link *link);
    json_t *(*state)(Link *link); // NULL, or returns NULL, if it has none
    bool before_login;            // as well as after
    const GmcpPackage *feature;   // in place of `state`, for a feature's
} PackageInfo;

// Returns a package's description, whose name is NULL if no package has that number.
const PackageInfo *package_info(Package package);

// The items at one location, as last sent.
typedef struct SentItems {
    EntityId holder; // 0 until they have been
    struct SentItem {
        EntityId id;
        char *json;
    } * items; // an array, in order of id
} SentItems;

typedef struct GmcpState {
    struct Sent {
        bool known;
        uint64_t stamp;
        Digest digest;
    } sent[PACKAGE_COUNT];
    uint64_t changes; // how often the character or its things have changed, or it has acted
    EntityId room;
    SentItems carried;
    SentItems ground;
    bool owes_result; // of a login
    Buffer refusal;
} GmcpState;

// requests.c: a message from the client. One that is not understood is ignored.
void gmcp_take(Link *link, const char *message);

// items.c. items_update sends its own messages, and returns NULL.
json_t *items_update(Link *link);
void items_send_contents(Link *link, EntityId container);
void sent_items_clear(SentItems *sent);

// state.c: returns the link's state, which it makes if need be.
GmcpState *gmcp_state_of(Link *link);

// Has the package's state sent afresh.
void gmcp_forget(Link *link, Package package);

// These two need `link->gmcp`. gmcp_hear is for each text that the character reads.
void gmcp_hear(Link *link, const char *text, const Speech *speech);
void gmcp_update(Link *link);

// Tells the client of the line that is about to be run, ahead of its reply: the first `shown` bytes
// of it, or with NULL that it was hidden.
void gmcp_echo(Link *link, const char *line, size_t shown);
bool gmcp_wants_echo(const Link *link);

void gmcp_play(Listener *listener, const char *sound); // a link's Listener.play

// Keeps the last thing said to one who is logging in through GMCP, as the reason if that fails.
void gmcp_note_refusal(Link *link, const char *text);
void gmcp_free(Link *link);
