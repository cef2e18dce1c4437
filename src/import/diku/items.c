#include "base/text.h"
#include "convert.h"
#include "meanings.h"

#include <string.h>
#include <sys/param.h>

enum { TAKE = 0, WEIGHT_MOST = 1000000, BONUS_MOST = 1000, PICK = 20 };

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
    Making *making;
    OldObject *old;
    Origin *origin;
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
    json_t *worn = json_array();
    json_array_append_new(worn, object->ware == WARE_LIGHT ? json_string("light") : NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(slots); i++) {
        json_array_append_new(worn,
                              object->wear & BIT(i / 2) ? json_string(slots[i / 2][i % 2]) : NULL);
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
            lose(item->origin, "bonuses to moves, age, charisma and the like");
        }
    }
}

// The spells in some of the values, at the level in the first.
static json_t *spells_in(const Item *item, size_t first, size_t end, bool swallowed) {
    json_t *effects = json_array();
    put(item->source, "effectiveness", json_integer(10 + 3 * clamp(item->values[0], 0, 100)));
    for (size_t i = first; i < end; i++) {
        const char *name = item->old->words[i];
        if (name ? !*name || text_equal(name, "reserved") : item->values[i] <= 0) {
            continue;
        }
        const Spell *spell = spell_like(name, item->values[i], item->old->record.dialect);
        if (spell && swallowed && spell->drunk) {
            json_array_append_new(effects, *spell->drunk ? json_pack("{ss}", "state", spell->drunk)
                                                         : json_pack("{ss}", "damage", "E/2"));
        } else if (spell && spell->ours) {
            json_array_append_new(effects, json_pack("{ss}", "cast", spell->ours));
        } else {
            if (name) {
                lose(item->origin, "the spell '%s' in items", name);
            } else {
                lose_number(item->origin, "spells in items that have no like here",
                            item->values[i]);
            }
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
    if (item->old->ware == WARE_STAFF) {
        lose(item->origin, "staves' reach: they are zapped, as wands are");
    }
}

static void make_weapon(const Item *item) {
    enum { FLAMING = 0, FROST = 1, POISON = 7 };
    const char *blow = item->old->words[3]
                           ? item->old->words[3]
                           : blow_numbered(item->values[3], item->old->record.dialect);
    const Bits flags = item->rom ? (Bits)item->values[4] : 0;
    json_t *attack = json_object();
    put(attack, "damage", dice_formula(item->values[1], item->values[2]));
    put(attack, "verbs", json_string(blow_verbs(blow)));
    put(attack, "element",
        json_string(flags & BIT(FLAMING) ? "fire"
                    : flags & BIT(FROST) ? "water"
                                         : ""));
    put(attack, "effects",
        flags & BIT(POISON) ? json_pack("[{sssi}]", "state", "poisoned", "chance", 10) : NULL);
    put(item->source, "attack", attack);
    lose_flags(item->origin, "the weapon flag", flags,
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
        put(lid, "key",
            item->values[2] > 0 ? making_refer(item->making, item->origin, SORT_OBJECT,
                                               item->values[2], "keys that are outside the import")
                                : NULL);
        put(lid, "pick",
            json_integer((json_object_get(lid, "key") || flags & BIT(LOCKED)) &&
                                 !(flags & BIT(PICKPROOF))
                             ? PICK
                             : 0));
        put(item->source, "lid", lid);
    }
}

// Any but water is defined in the area.
static json_t *liquid_of(const Item *item) {
    const char *word = item->old->words[2] && *item->old->words[2]
                           ? item->old->words[2]
                           : liquid_numbered(item->values[2]);
    const bool poisoned = item->values[3] != 0;
    Buffer id = {0};
    id_of(word, &id);
    buffer_add(&id, id.length == 0 ? "water" : "");
    json_t *name = id.length > 0 && strcmp(id.bytes, "water") == 0 ? json_string("water")
                                                                   : prose_line(item->origin, word);
    buffer_add(&id, poisoned ? "_poisoned" : "");
    if (strcmp(id.bytes, "water") != 0) {
        json_t *effects = json_pack("[{ss}]", "quench", "E");
        json_array_append_new(effects, poisoned ? json_pack("{ss}", "state", "poisoned") : NULL);
        making_put(item->making, "liquids", id.bytes,
                   json_pack("{sO so}", "name", name, "effects", effects));
    }
    json_t *reference = json_string(id.bytes);
    json_decref(name);
    buffer_free(&id);
    return reference;
}

static void make_vessel(const Item *item) {
    const int64_t mouthful = item->rom ? 12 : 4;
    json_t *vessel = json_object();
    if (item->old->ware == WARE_DRINK) {
        put(vessel, "capacity",
            json_integer(clamp((item->values[0] + mouthful - 1) / mouthful, 1, WEIGHT_MOST)));
        put(item->source, "effectiveness", json_integer(25));
    }
    put(vessel, "liquid",
        item->old->ware == WARE_FOUNTAIN || item->values[1] != 0 ? liquid_of(item) : NULL);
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
    json_t *to = item->values[3] > 0
                     ? making_refer(item->making, item->origin, SORT_ROOM, item->values[3],
                                    "portals to rooms outside the import")
                     : NULL;
    if (to) {
        add_action(item, "enter",
                   json_pack("{s[{so}] sb}", "effects", "teleport", to, "carried", false));
    }
}

static void add_workings(const Item *item) {
    enum { ENDLESS_HOURS = 999 };
    const int64_t *values = item->values;
    const size_t spell_end = item->rom ? 5 : 4;
    switch (item->old->ware) {
    case WARE_LIGHT:
        json_object_set_new(
            item->source, "fuel",
            json_integer(values[2] < 0 || values[2] >= ENDLESS_HOURS ? 0 : MAX(values[2], 1)));
        break;
    case WARE_SCROLL:
        add_action(item, "read", spells_in(item, 1, spell_end, false));
        break;
    case WARE_POTION:
    case WARE_PILL:
        add_action(item, item->old->ware == WARE_PILL ? "eat" : "drink",
                   spells_in(item, 1, spell_end, true));
        break;
    case WARE_WAND:
    case WARE_STAFF:
        make_wand(item);
        break;
    case WARE_WEAPON:
        make_weapon(item);
        break;
    case WARE_ARMOUR:
        add_bonus(item, "physical_defence",
                  item->rom ? (values[0] + values[1] + values[2] + 1) / 3 : values[0]);
        if (item->rom && values[3] != 0) {
            add_bonus(item, "magical_defence", values[3]);
        }
        break;
    case WARE_CONTAINER:
        make_container(item);
        break;
    case WARE_DRINK:
    case WARE_FOUNTAIN:
        make_vessel(item);
        break;
    case WARE_FOOD:
        make_food(item);
        break;
    case WARE_MONEY:
        make_money(item);
        break;
    case WARE_FURNITURE:
        put(item->source, "seats",
            json_integer(
                item->old->record.dialect == DIALECT_MERC ? 0 : clamp(values[0], 0, BONUS_MOST)));
        break;
    case WARE_PORTAL:
        make_portal(item);
        break;
    case WARE_UNKNOWN:
        lose(item->origin, "what items of unknown or special types do");
        break;
    default:
        break;
    }
}

// `look` finds an item before its details, so a detail that goes by its name is its description.
static void take_description(const Item *item) {
    Record *record = &item->old->record;
    const json_t *keywords = json_object_get(item->source, "keywords");
    for (size_t i = 0; i < arrlenu(record->extras); i++) {
        json_t *key = prose_key(item->origin, record->extras[i].name);
        bool named = false;
        for (size_t j = 0; j < json_array_size(keywords); j++) {
            named = named || text_has_word(json_string_value(key),
                                           json_string_value(json_array_get(keywords, j)));
        }
        json_decref(key);
        if (named && !json_object_get(item->source, "description")) {
            put(item->source, "description", prose_text(item->origin, record->extras[i].text));
        }
    }
}

// Merc's files may leave these at 0, as it works them out from the level of whoever has the thing.
static void fill_from_level(OldObject *old) {
    const int64_t level = clamp(old->bearer_level - 2, 1, BONUS_MOST);
    if (old->ware == WARE_WEAPON && old->values[1] == 0 && old->values[2] == 0) {
        old->values[1] = 1;
        old->values[2] = level + 7;
    }
    if (old->ware == WARE_ARMOUR && old->values[0] == 0) {
        old->values[0] = level / 4 + 2;
    }
    if (old->cost <= 0) {
        old->cost = 10 * level * level;
    }
}

json_t *convert_object(Making *making, void *record) {
    OldObject *old = record;
    const bool circle = dialect_is_circle(old->record.dialect);
    if (old->ware != WARE_NOTE && *old->record.description) {
        lose(old->record.origin, "the messages that items give when used");
        old->record.description = "";
    }
    if (old->record.dialect == DIALECT_MERC) {
        fill_from_level(old);
    }
    const Item item = {making,
                       old,
                       old->record.origin,
                       old->values,
                       old->record.dialect == DIALECT_ROM,
                       thing_begin(&old->record, "something")};
    take_description(&item);
    put(item.source, "type", json_string(ware_type(old->ware)));
    json_object_set_new(item.source, "weight", json_integer(clamp(old->pounds, 0, WEIGHT_MOST)));
    put(item.source, "price", old->ware == WARE_MONEY ? NULL : coins(old->cost));
    put(item.source, "flags", old->wear & BIT(TAKE) ? NULL : json_pack("[s]", "fixed"));
    const bool has_usual_slot = old->ware == WARE_ARMOUR || old->ware == WARE_WEAPON;
    if (has_usual_slot) {
        json_object_set_new(item.source, "worn", slots_of(old));
    } else {
        put(item.source, "worn", slots_of(old));
    }
    add_workings(&item);
    add_applies(&item);
    lose_flags(item.origin, "the item flag", old->flags, circle ? CIRCLE_FLAGS : AREA_FLAGS);
    lose_flags(item.origin, "the wear flag", old->wear, WEAR_FLAGS);
    thing_complete(making, &old->record, item.source);
    return item.source;
}
