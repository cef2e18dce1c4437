#include "content/kinds/game.h"

#include "content/kinds/room.h"
#include "content/kinds/shapes.h"
#include <string.h>

const char *const posture_names[] = {N_("standing"), N_("sitting"), N_("resting"), N_("sleeping"),
                                     NULL};

static const Field weather_fields[] = {
    {MEMBER(Weather, description), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "What `weather` says."},
    {MEMBER(Weather, begins), VALUE_LINE, .help = "Told to those outdoors as it sets in."},
    {MEMBER(Weather, weight), VALUE_INTEGER, .least = 1, .most = MILLION, .initial = 1,
     .help = "Its chance, against the others' weights."},
};

static const Shape weather_shape = {SHAPE("weather", Weather, weather_fields), .shorthand = true};

static const Field fact_fields[] = {
    {MEMBER(Fact, value), VALUE_LITERAL, .rules = FIELD_REQUIRED, .help = "What they are told."},
};

static const Shape fact_shape = {SHAPE("fact", Fact, fact_fields), .shorthand = true};

static const Field synonym_fields[] = {
    {MEMBER(Synonym, command), VALUE_WORD, .rules = FIELD_REQUIRED | FIELD_COMMAND,
     .help = "The command or channel that it stands for."},
};

static const Shape synonym_shape = {SHAPE("synonym", Synonym, synonym_fields), .shorthand = true};

static const Field calendar_fields[] = {
    {MEMBER(Calendar, hour_seconds), VALUE_INTEGER, .least = 1, .most = WEEK, .initial = 120,
     .help = "Real seconds in each of the day's 24 hours."},
    {MEMBER(Calendar, dawn), VALUE_INTEGER, .most = 23, .initial = 5,
     .help = "The hour at which night ends."},
    {MEMBER(Calendar, dusk), VALUE_INTEGER, .most = 23, .initial = 21,
     .help = "The hour at which night begins."},
    {MEMBER(Calendar, dawn_message), VALUE_LINE, .initial_text = N_("Dawn breaks."),
     .help = "Told to those outdoors and awake."},
    {MEMBER(Calendar, dusk_message), VALUE_LINE, .initial_text = N_("Dusk falls."),
     .help = "Likewise."},
    {MEMBER(Calendar, weather_hours), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 6,
     .help = "Hours for which each draw of the weather lasts."},
    {MEMBER(Calendar, weather), VALUE_RECORD, FIELD_MAP, .shape = &weather_shape,
     .rules = FIELD_TYPED, .help = "The kinds of weather, by name."},
};

static const Shape calendar_shape = {SHAPE("calendar", Calendar, calendar_fields)};

static const Field recovery_fields[] = {
    {"standing", sizeof(int32_t) * POSTURE_STANDING, VALUE_INTEGER, .most = 10000, .initial = 100,
     .help = "While standing."},
    {"sitting", sizeof(int32_t) * POSTURE_SITTING, VALUE_INTEGER, .most = 10000, .initial = 150,
     .help = "While sitting."},
    {"resting", sizeof(int32_t) * POSTURE_RESTING, VALUE_INTEGER, .most = 10000, .initial = 200,
     .help = "While resting."},
    {"sleeping", sizeof(int32_t) * POSTURE_SLEEPING, VALUE_INTEGER, .most = 10000, .initial = 300,
     .help = "While sleeping."},
};

static const Shape recovery_shape = {SHAPE("recovery", int32_t[POSTURE_COUNT], recovery_fields)};

static const Field community_fields[] = {
    {MEMBER(CommunityRules, burst), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 20,
     .help =
         "How many of each of the next two an account can send at once. Staff are not held to it."},
    {"talk_seconds", offsetof(CommunityRules, seconds[SPAM_TALK]), VALUE_INTEGER, .most = 3600,
     .initial = 3,
     .help = "Seconds that then earn one more line on a channel, or `finger` of the absent."},
    {"writing_seconds", offsetof(CommunityRules, seconds[SPAM_WRITING]), VALUE_INTEGER,
     .most = 3600, .initial = 15,
     .help = "Likewise for a letter, a parcel, a post, a lot or a report."},
};

static const Shape community_shape = {SHAPE("community", CommunityRules, community_fields)};

static const Field alignment_fields[] = {
    {MEMBER(AlignmentRules, shift), VALUE_FORMULA, .reads = READS_ACTOR | READS_TARGET,
     .help = "What a kill adds to the killer's: `(-target_alignment - alignment) / 16`. Without "
             "this, the game has no alignment."},
    {MEMBER(AlignmentRules, good), VALUE_INTEGER, .least = 1, .most = ALIGNMENT_LIMIT,
     .initial = 350, .help = "From here up, one is good."},
    {MEMBER(AlignmentRules, evil), VALUE_INTEGER, .least = -ALIGNMENT_LIMIT, .most = -1,
     .initial = -350, .help = "From here down, evil."},
};

static const Shape alignment_shape = {SHAPE("alignment", AlignmentRules, alignment_fields)};

static const Field practice_fields[] = {
    {MEMBER(PracticeRules, gain), VALUE_FORMULA, .reads = READS_ACTOR,
     .help = "The percentage that one `practice` adds to a spell, a technique or a way of "
             "fighting. Without this, each is wholly known once it is learnt."},
    {MEMBER(PracticeRules, most), VALUE_INTEGER, .least = 1, .most = 100, .initial = 75,
     .help = "How far practice can take it."},
    {MEMBER(PracticeRules, improves), VALUE_FORMULA, .reads = READS_ACTOR, .initial_text = "int/3",
     .help = "The percentage of uses that add 1, up to 100."},
    {MEMBER(PracticeRules, guildmasters), VALUE_FLAG,
     .help = "Whether points can be spent only with a `guildmaster`."},
};

static const Shape practice_shape = {SHAPE("practice", PracticeRules, practice_fields)};

static const char *const being_collections[] = {"carried", "worn", "vault", "pack", NULL};

#define ACTOR_FORMULA(label, member, text, words)                                                 \
    {                                                                                             \
        label, offsetof(Rules, member), VALUE_FORMULA,                                            \
            .rules = FIELD_NO_DICE, .reads = READS_ACTOR, .initial_text = (text), .help = (words) \
    }

static const Field rules_fields[] = {
    {MEMBER(Rules, name), VALUE_LINE, .initial_text = "Mudkiln",
     .help = "What the game is called."},
    {MEMBER(Rules, greeting), VALUE_TEXT,
     .help = "Shown under the name, before anyone can be asked about a screen reader."},
    {MEMBER(Rules, title_screen), VALUE_TEXT, .rules = FIELD_ART,
     .help = "Art above the name, before the login. A screen reader that does not announce itself "
             "gets it too."},
    {MEMBER(Rules, banner), VALUE_TEXT, .rules = FIELD_ART,
     .help = "Art for those who have been guided through logging in, and use no screen reader."},
    {MEMBER(Rules, credits), VALUE_TEXT, .help = "What `credits` begins with."},
    {MEMBER(Rules, listing), VALUE_RECORD, FIELD_MAP, .keys = KEY_WORDS, .shape = &fact_shape,
     .help = "What lists of MUDs are told through MSSP, by its names: `contact`, `genre`, `minimum "
             "age`."},
    {MEMBER(Rules, welcome), VALUE_TEXT,
     .help = "Shown to a character entering for the first time."},
    {MEMBER(Rules, prompt), VALUE_LINE, .initial_text = "<%h/%Hhp>",
     .help = "The prompt of a player who has not set one."},
    {MEMBER(Rules, language), VALUE_WORD, .initial_text = "en",
     .help = "The code of the [language](languages.md) of a player who has not chosen."},
    {MEMBER(Rules, languages), VALUE_WORD, FIELD_LIST,
     .help = "Those that can be chosen. Without this: English, and each that the game has a `.po` "
             "file for."},
    {MEMBER(Rules, synonyms), VALUE_RECORD, FIELD_MAP, .shape = &synonym_shape,
     .help = "Further words for commands. One is typed whole, and never hides a command, a social "
             "or a channel."},
    {"level", offsetof(Rules, stats[STAT_LEVEL]), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = 1, .help = "A new character's level."},
    {MEMBER(Rules, stats), VALUE_RECORD, .shape = &stats_shape, .help = "A new character's stats."},
    {MEMBER(Rules, money), VALUE_MONEY, .help = "A new character's purse."},
    ACTOR_FORMULA("max_hp", maximums[VITAL_HP], "level*10 + con + health",
                  "Hit points when unhurt."),
    ACTOR_FORMULA("max_mp", maximums[VITAL_MP], "level*5 + int + wis + spirit", "Mana when full."),
    ACTOR_FORMULA("max_mv", maximums[VITAL_MV], "80 + level*2 + dex + stamina",
                  "Moves when fresh."),
    {MEMBER(Rules, tick_seconds), VALUE_INTEGER, .least = 1, .most = 3600, .initial = 30,
     .help = "The time between ticks."},
    ACTOR_FORMULA("hp_regeneration", regeneration[VITAL_HP], "1 + level/2",
                  "Hit points regained at each tick, out of a fight."),
    ACTOR_FORMULA("mp_regeneration", regeneration[VITAL_MP], "1 + level/2", "Likewise for mana."),
    ACTOR_FORMULA("mv_regeneration", regeneration[VITAL_MV], "con", "Likewise for moves."),
    ACTOR_FORMULA("hunger", hunger, "1", "What each game hour of play adds to hunger, of 100."),
    ACTOR_FORMULA("thirst", thirst, "1", "Likewise for thirst."),
    {MEMBER(Rules, modifiers), VALUE_RECORD, .rules = FIELD_NO_DICE, .shape = &bonuses_shape,
     .reads = READS_ACTOR,
     .help = "Added to everyone's stats, after their gear; this is how hunger weakens."},
    ACTOR_FORMULA("level_experience", level_experience, "level*level*100",
                  "The experience that takes a character from this level to the next."),
    {MEMBER(Rules, collections), VALUE_RECORD, FIELD_MAP, .keys = KEY_CHOICE,
     .choices = being_collections, .shape = &limits_shape, .reads = READS_ACTOR,
     .help = "The limits on what characters and mobiles hold. Worn things weigh as carried."},
    {MEMBER(Rules, weapon_slot), VALUE_WORD, .initial_text = "wielded",
     .help = "The slot of `worn` that `wield` fills, and that blows are struck with."},
    {MEMBER(Rules, calendar), VALUE_RECORD, .shape = &calendar_shape,
     .help = "The game's clock and weather."},
    {MEMBER(Rules, max_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = STAT_LIMIT,
     .help = "The last level that experience buys."},
    {"race", offsetof(Rules, race_and_class[CHOSEN_RACE]), VALUE_REFERENCE, .refers = KIND_RACE,
     .help = "That of a character who has not chosen."},
    {"class", offsetof(Rules, race_and_class[CHOSEN_CLASS]), VALUE_REFERENCE, .refers = KIND_CLASS,
     .help = "Likewise."},
    SKILL_LIST_FIELDS(Rules),
    {MEMBER(Rules, recovery), VALUE_RECORD, .shape = &recovery_shape,
     .help = "The percentage of regeneration that each position gives."},
    PROGRAMS_FIELD(Rules, "Lua to run for what happens in any room, which is then `self`."),
    {MEMBER(Rules, list_closed_doors), VALUE_FLAG, .initial = true,
     .help = "Whether closed doors are among the exits that rooms, maps and clients show."},
    {MEMBER(Rules, lockpicking), VALUE_REFERENCE, .refers = KIND_SKILL,
     .help = "The skill that `pick` uses."},
    {MEMBER(Rules, saving_throw), VALUE_FORMULA, .reads = READS_CONTEST,
     .initial_text = "max(5, min(95, 30 + (target_level - level)*3 + target_saves))",
     .help = "The percentage of times that a target saves against an effect that allows it."},
    {MEMBER(Rules, alignment), VALUE_RECORD, .shape = &alignment_shape, .help = "Good and evil."},
    {MEMBER(Rules, practice), VALUE_RECORD, .shape = &practice_shape,
     .help = "Skills that grow by practice and by use."},
    {MEMBER(Rules, community), VALUE_RECORD, .shape = &community_shape,
     .help = "The limits on channels, mail, boards and markets."},
};

Shape rules_shape = {SHAPE("rules", Rules, rules_fields)};
// A slot that is named again is another of that kind: "neck", "neck_2".
static void rules_finish(void *data, Arena *arena) {
    const Limits *worn = collections_find(&((Rules *)data)->collections, COLLECTION_WORN);
    for (size_t i = worn ? worn->slots.count : 0; i-- > 0;) {
        size_t place = 1;
        for (size_t earlier = 0; earlier < i; earlier++) {
            place += strcmp(worn->slots.at[earlier], worn->slots.at[i]) == 0;
        }
        Buffer name = {0};
        buffer_printf(&name, "%s_%zu", worn->slots.at[i], place);
        if (place > 1) {
            worn->slots.at[i] = arena_copy_text(arena, name.bytes);
        }
        buffer_free(&name);
    }
}

KindInfo rules_kind = {"rules", "rules", .shape = &rules_shape, .for_admins = true,
                       .finish = rules_finish};

static const Field help_fields[] = {
    {MEMBER(Help, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "The heading of the page."},
    {MEMBER(Help, keywords), VALUE_WORD, FIELD_LIST, .rules = FIELD_TYPED,
     .help = "What `help` finds it by, besides its id."},
    {MEMBER(Help, text), VALUE_TEXT, .help = "The page."},
    {MEMBER(Help, staff), VALUE_FLAG, .help = "Whether only staff can read it."},
};

static const Shape help_shape = {SHAPE("help", Help, help_fields)};
KindInfo help_kind = {"help", "help", .shape = &help_shape};

static const Field social_fields[] = {
    {MEMBER(Social, alone), VALUE_LINE,
     .help = "A template for its id typed alone; without one, it needs a target."},
    {MEMBER(Social, at), VALUE_LINE,
     .help = "For when `$N` is named; without one, it takes no target."},
    {MEMBER(Social, at_self), VALUE_LINE,
     .help = "For when that is the actor, if `at` will not do."},
    {MEMBER(Social, actor_alone), VALUE_LINE, .help = "What the actor reads in place of `alone`."},
    {MEMBER(Social, actor_at), VALUE_LINE, .help = "Likewise for `at`."},
    {MEMBER(Social, actor_at_self), VALUE_LINE, .help = "Likewise for `at_self`."},
    {MEMBER(Social, target_at), VALUE_LINE, .help = "What the target reads in place of `at`."},
};

static const Shape social_shape = {SHAPE("social", Social, social_fields)};
KindInfo social_kind = {"social", "socials", .shape = &social_shape};

void notices_add(const Content *content, Buffer *out) {
    Table shown = {0};
    EACH_IN (area, content_all(content, KIND_AREA)) {
        EACH (notice, as_area(*area)->notices) {
            if (!as_area(*area)->draft && !table_get(&shown, *notice)) {
                table_put(&shown, *notice, &shown);
                buffer_printf(out, "%s\n", translate(*notice));
            }
        }
    }
    table_free(&shown);
}
