// The list of features. Each may call those that are above it, and hooks are called in this order.
#include "features/feature.h"

// clang-format off
#define FEATURES(X) \
    X(kernel) \
    X(thievery) \
    X(personalities) \
    X(combat) \
    X(restrictions) \
    X(decay) \
    X(sorcery) \
    X(shops) \
    X(companions) \
    X(town_services) \
    X(dungeons) \
    X(labour) \
    X(crafting) \
    X(gathering) \
    X(repairs) \
    X(guild_orders) \
    X(quests) \
    X(creatures) \
    X(trading) \
    X(stealth) \
    X(traps) \
    X(travel) \
    X(mail) \
    X(commissions) \
    X(workshops) \
    X(guilds) \
    X(tournaments) \
    X(economy) \
    X(web_olc) \
    X(custom_commands) \
    X(channels) \
    X(bulletins) \
    X(localization) \
    X(wiznet) \
    X(possession) \
    X(tutorial)
// clang-format on

#define X(name) extern const Feature name##_feature;
FEATURES(X)
#undef X

#define X(name) &name##_feature,
const Feature *const features[] = {FEATURES(X) NULL};
#undef X
