// What the parts of an object's conversion share.
#pragma once

#include "convert.h"

enum { WEIGHT_MOST = 1000000 };

// One object, and its source so far.
typedef struct Item {
    OldObject *old;
    OldFile *file;
    const int64_t *values;
    bool rom;
    json_t *source;
} Item;

// item_types.c. The first adds to one of an item's `stats`, and the second the fields of its type.
void add_bonus(const Item *item, const char *stat, int64_t amount);
void add_type_fields(const Item *item);

// item_magic.c. Adds the action of a potion, a pill, a scroll, a wand or a staff.
void add_item_magic(const OldObject *object, json_t *source);
