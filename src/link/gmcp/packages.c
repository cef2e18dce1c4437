#include "content/kinds/state.h"
#include "features/feature.h"
#include "rules/beings/experience.h"
#include "rules/beings/posture.h"
#include "state.h"
#include "world/beings/being.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

#include <assert.h>
#include <string.h>

static uint64_t fold(uint64_t mark, uint64_t value) {
    return (mark ^ value) * 0x9E3779B97F4A7C15U + 1;
}

static uint64_t fold_held(uint64_t mark, Held held) {
    return fold(fold(mark, held.count), held.first ? held.first->id : 0);
}

static uint64_t mark_character(const Link *link) {
    uint64_t mark = link->gmcp->touches;
    EACH_IN (each, link->character->others) {
        mark = fold(mark, each->held.count);
    }
    return mark;
}

static uint64_t mark_surroundings(const Link *link) {
    const Entity *character = link->character;
    uint64_t mark =
        fold(fold(link->gmcp->touches, character->holder->id), traits_can_see(character));
    EACH_HELD (door, entity_held(character->holder, ENTITY_DOOR)) {
        mark = fold(fold(mark, door->id), door->door.state);
    }
    mark = fold_held(mark, holding_items(character->holder, COLLECTION_CARRIED));
    mark = fold_held(mark, holding_items(character, COLLECTION_CARRIED));
    return fold_held(mark, holding_items(character, COLLECTION_WORN));
}

static uint64_t mark_company(const Link *link) {
    const Entity *character = link->character;
    return fold(fold_held(mark_surroundings(link), character->holder->beings),
                character->being.posture);
}

static uint64_t mark_commands(const Link *link) {
    return fold(
        fold(character_role(link->character), arrlenu(link->character->being.character->skills)),
        arrlenu(link->link_set->world->content->verbs));
}

// A new one is issued when half the life of the last has gone, or the password has changed.
static uint64_t mark_ticket(const Link *link) {
    uint64_t mark = (uint64_t)(link->link_set->world->now / SECONDS(12 * 60 * 60));
    for (const char *hash = link->character->being.character->account->password.text; *hash;
         hash++) {
        mark = fold(mark, (uint8_t)*hash);
    }
    return mark;
}

static uint64_t mark_content(const Link *link) {
    return link->link_set->world->content->edition;
}

static uint64_t mark_once(const Link *link) {
    return link->character != NULL;
}

static json_t *login_offer(Link *link) {
    return link->character ? NULL : json_pack("{s[s]}", "type", "password-credentials");
}

static json_t *media_default(Link *link) {
    const char *page = link->link_set->web_url;
    return *page ? json_pack("{ss+}", "url", page,
                             page[strlen(page) - 1] == '/' ? "sounds/" : "/sounds/")
                 : NULL;
}

static json_t *game(Link *link) {
    return json_pack("{so}", "name", json_plain(link->link_set->world->content->rules->name));
}

static json_t *ticket(Link *link) {
    return json_pack("{ss so}", "account", entity_name(link->character), "ticket",
                     ticket_issue(link->link_set->world, link->character));
}

static json_t *vitals(Link *link) {
    Variables variables;
    Gauge gauges[VITAL_COUNT];
    being_variables(link->link_set->world, link->character, &variables);
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge_from(link->link_set->world, link->character, vital, &variables);
    }
    return json_pack("{si si si si si si}", "hp", gauges[VITAL_HP].now, "maxhp",
                     gauges[VITAL_HP].most, "mp", gauges[VITAL_MP].now, "maxmp",
                     gauges[VITAL_MP].most, "mv", gauges[VITAL_MV].now, "maxmv",
                     gauges[VITAL_MV].most);
}

static json_t *name_of_chosen(const Link *link, RaceOrClassKind which) {
    const Definition *chosen = traits_race_or_class(link->link_set->world, link->character, which);
    return json_plain(chosen ? as_race_or_class(chosen)->name : "");
}

static json_t *status(Link *link) {
    World *world = link->link_set->world;
    const Entity *character = link->character;
    const Entity *foe = being_foe(world, character);
    json_t *affects = json_array();
    EACH_IN (affect, character->being.affects) {
        if (definition_exists(affect->state)) {
            json_array_append_new(affects, json_plain(as_state(affect->state)->name));
        }
    }
    Buffer money = {0};
    const Money *purse = holding_money(character, COLLECTION_CARRIED);
    if (purse->count > 0) {
        money_describe(purse, false, &money);
    }
    return json_pack("{ss si so so si si so si si ss so ss so sb}", "name", entity_name(character),
                     "level", being_stat(world, character, STAT_LEVEL), "race",
                     name_of_chosen(link, CHOSEN_RACE), "class", name_of_chosen(link, CHOSEN_CLASS),
                     "xp", being_stat(world, character, STAT_EXPERIENCE), "tnl",
                     experience_needed(world, character), "money", json_take_plain(&money),
                     "hunger", being_stat(world, character, STAT_HUNGER), "thirst",
                     being_stat(world, character, STAT_THIRST), "position",
                     foe ? "fighting" : posture_name(character->being.posture), "enemy",
                     json_plain(foe ? message_name_for(foe, character) : ""), "enemy_health",
                     foe ? being_health(world, foe) : "", "affects", affects, "writing",
                     character->being.character->editor.writing);
}

// The most particular of its types.
static const char *environment_of(const Content *content, const Definition *room) {
    const Definition *best = NULL;
    EACH_IN (type, content_all(content, KIND_ROOM_TYPE)) {
        if (definition_is(room, *type) && (!best || (*type)->depth > best->depth)) {
            best = *type;
        }
    }
    return best ? best->id : as_room(room)->flags & ROOM_OUTDOORS ? "outdoors" : "indoors";
}

static json_t *room_info(Link *link) {
    World *world = link->link_set->world;
    const Entity *room = link->character->holder;
    json_t *exits = json_object();
    json_t *ways = json_object();
    EACH (exit, as_room(room->definition)->exits) {
        const bool open = room_door_state(room, exit) == DOOR_OPEN;
        json_object_set_new(ways, exit->key, json_string(open ? "open" : "closed"));
        if (definition_exists(exit->to)) {
            json_object_set_new(exits,
                                exit->direction == DIRECTION_NONE
                                    ? exit->key
                                    : directions[exit->direction].abbreviation,
                                json_integer((json_int_t)room_number(world, exit->to)));
        }
    }
    Buffer area = {0};
    instance_add_title(room, &area);
    return json_pack(
        "{sI so so ss so so}", "num", (json_int_t)room_number(world, room->definition), "name",
        json_plain(traits_can_see(link->character) ? entity_name(room) : "Darkness"), "area",
        json_take_plain(&area), "environment", environment_of(world->content, room->definition),
        "exits", exits, "ways", ways);
}

static json_t *commands(Link *link) {
    json_t *all = json_array();
    for (Role role = ROLE_PLAYER; role <= character_role(link->character); role++) {
        const char **words = command_words(link->link_set->world->content, link->character, role);
        EACH_IN (word, words) {
            json_array_append_new(all, json_string(*word));
        }
        arrfree(words);
    }
    return all;
}

static const PackageInfo kernel_packages[PACKAGE_COUNT] = {
    [PACKAGE_LOGIN] = {"Char.Login.Default", mark_once, login_offer, .before_login = true},
    [PACKAGE_VITALS] = {"Char.Vitals", NULL, .state = vitals},
    [PACKAGE_STATUS] = {"Char.Status", NULL, .state = status},
    [PACKAGE_ROOM] = {"Room.Info", mark_surroundings, .state = room_info},
    [PACKAGE_ITEMS] = {"Char.Items", mark_company, .state = items_update},
    [PACKAGE_CHANNEL] = {.name = "Comm.Channel.Text"},
    [PACKAGE_MEDIA] = {"Client.Media.Default", mark_once, media_default, .before_login = true},
    [PACKAGE_GAME] = {"Mudkiln.Game", mark_content, game, .before_login = true},
    [PACKAGE_COMMANDS] = {"Mudkiln.Commands", mark_commands, .state = commands},
    [PACKAGE_TICKET] = {"Mudkiln.Ticket", mark_ticket, .state = ticket},
    [PACKAGE_ECHO] = {.name = "Mudkiln.Echo"},
};

const PackageInfo *package_info(Package package) {
    static PackageInfo packages[PACKAGE_COUNT];
    if (!packages[PACKAGE_LOGIN].name) {
        memcpy(packages, kernel_packages, sizeof packages);
        EACH_FEATURE (feature, packages) {
            EACH_LISTED (each, feature->packages) {
                assert((*each)->number < PACKAGE_COUNT && !packages[(*each)->number].name);
                packages[(*each)->number] = (PackageInfo){
                    (*each)->name,
                    (*each)->depends == GMCP_CHARACTER ? mark_character : mark_surroundings,
                    .offered = *each};
            }
        }
    }
    return &packages[package];
}
