// The parts of a link.
#pragma once

#include "link/link.h"
#include "net/render.h"
#include "world/beings/character.h"

typedef struct Login Login;
typedef struct GmcpState GmcpState;

typedef struct LoginMarks {
    uint64_t at[13];
} LoginMarks;

struct Link {
    Listener listener; // first, so that a Listener is its Link
    LinkSet *link_set;
    Client *client;
    void *owner;
    Peer peer;

    Login *login;      // NULL while playing
    Entity *character; // NULL before that, and once closed
    bool closed;
    bool wary;   // the player may think that they are being asked for a password
    Timer timer; // for the limits on logging in and on idling
    Milliseconds typed_at;
    Backlog backlog;
    int passwords_due; // that may still be on their way, for questions that will not be asked
    Milliseconds passwords_until;
    char *password_repeated; // what the last of those will be, if that is known; or NULL
    LoginMarks saved_marks;  // as its seat was last written
    uint32_t terms;          // the client's revision, as far as the seat is to follow it
    int renegotiated;        // how often that has moved on since the last line

    GmcpState *gmcp; // NULL until the client asks for GMCP's packages
    bool dropped;    // the client has gone without the player's leaving
    bool heard_mtts; // it has said that it is a screen reader, and that has been acted on

    Buffer unread;      // the pager's: the rest of a long reply, rendered
    size_t lines_shown; // of the reply to the last line
    bool dirty;
    bool answering;  // the player's own line is being run
    bool asked;      // one has been, this pass
    bool has_output; // since the last prompt
    bool at_prompt;  // the cursor is after one
    bool skipping;   // the client has fallen behind, and is missing what others do
};

// listener.c
Link *link_new(LinkSet *link_set, Client *client, const Peer *peer, void *owner);

// link.c: turns on `screenreader` if the client says that it is one.
void link_heed_screen_reader(Link *link);

// Ends the login. The caller then gives the character to the link's listener.
void link_take_character(Link *link, Entity *character);

// Starts afresh the time that logging in may take.
void link_allow_time(Link *link);

// Ends a link, with last words unless they are NULL. A character leaves the game.
void link_close(Link *link, const char *farewell);

// saved_login.c
void saved_login_write(Link *link);

// status.c: MSSP.
void status_send(Link *link, bool as_text);

// ticket.c. A ticket lets a client that has been cut off log in again without the password. It
// lasts a day, or until the password changes or the character leaves or logs in.
json_t *ticket_issue(World *world, const Entity *character); // its text
void ticket_void(World *world, const Entity *character);
bool ticket_is_good(World *world, const Name *name, const Account *account, const char *ticket);

// output.c
// Whether so much is waiting that the client is to be sent only the replies to its own lines.
bool output_is_behind(const Link *link);
void output_catch_up(Link *link); // if all that was waiting has gone
Display output_display(const Link *link);
bool output_is_spoken(const Link *link);
// As `notify`, for a link that may have no character.
#define output_tell(link, ...) output_sentence(link, ARGUMENTS(__VA_ARGS__))
void output_sentence(Link *link, const Argument *sentence);

// Holds back for the pager what is past a page of a reply, of which the latest turn has staged all
// since `start`.
void output_page(Link *link, size_t start);

// Takes a line as an answer to the pager's prompt. If it is none, the pager is dropped.
bool output_turn_page(Link *link, const char *line);

// typed_ahead.c
// A question that would have been followed by `count` passwords has ended early.
void typed_ahead_expect(Link *link, int count);

// Whether a line may be one of those. It must be asked once of each line in the game.
bool typed_ahead_takes(Link *link, const char *line);
void typed_ahead_forget(Link *link);

// password_action.c
void password_action_begin(Link *link, PasswordAction action);
const PasswordAction *password_action_of(const Link *link); // NULL if it is on none

// login.c
void login_begin(Link *link); // at the name
void login_take_line(Link *link, const char *line);

// Logs in with what a client has sent through GMCP; `ticket` is NULL for a password.
void login_take_credentials(Link *link, const char *name, const char *password, const char *ticket);

// How much of a line for the question that it is at can be shown, as it is no password.
size_t login_public_length(const Login *login, const char *line);
bool login_is_hashing(const Login *login);

// Appends the question that the login is at; none while it is hashing.
void login_add_prompt(const Login *login, Buffer *out);
void login_free(Link *link);
