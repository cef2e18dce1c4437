#include "base/text.h"
#include "commands/table.h"
#include "rules/equipment.h"
#include "world/holding.h"
#include "world/rune.h"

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
            rune = holding_limits(call->world->content, loose[i], COLLECTION_SOCKETS) ? rune
                                                                                      : loose[i];
        }
        arrfree(loose);
        rune = rune ? rune : target_find_one(call->actor, read.rune.bytes, SCOPE_CARRIED);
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
    .summary = "Set a rune in an item's first free socket, or in the one of that number.",
    .run = socket_rune,
};

// The first rune that the words fit, in a host that the others do; or NULL.
static Entity *find_set_rune(Entity *actor, const char *rune_words, const char *host_words) {
    Entity **hosts = target_candidates(actor, SCOPE_OWN);
    Entity *found = NULL;
    selector_filter(host_words, hosts);
    for (size_t i = 0; !found && i < arrlenu(hosts); i++) {
        Entity **runes = runes_of(hosts[i]);
        found = selector_filter(rune_words, runes) ? runes[0] : NULL;
        arrfree(runes);
    }
    arrfree(hosts);
    return found;
}

static void empty_sockets(const Call *call, const Socketing *read) {
    const Entity *host = target_find_one(
        call->actor, read->split == SPLIT_STATED ? read->host.bytes : read->text, SCOPE_OWN);
    if (!host) {
        return;
    }
    Entity **runes = runes_of(host);
    const char *words = read->split == SPLIT_STATED ? read->rune.bytes : "all";
    const char *socket = text_to_integer(words, &(int64_t){0}) ? words : read->socket;
    bool any = false;
    EACH_IN (rune, runes) {
        if (socket ? (*rune)->item.slot && text_equal((*rune)->item.slot, socket)
                   : text_equal(words, "all") || (!any && selector_fit(words, *rune))) {
            equipment_unsocket(call->world, call->actor, *rune);
            any = true;
        }
    }
    if (!any) {
        notify(call->actor, "There is no such rune in %s.", entity_name(host));
    }
    arrfree(runes);
}

static void unsocket(const Call *call) {
    Socketing read = read_argument(call);
    Entity *rune = NULL;
    if (!read.socket && read.split) {
        rune = find_set_rune(call->actor, read.rune.bytes, read.host.bytes);
    }
    if (!read.socket && !rune) {
        rune = find_set_rune(call->actor, read.text, "");
    }
    if (rune) {
        equipment_unsocket(call->world, call->actor, rune);
    } else {
        empty_sockets(call, &read);
    }
    free_argument(&read);
}

const Command command_unsocket = {
    .name = "unsocket",
    .usage = "RUNE [[from] ITEM] | ITEM [SOCKET]",
    .summary = "Take a rune out again, or all of an item's. Neither is harmed.",
    .run = unsocket,
};
