// Converting objects to items.
#include "base/text.h"
#include "convert.h"

#include <string.h>

enum { TAKE = 0, WEIGHT_MOST = 1000000, BONUS_MOST = 1000 };

#define AREA_FLAGS                                                                            \
    "glows|hums|dark|lock|evil|invisible|magic|no drop|blessed|not for the good|not for the " \
    "evil|not for the neutral|no remove|-|-|"                                                 \
    "rots at death|seen at death||not metal|no locate|melts when dropped|-|vanishes when "    \
    "sold||fireproof|no uncurse"
#define CIRCLE_FLAGS                                                                            \
    "glows|hums|no rent|no donate|no invisibility|invisible|magic|no drop|blessed|not for the " \
    "good|not for the evil|not for the neutral|"                                                \
    "not for mages|not for clerics|not for thieves|not for warriors|no sell|quest"
#define WEAR_FLAGS "-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|floating"

// One object, and its source so far.
typedef struct Item {
    OldObject *old;
    OldFile *file;
    const int64_t *values;
    bool rom;
    json_t *source;
} Item;

static json_t *slots_of(const OldObject *object) {
    static const char *const slots[][2] = {{NULL},
                                           {"left_finger", "right_finger"},
                                           {"neck"},
                                           {"body"},
                                           {"head"},
                                           {"legs"},
                                           {"feet"},
                                           {"hands"},
                                           {"arms"},
                                           {"shield"},
                                           {"cloak"},
                                           {"waist"},
                                           {"left_wrist", "right_wrist"},
                                           {"wielded"},
                                           {"held"}};
    json_t *worn = object->type == OBJECT_LIGHT ? json_pack("[s]", "light") : json_array();
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        if (object->wear & BIT(i)) {
            json_array_append_new(worn, json_string(slots[i][0]));
            json_array_append_new(worn, json_string(slots[i][1]));
        }
    }
    return worn;
}

static void add_bonus(const Item *item, const char *stat, int64_t amount) {
    json_t *stats = object_in(item->source, "stats");
    amount += json_integer_value(json_object_get(stats, stat));
    json_object_set_new(stats, stat, json_integer(clamp(amount, -BONUS_MOST, BONUS_MOST)));
}

// Less is better for armour and saving throws; and half of the attack is added to a blow.
static void add_applies(const Item *item) {
    static const struct {
        const char *stat;
        int factor;
    } applies[] = {[1] = {"str", 1},
                   [2] = {"dex", 1},
                   [3] = {"int", 1},
                   [4] = {"wis", 1},
                   [5] = {"con", 1},
                   [12] = {"spirit", 1},
                   [13] = {"health", 1},
                   [17] = {"physical_defence", -1},
                   [18] = {"physical_attack", 1},
                   [19] = {"physical_attack", 2},
                   [20] = {"magical_defence", -1},
                   [21] = {"magical_defence", -1},
                   [22] = {"magical_defence", -1},
                   [23] = {"magical_defence", -1},
                   [24] = {"magical_defence", -1}};
    EACH_IN (apply, item->old->applies) {
        const bool known = apply->where >= 0 && (size_t)apply->where < COUNT_OF(applies) &&
                           applies[apply->where].stat;
        if (known) {
            add_bonus(item, applies[apply->where].stat,
                      apply->amount * applies[apply->where].factor);
        } else if (apply->where != 0) {
            lose(item->file, "bonuses to moves, age, charisma and the like");
        }
    }
}

// Returns the effects of the spells in a range of values. Their level is the first value.
static json_t *spells_in(const Item *item, size_t first, size_t end, bool swallowed) {
    json_t *effects = json_array();
    put(item->source, "effectiveness", json_integer(10 + 3 * clamp(item->values[0], 0, 100)));
    for (size_t i = first; i < end; i++) {
        const char *name = item->old->words[i];
        if (name ? !*name || text_equal(name, "reserved") : item->values[i] <= 0) {
            continue;
        }
        const OldSpell *spell = spell_find(name, item->values[i], item->old->record.dialect);
        if (spell && swallowed && spell->swallowed) {
            json_array_append_new(effects, *spell->swallowed
                                               ? json_pack("{ss}", "state", spell->swallowed)
                                               : json_pack("{ss}", "damage", "E/2"));
        } else if (spell && spell->ours) {
            json_array_append_new(effects, json_pack("{ss}", "cast", spell->ours));
        } else if (name) {
            lose(item->file, "the spell '%s' in items", name);
        } else {
            lose_number(item->file, "spells in items that have no like here", item->values[i]);
        }
    }
    if (json_array_size(effects) == 0) {
        json_array_append_new(effects, json_pack("{ss}", "message", "Nothing seems to happen."));
    }
    return effects;
}

static void add_action(const Item *item, const char *verb, json_t *action) {
    json_object_set_new(object_in(item->source, "actions"), verb, action);
}

static void make_wand(const Item *item) {
    json_t *action = json_pack("{so sI}", "effects", spells_in(item, 3, 4, false), "charges",
                               (json_int_t)clamp(item->values[2], 1, BONUS_MOST));
    add_action(item, "zap", action);
    if (item->old->type == OBJECT_STAFF) {
        lose(item->file, "staves' reach: they are zapped, as wands are");
    }
}

static void make_weapon(const Item *item) {
    enum { FLAMING = 0, FROST = 1, POISON = 7 };
    const char *word = item->old->words[3]
                           ? item->old->words[3]
                           : attack_numbered(item->values[3], item->old->record.dialect);
    const Bits flags = item->rom ? (Bits)item->values[4] : 0;
    json_t *attack = json_object();
    put(attack, "damage", dice_formula(item->values[1], item->values[2]));
    put(attack, "verbs", json_string(attack_verbs(word)));
    put(attack, "element",
        json_string(flags & BIT(FLAMING) ? "fire"
                    : flags & BIT(FROST) ? "water"
                                         : ""));
    put(attack, "effects",
        flags & BIT(POISON) ? json_pack("[{sssi}]", "state", "poisoned", "chance", 10) : NULL);
    put(item->source, "attack", attack);
    lose_flags(item->file, "the weapon flag", flags,
               "-|-|vampiric|sharp|vorpal|two-handed|shocking|-");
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
        json_t *lid = json_pack("{ss}", "state",
                                flags & BIT(LOCKED)   ? "locked"
                                : flags & BIT(CLOSED) ? "closed"
                                                      : "open");
        put(lid, "key", refer_to_key(item->file, item->values[2]));
        const bool lockable = json_object_get(lid, "key") || flags & BIT(LOCKED);
        put(lid, "pick", json_integer(lockable && !(flags & BIT(PICKPROOF)) ? PICK : 0));
        put(item->source, "lid", lid);
    }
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
        json_array_append_new(effects, json_pack("{ss}", "state", "poisoned"));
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
    put(item->source, "effectiveness", json_integer(clamp(hours * 4, 1, 100)));
    if (item->values[3] != 0) {
        add_action(item, "eat", json_pack("[{ss}{ss}]", "satiate", "E", "state", "poisoned"));
    }
}

// Coins are no items here, so this one turns into them as it is picked up.
static void make_money(const Item *item) {
    json_t *amount = coins(item->values[0] + (item->rom ? 100 * item->values[1] : 0));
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

static void add_type_fields(const Item *item) {
    enum { ENDLESS_HOURS = 999 };
    const int64_t *values = item->values;
    const size_t spell_end = item->rom ? 5 : 4;
    switch (item->old->type) {
    case OBJECT_LIGHT:
        json_object_set_new(
            item->source, "fuel",
            json_integer(values[2] < 0 || values[2] >= ENDLESS_HOURS ? 0 : MAX(values[2], 1)));
        break;
    case OBJECT_SCROLL:
        add_action(item, "read", spells_in(item, 1, spell_end, false));
        break;
    case OBJECT_POTION:
    case OBJECT_PILL:
        add_action(item, item->old->type == OBJECT_PILL ? "eat" : "drink",
                   spells_in(item, 1, spell_end, true));
        break;
    case OBJECT_WAND:
    case OBJECT_STAFF:
        make_wand(item);
        break;
    case OBJECT_WEAPON:
        make_weapon(item);
        break;
    case OBJECT_ARMOUR:
        add_bonus(item, "physical_defence",
                  item->rom ? (values[0] + values[1] + values[2] + 1) / 3 : values[0]);
        if (item->rom && values[3] != 0) {
            add_bonus(item, "magical_defence", values[3]);
        }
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
        if (item->old->record.dialect != DIALECT_MERC) {
            put(item->source, "seats", json_integer(clamp(values[0], 0, BONUS_MOST)));
        }
        break;
    case OBJECT_PORTAL:
        make_portal(item);
        break;
    case OBJECT_UNKNOWN:
        lose(item->file, "what items of unknown or special types do");
        break;
    default:
        break;
    }
}

// `look` finds an item before its details, so a detail that goes by its name is its description.
static void take_description(const Item *item) {
    const json_t *keywords = json_object_get(item->source, "keywords");
    EACH_IN (extra, item->old->record.extras) {
        json_t *key = prose_key(item->file, extra->name);
        for (size_t i = 0; i < json_array_size(keywords); i++) {
            const char *keyword = json_string_value(json_array_get(keywords, i));
            if (text_has_word(json_string_value(key), keyword) &&
                !json_object_get(item->source, "description")) {
                put(item->source, "description", prose_text(item->file, extra->text));
                break;
            }
        }
        json_decref(key);
    }
}

// Merc works out an object's dice, armour and cost from its holder's level, so they may be 0.
static void fill_from_level(OldObject *old) {
    const int64_t level = clamp(old->holder_level - 2, 1, BONUS_MOST);
    if (old->type == OBJECT_WEAPON && old->values[1] == 0 && old->values[2] == 0) {
        old->values[1] = 1;
        old->values[2] = level + 7;
    }
    if (old->type == OBJECT_ARMOUR && old->values[0] == 0) {
        old->values[0] = level / 4 + 2;
    }
    if (old->cost <= 0) {
        old->cost = 10 * level * level;
    }
}

json_t *convert_object(void *record) {
    OldObject *old = record;
    const bool circle = dialect_is_circle(old->record.dialect);
    if (old->type != OBJECT_NOTE && *old->record.description) {
        lose(old->record.file, "the messages that items give when used");
        old->record.description = "";
    }
    if (old->record.dialect == DIALECT_MERC) {
        fill_from_level(old);
    }
    json_t *source = source_begin(&old->record, "something");
    const Item item = {old, old->record.file, old->values, old->record.dialect == DIALECT_ROM,
                       source};
    take_description(&item);
    put(source, "type", json_string(type_id(old->type)));
    json_object_set_new(source, "weight", json_integer(clamp(old->pounds, 0, WEIGHT_MOST)));
    put(source, "price", old->type == OBJECT_MONEY ? NULL : coins(old->cost));
    put(source, "flags", old->wear & BIT(TAKE) ? NULL : json_pack("[s]", "fixed"));
    // Armour and weapons would inherit a slot, so even an empty list is written.
    if (old->type == OBJECT_ARMOUR || old->type == OBJECT_WEAPON) {
        json_object_set_new(source, "worn", slots_of(old));
    } else {
        put(source, "worn", slots_of(old));
    }
    add_type_fields(&item);
    add_applies(&item);
    lose_flags(item.file, "the item flag", old->flags, circle ? CIRCLE_FLAGS : AREA_FLAGS);
    lose_flags(item.file, "the wear flag", old->wear, WEAR_FLAGS);
    source_finish(&old->record, source);
    return source;
}
