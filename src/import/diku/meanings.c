// What the files' numbers and words stand for, and the nearest that the stock game has.
#include "base/text.h"
#include "model.h"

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
    const char *words;
    const char *id;
} types[OBJECT_UNKNOWN + 1] = {
    [OBJECT_LIGHT] = {"light", "light"},
    [OBJECT_SCROLL] = {"scroll", "scroll"},
    [OBJECT_WAND] = {"wand", "wand"},
    [OBJECT_STAFF] = {"staff", "wand"},
    [OBJECT_WEAPON] = {"weapon|fire", "weapon"},
    [OBJECT_TREASURE] = {"treasure|gem|jewelry|warp_stone", "treasure"},
    [OBJECT_ARMOUR] = {"armor", "armor"},
    [OBJECT_POTION] = {"potion", "potion"},
    [OBJECT_CLOTHING] = {"clothing|worn", "clothing"},
    [OBJECT_TRASH] = {"trash|npc_corpse|pc_corpse", "trash"},
    [OBJECT_CONTAINER] = {"container", "container"},
    [OBJECT_NOTE] = {"note|map", "stationery"},
    [OBJECT_DRINK] = {"drink|liq|liquid|drinkcon", "vessel"},
    [OBJECT_KEY] = {"key|room_key", "key"},
    [OBJECT_FOOD] = {"food", "food"},
    [OBJECT_MONEY] = {"money", NULL},
    [OBJECT_PEN] = {"pen", "stationery"},
    [OBJECT_BOAT] = {"boat", "boat"},
    [OBJECT_FOUNTAIN] = {"fountain", "fountain"},
    [OBJECT_FURNITURE] = {"furniture", NULL},
    [OBJECT_PILL] = {"pill", "food"},
    [OBJECT_PORTAL] = {"portal", NULL},
    [OBJECT_OTHER] = {"other", NULL},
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

const char *attack_numbered(int64_t number, Dialect dialect) {
    static const char *const merc[] = {"hit",   "slice", "stab",  "slash", "whip", "claw",
                                       "blast", "pound", "crush", "grep",  "bite", "pierce"};
    static const char *const circle[] = {"hit",    "sting",  "whip",  "slash", "bite",
                                         "pound",  "crush",  "pound", "claw",  "claw",
                                         "thrash", "pierce", "blast", "punch", "stab"};
    const size_t count = dialect_is_circle(dialect) ? COUNT_OF(circle) : COUNT_OF(merc);
    const char *const *words = dialect_is_circle(dialect) ? circle : merc;
    return words[number >= 0 && (size_t)number < count ? number : 0];
}

const char *attack_verbs(const char *word) {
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

static const OldSpell spells[] = {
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

const OldSpell *spell_find(const char *name, int64_t number, Dialect dialect) {
    EACH_OF (spell, spells, COUNT_OF(spells)) {
        if (name ? list_has(spell->names, name)
                 : number == (dialect_is_circle(dialect) ? spell->circle : spell->merc)) {
            return spell;
        }
    }
    return NULL;
}
