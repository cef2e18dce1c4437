// The kinds of definition.
#pragma once

#include <stdbool.h>

typedef enum Kind {
    KIND_NONE,
    KIND_AREA,
    KIND_CURRENCY, // before whatever has a price
    KIND_ROOM_TYPE,
    KIND_ITEM_TYPE,
    KIND_MOBILE_TYPE,
    KIND_ROOM,
    KIND_ITEM,
    KIND_MOBILE,
    KIND_SKILL,
    KIND_RECIPE, // after the items, whose attributes it reads
    KIND_LIQUID,
    KIND_POOL,
    KIND_SHOP,
    KIND_HELP,
    KIND_RACE,
    KIND_CLASS,
    KIND_CATEGORY,
    KIND_ELEMENT,
    KIND_WORD_LIST,
    KIND_STATE,
    KIND_SOCIAL,
    KIND_QUEST,
    KIND_MOVE,
    KIND_SPECIES,
    KIND_MAP,
    KIND_THEME,
    KIND_DUNGEON,
    KIND_CHANNEL,
    KIND_TUTORIAL,
    KIND_RULES,
    KIND_COUNT,
} Kind;

#define KIND_FIRST KIND_AREA

typedef struct KindInfo {
    const char *name;   // in messages and in the database
    const char *plural; // the section of a file
    const struct Shape *shape;
    Kind types;      // the kind of its types, if it has any; for a type, its own kind
    bool for_admins; // it reaches the whole game, wherever it is defined
    bool needs_area; // cannot be game-wide
} KindInfo;

const KindInfo *kind_info(Kind kind);
bool kind_is_type(Kind kind);

// KIND_NONE when there is none of that name.
Kind kind_named(const char *name);
