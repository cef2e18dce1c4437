// What can be asked of a link, and the list of those that have something to send.
#include "content/languages/languages.h"
#include "internal.h"

void *link_owner(const Link *link) {
    return link->owner;
}

const Peer *link_peer(const Link *link) {
    return &link->peer;
}

bool link_is_ready(const Link *link) {
    return !link->closed && !link_is_hashing(link);
}

bool link_is_finished(const Link *link) {
    return link->closed && !link_is_hashing(link);
}

bool link_is_busy(const Link *link) {
    return !link->closed && !backlog_is_empty(&link->backlog);
}

Role link_role(const Link *link) {
    return link->character ? character_role(link->character) : ROLE_PLAYER;
}

void link_mark_dirty(Link *link) {
    if (!link->dirty) {
        link->dirty = true;
        arrput(link->set->dirty, link);
    }
}

const char *link_wanted_language(const Link *link) {
    const char *read = link->client->telnet.terminal.languages;
    if (link->login && link->login->language) {
        return link->login->language;
    }
    return *read ? language_meant(link->world->content, read) : NULL;
}

Language *link_use_language(Link *link) {
    if (!link->character) {
        link->listener.language =
            content_language(link->world->content, link_wanted_language(link));
    }
    return language_use(link->listener.language);
}
