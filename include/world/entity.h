// Entities: the live things. Each has an id that is never reused, one holder, and one stored row.
//
// Read these structs freely, but change them only through the functions of this layer, which mark
// what they touch for the next commit. A pointer to an entity is good until the end of the pass,
// even if the entity is destroyed; to refer to one for longer, keep its id.
#pragma once

#include "content/kinds/room.h"
#include "content/values/money.h"
#include "world/time/timer.h"

typedef uint64_t EntityId;
typedef struct Entity Entity;

// A type of entity. The kernel has those below, and a feature lists any of its own.
typedef struct EntityType {
    const char *name; // in the database; that of its definitions' kind, if it has definitions
    const struct EntityType *held_by; // the only type that can hold one; NULL for any
    const struct StateTable *state;   // of its members in Entity; NULL if it has only components
    void (*made)(World *world, Entity *entity); // finishes a new one; may be NULL
    // Finishes one that has been read, and says whether it makes sense; may be NULL.
    bool (*restored)(World *world, Entity *entity);
    const char *(*name_of)(const Entity *entity); // NULL to go by its definition's
    const struct RoomMaker *rooms;                // set if it is an instance; see instance.h
    // For `load`: its word there, and what makes some for a character. That returns the last made,
    // or tells them why not.
    const char *word;
    Entity *(*load)(World *world, Entity *character, const Definition *definition, int64_t count);
} EntityType;

extern const EntityType entity_type_room, entity_type_door, entity_type_item, entity_type_mobile,
    entity_type_character, entity_type_chart;

#define ENTITY_ROOM (&entity_type_room)
#define ENTITY_DOOR (&entity_type_door)
#define ENTITY_ITEM (&entity_type_item)
#define ENTITY_MOBILE (&entity_type_mobile)
#define ENTITY_CHARACTER (&entity_type_character)
#define ENTITY_CHART (&entity_type_chart)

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

// For a number that is as the definition has it.
enum { AS_DEFINED = INT32_MIN };

typedef struct RoomState {
    World *world;            // for the time of day, and for what its mobiles see done
    Entity **residents;      // an array of the mobiles whose home it is
    uint32_t stocked_with;   // a fingerprint of the spawns that it was last filled from
    Milliseconds refill_at;  // 0 when nothing is missing
    Milliseconds dark_until; // whatever lights there are
    bool visited;            // by a player; kept only in an instance
} RoomState;

// Exists only for a door that is not as it starts, or a hidden exit that has been found.
typedef struct Door {
    char *exit;
    DoorState state;
    Milliseconds used_at;
    bool found;
} Door;

// One running case of a state, on one being or item.
typedef struct Affect {
    const Definition *state;
    int32_t potency; // its E
    Milliseconds until;
    EntityId giver;
    Milliseconds acted_at; // when its effects last ran; not stored
} Affect;

// What use has done to an item. Zeroed, it is as new.
typedef struct Condition {
    bool lid_moved; // and is now as `lid` says
    bool filled;    // or drunk from, and has now what `liquid`, `drinks` and `potency` say
    bool disguised; // see disguise.h
    bool found;     // so that it is no longer hidden
    bool uncursed;  // of what its definition says
    DoorState lid;
    int32_t hours_burnt;
    const Definition *liquid;
    int32_t drinks;
    int32_t potency;
    int32_t charges_used;
    Milliseconds looted_at;  // when its loot was drawn
    Milliseconds used_at;    // when an action with a cooldown was done
    Milliseconds died_at;    // a corpse's
    Milliseconds expires_at; // 0 if it lasts for ever
} Condition;

// An item's own value for an attribute that is a reference.
typedef struct OwnReference {
    char *name;
    const Definition *subject;
} OwnReference;

typedef struct ItemState {
    Collection collection;
    int32_t effectiveness;    // or AS_DEFINED
    char *slot;               // or among contents, its compartment; or NULL
    char *owner;              // a name, or NULL
    json_t *attributes;       // its own, or NULL
    OwnReference *references; // an array, by name
    Condition condition;
    Affect *affects;           // an array; see enchantment.h
    char *remains;             // whose corpse it is, or NULL
    EntityId known_to;         // the last character to have had it, if it is invisible
    const Definition *made_in; // the draft area, if it was made in one
    bool native; // an instance, a spawn's `holds` or a corpse made it; no character has had it
} ItemState;

// A being's own stats, without gear; each may be AS_DEFINED.
typedef struct OwnStats {
    int32_t of[STAT_COUNT];
} OwnStats;

// A character or a mobile.
typedef struct Being {
    OwnStats *stats;             // a component; NULL for a mobile that has none
    int32_t vitals[VITAL_COUNT]; // AS_DEFINED when full
    uint32_t outfit;             // which of its home's spawns a mobile was, by what it came with
    Entity *home;                // the room that spawned it, or NULL
    Affect *affects;             // an array
    Timer next_affect;           // when a state next acts or ends
    struct Character *character; // NULL for a mobile

    // A mobile that a character owns is stored as held by them, wherever it is. While it is in no
    // room, it is so held in memory too, and is not `listed`.
    Entity *owner;
    Entity **owned; // an array

    // These are not stored, and rules change them freely. They end when a character leaves the
    // game.
    Posture posture;
    bool grouped;         // with its leader
    bool passing;         // it has not been shown the room that it has walked into
    EntityId furniture;   // what it is on, or 0
    EntityId leader;      // whom it follows, or 0
    EntityId mount;       // what it rides, while that is beside it
    const Entity *forcer; // who hears why a mobile cannot do it, while it does as it is told
    EntityId possessor;   // the member of staff who plays a mobile; or the mobile that they play
    EntityId foe;         // whom it is fighting, who is then in its room; or 0
    EntityId came_from;   // the room that it last left by an exit
    Milliseconds recovered_at;  // how far a mobile's regeneration has been counted
    Milliseconds exposed_until; // however concealed, as it has just attacked or been attacked
    uint32_t arrivals;          // how often it has been put in a room
    uint32_t traits;            // as traits_of last found them
    uint64_t traits_edition;    // of the content, then; 0 once they may have changed
} Being;

struct Entity {
    EntityId id;
    const EntityType *kind;
    const Definition *definition; // NULL if its type has none

    Entity *holder;   // NULL for an ordinary room
    int64_t position; // greater for a later arrival at the holder
    Entity *next;
    Entity *previous;
    bool listed; // among what the holder holds, as no room, instance or offline character is
    bool destroyed;

    uint8_t holding_count; // as far as the last Collection that it has used
    Mark mark;

    Holding *holdings; // by Collection
    Held beings;
    struct HeldOfType {
        const EntityType *type;
        Held held;
    } * others;                  // an array of what else it holds; see entity_held
    struct Attached *components; // see component.h
    Timer timer;                 // for whatever it does unprompted
    Timer *pulse;                // for its `timer` program; NULL until it has had one
    json_t *variables;           // its programs', or NULL
    char *own_name;              // these two are NULL unless a program has changed them
    char *own_description;
    Entity *next_alike; // of the same definition
    Entity *previous_alike;

    union {
        RoomState room;
        Door door;
        ItemState item;
        Being being;
        struct Instance *instance;
        EntityId *charted; // an array, in order
    };
};

static inline bool is_room(const Entity *entity) {
    return entity->kind == ENTITY_ROOM;
}

static inline bool is_item(const Entity *entity) {
    return entity->kind == ENTITY_ITEM;
}

static inline bool is_mobile(const Entity *entity) {
    return entity->kind == ENTITY_MOBILE;
}

static inline bool is_character(const Entity *entity) {
    return entity->kind == ENTITY_CHARACTER;
}

static inline bool is_being(const Entity *entity) {
    return is_character(entity) || is_mobile(entity);
}

// Has an entity written by a commit. Whatever changes a stored member calls this.
void entity_mark(World *world, Entity *entity, Mark mark);

// Makes an entity of a type other than a room, an item or a character, as the holder's latest.
Entity *entity_make(World *world, const EntityType *type, const Definition *definition,
                    Entity *holder);

// Moves an entity that is no room, item or being, to be a holder's latest.
void entity_give(World *world, Entity *entity, Entity *holder);

// Returns a holder's entities of a type other than a room, an item or a being.
Held entity_held(const Entity *holder, const EntityType *type);

// Moves a being to a room. For items, see holding.h.
void entity_move(World *world, Entity *being, Entity *room, Mark mark);

// Makes a mobile a character's, or with NULL nobody's; and takes one that is theirs out of its
// room.
void entity_set_owner(World *world, Entity *mobile, Entity *character);
void entity_stow(World *world, Entity *mobile);

// Destroys an entity, with all that it holds.
void entity_destroy(World *world, Entity *entity);

// Returns the entity with an id; NULL if it is destroyed or not in memory.
Entity *entity_find(const World *world, EntityId id);

// An array, for the caller to free, of the items or mobiles in memory that have this definition.
Entity **entities_of(const World *world, const Definition *definition);

// The room that an entity is, or is in, however deep; NULL if it is destroyed or has left the game.
Entity *entity_room(Entity *entity);

// Sets one of its programs' variables, and takes the value; NULL removes the variable.
void entity_set_variable(World *world, Entity *entity, const char *name, json_t *value);

// Whether an entity's definition is missing. It is then kept, but takes no part in the game.
bool entity_is_dormant(const Entity *entity);

// Returns its name as in mid-sentence: "a brown hare", "Ana". An item's has its runes' words.
const char *entity_name(const Entity *entity);

// Returns what a look at a room, an item or a mobile shows.
const char *entity_description(const Entity *entity);

// Each gives a room, an item or a mobile a text of its own, which is copied; NULL takes that away.
void entity_set_name(World *world, Entity *entity, const char *name);
void entity_set_description(World *world, Entity *entity, const char *description);

// Names a mobile as a pet is, "a dog called Rex", which each reader has in their own language.
void entity_set_nickname(World *world, Entity *mobile, const char *nickname);
