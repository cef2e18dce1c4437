// What a link is doing, and asking for it to be seen to in this pass.
#include "login.h"

void *link_owner(const Link *link) {
    return link->owner;
}

const Peer *link_peer(const Link *link) {
    return &link->peer;
}

bool link_is_ready(const Link *link) {
    return !link->closed && !login_is_hashing(link->login);
}

bool link_is_finished(const Link *link) {
    return link->closed && !login_is_hashing(link->login);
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
        arrput(link->link_set->dirty, link);
    }
}

bool login_is_hashing(const Login *login) {
    return login && login->step == STEP_HASHING;
}
