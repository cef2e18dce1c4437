// Turning a typed line into a command.
#pragma once

#include "content/files/merge.h"
#include "world/beings/account.h"

enum { CLAIM_CODE_SIZE = 24 };

typedef enum Request { REQUEST_STOP, REQUEST_REBOOT, REQUEST_COUNT } Request;

// What commands need of the server.
typedef struct Host {
    void *context;
    // Reads the settings, the files and the certificate again, and says what came of it.
    void (*reload)(void *context, Findings *findings, Buffer *outcome);
    void (*request)(void *context, Request request); // it is seen to after this pass
    void (*add_health)(void *context, Buffer *out);
    Sources (*sources)(void *context); // the folders that it reads
    bool is_replay;                    // it must write no files
    char claim_code[CLAIM_CODE_SIZE];  // empty once the game has an owner
} Host;

// The most commands, and steps of `run`, that one line can stand for.
enum { STEPS_PER_LINE = 100 };

// What is left of a typed line. A turn runs a few quick commands, or one slice of a long one.
// Zeroed, it is empty.
typedef struct Backlog {
    struct Task **tasks; // an array of the work that a command has left; see task.h
    Buffer commands;     // the rest of an alias, each followed by a NUL
    int steps;           // how many the line has taken
} Backlog;

bool backlog_is_empty(const Backlog *backlog);
void backlog_clear(Backlog *backlog);

// Gives the first turn to a line, which has no control characters, for a character in the game.
// The backlog must be empty. Returns how many steps that took, which is at least 1.
int dispatch(World *world, Host *host, Entity *actor, Backlog *backlog, const char *line);

// Gives a backlog another turn, and returns its steps. A slice of a task counts as none.
int dispatch_more(World *world, Host *host, Entity *actor, Backlog *backlog);

// Has a being do a line for a program, which is `at_home` if it has power over them. False if that
// is not allowed.
bool dispatch_act(World *world, Entity *being, const char *line, bool at_home, Error *error);

// How much of a line that a character is about to run can be shown, as it is no password.
size_t dispatch_public_length(const World *world, const Entity *actor, const char *line);

// Whether a line is a command's whole name alone, or one with which staff ask for a password.
bool dispatch_is_plainly_command(const char *line);

// Whether a line begins with a word that the game would take from this character, and is not one
// word after a mark such as that for `say`.
bool dispatch_knows(World *world, Entity *actor, const char *line);

// An array of the words of the commands at one role, with the content's verbs among the players';
// but of the techniques, only the actor's.
const char **command_words(const Content *content, const Entity *actor, Role role);

// Returns a character's own prompt, or else their class's, their race's or the game's.
const char *prompt_of(const World *world, const Entity *character);

// Appends a character's prompt, with its codes filled in, and in a fight how their foe is doing.
void prompt_compose(World *world, const Entity *character, Buffer *out);
