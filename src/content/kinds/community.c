#include "content/community.h"

#include "shapes.h"

static const Field channel_fields[] = {
    {"description", offsetof(Channel, description), VALUE_LINE,
     .help = "What it is for, in `channels`. Its id is the command."},
    {"template", offsetof(Channel, template), VALUE_LINE, .initial_text = "$n $v, '$t'",
     .help = "How a line reads. `$v` is the id as a verb."},
    {"level", offsetof(Channel, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can speak on it."},
    {"staff", offsetof(Channel, staff), VALUE_FLAG, .help = "Whether it exists only for staff."},
};

const Shape channel_shape = {SHAPE("channel", Channel, channel_fields)};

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
    LIMIT_FIELD("history", history, 0, 200, 30, "The lines that each channel keeps."),
    LIMIT_FIELD("mailbox", mailbox, 1, 1000, 100, "The letters that a mailbox takes."),
    LIMIT_FIELD("from_one", from_one, 1, 1000, 10,
                "The most that one account can have in one mailbox, board or market."),
    LIMIT_FIELD("parcel", parcel, 1, 1000, 50, "The items in a parcel or a lot."),
    LIMIT_FIELD("board", board, 1, 1000, 100,
                "The posts that a board keeps; a further one pushes off the oldest."),
    LIMIT_FIELD("market", market, 1, 10000, 500, "The lots that a market takes."),
    LIMIT_FIELD("lot_days", lot_days, 1, 3650, 30, "Days after which an unsold lot is sent back."),
};

const Shape community_shape = {SHAPE("community", CommunityRules, community_fields)};
