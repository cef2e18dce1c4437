// Opening and freeing a link, and what it does as the listener of a character.
#include "base/log.h"
#include "base/text.h"
#include "link/gmcp/gmcp.h"

static void hear(Listener *listener, const char *text, const Speech *speech) {
    link_tell((Link *)listener, text);
    if (((Link *)listener)->gmcp) {
        gmcp_hear((Link *)listener, text, speech);
    }
}

static void play(Listener *listener, const char *sound) {
    gmcp_play((Link *)listener, sound);
}

static void part(Listener *listener) {
    Link *link = (Link *)listener;
    log_write(LOG_INFO, "%s disconnected from %s", entity_name(link->character),
              link->peer.address);
    if (!link->dropped) {
        ticket_void(link->link_set->world, link->character);
    }
    link->character = NULL;
    link_close(link, NULL);
}

static void confirm_password(Listener *listener, PasswordAction action) {
    password_action_begin((Link *)listener, action);
}

Link *link_new(LinkSet *link_set, Client *client, const Peer *peer, void *owner) {
    Link *link = memory_allocate(sizeof *link);
    *link = (Link){.listener = {hear, play, NULL, part, confirm_password, link->peer.address},
                   .link_set = link_set,
                   .client = client,
                   .owner = owner,
                   .peer = *peer};
    return link;
}

Link *link_open(LinkSet *link_set, Client *client, const Peer *peer, void *owner) {
    Link *link = link_new(link_set, client, peer, owner);
    const Rules *rules = link_set->world->content->rules;
    Buffer notices = {0};
    notices_add(link_set->world->content, &notices);
    output_tell(link, "\n{bold}$1{/}\n$2\n$3$4", rules->name, rules->greeting,
                notices.length > 0 ? "\n" : "", arg_taken(&notices));
    const char *tls_port = json_string_value(json_object_get(link_set->facts, "TLS"));
    if (tls_port && !text_starts_with(peer->socket, STREAM_KEY)) {
        output_tell(link, "This connection is not encrypted. With TLS, use port $1.\n", tls_port);
    }
    login_begin(link);
    return link;
}

void link_free(Link *link) {
    if (link->character) {
        link->character->being.character->listener = NULL;
    }
    timer_cancel(link->link_set->world, &link->timer);
    login_free(link);
    backlog_clear(&link->backlog);
    typed_ahead_forget(link);
    gmcp_free(link);
    buffer_free(&link->unread);
    free(link);
}
