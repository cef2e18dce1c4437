#include "content/mobile.h"

#include "shapes.h"

static const Field mobile_fields[] = {
    THING_FIELDS(KIND_MOBILE, KIND_MOBILE_TYPE),
    KEYWORDS_FIELD,
    {"ground", offsetof(Mobile, ground), VALUE_LINE,
     .help = "Its line in a room; without one, its name and `is here`."},
    {"level", offsetof(Mobile, stats[STAT_LEVEL]), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT,
     .initial = 1, .defines = VARIABLE_BIT(STAT_LEVEL), .help = "How seasoned it is."},
    {"stats", offsetof(Mobile, stats), VALUE_RECORD, .shape = &stats_shape, .help = "Its stats."},
    {"wanders", offsetof(Mobile, wanders), VALUE_INTEGER, .most = 24 * 60 * 60,
     .help = "Seconds between its steps about its area, on average; 0 if it stays put."},
    ATTRIBUTE_FIELDS,
};

const Shape mobile_shape = {SHAPE("mobile", Mobile, mobile_fields)};
