// Who perceives what. Whatever shows, lists, counts, completes or targets asks here, so that to an
// observer an unseen thing is as if it were absent.
#pragma once

#include "entity.h"

typedef enum Perception {
    PERCEIVED_NOT,    // it might as well be absent
    PERCEIVED_UNSEEN, // it is not concealed, but the observer is blind, or it is in the dark
    PERCEIVED_SEEN,
} Perception;

// What a being's senses allow, worked out once for however many things. It is good until the being
// or the light changes.
typedef struct Observer {
    const Entity *being; // NULL for any player with ordinary senses, where there is light
    uint32_t traits;
    bool sees_all;      // as staff can choose to, but for invisible staff above them
    const Entity *room; // the last that was asked about
    bool sees_room;
} Observer;

Observer observer_of(const Entity *being);

// What an observer perceives of a room, a being or an item. People know themselves, and by touch
// what they have; and in the dark they can find a light, and their own corpse.
Perception perceive(Observer *observer, const Entity *entity);

// For one question: whether a thing is seen; and whether it can be known of, as those are who
// speak from afar, seen or not. The viewer may be NULL, as in an Observer.
bool can_see(const Entity *viewer, const Entity *entity);
bool can_know_of(const Entity *viewer, const Entity *entity);

// Whether a mobile of that definition would not be concealed from the viewer for good.
bool could_see_such(const Entity *viewer, const Definition *mobile);

// Whether the viewer would notice a being come or go.
bool can_notice_steps(const Entity *viewer, const Entity *mover);

// Arrays, for the caller to free, of what is seen: in a collection; and in a room, but the viewer.
Entity **seen_items(const Entity *viewer, const Entity *holder, Collection collection);
Entity **seen_beings(const Entity *viewer, const Entity *room);

// Whether the viewer sees a mobile of that definition, or of one that extends it, beside them; or
// would, if there were light.
bool knows_mobile_is_here(const Entity *viewer, const Definition *mobile);

// What the viewer knows of an exit of a room. A closed door is PERCEIVED_UNSEEN in a game that does
// not list those: it answers to whoever tries it, and is shown to nobody.
Perception perceive_exit(const Entity *viewer, const Definition *room, const Exit *exit);

// An exit by its key, unless it is hidden from the viewer; or NULL.
const Exit *known_exit(const Entity *viewer, const Definition *room, const char *key);

// Loops over the exits of a room that are listed for the viewer.
#define EACH_SEEN_EXIT(name, viewer, room) \
    EACH (name, as_room(room)->exits)      \
        if (perceive_exit(viewer, room, name) == PERCEIVED_SEEN)

// The traits by which a being or an item is now concealed: TRAIT_INVISIBLE and TRAIT_HIDDEN.
uint32_t concealment_of(const Entity *entity);
