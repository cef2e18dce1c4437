// Keeps what a client was last sent, and sends each package's state when that differs.
#include "gmcp.h"

#include <sys/param.h>

// After an edit, clients are brought up to date in batches, with a pause in milliseconds between.
enum { REFRESHED_AT_ONCE = 20, REFRESH_PAUSE = 10 };

static void notice(Listener *listener, uint32_t changes) {
    Link *link = (Link *)listener;
    link->gmcp->changes |= changes;
    link_mark_dirty(link);
}

static void refresh_some(World *world, void *subject) {
    LinkSet *link_set = subject;
    size_t *behind = &link_set->watchers_behind;
    *behind = MIN(*behind, id_table_count(&link_set->watchers));
    for (int done = 0; *behind > 0 && done < REFRESHED_AT_ONCE; done++) {
        link_mark_dirty(link_set->watchers.entries[--*behind].value);
    }
    if (*behind > 0) {
        timer_set(world, &link_set->refresh, world->now + REFRESH_PAUSE, refresh_some, link_set);
    }
}

void gmcp_follow_edits(LinkSet *link_set) {
    if (link_set->edition != link_set->world->content->edition) {
        link_set->edition = link_set->world->content->edition;
        link_set->watchers_behind = id_table_count(&link_set->watchers);
        refresh_some(link_set->world, link_set);
    }
}

GmcpState *gmcp_state_of(Link *link) {
    if (!link->gmcp) {
        link->gmcp = memory_allocate(sizeof *link->gmcp);
        link->listener.notice = notice;
        id_table_put(&link->set->watchers, (uintptr_t)link, link);
    }
    return link->gmcp;
}

void gmcp_forget(Link *link, Package package) {
    GmcpState *gmcp = gmcp_state_of(link);
    gmcp->sent[package] = (Digest){0};
    gmcp->fresh &= ~(1U << package);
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

static bool is_playing(const Link *link) {
    return link->character && link->character->listed;
}

static void send_state(Link *link, Package package, const json_t *state) {
    char *text = json_dumps(state, JSON_COMPACT);
    const Digest digest = digest_of_text(text);
    if (!digest_equal(&digest, &link->gmcp->sent[package])) {
        client_send_gmcp_text(link->client, package_info(package)->name, text);
        link->gmcp->sent[package] = digest;
    }
    free(text);
}

// Mudlet keeps the last value of a member that Char.Status leaves out. So when `enemypct` goes, the
// status is first sent with that blank.
static void blank_former_foe(Link *link, json_t *status) {
    const bool has_foe = json_object_get(status, "enemypct") != NULL;
    if (link->gmcp->status_had_foe && !has_foe) {
        json_t *blanked = json_copy(status);
        json_object_set_new(blanked, "enemypct", json_string(""));
        send_state(link, PACKAGE_STATUS, blanked);
        json_decref(blanked);
    }
    link->gmcp->status_had_foe = has_foe;
}

static void update(Link *link, Package package) {
    const PackageInfo *info = package_info(package);
    const bool has_state = info->feature ? info->feature->state != NULL : info->state != NULL;
    if (link->gmcp->fresh & 1U << package || !has_state ||
        !(is_playing(link) || info->before_login) || link->closed || output_is_behind(link)) {
        return;
    }
    const bool by_gmcp = is_wanted(link, package);
    const bool by_msdp = msdp_wants(link, package);
    link->gmcp->fresh |= 1U << package;
    if (!by_gmcp && !by_msdp) {
        return;
    }
    json_t *state =
        info->feature ? info->feature->state(link->world, link->character) : info->state(link);
    if (state && by_gmcp) {
        if (package == PACKAGE_STATUS) {
            blank_former_foe(link, state);
        }
        send_state(link, package, state);
    }
    if (state && by_msdp) {
        msdp_report(link, package, state);
    }
    json_decref(state);
}

// Notes which packages may no longer be as they were sent.
static void take_changes(Link *link) {
    GmcpState *gmcp = link->gmcp;
    const uint32_t changes = gmcp->changes | (is_playing(link) ? situation_update(link) : 0);
    gmcp->changes = 0;
    for (Package package = 0; changes && package < PACKAGE_COUNT; package++) {
        if (package_info(package)->depends & changes) {
            gmcp->fresh &= ~(1U << package);
        }
    }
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
    take_changes(link);
    for (Package package = 0; package < PACKAGE_COUNT; package++) {
        update(link, package);
    }
}

// A mapper needs every room of a run, and not only the last.
void gmcp_hear(Link *link, const char *text, const Speech *speech) {
    const Entity *character = link->character;
    if (is_playing(link) && character->holder->id != link->gmcp->room) {
        link->gmcp->room = character->holder->id;
        take_changes(link);
        update(link, PACKAGE_ROOM);
    }
    if (speech && is_wanted(link, PACKAGE_CHANNEL)) {
        client_send_gmcp(link->client, "Comm.Channel.Text",
                         json_pack("{ss so so}", "channel", speech->channel, "talker",
                                   json_verbatim(speech->talker), "text", json_verbatim(text)));
    }
}

bool gmcp_wants_echo(const Link *link) {
    return is_wanted(link, PACKAGE_ECHO);
}

void gmcp_echo(Link *link, const char *line, size_t shown) {
    // A client tells a command from a name by this, which may not have gone since the login.
    take_changes(link);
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
        json_decref(link->gmcp->reported);
        id_table_remove(&link->set->watchers, (uintptr_t)link);
        free(link->gmcp);
    }
}
