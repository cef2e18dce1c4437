#include "base/text.h"
#include "channel.h"
#include "commands/command.h"
#include "world/message.h"

// The channel open to the actor that the word is, or else abbreviates if `abbreviated`; or NULL.
static const Definition *channel_named(const Content *content, const Entity *actor,
                                       const char *word, bool abbreviated) {
    const Definition *begun = NULL;
    EACH_IN (channel, content_all(content, KIND_CHANNEL)) {
        const bool exact = strcmp((*channel)->id, word) == 0;
        if ((exact ||
             (abbreviated && !begun && strncmp((*channel)->id, word, strlen(word)) == 0)) &&
            channel_admits(actor, *channel)) {
            begun = *channel;
        }
    }
    return begun;
}

static void use(const Call *call, const Definition *channel) {
    Buffer screen = {0};
    if (!channel_admits(call->actor, channel)) {
        notify(call->actor, "That channel is not open to you.");
    } else if (!*call->argument) {
        channel_add_history(call->world, call->actor, channel, &screen);
        sentence_add(&screen,
                     screen.length
                         ? N_("Type '$1' and your words to speak.")
                         : N_("Nothing has been said lately. Type '$1' and your words to speak."),
                     channel->id);
    } else if (!command_is_muted(call)) {
        channel_speak(call->world, call->actor, channel, call->argument);
    }
    notify_screen(call->actor, &screen);
}

static void use_named(const Call *call) {
    use(call, call->subject);
}

const Command command_channel = {
    .usage = "[TEXT]",
    .summary = N_("Speak on this channel, or read its latest lines; 'channels' lists them all."),
    .run = use_named,
    .while_asleep = true,
};

// Every game has this one, whether or not its data defines it.
static void gossip(const Call *call) {
    use(call, content_slot(call->world->content, KIND_CHANNEL, call->name));
}

const Command command_gossip = {
    .name = "gossip",
    .alias = ".",
    .usage = "[TEXT]",
    .summary = N_("Speak to everyone in the game, or read what has been said lately."),
    .run = gossip,
    .while_asleep = true,
};

static void list_channels(const Call *call) {
    Buffer screen = {0};
    EACH_IN (channel, content_all(call->world->content, KIND_CHANNEL)) {
        if (channel_admits(call->actor, *channel)) {
            buffer_printf(&screen, "%s, %s: %s\n", (*channel)->id,
                          channel_is_muted(call->actor, *channel) ? N_("off") : N_("on"),
                          as_channel(*channel)->description);
        }
    }
    sentence_add(&screen, "Type one and your words to speak, or alone for its latest lines. "
                          "'channels NAME' turns one off or on.");
    notify_screen(call->actor, &screen);
}

static void channels(const Call *call) {
    static const char *const states[] = {"on", "off", NULL};
    Buffer typed = {0};
    Buffer word = {0};
    const char *state = call->argument;
    text_next_word(&state, &typed);
    text_add_lower(&word, buffer_text(&typed));
    const Definition *channel =
        word.length ? channel_named(call->world->content, call->actor, word.bytes, true) : NULL;
    if (!channel && text_equal(buffer_text(&word), command_gossip.name)) {
        channel = content_slot(call->world->content, KIND_CHANNEL, command_gossip.name);
    }
    if (!channel) {
        notify(call->actor, word.length ? N_("There is no channel called '$1'.") : N_("$1"), &word);
        list_channels(call);
    } else if (*state && text_index(states, state) < 0) {
        command_show_usage(call);
    } else {
        const bool muted =
            *state ? text_index(states, state) : !channel_is_muted(call->actor, channel);
        channel_set_muted(call->world, call->actor, channel, muted);
        notify(call->actor, "$1 is now $2.", channel->id, states[muted]);
    }
    buffer_free(&typed);
    buffer_free(&word);
}

const Command command_channels = {
    .name = "channels",
    .usage = "[NAME [on | off]]",
    .summary = N_("List the channels, or turn one off or on for yourself."),
    .run = channels,
    .while_asleep = true,
};
