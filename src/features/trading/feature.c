// Two players exchanging items, creatures and money, all at once or not at all.
#include "features/feature.h"
#include "trade.h"

static void call_off(World *world, Entity *being) {
    trade_end(world, being);
}

extern const Command command_trade;

const Feature trading_feature = {
    .name = "trading",
    .commands = LIST_OF(const Command, &command_trade),
    .leaving = call_off,
    .interrupted = call_off,
};
