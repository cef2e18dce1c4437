#include "link/link.h"

#include "link/gmcp/gmcp.h"
#include "rules/beings/presence.h"

void link_close(Link *link, const char *farewell) {
    if (farewell) {
        link_tell(link, farewell);
    }
    if (link->character) {
        presence_leave(link->link_set->world, link->character);
    }
    client_hide_input(link->client, false);
    timer_cancel(link->link_set->world, &link->timer);
    if (!link->closed) {
        gmcp_say_goodbye(link);
    }
    link->closed = true;
    link_mark_dirty(link);
}

// Waiting for the server is not held against a player.
static void login_timed_out(World *world, void *subject) {
    (void)world;
    Link *link = subject;
    if (login_is_hashing(link->login)) {
        link_allow_time(link);
    } else {
        link_close(link, N_("That took too long. Connect again when you are ready."));
    }
}

void link_allow_time(Link *link) {
    const LinkSet *link_set = link->link_set;
    if (link_set->login_limit > 0) {
        timer_set(link_set->world, &link->timer, link_set->world->now + link_set->login_limit,
                  login_timed_out, link);
    }
}

// Rather than being set anew for each line, the timer looks at when the last one was.
static void check_idleness(World *world, void *subject) {
    Link *link = subject;
    if (link->link_set->idle_limit == 0) {
        return;
    }
    const Milliseconds due = link->character->being.foe
                                 ? world->now + link->link_set->idle_limit
                                 : link->typed_at + link->link_set->idle_limit;
    if (due > world->now) {
        timer_set(world, &link->timer, due, check_idleness, link);
    } else {
        link_close(link,
                   N_("You have been idle too long, and leave the game. Everything is saved."));
    }
}

// Once for each login, so that the player can still turn it off.
void link_heed_screen_reader(Link *link) {
    if (link->client->telnet.terminal.screen_reader && link->character && !link->heard_mtts) {
        Preferences preferences = link->character->being.character->preferences;
        link->heard_mtts = preferences.toggles[TOGGLE_SCREEN_READER] = true;
        character_set_preferences(link->link_set->world, link->character, &preferences);
    }
}

void link_take_character(Link *link, Entity *character) {
    World *world = link->link_set->world;
    login_free(link);
    link->character = character;
    link->wary = false;
    link->typed_at = world->now;
    link_heed_screen_reader(link);
    timer_cancel(world, &link->timer);
    check_idleness(world, link);
}

void link_hang_up(Link *link) {
    link->dropped = true;
    if (link->character) {
        presence_lose_link(link->link_set->world, link->character, link->link_set->linger);
    } else {
        link_close(link, NULL);
    }
}
