// Converting mobiles: what they are, and what they do unprompted.
#include "base/text.h"
#include "content/kinds/skill.h"
#include "convert.h"
#include "import/diku/scripts/scripts.h"

#include <inttypes.h>

// Whom it attacks on sight, as a formula: "" for anyone, and NULL for nobody. One that is also
// wimpy attacks only sleepers.
static const char *prey_of(Record *record) {
    static const char *const preys[] = {NULL,
                                        "target_alignment <= -350",
                                        "abs(target_alignment) < 350",
                                        "target_alignment < 350",
                                        "target_alignment >= 350",
                                        "abs(target_alignment) >= 350",
                                        "target_alignment > -350",
                                        ""};
    const size_t kinds = flag_take(record, FLAGS_OWN, "aggrevil") +
                         2U * flag_take(record, FLAGS_OWN, "aggrneutral") +
                         4U * flag_take(record, FLAGS_OWN, "aggrgood");
    const bool anyone = flag_take(record, FLAGS_OWN, "aggressive|metaaggr");
    if ((anyone || kinds > 0) && flag_has(record, FLAGS_OWN, "wimpy")) {
        lose_number(record->file, "wimpy mobiles' attacks on sleepers", record->vnum);
        return NULL;
    }
    if (anyone) {
        return record->dialect == DIALECT_ROM ? "target_level <= level + 5" : "";
    }
    return preys[kinds];
}

static void add_personality(OldMobile *mobile, json_t *source) {
    Record *record = &mobile->record;
    const bool serves =
        mobile->shop || flag_has(record, FLAGS_OWN, "pet|train|practice|healer|changer|gain");
    const bool peaceful = flag_take(record, FLAGS_OWN, "pacifist|immortal") || serves;
    const bool still = flag_take(record, FLAGS_OWN, "sentinel|nowander") || mobile->shop;
    const bool wimpy = flag_take(record, FLAGS_OWN, "wimpy");
    const bool helps =
        flag_take(record, FLAGS_OWN, "helper") || flag_take(record, FLAGS_SKILL, "assist");
    const char *prey = prey_of(record);
    json_t *names = json_array();
    append_if(names, !still, "wander");
    append_if(names, still && !wimpy, "stay");
    append_if(names, prey && !peaceful, "hunt");
    append_if(names, wimpy, "flee");
    append_if(names, flag_take(record, FLAGS_OWN, "scavenger"), "scavenge");
    append_if(names, flag_take(record, FLAGS_OWN, "memory"), "remember");
    append_if(names, helps, "help");
    append_if(names, peaceful && !flag_take(record, FLAGS_OWN, "pet"), "peaceful");
    put(source, "personality", names);
    put(source, "prey", prey && !peaceful ? json_string(prey) : NULL);
    put(source, "mount", json_boolean(flag_take(record, FLAGS_OWN, "mountable")));
    flag_take(record, FLAGS_OWN, "stayarea|nopurge|noalign"); // as every mobile here is
    if (has_family_rules(record->file)) {
        put(source, "type", json_string("native"));
        put(source, "kin",
            helps && dialect_is_circle(record->dialect) ? json_string("native") : NULL);
        if (!still) {
            put(source, "wanders", json_integer(record->dialect == DIALECT_ROM ? 300 : 60));
        }
    }
}

// Returns whether the game has the like.
static bool add_skill(DikuWorld *diku, const char *name, json_t *source) {
    enum { CHANCE = 11 };
    const Definition *skill = skill_like(diku, name);
    if (!skill) {
        return false;
    }
    const bool passive = as_skill(skill)->effects.count == 0;
    json_array_append_new(list_in(source, "skills"),
                          passive ? json_string(skill->id)
                                  : json_pack("{sssi}", "skill", skill->id, "chance", CHANCE));
    return true;
}

static void add_skills(OldMobile *mobile, json_t *source) {
    static const char *const flags[] = {
        "backstab",     "bash",         "berserk",       "disarm",       "dodge",
        "kick",         "dirtkicking",  "parry",         "tail",         "trip",
        "bite",         "claws",        "sting",         "punch",        "stun",
        "gouge",        "feed",         "drain",         "firebreath",   "frostbreath",
        "acidbreath",   "lightnbreath", "gasbreath",     "poison",       "blindness",
        "causeserious", "earthquake",   "causecritical", "curse",        "flamestrike",
        "harm",         "fireball",     "colorspray",    "weaken",       "spiralblast",
        "heal",         "curelight",    "cureserious",   "curecritical", "dispelmagic",
        "dispelevil",   "sanctuary",    "fireshield",    "shockshield",  "iceshield",
        "shield",       "bless",        "stoneskin"};
    Record *record = &mobile->record;
    DikuWorld *diku = record->file->diku;
    EACH_OF (flag, flags, COUNT_OF(flags)) {
        const char *name = strcmp(*flag, "claws") == 0 ? "claw" : *flag;
        if (flag_has(record, FLAGS_SKILL, *flag) && add_skill(diku, name, source)) {
            flag_take(record, FLAGS_SKILL, *flag);
        }
    }
    if (flag_take(record, FLAGS_OWN, "warrior|thief")) {
        add_skill(diku, "second attack", source);
    }
    if (flag_has(record, FLAGS_OWN, "warrior")) {
        add_skill(diku, "third attack", source);
    }
    flag_take(record, FLAGS_OWN, "mage|cleric"); // which only change its stats
}

// Money that is in its loot cannot be spent, so one whose scripts deal in money has a purse.
static void add_wealth(OldMobile *mobile, json_t *source) {
    OldFile *file = mobile->record.file;
    json_t *wealth = mobile->shop ? NULL : coins(file->diku, mobile->wealth);
    if (wealth && scripts_use_money(&mobile->record)) {
        json_object_set_new(object_in(source, "programs"), "spawn:purse",
                            json_sprintf("self:apply('money', '%s')", json_string_value(wealth)));
    } else if (wealth) {
        const char *pool = diku_printf(file->diku, "purse_%" PRId64, mobile->wealth);
        zone_put(file->zone, "pools", pool, json_pack("{s[{sO}]}", "entries", "money", wealth));
        put(source, "loot", json_string(pool));
    }
    json_decref(wealth);
}

json_t *convert_mobile(void *record) {
    OldMobile *mobile = record;
    json_t *source = source_begin(&mobile->record, "someone");
    put(source, "pronoun", json_string(mobile->sex));
    put(source, "alignment",
        json_integer(clamp(mobile->alignment, -ALIGNMENT_LIMIT, ALIGNMENT_LIMIT)));
    add_mobile_stats(mobile, source);
    add_personality(mobile, source);
    add_traits(&mobile->record, "flags", source);
    if (!has_family_rules(mobile->record.file) && flag_take(&mobile->record, FLAGS_OWN, "undead")) {
        put(source, "element", json_string("dark"));
    }
    add_skills(mobile, source);
    add_wealth(mobile, source);
    source_finish(&mobile->record, RECORD_MOBILE, source);
    return source;
}
