// For each way of being unseen, every command and GMCP package gives an observer the same as in a
// world without the unseen thing. docs/senses.md has the exceptions.
#include "commands/table.h"
#include "rules/rooms/movement.h"
#include "unit.h"
#include "world/beings/character.h"

#include "world/items/holding.h"
#include <ctype.h>

// Whatever is unseen answers to "wisp".
#define AREA                                                                                      \
    "{'area': 'a', 'name': 'A',"                                                                  \
    " 'states': {'faded': {'name': 'faded', 'duration': 9999, 'flags': ['invisible']},"           \
    "            'lurking': {'name': 'lurking', 'duration': 9999, 'flags': ['hidden']},"          \
    "            'sightless': {'name': 'sightless', 'duration': 9999, 'flags': ['blind']}},"      \
    " 'items': {'bread': {'name': 'a loaf of bread', 'type': 'food', 'price': '1 bronze'},"       \
    "   'chest': {'name': 'a chest', 'flags': ['fixed'], 'collections': {'contents': {}}},"       \
    "   'bane': {'name': 'a bane', 'actions': {'rub': {'effects': [{'state': 'sightless'}]},"     \
    "     'fade': {'effects': [{'state': 'faded'}]}, 'lurk': {'effects': [{'state': "             \
    "'lurking'}]}}},"                                                                             \
    "   'ring': {'name': 'a ring', 'worn': ['head'], 'grants': ['invisible']},"                   \
    "   'wisp': {'name': 'a wisp', 'worn': ['head'], 'seats': 1, 'flags': [%s],"                  \
    "     'extras': {'halo': 'Faint.'}, 'actions': {'eat': {'carried': false}},"                  \
    "     'collections': {'contents': {}}, 'vessel': {'endless': true, 'liquid': 'water'}}},"     \
    " 'mobiles': {'clerk': {'name': 'a clerk', 'personality': ['peaceful', 'stay']},"             \
    "   'wisp': {'name': 'a wisp', 'personality': ['stay'], 'flags': [%s], 'teaches': "           \
    "['swimming'],"                                                                               \
    "     'extras': {'halo': 'Faint.'}}},"                                                        \
    " 'shops': {'stall': {'name': 'A Stall', 'sells': ['bread'], 'buys': ['food']}},"             \
    " 'quests': {'errand': {'name': 'Errand', 'giver': 'wisp', 'goals': [{'fetch': 'bread'}]}},"  \
    " 'rooms': {'hall': {'name': 'Hall', 'flags': ['board', 'market', 'post', 'bank', %s],"       \
    "     'shop': 'stall', 'exits': {'north': 'yard' %s}, 'spawns': [{'item': 'chest', 'holds': " \
    "[%s]},"                                                                                      \
    "     {'mobile': 'clerk', 'holds': [%s]} %s]},"                                               \
    "   'yard': {'name': 'Yard', 'flags': [%s], 'exits': {'south': 'hall'}, 'spawns': [%s]},"     \
    "   'vault': {'name': 'Wisp Vault'}}}"

// What is in `flags`, `dark` and `observer` is so in both worlds, and the rest only in the one.
typedef struct Way {
    const char *flags; // of the item and the mobile
    bool dark;
    const char *observer; // what Ana does first
    const char *exit;
    const char *in_chest;
    const char *on_clerk;
    const char *spawns; // in both rooms
    const char *player; // what Wisp does, with ";" between
} Way;

#define BOTH "{'item': 'wisp'}, {'mobile': 'wisp'}"

static const Way ways[] = {
    {"'invisible'", .spawns = BOTH, .in_chest = "'wisp'",
     .on_clerk = "{'item': 'wisp', 'worn': true}"},
    {"'hidden'", .spawns = BOTH},
    {"", .dark = true, .spawns = BOTH},
    {"", .observer = "rub bane", .spawns = BOTH},
    {"",
     .exit = "'east': {'to': 'vault', 'hidden': true}, 'wisp': {'to': 'vault', 'hidden': true}"},
    {"", .exit = "'down': {'to': 'vault', 'hidden': true, 'door': 'wisp', 'keywords': ['halo']}"},
    {"", .player = "load item bane;fade bane;follow ana"},
    {"", .player = "load item bane;lurk bane"},
    {"", .player = "load item ring;wear ring"},
    {"", .player = "invis on"},
};

static const char *const arguments[] = {"",           "wisp",       "wis",       "2.wisp",
                                        "all",        "all.wisp",   "halo",      "it",
                                        "him",        "east",       "down",      "north",
                                        "chest",      "clerk",      "in chest",  "all from chest",
                                        "bread wisp", "wisp hello", "wisp north"};

// `search` is for finding things, `finger` and `ignore` know who has an account, and what is left
// would end the session.
static const char *const excepted[] = {"search", "finger",   "ignore", "quit", "exit",
                                       "delete", "password", "claim",  NULL};

static const char *or_none(const char *text, bool wanted) {
    return wanted && text ? text : "";
}

// How many of the arguments to try. `travel` knows where a mobile lives, even one not seen there
// now.
static size_t arguments_for(const char *word, const Way *way) {
    const Command *command = command_named(word, ROLE_PLAYER);
    if (text_index(excepted, word) >= 0 ||
        (strcmp(word, "travel") == 0 && way->spawns && !*way->flags)) {
        return 0;
    }
    return command && command->usage ? COUNT_OF(arguments) : 2;
}

static void subscribe(Replay *replay) {
    static const char request[] =
        "\xFF\xFD\xC9\xFF\xFA\xC9"
        "Core.Supports.Set [\"Char 1\", \"Room 1\", \"Comm 1\", \"Mudkiln 1\"]\xFF\xF0";
    Player *player = replay_player(replay, &(Name){"Ana"});
    client_start_telnet(&player->client);
    client_receive(&player->client, request, sizeof request - 1);
    link_take_turn(player->link);
}

// The replay must not move once it has begun.
static void begin(Replay *replay, const Way *way, bool present) {
    const char *flags = way->dark ? "'dark'" : "'outdoors'";
    const char *spawns = or_none(way->spawns, present);
    const char *exit = or_none(way->exit, present);
    json_t *exits = json_sprintf("%s%s", *exit ? "," : "", exit);
    json_t *more = json_sprintf("%s%s", *spawns ? "," : "", spawns);
    json_t *text = json_sprintf(AREA, way->flags, way->flags, flags, json_string_value(exits),
                                or_none(way->in_chest, present), or_none(way->on_clerk, present),
                                json_string_value(more), flags, spawns);
    scratch_write("a.json", json_string_value(text));
    json_decref(exits);
    json_decref(more);
    json_decref(text);
    *replay = replay_of(NULL);
    Entity *ana = character_named(replay, "Ana");
    account_set_role(replay->game.world, ana->being.character->account, ROLE_BUILDER);
    play(replay, "Ana", "load item bread;load item bane");
    play(replay, "Ana", or_none(way->observer, true));
    play(replay, "Ana", "junk bane");
    account_set_role(replay->game.world, ana->being.character->account, ROLE_PLAYER);
    if (way->player) {
        account_set_role(replay->game.world,
                         character_named(replay, "Wisp")->being.character->account, ROLE_ADMIN);
        play(replay, "Wisp", present ? way->player : "quit");
    }
    subscribe(replay);
}

// What Ana is sent for a line, less the digits, since entities' ids differ between the worlds.
// She is then put back as she was, so that every command has the same chance to show something.
static void observe(Replay *replay, const char *line, Buffer *out) {
    World *world = replay->game.world;
    Entity *ana = character_named(replay, "Ana");
    const Preferences preferences = ana->being.character->preferences;
    for (const char *shown = play(replay, "Ana", line); *shown; shown++) {
        if (!isdigit((unsigned char)*shown)) {
            buffer_add_byte(out, *shown);
        }
    }
    character_set_preferences(world, ana, &preferences);
    if (!holding_items(ana, COLLECTION_CARRIED).first) {
        holding_make(world, content_find(world->content, KIND_ITEM, NULL, "a:bread"),
                     (Place){.holder = ana});
    }
    ana->being.posture = POSTURE_STANDING;
    if (ana->holder->definition != world_start_room(world)) {
        movement_put_silently(world, ana, world_start_room(world));
    }
}

static void compare(Replay replays[2], const char *line) {
    Buffer seen[2] = {0};
    observe(&replays[0], line, &seen[0]);
    observe(&replays[1], line, &seen[1]);
    ck_assert_msg(strcmp(buffer_text(&seen[0]), buffer_text(&seen[1])) == 0,
                  "'%s' shows:\n%.900s\nand without it:\n%.900s", line, buffer_text(&seen[0]),
                  buffer_text(&seen[1]));
    buffer_free(&seen[0]);
    buffer_free(&seen[1]);
}

START_TEST(what_is_unseen_might_as_well_be_absent) {
    Replay replays[2];
    begin(&replays[0], &ways[_i], true);
    begin(&replays[1], &ways[_i], false);
    compare(replays, "scroll off;prompt %r %e");
    const char **words = command_words(replays[0].game.world->content,
                                       character_named(&replays[0], "Ana"), ROLE_PLAYER);
    Buffer line = {0};
    EACH_IN (word, words) {
        EACH_OF (argument, arguments, arguments_for(*word, &ways[_i])) {
            buffer_truncate(&line, 0);
            buffer_printf(&line, "%s %s", *word, *argument);
            compare(replays, line.bytes);
        }
    }
    compare(replays, "wisp");

    // It was there all along, and the packages were being sent.
    Entity *ana = character_named(&replays[0], "Ana");
    account_set_role(replays[0].game.world, ana->being.character->account, ROLE_OWNER);
    play(&replays[0], "Ana", "holylight on");
    ck_assert_ptr_nonnull(strcasestr(play(&replays[0], "Ana", "look;exits"), "wisp"));
    ASSERT_HAS(play(&replays[0], "Ana", "goto yard"), "Char.Items.List");
    buffer_free(&line);
    arrfree(words);
    replay_free(&replays[0]);
    replay_free(&replays[1]);
}

void unseen_tests(TCase *tests) {
    ADD_ROWS(tests, what_is_unseen_might_as_well_be_absent, ways);
}
