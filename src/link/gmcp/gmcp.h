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
    PACKAGE_BUTTONS,
    PACKAGE_LANGUAGE = 20,
    PACKAGE_COUNT = 32,
} Package;

typedef struct PackageInfo {
    const char *name;             // of the message with its state, or else of the module
    uint32_t depends;             // the ViewChanges after which its state may differ
    json_t *(*state)(Link *link); // NULL, or returns NULL, if it has none
    bool before_login;            // as well as after
    const GmcpPackage *feature;   // in place of `state`, for a feature's
} PackageInfo;

// Returns a package's description, whose name is NULL if no package has that number.
const PackageInfo *package_info(Package package);

// Returns the address of one of the web port's files. There must be a `web_url`.
json_t *package_url(const Link *link, const char *path);

// Notes in a message's `labels` how one of its ways or verbs is shown, if that is not as it is
// sent.
void package_add_label(json_t *message, const char *words);

// The items at one location, as last sent.
typedef struct SentItems {
    EntityId holder; // 0 until they have been
    struct SentItem {
        EntityId id;
        char *json;
    } * items; // an array, in order of id
} SentItems;

// What packages depend on but the world does not mark as changed. It is compared after each pass.
typedef struct Situation {
    struct View {
        EntityId room;
        EntityId foe;
        uint64_t sees;
        uint64_t mobiles_seen;
        uint64_t traits;
        uint64_t posture;
        uint64_t writing;
    } view;
    int64_t foe_hp;
    uint64_t edition;
    const Definition *area; // which can have commands of its own
    const Language *language;
    size_t skills;
    Role role;
    int64_t ticket_period;
    uint64_t password; // the end of its hash
} Situation;

typedef struct GmcpState {
    Situation situation;
    uint32_t changes; // the set of ViewChanges since it was last brought up to date
    uint32_t fresh;   // a bit for each package whose state the client has
    Digest sent[PACKAGE_COUNT];
    json_t *reported;   // MSDP's variables as they were last sent, or NULL
    uint32_t asked_for; // those that are to be sent once, whether or not they differ
    EntityId room;
    SentItems carried;
    SentItems ground;
    bool status_had_foe; // when Char.Status was last sent
    bool owes_result;    // of a login
    Buffer refusal;
} GmcpState;

// requests.c: a message from the client. One that is not understood is ignored.
void gmcp_take(Link *link, const char *message);

// msdp.c: a message from the client; whether it wants to hear of a package; and telling it of one's
// state.
void msdp_take(Link *link, char *message);
bool msdp_wants(const Link *link, Package package);
void msdp_report(Link *link, Package package, const json_t *state);

// situation.c: brings a playing link's situation up to date, and returns the ViewChanges in it.
uint32_t situation_update(Link *link);

// items.c. items_update sends its own messages, and returns NULL.
json_t *items_update(Link *link);
void items_send_contents(Link *link, EntityId container);
void sent_items_clear(SentItems *sent);

// state.c: returns the link's state, which it makes if need be.
GmcpState *gmcp_state_of(Link *link);

// Has the package's state sent afresh.
void gmcp_forget(Link *link, Package package);

// Has all clients brought up to date, if definitions have changed.
void gmcp_follow_edits(LinkSet *link_set);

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
