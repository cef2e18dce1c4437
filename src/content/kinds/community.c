#include "content/kinds/community.h"

#include "content/kinds/shapes.h"

#define LIMIT_FIELD(word, member, fewest, greatest, usual, words)                      \
    {                                                                                  \
        word, offsetof(CommunityRules, member), VALUE_INTEGER,                         \
            .least = (fewest), .most = (greatest), .initial = (usual), .help = (words) \
    }

static const Field community_fields[] = {
    LIMIT_FIELD("burst", burst, 1, 1000, 20,
                "How many of each of the next two an account can send at once. Staff are not held "
                "to it."),
    LIMIT_FIELD("talk_seconds", seconds[SPAM_TALK], 0, 3600, 3,
                "Seconds that then earn one more line on a channel, or `finger` of the absent."),
    LIMIT_FIELD("writing_seconds", seconds[SPAM_WRITING], 0, 3600, 15,
                "Likewise for a letter, a parcel, a post, a lot or a report."),
};

const Shape community_shape = {SHAPE("community", CommunityRules, community_fields)};
