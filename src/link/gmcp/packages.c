#include "feed.h"
#include "gmcp.h"
#include "rules/atlas.h"
#include "rules/book.h"
#include "rules/codex.h"
#include "rules/craft.h"
#include "rules/fight.h"
#include "rules/growth.h"
#include "rules/posture.h"
#include "world/being.h"
#include "world/creature.h"
#include "world/holding.h"
#include "world/message.h"
#include "world/room.h"
#include "world/traits.h"

#include <string.h>
#include <sys/param.h>

enum { RECIPES_LIMIT = 300, KEYWORDS_USED = 4 };

static uint64_t fold(uint64_t mark, uint64_t value) {
    return (mark ^ value) * 0x9E3779B97F4A7C15U + 1;
}

static uint64_t fold_held(uint64_t mark, Held held) {
    return fold(fold(mark, held.count), held.first ? held.first->id : 0);
}

static uint64_t mark_character(const Link *link) {
    return fold(link->feed->touches, link->character->being.character->stable.count);
}

static uint64_t mark_surroundings(const Link *link) {
    const Entity *character = link->character;
    uint64_t mark =
        fold(fold(link->feed->touches, character->holder->id), traits_can_see(character));
    EACH_HELD (door, character->holder->room.doors) {
        mark = fold(fold(mark, door->id), door->door.state);
    }
    mark = fold_held(mark, holding_items(character->holder, COLLECTION_CARRIED));
    mark = fold_held(mark, holding_items(character, COLLECTION_CARRIED));
    return fold_held(mark, holding_items(character, COLLECTION_WORN));
}

static uint64_t mark_company(const Link *link) {
    const Entity *character = link->character;
    return fold(fold_held(mark_surroundings(link), character->holder->beings),
                character->being.bearing.posture);
}

static uint64_t mark_commands(const Link *link) {
    return fold(
        fold(character_role(link->character), arrlenu(link->character->being.character->skills)),
        arrlenu(link->lobby->world->content->verbs));
}

// A new one is issued when half the life of the last has gone, or the password has changed.
static uint64_t mark_ticket(const Link *link) {
    uint64_t mark = (uint64_t)(link->lobby->world->now / SECONDS(12 * 60 * 60));
    for (const char *hash = link->character->being.character->account->password.text; *hash;
         hash++) {
        mark = fold(mark, (uint8_t)*hash);
    }
    return mark;
}

static uint64_t mark_content(const Link *link) {
    return link->lobby->world->content->edition;
}

static uint64_t mark_once(const Link *link) {
    return link->character != NULL;
}

static json_t *login_offer(Link *link) {
    return link->character ? NULL : json_pack("{s[s]}", "type", "password-credentials");
}

static json_t *media_default(Link *link) {
    const char *page = link->lobby->web_url;
    return *page ? json_pack("{ss+}", "url", page,
                             page[strlen(page) - 1] == '/' ? "sounds/" : "/sounds/")
                 : NULL;
}

static json_t *game(Link *link) {
    return json_pack("{so}", "name", json_plain(link->lobby->world->content->rules->name));
}

static json_t *ticket(Link *link) {
    return json_pack("{ss so}", "account", entity_name(link->character), "ticket",
                     ticket_issue(link->lobby->world, link->character));
}

static json_t *vitals(Link *link) {
    Variables variables;
    Gauge gauges[VITAL_COUNT];
    being_variables(link->lobby->world, link->character, &variables);
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge_from(link->lobby->world, link->character, vital, &variables);
    }
    return json_pack("{si si si si si si}", "hp", gauges[VITAL_HP].now, "maxhp",
                     gauges[VITAL_HP].most, "mp", gauges[VITAL_MP].now, "maxmp",
                     gauges[VITAL_MP].most, "mv", gauges[VITAL_MV].now, "maxmv",
                     gauges[VITAL_MV].most);
}

static json_t *calling_of(const Link *link, CallingKind which) {
    const Definition *calling = traits_calling(link->lobby->world, link->character, which);
    return json_plain(calling ? as_calling(calling)->name : "");
}

static json_t *status(Link *link) {
    World *world = link->lobby->world;
    const Entity *character = link->character;
    const Entity *foe = fight_foe(world, character);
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
                     calling_of(link, CALLING_RACE), "class", calling_of(link, CALLING_CLASS), "xp",
                     being_stat(world, character, STAT_EXPERIENCE), "tnl",
                     growth_needed(world, character), "money", json_take_plain(&money), "hunger",
                     being_stat(world, character, STAT_HUNGER), "thirst",
                     being_stat(world, character, STAT_THIRST), "position",
                     foe ? "fighting" : posture_name(character->being.bearing.posture), "enemy",
                     json_plain(foe ? message_name_for(foe, character) : ""), "enemy_health",
                     foe ? being_health(world, foe) : "", "affects", affects, "writing",
                     character->being.character->editor.writing);
}

// The most particular of its types.
static const char *environment_of(const Content *content, const Definition *room) {
    const Definition *best = NULL;
    EACH_IN (type, content->existing[KIND_ROOM_TYPE]) {
        if (definition_is(room, *type) && (!best || (*type)->depth > best->depth)) {
            best = *type;
        }
    }
    return best ? best->id : as_room(room)->flags & ROOM_OUTDOORS ? "outdoors" : "indoors";
}

static json_t *room_info(Link *link) {
    World *world = link->lobby->world;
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
    atlas_add_title(room, &area);
    return json_pack(
        "{sI so so ss so so}", "num", (json_int_t)room_number(world, room->definition), "name",
        json_plain(traits_can_see(link->character) ? entity_name(room) : "Darkness"), "area",
        json_take_plain(&area), "environment", environment_of(world->content, room->definition),
        "exits", exits, "ways", ways);
}

static json_t *map(Link *link) {
    Buffer plan = {0};
    const bool tiled = atlas_add_plan(link->lobby->world, link->character, &plan);
    json_t *rows = json_array();
    for (const char *row = plan.bytes, *end = NULL; (end = strchr(row, '\n')); row = end + 1) {
        json_array_append_new(rows, json_stringn(row, (size_t)(end - row)));
    }
    buffer_free(&plan);
    return json_pack("{sb so}", "tiled", tiled, "rows", rows);
}

static json_t *recipe_entry(Link *link, const Definition *definition) {
    const Recipe *recipe = as_recipe(definition);
    Buffer heading = {0};
    Buffer name = {0};
    Buffer method = {0};
    Buffer lacking = {0};
    Buffer command = {0};
    book_add_heading(recipe->category, &heading);
    book_add_products(recipe, &name);
    book_add_method(recipe, &method);
    craft_is_possible(link->lobby->world, link->character, definition, 1, &lacking);
    buffer_add(&command, "craft");
    EACH_OF (product, recipe->success.at, MIN(recipe->success.count, 1)) {
        const Words keywords = as_thing(product->item)->keywords;
        EACH_OF (keyword, keywords.at, MIN(keywords.count, KEYWORDS_USED)) {
            buffer_printf(&command, " %s", *keyword);
        }
    }
    return json_pack("{so so so so so}", "category", json_take_plain(&heading), "name",
                     json_take_plain(&name), "method", json_take_plain(&method), "lacks",
                     json_take_plain(&lacking), "command", json_take_plain(&command));
}

static json_t *recipes(Link *link) {
    const Definition **known = book_recipes(link->lobby->world, link->character);
    json_t *entries = json_array();
    EACH_OF (recipe, known, MIN(arrlenu(known), RECIPES_LIMIT)) {
        json_array_append_new(entries, recipe_entry(link, *recipe));
    }
    arrfree(known);
    return entries;
}

static json_t *creature_entry(const World *world, const Entity *creature) {
    static const char *const occupations[] = {"idle", "training", "breeding"};
    const Species *species = as_species(creature->definition);
    Variables variables;
    Buffer stats = {0};
    creature_variables(world, creature, &variables);
    codex_add_stats(variables.values, &stats);
    json_t *moves = json_array();
    EACH_IN (move, creature->creature.moves) {
        if (definition_exists(*move)) {
            json_array_append_new(moves, json_plain(as_move(*move)->name));
        }
    }
    return json_pack(
        "{so so ss so ss so so}", "name", json_plain(entity_name(creature)), "species",
        json_plain(species->name), "rarity", rarity_names[species->rarity], "element",
        json_plain(species->element ? as_element(species->element)->name : ""), "doing",
        creature->creature.battling ? "battling" : occupations[creature->creature.occupation],
        "stats", json_take_plain(&stats), "moves", moves);
}

static json_t *creatures(Link *link) {
    Entity **stable = creatures_of(link->character);
    json_t *entries = json_array();
    EACH_IN (creature, stable) {
        json_array_append_new(entries, creature_entry(link->lobby->world, *creature));
    }
    arrfree(stable);
    return entries;
}

static json_t *commands(Link *link) {
    json_t *all = json_array();
    for (Role role = ROLE_PLAYER; role <= character_role(link->character); role++) {
        const char **words = command_words(link->lobby->world->content, link->character, role);
        EACH_IN (word, words) {
            json_array_append_new(all, json_string(*word));
        }
        arrfree(words);
    }
    return all;
}

const PackageInfo packages[PACKAGE_COUNT] = {
    [PACKAGE_LOGIN] = {"Char.Login.Default", mark_once, login_offer, true},
    [PACKAGE_VITALS] = {"Char.Vitals", NULL, vitals, false},
    [PACKAGE_STATUS] = {"Char.Status", NULL, status, false},
    [PACKAGE_ROOM] = {"Room.Info", mark_surroundings, room_info, false},
    [PACKAGE_ITEMS] = {"Char.Items", mark_company, items_update, false},
    [PACKAGE_CHANNEL] = {.name = "Comm.Channel.Text"},
    [PACKAGE_MEDIA] = {"Client.Media.Default", mark_once, media_default, true},
    [PACKAGE_GAME] = {"Mudkiln.Game", mark_content, game, true},
    [PACKAGE_MAP] = {"Mudkiln.Map", mark_surroundings, map, false},
    [PACKAGE_RECIPES] = {"Mudkiln.Recipes", mark_surroundings, recipes, false},
    [PACKAGE_CREATURES] = {"Mudkiln.Creatures", mark_character, creatures, false},
    [PACKAGE_COMMANDS] = {"Mudkiln.Commands", mark_commands, commands, false},
    [PACKAGE_TICKET] = {"Mudkiln.Ticket", mark_ticket, ticket, false},
    [PACKAGE_ECHO] = {.name = "Mudkiln.Echo"},
};
