// The field tables of quests, their goals, and the topics that mobiles can be asked about.
#include "fields.h"

#include "content/kinds/shapes.h"

static const Field goal_fields[] = {
    {"fetch", offsetof(Goal, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "An item to have in hand at the end, which is then taken."},
    {"craft", offsetof(Goal, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "An item to make, with success."},
    {"kill", offsetof(Goal, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_MOBILE, .help = "A mobile to kill, alone or in a group."},
    {"visit", offsetof(Goal, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ROOM, .help = "A room to enter."},
    {MEMBER(Goal, count), VALUE_INTEGER, .least = 1, .most = 1000, .initial = 1,
     .help = "How many. Whatever extends the definition counts too."},
    {MEMBER(Goal, text), VALUE_LINE, .help = "Its line in the journal, in place of the plain one."},
};

static const Shape goal_shape = {SHAPE("goal", Goal, goal_fields),
                                 .which_offset = offsetof(Goal, which)};

static const Field quest_fields[] = {
    {MEMBER(Quest, name), VALUE_LINE, .rules = FIELD_REQUIRED, .help = "Its title."},
    {MEMBER(Quest, description), VALUE_TEXT, .help = "What is asked, and why."},
    {MEMBER(Quest, giver), VALUE_REFERENCE, .refers = KIND_MOBILE,
     .help = "Who offers it. Without one, only a `quest` effect begins it."},
    {MEMBER(Quest, receiver), VALUE_REFERENCE, .refers = KIND_MOBILE,
     .help = "Whom it is completed beside, if not the giver. With neither, anywhere will do."},
    {MEMBER(Quest, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can begin it."},
    {"requires", offsetof(Quest, prerequisites), VALUE_REFERENCE, FIELD_LIST, .refers = KIND_QUEST,
     .help = "The quests that must be completed first."},
    {MEMBER(Quest, goals), VALUE_RECORD, FIELD_LIST, .shape = &goal_shape,
     .help = "What must be done, in any order."},
    {MEMBER(Quest, thanks), VALUE_TEXT, .help = "What is shown on completing it."},
    {MEMBER(Quest, rewards), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape, .reads = READS_ACTOR,
     .help = "What then happens to the player."},
    {MEMBER(Quest, repeatable), VALUE_FLAG, .help = "Whether it can be done again."},
};

static const Shape quest_shape = {SHAPE("quest", Quest, quest_fields)};

static const Field topic_fields[] = {
    {MEMBER(Topic, answer), VALUE_TEXT, .rules = FIELD_REQUIRED, .help = "What the mobile says."},
    {MEMBER(Topic, condition), VALUE_FORMULA, .rules = FIELD_NO_DICE, .initial_text = "1",
     .help = "It only answers someone of whom this is not 0."},
    {MEMBER(Topic, after), VALUE_REFERENCE, .refers = KIND_QUEST,
     .help = "And who has completed this."},
    {MEMBER(Topic, hidden), VALUE_FLAG, .help = "Whether it is left out of the list of topics."},
    {MEMBER(Topic, effects), VALUE_RECORD, FIELD_LIST, .shape = &effect_shape,
     .help = "What happens to whoever asks, each time."},
};

static const Shape topic_shape = {SHAPE("topic", Topic, topic_fields), .shorthand = true};

KindInfo quest_kind = {"quest", "quests", .shape = &quest_shape, .is_source = true};

static const Field mobile_topics_fields[] = {
    {"topics", 0, VALUE_RECORD, FIELD_MAP, .keys = KEY_WORDS, .shape = &topic_shape,
     .reads = READS_ACTOR, .rules = FIELD_TYPED,
     .help = "What it can be asked about, by keywords."},
};

Extension mobile_topics_extension = {EXTENSION(mobile_shape, Topics, mobile_topics_fields),
                                     .before = "declares"};
