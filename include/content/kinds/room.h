// Rooms, and the areas that hold them.
#pragma once

#include "variation.h"

#include "direction.h"
#include "thing.h"

typedef enum DoorState { DOOR_OPEN, DOOR_CLOSED, DOOR_LOCKED, DOOR_UNSTATED } DoorState;

// NULL-ended.
extern const char *const door_state_names[];

// A builder may have taken the lock off what a player had locked; it is then only closed.
static inline DoorState door_state_allowed(DoorState state, DoorState start,
                                           const Definition *key) {
    return state == DOOR_LOCKED && !key && start != DOOR_LOCKED ? DOOR_CLOSED : state;
}

typedef struct Exit {
    const char *key; // a direction's word, or the exit's name
    Direction direction;
    const Definition *to;       // NULL if it has an `entrance`
    const Definition *entrance; // what it leads into an instance of, if a feature gives it one
    const char *description;
    const char *door; // what the door is called; empty when there is none
    Words keywords;   // further words for it
    const Definition *door_key;
    DoorState state; // how the door starts; open when there is none
    int32_t resets;
    int32_t pick;
    bool hidden;
    bool secret;
} Exit;

typedef LIST(Exit) Exits;

// Puts directions first, in their order, and then names.
void exits_sort(Exits exits);

typedef enum SpawnKind { SPAWN_ITEM, SPAWN_MOBILE } SpawnKind;

// What a spawned mobile has, or a spawned container has in it.
typedef struct SpawnedItem {
    const Definition *item;
    int32_t count;
    bool worn;
    References holds;
    Variation variation;
} SpawnedItem;

typedef struct Spawn {
    SpawnKind which;
    const Definition *item;
    const Definition *mobile;
    int32_t count;
    LIST(SpawnedItem) holds;
    Variation variation;
} Spawn;

typedef enum RoomFlag {
    ROOM_NO_MOBILES = 1 << 0,
    ROOM_OUTDOORS = 1 << 1,
    ROOM_DARK = 1 << 2,
    ROOM_DARK_AT_NIGHT = 1 << 3,
    ROOM_BANK = 1 << 4,
    ROOM_SAFE = 1 << 5,
    ROOM_NO_RECALL = 1 << 6,
    ROOM_NO_MAGIC = 1 << 7,
    ROOM_NO_SUMMON = 1 << 8,
    ROOM_NO_TRACK = 1 << 9,
    ROOM_PRIVATE = 1 << 10,
    ROOM_TUNNEL = 1 << 11,
    ROOM_AIR = 1 << 12,
    ROOM_UNDERWATER = 1 << 13,
    ROOM_DEATH = 1 << 14,
} RoomFlag;

typedef struct Room {
    Thing thing;
    Exits exits; // as programs have left them; see world/rooms/relink.h
    Exits written_exits;
    LIST(Spawn) spawns;
    int32_t refill;
    uint32_t flags; // RoomFlag
    int32_t effort;
    int32_t healing[VITAL_COUNT];
    References classes;
    const Definition *skill;
    const char *symbol;
} Room;

typedef enum Refills { REFILLS_ALWAYS, REFILLS_WHEN_EMPTY, REFILLS_NEVER } Refills;

typedef struct Area {
    const char *name;
    const char *description;
    int32_t level;
    int32_t least_level;
    int32_t most_level;
    Refills refills;
    bool trusted;
    const char *credits;
    Words notices;
    Words builders;
    bool draft;
    Programs programs;
} Area;

static inline const Room *as_room(const Definition *definition) {
    return definition->data;
}

static inline const Area *as_area(const Definition *definition) {
    return definition->data;
}

static inline const Definition *spawn_definition(const Spawn *spawn) {
    return spawn->which == SPAWN_ITEM ? spawn->item : spawn->mobile;
}

// Whether two rooms are of one area and, if either is in an instance, of the same one.
static inline bool rooms_share_area(const Definition *one, const Definition *other) {
    return one->instance == other->instance && (one->instance || one->area == other->area);
}

// Returns a room's exit by its key, or NULL.
const Exit *room_exit(const Definition *room, const char *key);

// Returns the room that an exit leads to, or what it is an entrance to.
static inline const Definition *exit_target(const Exit *exit) {
    return exit->to ? exit->to : exit->entrance;
}

// Returns the name of what an exit leads to; NULL if that does not exist.
const char *room_exit_destination(const Exit *exit);

// Returns the exit of the room beyond that is the same passage seen from the other side, or NULL.
const Exit *room_way_back(const Definition *room, const Exit *exit);

// The things that a room may spawn in all. Past ten times as many, it spawns none.
enum { SPAWN_LIMIT = 10000 };

// These count what each mobile or container of a spawn holds, and all that a room spawns.
double spawn_holds_total(const Spawn *spawn);
double room_spawn_total(const Room *room);

enum { JOINED_LIMIT = 100 };

// Appends to the array the room and, unless they are there already, those that two-way exits join
// it to, up to one past JOINED_LIMIT.
void room_add_joined(const Definition *room, const Definition ***rooms);
