// Entities: the live things. Each has an id that is never reused, one holder, and one stored row.
//
// Read these structs freely, but change them only through the functions of this layer, which mark
// what they touch for the next commit. A pointer to an entity is good until the end of the pass,
// even if the entity is destroyed; to refer to one for longer, keep its id.
#pragma once

#include "content/money.h"
#include "content/room.h"
#include "timer.h"

typedef uint64_t EntityId;
typedef struct Entity Entity;

typedef enum EntityKind {
    ENTITY_ROOM,
    ENTITY_DOOR,
    ENTITY_ITEM,
    ENTITY_MOBILE,
    ENTITY_CHARACTER,
    ENTITY_CREATURE,
    ENTITY_INSTANCE, // see instance.h
    ENTITY_CHART,    // see chart.h
    ENTITY_NOTE,     // see note.h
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

// One collection of one holder.
typedef struct Holding {
    Held items;
    Money *money; // NULL until it has had some
} Holding;

// Where in the world an item or money can be. With only a holder, it is their hands or its floor.
typedef struct Place {
    Entity *holder;
    Collection collection;
    const char *slot; // NULL for none
} Place;

// A value of -1 is as the definition has it.
enum { AS_DEFINED = -1 };

typedef struct RoomState {
    const World *world; // for the time of day, by which it may be dark
    Held doors;
    Held notes;
    int64_t notes_made;
    Entity **residents;     // an array of the mobiles whose home it is
    uint32_t stocked_with;  // a fingerprint of the spawns that it was last filled from
    Milliseconds refill_at; // 0 when nothing is missing
    int64_t rotation;       // the period for which its shop's rotating goods were drawn
    Milliseconds sprung_at; // when its trap last went off or was made safe
    bool visited;           // by a player; kept only in an instance
} RoomState;

// Exists only for a door that is not as it starts.
typedef struct Door {
    char *exit;
    DoorState state;
    Milliseconds used_at;
} Door;

// What use has done to an item. Zeroed, it is as new.
typedef struct Condition {
    bool lid_moved; // and is now as `lid` says
    DoorState lid;
    bool filled; // or drunk from, and has now what the next three say
    const Definition *liquid;
    int32_t drinks;
    int32_t potency;
    int32_t hours_burnt;
    Milliseconds looted_at; // when its loot was drawn
    Milliseconds used_at;   // when an action with a cooldown was done
    int32_t charges_used;
    Milliseconds died_at;    // a corpse's
    Milliseconds hatches_at; // while it is in an incubator
    bool bred;               // and so has `genes`; any other egg's are rolled as it hatches
    Points genes;
    bool disguised; // see disguise.h
} Condition;

typedef struct ItemState {
    Collection collection;
    char *slot;            // or NULL
    int32_t effectiveness; // or AS_DEFINED
    char *owner;           // a name, or NULL
    json_t *attributes;    // its own, or NULL
    Condition condition;
    char *remains;             // whose corpse it is, or NULL
    const Definition *made_in; // the draft area, if it was made in one
    bool native;  // an instance, a spawn's `holds` or a corpse made it; no character has had it
    Buffer *name; // where its name is composed, if it has had more than the definition's
} ItemState;

// What a being is doing among others. It ends when a character leaves the game, so it is not
// stored, and rules change it freely.
typedef struct Bearing {
    Posture posture;
    EntityId furniture;       // what it is on, or 0
    EntityId leader;          // whom it follows, or 0
    bool grouped;             // with that leader
    EntityId foe;             // whom it is fighting, who is then in its room; or 0
    EntityId came_from;       // the room that it last left by an exit
    EntityId quarry;          // whom a hunter was fighting when they left
    const Definition *intent; // the skill that it will use when it is no longer busy, or NULL
    EntityId intent_target;   // 0 if none was named
    Milliseconds busy_until;
    Milliseconds struck_at;    // when it last had a round of blows
    Milliseconds recovered_at; // how far a mobile's regeneration has been counted
    int32_t momentum;          // speed that has not yet come to a whole blow
    uint32_t arrivals;         // how often it has been put in a room
    bool passing;              // it has not been shown the room that it has walked into
    uint32_t waypoint;         // the place in its route that a patroller last reached
} Bearing;

// One bout of a state.
typedef struct Affect {
    const Definition *state;
    int32_t potency; // its E
    Milliseconds until;
    EntityId giver;
    Milliseconds acted_at; // when its effects last ran; not stored
} Affect;

// A character or a mobile.
typedef struct Being {
    int32_t stats[STAT_COUNT];   // its own, without gear; or AS_DEFINED
    int32_t vitals[VITAL_COUNT]; // AS_DEFINED when full
    Bearing bearing;
    Affect *affects;             // an array
    Timer round;                 // its next turn in a fight
    Timer next_affect;           // when a state next acts or ends
    Entity *home;                // the room that spawned a mobile, or NULL
    uint32_t outfit;             // which of that room's spawns it was, by what it came with
    struct Character *character; // NULL for a mobile
} Being;

typedef enum Occupation { OCCUPATION_NONE, OCCUPATION_TRAINING, OCCUPATION_BREEDING } Occupation;

typedef struct Creature {
    char *nickname; // or NULL
    Points genes;
    Points training;
    const Definition **moves;  // an array
    const Definition *made_in; // as for an item
    Occupation occupation;
    Milliseconds until;
    Aptitude studying;
    EntityId mate;
    bool battling; // not stored, as no battle outlasts the process
} Creature;

typedef enum NoteKind { NOTE_LETTER, NOTE_POST, NOTE_LOT, NOTE_TAKINGS, NOTE_RETURNED } NoteKind;

typedef struct Note {
    NoteKind kind;
    char *author; // a character's name; empty for takings
    char *text;
    Milliseconds at;
    bool read;
    Coins price; // of each item of a lot
} Note;

struct Entity {
    EntityId id;
    EntityKind kind;
    const Definition *definition; // NULL for a character, a door, a chart or a note

    Entity *holder;   // NULL for an ordinary room
    int64_t position; // greater for a later arrival at the holder
    Entity *next;
    Entity *previous;
    bool listed; // among what the holder holds, as no room, instance or offline character is

    Holding *holdings; // one for each Collection; NULL until it has held something
    Held beings;
    Timer timer;        // for whatever it does unprompted
    Timer *pulse;       // for its `timer` program; NULL until it has had one
    json_t *variables;  // its programs', or NULL
    Entity *next_alike; // of the same definition
    Entity *previous_alike;
    Mark mark;
    bool destroyed;

    union {
        RoomState room;
        Door door;
        ItemState item;
        Being being;
        Creature creature;
        Note note;
        struct Instance *instance;
        EntityId *charted; // an array, in order
    };
};

// Makes a mobile in a room.
Entity *entity_spawn(World *world, const Definition *mobile, Entity *room);

// Moves a being to a room. For items, see holding.h.
void entity_move(World *world, Entity *being, Entity *room, Mark mark);

// Destroys an item, a mobile, a creature, a note or a door, with all that it holds.
void entity_destroy(World *world, Entity *entity);

// NULL if it is destroyed or not in memory.
Entity *entity_find(const World *world, EntityId id);

// An array, for the caller to free, of the items or mobiles in memory that have this definition.
Entity **entities_of(const World *world, const Definition *definition);

// The room that it is in, however deep, or is; NULL if it is destroyed or has left the game.
Entity *entity_room(Entity *entity);

// Takes the value; NULL removes the variable.
void entity_set_variable(World *world, Entity *entity, const char *name, json_t *value);

// Whether its definition is missing. It is then kept, but takes no part in the game.
bool entity_is_dormant(const Entity *entity);

bool entity_is_being(const Entity *entity);

// As in the middle of a sentence: "a brown hare", "Ana". An item's has the words of its runes.
const char *entity_name(const Entity *entity);
