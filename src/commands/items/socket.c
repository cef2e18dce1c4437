// Setting runes in items' sockets, and taking them out.
#include "commands/table.h"
#include "rules/items/equipment.h"
#include "world/items/holding.h"
#include "world/items/rune.h"

#include <string.h>

// An argument taken apart: "RUNE [in] ITEM [N]".
typedef struct Socketing {
    char *text;         // without the number
    const char *socket; // the number, or NULL
    Parts parts;        // the rune and the item
} Socketing;

static bool has_sockets(const Call *call, const Entity *item) {
    return holding_limits(call->world->content, item, COLLECTION_SOCKETS) != NULL;
}

// An item with sockets also answers to its runes' keywords, so it must not be taken for one.
static bool is_rune(const Call *call, const Entity *item) {
    return !has_sockets(call, item);
}

static Socketing read_argument(const Call *call) {
    Socketing read = {.text = call_copy(call, call->argument)};
    char *space = strrchr(read.text, ' ');
    if (space && text_to_integer(space + 1, &(int64_t){0})) {
        *space = '\0';
        read.socket = space + 1;
    }
    static const Syntax syntax = {
        {SCOPE_CARRIED, is_rune}, " in into from ", .second = {SCOPE_OWN, has_sockets}};
    read.parts = split_argument(call, text_trim(read.text), &syntax);
    return read;
}

static void socket_rune(const Call *call) {
    const Socketing read = read_argument(call);
    if (!read.parts.split) {
        command_show_usage(call);
        return;
    }
    Entity *rune = target_find_one(call, read.parts.first, SCOPE_CARRIED, is_rune);
    Entity *host = rune ? target_find_one(call, read.parts.second, SCOPE_OWN, has_sockets) : NULL;
    if (host) {
        equipment_socket(call->world, call->actor, rune, host, read.socket);
    }
}

const Command command_socket = {
    .name = "socket",
    .usage = "RUNE [in] ITEM [SOCKET]",
    .summary = N_("Set a rune in an item's first free socket, or in the one of that number."),
    .run = socket_rune,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};

// Returns the actor's first item that `host_text` names and whose rune `text` does; or NULL.
static Entity *host_of(const Call *call, const char *text, const char *host_text) {
    Entity **hosts = target_candidates(call, SCOPE_OWN);
    Entity *found = NULL;
    Selector rune;
    Selector host;
    Error error;
    const bool parsed = selector_parse(text, &rune, &error);
    if (selector_parse(host_text, &host, &error) && parsed && host.ordinal == 0) {
        host.count = SIZE_MAX;
        target_filter(call, &host, hosts, NULL);
        for (size_t i = 0; !found && i < arrlenu(hosts); i++) {
            Entity **runes = runes_of(hosts[i]);
            found = target_filter(call, &rune, runes, NULL) ? hosts[i] : NULL;
            arrfree(runes);
        }
    }
    arrfree(hosts);
    return found;
}

// An array of the runes that are meant; or NULL, and the actor is told why.
static Entity **find_runes(const Call *call, const Socketing *read) {
    const char *text = read->parts.split ? read->parts.first : read->text;
    Entity *host = read->parts.split ? host_of(call, text, read->parts.second) : NULL;
    if (!host && read->parts.split == SPLIT_STATED) {
        host = target_find_one(call, read->parts.second, SCOPE_OWN, has_sockets);
    } else if (!host && (host = host_of(call, read->text, "all"))) {
        text = read->text;
    } else if (!host) {
        host = target_find_one(call, read->text, SCOPE_OWN, has_sockets);
        text = "all";
    }
    if (!host) {
        return NULL;
    }
    if (!read->socket) {
        return target_find_in(call, text, (Place){host, .collection = COLLECTION_SOCKETS}, NULL);
    }
    Entity **runes = NULL;
    Entity *rune = holding_in_slot(host, COLLECTION_SOCKETS, read->socket);
    if (rune) {
        arrput(runes, rune);
    } else {
        notify(call->actor, "There is no such rune in $1.", arg_name(host));
    }
    return runes;
}

static void unsocket(const Call *call) {
    Socketing read = read_argument(call);
    Entity **runes = find_runes(call, &read);
    EACH_IN (rune, runes) {
        equipment_unsocket(call->world, call->actor, *rune);
    }
    arrfree(runes);
}

const Command command_unsocket = {
    .name = "unsocket",
    .usage = "RUNE [[from] ITEM] | ITEM [SOCKET]",
    .summary = N_("Take a rune out again, or all of an item's. Neither is harmed."),
    .run = unsocket,
    .for_mobiles = true,
    .acting = ACTING_AT_HOME,
};
