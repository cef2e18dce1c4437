// The kernel's packages: the state of each, and what that changes with.
#include "content/kinds/state.h"
#include "features/feature.h"
#include "gmcp.h"
#include "rules/beings/experience.h"
#include "rules/beings/posture.h"
#include "rules/beings/tick.h"
#include "rules/sight/sight.h"
#include "world/beings/being.h"
#include "world/beings/traits.h"
#include "world/items/holding.h"
#include "world/message.h"
#include "world/perception.h"
#include "world/rooms/instance.h"
#include "world/rooms/room.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

static json_t *login_offer(Link *link) {
    return link->character ? NULL : json_pack("{s[s]}", "type", "password-credentials");
}

json_t *package_url(const Link *link, const char *path) {
    const char *page = link->set->web_url;
    return json_pack("s++", page, page[strlen(page) - 1] == '/' ? "" : "/", path);
}

void package_add_label(json_t *message, const char *words) {
    if (!language_now) {
        return;
    }
    Buffer label = {0};
    Buffer word = {0};
    const char *rest = word_shown(words);
    const bool is_whole = rest != words;
    while (text_next_word(&rest, &word)) {
        buffer_add(&label, label.length > 0 ? " " : "");
        buffer_add(&label, is_whole ? word.bytes : word_shown(word.bytes));
    }
    if (strcmp(buffer_text(&label), words) != 0) {
        if (!json_object_get(message, "labels")) {
            json_object_set_new(message, "labels", json_object());
        }
        json_object_set_new(json_object_get(message, "labels"), words,
                            json_verbatim(buffer_text(&label)));
    }
    buffer_free(&label);
    buffer_free(&word);
}

static json_t *media_default(Link *link) {
    return *link->set->web_url ? json_pack("{so}", "url", package_url(link, "sounds/")) : NULL;
}

static json_t *game(Link *link) {
    return json_pack("{so}", "name", json_plain(link->world->content->rules->name));
}

// Returns the translations of the words by which a client can tell that a line has a password in
// it. No others are given, since an area's may be the answer to a riddle.
static json_t *password_words(void) {
    static const char *const words[] = {"create",   "connect", "language",
                                        "password", "claim",   "delete"};
    json_t *all = json_object();
    EACH_OF (word, words, COUNT_OF(words)) {
        json_t *list = json_array();
        for (const char *const *each = word_translations(*word); *each; each++) {
            json_array_append_new(list, json_verbatim(*each));
        }
        json_object_set_new(all, *word, list);
    }
    return all;
}

static json_t *language(Link *link) {
    json_t *texts = json_object();
    for (CatalogueKind kind = 0; language_now && kind < CATALOGUE_COMPOSED; kind++) {
        const Table *entries = &language_now->catalogues[kind].entries;
        EACH_OF (entry, entries->entries, table_count(entries)) {
            const char *original = ((const Translation *)entry->value)->original;
            if (text_starts_with(entry->key, GROUP_PAGE) &&
                entry->key[strlen(GROUP_PAGE)] == GROUP_END) {
                json_object_set_new(texts, original,
                                    json_verbatim(translate_in(GROUP_PAGE, original)));
            }
        }
    }
    return json_pack("{ss so so}", "code", link->listener.language->code, "texts", texts, "words",
                     password_words());
}

static json_t *ticket(Link *link) {
    return json_pack("{ss so}", "account", entity_name(link->character), "ticket",
                     ticket_issue(link->world, link->character));
}

// At the last level the gauge is full.
static Gauge experience_gauge(const Link *link) {
    const int32_t now = being_stat(link->world, link->character, STAT_EXPERIENCE);
    return (Gauge){.now = now,
                   .most = MAX(now + experience_needed(link->world, link->character), 1)};
}

static json_t *vitals(Link *link) {
    Gauge gauges[VITAL_COUNT];
    for (Vital vital = 0; vital < VITAL_COUNT; vital++) {
        gauges[vital] = being_gauge(link->world, link->character, vital);
    }
    const Gauge experience = experience_gauge(link);
    return json_pack("{si si si si si si si si}", "hp", gauges[VITAL_HP].now, "maxhp",
                     gauges[VITAL_HP].most, "mp", gauges[VITAL_MP].now, "maxmp",
                     gauges[VITAL_MP].most, "mv", gauges[VITAL_MV].now, "maxmv",
                     gauges[VITAL_MV].most, "xp", experience.now, "maxxp", experience.most);
}

static json_t *name_of_chosen(const Link *link, RaceOrClassKind which) {
    const Definition *chosen = traits_race_or_class(link->world, link->character, which);
    return json_plain(chosen ? as_race_or_class(chosen)->name : "");
}

// The percentage is rounded up, so that only the dead have 0. With no foe it is NULL, so that no
// client draws an empty gauge.
static json_t *enemy_percent(const World *world, const Entity *foe) {
    if (!foe) {
        return NULL;
    }
    const Gauge hp = being_gauge(world, foe, VITAL_HP);
    return json_integer((100 * (int64_t)hp.now + hp.most - 1) / hp.most);
}

static json_t *needs_felt(const World *world, const Entity *character) {
    json_t *needs = json_array();
    if (being_stat(world, character, STAT_HUNGER) >= NEED_FELT) {
        json_array_append_new(needs, json_string("hungry"));
    }
    if (being_stat(world, character, STAT_THIRST) >= NEED_FELT) {
        json_array_append_new(needs, json_string("thirsty"));
    }
    return needs;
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
    const Gauge experience = experience_gauge(link);
    return json_pack(
        "{ss si so so si si si so sI si si so ss so so so* si so sb}", "name",
        entity_name(character), "level", being_stat(world, character, STAT_LEVEL), "race",
        name_of_chosen(link, CHOSEN_RACE), "class", name_of_chosen(link, CHOSEN_CLASS), "xp",
        experience.now, "maxxp", experience.most, "tnl", experience_needed(world, character),
        "money", json_take_plain(&money), "coins",
        (json_int_t)money_in_smallest(world->content, purse), "hunger",
        being_stat(world, character, STAT_HUNGER), "thirst",
        being_stat(world, character, STAT_THIRST), "needs", needs_felt(world, character),
        "position", foe ? "fighting" : posture_names[character->being.posture], "enemy",
        json_plain(foe ? message_name_for(foe, character) : ""), "enemy_health",
        json_plain(foe ? being_health(world, foe) : ""), "enemypct", enemy_percent(world, foe),
        "maxenemypct", foe ? 100 : 0, "affects", affects, "writing",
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
    json_t *info =
        json_pack("{sI so so ss so so}", "num", (json_int_t)room_number(world, room->definition),
                  "name", json_plain(sight_room_name(link->character, room)), "area",
                  json_take_plain(&area), "environment",
                  environment_of(world->content, room->definition), "exits", exits, "ways", ways);
    for (void *way = json_object_iter(ways); way; way = json_object_iter_next(ways, way)) {
        package_add_label(info, json_object_iter_key(way));
    }
    return info;
}

// The words of the player's language come first, and then the English.
static json_t *commands(Link *link) {
    json_t *all = json_array();
    json_t *english = json_array();
    for (Role role = ROLE_PLAYER; role <= character_role(link->character); role++) {
        const char **words = command_words(link->world->content, link->character, role);
        EACH_IN (word, words) {
            if (strcmp(word_shown(*word), *word) != 0) {
                json_array_append_new(all, json_verbatim(word_shown(*word)));
            }
            json_array_append_new(english, json_string(*word));
        }
        arrfree(words);
    }
    json_array_extend(all, english);
    json_decref(english);
    return all;
}

static json_t *room_buttons(Link *link) {
    Button *buttons = buttons_of(link->character, link->character->holder);
    json_t *list = json_buttons(buttons);
    buttons_free(buttons);
    return list;
}

static const PackageInfo kernel_packages[PACKAGE_COUNT] = {
    [PACKAGE_LOGIN] = {"Char.Login.Default", 0, login_offer, .before_login = true},
    [PACKAGE_VITALS] = {"Char.Vitals", CHANGE_VITALS | CHANGE_CHARACTER, .state = vitals},
    [PACKAGE_STATUS] = {"Char.Status", CHANGE_VITALS | CHANGE_CHARACTER, .state = status},
    [PACKAGE_ROOM] = {"Room.Info", CHANGE_PLACE, .state = room_info},
    [PACKAGE_ITEMS] = {"Char.Items", CHANGE_SURROUNDINGS, .state = items_update},
    [PACKAGE_CHANNEL] = {.name = "Comm.Channel.Text"},
    [PACKAGE_MEDIA] = {"Client.Media.Default", 0, media_default, .before_login = true},
    [PACKAGE_GAME] = {"Mudkiln.Game", CHANGE_RULES, game, .before_login = true},
    [PACKAGE_COMMANDS] = {"Mudkiln.Commands", CHANGE_RULES, .state = commands},
    [PACKAGE_TICKET] = {"Mudkiln.Ticket", CHANGE_LOGIN, .state = ticket},
    [PACKAGE_LANGUAGE] = {"Mudkiln.Language", CHANGE_RULES, language, .before_login = true},
    [PACKAGE_ECHO] = {.name = "Mudkiln.Echo"},
    [PACKAGE_BUTTONS] = {"Mudkiln.Buttons", CHANGE_SURROUNDINGS, .state = room_buttons},
};

const PackageInfo *package_info(Package package) {
    static PackageInfo packages[PACKAGE_COUNT];
    if (!packages[PACKAGE_LOGIN].name) {
        memcpy(packages, kernel_packages, sizeof packages);
        EACH_FEATURE (feature, packages) {
            EACH_LISTED (each, feature->packages) {
                assert((*each)->number < PACKAGE_COUNT && !packages[(*each)->number].name);
                packages[(*each)->number] =
                    (PackageInfo){(*each)->name, (*each)->depends | CHANGE_RULES, .feature = *each};
            }
        }
    }
    return &packages[package];
}
