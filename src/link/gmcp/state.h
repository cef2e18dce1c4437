// What one client has asked for, and what it was last sent.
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
    uint64_t (*mark)(const Link *link);
    json_t *(*state)(Link *link); // NULL, or returns NULL, if it has none
    bool before_login;            // as well as after
    const GmcpPackage *offered;   // in place of `state`, for a feature's
} PackageInfo;

// Its name is NULL if no package has that number.
const PackageInfo *package_info(Package package);

// The items at one location, as last sent.
typedef struct SentItems {
    EntityId holder; // 0 until they have been
    struct SentItem {
        EntityId id;
        char *json;
    } * items; // an array, in order of id
} SentItems;

struct GmcpState {
    struct Sent {
        bool known;
        uint64_t mark;
        Digest digest;
    } sent[PACKAGE_COUNT];
    uint64_t touches; // how often the character or its things have changed, or it has acted
    EntityId room;
    SentItems carried;
    SentItems ground;
    bool owes_result; // of a login
    Buffer refusal;
};

static inline bool gmcp_is_subscribed(const Link *link, Package package) {
    return link->client->subscriptions & 1U << package;
}

// Makes it if need be.
GmcpState *gmcp_state_of(Link *link);

// Has the package's state sent afresh.
void gmcp_forget(Link *link, Package package);

// items.c. The first sends its own messages, and returns NULL.
json_t *items_update(Link *link);
void items_send_contents(Link *link, EntityId container);
void sent_items_clear(SentItems *sent);
