// A mobile's numbers: for the stock rules, or as its family's data expects them.
#include "convert.h"

#include <inttypes.h>

enum { NO_ARMOUR = 100, FIRST_THAC0 = 20, ONE_BLOW = 100 };
enum { STR, INT, WIS, DEX, CON, ABILITIES };

static int64_t mean_of(Dice dice) {
    return clamp(dice.count, 0, INT16_MAX) * (MAX(dice.sides, 0) + 1) / 2 + dice.bonus;
}

// What the servers work out from the level, where the file is silent.
static void fill_from_level(OldMobile *mobile, int64_t level) {
    const Dialect dialect = mobile->record.dialect;
    if (dialect_goes_by_level(dialect) && mobile->health.count == 0) {
        const int64_t least = level * level / 4;
        mobile->health = (Dice){1, level * level - least + 1, 8 * level + least - 1};
    }
    if (dialect == DIALECT_MERC || (dialect == DIALECT_SMAUG && mobile->armour == 0)) {
        mobile->armour = mobile->magic_armour = NO_ARMOUR - level * 200 / 32;
    }
    if (dialect == DIALECT_MERC) {
        mobile->damage = (Dice){1, level + 1, level / 2 - 1};
    }
}

static int64_t rom_thac0(const Record *record, int64_t level) {
    static const struct {
        const char *flag;
        int64_t at_32;
    } classes[] = {{"mage", 6}, {"cleric", 2}, {"thief", -4}, {"warrior", -10}};
    int64_t at_32 = -4;
    EACH_OF (class, classes, COUNT_OF(classes)) {
        if (flag_has(record, FLAGS_OWN, class->flag)) {
            at_32 = class->at_32;
        }
    }
    int64_t thac0 = FIRST_THAC0 - level * (FIRST_THAC0 - at_32) / 32;
    if (thac0 < 0) {
        thac0 /= 2;
    }
    return thac0 < -5 ? -5 + (thac0 + 5) / 2 : thac0;
}

// Returns a mobile's whole bonus to hit: all that takes its THAC0 below 20.
static int64_t hitroll_of(const OldMobile *mobile, int64_t level) {
    if (dialect_is_circle(mobile->record.dialect)) {
        return FIRST_THAC0 - mobile->thac0;
    }
    if (mobile->record.dialect == DIALECT_SMAUG) {
        return FIRST_THAC0 - mobile->thac0 + level * mobile->thac0 / 32 + mobile->hitroll;
    }
    return FIRST_THAC0 - rom_thac0(&mobile->record, level) + mobile->hitroll;
}

static int64_t usual_ability(const OldMobile *mobile, size_t ability, int64_t level) {
    static const struct {
        const char *flag;
        int8_t changes[ABILITIES];
    } classes[] = {{"warrior", {3, -1, 0, 0, 2}},
                   {"thief", {0, 1, -1, 3, 0}},
                   {"cleric", {1, 0, 3, -1, 0}},
                   {"mage", {-1, 3, 0, 1, 0}}};
    if (dialect_is_circle(mobile->record.dialect)) {
        return 11;
    }
    if (mobile->record.dialect == DIALECT_SMAUG) {
        return 13;
    }
    int64_t value =
        11 + level / 4 + (ability == DEX && flag_has(&mobile->record, FLAGS_SKILL, "fast") ? 2 : 0);
    EACH_OF (class, classes, COUNT_OF(classes)) {
        value += flag_has(&mobile->record, FLAGS_OWN, class->flag) ? class->changes[ability] : 0;
    }
    return MIN(value, 25);
}

// Returns the formula of a mobile's hit dice, without their bonus; NULL if they are too many to
// roll, or always come to the same. SMAUG rolls one die, and multiplies it by the count.
static json_t *hit_dice_of(const OldMobile *mobile) {
    const Dice dice = mobile->health;
    if (dice.count < 1 || dice.sides < 2 || dice.count > VITAL_STAT_LIMIT / dice.sides) {
        return NULL;
    }
    if (mobile->record.dialect == DIALECT_SMAUG && dice.count > 1) {
        return multiplied_die_formula(dice.count, dice.sides);
    }
    if (dice.count == 1 || (dice.count <= MOST_DICE && dice.sides <= MOST_SIDES)) {
        return dice_formula(dice.count, dice.sides);
    }
    return NULL;
}

// SMAUG counts the bonus of a mobile's bare hands twice.
static void add_family_stats(const OldMobile *mobile, int64_t level, json_t *stats,
                             json_t *source) {
    const int64_t bonus = mobile->damage.bonus * (mobile->record.dialect == DIALECT_SMAUG ? 2 : 1);
    json_t *dice = hit_dice_of(mobile);
    const int64_t health = dice ? clamp(mobile->health.bonus, 0, VITAL_STAT_LIMIT)
                                : clamp(mean_of(mobile->health), 1, VITAL_STAT_LIMIT);
    put(stats, "health", json_integer(health));
    put(source, "hit_dice", dice);
    put(stats, "spirit",
        json_integer(clamp(mobile->mana.count > 0 ? mean_of(mobile->mana) : 100 + 5 * level, 0,
                           VITAL_STAT_LIMIT)));
    put(stats, "hitroll", json_integer(clamp(hitroll_of(mobile, level), -STAT_LIMIT, STAT_LIMIT)));
    put(stats, "damroll", json_integer(clamp(bonus, -STAT_LIMIT, STAT_LIMIT)));
    put(stats, "physical_defence", json_integer(clamp(NO_ARMOUR - mobile->armour, 0, STAT_LIMIT)));
}

// The stock rules give hit points for levels and for `con`, and have a tenth of the armour.
static void add_stock_stats(const OldMobile *mobile, int64_t level, json_t *stats) {
    enum { HEALTH_PER_LEVEL = 10, USUAL_CON = 10 };
    const int64_t con =
        mobile->abilities[CON] > 0 ? MIN(mobile->abilities[CON], STAT_LIMIT) : USUAL_CON;
    put(stats, "health",
        json_integer(clamp(MAX(mean_of(mobile->health), 1) - level * HEALTH_PER_LEVEL - con,
                           -VITAL_STAT_LIMIT, VITAL_STAT_LIMIT)));
    put(stats, "hitroll", json_integer(clamp(mobile->hitroll, -STAT_LIMIT, STAT_LIMIT)));
    put(stats, "damroll", json_integer(clamp(mobile->damage.bonus, -STAT_LIMIT, STAT_LIMIT)));
    put(stats, "physical_defence",
        json_integer(clamp((NO_ARMOUR - mobile->armour) / 10, 0, STAT_LIMIT)));
    put(stats, "magical_defence",
        json_integer(clamp((NO_ARMOUR - mobile->magic_armour) / 10, 0, STAT_LIMIT)));
}

// Sets the experience for a kill. ROM's goes by levels alone, and SMAUG works it out from the
// mobile's numbers.
static void add_experience(const OldMobile *mobile, int64_t level, json_t *source) {
    int64_t worth = mobile->experience;
    if (mobile->record.dialect == DIALECT_SMAUG) {
        const int64_t cube = MIN(level, 1000) * MIN(level, 1000) * MIN(level, 1000);
        worth = 5 * cube + mean_of(mobile->health) - 2 * (mobile->armour - 50) +
                50 * (clamp(mobile->damage.count, 0, 1000) * mobile->damage.sides +
                      mobile->damage.bonus) +
                10 * level * mobile->hitroll;
        worth = clamp(flag_has(&mobile->record, FLAGS_AFFECT, "sanctuary") ? worth * 5 / 2 : worth,
                      20, 500000);
    } else if (!dialect_is_circle(mobile->record.dialect)) {
        return;
    }
    if (has_family_rules(mobile->record.file)) {
        put(source, "experience", json_sprintf("%" PRId64, clamp(worth, 0, 100000000)));
    } else if (mobile->experience > 0) {
        lose(mobile->record.file,
             "mobiles' own experience, which --game keeps; here it goes by the level");
    }
}

void add_mobile_stats(OldMobile *mobile, json_t *source) {
    static const char *const abilities[ABILITIES] = {"str", "int", "wis", "dex", "con"};
    Record *record = &mobile->record;
    const bool family_rules = has_family_rules(record->file);
    const int64_t level = clamp(mobile->level, 1, STAT_LIMIT);
    json_t *stats = json_object();
    fill_from_level(mobile, level);
    for (size_t i = 0; i < ABILITIES; i++) {
        const int64_t usual = family_rules ? usual_ability(mobile, i, level) : 0;
        put(stats, abilities[i],
            json_integer(mobile->abilities[i] > 0 ? MIN(mobile->abilities[i], STAT_LIMIT) : usual));
    }
    if (family_rules) {
        add_family_stats(mobile, level, stats, source);
    } else {
        add_stock_stats(mobile, level, stats);
    }
    const bool fast =
        flag_take(record, FLAGS_SKILL, "fast") || flag_take(record, FLAGS_AFFECT, "haste");
    const int64_t blows = 1 + clamp(mobile->blows, 0, 10) + fast;
    put(stats, "speed", json_integer(blows > 1 ? ONE_BLOW * blows : 0));
    put(source, "level", json_integer(level));
    put(source, "stats", stats);
    json_t *attack = json_object();
    put(attack, "damage", family_rules ? json_string("0") : NULL);
    put(attack, "damage", dice_formula(mobile->damage.count, mobile->damage.sides));
    if (mobile->attack) {
        add_attack_type(record, mobile->attack, attack);
    }
    put(source, "attack", attack);
    add_experience(mobile, level, source);
}
