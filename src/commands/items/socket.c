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

static Socketing read_argument(const Call *call) {
    Socketing read = {.text = call_copy(call, call->argument)};
    char *space = strrchr(read.text, ' ');
    if (space && text_to_integer(space + 1, &(int64_t){0})) {
        *space = '\0';
        read.socket = space + 1;
    }
    read.parts = call_split(call, text_trim(read.text), "in into from", SCOPE_OWN);
    return read;
}

static void socket_rune(const Call *call) {
    const Socketing read = read_argument(call);
    if (!read.parts.split) {
        command_show_usage(call);
        return;
    }
    // A host answers to its runes' words, so loose runes are looked among first.
    Entity *rune = NULL;
    Entity **loose = target_candidates(call->actor, SCOPE_CARRIED);
    selector_rank(read.parts.first, loose);
    EACH_IN (item, loose) {
        if (!rune && !holding_limits(call->world->content, *item, COLLECTION_SOCKETS)) {
            rune = *item;
        }
    }
    arrfree(loose);
    if (!rune) {
        rune = target_find_one(call->actor, read.parts.first, SCOPE_CARRIED);
    }
    Entity *host = rune ? target_find_one(call->actor, read.parts.second, SCOPE_OWN) : NULL;
    if (host) {
        equipment_socket(call->world, call->actor, rune, host, read.socket);
    }
}

const Command command_socket = {
    .name = "socket",
    .usage = "RUNE [in] ITEM [SOCKET]",
    .summary = N_("Set a rune in an item's first free socket, or in the one of that number."),
    .run = socket_rune,
};

// Returns the actor's first item that `host_text` names and whose rune `text` does; or NULL.
static Entity *host_of(Entity *actor, const char *text, const char *host_text) {
    Entity **hosts = target_candidates(actor, SCOPE_OWN);
    Entity *found = NULL;
    Selector rune;
    Selector host;
    Error error;
    const bool parsed = selector_parse(text, &rune, &error);
    if (selector_parse(host_text, &host, &error) && parsed && host.ordinal == 0) {
        selector_filter(host.words, hosts);
        for (size_t i = 0; !found && i < arrlenu(hosts); i++) {
            Entity **runes = runes_of(hosts[i]);
            found = selector_filter(rune.words, runes) ? hosts[i] : NULL;
            arrfree(runes);
        }
    }
    selector_free(&rune);
    selector_free(&host);
    arrfree(hosts);
    return found;
}

// An array of the runes that are meant; or NULL, and the actor is told why.
static Entity **find_runes(Entity *actor, const Socketing *read) {
    const char *text = read->parts.split ? read->parts.first : read->text;
    Entity *host = read->parts.split ? host_of(actor, text, read->parts.second) : NULL;
    if (!host && read->parts.split == SPLIT_STATED) {
        host = target_find_one(actor, read->parts.second, SCOPE_OWN);
    } else if (!host && (host = host_of(actor, read->text, "all"))) {
        text = read->text;
    } else if (!host) {
        host = target_find_one(actor, read->text, SCOPE_OWN);
        text = "all";
    }
    if (!host) {
        return NULL;
    }
    if (!read->socket) {
        return target_find_in(actor, text, (Place){host, .collection = COLLECTION_SOCKETS});
    }
    Entity **runes = NULL;
    Entity *rune = holding_in_slot(host, COLLECTION_SOCKETS, read->socket);
    if (rune) {
        arrput(runes, rune);
    } else {
        notify(actor, "There is no such rune in $1.", entity_name(host));
    }
    return runes;
}

static void unsocket(const Call *call) {
    Socketing read = read_argument(call);
    Entity **runes = find_runes(call->actor, &read);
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
};
