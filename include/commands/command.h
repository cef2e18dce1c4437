// A command, and one use of it. To add one, define a Command beside its handler and list it in
// its feature's descriptor.
#pragma once

#include "base/text.h"
#include "dispatch.h"
#include "naming/split.h"
#include "world/beings/sanction.h"
#include "world/message.h"

typedef struct Command Command;

// Where a program can have a player do a command: see `act` in docs/programs.md.
typedef enum Acting { ACTING_NEVER, ACTING_AT_HOME, ACTING_ANYWHERE } Acting;

typedef struct Call {
    World *world;
    Host *host;
    Entity *actor;
    const Command *command;
    const char *line;          // all that was typed
    const char *name;          // in full, whatever was typed
    const char *argument;      // the rest of the line, trimmed
    int *steps;                // how many the line has taken; see dispatch.h
    Backlog *backlog;          // NULL if it must be done in this turn, as under `force` and `at`
    const Definition *subject; // the definition whose word was typed, if one was
    const Entity *forcer;      // who has made the actor do it, or NULL
    bool acted;                // a program has made the actor do it; there is then no host
    bool skips_actions;        // `resolve` is not to search for an item whose verb the word may be
    Entity **targets;          // an array, found by the dispatcher if the command has a `target`
} Call;

struct Command {
    const char *name;
    const char *alias; // a further spelling, which must be typed whole
    const char *usage; // what follows the name; unless it starts with "[", something must
    const char *summary;
    const char *help; // further text for its page, or NULL
    void (*run)(const Call *call);
    Role role;         // to anyone below it, the command does not exist
    Scope target;      // where to look for what the whole argument names
    Suits *suits;      // which of those it can be done with, or NULL
    Suits *offers;     // whether it is a button for an item, a mobile or the room, within `target`
    bool in_full;      // it cannot be abbreviated
    bool while_asleep; // staff commands always can be
    bool peaceful;     // it cannot be done in a fight
    bool performs_action; // it runs an item's action of the same name
    bool walks;           // it takes one step, so a refusal begins "You can't go"
    bool speaks;          // others read it, so the muted cannot
    bool for_mobiles;     // one can be forced to, or have it acted
    Acting acting;
    bool secret; // it has to do with passwords: nobody is forced to it, or sees past its first word
    int32_t passwords; // how many it goes on to ask for
    bool relays;       // after its first word comes another command
    Kind kind;         // what it edits or lists, for EDITOR and LISTER
    int variant;       // for a handler that serves several commands
};

// The texts that these return last until the end of the pass, so a handler frees none of them. The
// first frees a buffer.
char *call_keep(const Call *call, Buffer *buffer);
char *call_copy(const Call *call, const char *text);
char *call_copy_range(const Call *call, const char *start, const char *end);
char *call_format(const Call *call, const char *format, ...) PRINTF_LIKE(2);
char *call_lower(const Call *call, const char *text);

// Each steps past the next word, or the next name as selector_next reads it; "" at the end.
char *call_next_word(const Call *call, const char **cursor);
char *call_next_name(const Call *call, const char **cursor);

// Does as call_next_name, but takes more words if they are a whole name, or follow "the" or
// "second".
char *call_next_whole_name(const Call *call, const char **cursor,
                           Fit (*fit_of)(const Call *call, const char *words));

// Appends an array of words in alphabetical order: in columns, or with commas for a screen reader.
void columns_add(Buffer *out, const Entity *reader, const char **words);

// Whether what follows a command is free text, in which ";" is only itself. It is if the usage has
// TEXT, WORDS, COMMAND, REASON, VALUE or REFERENCE.
bool command_takes_text(const Command *command);

// Whether a command may have a password in it, or what a player writes to another. No program reads
// such a line.
bool command_is_confidential(const Command *command);

// Tells the actor how the command is typed.
void command_show_usage(const Call *call);

// Reads an optional verb, of a NULL-ended list, off the front of the argument. Returns its place,
// or -1, and sets `rest` to what follows.
int command_take_verb(const Call *call, const char *const *verbs, const char **rest);

// Whether a sanction of that kind binds the actor. If so, they are told.
bool command_is_sanctioned(const Call *call, SanctionKind kind);

// Whether the actor is muted, for a command that `speaks` only sometimes. If so, they are told.
bool command_is_muted(const Call *call);

// Whether the actor can see their room, for a command that reads what is there. If not, they are
// told.
bool command_can_see(const Call *call);

// Runs a further line, for the actor or as if another had typed it.
void command_run_as(const Call *call, Entity *actor, const char *line);

// Runs another command's handler on the same argument.
void command_delegate(const Call *call, const Command *command);
