// The kinds of definition: rooms, items, and whatever features add.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>

enum { KIND_LIMIT = 64 };

struct Definition;

// A Kind is compared by address, and is NULL for none.
typedef const struct KindInfo *Kind;

// A lookup structure over all of one kind's definitions. It is rebuilt when any of them changes.
typedef struct KindIndex {
    void *(*build)(const struct Definition *const *definitions); // takes an array
    void (*free)(void *index);
} KindIndex;

typedef struct KindInfo {
    const char *name;   // in messages and in the database
    const char *plural; // the section of a file
    const struct Shape *shape;
    Kind types;         // the kind of its types, if it has any; for a type, its own kind
    bool for_admins;    // it reaches the whole game, wherever it is defined
    bool needs_area;    // cannot be game-wide
    bool reads_used;    // its formulas read the attributes of what it refers to
    bool copies_used;   // it makes copies of all that it refers to, rooms included
    bool is_command;    // one's id is typed as a command
    bool is_verb;       // and is conjugated
    bool is_source;     // what one yields is in the world, though nothing leads to it
    bool in_event_text; // a program may get one's key as its `text`
    // Completes a decoded struct with what follows from its fields; may be NULL.
    void (*finish)(void *data, Arena *arena);
    // Whether one of them keeps for itself a variation that it refers to; may be NULL.
    bool (*reserves)(const struct Definition *user, const struct Definition *variation);
    const KindIndex *index;            // or NULL
    const struct Learnable *learnable; // NULL unless one can be taught; see learning.h
    Kind before; // the kind that it is decoded and exported before; by default, the game's rules

    // These are set by kind_install.
    size_t number; // its place in that order
    Kind next;
} KindInfo;

extern KindInfo area_kind, currency_kind, room_type_kind, item_type_kind, mobile_type_kind,
    room_kind, item_kind, mobile_kind, skill_kind, liquid_kind, pool_kind, help_kind, race_kind,
    class_kind, element_kind, word_list_kind, state_kind, social_kind, library_kind, rules_kind;

#define KIND_AREA (&area_kind)
#define KIND_CURRENCY (&currency_kind)
#define KIND_ROOM_TYPE (&room_type_kind)
#define KIND_ITEM_TYPE (&item_type_kind)
#define KIND_MOBILE_TYPE (&mobile_type_kind)
#define KIND_ROOM (&room_kind)
#define KIND_ITEM (&item_kind)
#define KIND_MOBILE (&mobile_kind)
#define KIND_SKILL (&skill_kind)
#define KIND_LIQUID (&liquid_kind)
#define KIND_POOL (&pool_kind)
#define KIND_HELP (&help_kind)
#define KIND_RACE (&race_kind)
#define KIND_CLASS (&class_kind)
#define KIND_ELEMENT (&element_kind)
#define KIND_WORD_LIST (&word_list_kind)
#define KIND_STATE (&state_kind)
#define KIND_SOCIAL (&social_kind)
#define KIND_LIBRARY (&library_kind)
#define KIND_RULES (&rules_kind)

// Loops over the kinds in order; the second leaves out the area, which is first.
#define EACH_KIND(name) for (Kind(name) = KIND_AREA; (name); (name) = (name)->next)
#define EACH_KIND_IN_AREA(name) for (Kind(name) = KIND_AREA->next; (name); (name) = (name)->next)

// Adds a kind, as the program starts.
void kind_install(KindInfo *kind);

bool kind_is_type(Kind kind);

// Returns the kind of that name, or NULL.
Kind kind_named(const char *name);

// Orders two kinds, as strcmp would.
int kind_compare(Kind one, Kind other);
