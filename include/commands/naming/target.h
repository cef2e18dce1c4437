// Finding what a player means, among the things about them.
#pragma once

#include "selector.h"

struct Call;

// Where to look; they are searched in this order.
typedef enum Scope {
    SCOPE_BEINGS = 1 << 0,
    SCOPE_CARRIED = 1 << 1,
    SCOPE_WORN = 1 << 2,
    SCOPE_GROUND = 1 << 3,
    SCOPE_OWN = SCOPE_CARRIED | SCOPE_WORN,
    SCOPE_ITEMS = SCOPE_OWN | SCOPE_GROUND,
    SCOPE_NEAR = SCOPE_BEINGS | SCOPE_ITEMS,
    SCOPE_SEVERAL = 1 << 4, // "all" and counts are allowed
} Scope;

// An array, for the caller to free, of all that the actor sees in a scope.
Entity **target_candidates(const struct Call *call, Scope scope);

// Whether a command could be done with something. Of all that the words fit, such a one is meant,
// unless they are another's whole name or have a number that counts them all.
typedef bool Suits(const struct Call *call, const Entity *candidate);

// Keeps those of an array that a selector means, but for its number, and returns how well they fit.
// The latest is first; but an ordinal counts what is carried as the inventory lists it. `suits` may
// be NULL, here and below.
Fit target_filter(const struct Call *call, Selector *selector, Entity **entities, Suits *suits);

// An array of what the text names, for the caller to free; or NULL, and the actor is told why.
Entity **target_find(const struct Call *call, const char *text, Scope scope, Suits *suits);

// Does as target_find, among the items of a place.
Entity **target_find_in(const struct Call *call, const char *text, Place place, Suits *suits);

// How well the text fits anything in a scope. Nobody is told anything.
Fit target_fit(const struct Call *call, const char *text, Scope scope);

// Whether the text asks for "all" of something.
bool target_is_all(const char *text);

// Whether the text has swept up `found`, an array of several, with "all" and no whole word.
bool target_is_vague(const struct Call *call, const char *text, Entity *const *found);

// The one thing that the text names; or NULL, and the actor is told why.
Entity *target_find_one(const struct Call *call, const char *text, Scope scope, Suits *suits);

// An array, for the caller to free, of those whom the actor can see through an exit.
Entity **target_beyond(const World *world, const Entity *actor, const Exit *exit);

// The one that the text names in an array, which is narrowed; or NULL. Nobody is told anything.
Entity *target_pick(const struct Call *call, const char *text, Entity **candidates, Suits *suits);

typedef struct ExtraMatch {
    const Extra *extra; // NULL if none fits
    Fit fit;
} ExtraMatch;

// The extra description, of the room or of anything near the actor, that the words fit best.
ExtraMatch target_extra(const struct Call *call, const char *words);

// The character in the game that a name means, or that it alone begins; or NULL.
Entity *target_player(const struct Call *call, const char *name);

// An array of all the players that the actor can know of.
Entity **target_players(const struct Call *call);

// The exit of the actor's room that a direction, an exit's name or a door's means; or NULL.
// `fit` is set to how well it fits.
const Exit *target_exit(const Entity *actor, const char *text, Fit *fit);

// The definition that staff mean by an id: the current area's, a game-wide one, or the only one of
// that id elsewhere. Or NULL, and the actor is told why.
const Definition *target_definition(const World *world, const Entity *actor, Kind kind,
                                    const char *id);

// Does as target_definition, beginning with the given area, which may be NULL.
const Definition *target_definition_in(const World *world, const Entity *actor, Kind kind,
                                       const Definition *area, const char *id);

// Tells an actor who cannot see why not.
void target_refuse_unseeing(const Entity *actor);

// For target_find: whether a being is a player, other than the actor.
Suits target_is_player;
