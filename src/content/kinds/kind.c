#include "content/kind.h"

#include "shapes.h"

static const KindInfo kinds[KIND_COUNT] = {
    [KIND_AREA] = {"area", "areas", .shape = &area_shape},
    [KIND_ROOM_TYPE] = {"room_type", "room_types", .shape = &room_shape, .types = KIND_ROOM_TYPE},
    [KIND_ITEM_TYPE] = {"item_type", "item_types", .shape = &item_shape, .types = KIND_ITEM_TYPE},
    [KIND_MOBILE_TYPE] = {"mobile_type", "mobile_types", .shape = &mobile_shape,
                          .types = KIND_MOBILE_TYPE},
    [KIND_ROOM] = {"room", "rooms", .shape = &room_shape, .types = KIND_ROOM_TYPE,
                   .needs_area = true},
    [KIND_ITEM] = {"item", "items", .shape = &item_shape, .types = KIND_ITEM_TYPE},
    [KIND_MOBILE] = {"mobile", "mobiles", .shape = &mobile_shape, .types = KIND_MOBILE_TYPE},
    [KIND_SKILL] = {"skill", "skills", .shape = &skill_shape},
    [KIND_RECIPE] = {"recipe", "recipes", .shape = &recipe_shape, .needs_area = true},
    [KIND_CURRENCY] = {"currency", "currencies", .shape = &currency_shape, .for_admins = true},
    [KIND_LIQUID] = {"liquid", "liquids", .shape = &liquid_shape},
    [KIND_POOL] = {"pool", "pools", .shape = &pool_shape},
    [KIND_SHOP] = {"shop", "shops", .shape = &shop_shape, .needs_area = true},
    [KIND_HELP] = {"help", "help", .shape = &help_shape},
    [KIND_RACE] = {"race", "races", .shape = &calling_shape, .for_admins = true},
    [KIND_CLASS] = {"class", "classes", .shape = &calling_shape, .for_admins = true},
    [KIND_CATEGORY] = {"category", "categories", .shape = &category_shape},
    [KIND_ELEMENT] = {"element", "elements", .shape = &element_shape},
    [KIND_WORD_LIST] = {"word_list", "word_lists", .shape = &word_list_shape},
    [KIND_STATE] = {"state", "states", .shape = &state_shape},
    [KIND_SOCIAL] = {"social", "socials", .shape = &social_shape},
    [KIND_QUEST] = {"quest", "quests", .shape = &quest_shape},
    [KIND_MOVE] = {"move", "moves", .shape = &move_shape},
    [KIND_SPECIES] = {"species", "species", .shape = &species_shape},
    [KIND_MAP] = {"map", "maps", .shape = &map_shape, .needs_area = true},
    [KIND_THEME] = {"theme", "themes", .shape = &theme_shape},
    [KIND_DUNGEON] = {"dungeon", "dungeons", .shape = &dungeon_shape, .needs_area = true},
    [KIND_CHANNEL] = {"channel", "channels", .shape = &channel_shape, .for_admins = true},
    [KIND_TUTORIAL] = {"tutorial", "tutorials", .shape = &tutorial_shape, .needs_area = true},
    [KIND_RULES] = {"rules", "rules", .shape = &rules_shape, .for_admins = true},
};

const KindInfo *kind_info(Kind kind) {
    return &kinds[kind];
}

bool kind_is_type(Kind kind) {
    return kind != KIND_NONE && kinds[kind].types == kind;
}

Kind kind_named(const char *name) {
    for (Kind kind = KIND_FIRST; kind < KIND_COUNT; kind++) {
        if (strcasecmp(kinds[kind].name, name) == 0) {
            return kind;
        }
    }
    return KIND_NONE;
}
