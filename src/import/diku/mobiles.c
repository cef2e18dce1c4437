// Converting mobiles. Hit points and dice come across as they are: ours are of the same order.
#include "convert.h"

#include <inttypes.h>

// The bits of a mobile's acts: every dialect's; then an area file's; then Circle's.
enum { SENTINEL = 1, SCAVENGER = 2, AGGRESSIVE = 5, WIMPY = 7 };
enum { PET = 8, TRAINER = 9, TEACHER = 10, UNDEAD = 14, HEALER = 26, CHANGER = 29 };
enum { SPECIAL = 0, AGAINST_NEUTRAL = 10, HELPER = 12, UNKILLABLE = 18 };
// Among ROM's offences, and its immunities.
enum { FAST = 7, FIRST_ASSIST = 15, LAST_ASSIST = 20, POISON = 12 };

enum { STAT_MOST = 10000, HEALTH_PER_LEVEL = 10, USUAL_ABILITY = 10, NO_ARMOUR = 10 };

#define AREA_ACTS                                                                                  \
    "-|-|-|||-|-|-|pet|trainer|teacher||||-||cleric|mage|thief|warrior|-|-|keeps outdoors||keeps " \
    "indoors||healer|teacher|-|money changer"
#define CIRCLE_ACTS                                                                              \
    "-|-|-|-|aware|-|-|-|attacks the evil|attacks the good|-|remembers|-|no charm|no summon|no " \
    "sleep|no bash|no blindness|-"
#define AREA_AFFECTS                                                                       \
    "blind|invisible|detects evil|detects invisible|detects magic|detects hidden|detects " \
    "good|sanctuary|faerie fire|infrared|cursed||poisoned|"                                \
    "protected from evil|protected from good|sneaks|hides|asleep|charmed|flies|passes "    \
    "doors|hasted|calm|plague|weakened|dark vision|berserk|swims|regenerates|slowed"
#define CIRCLE_AFFECTS                                                                        \
    "blind|invisible|detects alignment|detects invisible|detects magic|senses life|walks on " \
    "water|sanctuary|-|cursed|infrared|poisoned|"                                             \
    "protected from evil|protected from good|asleep|no tracking|flies|breathes "              \
    "water|sneaks|hides||charmed"
#define OFFENCES "area attack|-|-|-|disarm|-|fade|-|-|-|-|rescue|-|-|crush|-|-|-|-|-|-"

static json_t *personality_of(const OldMobile *mobile) {
    const Bits acts = mobile->acts;
    const bool circle = dialect_is_circle(mobile->record.dialect);
    const char *special = mobile->special ? mobile->special : "";
    const Bits services = BIT(PET) | BIT(TRAINER) | BIT(TEACHER) | BIT(HEALER) | BIT(CHANGER);
    const bool peaceful = mobile->shop || acts & (circle ? BIT(UNKILLABLE) : services);
    const bool still = acts & BIT(SENTINEL) || mobile->shop;
    const bool wimpy = acts & BIT(WIMPY);
    const bool aggressive = acts & BIT(AGGRESSIVE) || (circle && acts & BIT(AGAINST_NEUTRAL));
    const bool assists = mobile->offences & (BIT(LAST_ASSIST + 1) - BIT(FIRST_ASSIST)) ||
                         list_has("spec_guard|spec_patrolman", special);
    json_t *names = json_array();
    append_if(names, !still, "wander");
    append_if(names, still && !wimpy, "stay");
    // An aggressive mobile that is also wimpy attacks only sleepers.
    append_if(names, aggressive && !wimpy && !peaceful, "hunt");
    append_if(names, wimpy, "flee");
    append_if(names, acts & BIT(SCAVENGER) || list_has("spec_janitor", special), "scavenge");
    append_if(names, circle ? acts & BIT(HELPER) : assists, "help");
    append_if(names, peaceful, "peaceful");
    return names;
}

static json_t *skills_of(const OldMobile *mobile) {
    static const char *const offences[] = {
        [1] = "backstab",   [2] = "bash",   [3] = "rage",        [5] = "dodge", [8] = "kick",
        [9] = "throw_grit", [10] = "parry", [12] = "tail_sweep", [13] = "trip"};
    static const char *const specials[][3] = {
        {"spec_cast_mage", "fire_bolt", "weaken"},
        {"spec_cast_cleric", "sunbeam", "curse"},
        {"spec_cast_undead", "life_drain", "curse"},
        {"spec_cast_judge", "kiln_blast"},
        {"spec_poison", "venom"},
        {"spec_breath_any|spec_breath_acid|spec_breath_fire|spec_breath_frost|spec_breath_gas|spec_"
         "breath_lightning",
         "dragon_breath"},
    };
    json_t *skills = json_array();
    for (size_t i = 0; i < COUNT_OF(offences); i++) {
        if (offences[i] && mobile->offences & BIT(i)) {
            json_array_append_new(skills, json_pack("{sssi}", "skill", offences[i], "chance", 8));
        }
    }
    for (size_t i = 0; mobile->special && i < COUNT_OF(specials); i++) {
        if (list_has(specials[i][0], mobile->special)) {
            json_array_append_new(skills, json_string(specials[i][1]));
            json_array_append_new(skills, json_string(specials[i][2]));
        }
    }
    return skills;
}

// Half of the attack is added to a blow, so the dice's bonus goes there, and counts when armed.
static json_t *stats_of(const OldMobile *mobile, int64_t level) {
    static const char *const abilities[] = {"str", "int", "wis", "dex", "con"};
    json_t *stats = json_object();
    for (size_t i = 0; i < COUNT_OF(abilities); i++) {
        put(stats, abilities[i], json_integer(clamp(mobile->abilities[i], 0, STAT_MOST)));
    }
    const Dice *dice = &mobile->health;
    const int64_t health = dice->count * (dice->sides + 1) / 2 + dice->bonus;
    const int64_t con = mobile->abilities[4] > 0 ? mobile->abilities[4] : USUAL_ABILITY;
    const int64_t attack = mobile->record.dialect == DIALECT_MERC
                               ? level
                               : MAX(mobile->hitroll, 0) / 2 + 2 * mobile->damage.bonus;
    const int64_t extra = health - level * HEALTH_PER_LEVEL - con;
    put(stats, "health", json_integer(clamp(extra, 0, STAT_MOST)));
    if (mobile->record.dialect != DIALECT_MERC && (extra < 0 || extra > STAT_MOST)) {
        lose_number(mobile->record.file,
                    "exact hit points, where too few or too many for the level",
                    mobile->record.vnum);
    }
    put(stats, "physical_attack", json_integer(clamp(attack, 0, STAT_MOST)));
    put(stats, "physical_defence", json_integer(clamp(NO_ARMOUR - mobile->armour, 0, STAT_MOST)));
    put(stats, "magical_defence",
        json_integer(clamp(NO_ARMOUR - mobile->magic_armour, 0, STAT_MOST)));
    put(stats, "speed", json_integer(mobile->offences & BIT(FAST) ? 150 : 0));
    return stats;
}

static void count_losses(const OldMobile *mobile) {
    OldFile *file = mobile->record.file;
    const bool circle = dialect_is_circle(mobile->record.dialect);
    lose_flags(file, "the mobile flag", mobile->acts, circle ? CIRCLE_ACTS : AREA_ACTS);
    lose_flags(file, "the mobile affect", mobile->affects, circle ? CIRCLE_AFFECTS : AREA_AFFECTS);
    lose_flags(file, "the mobile offence", mobile->offences, OFFENCES);
    lose(file, mobile->record.dialect == DIALECT_ROM ? "mobiles' alignment, sex, race and size"
                                                     : "mobiles' alignment and sex");
    if (mobile->immunities & ~BIT(POISON)) {
        lose(file, "mobiles' immunities, but for poison");
    }
    if (mobile->special) {
        lose(file, "special procedures named %s", mobile->special);
    } else if (circle && mobile->acts & BIT(SPECIAL) && !mobile->shop) {
        lose(file, "special procedures, which the server's code assigns");
    }
}

json_t *convert_mobile(void *record) {
    OldMobile *mobile = record;
    OldFile *file = mobile->record.file;
    const int64_t level = clamp(mobile->level, 1, STAT_MOST);
    json_t *source = source_begin(&mobile->record, "someone");
    put(source, "level", json_integer(level));
    put(source, "stats", stats_of(mobile, level));
    put(source, "personality", personality_of(mobile));
    const bool undead = !dialect_is_circle(mobile->record.dialect) && mobile->acts & BIT(UNDEAD);
    put(source, "element", undead ? json_string("dark") : NULL);
    put(source, "immunities",
        undead || mobile->immunities & BIT(POISON) ? json_pack("[s]", "poisoned") : NULL);
    json_t *attack = json_object();
    put(attack, "damage", dice_formula(mobile->damage.count, mobile->damage.sides));
    put(attack, "verbs", json_string(attack_verbs(mobile->attack)));
    put(source, "attack", attack);
    put(source, "skills", skills_of(mobile));
    if (mobile->wealth > 0 && !mobile->shop) {
        const char *pool = diku_printf(file->diku, "purse_%" PRId64, mobile->wealth);
        zone_put(file->zone, "pools", pool,
                 json_pack("{s[{so}]}", "entries", "money", coins(mobile->wealth)));
        put(source, "loot", json_string(pool));
    }
    if (mobile->special) {
        source_add_extra(file, source, "notes", json_string("special procedure"),
                         prose_verbatim(file, mobile->special));
    }
    count_losses(mobile);
    source_finish(&mobile->record, source);
    return source;
}
