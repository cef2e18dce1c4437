#include "commands/table.h"
#include "unit.h"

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
    tcase_add_loop_test(tests, no_argument_upsets_a_command_or_escapes_the_database, 0, 6);
}
