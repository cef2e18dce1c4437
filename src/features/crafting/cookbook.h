// The recipes, arranged so that finding one does not take longer when there are more of them.
//
// What a recipe asks for is a set of items and types. Put in order, that set is a path in a tree
// that all of a craft's recipes share. A search goes down only the branches that the things in hand
// can supply, and so never meets a recipe that needs something else.
#pragma once

#include "content/content.h"

typedef struct Cookbook {
    IdTable nodes;      // by parent and step
    IdTable stations;   // by craft and station
    IdTable categories; // of arrays of recipes, by the category's address
} Cookbook;

extern const KindIndex cookbook_index;

const Cookbook *cookbook_of(const Content *content);

// An array, for the caller to free, of a craft's recipes in which every ingredient is the item or
// the type of something in the array `items`.
const Definition **cookbook_find(const Cookbook *cookbook, const Definition *craft,
                                 const Definition *const *items);

// Whether any recipe of a craft names this item, or a type of it, as a station.
bool cookbook_has_station(const Cookbook *cookbook, const Definition *craft,
                          const Definition *item);

// An array of the recipes that name a category.
const Definition *const *cookbook_in_category(const Cookbook *cookbook, const Definition *category);
