// Keeps what a client was last sent, and sends each package's state when that differs.
#include "gmcp.h"

static void notice(Listener *listener, Mark mark) {
    Link *link = (Link *)listener;
    link->gmcp->changes += mark == MARK_NOW;
    link_mark_dirty(link);
}

GmcpState *gmcp_state_of(Link *link) {
    if (!link->gmcp) {
        link->gmcp = memory_allocate(sizeof *link->gmcp);
        link->listener.notice = notice;
    }
    return link->gmcp;
}

void gmcp_forget(Link *link, Package package) {
    GmcpState *gmcp = gmcp_state_of(link);
    gmcp->sent[package] = (struct Sent){0};
    if (package == PACKAGE_ITEMS) {
        sent_items_clear(&gmcp->carried);
        sent_items_clear(&gmcp->ground);
    }
}

static bool is_wanted(const Link *link, Package package) {
    return (link->client->subscriptions & 1U << package) &&
           telnet_has(&link->client->telnet, OPTION_GMCP) && !link->closed &&
           !output_is_behind(link);
}

static void update(Link *link, Package package) {
    const PackageInfo *info = package_info(package);
    const bool playing = link->character && link->character->listed;
    if (!(info->state || info->feature) || !is_wanted(link, package) ||
        !(playing || info->before_login)) {
        return;
    }
    struct Sent *sent = &link->gmcp->sent[package];
    const uint64_t stamp = info->stamp ? info->stamp(link) : sent->stamp + 1;
    json_t *state = NULL;
    if (!sent->known || stamp != sent->stamp) {
        state =
            info->feature ? info->feature->state(link->world, link->character) : info->state(link);
    }
    char *text = state ? json_dumps(state, JSON_COMPACT) : NULL;
    const Digest digest = text ? digest_of_text(text) : sent->digest;
    if (!digest_equal(&digest, &sent->digest)) {
        client_send_gmcp_text(link->client, info->name, text);
    }
    *sent = (struct Sent){true, stamp, digest};
    free(text);
    json_decref(state);
}

void gmcp_update(Link *link) {
    GmcpState *gmcp = link->gmcp;
    if (gmcp->owes_result && !link_is_hashing(link)) {
        gmcp->owes_result = false;
        client_send_gmcp(
            link->client, "Char.Login.Result",
            json_pack("{sb so*}", "success", link->character != NULL, "message",
                      link->character ? NULL : json_plain(buffer_text(&gmcp->refusal))));
        buffer_free(&gmcp->refusal);
    }
    gmcp->changes += link->asked;
    for (Package package = 0; package < PACKAGE_COUNT; package++) {
        update(link, package);
    }
}

// A mapper needs every room of a run, and not only the last.
void gmcp_hear(Link *link, const char *text, const Speech *speech) {
    const Entity *character = link->character;
    if (character && character->listed && character->holder->id != link->gmcp->room) {
        link->gmcp->room = character->holder->id;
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
    // A client tells a command from a name by this, which may not have gone since the login.
    update(link, PACKAGE_STATUS);
    client_send_gmcp(link->client, package_info(PACKAGE_ECHO)->name,
                     json_pack("{so sb}", "text", line ? json_stringn(line, shown) : json_null(),
                               "secret", !line || line[shown]));
    client_stage_messages(link->client);
}

void gmcp_play(Listener *listener, const char *sound) {
    Link *link = (Link *)listener;
    if (is_wanted(link, PACKAGE_MEDIA)) {
        client_send_gmcp(link->client, "Client.Media.Play",
                         json_pack("{ss ss}", "name", sound, "type", "sound"));
        link_mark_dirty(link);
    }
}

void gmcp_note_refusal(Link *link, const char *text) {
    if (link->gmcp && link->gmcp->owes_result) {
        buffer_truncate(&link->gmcp->refusal, 0);
        buffer_add(&link->gmcp->refusal, text);
    }
}

void gmcp_free(Link *link) {
    if (link->gmcp) {
        gmcp_forget(link, PACKAGE_ITEMS);
        buffer_free(&link->gmcp->refusal);
        free(link->gmcp);
    }
}
