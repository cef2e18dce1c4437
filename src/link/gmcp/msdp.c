// MSDP, for clients that have no GMCP. Each of its variables is a member of a package's state.
#include "base/text.h"
#include "gmcp.h"

#include <string.h>

#define VARIABLE "\001"
#define SEPARATORS "\002\005\006" // before a value, and round an array of them

// A client's `reports` has a bit for each, and passes between releases: add only at the end.
static const struct Variable {
    const char *name;
    Package package;
    const char *member; // NULL for ROOM, which has those that follow it
} variables[] = {
    {"CHARACTER_NAME", PACKAGE_STATUS, "name"},
    {"SERVER_ID", PACKAGE_GAME, "name"},
    {"HEALTH", PACKAGE_VITALS, "hp"},
    {"HEALTH_MAX", PACKAGE_VITALS, "maxhp"},
    {"MANA", PACKAGE_VITALS, "mp"},
    {"MANA_MAX", PACKAGE_VITALS, "maxmp"},
    {"MOVEMENT", PACKAGE_VITALS, "mv"},
    {"MOVEMENT_MAX", PACKAGE_VITALS, "maxmv"},
    {"EXPERIENCE", PACKAGE_VITALS, "xp"},
    {"EXPERIENCE_MAX", PACKAGE_VITALS, "maxxp"},
    {"EXPERIENCE_TNL", PACKAGE_STATUS, "tnl"},
    {"LEVEL", PACKAGE_STATUS, "level"},
    {"RACE", PACKAGE_STATUS, "race"},
    {"CLASS", PACKAGE_STATUS, "class"},
    {"MONEY", PACKAGE_STATUS, "coins"},
    {"POSITION", PACKAGE_STATUS, "position"},
    {"AFFECTS", PACKAGE_STATUS, "affects"},
    {"OPPONENT_NAME", PACKAGE_STATUS, "enemy"},
    {"OPPONENT_HEALTH", PACKAGE_STATUS, "enemypct"},
    {"OPPONENT_HEALTH_MAX", PACKAGE_STATUS, "maxenemypct"},
    {"ROOM", PACKAGE_ROOM, NULL},
    {"ROOM_VNUM", PACKAGE_ROOM, "num"},
    {"ROOM_NAME", PACKAGE_ROOM, "name"},
    {"ROOM_AREA", PACKAGE_ROOM, "area"},
    {"ROOM_TERRAIN", PACKAGE_ROOM, "environment"},
    {"ROOM_EXITS", PACKAGE_ROOM, "exits"},
    {"AREA_NAME", PACKAGE_ROOM, "area"},
};

#define ALL_VARIABLES ((1U << COUNT_OF(variables)) - 1)

static uint32_t bit_of(const struct Variable *variable) {
    return 1U << (variable - variables);
}

static uint32_t variable_named(const char *name) {
    EACH_OF (variable, variables, COUNT_OF(variables)) {
        if (text_equal(variable->name, name)) {
            return bit_of(variable);
        }
    }
    return 0;
}

static json_t *value_in(const struct Variable *variable, const json_t *state) {
    if (variable->member) {
        json_t *value = json_object_get(state, variable->member);
        // MSDP's clients expect a number even when there is no opponent.
        if (strcmp(variable->name, "OPPONENT_HEALTH") == 0 && !json_is_integer(value)) {
            return json_integer(0);
        }
        return json_incref(value);
    }
    json_t *table = json_object();
    for (const struct Variable *part = variable + 1; text_starts_with(part->name, "ROOM_");
         part++) {
        json_object_set(table, part->name + strlen("ROOM_"), json_object_get(state, part->member));
    }
    return table;
}

// Those that are reported, and those that have been asked for once.
static uint32_t wanted_of(const Link *link) {
    return telnet_has(&link->client->telnet, OPTION_MSDP)
               ? link->client->reports | link->gmcp->asked_for
               : 0;
}

bool msdp_wants(const Link *link, Package package) {
    const uint32_t wanted = wanted_of(link);
    EACH_OF (variable, variables, wanted ? COUNT_OF(variables) : 0) {
        if (variable->package == package && wanted & bit_of(variable)) {
            return true;
        }
    }
    return false;
}

void msdp_report(Link *link, Package package, const json_t *state) {
    GmcpState *gmcp = link->gmcp;
    json_t *news = json_object();
    if (!gmcp->reported) {
        gmcp->reported = json_object();
    }
    EACH_OF (variable, variables, COUNT_OF(variables)) {
        if (variable->package != package || !(wanted_of(link) & bit_of(variable))) {
            continue;
        }
        json_t *value = value_in(variable, state);
        if (gmcp->asked_for & bit_of(variable) ||
            !json_equal(value, json_object_get(gmcp->reported, variable->name))) {
            json_object_set(news, variable->name, value);
        }
        json_object_set_new(gmcp->reported, variable->name, value);
        gmcp->asked_for &= ~bit_of(variable);
    }
    client_send_msdp(link->client, news);
}

static void send_soon(Link *link, uint32_t wanted) {
    GmcpState *gmcp = gmcp_state_of(link);
    gmcp->asked_for |= wanted;
    EACH_OF (variable, variables, COUNT_OF(variables)) {
        if (wanted & bit_of(variable)) {
            gmcp->fresh &= ~(1U << variable->package);
        }
    }
}

static void set_reports(Link *link, uint32_t reports) {
    link->client->telnet.revision += reports != link->client->reports;
    link->client->reports = reports;
}

static json_t *names_of(uint32_t chosen) {
    json_t *names = json_array();
    EACH_OF (variable, variables, COUNT_OF(variables)) {
        if (chosen & bit_of(variable)) {
            json_array_append_new(names, json_string(variable->name));
        }
    }
    return names;
}

// Returns NULL if there is no such list.
static json_t *list_named(const Link *link, const char *name) {
    if (strcmp(name, "COMMANDS") == 0) {
        return json_pack("[sssss]", "LIST", "REPORT", "RESET", "SEND", "UNREPORT");
    }
    if (strcmp(name, "LISTS") == 0) {
        return json_pack("[ssssss]", "COMMANDS", "LISTS", "CONFIGURABLE_VARIABLES",
                         "REPORTABLE_VARIABLES", "REPORTED_VARIABLES", "SENDABLE_VARIABLES");
    }
    if (strcmp(name, "REPORTABLE_VARIABLES") == 0 || strcmp(name, "SENDABLE_VARIABLES") == 0) {
        return names_of(ALL_VARIABLES);
    }
    if (strcmp(name, "REPORTED_VARIABLES") == 0) {
        return names_of(link->client->reports);
    }
    return strcmp(name, "CONFIGURABLE_VARIABLES") == 0 ? json_array() : NULL;
}

static void take_command(Link *link, const char *command, const char *value, json_t *lists) {
    const uint32_t reports = link->client->reports;
    const uint32_t named = variable_named(value);
    if (strcmp(command, "LIST") == 0) {
        json_object_set_new(lists, value, list_named(link, value));
    } else if (strcmp(command, "REPORT") == 0) {
        set_reports(link, reports | named);
        send_soon(link, named);
    } else if (strcmp(command, "SEND") == 0) {
        send_soon(link, named);
    } else if (strcmp(command, "UNREPORT") == 0) {
        set_reports(link, reports & ~named);
    } else if (strcmp(command, "RESET") == 0 && text_starts_with(value, "REPORT")) {
        set_reports(link, 0);
    }
}

void msdp_take(Link *link, char *message) {
    json_t *lists = json_object();
    for (char *pair = NULL; (pair = strsep(&message, VARIABLE));) {
        const char *command = strsep(&pair, SEPARATORS);
        while (pair) {
            take_command(link, command, strsep(&pair, SEPARATORS), lists);
        }
    }
    client_send_msdp(link->client, lists);
}
