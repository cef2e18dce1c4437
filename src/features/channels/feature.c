// Channels, on which players speak to everyone in the game. Each keeps its latest lines, across
// restarts.
#include "features/feature.h"

#include "base/text.h"
#include "content/kinds/shapes.h"
#include "content/languages/languages.h"
#include "rules/beings/spam_limit.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"
#include "world/storage/component.h"

typedef struct Channel {
    const char *description;
    const char *template;
    int32_t level;
    bool staff;
    bool local;
} Channel;

static const Channel *as_channel(const Definition *definition) {
    return definition->data;
}

static const Field channel_fields[] = {
    {MEMBER(Channel, description), VALUE_LINE,
     .help = "What it is for, in `channels`. Its id is the command."},
    {MEMBER(Channel, template), VALUE_LINE, .initial_text = N_("$n $v, '$t'"),
     .help = "How a line reads. `$v` is the id as a verb."},
    {MEMBER(Channel, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can speak on it."},
    {MEMBER(Channel, staff), VALUE_FLAG, .help = "Whether it exists only for staff."},
    {MEMBER(Channel, local), VALUE_FLAG,
     .help = "Whether only the speaker's area hears it. It then keeps no lines."},
};

static const Shape channel_shape = {SHAPE("channel", Channel, channel_fields)};

static KindInfo channel_kind = {"channel",          "channels",         .shape = &channel_shape,
                                .for_admins = true, .is_command = true, .is_verb = true};

#define KIND_CHANNEL (&channel_kind)

static const Field history_fields[] = {
    {"history", 0, VALUE_INTEGER, .least = 0, .most = 200, .initial = 30,
     .help = "The lines that each channel keeps."},
};

static Extension history_extension = {EXTENSION(rules_shape, int32_t, history_fields),
                                      .record = "community", .before = "mailbox"};

static const Register history_register = {"channels", true};

// The channels that a character has turned off.
typedef struct ChannelsOff {
    const Definition **channels; // an array
} ChannelsOff;

static const StateField off_fields[] = {
    {"muted", offsetof(ChannelsOff, channels), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_KEY_ROW(KIND_CHANNEL)},
};

static const Component off_component = {ENTITY_CHARACTER, STATE_TABLE(ChannelsOff, off_fields)};

static bool is_turned_off(const Entity *character, const Definition *channel) {
    const ChannelsOff *off = component_of(character, &off_component);
    return definition_is_any(channel, (References){off->channels, arrlenu(off->channels)});
}

static void set_turned_off(World *world, Entity *character, const Definition *channel, bool off) {
    ChannelsOff *own = component_change(world, character, &off_component);
    ARRAY_REMOVE(own->channels, channel);
    if (off) {
        arrput(own->channels, channel);
    }
}

static bool may_use(const Entity *character, const Definition *channel) {
    return (!as_channel(channel)->staff || character_role(character) > ROLE_PLAYER) &&
           !draft_hides(character, channel);
}

// A channel's entry is a list of [time, speaker, line]. Staff cannot be ignored, so are not named.
static void add_to_history(World *world, const Definition *channel, const Message *message) {
    json_t *earlier = json_object_get(registry_entries(world, &history_register), channel->key);
    json_t *lines = earlier ? json_incref(earlier) : json_array();
    Buffer line = {0};
    Language *former = language_use(content_language(world->content, NULL));
    message_compose(message, NULL, &line);
    language_use(former);
    json_array_append_new(
        lines,
        json_pack("[Iss]", (json_int_t)world->now,
                  character_role(message->actor) > ROLE_PLAYER ? "" : entity_name(message->actor),
                  line.bytes));
    const int32_t *most = extension_in(world->content->rules, &history_extension);
    while (json_array_size(lines) > (size_t)*most) {
        json_array_remove(lines, 0);
    }
    registry_put(world, &history_register, channel->key, lines);
    buffer_free(&line);
}

static void speak(World *world, Entity *speaker, const Definition *channel, const char *text) {
    if (being_stat(world, speaker, STAT_LEVEL) < as_channel(channel)->level &&
        character_role(speaker) == ROLE_PLAYER) {
        notify(speaker, "You can speak on $1 from level $2.", channel->id,
               as_channel(channel)->level);
        return;
    }
    if (!spam_limit_allows(world, speaker, SPAM_TALK)) {
        return;
    }
    if (is_turned_off(speaker, channel)) {
        set_turned_off(world, speaker, channel, false);
        notify(speaker, "You are listening to $1 again.", channel->id);
    }
    const Message message = {as_channel(channel)->template, .actor = speaker, .text = text,
                             .verb = channel->id, .kind = MESSAGE_CHANNEL};
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        const bool near =
            !as_channel(channel)->local ||
            rooms_share_area((*player)->holder->definition, speaker->holder->definition);
        if (near && may_use(*player, channel) && !is_turned_off(*player, channel)) {
            message_to(*player, &message);
        }
    }
    arrfree(players);
    if (!as_channel(channel)->local) {
        add_to_history(world, channel, &message);
    }
}

// Appends a channel's latest lines, but for those of people whom the reader ignores.
static void add_history(const World *world, const Entity *reader, const Definition *channel,
                        Buffer *out) {
    size_t place = 0;
    json_t *row = NULL;
    json_array_foreach(json_object_get(registry_entries(world, &history_register), channel->key),
                       place, row) {
        json_int_t at = 0;
        const char *speaker = NULL;
        const char *line = NULL;
        if (json_unpack(row, "[Iss]", &at, &speaker, &line) == 0 &&
            !json_object_get(reader->being.character->ignored, speaker)) {
            sentence_add(out, "$1: $2\n", arg_age(world->now - at), line);
        }
    }
}

// Moves channels' latest lines with their keys, after a rename.
static void move_history(World *world, const KeySwap *swap) {
    json_t *before = json_copy(registry_entries(world, &history_register));
    Buffer scratch = {0};
    const char *key = NULL;
    json_t *lines = NULL;
    json_object_foreach(before, key, lines) {
        const char *other = key_swap_apply(swap, KIND_CHANNEL, key, &scratch);
        if (other != key) {
            registry_put(world, &history_register, other, json_incref(lines));
            registry_put(world, &history_register, key,
                         json_incref(json_object_get(before, other)));
        }
    }
    buffer_free(&scratch);
    json_decref(before);
}

// Returns the channel open to the actor that a lower-case word is, or else abbreviates; or NULL.
static const Definition *find_channel(const Call *call, const char *word) {
    const Definition *found = NULL;
    EACH_IN (channel, content_all(call->world->content, KIND_CHANNEL)) {
        const char *id = (*channel)->id;
        if ((found ? strcmp(id, word) : strncmp(id, word, strlen(word))) == 0 &&
            may_use(call->actor, *channel)) {
            found = *channel;
        }
    }
    return found;
}

static void use_channel(const Call *call) {
    // Every game has `gossip`, whether or not its data defines it.
    const Definition *channel = call->subject
                                    ? call->subject
                                    : content_slot(call->world->content, KIND_CHANNEL, call->name);
    if (!may_use(call->actor, channel)) {
        notify(call->actor, "That channel is not open to you.");
    } else if (!*call->argument) {
        Buffer screen = {0};
        add_history(call->world, call->actor, channel, &screen);
        sentence_add(&screen,
                     screen.length
                         ? N_("Type '$1' and your words to speak.")
                         : N_("Nothing has been said lately. Type '$1' and your words to speak."),
                     word_shown(channel->id));
        notify_screen(call->actor, &screen);
    } else if (!command_is_muted(call)) {
        speak(call->world, call->actor, channel, call->argument);
    }
}

static const Command command_channel = {
    .usage = N_("[TEXT]"),
    .summary = N_("Speak on this channel, or read its latest lines; 'channels' lists them all."),
    .run = use_channel,
    .while_asleep = true,
};

static const Command command_gossip = {
    .name = "gossip",
    .alias = ".",
    .usage = "[TEXT]",
    .summary = N_("Speak to everyone in the game, or read what has been said lately."),
    .run = use_channel,
    .while_asleep = true,
};

static void list_channels(const Call *call) {
    Buffer screen = {0};
    EACH_IN (channel, content_all(call->world->content, KIND_CHANNEL)) {
        if (may_use(call->actor, *channel)) {
            sentence_add(&screen,
                         is_turned_off(call->actor, *channel) ? N_("$1, off: $2\n")
                                                              : N_("$1, on: $2\n"),
                         (*channel)->id, as_channel(*channel)->description);
        }
    }
    sentence_add(&screen, "Type one and your words to speak, or alone for its latest lines. "
                          "'channels NAME' turns one off or on.");
    notify_screen(call->actor, &screen);
}

static void channels(const Call *call) {
    static const char *const states[] = {TYPED_("on"), TYPED_("off"), NULL};
    const char *state = call->argument;
    const char *word = call_lower(call, call_next_word(call, &state));
    const Definition *channel = *word ? find_channel(call, word) : NULL;
    if (!channel && word_means(word, command_gossip.name)) {
        channel = content_slot(call->world->content, KIND_CHANNEL, command_gossip.name);
    }
    if (!channel) {
        if (*word) {
            notify(call->actor, "There is no channel called '$1'.", word);
        }
        list_channels(call);
    } else if (*state && word_index(states, state) < 0) {
        command_show_usage(call);
    } else {
        const bool off = *state ? word_index(states, state) : !is_turned_off(call->actor, channel);
        set_turned_off(call->world, call->actor, channel, off);
        notify(call->actor,
               off ? N_("The $1 channel is now off.") : N_("The $1 channel is now on."),
               channel->id);
    }
}

static const Command command_channels = {
    .name = "channels",
    .usage = "[NAME [on | off]]",
    .summary = N_("List the channels, or turn one off or on for yourself."),
    .run = channels,
    .while_asleep = true,
};

static void check_channel(const Content *content, const Definition *channel, Findings *findings) {
    const Command *command = command_named(channel->id, ROLE_OWNER);
    if ((command && command != &command_gossip) || verb_named(content, channel->id)) {
        findings_report(findings, SEVERITY_WARNING, channel, "",
                        "cannot be typed, as '%s' is a command", channel->id);
    }
}

static void add_words(const Content *content, const Entity *actor, Word **words) {
    EACH_IN (channel, content_all(content, KIND_CHANNEL)) {
        if (!actor || may_use(actor, *channel)) {
            arrput(*words, ((Word){(*channel)->id, &command_channel, *channel, WORD_USABLE}));
        }
    }
}

const Feature channels_feature = {
    .name = "channels",
    .kinds = LIST_OF(KindInfo, &channel_kind),
    .extensions = LIST_OF(Extension, &history_extension),
    .components = LIST_OF(const Component, &off_component),
    .registers = LIST_OF(const Register, &history_register),
    .commands = LIST_OF(const Command, &command_gossip, &command_channels),
    .checks = (const KindCheck[]){{KIND_CHANNEL, check_channel}, {0}},
    .renamed = move_history,
    .add_words = add_words,
};
