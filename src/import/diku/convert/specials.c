// Special procedures, and the rest of what their servers do in C for certain rooms, mobiles and
// objects. Each stock one gets the services, personality or spells that are like it.
#include "base/text.h"
#include "convert.h"

#include <inttypes.h>

typedef struct StockSpecial {
    const char *names;
    const char *field; // NULL if nothing here is needed
    const char *word;
} StockSpecial;

static const StockSpecial stock_specials[] = {
    {"guild", "services", "guildmaster"},
    {"postmaster", "services", "post"},
    {"gen_board", "services", "board"},
    {"bank", "services", "bank"},
    {"donation", "services", "donation"},
    {"spec_thief|thief", "personality", "steal"},
    {"spec_guard|spec_executioner|spec_patrolman|cityguard", "personality", "guard"},
    {"spec_fido|fido", "personality", "tidy"},
    {"spec_janitor|janitor", "personality", "scavenge"},
    {.names = "receptionist|cryogenicist|shop_keeper|questmaster"},
};

// What a procedure casts, from one level of its mobile's to another; 0 is no limit.
static const struct Casting {
    const char *names;
    const char *spell;
    int64_t from, until;
} castings[] = {
    {"spec_cast_mage|spec_cast_cleric", "blindness", 0, 0},
    {"spec_cast_mage", "chill touch", 3, 0},
    {"spec_cast_mage", "weaken", 7, 0},
    {"spec_cast_mage", "colour spray", 11, 0},
    {"spec_cast_mage", "energy drain", 13, 0},
    {"spec_cast_mage", "fireball", 15, 0},
    {"spec_cast_mage", "acid blast", 20, 0},
    {"spec_cast_cleric", "cause serious", 3, 0},
    {"spec_cast_cleric", "earthquake", 7, 0},
    {"spec_cast_cleric", "cause critical", 9, 0},
    {"spec_cast_cleric", "dispel evil", 10, 0},
    {"spec_cast_cleric", "curse", 12, 0},
    {"spec_cast_cleric", "flamestrike", 13, 0},
    {"spec_cast_cleric", "harm", 15, 0},
    {"spec_cast_cleric", "dispel magic", 16, 0},
    {"spec_cast_undead", "curse", 0, 0},
    {"spec_cast_undead", "weaken", 3, 0},
    {"spec_cast_undead", "chill touch", 6, 0},
    {"spec_cast_undead", "blindness", 9, 0},
    {"spec_cast_undead", "poison", 12, 0},
    {"spec_cast_undead", "energy drain", 15, 0},
    {"spec_cast_undead", "harm", 18, 0},
    {"spec_cast_judge", "high explosive", 0, 0},
    {"spec_poison|snake", "poison", 0, 0},
    {"spec_breath_any|spec_breath_fire", "fire breath", 0, 0},
    {"spec_breath_any|spec_breath_acid", "acid breath", 0, 0},
    {"spec_breath_any|spec_breath_frost", "frost breath", 0, 0},
    {"spec_breath_any|spec_breath_gas", "gas breath", 0, 0},
    {"spec_breath_any|spec_breath_lightning", "lightning breath", 0, 0},
    {"magic_user", "magic missile", 4, 5},
    {"magic_user", "chill touch", 6, 7},
    {"magic_user", "burning hands", 8, 9},
    {"magic_user", "shocking grasp", 10, 11},
    {"magic_user", "lightning bolt", 12, 13},
    {"magic_user", "color spray", 14, 17},
    {"magic_user", "fireball", 18, 0},
};

// Returns whether the procedure is one that casts. Its spells share about half of the rounds.
static bool add_castings(const OldMobile *mobile, json_t *source) {
    enum { SHARE = 50 };
    DikuWorld *diku = mobile->record.file->diku;
    json_t *spells = json_array();
    bool casts = false;
    EACH_OF (casting, castings, COUNT_OF(castings)) {
        if (!list_has(casting->names, mobile->record.special)) {
            continue;
        }
        casts = true;
        const Definition *skill = skill_like(diku, casting->spell);
        if (skill && mobile->level >= casting->from &&
            (casting->until == 0 || mobile->level <= casting->until)) {
            append_once(spells, skill->id);
        }
    }
    for (size_t i = 0; i < json_array_size(spells); i++) {
        json_array_append_new(list_in(source, "skills"),
                              json_pack("{sO si}", "skill", json_array_get(spells, i), "chance",
                                        SHARE / (int)json_array_size(spells)));
    }
    json_decref(spells);
    return casts;
}

static void add_treatments(const OldMobile *mobile, json_t *source) {
    static const struct {
        const char *word, *spell;
        int64_t price;
    } treatments[] = {{"light", "cure light", 1000},     {"serious", "cure serious", 1500},
                      {"critic", "cure critical", 2500}, {"heal", "heal", 5000},
                      {"blind", "cure blindness", 2000}, {"disease", "cure disease", 1500},
                      {"poison", "cure poison", 2500},   {"uncurse", "remove curse", 5000},
                      {"refresh", "refresh", 500}};
    DikuWorld *diku = mobile->record.file->diku;
    const json_int_t level = clamp(mobile->level, 1, STAT_LIMIT);
    EACH_OF (each, treatments, COUNT_OF(treatments)) {
        const Definition *skill = skill_like(diku, each->spell);
        if (skill) {
            put(object_in(source, "treatments"), each->word,
                json_pack("{so sI s[{ss}]}", "price", coins(diku, each->price), "effectiveness",
                          level, "effects", "cast", skill->id));
        }
    }
    put(object_in(source, "treatments"), "mana",
        json_pack("{so sI s[{ss}]}", "price", coins(diku, 1000), "effectiveness", level, "effects",
                  "mana", "2d8 + E/3"));
}

static void add_adept(const Record *record, json_t *source) {
    static const char *const names[] = {"armor",      "bless",       "cure blindness",
                                        "cure light", "cure poison", "refresh"};
    Buffer spells = {0};
    EACH_OF (name, names, COUNT_OF(names)) {
        const Definition *skill = skill_like(record->file->diku, *name);
        if (skill) {
            buffer_printf(&spells, "%s'%s'", spells.length > 0 ? ", " : "", skill->id);
        }
    }
    if (spells.length > 0) {
        json_t *code =
            json_sprintf("local spells, players = {%s}, self.room.players\n"
                         "local patient = #players > 0 and players[math.random(#players)]\n"
                         "if patient and patient.level < 11 then "
                         "self:cast(spells[math.random(#spells)], patient) end",
                         spells.bytes);
        put(object_in(source, "programs"), "timer:adept",
            json_pack("{si si so}", "every", 4, "chance", 20, "code", code));
    }
    buffer_free(&spells);
}

// What a pet shop sells is kept in the next room.
static void add_pets(const Record *shop, json_t *source) {
    enum { THALOS_SHOP = 9621, THALOS_STORE = 9706 };
    const bool circle = dialect_is_circle(shop->dialect);
    const OldRoom *store =
        diku_find(shop->file, RECORD_ROOM,
                  !circle && shop->vnum == THALOS_SHOP ? THALOS_STORE : shop->vnum + 1);
    OldMobile **pets = store ? store->residents : NULL;
    EACH_IN (pet, pets) {
        const int64_t level = clamp((*pet)->level, 1, STAT_LIMIT);
        json_t *entry =
            json_pack("{so so}", "mobile", diku_reference(shop->file, &(*pet)->record), "price",
                      coins(shop->file->diku, circle ? 300 * level : 10 * level * level));
        put(entry, "level", json_integer(circle || level == 1 ? 0 : level));
        if (pet == pets || pet[-1] != *pet) {
            json_array_append(list_in(source, "pets"), entry);
        }
        json_decref(entry);
    }
    if (!pets) {
        lose_number(shop->file, "pet shops whose next room has no pets", shop->vnum);
    }
}

// The gear that ROM and SMAUG hand to a new character.
static void add_outfit(const Record *room, json_t *source) {
    static const Vnum rom[] = {3716, 3703, 3704, 3702};
    static const Vnum smaug[] = {10311, 10308, 10310, 10313};
    EACH_OF (vnum, room->dialect == DIALECT_SMAUG ? smaug : rom, COUNT_OF(rom)) {
        const Record *item = diku_find(room->file, RECORD_OBJECT, *vnum);
        if (item) {
            json_array_append_new(list_in(source, "outfit"), diku_reference(room->file, item));
        }
    }
}

// Returns whether it knew the procedure.
static bool add_named(Record *record, RecordType type, json_t *source) {
    EACH_OF (special, stock_specials, COUNT_OF(stock_specials)) {
        if (list_has(special->names, record->special) &&
            (type == RECORD_MOBILE || !special->field || text_equal(special->field, "services"))) {
            if (special->field) {
                source_add_word(source, special->field, special->word);
            }
            return true;
        }
    }
    if (type == RECORD_ROOM && text_equal(record->special, "pet_shops")) {
        add_pets(record, source);
        return true;
    }
    if (type == RECORD_MOBILE && text_equal(record->special, "spec_cast_adept")) {
        add_adept(record, source);
        return true;
    }
    return type == RECORD_MOBILE && add_castings((OldMobile *)record, source);
}

void add_special(Record *record, RecordType type, json_t *source) {
    OldFile *file = record->file;
    if (type == RECORD_MOBILE && flag_take(record, FLAGS_OWN, "train|practice|gain")) {
        source_add_word(source, "services", "guildmaster");
    }
    if (type == RECORD_MOBILE && flag_take(record, FLAGS_OWN, "healer")) {
        add_treatments((OldMobile *)record, source);
    }
    if (type == RECORD_ROOM && flag_take(record, FLAGS_OWN, "donation")) {
        source_add_word(source, "services", "donation");
    }
    if (type == RECORD_ROOM && flag_take(record, FLAGS_OWN, "petshop")) {
        add_pets(record, source);
    }
    if (record == (Record *)start_room(file->diku) && !dialect_is_circle(record->dialect)) {
        add_outfit(record, source);
    }
    const bool flagged = type == RECORD_MOBILE && flag_take(record, FLAGS_OWN, "spec");
    if (!record->special) {
        if (flagged && !((OldMobile *)record)->shop && !record->scripts) {
            lose_number(file, "mobiles' flags for a special procedure, where none is assigned",
                        record->vnum);
        }
        return;
    }
    diku_note(file, record, "special procedure", record->special);
    if (add_named(record, type, source)) {
        diku_count(file->diku, "special procedures", 1);
    } else {
        lose_example(file, "special procedures that have no like here", "%.*s on #%" PRId64,
                     CLIPPED(record->special, 40), record->vnum);
    }
}

bool record_is_board(const Record *record) {
    return record->special && text_equal(record->special, "gen_board");
}
