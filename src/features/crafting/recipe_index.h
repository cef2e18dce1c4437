// The recipes, arranged so that finding one does not take longer when there are more of them.
//
// What a recipe asks for is a set of items and types. Put in order, that set is a path in a tree
// that all of a craft's recipes share. A search goes down only the branches that the things in hand
// can supply, and so never meets a recipe that needs something else.
#pragma once

#include "content/content.h"

typedef struct RecipeIndex {
    IdTable nodes;      // by parent and step
    IdTable stations;   // by craft and station
    IdTable categories; // a multimap of the recipes that name each
} RecipeIndex;

extern const KindIndex recipe_kind_index;

const RecipeIndex *recipe_index_of(const Content *content);

// Returns an array, for the caller to free, of a craft's recipes in which every ingredient is the
// item or the type of something in the array `items`.
const Definition **recipe_index_find(const RecipeIndex *recipes, const Definition *craft,
                                     const Definition *const *items);

// Whether any recipe of a craft names this item, or a type of it, as a station.
bool recipe_index_has_station(const RecipeIndex *recipes, const Definition *craft,
                              const Definition *item);

// A multimap is an IdTable that has an array of definitions, which it owns, for each definition.
void multimap_add(IdTable *multimap, const Definition *key, const Definition *value);
const Definition *const *multimap_get(const IdTable *multimap, const Definition *key);
void multimap_free(IdTable *multimap);
