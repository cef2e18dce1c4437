// A link is one player's presence, from the greeting to the farewell: it logs them in, runs what
// they type and shows them what happens. It knows a Client, and nothing of sockets.
//
// A front end gives links their turns, commits, and then for each of `link_set->dirty` calls
// link_end_pass and lets the client's staged output go.
#pragma once

#include "commands/dispatch.h"
#include "net/address.h"
#include "net/client.h"
#include "password.h"
#include "throttle.h"

typedef struct Link Link;

// What all the links of a game share.
typedef struct LinkSet {
    World *world;
    Host host;
    PasswordCost password_cost;
    Milliseconds login_limit; // each of these two is lifted by 0
    Milliseconds idle_limit;
    int32_t accounts_per_hour;   // new ones from one network; 0 for no limit
    Milliseconds linkdead_limit; // how long a character stays after its link is lost

    // Has the job run, and then calls link_password_done; it may do both before it returns.
    void (*hash)(void *context, Link *link, PasswordJob *job);
    void *hash_context;
    size_t hashing; // how many jobs it has

    json_t *facts;       // MSSP's variables about the server, or NULL; not owned
    const char *web_url; // where the page is to be found, or empty; not owned

    const char *version; // the server's

    // The links that have GMCP or MSDP. After an edit they are brought up to date a few at a time.
    IdTable watchers;
    uint64_t edition;
    size_t watchers_behind;
    Timer refresh;

    uint64_t commands; // how many have been run
    Throttle throttle;
    Link **dirty; // an array of those with something to send; the front end empties it
} LinkSet;

void link_set_free(LinkSet *link_set);

// Greets a client. `owner` is for the front end's own use.
Link *link_open(LinkSet *link_set, Client *client, const Peer *peer, void *owner);

// Gives the peer of a socket that the last process had the address that its proxy told of, if any.
void link_set_restore_peer(LinkSet *link_set, Peer *peer);

// Takes up a zeroed client whose socket the last process had. It is logged in only if a login was
// saved for that very socket. `note` is what link_part gave for it, or NULL after a crash. Once all
// are taken up, and before the first commit, call link_set_finish_resuming.
Link *link_resume(LinkSet *link_set, Client *client, const Peer *peer, void *owner,
                  const json_t *note);
void link_set_finish_resuming(LinkSet *link_set, bool carrying_on);

// A Peer's `socket` begins with this if it cannot be handed over. If the game is carrying on, its
// character then waits for the player to come back.
#define STREAM_KEY "stream "

// Brings saved logins and GMCP's packages up to date with this pass. Call it before each commit.
void link_set_prepare_commit(LinkSet *link_set);

// Returns, after the last commit, what the next process needs beyond the saved login; NULL if the
// link has closed.
json_t *link_part(Link *link);

void *link_owner(const Link *link);
const Peer *link_peer(const Link *link);

// Whether a link can take a line: it is not waiting for a password job, and has not closed.
bool link_is_ready(const Link *link);

// Whether a link's last line needs further turns. There is no prompt until it has had them.
bool link_is_busy(const Link *link);

// Returns the character's role, or ROLE_PLAYER before the login.
Role link_role(const Link *link);

// Goes on with the last line, or else runs the client's next, if it has one and the link is ready.
// Returns how many commands that stood for.
int link_take_turn(Link *link);
void link_password_done(Link *link);

// Shows the player a line of styled text.
void link_tell(Link *link, const char *text);

// Puts the link in its set's `dirty` array.
void link_mark_dirty(Link *link);

// Stages the messages for the client itself, and the prompt if one is due.
void link_end_pass(Link *link);

// Notes that the client has gone. Its character stays in the game for a while.
void link_hang_up(Link *link);

// Whether a link has closed and has no job outstanding, so that it may be freed.
bool link_is_finished(const Link *link);

// Frees a link that is not dirty. Nothing in the world is told or marked.
void link_free(Link *link);
