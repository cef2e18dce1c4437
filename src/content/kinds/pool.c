#include "content/kinds/pool.h"

#include "content/kinds/shapes.h"

static const Field prize_fields[] = {
    {"item", offsetof(Prize, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_ALTERNATIVE,
     .refers = KIND_ITEM, .help = "This item."},
    {"type", offsetof(Prize, subject), VALUE_REFERENCE, .rules = FIELD_ALTERNATIVE,
     .refers = KIND_ITEM_TYPE, .help = "Any item of this type, from any area, each as likely."},
    {"pool", offsetof(Prize, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_ALTERNATIVE,
     .refers = KIND_POOL, .help = "What another pool yields."},
    {MEMBER(Prize, money), VALUE_MONEY, .rules = FIELD_PAYS | FIELD_ALTERNATIVE,
     .help = "This money."},
    {MEMBER(Prize, nothing), VALUE_FLAG, .rules = FIELD_ALTERNATIVE, .help = "`true` for a blank."},
    {"mobile", offsetof(Prize, subject), VALUE_REFERENCE, .rules = FIELD_YIELDS | FIELD_ALTERNATIVE,
     .refers = KIND_MOBILE,
     .help = "This mobile, if it is a dungeon that draws; otherwise nothing."},
    {"mobile_type", offsetof(Prize, subject), VALUE_REFERENCE,
     .rules = FIELD_YIELDS | FIELD_ALTERNATIVE, .refers = KIND_MOBILE_TYPE,
     .help = "Likewise any mobile of this type that is of the pool's own area, or game-wide."},
    {MEMBER(Prize, weight), VALUE_INTEGER, .least = 1, .most = MILLION, .initial = 1,
     .help = "Its chance, against the others' weights."},
    {MEMBER(Prize, count), VALUE_FORMULA, .reads = VARIABLE_BIT(STAT_LEVEL), .initial_text = "1",
     .help = "How many times over it is given."},
    {MEMBER(Prize, min_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level of whoever draws, for it to be in the pool."},
    {MEMBER(Prize, max_level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = STAT_LIMIT,
     .help = "And the greatest."},
};

static const Shape prize_shape = {SHAPE("prize", Prize, prize_fields), .shorthand = true,
                                  .which_offset = offsetof(Prize, which)};

static const Field pool_fields[] = {
    {MEMBER(Pool, name), VALUE_LINE, .help = "A label for builders."},
    {MEMBER(Pool, draws), VALUE_FORMULA, .reads = VARIABLE_BIT(STAT_LEVEL), .initial_text = "1",
     .help = "How many entries are picked; one may be picked again."},
    {MEMBER(Pool, entries), VALUE_RECORD, FIELD_LIST, .shape = &prize_shape,
     .help = "What it may yield."},
};

const Shape pool_shape = {SHAPE("pool", Pool, pool_fields)};
