#include "content/kinds/collection.h"

#include "content/kinds/shapes.h"

#include <string.h>

#define X(name, word) word,
const char *const collection_names[COLLECTION_COUNT + 1] = {COLLECTIONS(X)};
#undef X

static const Field limits_fields[] = {
    {MEMBER(Limits, count), VALUE_FORMULA, .rules = FIELD_NO_DICE, .help = "The most items."},
    {MEMBER(Limits, weight), VALUE_FORMULA, .rules = FIELD_NO_DICE,
     .help = "The most weight, with what is inside the items."},
    {MEMBER(Limits, types), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_ITEM_TYPE,
     .help = "If there are any, it takes only items of these types, and no money."},
    {MEMBER(Limits, slots), VALUE_WORD, FIELD_LIST,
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
    return limits->types.count == 0 || definition_is_any(item, limits->types);
}
