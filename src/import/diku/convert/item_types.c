// What an object's values mean, for each type of object.
#include "items.h"

#include <inttypes.h>
#include <string.h>

enum { BONUS_MOST = 10000, COMFORT_MOST = 10000 };

void add_bonus(const Item *item, const char *stat, int64_t amount) {
    json_t *stats = object_in(item->source, "stats");
    amount += json_integer_value(json_object_get(stats, stat));
    json_object_set_new(stats, stat, json_integer(clamp(amount, -BONUS_MOST, BONUS_MOST)));
}

static void add_action(const Item *item, const char *verb, json_t *action) {
    json_object_set_new(object_in(item->source, "actions"), verb, action);
}

// Merc's two values are the least and the most, and so in effect are SMAUG's.
static json_t *weapon_damage(const Item *item) {
    const Dialect dialect = item->old->record.dialect;
    const int64_t least = clamp(item->values[1], 1, BONUS_MOST);
    if (dialect_goes_by_level(dialect)) {
        return json_sprintf("random(%" PRId64 ", %" PRId64 ")", least,
                            clamp(item->values[2], least, WEIGHT_MOST));
    }
    json_t *dice = dice_formula(item->values[1], item->values[2]);
    return dice ? dice : json_string("0");
}

static void make_weapon(const Item *item) {
    static const char *const brands[][2] = {{"flaming", "fire"},
                                            {"frost", "cold"},
                                            {"shocking", "lightning"},
                                            {"vampiric", "negative"}};
    Record *record = &item->old->record;
    DikuWorld *diku = item->file->diku;
    const char *word = item->old->words[3] ? item->old->words[3]
                                           : attack_numbered(item->values[3], record->dialect);

    const Definition *poison = state_like(diku, "poison");
    json_t *attack = json_pack("{so}", "damage", weapon_damage(item));
    add_attack_type(record, word, attack);
    flags_add_bits(record, RECORD_OBJECT, FLAGS_WEAPON, item->rom ? (Bits)item->values[4] : 0);
    for (size_t i = 0; i < COUNT_OF(brands); i++) {
        const Definition *brand = element_like(diku, brands[i][1]);
        if (brand && flag_take(record, FLAGS_WEAPON, brands[i][0])) {
            json_array_append_new(
                list_in(attack, "effects"),
                json_pack("{so ss}", "damage",
                          json_sprintf("1d%" PRId64, clamp(item->old->level / 5 + 1, 1, 100)),
                          "element", brand->id));
        }
    }
    if (poison && flag_take(record, FLAGS_WEAPON, "poison")) {
        json_array_append_new(list_in(attack, "effects"),
                              json_pack("{ss ss}", "state", poison->id, "save", "negates"));
    }
    put(item->source, "attack", attack);
    if (flag_take(record, FLAGS_WEAPON, "twohands")) {
        source_add_word(item->source, "covers", "shield");
    }
    if (!has_family_rules(item->file)) {
        add_bonus(item, "physical_attack", 0); // or it would inherit one
    }
}

// The old servers count armour for more on some parts of the body.
static void make_armour(const Item *item) {
    const Record *record = &item->old->record;
    const int64_t *values = item->values;
    int64_t factor = 1;
    if (has_family_rules(item->file) && flag_has(record, FLAGS_WEAR, "body")) {
        factor = 3;
    } else if (has_family_rules(item->file) &&
               flag_has(record, FLAGS_WEAR,
                        dialect_is_circle(record->dialect) ? "head|legs" : "head|legs|about")) {
        factor = 2;
    }
    add_bonus(item, "physical_defence",
              item->rom ? (factor * (values[0] + values[1] + values[2]) + 1) / 3
                        : factor * values[0]);
    if (item->rom && values[3] != 0 && !has_family_rules(item->file)) {
        add_bonus(item, "magical_defence", values[3]);
    }
}

static void make_container(const Item *item) {
    enum { CLOSEABLE = 0, PICKPROOF = 1, CLOSED = 2, LOCKED = 3, MOST_ITEMS = 200 };
    const Bits flags = (Bits)item->values[1];
    if (item->values[0] > 0) {
        put(item->source, "collections",
            json_pack("{s{si sI}}", "contents", "count", MOST_ITEMS, "weight",
                      (json_int_t)MIN(item->values[0], WEIGHT_MOST)));
    }
    if (flags & (BIT(CLOSEABLE) | BIT(CLOSED) | BIT(LOCKED))) {
        const char *unlocked = flags & BIT(CLOSED) ? "closed" : "open";
        json_t *lid = json_pack("{ss}", "state", flags & BIT(LOCKED) ? "locked" : unlocked);
        put(lid, "key", refer_to_key(item->file, item->values[2]));
        const bool lockable = json_object_get(lid, "key") || flags & BIT(LOCKED);
        put(lid, "pick", lockable && !(flags & BIT(PICKPROOF)) ? pick_of(item->file) : NULL);
        put(item->source, "lid", lid);
    }
}

static json_t *poisoning(const Item *item) {
    const Definition *poison = state_like(item->file->diku, "poison");
    return poison ? json_pack("{ss}", "state", poison->id) : NULL;
}

// Returns the id of a vessel's liquid. Any but plain water is defined in the area.
static const char *liquid_of(const Item *item) {
    const char *given = item->old->words[2];
    const char *word = given && *given ? given : liquid_numbered(item->values[2]);
    const char *id = prose_id(item->file, word, "water");
    const bool water = strcmp(id, "water") == 0;
    const bool poisoned = item->values[3] != 0;
    if (water && !poisoned) {
        return id;
    }
    json_t *effects = json_pack("[{ss}]", "quench", "E");
    if (poisoned) {
        id = diku_printf(item->file->diku, "%s_poisoned", id);
        json_array_append_new(effects, poisoning(item));
    }
    json_t *name = prose_line(item->file, water ? "water" : word);
    zone_put(item->file->zone, "liquids", id,
             json_pack("{so so}", "name", name, "effects", effects));
    return id;
}

static void make_vessel(const Item *item) {
    const int64_t mouthful = item->rom ? 12 : 4;
    json_t *vessel = json_object();
    if (item->old->type == OBJECT_DRINK) {
        put(vessel, "capacity",
            json_integer(clamp((item->values[0] + mouthful - 1) / mouthful, 1, WEIGHT_MOST)));
        put(item->source, "effectiveness", json_integer(25));
    }
    if (item->old->type == OBJECT_FOUNTAIN || item->values[1] != 0) {
        put(vessel, "liquid", json_string(liquid_of(item)));
    }
    put(item->source, "vessel", vessel);
}

static void make_food(const Item *item) {
    const int64_t hours = item->rom ? MAX(item->values[0], item->values[1]) : item->values[0];
    const int64_t full =
        has_family_rules(item->file) && !dialect_is_circle(item->old->record.dialect) ? 48 : 24;
    put(item->source, "effectiveness", json_integer(clamp(hours * 100 / full, 1, 100)));
    if (item->values[3] != 0) {
        add_action(item, "eat", json_pack("[{ss}o*]", "satiate", "E", poisoning(item)));
    }
}

// Coins are no items here, so this one turns into them as it is picked up.
static void make_money(const Item *item) {
    json_t *amount =
        coins(item->file->diku, item->values[0] + (item->rom ? 100 * item->values[1] : 0));
    if (amount) {
        put(item->source, "programs",
            json_pack("{so}", "get",
                      json_sprintf("if self:destroy() then actor:apply('money', '%s') end",
                                   json_string_value(amount))));
    }
    json_decref(amount);
}

static void make_portal(const Item *item) {
    if (item->values[3] <= 0) {
        return;
    }
    json_t *to =
        refer(item->file, RECORD_ROOM, item->values[3], "portals to rooms outside the import");
    if (to) {
        add_action(item, "enter",
                   json_pack("{s[{so}] sb}", "effects", "teleport", to, "carried", false));
    }
}

static void make_furniture(const Item *item) {
    const Dialect dialect = item->old->record.dialect;
    if (dialect_goes_by_level(dialect)) {
        return;
    }
    put(item->source, "seats", json_integer(clamp(item->values[0], 0, 1000)));
    if (item->rom && item->values[0] > 0 && item->values[3] != 100) {
        put(item->source, "comfort", json_integer(clamp(item->values[3], 0, COMFORT_MOST)));
    }
}

void add_type_fields(const Item *item) {
    enum { ENDLESS_HOURS = 999 };
    const int64_t *values = item->values;
    switch (item->old->type) {
    case OBJECT_LIGHT:
        json_object_set_new(
            item->source, "fuel",
            json_integer(values[2] < 0 || values[2] >= ENDLESS_HOURS ? 0 : MAX(values[2], 1)));
        break;
    case OBJECT_SCROLL:
    case OBJECT_POTION:
    case OBJECT_PILL:
    case OBJECT_WAND:
    case OBJECT_STAFF:
        add_item_magic(item->old, item->source);
        break;
    case OBJECT_WEAPON:
        make_weapon(item);
        break;
    case OBJECT_ARMOUR:
        make_armour(item);
        break;
    case OBJECT_CONTAINER:
        make_container(item);
        break;
    case OBJECT_DRINK:
    case OBJECT_FOUNTAIN:
        make_vessel(item);
        break;
    case OBJECT_FOOD:
        make_food(item);
        break;
    case OBJECT_MONEY:
        make_money(item);
        break;
    case OBJECT_FURNITURE:
        make_furniture(item);
        break;
    case OBJECT_PORTAL:
        make_portal(item);
        break;
    case OBJECT_UNKNOWN:
        lose_number(item->file, "what items of unknown or special types do",
                    item->old->record.vnum);
        break;
    default:
        break;
    }
}
