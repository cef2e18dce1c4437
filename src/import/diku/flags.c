// Flags, as words. In a table of names, "-" is a bit that means nothing here, and an empty name one
// that the stock server does not use.
#include "base/text.h"
#include "model.h"

#include <ctype.h>
#include <string.h>

static const char *const group_names[] = {"flag",     "affect",     "wear flag", "skill",
                                          "immunity", "resistance", "weakness",  "weapon flag"};

#define WEAR "take|finger|neck|body|head|legs|feet|hands|arms|shield|about|waist|wrist|wield|hold|"
#define ROM_ELEMENTS                                                                             \
    "summon|charm|magic|weapon|bash|pierce|slash|fire|cold|lightning|acid|poison|negative|holy|" \
    "energy|mental|disease|drowning|light|sound||||wood|silver|iron"
#define SMAUG_ELEMENTS                                                                           \
    "fire|cold|lightning|energy|bash|pierce|slash|acid|poison|negative|sleep|charm|hold|weapon|" \
    "plus1|plus2|plus3|plus4|plus5|plus6|magic|paralysis"

// Each has the names for ROM and Merc, for SMAUG, and for Circle.
typedef const char *const FlagNames[3];

static FlagNames room_flags = {
    "dark||nomob|indoors||||||private|safe|solitary|petshop|norecall|godroom|godroom|heroes_only|"
    "newbies_only|law|nowhere",
    "dark|death|nomob|indoors|house|neutral|chaotic|nomagic|tunnel|private|safe|solitary|petshop|"
    "norecall|donation|nodropall|silence|logspeech|nodrop|clanstoreroom|nosummon|noastral|teleport|"
    "teleshowdesc|nofloor|nosupplicate|arena|nomissile|noyell|noquit|-|dnd|-|nowhere|notrack",
    "dark|death|nomob|indoors|safe|silence|notrack|nomagic|tunnel|private|godroom|house|-|atrium|-|"
    "-|worldmap",
};

static FlagNames mobile_flags = {
    "-|sentinel|scavenger|||aggressive|stayarea|wimpy|pet|train|practice||||undead||cleric|mage|"
    "thief|warrior|noalign|nopurge|outdoors||indoors||healer|gain|-|changer",
    "-|sentinel|scavenger|stopscript|nosteal|aggressive|stayarea|wimpy|pet|train|practice|immortal|"
    "deadly|polyself|metaaggr|guardian|running|nowander|mountable|-|scholar|secretive|hardhat|"
    "mobinvis|noassist|autonomous|pacifist|noattack|annoying|statshield|-",
    "spec|sentinel|scavenger|-|aware|aggressive|stayarea|wimpy|aggrevil|aggrgood|aggrneutral|"
    "memory|helper|nocharm|nosummon|nosleep|nobash|noblind|pacifist",
};

static FlagNames object_flags = {
    ("glow|hum|dark|lock|evil|invis|magic|nodrop|bless|antigood|antievil|antineutral|noremove|"
     "inventory|nopurge|deathrot|visdeath||nonmetal|nolocate|meltdrop|-|sellextract||burnproof|"
     "nouncurse"),
    ("glow|hum|dark|loyal|evil|invis|magic|nodrop|bless|antigood|antievil|antineutral|noremove|"
     "inventory|antimage|antithief|antiwarrior|anticleric|organic|metal|donation|clanobject|"
     "clancorpse|antivampire|antidruid|hidden|poisoned|covering|deathrot|buried|-|nolocate|"
     "groundrot|lootable|personal"),
    ("glow|hum|-|nodonate|noinvis|invis|magic|nodrop|bless|antigood|antievil|antineutral|antimage|"
     "anticleric|antithief|antiwarrior|nosell|quest"),
};

static FlagNames other_flags[] = {
    [FLAGS_AFFECT] =
        {"blind|invisible|detectevil|detectinvis|detectmagic|detecthidden|detectgood|sanctuary|"
         "faeriefire|infrared|curse||poison|protect|protectgood|sneak|hide|sleep|charm|flying|"
         "passdoor|haste|calm|plague|weaken|infrared|berserk|waterwalk|regeneration|slow",
         "blind|invisible|detectevil|detectinvis|detectmagic|detecthidden|hold|sanctuary|"
         "faeriefire|infrared|curse|flaming|poison|protect|paralysis|sneak|hide|sleep|charm|flying|"
         "passdoor|floating|truesight|detecttraps|scrying|fireshield|shockshield||iceshield|"
         "possess|berserk|aquabreath",
         "blind|invisible|detectalign|detectinvis|detectmagic|detecthidden|waterwalk|sanctuary|-|"
         "curse|infrared|poison|wardevil|wardgood|sleep|notrack|flying|aquabreath|sneak|hide||"
         "charm"},
    [FLAGS_WEAR] = {WEAR "nosac|float", WEAR "dual|ears|eyes|missile|back|face|ankle", WEAR},
    // SMAUG's defences follow its 32 attacks.
    [FLAGS_SKILL] =
        {"areaattack|backstab|bash|berserk|disarm|dodge|fade|fast|kick|dirtkicking|parry|rescue|"
         "tail|trip|crush|assist|assist|assist|assistplayers|assist|assist",
         "bite|claws|tail|sting|punch|kick|trip|bash|stun|gouge|backstab|feed|drain|firebreath|"
         "frostbreath|acidbreath|lightnbreath|gasbreath|poison|nastypoison|gaze|blindness|"
         "causeserious|earthquake|causecritical|curse|flamestrike|harm|fireball|colorspray|weaken|"
         "spiralblast|"
         "parry|dodge|heal|curelight|cureserious|curecritical|dispelmagic|dispelevil|sanctuary|"
         "fireshield|shockshield|shield|bless|stoneskin|teleport|monsum1|monsum2|monsum3|monsum4|"
         "disarm|iceshield|grip|truesight",
         ""},
    [FLAGS_IMMUNE] = {ROM_ELEMENTS, SMAUG_ELEMENTS, ""},
    [FLAGS_RESIST] = {ROM_ELEMENTS, SMAUG_ELEMENTS, ""},
    [FLAGS_WEAK] = {ROM_ELEMENTS, SMAUG_ELEMENTS, ""},
    [FLAGS_WEAPON] = {"flaming|frost|vampiric|sharp|vorpal|twohands|shocking|poison", "", ""},
};

static void add(Record *record, FlagGroup group, const char *name) {
    if (!flag_has(record, group, name)) {
        arrput(record->flags, ((OldFlag){name, group, false}));
    }
}

void flags_add_bits(Record *record, RecordType type, FlagGroup group, Bits bits) {
    DikuWorld *diku = record->file->diku;
    static const char *const *const own[] = {
        [RECORD_ROOM] = room_flags, [RECORD_MOBILE] = mobile_flags, [RECORD_OBJECT] = object_flags};
    const size_t family = dialect_is_circle(record->dialect) ? 2 : record->dialect == DIALECT_SMAUG;
    const char *names = group == FLAGS_OWN ? own[type][family] : other_flags[group][family];
    for (int place = 0; bits != 0; bits >>= 1U, place++) {
        const char *name = bits & 1U ? bit_name(diku, names, place) : "-";
        if (*name != '-') {
            add(record, group, name);
        }
    }
}

// "ACT_STAY_AREA" is "stayarea".
static void add_plainly(const char *word, Buffer *out) {
    static const char *const prefixes[] = {"ACT_", "AFF_", "ROOM_", "ITEM_FLAG_", "ITEM_WEAR_"};
    EACH_OF (prefix, prefixes, COUNT_OF(prefixes)) {
        word += text_starts_with(word, *prefix) ? strlen(*prefix) : 0;
    }
    for (; *word; word++) {
        if (isascii(*word) && isalnum(*word)) {
            buffer_add_byte(out, (char)tolower(*word));
        }
    }
}

void flags_add_words(Record *record, FlagGroup group, const char *words) {
    enum { LONGEST = 40 };
    static const char *const elements[][2] = {{"blunt", "bash"},
                                              {"electricity", "lightning"},
                                              {"drain", "negative"},
                                              {"nonmagic", "weapon"}};
    Arena *arena = &record->file->diku->arena;
    Buffer plain = {0};
    for (char *rest = arena_copy_text(arena, words), *word = NULL;
         (word = strsep(&rest, " |\t\n"));) {
        buffer_truncate(&plain, 0);
        add_plainly(word, &plain);
        if (plain.length == 0 || plain.length >= LONGEST ||
            list_has("npc|prototype|0", plain.bytes)) {
            continue;
        }
        const char *element = list_lookup(elements, COUNT_OF(elements), plain.bytes);
        const bool renamed = element && group >= FLAGS_IMMUNE && group <= FLAGS_WEAK;
        add(record, group, renamed ? element : arena_copy_text(arena, plain.bytes));
    }
    buffer_free(&plain);
}

bool flag_has(const Record *record, FlagGroup group, const char *words) {
    EACH_IN (flag, record->flags) {
        if (flag->group == group && list_has(words, flag->name)) {
            return true;
        }
    }
    return false;
}

bool flag_take(Record *record, FlagGroup group, const char *words) {
    bool any = false;
    EACH_IN (flag, record->flags) {
        if (flag->group == group && list_has(words, flag->name)) {
            flag->taken = any = true;
        }
    }
    return any;
}

void flags_finish(Record *record, const char *kind) {
    Buffer left = {0};
    EACH_IN (flag, record->flags) {
        if (!flag->taken) {
            lose(record->file, "the %s %s '%s'", kind, group_names[flag->group], flag->name);
            buffer_printf(&left, "%s%s '%s'", left.length > 0 ? ", " : "", group_names[flag->group],
                          flag->name);
        }
    }
    if (left.length > 0) {
        diku_note(record->file, record, "left out", diku_keep(record->file->diku, &left));
    }
}
