// A saved login is the committed record of one login on one socket, with what else of that player
// is in no entity's row. It is all that a new process goes by when it is handed the socket.
#include "base/log.h"
#include "base/text.h"
#include "link/gmcp/gmcp.h"
#include "rules/beings/presence.h"

#include <string.h>

enum { RENEGOTIATIONS_KEPT = 16 };

#define ACTION_KEY "errand" // the stored name of a PasswordAction in progress

// A rename gives a definition's key a new address, so comparing addresses is enough.
static uint64_t key_stamp(const Definition *definition) {
    return definition ? (uintptr_t)definition->key : 0;
}

// Whether the next process must know of the socket even if nobody is logged in on it.
static bool needs_saved_login(const Link *link) {
    return (link->client->telnet.has_compressed || link->peer.proxied) && !link->closed;
}

// Compression begins once and ends once, and the next process must not miss either.
static uint64_t compression_stamp(const Link *link) {
    const Telnet *telnet = &link->client->telnet;
    return (uint64_t)telnet->has_compressed +
           (telnet->has_compressed && !telnet_has(telnet, OPTION_COMPRESSION));
}

static LoginStamp stamp_of(const Link *link) {
    if (!link->character) {
        return (LoginStamp){{0, needs_saved_login(link) ? 1 + compression_stamp(link) : 0}};
    }
    const Being *being = &link->character->being;
    const EditorSession *editor = &link->character->being.character->editor;
    return (LoginStamp){{link->character->id, being->posture, being->furniture, being->leader,
                         being->grouped, being->foe, key_stamp(editor->subject),
                         key_stamp(editor->area), editor->follows_room, editor->buildwalk,
                         editor->writing, link->saved_revision + (compression_stamp(link) << 32U),
                         link->login ? link->login->action.kind + 1 : 0}};
}

// Returns a playing link's saved login. What is zero, false or none is left out.
static json_t *describe(const Link *link) {
    const Being *being = &link->character->being;
    const EditorSession *editor = &link->character->being.character->editor;
    const struct {
        const char *name;
        uint64_t value;
    } numbers[] = {{"posture", being->posture},
                   {"furniture", being->furniture},
                   {"leader", being->leader},
                   {"grouped", being->grouped},
                   {"foe", being->foe},
                   {"follows_room", editor->follows_room},
                   {"buildwalk", editor->buildwalk},
                   {"writing", editor->writing}};
    json_t *saved = json_pack("{ss so ss* ss* ss*}", "name", entity_name(link->character), "client",
                              client_describe(link->client, false), "kind",
                              editor->subject ? editor->subject->kind->name : NULL, "subject",
                              editor->subject ? editor->subject->key : NULL, "area",
                              editor->area ? editor->area->key : NULL);
    if (link->login) {
        const PasswordAction *action = &link->login->action;
        json_object_set_new(
            saved, ACTION_KEY,
            json_pack("{si ss}", "kind", (int)action->kind, "other", action->other.text));
    }
    EACH_OF (number, numbers, COUNT_OF(numbers)) {
        if (number->value != 0) {
            json_object_set_new(saved, number->name, json_integer((json_int_t)number->value));
        }
    }
    return saved;
}

void saved_login_write(Link *link) {
    // Negotiation is not held to the rate of commands, so it must not be able to cause commits.
    if (link->saved_revision != link->client->telnet.revision &&
        link->renegotiated < RENEGOTIATIONS_KEPT) {
        link->saved_revision = link->client->telnet.revision;
        link->renegotiated++;
    }
    const LoginStamp stamp = stamp_of(link);
    if (!*link->peer.socket || memcmp(stamp.at, link->saved_stamp.at, sizeof stamp.at) == 0) {
        return;
    }
    link->saved_stamp = stamp;
    json_t *saved = NULL;
    if (link->character) {
        saved = describe(link);
    } else if (needs_saved_login(link)) {
        saved = json_pack("{so}", "client", client_describe(link->client, false));
    }
    if (saved && link->peer.proxied) {
        json_object_set_new(saved, "address", json_string(link->peer.address));
    }
    registry_write(link->world, REGISTER_LOGINS, link->peer.socket, saved);
}

static const json_t *saved_login_of(const Link *link) {
    return json_object_get(registry_entries(link->world, REGISTER_LOGINS), link->peer.socket);
}

static const char *text_in(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static uint64_t number_in(const json_t *object, const char *name) {
    return (uint64_t)json_integer_value(json_object_get(object, name));
}

// Returns a saved login's character; NULL if it has none, or that cannot be read.
static Entity *open_character(World *world, const json_t *saved) {
    if (!json_object_get(saved, "name")) {
        return NULL;
    }
    Name name;
    Account *account = NULL;
    Entity *character = NULL;
    Error error = {"the account is gone"};
    if (name_parse(text_in(saved, "name"), &name, &error) &&
        account_open(world, &name, &account, &error) && account) {
        character = character_open(world, account, &name, &error);
    }
    if (!character) {
        log_write(LOG_ERROR, "cannot bring %s back: %s", text_in(saved, "name"), error.text);
    }
    account_close(world, account);
    return character;
}

static EditorSession editor_session_from(Content *content, const Entity *character,
                                         const json_t *saved) {
    const Kind kind = kind_named(text_in(saved, "kind"));
    return (EditorSession){
        .subject = kind ? content_slot(content, kind, text_in(saved, "subject")) : NULL,
        .area = content_find(content, KIND_AREA, NULL, text_in(saved, "area")),
        .opened_in = character->holder->definition,
        .follows_room = number_in(saved, "follows_room"),
        .buildwalk = number_in(saved, "buildwalk"),
        .writing = number_in(saved, "writing") && character->being.character->text_edit.subject};
}

// A password may be on its way, and must not be taken for a command.
static void resume_password_action(Link *link, const json_t *asked) {
    PasswordAction action = {
        .kind = (PasswordActionKind)(number_in(asked, "kind") % (PASSWORD_ACTION_INVITE + 1))};
    snprintf(action.other.text, sizeof action.other.text, "%s", text_in(asked, "other"));
    link_tell(link,
              N_("You were being asked for a password, which begins again. A blank line ends it."));
    password_action_begin(link, action);
}

void link_set_restore_peer(LinkSet *link_set, Peer *peer) {
    const json_t *logins = registry_entries(link_set->world, REGISTER_LOGINS);
    peer_set_proxied(peer, text_in(json_object_get(logins, peer->socket), "address"));
}

Link *link_resume(LinkSet *link_set, Client *client, const Peer *peer, void *owner,
                  const json_t *note) {
    Link *link = link_new(link_set, client, peer, owner);
    const json_t *saved = saved_login_of(link);
    const json_t *state = json_is_object(note) ? note : json_object_get(saved, "client");
    client_resume(client, state, !note);
    Entity *character = open_character(link->world, saved);
    link->reader_detected = character != NULL;
    link->saved_revision = client->telnet.revision;
    if (client->subscriptions || client->reports) {
        gmcp_state_of(link);
    }
    link->at_prompt = link->asked = true;
    Language *former = language_use(character ? character_language(link->world, character) : NULL);
    if (!character) {
        link_tell(link, N_("[The game has restarted. Please begin again with your name.]"));
        lines_free(&client->lines);
        login_begin(link);
        language_use(former);
        return link;
    }
    link_take_character(link, character);
    link_tell(link,
              note
                  ? N_("[The game is back. Play on.]")
                  : N_("[The game has recovered from a fault. Nothing that it told you is lost.]"));
    presence_resume(link->world, character, &link->listener);
    character->being.character->editor =
        editor_session_from(link->world->content, character, saved);
    if (json_object_get(saved, ACTION_KEY)) {
        resume_password_action(link, json_object_get(saved, ACTION_KEY));
    }
    language_use(former);
    return link;
}

json_t *link_part(Link *link) {
    // What was typed for a question must not go to the game.
    if (link->login) {
        lines_free(&link->client->lines);
    }
    if (link->closed) {
        return NULL;
    }
    const bool all_saved = link->character && client_is_at_rest(link->client) &&
                           link->saved_revision == link->client->telnet.revision;
    return all_saved ? json_true() : client_describe(link->client, true);
}

static void resume_posture(World *world, Entity *character, const json_t *saved) {
    presence_resume_posture(
        world, character,
        &(Being){.posture = (Posture)(number_in(saved, "posture") % POSTURE_COUNT),
                 .furniture = number_in(saved, "furniture"),
                 .leader = number_in(saved, "leader"),
                 .grouped = number_in(saved, "grouped"),
                 .foe = character->being.character->listener ? number_in(saved, "foe") : 0});
}

// Players who were told to reconnect wait as for a lost link, but out of any fight.
static void resume_linkdead(LinkSet *link_set, json_t *logins) {
    const char *key = NULL;
    json_t *saved = NULL;
    IdTable waiting = {0};
    json_object_foreach(logins, key, saved) {
        if (!text_starts_with(key, STREAM_KEY)) {
            continue;
        }
        Entity *character = open_character(link_set->world, saved);
        if (character && !character->listed) {
            presence_resume(link_set->world, character, NULL);
            presence_lose_link(link_set->world, character, link_set->linkdead_limit);
            id_table_put(&waiting, character->id, saved);
        }
    }
    EACH_OF (entry, waiting.entries, id_table_count(&waiting)) {
        resume_posture(link_set->world, entity_find(link_set->world, entry->key), entry->value);
    }
    id_table_free(&waiting);
}

void link_set_finish_resuming(LinkSet *link_set, bool carrying_on) {
    json_t *logins = registry_entries(link_set->world, REGISTER_LOGINS);
    if (carrying_on) {
        resume_linkdead(link_set, logins);
    }
    EACH_IN (each, link_set->dirty) {
        Link *link = *each;
        if (link->character) {
            resume_posture(link_set->world, link->character, saved_login_of(link));
            link->saved_stamp = stamp_of(link);
            json_object_del(logins, link->peer.socket);
        }
    }
    while (json_object_size(logins) > 0) {
        registry_put(link_set->world, REGISTER_LOGINS,
                     json_object_iter_key(json_object_iter(logins)), NULL);
    }
}
