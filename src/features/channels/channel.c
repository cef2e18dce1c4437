#include "channel.h"

#include "content/kinds/shapes.h"
#include "rules/beings/spam_limit.h"
#include "rules/rooms/draft.h"
#include "world/beings/being.h"
#include "world/beings/character.h"
#include "world/message.h"

static const Field channel_fields[] = {
    {MEMBER(Channel, description), VALUE_LINE,
     .help = "What it is for, in `channels`. Its id is the command."},
    {MEMBER(Channel, template), VALUE_LINE, .initial_text = "$n $v, '$t'",
     .help = "How a line reads. `$v` is the id as a verb."},
    {MEMBER(Channel, level), VALUE_INTEGER, .least = 1, .most = STAT_LIMIT, .initial = 1,
     .help = "The least level that can speak on it."},
    {MEMBER(Channel, staff), VALUE_FLAG, .help = "Whether it exists only for staff."},
};

static const Shape channel_shape = {SHAPE("channel", Channel, channel_fields)};

KindInfo channel_kind = {"channel", "channels", .shape = &channel_shape, .for_admins = true,
                         .is_command = true};

static const Field channel_history_fields[] = {
    {"history", 0, VALUE_INTEGER, .least = 0, .most = 200, .initial = 30,
     .help = "The lines that each channel keeps."},
};

Extension channel_history_extension = {EXTENSION(rules_shape, int32_t, channel_history_fields),
                                       .record = "community", .before = "mailbox"};

const Register channels_register = {"channels", true};

// The channels that a character has turned off.
typedef struct Muted {
    const Definition **channels; // an array
} Muted;

static const StateField muted_fields[] = {
    {"muted", offsetof(Muted, channels), .type = STATE_ROW, .count = STATE_ARRAY,
     .row = STATE_KEY_ROW(KIND_CHANNEL)},
};

const Component muted_component = {ENTITY_CHARACTER, STATE_TABLE(Muted, muted_fields)};

bool channel_is_muted(const Entity *character, const Definition *channel) {
    const Muted *muted = component_of(character, &muted_component);
    return definition_is_any(channel, (References){muted->channels, arrlenu(muted->channels)});
}

void channel_set_muted(World *world, Entity *character, const Definition *channel, bool muted) {
    Muted *own = component_change(world, character, &muted_component);
    ARRAY_REMOVE(own->channels, channel);
    if (muted) {
        arrput(own->channels, channel);
    }
}

bool channel_admits(const Entity *character, const Definition *channel) {
    return (!as_channel(channel)->staff || character_role(character) > ROLE_PLAYER) &&
           !draft_hides(character, channel);
}

// A channel's entry is a list of [time, speaker, line]. Staff cannot be ignored, so are not named.
static void remember(World *world, const Definition *channel, const Message *message) {
    json_t *earlier = json_object_get(registry_entries(world, &channels_register), channel->key);
    json_t *lines = earlier ? json_incref(earlier) : json_array();
    Buffer line = {0};
    message_compose(message, NULL, &line);
    json_array_append_new(
        lines,
        json_pack("[Iss]", (json_int_t)world->now,
                  character_role(message->actor) > ROLE_PLAYER ? "" : entity_name(message->actor),
                  line.bytes));
    const int32_t *most = extension_in(world->content->rules, &channel_history_extension);
    while (json_array_size(lines) > (size_t)*most) {
        json_array_remove(lines, 0);
    }
    registry_put(world, &channels_register, channel->key, lines);
    buffer_free(&line);
}

void channel_speak(World *world, Entity *speaker, const Definition *channel, const char *text) {
    if (being_stat(world, speaker, STAT_LEVEL) < as_channel(channel)->level &&
        character_role(speaker) == ROLE_PLAYER) {
        notify(speaker, "You can speak on $1 from level $2.", channel->id,
               as_channel(channel)->level);
        return;
    }
    if (!spam_limit_allows(world, speaker, SPAM_TALK)) {
        return;
    }
    if (channel_is_muted(speaker, channel)) {
        channel_set_muted(world, speaker, channel, false);
        notify(speaker, "You are listening to $1 again.", channel->id);
    }
    const Message message = {as_channel(channel)->template, .actor = speaker, .text = text,
                             .verb = channel->id, .kind = MESSAGE_CHANNEL};
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        if (channel_admits(*player, channel) && !channel_is_muted(*player, channel)) {
            message_to(*player, &message);
        }
    }
    arrfree(players);
    remember(world, channel, &message);
}

void channel_add_history(const World *world, const Entity *reader, const Definition *channel,
                         Buffer *out) {
    size_t place = 0;
    json_t *row = NULL;
    json_array_foreach(json_object_get(registry_entries(world, &channels_register), channel->key),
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

void channels_follow_rename(World *world, const KeySwap *swap) {
    json_t *before = json_copy(registry_entries(world, &channels_register));
    Buffer scratch = {0};
    const char *key = NULL;
    json_t *lines = NULL;
    json_object_foreach(before, key, lines) {
        const char *other = key_swap_apply(swap, KIND_CHANNEL, key, &scratch);
        if (other != key) {
            registry_put(world, &channels_register, other, json_incref(lines));
            registry_put(world, &channels_register, key,
                         json_incref(json_object_get(before, other)));
        }
    }
    buffer_free(&scratch);
    json_decref(before);
}
