// MSSP: what the crawlers of MUD lists are told.
#include "commands/gmcp.h"
#include "internal.h"
#include "world/perception.h"

#include <ctype.h>

static void add_listing(const Rules *rules, json_t *variables) {
    EACH (fact, rules->listing) {
        char *name = memory_copy_text(fact->key);
        for (char *letter = name; *letter; letter++) {
            *letter = (char)toupper((unsigned char)*letter);
        }
        json_object_set_new(variables, name, json_string(fact->value));
        free(name);
    }
}

static json_int_t visible_players(const World *world) {
    Entity **players = characters_in_game(world);
    json_int_t count = 0;
    EACH_IN (player, players) {
        count += can_know_of(NULL, *player);
    }
    arrfree(players);
    return count;
}

void mssp_send(Link *link, bool as_text) {
    static const struct {
        const char *name;
        Kind kind;
    } counts[] = {{"AREAS", KIND_AREA},   {"HELPFILES", KIND_HELP}, {"MOBILES", KIND_MOBILE},
                  {"OBJECTS", KIND_ITEM}, {"ROOMS", KIND_ROOM},     {"CLASSES", KIND_CLASS},
                  {"RACES", KIND_RACE},   {"SKILLS", KIND_SKILL}};
    static const char *const abilities[] = {
        "ANSI", "GMCP", "MCCP", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS"};
    const Content *content = link->world->content;
    json_t *variables =
        json_pack("{so sI si}", "NAME", json_plain(content->rules->name), "PLAYERS",
                  visible_players(link->world), "LEVELS", content->rules->max_level);
    json_object_update(variables, link->set->facts);
    EACH_OF (count, counts, COUNT_OF(counts)) {
        json_object_set_new(variables, count->name,
                            json_integer((json_int_t)arrlenu(content_all(content, count->kind))));
    }
    EACH_OF (ability, abilities, COUNT_OF(abilities)) {
        json_object_set_new(variables, *ability, json_integer(1));
    }
    if (*link->set->web_url) {
        json_object_set_new(variables, "WEBSITE", json_string(link->set->web_url));
    }
    add_listing(content->rules, variables);
    client_send_status(link->client, variables, as_text);
    json_decref(variables);
}
