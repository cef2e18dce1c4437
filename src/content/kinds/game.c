#include "content/game.h"

#include "shapes.h"

static const Field rules_fields[] = {
    {"name", offsetof(Rules, name), VALUE_LINE, .initial_text = "Mudkiln",
     .help = "What the game is called."},
    {"greeting", offsetof(Rules, greeting), VALUE_TEXT,
     .help = "Shown under the name, before login."},
    {"welcome", offsetof(Rules, welcome), VALUE_TEXT,
     .help = "Shown to a character entering for the first time."},
    {"level", offsetof(Rules, stats[STAT_LEVEL]), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = 1, .help = "A new character's level."},
    {"stats", offsetof(Rules, stats), VALUE_RECORD, .shape = &stats_shape,
     .help = "A new character's stats."},
    {"max_hp", offsetof(Rules, max_hp), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "level*10 + con", .help = "Hit points when unhurt."},
    {"regeneration", offsetof(Rules, regeneration), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "1 + level/2",
     .help = "Hit points that a character regains every 30 seconds."},
    {"carry_weight", offsetof(Rules, carry_weight), VALUE_FORMULA, .reads = READS_ACTOR,
     .initial_text = "str*10", .help = "The heaviest load that someone can carry."},
};

const Shape rules_shape = {SHAPE("rules", Rules, rules_fields)};

static const Field help_fields[] = {
    {"name", offsetof(Help, name), VALUE_LINE, .rules = FIELD_REQUIRED,
     .help = "The heading of the page."},
    {"keywords", offsetof(Help, keywords), VALUE_WORD, FIELD_LIST,
     .help = "What `help` finds it by, besides its id."},
    {"text", offsetof(Help, text), VALUE_TEXT, .help = "The page."},
    {"staff", offsetof(Help, staff), VALUE_FLAG, .help = "Whether only staff can read it."},
};

const Shape help_shape = {SHAPE("help", Help, help_fields)};
