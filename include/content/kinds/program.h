// Builders' programs, the events that set them off, and the rows of their API. docs/programs.md has
// the rules.
#pragma once

#include "base/array.h"
#include "kind.h"

#include <stdint.h>

// Whose programs an event sets off. Those of its area and of the game hear all that a room does.
typedef enum Hearers {
    HEARD_BY_ITEM = 1 << 0,
    HEARD_BY_TARGET = 1 << 1,
    HEARD_BY_ACTOR = 1 << 2,
    HEARD_BY_ROOM = 1 << 3,
    HEARD_BY_MOBILES = 1 << 4, // in the room
    HEARD_BY_FLOOR = 1 << 5,   // the items on it
    HEARD_BY_GEAR = 1 << 6,    // that the target wears, if the target hears; or else the actor
    HEARD_BY_CARRIED = 1 << 7, // by the actor
    HEARD_BY_ITEM_AND_ROOM = HEARD_BY_ITEM | HEARD_BY_ROOM,
    HEARD_BY_ALL = HEARD_BY_ROOM | HEARD_BY_MOBILES | HEARD_BY_FLOOR,
    HEARD_BY_BELONGINGS = HEARD_BY_GEAR | HEARD_BY_CARRIED,
} Hearers;

// Name, word, hearers and help. These also have a "before_" trigger, whose program can forbid the
// act.
// clang-format off
#define FORBIDDABLE_EVENTS(X) \
    X(USE, "use", HEARD_BY_ITEM_AND_ROOM, "`actor` runs an action of `item`. `text` is the verb; there may be a `target`.") \
    X(GET, "get", HEARD_BY_ITEM_AND_ROOM, "`actor` takes `item`, from the floor or a container.") \
    X(DROP, "drop", HEARD_BY_ITEM_AND_ROOM, "`actor` puts `item` down, or in a container that is down.") \
    X(GIVE, "give", HEARD_BY_ITEM_AND_ROOM | HEARD_BY_TARGET, "`actor` gives `item` to `target`.") \
    X(BRIBE, "bribe", HEARD_BY_TARGET | HEARD_BY_ROOM, "`actor` gives money to `target`. It is in `text`, and `amount` is its worth in the smallest coin.") \
    X(ENTER, "enter", HEARD_BY_ALL, "A player comes in, from `direction` if by an exit.") \
    X(LEAVE, "leave", HEARD_BY_ALL, "A player goes out. By an exit, `direction` and `text` are that.") \
    X(CRAFT, "craft", HEARD_BY_ITEM | HEARD_BY_ALL, "`actor` makes `item`. `text` is the recipe's `area:id`.") \
    X(WEAR, "wear", HEARD_BY_ITEM_AND_ROOM, "`actor` puts on, wields or holds `item`.") \
    X(REMOVE, "remove", HEARD_BY_ITEM_AND_ROOM, "`actor` stops using `item`.") \
    X(CONSUME, "consume", HEARD_BY_ITEM_AND_ROOM, "`actor` uses `item` up, or drinks from it. `text` is the verb.") \
    X(CAST, "cast", HEARD_BY_ACTOR | HEARD_BY_GEAR | HEARD_BY_ALL, "`actor` uses a spell or a technique, whose id is `text`, on `target`.") \
    X(SPELL, "spell", HEARD_BY_TARGET | HEARD_BY_GEAR, "Likewise, for `target`, if that is another.") \
    X(DOOR, "door", HEARD_BY_ITEM | HEARD_BY_ALL, "`actor` does `text` (open, close, lock, unlock or pick) to the door in `direction`, or to `item`.") \
    X(BUY, "buy", HEARD_BY_ITEM_AND_ROOM | HEARD_BY_MOBILES, "`actor` buys `item`, whose `area:id` is `text`, for `amount`. Beforehand there may be no `item`.") \
    X(SELL, "sell", HEARD_BY_ITEM_AND_ROOM | HEARD_BY_MOBILES, "`actor` sells `item`, likewise.") \
    X(TRADE, "trade", HEARD_BY_ROOM | HEARD_BY_MOBILES, "`actor` completes a trade with `target`.") \
    X(ATTACK, "attack", HEARD_BY_TARGET | HEARD_BY_ROOM, "`actor` sets on `target`.")
#define EVENTS(X) FORBIDDABLE_EVENTS(X) \
    X(SPEECH, "speech", HEARD_BY_ALL, "`actor` says `text`.") \
    X(COMMAND, "command", HEARD_BY_ALL | HEARD_BY_BELONGINGS, "A player types the word `command`, and then `text`. Nothing else comes of it unless the program calls `pass()`.") \
    X(ACT, "act", HEARD_BY_TARGET, "A mobile or a room sees `actor` do something, which it would read as `text`.") \
    X(GREET, "greet", HEARD_BY_MOBILES, "A mobile that is not fighting sees a player come in, from `direction` if by an exit.") \
    X(ARRIVE, "arrive", HEARD_BY_ACTOR | HEARD_BY_ROOM, "A mobile, `actor`, comes in, from `direction` if by an exit.") \
    X(FIGHT, "fight", HEARD_BY_TARGET | HEARD_BY_GEAR, "`target` has had a round of fighting `actor`.") \
    X(HURT, "hurt", HEARD_BY_TARGET | HEARD_BY_GEAR, "`actor`, if there is one, has taken `amount` hit points from `target`, who lives.") \
    X(DEATH, "death", HEARD_BY_TARGET | HEARD_BY_ITEM_AND_ROOM, "`actor`, if there is one, has killed `target`. `item` is the corpse.") \
    X(SPAWN, "spawn", HEARD_BY_TARGET, "A mobile or an item is made by a room's spawns, a program or `load`.") \
    X(RESET, "reset", HEARD_BY_ROOM, "A room is first stocked, and each `refill` after, while a player is near.") \
    X(LOGIN, "login", HEARD_BY_ALL | HEARD_BY_BELONGINGS, "A player enters the game.") \
    X(LEVEL, "level", HEARD_BY_ROOM | HEARD_BY_BELONGINGS, "A player gains a level, which is `amount`.") \
    X(HOUR, "hour", HEARD_BY_TARGET, "An hour of the game begins, while a player is near; for the game's own, while any is playing.") \
    X(TIMER, "timer", HEARD_BY_TARGET, "It is `every` so many seconds, while a player is near.")
// clang-format on

typedef enum EventKind {
#define X(name, word, hearers, help) EVENT_##name,
    EVENTS(X)
#undef X
        EVENT_COUNT,
} EventKind;

typedef struct EventInfo {
    uint32_t hearers; // Hearers
    const char *help;
} EventInfo;

extern const EventInfo event_info[EVENT_COUNT];

// NULL-ended: one for each event, and then at EVENT_COUNT plus the event, those that come before.
extern const char *const trigger_names[];

bool event_is_forbiddable(EventKind kind);

typedef struct Code {
    const char *text;
    const struct Definition *from; // where it is written: its ids are read in that area
    bool may_wait;                 // it has a word that could lead to a wait
    bool unchecked;                // a builder has typed it at `eval`
    const char *field;             // its path there: "programs.enter"
} Code;

// The area outside which some code has few rights; NULL if it is game-wide, or its area is
// `trusted`.
const struct Definition *code_confines(const Code *code);

// Whether Lua code has `wait`, `ask` or `require` in it.
bool code_may_wait(const char *text);

typedef struct Program {
    const char *key; // its trigger, and then any colon and label
    const Code *code;
    int32_t every;
    int32_t chance;
    LIST(const char *) words;
    int32_t below;
    int32_t at; // -1 for any hour
    const struct Money *least;
    bool single;
} Program;

typedef LIST(Program) Programs;

// A definition's programs; none, for a kind that has no such field.
Programs programs_of(const struct Definition *definition);

// The place in `trigger_names` of a program's key; that of the NULL, if it is no trigger.
size_t program_trigger(const char *key);

// Whether a program is for an event, or for before it.
bool program_is_for(const Program *program, EventKind event, bool before);

// The first of a definition's programs that is; or NULL.
const Program *thing_program(const struct Definition *definition, EventKind event, bool before);

typedef struct Library {
    const char *description;
    const Code *code;
} Library;

struct lua_State;

// How a row of the API is reached.
typedef enum ApiKind {
    API_METHOD,   // entity:name()
    API_PROPERTY, // entity.name
    API_FUNCTION, // name()
    API_VARIABLE, // name; without a `call`, it is set as the program begins
    API_GAME,     // game:name()
    API_AREA,     // area:name()
    API_KIND_COUNT,
} ApiKind;

// A row of the API, from which come the call itself, `check`, the reference and the type stubs.
// rules/programs/run.h has what a call can use. Types are as the Lua language server writes them.
typedef struct Api { // NOLINT(clang-analyzer-optin.performance.Padding): in the order of its rows
    const char *name;
    ApiKind kind;
    int (*call)(struct lua_State *lua);
    const char *parameters; // "text: string, count?: integer"; NULL for a property or a variable
    const char *returns;    // NULL for nothing
    const char *help;
    Kind takes; // the kind whose id is its first argument, so that this follows a rename; or NULL
    bool of_absent; // it does not wait for a player who has left the game
    bool is_plain;  // it does the same whenever it is called, so its results are not noted
} Api;

// Every row, from the features' tables. The array lasts as long as the program.
const Api *const *api_rows(void);

// The row of a kind with that name, or NULL.
const Api *api_named(ApiKind kind, const char *name, size_t length);
