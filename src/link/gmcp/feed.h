// What one client has asked for, and what it was last sent.
#pragma once

#include "link/internal.h"

// The bits of a client's subscriptions. They pass between releases, so a new one goes at the end.
typedef enum Package {
    PACKAGE_LOGIN,
    PACKAGE_VITALS,
    PACKAGE_STATUS,
    PACKAGE_ROOM,
    PACKAGE_ITEMS,
    PACKAGE_CHANNEL,
    PACKAGE_MEDIA,
    PACKAGE_GAME,
    PACKAGE_MAP,
    PACKAGE_RECIPES,
    PACKAGE_CREATURES,
    PACKAGE_COMMANDS,
    PACKAGE_TICKET,
    PACKAGE_ECHO,
    PACKAGE_COUNT,
} Package;

typedef struct PackageInfo {
    const char *name; // of the message with its state, or else of the module
    // A cheap number that differs whenever the state might; NULL if it is worked out every time.
    uint64_t (*mark)(const Link *link);
    json_t *(*state)(Link *link); // NULL, or returns NULL, if it has none
    bool before_login;            // as well as after
} PackageInfo;

extern const PackageInfo packages[PACKAGE_COUNT];

// The items at one location, as last sent.
typedef struct Shelf {
    EntityId holder; // 0 until they have been
    struct Shelved {
        EntityId id;
        char *json;
    } * items; // an array, in order of id
} Shelf;

struct Feed {
    struct Sent {
        bool known;
        uint64_t mark;
        Digest digest;
    } sent[PACKAGE_COUNT];
    uint64_t touches; // how often the character or its things have changed, or it has acted
    EntityId room;
    Shelf carried;
    Shelf ground;
    bool owes_result; // of a login
    Buffer refusal;
};

static inline bool feed_has(const Link *link, Package package) {
    return link->client->subscriptions & 1U << package;
}

// Makes it if need be.
Feed *feed_of(Link *link);

// Has the package's state sent afresh.
void feed_forget(Link *link, Package package);

// items.c. The first sends its own messages, and returns NULL.
json_t *items_update(Link *link);
void items_send_contents(Link *link, EntityId container);
void shelf_clear(Shelf *shelf);
