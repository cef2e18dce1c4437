#include "base/text.h"
#include "commands/table.h"
#include "rules/items/equipment.h"
#include "world/items/holding.h"
#include "world/items/rune.h"
#include "world/message.h"

#include <string.h>

// An argument taken apart: "RUNE [in] ITEM [N]".
typedef struct Socketing {
    char *text;         // without the number
    const char *socket; // the number, or NULL
    Split split;
    Buffer rune;
    Buffer host;
} Socketing;

static Socketing read_argument(const Call *call) {
    Socketing read = {.text = memory_copy_text(call->argument)};
    char *space = strrchr(read.text, ' ');
    if (space && text_to_integer(space + 1, &(int64_t){0})) {
        *space = '\0';
        read.socket = space + 1;
    }
    read.split = target_split(call->actor, text_trim(read.text), "in into from", SCOPE_OWN,
                              &read.rune, &read.host);
    return read;
}

static void free_argument(Socketing *read) {
    free(read->text);
    buffer_free(&read->rune);
    buffer_free(&read->host);
}

static void socket_rune(const Call *call) {
    Socketing read = read_argument(call);
    Entity *rune = NULL;
    Entity *host = NULL;
    if (!read.split) {
        command_show_usage(call);
    } else {
        // A host answers to its runes' words, so loose runes are looked among first.
        Entity **loose = target_candidates(call->actor, SCOPE_CARRIED);
        selector_rank(read.rune.bytes, loose);
        for (size_t i = arrlenu(loose); i-- > 0;) {
            if (!holding_limits(call->world->content, loose[i], COLLECTION_SOCKETS)) {
                rune = loose[i];
            }
        }
        arrfree(loose);
        if (!rune) {
            rune = target_find_one(call->actor, read.rune.bytes, SCOPE_CARRIED);
        }
        host = rune ? target_find_one(call->actor, read.host.bytes, SCOPE_OWN) : NULL;
    }
    if (host) {
        equipment_socket(call->world, call->actor, rune, host, read.socket);
    }
    free_argument(&read);
}

const Command command_socket = {
    .name = "socket",
    .usage = "RUNE [in] ITEM [SOCKET]",
    .summary = N_("Set a rune in an item's first free socket, or in the one of that number."),
    .run = socket_rune,
};

// The first of the actor's items that `host_text` names and that has a rune that `text` does; or
// NULL.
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
    const char *text = read->split ? read->rune.bytes : read->text;
    Entity *host = read->split ? host_of(actor, text, read->host.bytes) : NULL;
    if (!host && read->split == SPLIT_STATED) {
        host = target_find_one(actor, read->host.bytes, SCOPE_OWN);
    } else if (!host && (host = host_of(actor, read->text, "all"))) {
        text = read->text;
    } else if (!host) {
        host = target_find_one(actor, read->text, SCOPE_OWN);
        text = "all";
    }
    if (!host || !read->socket) {
        return host ? target_find_in(actor, text,
                                     (Place){.holder = host, .collection = COLLECTION_SOCKETS})
                    : NULL;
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
    free_argument(&read);
}

const Command command_unsocket = {
    .name = "unsocket",
    .usage = "RUNE [[from] ITEM] | ITEM [SOCKET]",
    .summary = N_("Take a rune out again, or all of an item's. Neither is harmed."),
    .run = unsocket,
};
