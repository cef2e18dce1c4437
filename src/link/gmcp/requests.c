// The GMCP messages that a client sends.
#include "base/text.h"
#include "gmcp.h"

#include <string.h>

// A module is named with its version, "Char 1", and covers all the messages under it.
static uint32_t packages_in(const json_t *modules) {
    uint32_t found = 0;
    for (size_t i = 0; i < json_array_size(modules); i++) {
        const char *module = json_string_value(json_array_get(modules, i));
        const size_t length = module ? strcspn(module, " ") : 0;
        for (Package package = 0; length > 0 && package < PACKAGE_COUNT; package++) {
            const char *name = package_info(package)->name;
            if (name && strncasecmp(name, module, length) == 0 && strchr(".", name[length])) {
                found |= 1U << package;
            }
        }
    }
    return found;
}

static void subscribe(Link *link, uint32_t wanted) {
    Client *client = link->client;
    for (Package package = 0; package < PACKAGE_COUNT; package++) {
        if ((wanted ^ client->subscriptions) & 1U << package) {
            gmcp_forget(link, package);
            client->telnet.revision++;
        }
    }
    client->subscriptions = wanted;
}

static void set_supports(Link *link, const json_t *modules) {
    if (json_is_array(modules)) {
        subscribe(link, packages_in(modules));
    }
}

static void add_supports(Link *link, const json_t *modules) {
    subscribe(link, link->client->subscriptions | packages_in(modules));
}

static void remove_supports(Link *link, const json_t *modules) {
    subscribe(link, link->client->subscriptions & ~packages_in(modules));
}

static void ping(Link *link, const json_t *data) {
    (void)data;
    client_send_gmcp(link->client, "Core.Ping", NULL);
}

static void keep_alive(Link *link, const json_t *data) {
    (void)data;
    link->typed_at = link->world->now;
}

// An account may be given as "account:character"; each of our characters' names finds its account.
static void log_in(Link *link, const json_t *data) {
    const char *name = json_string_value(json_object_get(data, "account"));
    const char *password = json_string_value(json_object_get(data, "password"));
    const char *ticket = json_string_value(json_object_get(data, "ticket"));
    if (name && link->login && !link->character) {
        Buffer printable = {0};
        text_add_printable(&printable, strchr(name, ':') ? strchr(name, ':') + 1 : name);
        gmcp_state_of(link)->owes_result = link->asked = true;
        login_take_credentials(link, buffer_text(&printable), password ? password : "", ticket);
        buffer_free(&printable);
    }
}

static void list_carried(Link *link, const json_t *data) {
    (void)data;
    sent_items_clear(&gmcp_state_of(link)->carried);
    link->gmcp->changes |= CHANGE_CHARACTER;
}

static void list_ground(Link *link, const json_t *data) {
    (void)data;
    sent_items_clear(&gmcp_state_of(link)->ground);
    link->gmcp->changes |= CHANGE_FLOOR;
}

static void list_contents(Link *link, const json_t *data) {
    int64_t id = json_integer_value(data);
    if (link->character &&
        (!json_is_string(data) || text_to_integer(json_string_value(data), &id))) {
        items_send_contents(link, (EntityId)id);
    }
}

// Mudlet installs the package at an address, and again when its version changes. It does not ask.
static void hello(Link *link, const json_t *data) {
    const char *client = json_string_value(json_object_get(data, "client"));
    if (client && text_equal(client, "Mudlet") && *link->set->web_url) {
        client_send_gmcp(link->client, "Client.GUI",
                         json_pack("{ss so}", "version", link->set->version, "url",
                                   package_url(link, "mudkiln.xml")));
    }
}

static bool is_named(const char *message, size_t length, const char *name) {
    return name && strlen(name) == length && strncasecmp(name, message, length) == 0;
}

static void ask_features(Link *link, const char *message, size_t length, const json_t *data) {
    for (Package package = 0; package < PACKAGE_COUNT; package++) {
        const GmcpPackage *feature = package_info(package)->feature;
        json_t *answer = feature && feature->answer && is_named(message, length, feature->name)
                             ? feature->answer(link->world, link->character, data)
                             : NULL;
        if (answer) {
            client_send_gmcp(link->client, feature->name, answer);
        }
    }
}

void gmcp_take(Link *link, const char *message) {
    static const struct {
        const char *name;
        void (*take)(Link *link, const json_t *data); // which is NULL if there is none
    } requests[] = {
        {"Core.Supports.Set", set_supports},
        {"Core.Supports.Add", add_supports},
        {"Core.Supports.Remove", remove_supports},
        {"Core.Hello", hello},
        {"Core.Ping", ping},
        {"Core.KeepAlive", keep_alive},
        {"Char.Login.Credentials", log_in},
        {"Char.Items.Inv", list_carried},
        {"Char.Items.Room", list_ground},
        {"Char.Items.Contents", list_contents},
    };
    const size_t length = strcspn(message, " \r\n");
    json_t *data = json_loads(message + length, JSON_DECODE_ANY, NULL);
    EACH_OF (request, requests, COUNT_OF(requests)) {
        if (is_named(message, length, request->name)) {
            request->take(link, data);
        }
    }
    if (link->character && !link->login) {
        ask_features(link, message, length, data);
    }
    json_decref(data);
}
