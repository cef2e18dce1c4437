// The field tables of a tutorial, its exercises and its hints.
#include "fields.h"

#include "content/values/variable.h"
#include "features/quests/fields.h"

static const Field exercise_fields[] = {
    {MEMBER(Exercise, command), VALUE_WORD, .rules = FIELD_ALTERNATIVE,
     .help = "It is passed by typing this command, or anything short for it."},
    {"room", offsetof(Exercise, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ROOM, .help = "By being in this room."},
    {"item", offsetof(Exercise, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "By having this."},
    {"begun", offsetof(Exercise, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_QUEST, .help = "By beginning this quest, which passes all before it too."},
    {"completed", offsetof(Exercise, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_QUEST, .help = "Likewise, by completing it."},
    {MEMBER(Exercise, text), VALUE_TEXT, .rules = FIELD_REQUIRED,
     .help = "What the player is told to do."},
    {MEMBER(Exercise, hint), VALUE_TEXT,
     .help = "Plainer words, for one who is stuck; without any, the text again."},
};

static const Shape exercise_shape = {SHAPE("exercise", Exercise, exercise_fields),
                                     .which_offset = offsetof(Exercise, which)};

static const char *const trigger_words[] = {"any", "hurt", "tired", "dark", "bereft", NULL};

static const Field hint_fields[] = {
    {MEMBER(Hint, text), VALUE_TEXT, .rules = FIELD_REQUIRED, .help = "The advice."},
    {"when", offsetof(Hint, trigger), VALUE_CHOICE, .choices = trigger_words,
     .help = "Whom it is for: one with under a third of their hit points or moves, one in the "
             "dark, or one whose things are in a corpse."},
    {MEMBER(Hint, condition), VALUE_FORMULA, .rules = FIELD_NO_DICE, .reads = READS_ACTOR,
     .initial_text = "1", .help = "And only one of whom this is not 0."},
    {MEMBER(Hint, after), VALUE_REFERENCE, .refers = KIND_QUEST,
     .help = "And who has completed this quest."},
    {MEMBER(Hint, during), VALUE_REFERENCE, .refers = KIND_QUEST,
     .help = "And who has this quest under way."},
    {MEMBER(Hint, until), VALUE_REFERENCE, .refers = KIND_QUEST,
     .help = "And who has not begun this quest."},
    {MEMBER(Hint, unvisited), VALUE_REFERENCE, .refers = KIND_ROOM,
     .help = "And who has not been in this room."},
};

static const Shape hint_shape = {SHAPE("hint", Hint, hint_fields), .shorthand = true};

static const Field tutorial_fields[] = {
    {MEMBER(Tutorial, exercises), VALUE_RECORD, FIELD_MAP, .shape = &exercise_shape,
     .help = "By name, in order, for characters who begin in its area."},
    {MEMBER(Tutorial, farewell), VALUE_TEXT, .help = "Shown after the last."},
    {MEMBER(Tutorial, hints), VALUE_RECORD, FIELD_MAP, .shape = &hint_shape,
     .help = "By name, the most pressing first. Each is offered once, and again by `hint`."},
};

static const Shape tutorial_shape = {SHAPE("tutorial", Tutorial, tutorial_fields)};

KindInfo tutorial_kind = {"tutorial", "tutorials", .shape = &tutorial_shape, .needs_area = true};
