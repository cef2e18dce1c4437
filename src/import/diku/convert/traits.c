// The affects, immunities and resistances that mobiles have and items give; and the slots for gear.
#include "base/text.h"
#include "convert.h"

#include <string.h>

enum { IMMUNE = 100, SANCTUARY = 50, PROTECTION = 25 };

static void add_resistance(json_t *source, json_t *resistance) {
    json_array_append_new(list_in(source, "resists"), resistance);
}

static void add_immunity(Record *record, const char *name, json_t *source) {
    const Definition *state = state_like(record->file->diku, name);
    if (state) {
        source_add_word(source, "immunities", state->id);
    }
}

static void add_affects(Record *record, const char *field, json_t *source) {
    static const char *const traits[][2] = {
        {"blind", "blind"},
        {"invisible", "invisible"},
        {"detectevil|detectalign", "detect_evil"},
        {"detectgood|detectalign", "detect_good"},
        {"detectinvis|truesight", "see_invisible"},
        {"detectmagic", "detect_magic"},
        {"detecthidden|truesight", "sense_life"},
        {"infrared|truesight|darkvision", "dark_sight"},
        {"sneak", "sneaking"},
        {"hide", "hidden"},
        {"flying|floating", "flying"},
        {"passdoor", "pass_door"},
        {"aquabreath", "breathes_water"},
        {"notrack", "no_track"},
        {"curse", "no_recall"},
    };
    const bool sees_anyway = flag_has(record, FLAGS_AFFECT, "truesight");
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (flag_take(record, FLAGS_AFFECT, traits[i][0]) &&
            !(sees_anyway && text_equal(traits[i][1], "blind"))) {
            source_add_word(source, field, traits[i][1]);
        }
    }
    if (flag_take(record, FLAGS_AFFECT, "sanctuary")) {
        add_resistance(source, json_integer(SANCTUARY));
    }
    if (flag_take(record, FLAGS_AFFECT, "protect|protectevil")) {
        add_resistance(source, json_pack("{si s[s]}", "percent", PROTECTION, "from", "evil"));
    }
    if (flag_take(record, FLAGS_AFFECT, "protectgood")) {
        add_resistance(source, json_pack("{si s[s]}", "percent", PROTECTION, "from", "good"));
    }
    flag_take(record, FLAGS_AFFECT, "wardevil|wardgood"); // which do nothing in Circle
    if (flag_take(record, FLAGS_IMMUNE, "summon") || flag_take(record, FLAGS_OWN, "nosummon")) {
        source_add_word(source, field, "no_summon");
    }
}

static void add_immunities(Record *record, json_t *source) {
    // Each row has the name of an immunity, the name of Circle's flag, and the state's id.
    static const char *const states[][3] = {
        {"charm", "nocharm", "charm"}, {"sleep", "nosleep", "sleep"}, {"poison", "", "poison"},
        {"disease", "", "plague"},     {"", "noblind", "blindness"},  {"", "nobash", "bash"}};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (flag_take(record, FLAGS_IMMUNE, states[i][0]) ||
            flag_take(record, FLAGS_OWN, states[i][1])) {
            add_immunity(record, states[i][2], source);
        }
    }
}

static void add_resistances(Record *record, FlagGroup group, int percent, json_t *source) {
    static const char *const elements[] = {
        "bash",     "pierce", "slash",  "fire",   "cold",    "lightning", "acid",  "poison",
        "negative", "holy",   "energy", "mental", "disease", "drowning",  "light", "sound"};
    if (flag_take(record, group, "weapon")) {
        add_resistance(source, json_pack("{si ss}", "percent", percent, "blows", "physical"));
    }
    if (flag_take(record, group, "magic")) {
        add_resistance(source, json_pack("{si ss}", "percent", percent, "blows", "magical"));
    }
    EACH_OF (name, elements, COUNT_OF(elements)) {
        const Definition *element =
            flag_has(record, group, *name) ? element_like(record->file->diku, *name) : NULL;
        if (element && flag_take(record, group, *name)) {
            add_resistance(source,
                           json_pack("{si ss}", "percent", percent, "element", element->id));
        }
    }
}

void add_traits(Record *record, const char *field, json_t *source) {
    const bool smaug = record->dialect == DIALECT_SMAUG;
    add_affects(record, field, source);
    add_immunities(record, source);
    add_resistances(record, FLAGS_IMMUNE, IMMUNE, source);
    add_resistances(record, FLAGS_RESIST, smaug ? 20 : 33, source);
    add_resistances(record, FLAGS_WEAK, smaug ? -20 : -50, source);
}

const char *slot_numbered(const DikuWorld *diku, int64_t place) {
    static const char *const own[] = {"light", "finger", "finger_2", "neck",    "neck_2",  "body",
                                      "head",  "legs",   "feet",     "hands",   "arms",    "shield",
                                      "about", "waist",  "wrist",    "wrist_2", "wielded", "held"};
    static const char *const stock[COUNT_OF(own)] = {[1] = "right_finger",
                                                     [2] = "left_finger",
                                                     [12] = "cloak",
                                                     [14] = "right_wrist",
                                                     [15] = "left_wrist"};
    if (place < 0 || (size_t)place >= COUNT_OF(own)) {
        return NULL;
    }
    return !diku->target.family_rules && stock[place] ? stock[place] : own[place];
}

void add_attack_type(const Record *record, const char *word, json_t *attack) {
    const Definition *element = element_like(record->file->diku, attack_element(word));
    put(attack, "verbs", json_string(attack_verbs(word)));
    if (element && !dialect_is_circle(record->dialect)) {
        put(attack, "element", json_string(element->id));
    }
}
