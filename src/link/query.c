// What can be asked of a link, and the list of those that have something to send.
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
