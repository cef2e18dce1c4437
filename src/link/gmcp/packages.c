// The kernel's packages: the state of each, and a cheap stamp that changes whenever that might.
#include "content/kinds/state.h"
#include "features/feature.h"
#include "gmcp.h"
#include "rules/beings/experience.h"
#include "rules/beings/posture.h"
#include "world/beings/being.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

#include "rules/sight/sight.h"
#include "world/perception.h"
#include <assert.h>
#include <string.h>

static uint64_t mix(uint64_t stamp, uint64_t value) {
    return (stamp ^ value) * 0x9E3779B97F4A7C15U + 1;
}

static uint64_t mix_held(uint64_t stamp, Held held) {
    return mix(mix(stamp, held.count), held.first ? held.first->id : 0);
}

static uint64_t stamp_character(const Link *link) {
    uint64_t stamp = link->gmcp->changes;
    EACH_IN (each, link->character->others) {
        stamp = mix(stamp, each->held.count);
    }
    return stamp;
}

static uint64_t stamp_surroundings(const Link *link) {
    const Entity *character = link->character;
    uint64_t stamp =
        mix(mix(link->gmcp->changes, character->holder->id), can_see(character, character->holder));
    stamp = mix(stamp, traits_of(character));
    EACH_HELD (door, entity_held(character->holder, ENTITY_DOOR)) {
        stamp = mix(mix(stamp, door->id), door->door.state * 2U + door->door.found);
    }
    stamp = mix_held(stamp, holding_items(character->holder, COLLECTION_CARRIED));
    stamp = mix_held(stamp, holding_items(character, COLLECTION_CARRIED));
    return mix_held(stamp, holding_items(character, COLLECTION_WORN));
}

// Beings come in and out of sight with nothing moved, so all who are here are gone through.
static uint64_t stamp_items(const Link *link) {
    const Entity *character = link->character;
    uint64_t stamp = mix(stamp_surroundings(link), character->being.posture);
    EACH_HELD (being, character->holder->beings) {
        if (is_mobile(being)) {
            stamp = mix(mix(stamp, being->id), concealment_of(being));
        }
    }
    return stamp;
}

static uint64_t stamp_commands(const Link *link) {
    return mix(
        mix(character_role(link->character), arrlenu(link->character->being.character->skills)),
        arrlenu(link->world->content->verbs));
}

// A new ticket is issued when half the life of the last has gone, or the password has changed.
static uint64_t stamp_ticket(const Link *link) {
    uint64_t stamp = (uint64_t)(link->world->now / SECONDS(12 * 60 * 60));
    for (const char *hash = link->character->being.character->account->password.text; *hash;
         hash++) {
        stamp = mix(stamp, (uint8_t)*hash);
    }
    return stamp;
}

static uint64_t stamp_content(const Link *link) {
    return link->world->content->edition;
}

static uint64_t stamp_once(const Link *link) {
    return link->character != NULL;
}

static json_t *login_offer(Link *link) {
    return link->character ? NULL : json_pack("{s[s]}", "type", "password-credentials");
}

static json_t *media_default(Link *link) {
    const char *page = link->set->web_url;
    return *page ? json_pack("{ss+}", "url", page,
                             page[strlen(page) - 1] == '/' ? "sounds/" : "/sounds/")
                 : NULL;
}

static json_t *game(Link *link) {
    return json_pack("{so}", "name", json_plain(link->world->content->rules->name));
}

static json_t *ticket(Link *link) {
    return json_pack("{ss so}", "account", entity_name(link->character), "ticket",
                     ticket_issue(link->world, link->character));
}

static json_t *vitals(Link *link) {
    Variables variables;
    Gauge gauges[VITAL_COUNT];
    being_variables(link->world, link->character, &variables);
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge_from(link->world, link->character, vital, &variables);
    }
    return json_pack("{si si si si si si}", "hp", gauges[VITAL_HP].now, "maxhp",
                     gauges[VITAL_HP].most, "mp", gauges[VITAL_MP].now, "maxmp",
                     gauges[VITAL_MP].most, "mv", gauges[VITAL_MV].now, "maxmv",
                     gauges[VITAL_MV].most);
}

static json_t *name_of_chosen(const Link *link, RaceOrClassKind which) {
    const Definition *chosen = traits_race_or_class(link->world, link->character, which);
    return json_plain(chosen ? as_race_or_class(chosen)->name : "");
}

static json_t *status(Link *link) {
    World *world = link->world;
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
                     foe ? "fighting" : posture_names[character->being.posture], "enemy",
                     json_plain(foe ? message_name_for(foe, character) : ""), "enemy_health",
                     foe ? being_health(world, foe) : "", "affects", affects, "writing",
                     character->being.character->editor.writing);
}

// Returns the most particular of a room's types.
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
    World *world = link->world;
    const Entity *room = link->character->holder;
    json_t *exits = json_object();
    json_t *ways = json_object();
    EACH_SEEN_EXIT (exit, link->character, room->definition) {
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
    return json_pack("{sI so so ss so so}", "num", (json_int_t)room_number(world, room->definition),
                     "name", json_plain(sight_room_name(link->character, room)), "area",
                     json_take_plain(&area), "environment",
                     environment_of(world->content, room->definition), "exits", exits, "ways",
                     ways);
}

static json_t *commands(Link *link) {
    json_t *all = json_array();
    for (Role role = ROLE_PLAYER; role <= character_role(link->character); role++) {
        const char **words = command_words(link->world->content, link->character, role);
        EACH_IN (word, words) {
            json_array_append_new(all, json_string(*word));
        }
        arrfree(words);
    }
    return all;
}

static const PackageInfo kernel_packages[PACKAGE_COUNT] = {
    [PACKAGE_LOGIN] = {"Char.Login.Default", stamp_once, login_offer, .before_login = true},
    [PACKAGE_VITALS] = {"Char.Vitals", NULL, .state = vitals},
    [PACKAGE_STATUS] = {"Char.Status", NULL, .state = status},
    [PACKAGE_ROOM] = {"Room.Info", stamp_surroundings, .state = room_info},
    [PACKAGE_ITEMS] = {"Char.Items", stamp_items, .state = items_update},
    [PACKAGE_CHANNEL] = {.name = "Comm.Channel.Text"},
    [PACKAGE_MEDIA] = {"Client.Media.Default", stamp_once, media_default, .before_login = true},
    [PACKAGE_GAME] = {"Mudkiln.Game", stamp_content, game, .before_login = true},
    [PACKAGE_COMMANDS] = {"Mudkiln.Commands", stamp_commands, .state = commands},
    [PACKAGE_TICKET] = {"Mudkiln.Ticket", stamp_ticket, .state = ticket},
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
                    (*each)->depends == GMCP_CHARACTER ? stamp_character : stamp_surroundings,
                    .feature = *each};
            }
        }
    }
    return &packages[package];
}
