#include "meanings.h"

#include "base/text.h"

#include <string.h>

bool list_has(const char *list, const char *entry) {
    for (size_t length = 0; *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, "|");
        if (length == strlen(entry) && strncasecmp(list, entry, length) == 0) {
            return true;
        }
    }
    return false;
}

static const struct {
    OldWare ware;
    const char *words;
    const char *type;
} wares[] = {
    {WARE_LIGHT, "light", "light"},
    {WARE_SCROLL, "scroll", "scroll"},
    {WARE_WAND, "wand", "wand"},
    {WARE_STAFF, "staff", "wand"},
    {WARE_WEAPON, "weapon|fire", "weapon"},
    {WARE_TREASURE, "treasure|gem|jewelry|warp_stone", "treasure"},
    {WARE_ARMOUR, "armor", "armor"},
    {WARE_POTION, "potion", "potion"},
    {WARE_CLOTHING, "clothing|worn", "clothing"},
    {WARE_TRASH, "trash|npc_corpse|pc_corpse", "trash"},
    {WARE_CONTAINER, "container", "container"},
    {WARE_NOTE, "note|map", "stationery"},
    {WARE_DRINK, "drink|liq|liquid|drinkcon", "vessel"},
    {WARE_KEY, "key|room_key", "key"},
    {WARE_FOOD, "food", "food"},
    {WARE_MONEY, "money", NULL},
    {WARE_PEN, "pen", "stationery"},
    {WARE_BOAT, "boat", "boat"},
    {WARE_FOUNTAIN, "fountain", "fountain"},
    {WARE_FURNITURE, "furniture", NULL},
    {WARE_PILL, "pill", "food"},
    {WARE_PORTAL, "portal", NULL},
    {WARE_OTHER, "other", NULL},
};

OldWare ware_numbered(int64_t number, Dialect dialect) {
    static const struct {
        int64_t number;
        OldWare in_area_file;
        OldWare in_circle;
    } differing[] = {
        {6, WARE_WEAPON, WARE_FURNITURE},  {12, WARE_FURNITURE, WARE_OTHER},
        {23, WARE_TRASH, WARE_FOUNTAIN},   {24, WARE_TRASH, WARE_UNKNOWN},
        {25, WARE_FOUNTAIN, WARE_UNKNOWN}, {26, WARE_PILL, WARE_UNKNOWN},
        {28, WARE_NOTE, WARE_UNKNOWN},     {29, WARE_PORTAL, WARE_UNKNOWN},
        {30, WARE_TREASURE, WARE_UNKNOWN}, {31, WARE_KEY, WARE_UNKNOWN},
        {32, WARE_TREASURE, WARE_UNKNOWN}, {33, WARE_TREASURE, WARE_UNKNOWN},
    };
    EACH_OF (each, differing, COUNT_OF(differing)) {
        if (each->number == number) {
            return dialect_is_circle(dialect) ? each->in_circle : each->in_area_file;
        }
    }
    EACH_OF (each, wares, number <= WARE_BOAT ? COUNT_OF(wares) : 0) {
        if (each->ware == number) {
            return each->ware;
        }
    }
    return WARE_UNKNOWN;
}

OldWare ware_named(const char *text) {
    Buffer word = {0};
    OldWare ware = WARE_UNKNOWN;
    text_next_word(&text, &word);
    EACH_OF (each, wares, COUNT_OF(wares)) {
        if (list_has(each->words, buffer_text(&word))) {
            ware = each->ware;
        }
    }
    buffer_free(&word);
    return ware;
}

const char *ware_type(OldWare ware) {
    EACH_OF (each, wares, COUNT_OF(wares)) {
        if (each->ware == ware) {
            return each->type;
        }
    }
    return NULL;
}

const char *blow_numbered(int64_t number, Dialect dialect) {
    static const char *const merc[] = {"hit",   "slice", "stab",  "slash", "whip", "claw",
                                       "blast", "pound", "crush", "grep",  "bite", "pierce"};
    static const char *const circle[] = {"hit",    "sting",  "whip",  "slash", "bite",
                                         "pound",  "crush",  "pound", "claw",  "claw",
                                         "thrash", "pierce", "blast", "punch", "stab"};
    const size_t count = dialect_is_circle(dialect) ? COUNT_OF(circle) : COUNT_OF(merc);
    return number < 0 || (size_t)number >= count
               ? "hit"
               : (dialect_is_circle(dialect) ? circle : merc)[number];
}

const char *blow_verbs(const char *word) {
    static const char *const lists[][2] = {
        {"blade", "slice|slash|cleave|chop|whip"},
        {"point", "stab|pierce|sting|thrust|peck|peckb"},
        {"blunt", "pound|crush|smash|beating|charge|thrash|thwack|blast"},
        {"fist", "punch|slap|hit|none"},
        {"bite", "bite|chomp|digestion|acbite"},
        {"claw", "claw|scratch|grep"},
        {"flame", "flame|flbite"},
        {"frost", "chill|frbite"},
        {"spark", "shock|shbite|magic"},
        {"drain", "drain|suction|slime"},
        {"radiance", "divine|wrath"},
    };
    for (size_t i = 0; word && i < COUNT_OF(lists); i++) {
        if (list_has(lists[i][1], word)) {
            return lists[i][0];
        }
    }
    return NULL;
}

const char *liquid_numbered(int64_t number) {
    static const char *const liquids[] = {"water",           "beer",   "wine",      "ale",
                                          "dark ale",        "whisky", "lemonade",  "firebreather",
                                          "local specialty", "slime",  "milk",      "tea",
                                          "coffee",          "blood",  "salt water"};
    return liquids[number >= 0 && (size_t)number < COUNT_OF(liquids) ? number : 0];
}

static const Spell spells[] = {
    {"cure light", 16, 16, "mend", NULL},
    {"cure serious", 61, 0, "mend", NULL},
    {"cure critical", 15, 15, "knit_flesh", NULL},
    {"heal", 28, 28, "make_whole", NULL},
    {"mass healing", 0, 48, "healing_circle", NULL},
    {"cure poison", 43, 43, "cure_poison", NULL},
    {"cure blindness|cure disease|cancellation", 14, 14, "purify", NULL},
    {"remove curse", 35, 35, "purify", NULL},
    {"refresh", 81, 0, "refresh", NULL},
    {"create food", 12, 12, "daily_bread", NULL},
    {"armor", 1, 1, "barkskin", NULL},
    {"stone skin", 66, 0, "barkskin", NULL},
    {"shield", 67, 47, "barkskin", NULL},
    {"protection evil|protection good|protection", 34, 34, "spell_ward", NULL},
    {"sanctuary", 36, 36, "shelter", NULL},
    {"bless", 3, 3, "bless", NULL},
    {"giant strength|frenzy", 39, 39, "ox_strength", NULL},
    {"haste", 0, 0, "haste", NULL},
    {"infravision", 77, 50, "owl_sight", NULL},
    {"identify", 53, 52, "identify", NULL},
    {"identify", 0, 201, "identify", NULL},
    {"word of recall", 42, 42, "teleport", NULL},
    {"calm", 0, 0, "peace", NULL},
    {"sleep", 38, 38, "sleep", "asleep"},
    {"poison|plague", 33, 33, "venom", "poisoned"},
    {"curse", 17, 17, "curse", "cursed"},
    {"weaken", 68, 0, "weaken", "weakened"},
    {"slow", 0, 0, "slow", "slowed"},
    {"blindness", 4, 4, NULL, "blinded"},
    {"magic missile", 32, 32, "force_dart", ""},
    {"burning hands", 5, 5, "fire_bolt", ""},
    {"fireball", 26, 26, "kiln_blast", ""},
    {"flamestrike", 65, 0, "kiln_blast", ""},
    {"fire breath|acid breath|gas breath|frost breath|lightning breath", 0, 0, "dragon_breath", ""},
    {"chill touch", 8, 8, "frost_lance", ""},
    {"shocking grasp", 37, 37, "thunderclap", ""},
    {"lightning bolt|chain lightning", 30, 30, "thunderclap", ""},
    {"call lightning", 6, 6, "thunderclap", ""},
    {"colour spray", 10, 10, "marsh_light", ""},
    {"acid blast", 70, 0, "iron_hail", ""},
    {"earthquake", 23, 23, "rockfall", ""},
    {"energy drain", 25, 25, "life_drain", ""},
    {"harm|cause light|cause serious|cause critical", 27, 27, "life_drain", ""},
    {"dispel evil|ray of truth", 22, 22, "judgement", ""},
};

const Spell *spell_like(const char *name, int64_t number, Dialect dialect) {
    EACH_OF (spell, spells, COUNT_OF(spells)) {
        if (name ? list_has(spell->names, name)
                 : number == (dialect_is_circle(dialect) ? spell->circle : spell->merc)) {
            return spell;
        }
    }
    return NULL;
}
