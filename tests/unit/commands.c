#include "commands/resolve.h"
#include "commands/table.h"
#include "unit.h"
#include "world/beings/character.h"
#include "world/storage/record.h"

#include <stdio.h>

// What each runs for an owner in the stock world; NULL for nothing.
static const char *const abbreviations[][2] = {
    {"n", "north"},       {"e", "east"},       {"s", "south"},       {"w", "west"},
    {"u", "up"},          {"d", "down"},       {"g", "get"},         {"i", "inventory"},
    {"l", "look"},        {"t", "tell"},       {"sa", "say"},        {"sc", "score"},
    {"ex", "exits"},      {"op", "open"},      {"dr", "drink"},      {"wh", "who"},
    {"eq", "equipment"},  {"gr", "group"},     {"gt", "gtell"},      {"res", "rest"},
    {"sl", "sleep"},      {"st", "stand"},     {"wi", "wield"},      {"c", "cast"},
    {"k", "kill"},        {"con", "consider"}, {"fl", "flee"},       {"lo", "look"},
    {"inv", "inventory"}, {"clo", "close"},    {"exa", "examine"},   {"dro", "drop"},
    {"smil", "smile"},    {"got", "goto"},     {"tran", "transfer"}, {"dele", NULL},
    {"qui", NULL},        {"shutdow", NULL},   {"feedb", NULL},      {"free", NULL},
    {"forc", NULL},       {"bu", "buy"},       {"cl", "close"},      {"fo", "follow"},
    {"re", "rest"},       {"li", "list"},
};

START_TEST(abbreviations_mean_what_veterans_expect) {
    Replay replay = stock_replay();
    Entity *owner = character_named(&replay, "Ana");
    account_set_role(replay.game.world, owner->being.character->account, ROLE_OWNER);
    EACH_OF (row, abbreviations, COUNT_OF(abbreviations)) {
        Call call = {replay.game.world, .actor = owner, .argument = "bo juice"};
        ck_assert_pstr_eq(resolve(&call, (*row)[0]) ? call.name : NULL, (*row)[1]);
    }
    replay_free(&replay);
}

// Whatever a player's word or abbreviation runs, it runs the same for staff.
START_TEST(no_staff_command_captures_a_players_word) {
    Replay replay = stock_replay();
    Entity *player = character_named(&replay, "Bo");
    Entity *owner = character_named(&replay, "Ana");
    account_set_role(replay.game.world, owner->being.character->account, ROLE_OWNER);
    EACH (command, command_table()) {
        char word[32] = {0};
        for (size_t i = 0; (*command)->name[i + 1]; i++) {
            word[i] = (*command)->name[i];
            Call theirs = {replay.game.world, .actor = player, .argument = "bo"};
            Call ours = {replay.game.world, .actor = owner, .argument = "bo"};
            if (resolve(&theirs, word) && !command_named(word, ROLE_OWNER)) {
                ck_assert_msg(resolve(&ours, word) && ours.command == theirs.command, "%s", word);
            }
        }
    }
    replay_free(&replay);
}

START_TEST(every_command_has_help_and_is_kept_from_lower_roles) {
    Replay replay = replay_of("yard");
    const Entity *owner = character_named(&replay, "Ana");
    account_set_role(replay.game.world, owner->being.character->account, ROLE_OWNER);
    EACH (each, command_table()) {
        const Command *command = *each;
        Buffer line = {0};
        buffer_printf(&line, "help %s", command->name);
        ASSERT_HAS(play(&replay, "Ana", line.bytes), command->summary);
        ck_assert_ptr_eq(command_named(command->name, ROLE_OWNER), command);
        if (command->role > ROLE_PLAYER) {
            ASSERT_HAS(play(&replay, "Bo", command->name), "is for staff");
        }
        buffer_free(&line);
    }
    replay_free(&replay);
}

// Each is given the owner's name and what might follow it, from another room.
START_TEST(no_staff_command_reaches_a_higher_role) {
    static const char *const tails[] = {"oz",      "oz quit",   "oz rim", "oz player",
                                        "oz hp 1", "oz 5 gold", "all",    "all quit",
                                        "all rim", "192.0.2.1"};
    Replay replay = replay_of("yard");
    Entity *owner = character_named(&replay, "Oz");
    World *world = replay.game.world;
    account_set_role(world, owner->being.character->account, ROLE_OWNER);
    account_set_role(world, character_named(&replay, "Ana")->being.character->account, ROLE_ADMIN);
    play(&replay, "Oz", "set oz hp 5");
    const Account account = *owner->being.character->account;
    const Entity *room = owner->holder;
    Buffer before = {0};
    Buffer after = {0};
    record_of(owner, &before);
    EACH (command, command_table()) {
        EACH_OF (tail, tails, (*command)->role > ROLE_PLAYER ? COUNT_OF(tails) : 0) {
            char line[80];
            snprintf(line, sizeof line, "%s %s", (*command)->name, *tail);
            play(&replay, "Ana", "done");
            play(&replay, "Ana", "goto loft");
            if (strstr(play(&replay, "Ana", line), "present password")) {
                play(&replay, "Ana", "rehearsal");
            }
            ck_assert_msg(table_get(&world->characters, "Oz") == owner && owner->holder == room &&
                              !character_snooper(owner) &&
                              strcmp(record_of(owner, &after).state, before.bytes) == 0,
                          "'%s' has reached the owner", line);
        }
    }
    ck_assert_int_eq(owner->being.character->account->role, ROLE_OWNER);
    ck_assert_str_eq(owner->being.character->account->password.text, account.password.text);
    ASSERT_HAS(play(&replay, "Oz", "say free"), "You say");
    play(&replay, "Oz", "quit");
    ASSERT_HAS(play(&replay, "Oz", "look"), "The Hub");
    buffer_free(&before);
    buffer_free(&after);
    replay_free(&replay);
}

START_TEST(no_argument_upsets_a_command_or_escapes_the_database) {
    static const char *const words[] = {
        "all",     "all.",   "2.",     "0*",     "3",       "-1",     "99999999999999999999",
        "me",      "bo",     "to",     "'",      "\"a b\"", "item",   "mobile",
        "apple",   "sword",  "goat",   "tin",    "iron",    "north",  "gate",
        "level",   "skill",  "on",     "hub",    "%s",      "$n",     "漢",
        ".",       "*",      "length", "bag",    "rune",    "skin",   "well",
        "bench",   "silver", "in",     "from",   "out",     "pack",   "#1",
        "confirm", "$*",     ";",      "2n",     "chest",   "bread",  "add",
        "spark",   "dummy",  "wand",   "scroll", "corpse",  "potion", "at",
        "+",       "-",
    };
    Replay replay = replay_of((const char *[]){"town", "yard", "arena", "works"}[_i % 4]);
    Random random = {(uint64_t)_i};
    Error error;
    play(&replay, "Bo", "");
    const Entity *admin = character_named(&replay, "Ana");
    account_set_role(replay.game.world, admin->being.character->account, ROLE_ADMIN);
    for (int round = 0; round < 3000; round++) {
        const int64_t choice = random_between(&random, -9, (int64_t)command_table().count - 1);
        const char *name = choice < -4  ? "load item"
                           : choice < 0 ? "combine"
                                        : command_table().at[choice]->name;
        Buffer line = {0};
        buffer_add(&line, name);
        for (int64_t count = random_between(&random, 0, 3); count > 0; count--) {
            buffer_add(&line, random_between(&random, 0, 5) > 0 || count == 3 ? " " : "");
            buffer_add(&line, words[random_between(&random, 0, COUNT_OF(words) - 1)]);
        }
        ck_assert_msg(*play(&replay, "Ana", line.bytes), "no reply to '%s'", line.bytes);
        play(&replay, "Ana", ""); // out of any question
        play(&replay, "Ana", "stand");
        buffer_free(&line);
    }
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    replay_free(&replay);
}

void commands_tests(TCase *tests) {
    tcase_add_test(tests, abbreviations_mean_what_veterans_expect);
    tcase_add_test(tests, no_staff_command_captures_a_players_word);
    tcase_add_test(tests, every_command_has_help_and_is_kept_from_lower_roles);
    tcase_add_test(tests, no_staff_command_reaches_a_higher_role);
    tcase_add_loop_test(tests, no_argument_upsets_a_command_or_escapes_the_database, 0, 6);
}
