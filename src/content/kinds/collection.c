#include "content/kinds/collection.h"

#include "base/text.h"

#include "content/kinds/shapes.h"

#include <string.h>

#define X(name, word) word,
const char *const collection_names[COLLECTION_COUNT + 1] = {COLLECTIONS(X)};
#undef X

static const Field kind_limit_fields[] = {
    {"item", offsetof(KindLimit, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "This item, with those that extend it."},
    {"type", offsetof(KindLimit, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM_TYPE, .help = "All the items of this type."},
    {MEMBER(KindLimit, count), VALUE_INTEGER, .most = MILLION, .initial = 1,
     .help = "The most of them."},
};

static const Shape kind_limit_shape = {SHAPE("kind_limit", KindLimit, kind_limit_fields),
                                       .which_offset = offsetof(KindLimit, which)};

static const Field limits_fields[] = {
    {MEMBER(Limits, count), VALUE_FORMULA, .rules = FIELD_NO_DICE, .help = "The most items."},
    {MEMBER(Limits, weight), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .help = "The most weight, with what is inside the items."},
    {MEMBER(Limits, types), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "If there are any, it takes only items of these types, and no money."},
    {MEMBER(Limits, refuses), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "It takes no item of these types."},
    {MEMBER(Limits, each), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .help = "The most of any one item."},
    {MEMBER(Limits, most), VALUE_RECORD, FIELD_LIST, .shape = &kind_limit_shape,
     .help = "The most of particular items and types."},
    {MEMBER(Limits, slots), VALUE_WORD, FIELD_LIST, .rules = FIELD_SHOWN,
     .help = "If there are any, each item has one of these places to itself."},
    {MEMBER(Limits, maximums), VALUE_MONEY,
     .help = "The most of each currency named, in place of the currency's own maximum."},
};

const Shape limits_shape = {SHAPE("limits", Limits, limits_fields), .shorthand = true};

const Limits *collections_find(const Collections *collections, Collection collection) {
    EACH (limits, *collections) {
        if (strcmp(limits->key, collection_names[collection]) == 0) {
            return limits;
        }
    }
    return NULL;
}

bool limits_admit(const Limits *limits, const Definition *item) {
    return (limits->types.count == 0 || definition_is_any(item, limits->types)) &&
           !definition_is_any(item, limits->refuses);
}

bool limits_are_compartment(const Limits *limits) {
    const int collection = text_index(collection_names, limits->key);
    return collection < COLLECTION_CONTENTS || collection > COLLECTION_AMMUNITION;
}

const Limits *collections_compartment(const Collections *collections, const char *name) {
    EACH (limits, *collections) {
        if (strcmp(limits->key, name) == 0 && limits_are_compartment(limits)) {
            return limits;
        }
    }
    return NULL;
}
