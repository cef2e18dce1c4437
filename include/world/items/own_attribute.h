// The attributes in which one item differs from its definition.
#pragma once

#include "content/kinds/variation.h"
#include "world/entity.h"

// Gives a mutable item a value of its own, from what someone typed. An id is read in `area`.
bool own_attribute_set(World *world, Entity *item, const Definition *area, const char *name,
                       const char *typed, Error *error);

// Gives a new item what a spawn, a ware or a product says of it.
void own_attributes_vary(World *world, Entity *item, const Definition *area,
                         const Variation *variation);

// Each returns the value that any entity has for an attribute of its definition's.
const char *own_attribute_text(const Entity *entity, const Attribute *attribute);
const Definition *own_attribute_reference(const Entity *entity, const Attribute *attribute);

// Orders two items by their own references.
int own_references_compare(const Entity *one, const Entity *other);
