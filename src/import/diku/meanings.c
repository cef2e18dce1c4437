// What the files' numbers and words stand for, and the nearest that the stock game has.
#include "base/text.h"
#include "model.h"

#include <string.h>

const char *list_entry(DikuWorld *diku, const char *list, int64_t place) {
    for (; place > 0 && *list; place--) {
        list = strchrnul(list, '|');
        list += *list != '\0';
    }
    return place < 0 ? "" : arena_copy(&diku->arena, list, strcspn(list, "|"));
}

const char *bit_name(DikuWorld *diku, const char *list, int place) {
    const char *name = list_entry(diku, list, place);
    return *name ? name : diku_printf(diku, "bit %d", place);
}

bool list_has(const char *list, const char *entry) {
    const size_t wanted = strlen(entry);
    for (size_t length = 0; *list; list += length + (list[length] != '\0')) {
        length = (size_t)(strchrnul(list, '|') - list);
        if (length == wanted && strncasecmp(list, entry, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *list_lookup(const char *const (*rows)[2], size_t count, const char *entry) {
    for (size_t i = 0; i < count; i++) {
        if (list_has(rows[i][0], entry)) {
            return rows[i][1];
        }
    }
    return NULL;
}

static const struct {
    const char *words;
    const char *id;
} types[OBJECT_UNKNOWN + 1] = {
    [OBJECT_LIGHT] = {"light", "light"},
    [OBJECT_SCROLL] = {"scroll", "scroll"},
    [OBJECT_WAND] = {"wand", "wand"},
    [OBJECT_STAFF] = {"staff", "wand"},
    [OBJECT_WEAPON] = {"weapon|fire_weapon|missileweapon", "weapon"},
    [OBJECT_TREASURE] = {"treasure|gem|jewelry|warp_stone", "treasure"},
    [OBJECT_ARMOUR] = {"armor", "armor"},
    [OBJECT_POTION] = {"potion", "potion"},
    [OBJECT_CLOTHING] = {"clothing|worn|_worn", "clothing"},
    [OBJECT_TRASH] = {"trash|npc_corpse|pc_corpse|corpse|corpse_pc|scraps|bloodstain", "trash"},
    [OBJECT_CONTAINER] = {"container|quiver|keyring", "container"},
    [OBJECT_NOTE] = {"note|map|paper|book", "stationery"},
    [OBJECT_DRINK] = {"drink|liq|liquid|drinkcon", "vessel"},
    [OBJECT_KEY] = {"key|room_key", "key"},
    [OBJECT_FOOD] = {"food|cook", "food"},
    [OBJECT_MONEY] = {"money", NULL},
    [OBJECT_PEN] = {"pen", "stationery"},
    [OBJECT_BOAT] = {"boat", "boat"},
    [OBJECT_FOUNTAIN] = {"fountain", "fountain"},
    [OBJECT_FURNITURE] = {"furniture", NULL},
    [OBJECT_PILL] = {"pill", "food"},
    [OBJECT_PORTAL] = {"portal", NULL},
    [OBJECT_OTHER] = {"other|none|switch|lever|pullchain|button", NULL},
};

ObjectType type_numbered(int64_t number, Dialect dialect) {
    static const struct {
        int64_t number;
        ObjectType in_area_file;
        ObjectType in_circle;
    } differing[] = {
        {6, OBJECT_WEAPON, OBJECT_FURNITURE},  {12, OBJECT_FURNITURE, OBJECT_OTHER},
        {23, OBJECT_TRASH, OBJECT_FOUNTAIN},   {24, OBJECT_TRASH, OBJECT_UNKNOWN},
        {25, OBJECT_FOUNTAIN, OBJECT_UNKNOWN}, {26, OBJECT_PILL, OBJECT_UNKNOWN},
        {28, OBJECT_NOTE, OBJECT_UNKNOWN},     {29, OBJECT_PORTAL, OBJECT_UNKNOWN},
        {30, OBJECT_TREASURE, OBJECT_UNKNOWN}, {31, OBJECT_KEY, OBJECT_UNKNOWN},
        {32, OBJECT_TREASURE, OBJECT_UNKNOWN}, {33, OBJECT_TREASURE, OBJECT_UNKNOWN},
    };
    enum { SMAUGS_OWN = 27, SMAUG_PORTAL = 46 };
    if (dialect == DIALECT_SMAUG && number >= SMAUGS_OWN) {
        return number == SMAUG_PORTAL ? OBJECT_PORTAL : OBJECT_UNKNOWN;
    }
    EACH_OF (each, differing, COUNT_OF(differing)) {
        if (each->number == number) {
            return dialect_is_circle(dialect) ? each->in_circle : each->in_area_file;
        }
    }
    const bool known = number >= 0 && number <= OBJECT_BOAT && types[number].words;
    return known ? (ObjectType)number : OBJECT_UNKNOWN;
}

ObjectType type_named(const char *text) {
    Buffer word = {0};
    text += text_starts_with(text, "ITEM_TYPE_") ? strlen("ITEM_TYPE_") : 0;
    text_next_word(&text, &word);
    ObjectType type = 0;
    while (type < OBJECT_UNKNOWN &&
           !(types[type].words && list_has(types[type].words, buffer_text(&word)))) {
        type++;
    }
    buffer_free(&word);
    return type;
}

const char *type_id(ObjectType type) {
    return types[type].id;
}

const char *sector_numbered(int64_t number, Dialect dialect) {
    static const char *const sectors[] = {
        "inside",       "city",       "field", "forest", "hills",   "mountain",   "water_swim",
        "water_noswim", "underwater", "air",   "desert", "unknown", "oceanfloor", "underground"};
    enum { UNDERWATER = 8, AIR = 9 };
    if (dialect_is_circle(dialect) && (number == UNDERWATER || number == AIR)) {
        return sectors[UNDERWATER + AIR - number];
    }
    // ROM has no use for that number, and areas take it for shallow water.
    if (number == UNDERWATER && dialect != DIALECT_SMAUG) {
        return "water_swim";
    }
    const int64_t count = dialect == DIALECT_SMAUG ? (int64_t)COUNT_OF(sectors) : AIR + 2;
    return number >= 0 && number < count ? sectors[number] : "unknown";
}

const char *attack_numbered(int64_t number, Dialect dialect) {
    static const char *const merc[] = {
        "hit",   "slice",  "stab",   "slash",   "whip",    "claw",      "blast",  "pound", "crush",
        "grep",  "bite",   "pierce", "suction", "beating", "digestion", "charge", "slap",  "punch",
        "wrath", "magic",  "divine", "cleave",  "scratch", "peck",      "peckb",  "chop",  "sting",
        "smash", "shbite", "flbite", "frbite",  "acbite",  "chomp"};
    static const char *const circle[] = {"hit",    "sting",  "whip",  "slash", "bite",
                                         "pound",  "crush",  "pound", "claw",  "claw",
                                         "thrash", "pierce", "blast", "punch", "stab"};
    const size_t count = dialect_is_circle(dialect) ? COUNT_OF(circle) : COUNT_OF(merc);
    const char *const *words = dialect_is_circle(dialect) ? circle : merc;
    return words[number >= 0 && (size_t)number < count ? number : 0];
}

const char *attack_element(const char *word) {
    static const char *const lists[][2] = {
        {"slice|slash|whip|claw|grep|cleave|chop", "slash"},
        {"stab|bite|pierce|scratch|peck|sting|chomp|thrust", "pierce"},
        {"digestion|acbite|slime", "acid"},
        {"wrath|magic", "energy"},
        {"divine", "holy"},
        {"shbite|shock", "lightning"},
        {"flbite|flame", "fire"},
        {"frbite|chill", "cold"},
        {"drain", "negative"},
    };
    const char *element = list_lookup(lists, COUNT_OF(lists), word);
    return element ? element : "bash";
}

const char *attack_verbs(const char *word) {
    static const char *const lists[][2] = {
        {"slice|slash|cleave|chop|whip", "blade"},
        {"stab|pierce|sting|thrust|peck|peckb", "point"},
        {"pound|crush|smash|beating|charge|thrash|thwack|blast", "blunt"},
        {"punch|slap|hit|none", "fist"},
        {"bite|chomp|digestion|acbite", "bite"},
        {"claw|scratch|grep", "claw"},
        {"flame|flbite", "flame"},
        {"chill|frbite", "frost"},
        {"shock|shbite|magic", "spark"},
        {"drain|suction|slime", "drain"},
        {"divine|wrath", "radiance"},
    };
    return list_lookup(lists, COUNT_OF(lists), word);
}

const char *liquid_numbered(int64_t number) {
    static const char *const liquids[] = {"water",           "beer",   "wine",      "ale",
                                          "dark ale",        "whisky", "lemonade",  "firebreather",
                                          "local specialty", "slime",  "milk",      "tea",
                                          "coffee",          "blood",  "salt water"};
    return liquids[number >= 0 && (size_t)number < COUNT_OF(liquids) ? number : 0];
}

Direction direction_numbered(int64_t number, Dialect dialect) {
    static const char *const orders[2][10] = {
        {"n", "e", "s", "w", "u", "d", "ne", "nw", "se", "sw"},
        {"n", "e", "s", "w", "u", "d", "nw", "ne", "se", "sw"}};
    return number >= 0 && (size_t)number < COUNT_OF(*orders)
               ? direction_named(orders[dialect_is_circle(dialect)][number])
               : DIRECTION_NONE;
}
