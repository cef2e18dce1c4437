// Channels, on which players speak to everyone in the game.
#include "features/feature.h"
#include "channel.h"

extern const Command command_gossip, command_channels, command_channel;

static void check_channel(const Content *content, const Definition *channel, Findings *findings) {
    const Command *command = command_named(channel->id, ROLE_OWNER);
    if ((command && command != &command_gossip) || verb_named(content, channel->id)) {
        findings_report(findings, SEVERITY_WARNING, channel, "",
                        "cannot be typed, as '%s' is a command", channel->id);
    }
}

static void add_words(const Content *content, const Entity *actor, Word **words) {
    EACH_IN (channel, content_all(content, KIND_CHANNEL)) {
        if (!actor || channel_admits(actor, *channel)) {
            arrput(*words, ((Word){(*channel)->id, &command_channel, *channel, WORD_USABLE}));
        }
    }
}

const Feature channels_feature = {
    .name = "channels",
    .kinds = LIST_OF(KindInfo, &channel_kind),
    .extensions = LIST_OF(Extension, &channel_history_extension),
    .components = LIST_OF(const Component, &muted_component),
    .registers = LIST_OF(const Register, &channels_register),
    .commands = LIST_OF(const Command, &command_gossip, &command_channels),
    .checks = (const KindCheck[]){{KIND_CHANNEL, check_channel}, {0}},
    .renamed = channels_follow_rename,
    .add_words = add_words,
};
