// A link's life: opening, its time limits, listening to a character, closing and freeing.
#include "base/log.h"
#include "base/text.h"
#include "content/languages/languages.h"
#include "link/gmcp/gmcp.h"
#include "rules/beings/presence.h"

#include <assert.h>

static void hear(Listener *listener, const char *text, const Speech *speech) {
    Link *link = (Link *)listener;
    output_show(link, text);
    if (link->gmcp) {
        Language *former = link_use_language(link);
        gmcp_hear(link, text, speech);
        language_use(former);
    }
}

static void part(Listener *listener) {
    Link *link = (Link *)listener;
    log_write(LOG_INFO, "%s disconnected from %s", entity_name(link->character),
              link->peer.address);
    if (!link->dropped) {
        ticket_void(link->world, link->character);
    }
    link->character = NULL;
    link_close(link, NULL);
}

static void confirm_password(Listener *listener, PasswordAction action) {
    password_action_begin((Link *)listener, action);
}

Link *link_new(LinkSet *link_set, Client *client, const Peer *peer, void *owner) {
    Link *link = memory_allocate(sizeof *link);
    *link = (Link){
        .listener = {hear, gmcp_play, NULL, part, confirm_password, .address = link->peer.address},
        .set = link_set,
        .world = link_set->world,
        .client = client,
        .owner = owner,
        .peer = *peer};
    return link;
}

// Each other language is offered in its own words.
static void offer_languages(Link *link) {
    Content *content = link->world->content;
    const char **codes = languages_offered(content);
    Buffer offers = {0};
    EACH_IN (code, codes) {
        Language *other = content_language(content, *code);
        Buffer name = {0};
        if (other != link->listener.language) {
            Language *former = language_use(other);
            language_add_name(*code, &name);
            sentence_add(&offers, "To play in $1, type 'language $2'.\n", arg_taken(&name),
                         arg_verbatim(*code));
            language_use(former);
        }
    }
    if (offers.length > 0) {
        output_show(link, offers.bytes);
    }
    buffer_free(&offers);
    arrfree(codes);
}

Link *link_open(LinkSet *link_set, Client *client, const Peer *peer, void *owner) {
    Link *link = link_new(link_set, client, peer, owner);
    Language *former = link_use_language(link);
    const Rules *rules = link_set->world->content->rules;
    Buffer notices = {0};
    notices_add(link_set->world->content, &notices);
    if (*rules->title_screen) {
        output_tell(link, "\n$1", rules->title_screen);
    }
    output_tell(link, "\n{bold}$1{/}\n$2\n$3$4", rules->name, rules->greeting,
                notices.length > 0 ? "\n" : "", arg_taken(&notices));
    const char *tls_port = json_string_value(json_object_get(link_set->facts, "TLS"));
    if (tls_port && !text_starts_with(peer->socket, STREAM_KEY)) {
        output_tell(link, "This connection is not encrypted. With TLS, use port $1.\n", tls_port);
    }
    offer_languages(link);
    login_begin(link);
    language_use(former);
    return link;
}

void link_close(Link *link, const char *farewell) {
    if (farewell) {
        link_tell(link, farewell);
    }
    if (link->character) {
        presence_leave(link->world, link->character);
    }
    client_hide_input(link->client, false);
    timer_cancel(link->world, &link->timer);
    if (!link->closed) {
        client_send_gmcp(link->client, "Core.Goodbye", json_string("Goodbye."));
    }
    link->closed = true;
    link_mark_dirty(link);
}

// The time limit starts again if the player is waiting for a password to be hashed.
static void login_timed_out(World *world, void *subject) {
    (void)world;
    Link *link = subject;
    if (link_is_hashing(link)) {
        link_start_login_timer(link);
    } else {
        link_close(link, N_("That took too long. Connect again when you are ready."));
    }
}

void link_start_login_timer(Link *link) {
    const Milliseconds limit = link->set->login_limit;
    if (limit > 0) {
        timer_set(link->world, &link->timer, link->world->now + limit, login_timed_out, link);
    }
}

// Rather than being set anew for each line, the timer looks at when the last one was.
static void check_idleness(World *world, void *subject) {
    Link *link = subject;
    if (link->set->idle_limit == 0) {
        return;
    }
    const Milliseconds active_at = link->character->being.foe ? world->now : link->typed_at;
    const Milliseconds due = active_at + link->set->idle_limit;
    if (due > world->now) {
        timer_set(world, &link->timer, due, check_idleness, link);
    } else {
        link_close(link,
                   N_("You have been idle too long, and leave the game. Everything is saved."));
    }
}

// The preference is set once for each login, so that the player can still turn it off.
void link_detect_screen_reader(Link *link) {
    if (link->client->telnet.terminal.screen_reader && link->character && !link->reader_detected) {
        Preferences preferences = link->character->being.character->preferences;
        link->reader_detected = preferences.toggles[TOGGLE_SCREEN_READER] = true;
        character_set_preferences(link->world, link->character, &preferences);
    }
}

void link_take_character(Link *link, Entity *character) {
    assert(!link->character);
    login_free(link);
    link->character = character;
    link->listener.language = character_language(link->world, character);
    language_use(link->listener.language);
    link->may_type_password = false;
    link->typed_at = link->world->now;
    link_detect_screen_reader(link);
    output_update_listener(link);
    timer_cancel(link->world, &link->timer);
    check_idleness(link->world, link);
}

void link_hang_up(Link *link) {
    link->dropped = true;
    if (link->character) {
        presence_lose_link(link->world, link->character, link->set->linkdead_limit);
    } else {
        link_close(link, NULL);
    }
}

void link_free(Link *link) {
    if (link->character) {
        link->character->being.character->listener = NULL;
    }
    timer_cancel(link->world, &link->timer);
    login_free(link);
    backlog_clear(&link->backlog);
    typed_ahead_forget(link);
    gmcp_free(link);
    buffer_free(&link->unread);
    free(link);
}
