// Entities: the live things. Each has an id that is never reused, one holder, and one stored row.
//
// Read these structs freely, but change them only through the functions of this layer, which mark
// what they touch for the next commit. A pointer to an entity is good until the end of the pass,
// even if the entity is destroyed; to refer to one for longer, keep its id.
#pragma once

#include "content/room.h"
#include "world/timer.h"

typedef uint64_t EntityId;
typedef struct Entity Entity;

typedef enum EntityKind {
    ENTITY_ROOM,
    ENTITY_DOOR,
    ENTITY_ITEM,
    ENTITY_MOBILE,
    ENTITY_CHARACTER,
} EntityKind;

typedef enum Mark {
    MARK_NONE,
    MARK_LAZY, // nobody was promised it: written within five seconds
    MARK_NOW,  // written before any reply leaves
} Mark;

// Entities with one holder, the latest to arrive first.
typedef struct Held {
    Entity *first;
    size_t count;
} Held;

// The body must not move or destroy `name`.
#define EACH_HELD(name, held) for (Entity * (name) = (held).first; (name); (name) = (name)->next)

// A value of -1 is as the definition has it.
enum { AS_DEFINED = -1 };

typedef struct RoomState {
    Held doors;
    Entity **residents;     // an array of the mobiles whose home it is
    uint32_t stocked_with;  // a fingerprint of the spawns that it was last filled from
    Milliseconds refill_at; // 0 when nothing is missing
} RoomState;

// Exists only for a door that is not as it starts.
typedef struct Door {
    char *exit;
    DoorState state;
    Milliseconds used_at;
} Door;

typedef struct ItemState {
    int32_t effectiveness; // or AS_DEFINED
    char *owner;           // a name, or NULL
    json_t *attributes;    // its own, or NULL
} ItemState;

// A character or a mobile.
typedef struct Being {
    int32_t stats[STAT_COUNT];   // or AS_DEFINED
    int32_t hp;                  // AS_DEFINED when unhurt
    Entity *home;                // the room that spawned a mobile, or NULL; rooms are never freed
    struct Character *character; // NULL for a mobile
} Being;

struct Entity {
    EntityId id;
    EntityKind kind;
    const Definition *definition; // NULL for a character or a door

    Entity *holder;   // NULL for a room
    int64_t position; // greater for a later arrival at the holder
    Entity *next;
    Entity *previous;
    bool listed; // among what the holder holds; an offline character has a holder but is not

    Held items;
    Held beings;
    Timer timer; // for whatever it does unprompted
    Mark mark;
    bool destroyed;

    union {
        RoomState room;
        Door door;
        ItemState item;
        Being being;
    };
};

// Makes an item or a mobile.
Entity *entity_spawn(World *world, const Definition *definition, Entity *holder);

// An item's move is committed with this pass, whatever `mark` says.
void entity_move(World *world, Entity *entity, Entity *holder, Mark mark);

// Destroys an item, a mobile or a door, with all that it holds.
void entity_destroy(World *world, Entity *entity);

// NULL if it is destroyed or not in memory.
Entity *entity_find(const World *world, EntityId id);

// Whether its definition is missing. It is then kept, but takes no part in the game.
bool entity_is_dormant(const Entity *entity);

bool entity_is_being(const Entity *entity);

// As in the middle of a sentence: "a brown hare", "Ana".
const char *entity_name(const Entity *entity);
