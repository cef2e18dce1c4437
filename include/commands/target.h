// Finding what a player means, among the things about them.
#pragma once

#include "selector.h"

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
Entity **target_candidates(Entity *actor, Scope scope);

// An array of what the text names, for the caller to free; or NULL, and the actor is told why.
Entity **target_find(Entity *actor, const char *text, Scope scope);

// Does as target_find, among the items of a place.
Entity **target_find_in(Entity *actor, const char *text, Place place);

// How well the text fits anything in a scope. Nobody is told anything.
Fit target_fit(Entity *actor, const char *text, Scope scope);

// Whether the text asks for "all" of something.
bool target_is_all(const char *text);

// Whether the text has swept up `found`, an array of several, with "all" and no whole word.
bool target_is_vague(const char *text, Entity *const *found);

// How "sword to bo" or "long sword bo" has been divided.
typedef enum Split { SPLIT_NONE, SPLIT_GUESSED, SPLIT_STATED } Split;

// Divides the text at the last of the `prepositions`, which have spaces between. Without one, the
// second part is the longest ending that fits something in the scope, or else the last word.
Split target_split(Entity *actor, const char *text, const char *prepositions, Scope scope,
                   Buffer *before, Buffer *after);

// The one thing that the text names; or NULL, and the actor is told why.
Entity *target_find_one(Entity *actor, const char *text, Scope scope);

// An array, for the caller to free, of those whom the actor can see through an exit.
Entity **target_beyond(const World *world, const Entity *actor, const Exit *exit);

// The one that the text names in an array, which is narrowed; or NULL. Nobody is told anything.
Entity *target_pick(const char *text, Entity **candidates);

typedef struct ExtraMatch {
    const Extra *extra; // NULL if none fits
    Fit fit;
} ExtraMatch;

// The extra description, of the room or of anything near the actor, that the words fit best.
ExtraMatch target_extra(Entity *actor, const char *words);

// The character in the game that a name means, or that it alone begins; or NULL.
Entity *target_player(const World *world, const Entity *viewer, const char *name);

// An array of all the players that the viewer can know of.
Entity **target_players(const World *world, const Entity *viewer);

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
