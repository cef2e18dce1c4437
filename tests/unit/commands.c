#include "commands/table.h"
#include "unit.h"
#include "world/character.h"
#include "world/record.h"

#include <stdio.h>

static const char *const abbreviations[][2] = {
    {"n", "north"},      {"e", "east"},       {"s", "south"},     {"w", "west"},   {"u", "up"},
    {"d", "down"},       {"g", "get"},        {"i", "inventory"}, {"l", "look"},   {"t", "tell"},
    {"sa", "say"},       {"sc", "score"},     {"ex", "exits"},    {"op", "open"},  {"dr", "drink"},
    {"wh", "who"},       {"eq", "equipment"}, {"gr", "group"},    {"gt", "gtell"}, {"res", "rest"},
    {"sl", "sleep"},     {"st", "stand"},     {"wi", "wield"},    {"c", "cast"},   {"k", "kill"},
    {"con", "consider"}, {"fl", "flee"},      {"cl", "close"},    {"dele", NULL},  {"qui", NULL},
    {"shutdow", NULL},
};

START_TEST(abbreviations_mean_what_veterans_expect) {
    const Command *command = command_abbreviated(abbreviations[_i][0], ROLE_OWNER);
    ck_assert_pstr_eq(command ? command->name : NULL, abbreviations[_i][1]);
}

START_TEST(every_command_has_help_and_is_kept_from_lower_roles) {
    Stage stage = stage_of("yard");
    const Entity *owner = character_named(&stage, "Ana");
    account_set_role(stage.game.world, owner->being.character->account, ROLE_OWNER);
    EACH (each, command_table) {
        const Command *command = *each;
        Buffer line = {0};
        buffer_printf(&line, "help %s", command->name);
        ASSERT_HAS(play(&stage, "Ana", line.bytes), command->summary);
        ck_assert_ptr_eq(command_named(command->name, ROLE_OWNER), command);
        if (command->role > ROLE_PLAYER) {
            ASSERT_HAS(play(&stage, "Bo", command->name), "is for staff");
        }
        buffer_free(&line);
    }
    stage_free(&stage);
}

// Each is given the owner's name and what might follow it, from another room.
START_TEST(no_staff_command_reaches_a_higher_role) {
    static const char *const tails[] = {"oz",      "oz quit",   "oz rim", "oz player",
                                        "oz hp 1", "oz 5 gold", "all",    "all quit",
                                        "all rim", "192.0.2.1"};
    Stage stage = stage_of("yard");
    Entity *owner = character_named(&stage, "Oz");
    World *world = stage.game.world;
    account_set_role(world, owner->being.character->account, ROLE_OWNER);
    account_set_role(world, character_named(&stage, "Ana")->being.character->account, ROLE_ADMIN);
    play(&stage, "Oz", "set oz hp 5");
    const Account account = *owner->being.character->account;
    const Entity *room = owner->holder;
    Buffer before = {0};
    Buffer after = {0};
    record_of(owner, &before);
    EACH (command, command_table) {
        EACH_OF (tail, tails, (*command)->role > ROLE_PLAYER ? COUNT_OF(tails) : 0) {
            char line[80];
            snprintf(line, sizeof line, "%s %s", (*command)->name, *tail);
            play(&stage, "Ana", "done");
            play(&stage, "Ana", "goto loft");
            if (strstr(play(&stage, "Ana", line), "present password")) {
                play(&stage, "Ana", "rehearsal");
            }
            ck_assert_msg(table_get(&world->characters, "Oz") == owner && owner->holder == room &&
                              !character_snooper(owner) &&
                              strcmp(record_of(owner, &after).state, before.bytes) == 0,
                          "'%s' has reached the owner", line);
        }
    }
    ck_assert_int_eq(owner->being.character->account->role, ROLE_OWNER);
    ck_assert_str_eq(owner->being.character->account->password.text, account.password.text);
    ASSERT_HAS(play(&stage, "Oz", "say free"), "You say");
    play(&stage, "Oz", "quit");
    ASSERT_HAS(play(&stage, "Oz", "look"), "The Hub");
    buffer_free(&before);
    buffer_free(&after);
    stage_free(&stage);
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
    Stage stage = stage_of((const char *[]){"town", "yard", "arena", "works"}[_i % 4]);
    Random random = {(uint64_t)_i};
    Error error;
    play(&stage, "Bo", "");
    const Entity *admin = character_named(&stage, "Ana");
    account_set_role(stage.game.world, admin->being.character->account, ROLE_ADMIN);
    for (int round = 0; round < 3000; round++) {
        const int64_t choice = random_between(&random, -9, (int64_t)command_table.count - 1);
        const char *name = choice < -4  ? "load item"
                           : choice < 0 ? "combine"
                                        : command_table.at[choice]->name;
        Buffer line = {0};
        buffer_add(&line, name);
        for (int64_t count = random_between(&random, 0, 3); count > 0; count--) {
            buffer_add(&line, random_between(&random, 0, 5) > 0 || count == 3 ? " " : "");
            buffer_add(&line, words[random_between(&random, 0, COUNT_OF(words) - 1)]);
        }
        ck_assert_msg(*play(&stage, "Ana", line.bytes), "no reply to '%s'", line.bytes);
        play(&stage, "Ana", ""); // out of any question
        play(&stage, "Ana", "stand");
        buffer_free(&line);
    }
    ck_assert_msg(stage_verify(&stage, &error), "%s", error.text);
    stage_free(&stage);
}

void commands_tests(TCase *tests) {
    ADD_ROWS(tests, abbreviations_mean_what_veterans_expect, abbreviations);
    tcase_add_test(tests, every_command_has_help_and_is_kept_from_lower_roles);
    tcase_add_test(tests, no_staff_command_reaches_a_higher_role);
    tcase_add_loop_test(tests, no_argument_upsets_a_command_or_escapes_the_database, 0, 6);
}
