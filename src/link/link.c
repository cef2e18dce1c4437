#include "link/link.h"

#include "base/log.h"
#include "base/styled.h"
#include "base/text.h"
#include "link/gmcp/gmcp.h"
#include "rules/presence.h"

void lobby_free(Lobby *lobby) {
    throttle_free(&lobby->throttle);
    arrfree(lobby->stirred);
}

static void hear(Listener *listener, const char *text, const Speech *speech) {
    link_tell((Link *)listener, text);
    if (((Link *)listener)->feed) {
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
        ticket_void(link->lobby->world, link->character);
    }
    link->character = NULL;
    link_close(link, NULL);
}

static void confirm_password(Listener *listener, PasswordAction action) {
    password_action_begin((Link *)listener, action);
}

void link_close(Link *link, const char *farewell) {
    if (farewell) {
        link_tell(link, farewell);
    }
    if (link->character) {
        presence_leave(link->lobby->world, link->character);
    }
    client_hide_input(link->client, false);
    timer_cancel(link->lobby->world, &link->timer);
    if (!link->closed) {
        gmcp_say_goodbye(link);
    }
    link->closed = true;
    link_stir(link);
}

// Waiting for the server is not held against a player.
static void login_timed_out(World *world, void *subject) {
    (void)world;
    Link *link = subject;
    if (login_is_hashing(link->login)) {
        link_allow_time(link);
    } else {
        link_close(link, "That took too long. Connect again when you are ready.");
    }
}

void link_allow_time(Link *link) {
    const Lobby *lobby = link->lobby;
    if (lobby->login_limit > 0) {
        timer_set(lobby->world, &link->timer, lobby->world->now + lobby->login_limit,
                  login_timed_out, link);
    }
}

// Rather than being set anew for each line, the timer looks at when the last one was.
static void check_idleness(World *world, void *subject) {
    Link *link = subject;
    if (link->lobby->idle_limit == 0) {
        return;
    }
    const Milliseconds due = link->character->being.bearing.foe
                                 ? world->now + link->lobby->idle_limit
                                 : link->typed_at + link->lobby->idle_limit;
    if (due > world->now) {
        timer_set(world, &link->timer, due, check_idleness, link);
    } else {
        link_close(link, "You have been idle too long, and leave the game. Everything is saved.");
    }
}

Link *link_new(Lobby *lobby, Client *client, const Peer *peer, void *owner) {
    Link *link = memory_allocate(sizeof *link);
    *link = (Link){.listener = {hear, play, NULL, part, confirm_password, link->peer.address},
                   .lobby = lobby,
                   .client = client,
                   .owner = owner,
                   .peer = *peer};
    return link;
}

Link *link_open(Lobby *lobby, Client *client, const Peer *peer, void *owner) {
    Link *link = link_new(lobby, client, peer, owner);
    const Rules *rules = lobby->world->content->rules;
    Buffer notices = {0};
    notices_add(lobby->world->content, &notices);
    output_printf(link, "\n" BOLD("%s") "\n%s\n%s%s", rules->name, rules->greeting,
                  notices.length > 0 ? "\n" : "", buffer_text(&notices));
    buffer_free(&notices);
    const char *tls_port = json_string_value(json_object_get(lobby->facts, "TLS"));
    if (tls_port && !text_starts_with(peer->socket, STREAM_SEAT)) {
        output_printf(link, "This connection is not encrypted. With TLS, use port %s.\n", tls_port);
    }
    login_begin(link);
    return link;
}

// Once for each login, so that the player can still turn it off.
static void heed_mtts(Link *link) {
    if (link->client->telnet.terminal.screen_reader && link->character && !link->heard_mtts) {
        Preferences preferences = link->character->being.character->preferences;
        link->heard_mtts = preferences.toggles[TOGGLE_SCREEN_READER] = true;
        character_set_preferences(link->lobby->world, link->character, &preferences);
    }
}

void link_take_character(Link *link, Entity *character) {
    World *world = link->lobby->world;
    login_free(link);
    link->character = character;
    link->wary = false;
    link->typed_at = world->now;
    heed_mtts(link);
    timer_cancel(world, &link->timer);
    check_idleness(world, link);
}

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

// With no line, it goes on with the last.
static int take_command(Link *link, const char *line) {
    Lobby *lobby = link->lobby;
    Entity *actor = link->character;
    Character *character = actor->being.character;
    const size_t start = link->client->staged.length;
    int steps = 0;
    if (line) {
        link->lines_shown = 0;
        lobby->commands++;
        steps = dispatch(lobby->world, &lobby->host, actor, &link->backlog, line);
    } else {
        steps = dispatch_more(lobby->world, &lobby->host, actor, &link->backlog);
    }
    output_page(link, start);
    if (character->passwords_due > 0 && !link->login) {
        typed_ahead_expect(link, character->passwords_due);
    }
    character->passwords_due = 0;
    return steps;
}

// Shows the line to a client that leaves that to the game, and moves the cursor on. The player's
// Enter has done that already, unless what they type is not being shown.
static void echo_line(Link *link, const char *line, bool withheld) {
    const bool hidden = link->client->telnet.hiding_input;
    if (gmcp_wants_echo(link)) {
        const size_t shown =
            withheld      ? 0
            : link->login ? login_public_length(link->login, line)
                          : dispatch_public_length(link->lobby->world, link->character, line);
        gmcp_echo(link, hidden ? NULL : line, shown);
    }
    if (link->at_prompt && hidden) {
        buffer_add(&link->client->staged, "\r\n");
    }
    link->at_prompt = false;
}

static int take_line(Link *link, LineKind kind, const char *line) {
    const bool withheld = !link->login && typed_ahead_takes(link, line);
    echo_line(link, line, withheld);
    if (kind == LINE_TOO_LONG) {
        output_printf(link, "That line is too long, and was ignored: the limit is %d bytes.",
                      LINE_LIMIT);
    } else if (kind == LINE_NOT_UTF8) {
        link_tell(link, "That line was ignored, as it is not UTF-8. Set your client to UTF-8, or "
                        "see 'help charset'.");
    } else if (withheld) {
        link_tell(link, "That line is left out, in case it was a password. If it was a command, "
                        "press Enter alone and type it again.");
    } else if (link->login) {
        login_take_line(link, line);
    } else if (!output_turn_page(link, line)) {
        return take_command(link, line);
    }
    return 1;
}

int link_take_turn(Link *link) {
    if (link_is_busy(link)) {
        link->answering = true;
        link_stir(link);
        const int steps = take_command(link, NULL);
        link->answering = false;
        return steps;
    }
    Buffer line = {0};
    const LineKind kind = link_is_ready(link) ? lines_take(&link->client->lines, &line) : LINE_NONE;
    if (kind == LINE_NONE) {
        return 0;
    }
    if (kind == LINE_GMCP || kind == LINE_STATUS_WANTED) {
        if (kind == LINE_GMCP) {
            gmcp_take(link, buffer_text(&line));
        } else {
            status_send(link, false);
        }
        link_stir(link);
        buffer_free(&line);
        return 1;
    }
    link->renegotiated = 0;
    link->answering = link->asked = true;
    link->typed_at = link->lobby->world->now;
    link_stir(link);
    const int steps = take_line(link, kind, buffer_text(&line));
    link->answering = false;
    buffer_free(&line);
    return steps;
}

void link_stir(Link *link) {
    if (!link->stirred) {
        link->stirred = true;
        arrput(link->lobby->stirred, link);
    }
}

void lobby_prepare_commit(Lobby *lobby) {
    for (size_t i = 0; i < arrlenu(lobby->stirred); i++) {
        Link *link = lobby->stirred[i];
        heed_mtts(link);
        output_catch_up(link);
        if (link->feed) {
            gmcp_update(link);
        }
        seat_write(link);
    }
}

void link_hang_up(Link *link) {
    link->dropped = true;
    if (link->character) {
        presence_lose_link(link->lobby->world, link->character, link->lobby->linger);
    } else {
        link_close(link, NULL);
    }
}

void link_free(Link *link) {
    if (link->character) {
        link->character->being.character->listener = NULL;
    }
    timer_cancel(link->lobby->world, &link->timer);
    login_free(link);
    backlog_clear(&link->backlog);
    typed_ahead_forget(link);
    gmcp_free(link);
    buffer_free(&link->unread);
    free(link);
}
