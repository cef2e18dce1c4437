#include "rules/channel.h"

#include "rules/draft.h"
#include "rules/spam_limit.h"
#include "world/being.h"
#include "world/character.h"
#include "world/message.h"

#include <inttypes.h>

bool channel_admits(const Entity *character, const Definition *channel) {
    return (!as_channel(channel)->staff || character_role(character) > ROLE_PLAYER) &&
           !draft_hides(character, channel);
}

// A channel's entry is a list of [time, speaker, line]. Staff cannot be ignored, so are not named.
static void remember(World *world, const Definition *channel, const Message *message) {
    json_t *earlier = json_object_get(world->registers[REGISTER_CHANNELS], channel->key);
    json_t *lines = earlier ? json_incref(earlier) : json_array();
    Buffer line = {0};
    message_compose(message, NULL, &line);
    json_array_append_new(
        lines,
        json_pack("[Iss]", (json_int_t)world->now,
                  character_role(message->actor) > ROLE_PLAYER ? "" : entity_name(message->actor),
                  line.bytes));
    while (json_array_size(lines) > (size_t)world->content->rules->community.history) {
        json_array_remove(lines, 0);
    }
    registry_put(world, REGISTER_CHANNELS, channel->key, lines);
    buffer_free(&line);
}

void channel_speak(World *world, Entity *speaker, const Definition *channel, const char *text) {
    if (being_stat(world, speaker, STAT_LEVEL) < as_channel(channel)->level &&
        character_role(speaker) == ROLE_PLAYER) {
        notify(speaker, "You can speak on %s from level %" PRId32 ".", channel->id,
               as_channel(channel)->level);
        return;
    }
    if (!spam_limit_allows(world, speaker, SPAM_TALK)) {
        return;
    }
    if (character_has_muted(speaker, channel)) {
        character_set_muted(world, speaker, channel, false);
        notify(speaker, "You are listening to %s again.", channel->id);
    }
    const Message message = {as_channel(channel)->template, .actor = speaker, .text = text,
                             .verb = channel->id, .kind = MESSAGE_CHANNEL};
    Entity **players = characters_in_game(world);
    EACH_IN (player, players) {
        if (channel_admits(*player, channel) && !character_has_muted(*player, channel)) {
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
    json_array_foreach(json_object_get(world->registers[REGISTER_CHANNELS], channel->key), place,
                       row) {
        json_int_t at = 0;
        const char *speaker = NULL;
        const char *line = NULL;
        if (json_unpack(row, "[Iss]", &at, &speaker, &line) == 0 &&
            !character_has_listed(reader, WORD_SET_IGNORED, speaker)) {
            clock_add_age(world->now - at, out);
            buffer_printf(out, ": %s\n", line);
        }
    }
}

void channels_follow_rename(World *world, const Exchange *exchange) {
    json_t *before = json_copy(world->registers[REGISTER_CHANNELS]);
    Buffer scratch = {0};
    const char *key = NULL;
    json_t *lines = NULL;
    json_object_foreach(before, key, lines) {
        const char *other = exchange_key(exchange, KIND_CHANNEL, key, &scratch);
        if (other != key) {
            registry_put(world, REGISTER_CHANNELS, other, json_incref(lines));
            registry_put(world, REGISTER_CHANNELS, key,
                         json_incref(json_object_get(before, other)));
        }
    }
    buffer_free(&scratch);
    json_decref(before);
}
