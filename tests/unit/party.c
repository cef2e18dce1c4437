#include "party.h"

#include "base/text.h"
#include "content/kinds/state.h"
#include "features/crafting/knowledge.h"
#include "features/crafting/recipe.h"
#include "features/creatures/creature.h"
#include "features/creatures/species.h"
#include "link/internal.h"
#include "rules/beings/learning.h"
#include "rules/effects/affect.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

#include <assert.h>
#include <stdio.h>

#define GMCP_START "\xFF\xFA\xC9"
#define GMCP_END "\xFF\xF0"
#define TOGETHER "O goto $P;O transfer $Q;"
#define A_DAY "W 400;W 400;W 400;W 400;W 400;W 400;W 400;W 400;"
#define AT(room) "O goto " room ";O transfer $P;O transfer $Q;"

enum { CLUTTER = 12 };

static const Name names[PARTY_SIZE] = {{"Ana"}, {"Bo"}, {"Cy"}};

static const char *const scenes[] = {
    AT("$R") "P $X;Q $X",
    AT("$R") "P open $X;Q $X;P close $X;Q close $X;P search;Q search",
    AT("wheal:stable") "P search;P search;P north;W 900",
    AT("saltings:loft") "P search;P search;P open panel;Q west;P close panel;W 900",
    AT("underbeck:porch") "Q follow $P;P group $Q;P down;Q follow $Q;P $X;Q $X;P $X;Q $X;P $X;P $X",
    AT("underbeck:swallet") "Q follow $P;P group $Q;P down;Q follow $Q;P $X;Q $X;P $X;Q $X;P $X",
    AT("kilnford:lane") "P rent;P yes;Q visit $P;P drop all;P get all;P $X",
    AT("kilnford:green") "P southwest;P south;P west;P buy common water;P buy incubator;"
                         "P !incubate;W 3600",
    AT("longacre:ford") "O load mobile $M;P !kill;W 2;W 2;Q assist $P;W 2;W 2;P flee;W 6;Q loot",
    TOGETHER "O load item kilnford:torch;O give all $P;P trade $Q;Q trade $P;P trade add torch;"
             "Q trade add 1 bronze;P trade confirm;Q trade confirm",
    TOGETHER "P challenge $Q;Q challenge $P;P !battle;Q !battle;P !switch;Q !battle;P !forfeit",
    TOGETHER "O load item $I;O load item $I;O drop all;P get all;P wear all;P remove all",
    TOGETHER "O load mobile $M;W 30;O purge;O yes",
    TOGETHER "O load item kilnford:torch;O give torch $P;P hold torch;P $X;Q $X;P remove torch",
    TOGETHER "O redit;O name Room $I;O flags add dark;O flags remove dark;O done",
    TOGETHER "O redit;O flags add dark;O done;P look;O undo",
    TOGETHER "O redit;O exits $X door gate;O done;Q open gate;P close gate;O undo",
    TOGETHER "O load item $I;O drop all;O oedit $i;O name a thing;O flags add fixed;O undo;"
             "O done",
    "O deny $P kill;O deny player get;O permit $Q goto;P !get;P !kill;O permit $P kill;O permit "
    "player get;"
    "O deny $Q goto",
    "O role $P builder;P holylight on;P holylight off;O role $P player",
    "O set $P skill $S on;O set $P level 12;O grant $P 20 silver;O restore $P",
    "P sleep;P !;W 20;P wake;P stand",
    "O role $P admin;P redit;P description;P Tall.;P @;P undo;P done;O role $P player",
    "P follow $Q;Q group $P;Q $X;P follow $P",
    "W 1800",
    AT("kilnford:booth") "P list;Q !buy;W 900;P !sell;P !buy",
    AT("kilnford:chandlery") "O redit;O hours add from 6, until 18;O done;" A_DAY "O undo",
    AT("kilnford:green") "P drop all;O load item $I;O drop all;" A_DAY "O purge;O yes",
};

static size_t pick(Party *party, size_t count) {
    return (size_t)random_between(&party->random, 0, (int64_t)count - 1);
}

static const Definition *any_of(Party *party, Kind kind) {
    const Definition **all = content_all(party->replay.game.content, kind);
    return all[pick(party, arrlenu(all))];
}

Entity *member_character(const Member *member) {
    return member->player->link->character;
}

void party_fault(Party *party, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s; after '%s'\n", text.bytes, buffer_text(&party->move));
    buffer_free(&text);
    party->faults++;
}

static const char *text_in(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

static void take_items(json_t *panels, const char *verb, const json_t *data) {
    const char *location = text_in(data, "location");
    if (strcmp(verb, "List") == 0) {
        json_t *items = json_object();
        const json_t *list = json_object_get(data, "items");
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_object_set(items, text_in(json_array_get(list, i), "id"), json_array_get(list, i));
        }
        json_object_set_new(panels, location, items);
        return;
    }
    json_t *items = json_object_get(panels, location);
    json_t *item = json_object_get(data, "item");
    const char *id = text_in(item, "id");
    ck_assert_msg(items && !json_object_get(items, id) == (strcmp(verb, "Add") == 0),
                  "Char.Items.%s does not follow from what was sent", verb);
    if (strcmp(verb, "Remove") == 0) {
        json_object_del(items, id);
    } else {
        json_object_set(items, id, item);
    }
}

void panels_take(json_t *panels, const char *sent, Buffer *text) {
    for (const char *start = NULL; (start = strstr(sent, GMCP_START));) {
        buffer_append(text, sent, (size_t)(start - sent));
        start += strlen(GMCP_START);
        const char *end = strstr(start, GMCP_END);
        const char *space = strchr(start, ' ');
        char *name = strndup(start, (size_t)(space - start));
        json_t *data = json_loadb(space, (size_t)(end - space), 0, NULL);
        if (text_starts_with(name, "Char.Items.")) {
            take_items(panels, name + strlen("Char.Items."), data);
        } else {
            json_object_set(panels, name, data);
        }
        json_decref(data);
        free(name);
        sent = end + strlen(GMCP_END);
    }
    buffer_add(text, sent);
}

static void take_all(Party *party) {
    EACH_OF (member, party->members, PARTY_SIZE) {
        buffer_truncate(&member->text, 0);
        panels_take(member->panels, buffer_text(&member->player->shown), &member->text);
    }
    replay_forget(&party->replay);
}

static void pass_time(Party *party, Milliseconds time) {
    Error error;
    ck_assert_msg(replay_wait(&party->replay, time, &error), "%s", error.text);
    take_all(party);
}

// Ends a move that was not typed.
static void settle(Party *party, Milliseconds time, const char *what, const char *which) {
    buffer_truncate(&party->move, 0);
    buffer_printf(&party->move, "%s %s", what, which);
    party->mover = NULL;
    pass_time(party, time);
    party->after_move(party);
}

static void type(Party *party, Member *member, const char *line) {
    assert(party);
    Player *player = member ? member->player : replay_player(&party->replay, &(Name){"Oz"});
    Error error;
    buffer_truncate(&party->move, 0);
    buffer_printf(&party->move, "%s> %s, in %s", player->name.text, line,
                  player->link->character->holder->definition->key);
    party->mover = member;
    ck_assert_msg(replay_type(&party->replay, player, line, &error), "%s", error.text);
    take_all(party);
    party->after_move(party);
}

void party_press(Party *party, Member *member, const char *command) {
    party->button = command;
    type(party, member, command);
    party->button = NULL;
}

void party_send(Party *party, Member *member, const char *message) {
    Buffer bytes = {0};
    buffer_printf(&bytes, GMCP_START "%s" GMCP_END, message);
    client_receive(&member->player->client, bytes.bytes, bytes.length);
    link_take_turn(member->player->link);
    pass_time(party, 0);
    buffer_free(&bytes);
}

static const char *stand_in(Party *party, char letter, const Member *first, const Member *second) {
    const Definition *here = member_character(first)->holder->definition;
    const Exits exits = as_room(here)->exits;
    switch (letter) {
    case 'P':
        return first->player->name.text;
    case 'Q':
        return second->player->name.text;
    case 'X':
        return exits.count > 0 ? exits.at[pick(party, exits.count)].key : "up";
    case 'i':
        return party->chosen->key;
    default: {
        static const char letters[] = "RIMSC";
        const Kind kinds[] = {KIND_ROOM, KIND_ITEM, KIND_MOBILE, KIND_SKILL, KIND_SPECIES};
        party->chosen = any_of(party, kinds[strchr(letters, letter) - letters]);
        return party->chosen->key;
    }
    }
}

static void press_any(Party *party, Member *member, const char *start) {
    json_t *commands = member_buttons(member);
    for (size_t i = json_array_size(commands); i-- > 0;) {
        if (!text_starts_with(json_string_value(json_array_get(commands, i)), start)) {
            json_array_remove(commands, i);
        }
    }
    if (json_array_size(commands) > 0) {
        const json_t *command = json_array_get(commands, pick(party, json_array_size(commands)));
        party_press(party, member, json_string_value(command));
    }
    json_decref(commands);
}

void party_script(Party *party, Member *first, Member *second, const char *script) {
    Buffer line = {0};
    for (; *script; script += *script == ';') {
        const char who = *script;
        buffer_truncate(&line, 0);
        for (script += 2; *script && *script != ';'; script++) {
            if (*script == '$') {
                buffer_add(&line, stand_in(party, *++script, first, second));
            } else {
                buffer_add_byte(&line, *script);
            }
        }
        if (who == 'W') {
            settle(party, SECONDS(strtol(buffer_text(&line), NULL, 10)), "wait", line.bytes);
        } else if (*line.bytes == '!') {
            press_any(party, who == 'P' ? first : second, line.bytes + 1);
        } else {
            type(party, who == 'O' ? NULL : who == 'P' ? first : second, line.bytes);
        }
    }
    buffer_free(&line);
}

static void add_commands(const json_t *buttons, json_t *commands) {
    for (size_t i = 0; i < json_array_size(buttons); i++) {
        json_array_append(commands, json_object_get(json_array_get(buttons, i), "command"));
    }
}

static void add_item_commands(json_t *items, json_t *commands) {
    const char *id = NULL;
    json_t *item = NULL;
    json_object_foreach(items, id, item) {
        const json_t *verbs = json_object_get(item, "verbs");
        for (size_t i = 0; i < json_array_size(verbs); i++) {
            json_array_append_new(
                commands, json_sprintf("%s #%s", json_string_value(json_array_get(verbs, i)), id));
        }
        add_commands(json_object_get(item, "buttons"), commands);
    }
}

json_t *member_buttons(const Member *member) {
    json_t *commands = json_array();
    const json_t *creatures = json_object_get(member->panels, "Mudkiln.Creatures");
    add_commands(json_object_get(member->panels, "Mudkiln.Buttons"), commands);
    add_item_commands(json_object_get(member->panels, "room"), commands);
    add_item_commands(json_object_get(member->panels, "inv"), commands);
    for (size_t i = 0; i < json_array_size(creatures); i++) {
        add_commands(json_object_get(json_array_get(creatures, i), "buttons"), commands);
    }
    return commands;
}

static void make_all(World *world, Ingredients ingredients, Entity *holder) {
    EACH (ingredient, ingredients) {
        const Definition **items = content_all(world->content, KIND_ITEM);
        size_t i = 0;
        while (i < arrlenu(items) && !definition_is(items[i], ingredient->wanted)) {
            i++;
        }
        for (int32_t made = 0; i < arrlenu(items) && made < ingredient->count; made++) {
            holding_make(world,
                         ingredient->wanted->kind == KIND_ITEM ? ingredient->wanted : items[i],
                         (Place){.holder = holder});
        }
    }
}

void party_supply(Party *party, Member *member, const Definition *recipe) {
    World *world = party->replay.game.world;
    Entity *crafter = member_character(member);
    const Recipe *defined = as_recipe(recipe);
    if (defined->skill) {
        learning_grant(world, crafter, defined->skill);
    }
    EACH (skill, defined->further_skills) {
        learning_grant(world, crafter, *skill);
    }
    learning_grant(world, crafter, recipe);
    EACH_OF (ingredients, defined->ingredients, USE_COUNT) {
        make_all(world, *ingredients, crafter);
    }
    make_all(world, defined->optional, crafter);
    make_all(world, defined->stations, crafter->holder);
    settle(party, 0, "supply", recipe->key);
}

static void craft(Party *party, Member *member) {
    const Definition *recipe = any_of(party, KIND_RECIPE);
    party_supply(party, member, recipe);
    party->chosen = recipe;
    party_script(party, member, member, "O edit recipe $i;O takes 90;O undo;O done;P craft #$i");
}

// Puts one of those in a member's room in a state, which half the time bears on sight.
static void afflict(Party *party, const Member *member) {
    static const char *const of_sight[] = {"blinded", "invisible",     "hidden",    "owl_eyed",
                                           "asleep",  "see_invisible", "sense_life"};
    World *world = party->replay.game.world;
    const Held beings = member_character(member)->holder->beings;
    Entity *being = beings.first;
    for (size_t skip = pick(party, beings.count); skip > 0; skip--) {
        being = being->next;
    }
    const char *id = of_sight[pick(party, COUNT_OF(of_sight))];
    const Definition *state = pick(party, 2) ? content_find(world->content, KIND_STATE, NULL, id)
                                             : any_of(party, KIND_STATE);
    affect_begin(world, being, state, 20, being);
    settle(party, 0, entity_name(being), state->key);
}

static void clear_clutter(Party *party, const Member *member) {
    const Entity *character = member_character(member);
    while (holding_items(character, COLLECTION_CARRIED).count > CLUTTER) {
        entity_destroy(party->replay.game.world,
                       holding_items(character, COLLECTION_CARRIED).first);
    }
    settle(party, 0, "tidy", entity_name(character));
}

bool party_play_scene(Party *party, size_t number) {
    if (number < COUNT_OF(scenes)) {
        party_script(party, &party->members[0], &party->members[1], scenes[number]);
    }
    return number < COUNT_OF(scenes);
}

void party_play(Party *party) {
    const size_t which = pick(party, PARTY_SIZE);
    Member *first = &party->members[which];
    Member *second = &party->members[(which + 1 + pick(party, PARTY_SIZE - 1)) % PARTY_SIZE];
    clear_clutter(party, first);
    party_script(party, first, second, scenes[pick(party, COUNT_OF(scenes))]);
    if (pick(party, 3) == 0) {
        craft(party, first);
    }
    if (pick(party, 2) == 0) {
        afflict(party, first);
    }
    for (int i = 0; i < 3; i++) {
        press_any(party, first, "");
        press_any(party, second, "");
        party_script(party, first, second, pick(party, 4) ? "W 3" : "W 70");
    }
}

void party_begin(Party *party, uint64_t seed) {
    party->replay = stock_replay();
    party->replay.seed = seed;
    party->random = (Random){seed};
    Replay *replay = &party->replay;
    Account *owner = character_named(replay, "Oz")->being.character->account;
    account_set_role(replay->game.world, owner, ROLE_OWNER);
    play(replay, "Oz", "invis on");
    for (size_t i = 0; i < PARTY_SIZE; i++) {
        const char *name = names[i].text;
        character_named(replay, name);
        party->members[i] = (Member){replay_player(replay, &names[i]), .panels = json_object()};
    }
    EACH_OF (member, party->members, PARTY_SIZE) {
        client_start_telnet(&member->player->client);
        client_receive(&member->player->client, "\xFF\xFD\xC9", 3);
        party_send(party, member, "Core.KeepAlive");
        party_send(party, member, "Core.Supports.Set [\"Char 1\", \"Room 1\", \"Mudkiln 1\"]");
        party_send(party, member, "Core.Supports.Remove [\"Mudkiln.Ticket\", \"Mudkiln.Echo\"]");
        json_object_del(member->panels, "Mudkiln.Ticket");
    }
    EACH_OF (member, party->members, PARTY_SIZE) {
        for (int i = 0; i < 2; i++) {
            creature_make(replay->game.world, any_of(party, KIND_SPECIES), &(Points){0},
                          member_character(member));
        }
        party_script(party, member, member,
                     "O set $P level 10;O set $P str 60;O restore $P;O grant $P 5 gold");
    }
}

void party_free(Party *party) {
    EACH_OF (member, party->members, PARTY_SIZE) {
        json_decref(member->panels);
        buffer_free(&member->text);
    }
    buffer_free(&party->move);
    replay_free(&party->replay);
}

int party_seeds(int usual) {
    const char *seeds = getenv("PARTY_SEEDS");
    return seeds ? (int)strtol(seeds, NULL, 10) : usual;
}
