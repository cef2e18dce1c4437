// Their spells and skills by number, and what the game has that is like each.
#include "content/kinds/skill.h"
#include "model.h"

#include <ctype.h>
#include <string.h>

typedef struct NumberedSpell {
    int64_t number;
    const char *name;
} NumberedSpell;

static const NumberedSpell shared_spells[] = {
    {1, "armor"},          {2, "teleport"},       {3, "bless"},
    {4, "blindness"},      {5, "burning hands"},  {6, "call lightning"},
    {7, "charm person"},   {8, "chill touch"},    {11, "control weather"},
    {12, "create food"},   {13, "create water"},  {16, "cure light"},
    {17, "curse"},         {20, "detect magic"},  {21, "detect poison"},
    {22, "dispel evil"},   {23, "earthquake"},    {24, "enchant weapon"},
    {25, "energy drain"},  {26, "fireball"},      {27, "harm"},
    {28, "heal"},          {29, "invisibility"},  {30, "lightning bolt"},
    {31, "locate object"}, {32, "magic missile"}, {33, "poison"},
    {35, "remove curse"},  {36, "sanctuary"},     {37, "shocking grasp"},
    {38, "sleep"},         {40, "summon"},        {41, "ventriloquate"},
    {42, "word of recall"}};

static const NumberedSpell merc_spells[] = {{10, "colour spray"},
                                            {14, "cure blindness"},
                                            {15, "cure critical"},
                                            {18, "detect evil"},
                                            {19, "detect invis"},
                                            {34, "protection evil"},
                                            {39, "giant strength"},
                                            {43, "cure poison"},
                                            {44, "detect hidden"},
                                            {53, "identify"},
                                            {56, "fly"},
                                            {57, "continual light"},
                                            {58, "know alignment"},
                                            {59, "dispel magic"},
                                            {61, "cure serious"},
                                            {62, "cause light"},
                                            {63, "cause critical"},
                                            {64, "cause serious"},
                                            {65, "flamestrike"},
                                            {66, "stone skin"},
                                            {67, "shield"},
                                            {68, "weaken"},
                                            {69, "mass invis"},
                                            {70, "acid blast"},
                                            {72, "faerie fire"},
                                            {73, "faerie fog"},
                                            {74, "pass door"},
                                            {77, "infravision"},
                                            {80, "create spring"},
                                            {81, "refresh"},
                                            {82, "change sex"},
                                            {83, "gate"},
                                            {200, "acid breath"},
                                            {201, "fire breath"},
                                            {202, "frost breath"},
                                            {203, "gas breath"},
                                            {204, "lightning breath"},
                                            {401, "general purpose"},
                                            {402, "high explosive"},
                                            {500, "chain lightning"},
                                            {501, "cure disease"},
                                            {502, "haste"},
                                            {503, "plague"},
                                            {504, "frenzy"},
                                            {505, "demonfire"},
                                            {506, "holy word"},
                                            {507, "cancellation"},
                                            {508, "mass healing"},
                                            {509, "calm"},
                                            {510, "enchant armor"}};

static const NumberedSpell circle_spells[] = {{9, "clone"},
                                              {10, "color spray"},
                                              {14, "cure blind"},
                                              {15, "cure critic"},
                                              {18, "detect alignment"},
                                              {19, "detect invisibility"},
                                              {34, "protection from evil"},
                                              {39, "strength"},
                                              {43, "remove poison"},
                                              {44, "sense life"},
                                              {45, "animate dead"},
                                              {46, "dispel good"},
                                              {47, "group armor"},
                                              {48, "group heal"},
                                              {49, "group recall"},
                                              {50, "infravision"},
                                              {51, "waterwalk"},
                                              {52, "identify"},
                                              {53, "fly"},
                                              {54, "darkness"},
                                              {131, "backstab"},
                                              {132, "bash"},
                                              {133, "hide"},
                                              {134, "kick"},
                                              {135, "pick lock"},
                                              {136, "whirlwind"},
                                              {137, "rescue"},
                                              {138, "sneak"},
                                              {139, "steal"},
                                              {140, "track"},
                                              {141, "bandage"},
                                              {201, "identify"}};

// An id of the stock game or of another family, and the names that it stands in for.
static const char *const nearest_skills[][2] = {
    {"mend", "cure light|cure serious"},
    {"knit_flesh", "cure critical|cure critic"},
    {"make_whole", "heal"},
    {"healing_circle", "mass healing|group heal"},
    {"cure_poison", "remove poison"},
    {"purify", "cure blindness|cure blind|cure disease|cancellation|remove curse"},
    {"daily_bread", "create food"},
    {"barkskin", "armor|stone skin|shield|group armor"},
    {"spell_ward", "protection evil|protection good|protection|protection from evil"},
    {"protection_evil", "protection"},
    {"protection", "protection evil"},
    {"shelter", "sanctuary"},
    {"ox_strength", "giant strength|frenzy|strength"},
    {"owl_sight", "infravision"},
    {"see_invisible", "detect invis|detect invisibility"},
    {"sense_life", "detect hidden"},
    {"invisibility", "invis|mass invis"},
    {"invis", "invisibility"},
    {"fly", "float"},
    {"peace", "calm"},
    {"venom", "poison|plague"},
    {"teleport", "word of recall|group recall"},
    {"force_dart", "magic missile"},
    {"fire_bolt", "burning hands"},
    {"kiln_blast", "fireball|flamestrike|high explosive"},
    {"dragon_breath", "fire breath|acid breath|gas breath|frost breath|lightning breath"},
    {"frost_lance", "chill touch"},
    {"thunderclap", "shocking grasp|lightning bolt|chain lightning|call lightning"},
    {"marsh_light", "colour spray|color spray"},
    {"iron_hail", "acid blast"},
    {"rockfall", "earthquake"},
    {"life_drain", "energy drain|harm|cause light|cause serious|cause critical"},
    {"judgement", "dispel evil|ray of truth"},
    {"rage", "berserk"},
    {"throw_grit", "dirt kicking"},
    {"tail_sweep", "tail"},
    {"lightning_breath", "lightn breath"},
    {"colour_spray", "color spray"},
    {"color_spray", "colour spray"},
    {"energy_drain", "drain"},
};

static const char *const nearest_states[][2] = {
    {"poisoned", "poison|plague"},
    {"asleep", "sleep"},
    {"blinded", "blindness|blind"},
    {"cursed", "curse"},
    {"blindness", "blind"},
    {"charm_person", "charm"},
    {"charmed", "charm"},
    {"invisibility", "invis|invisible"},
    {"invisible", "invis|invisibility"},
    {"sheltered", "sanctuary"},
};

static const char *const nearest_elements[][2] = {
    {"water", "cold|drowning"}, {"dark", "negative"}, {"light", "holy"}, {"electric", "lightning"}};

static const char *name_in(const NumberedSpell *spells, size_t count, int64_t number) {
    EACH_OF (spell, spells, count) {
        if (spell->number == number) {
            return spell->name;
        }
    }
    return NULL;
}

const char *spell_numbered(int64_t number, Dialect dialect) {
    const char *own = dialect_is_circle(dialect)
                          ? name_in(circle_spells, COUNT_OF(circle_spells), number)
                          : name_in(merc_spells, COUNT_OF(merc_spells), number);
    return own ? own : name_in(shared_spells, COUNT_OF(shared_spells), number);
}

// Whether two names have the same letters and digits, as "fire breath", "firebreath" and
// "fire_breath" do. The second ends at any "|".
static bool is_same_name(const char *one, const char *other) {
    for (;; one++, other++) {
        one += strspn(one, " _-'");
        other += strspn(other, " _-'");
        if (!*one || !*other || *other == '|') {
            return !*one && (!*other || *other == '|');
        }
        if (tolower((unsigned char)*one) != tolower((unsigned char)*other)) {
            return false;
        }
    }
}

static const Definition *find_named(const DikuWorld *diku, Kind kind, const char *name) {
    EACH_IN (each, content_all(diku->target.content, kind)) {
        if (is_same_name(name, (*each)->id)) {
            return *each;
        }
    }
    return NULL;
}

static const Definition *find_nearest(const DikuWorld *diku, Kind kind, const char *name,
                                      const char *const (*rows)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (const char *entry = rows[i][1]; *entry; entry += *entry == '|') {
            if (is_same_name(name, entry) && diku_game_has(diku, kind, rows[i][0])) {
                return diku_game_has(diku, kind, rows[i][0]);
            }
            entry = strchrnul(entry, '|');
        }
    }
    return NULL;
}

static const Definition *find_like(const DikuWorld *diku, Kind kind, const char *name,
                                   const char *const (*rows)[2], size_t count) {
    const Definition *same = find_named(diku, kind, name);
    return same ? same : find_nearest(diku, kind, name, rows, count);
}

// The stock game's `teleport` is the old games' word of recall, and it has nothing like theirs.
const Definition *skill_like(DikuWorld *diku, const char *name) {
    if (!diku->target.family_rules && is_same_name(name, "teleport")) {
        return NULL;
    }
    return find_like(diku, KIND_SKILL, name, nearest_skills, COUNT_OF(nearest_skills));
}

const Definition *state_like(DikuWorld *diku, const char *name) {
    return find_like(diku, KIND_STATE, name, nearest_states, COUNT_OF(nearest_states));
}

const Definition *element_like(DikuWorld *diku, const char *name) {
    return find_like(diku, KIND_ELEMENT, name, nearest_elements, COUNT_OF(nearest_elements));
}
