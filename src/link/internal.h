// What the files of the link layer share: a link's state, and each file's functions.
#pragma once

#include "link/link.h"
#include "net/render.h"
#include "world/beings/being.h"
#include "world/beings/character.h"

// The questions that a link asks outside the game's commands. login.c has their table.
typedef enum Step {
    STEP_NAME,
    STEP_PASSWORD,
    STEP_CONFIRM_NAME,
    STEP_SCREEN_READER,
    STEP_NEW_PASSWORD,
    STEP_REPEAT_PASSWORD,
    STEP_RACE,
    STEP_CLASS,
    STEP_CONFIRM_PASSWORD,
    STEP_HASHING,
} Step;

enum { GENERATED_SIZE = 15 };

// With a character, the link is confirming a PasswordAction and not logging in.
typedef struct Login {
    Step step;
    Name name;
    Name account;  // the name of the account that `name` belongs to
    bool guided;   // the password was asked for, and not given with the name
    bool declined; // a blank line has ended the action
    bool screen_reader;
    const char *language; // the code that was typed, or NULL
    const Definition *race_and_class[CHOSEN_COUNT];
    PasswordAction action;
    char generated[GENERATED_SIZE]; // the password for another's account
    PasswordJob job;
} Login;

// Values that differ whenever a saved login would.
typedef struct LoginStamp {
    uint64_t at[13];
} LoginStamp;

struct Link {
    Listener listener; // first, so that a Listener is its Link
    LinkSet *set;
    World *world; // the set's
    Client *client;
    void *owner;
    Peer peer;

    Login *login;      // NULL while playing
    Entity *character; // NULL before that, and once closed
    bool closed;
    bool may_type_password; // the player may think that they are being asked for a password
    Timer timer;            // for the limits on logging in and on idling
    Milliseconds typed_at;
    Backlog backlog;
    int passwords_due; // that may still be on their way, for questions that will not be asked
    Milliseconds passwords_until;
    char *password_repeated; // what the last of those will be, if that is known; or NULL
    LoginStamp saved_stamp;  // as its login was last saved
    uint32_t saved_revision; // the client's revision, as far as the saved login follows it
    int renegotiated;        // how often `saved_revision` has changed since the last line

    struct GmcpState *gmcp; // NULL until the client asks for packages
    bool dropped;           // the client has gone without the player's leaving
    bool reader_detected;   // the client has said that it is a screen reader

    Buffer unread;      // the pager's: the rest of a long reply, rendered
    size_t lines_shown; // of the reply to the last line
    bool stepping;      // the line that is being run is one that a mapper waits on
    bool dirty;
    bool answering;  // the player's own line is being run
    bool asked;      // a line has been run this pass, so a prompt is due
    bool has_output; // since the last prompt
    bool at_prompt;  // the cursor is after one
    bool skipping;   // the client has fallen behind, and is missing what others do
};

static inline bool link_is_hashing(const Link *link) {
    return link->login && link->login->step == STEP_HASHING;
}

// link.c
Link *link_new(LinkSet *link_set, Client *client, const Peer *peer, void *owner);

// Turns on `screenreader` if the client says that it is one.
void link_detect_screen_reader(Link *link);

// Ends the login, and goes over to the character's language. The caller then gives the character to
// the link's listener.
void link_take_character(Link *link, Entity *character);

// Starts afresh the time that logging in may take.
void link_start_login_timer(Link *link);

// Ends a link, with last words unless they are NULL. A character leaves the game.
void link_close(Link *link, const char *farewell);

// query.c
// Returns the code of the language that someone who is logging in has asked for, or that their
// client has; NULL if there is none.
const char *link_wanted_language(const Link *link);

// Switches to the link's language and returns the former one, as language_use does.
Language *link_use_language(Link *link);

// mapper.c
bool mapper_expects_step(const Link *link, const char *line);
void mapper_hear(Link *link, const char *text);
void mapper_end_step(Link *link, LocationMark before);

// saved_login.c
void saved_login_write(Link *link);

// mssp.c
void mssp_send(Link *link, bool as_text);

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
void output_update_listener(Link *link); // with the display's width and links
bool output_is_spoken(const Link *link);
void output_show(Link *link, const char *text); // as link_tell, but it is not translated
// As `notify`, for a link that may have no character.
#define output_tell(link, ...) output_sentence(link, ARGUMENTS(__VA_ARGS__))
void output_sentence(Link *link, const Argument *sentence);

// Holds back for the pager what is past a page of a reply, of which the latest turn has staged all
// since `start`.
void output_page(Link *link, size_t start);

// Takes a line as an answer to the pager's prompt. If it is none, the pager is dropped.
bool output_turn_page(Link *link, const char *line);

// typed_ahead.c
// Notes that a question has ended early, which `count` passwords would have followed.
void typed_ahead_expect(Link *link, int count);

// Whether a line may be such a password. This must be asked once of each line in the game.
bool typed_ahead_takes(Link *link, const char *line);
void typed_ahead_forget(Link *link);

// password_action.c
void password_action_begin(Link *link, PasswordAction action);
void password_action_continue(Link *link); // once a job is done

// Ends an action before all was asked. What was typed ahead is dropped, as it may be passwords.
void password_action_abandon(Link *link, const char *cause);

// login.c
void login_begin(Link *link); // at the name
void login_go_to(Link *link, Step step);
void login_take_line(Link *link, const char *line);
void login_start_job(Link *link, bool verifying);
void login_free(Link *link);

// Logs in with what a client has sent through GMCP; `ticket` is NULL for a password.
void login_take_credentials(Link *link, const char *name, const char *password, const char *ticket);

// Returns how much of an answer to the present question can be shown, as it is no password.
size_t login_public_length(const Login *login, const char *line);

// Appends the question that the login is at; none while it is hashing.
void login_add_prompt(const Login *login, Buffer *out);

// Whether no sanction keeps out that account or, for NULL, a new one. The error is for the player.
bool login_is_allowed(const Link *link, const Account *account, Error *error);

// Whether too many wrong passwords mean that the player must wait; if so, they are told.
bool login_is_throttled(Link *link);

// Counts a password that has been checked, and returns whether it was right.
bool login_count_attempt(Link *link);

// arrival.c: from a password that is right, through any choice of race and class, into the game.
void arrival_begin(Link *link);
void arrival_take_choice(Link *link, const char *answer);
void arrival_fail(Link *link, const Error *error);
