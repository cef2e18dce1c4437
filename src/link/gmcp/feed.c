#include "feed.h"

#include "base/styled.h"
#include "gmcp.h"

json_t *json_plain(const char *styled) {
    Buffer plain = {0};
    styled_add_plain(&plain, styled);
    json_t *text = json_string(buffer_text(&plain));
    buffer_free(&plain);
    return text;
}

json_t *json_take_plain(Buffer *styled) {
    json_t *text = json_plain(buffer_text(styled));
    buffer_free(styled);
    return text;
}

static void notice(Listener *listener, Mark mark) {
    Link *link = (Link *)listener;
    link->feed->touches += mark == MARK_NOW;
    link_stir(link);
}

Feed *feed_of(Link *link) {
    if (!link->feed) {
        link->feed = memory_allocate(sizeof *link->feed);
        link->listener.notice = notice;
    }
    return link->feed;
}

void feed_forget(Link *link, Package package) {
    Feed *feed = feed_of(link);
    feed->sent[package] = (struct Sent){0};
    if (package == PACKAGE_ITEMS) {
        shelf_clear(&feed->carried);
        shelf_clear(&feed->ground);
    }
}

void gmcp_resume(Link *link) {
    if (link->client->subscriptions) {
        feed_of(link);
    }
}

static bool is_wanted(const Link *link, Package package) {
    return feed_has(link, package) && telnet_has(&link->client->telnet, OPTION_GMCP) &&
           !link->closed && !output_is_behind(link);
}

static void update(Link *link, Package package) {
    const PackageInfo *info = &packages[package];
    const bool playing = link->character && link->character->listed;
    if (!info->state || !is_wanted(link, package) || !(playing || info->before_login)) {
        return;
    }
    struct Sent *sent = &link->feed->sent[package];
    const uint64_t mark = info->mark ? info->mark(link) : sent->mark + 1;
    json_t *state = sent->known && mark == sent->mark ? NULL : info->state(link);
    char *text = state ? json_dumps(state, JSON_COMPACT) : NULL;
    const Digest digest = text ? digest_of_text(text) : sent->digest;
    if (!digest_equal(&digest, &sent->digest)) {
        client_send_gmcp_text(link->client, info->name, text);
    }
    *sent = (struct Sent){true, mark, digest};
    free(text);
    json_decref(state);
}

void gmcp_update(Link *link) {
    Feed *feed = link->feed;
    if (feed->owes_result && !login_is_hashing(link->login)) {
        feed->owes_result = false;
        client_send_gmcp(
            link->client, "Char.Login.Result",
            json_pack("{sb so*}", "success", link->character != NULL, "message",
                      link->character ? NULL : json_plain(buffer_text(&feed->refusal))));
        buffer_free(&feed->refusal);
    }
    feed->touches += link->asked;
    for (Package package = 0; package < PACKAGE_COUNT; package++) {
        update(link, package);
    }
}

// A mapper needs every room of a run, and not only the last.
void gmcp_hear(Link *link, const char *text, const Speech *speech) {
    const Entity *character = link->character;
    if (character && character->listed && character->holder->id != link->feed->room) {
        link->feed->room = character->holder->id;
        update(link, PACKAGE_ROOM);
    }
    if (speech && is_wanted(link, PACKAGE_CHANNEL)) {
        client_send_gmcp(link->client, "Comm.Channel.Text",
                         json_pack("{ss so so}", "channel", speech->channel, "talker",
                                   json_plain(speech->talker), "text", json_plain(text)));
    }
}

bool gmcp_wants_echo(const Link *link) {
    return is_wanted(link, PACKAGE_ECHO);
}

void gmcp_echo(Link *link, const char *line, size_t shown) {
    client_send_gmcp(link->client, packages[PACKAGE_ECHO].name,
                     json_pack("{so sb}", "text", line ? json_stringn(line, shown) : json_null(),
                               "secret", !line || line[shown]));
    client_stage_messages(link->client);
}

void gmcp_play(Link *link, const char *sound) {
    if (is_wanted(link, PACKAGE_MEDIA)) {
        client_send_gmcp(link->client, "Client.Media.Play",
                         json_pack("{ss ss}", "name", sound, "type", "sound"));
        link_stir(link);
    }
}

void gmcp_note_refusal(Link *link, const char *text) {
    if (link->feed && link->feed->owes_result) {
        buffer_truncate(&link->feed->refusal, 0);
        buffer_add(&link->feed->refusal, text);
    }
}

void gmcp_say_goodbye(Link *link) {
    client_send_gmcp(link->client, "Core.Goodbye", json_string("Goodbye."));
}

void gmcp_free(Link *link) {
    if (link->feed) {
        feed_forget(link, PACKAGE_ITEMS);
        buffer_free(&link->feed->refusal);
        free(link->feed);
    }
}
