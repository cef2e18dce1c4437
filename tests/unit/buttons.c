// Every button names a real command, which finds its thing.
#include "base/text.h"
#include "features/crafting/knowledge.h"
#include "features/crafting/recipe.h"
#include "features/personalities/personality.h"
#include "party.h"
#include "rules/rooms/movement.h"
#include "world/beings/character.h"
#include "world/items/holding.h"

enum { ROUNDS = 40, SHARES = 4 };

// What is said to a command that is not understood, or names nothing.
static const char *const misses[] = {
    "Huh?",
    "Usage:",
    "You don't see any",
    "There is nobody called",
    "There is no '",
    "carrying any '",
    "wearing any '",
    "no such",
    "Say what you",
    "on already. To",
    "has been taken from you",
    "You are asleep",
    "'#",
};

// What is said to a command that needs light, and also to whoever has fled into the dark.
static const char *const darkness[] = {"too dark to see", "can't see a thing"};

static void judge(Party *party) {
    const Member *mover = party->mover;
    if (!party->button ||
        json_is_true(json_object_get(json_object_get(mover->panels, "Char.Status"), "writing"))) {
        return;
    }
    const char *reply = buffer_text(&mover->text);
    bool missed = false;
    EACH_OF (miss, misses, COUNT_OF(misses)) {
        missed = missed || strstr(reply, *miss);
    }
    EACH_OF (dark, darkness, COUNT_OF(darkness)) {
        missed = missed || (strstr(reply, *dark) && !text_starts_with(reply, "You flee "));
    }
    if (missed) {
        party_fault(party, "a button is answered '%.*s'", (int)strcspn(reply, "\r"), reply);
    }
}

START_TEST(in_random_play_every_button_finds_its_thing) {
    Party party = {.after_move = judge};
    party_begin(&party, (uint64_t)_i + 101);
    for (int round = 0; round < ROUNDS; round++) {
        party_play(&party);
    }
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

// A shop's stock changes with the time, and no button may then buy something else.
START_TEST(a_button_buys_what_it_names) {
    Party party = {.after_move = judge};
    party_begin(&party, 1);
    Member *ana = party.members;
    party_script(&party, ana, ana, "O grant $P 900 gold;O goto kilnford:booth;O transfer $P");
    for (int round = 0; round < 8; round++) {
        const bool rotates = round % 2;
        party_script(&party, ana, ana, rotates ? "P list;W 900" : "P list");
        const json_t *buttons = json_object_get(ana->panels, "Mudkiln.Buttons");
        json_t *last = json_incref(json_array_get(buttons, json_array_size(buttons) - 1));
        party_press(&party, ana, json_string_value(json_object_get(last, "command")));
        Entity *bought = holding_next(member_character(ana), NULL);
        ck_assert(bought || rotates);
        if (bought) {
            ASSERT_HAS(json_string_value(json_object_get(last, "label")), entity_name(bought));
            entity_destroy(party.replay.game.world, bought);
        }
        json_decref(last);
    }
    party_free(&party);
}

static bool has_button(const Member *member, const json_t *command) {
    json_t *commands = member_buttons(member);
    bool found = false;
    for (size_t i = 0; i < json_array_size(commands); i++) {
        found = found || json_equal(json_array_get(commands, i), command);
    }
    json_decref(commands);
    return found;
}

static void put_back(Party *party, Member *member, const Definition *room) {
    Entity *character = member_character(member);
    if (character->being.posture != POSTURE_STANDING) {
        party_script(party, member, member, "P stand");
    }
    if (character->holder->definition != room) {
        movement_put_silently(party->replay.game.world, character, room);
        party_script(party, member, member, "W 0");
    }
}

// Presses all that are still offered when their turn comes, but for those that start a fight.
static size_t press_all(Party *party, Member *member) {
    const Definition *room = member_character(member)->holder->definition;
    json_t *commands = member_buttons(member);
    size_t pressed = 0;
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const char *command = json_string_value(json_array_get(commands, i));
        if (text_starts_with(command, "kill #")) {
            const Entity *victim = entity_find(party->replay.game.world,
                                               strtoull(command + strlen("kill #"), NULL, 10));
            ck_assert(!victim || !personality_has(victim, HABIT_PEACEFUL));
        } else if (has_button(member, json_array_get(commands, i))) {
            party_press(party, member, command);
            put_back(party, member, room);
            pressed++;
        }
    }
    json_decref(commands);
    return pressed;
}

static void clear_out(Party *party, const Entity *holder) {
    for (Entity *item = NULL; (item = holding_next(holder, NULL));) {
        entity_destroy(party->replay.game.world, item);
    }
}

static void empty_hands(Party *party, Member *member) {
    clear_out(party, member_character(member));
    party_script(party, member, member, "W 0");
}

// This and the next two try one of SHARES parts of the world, or as many as PARTY_SEEDS says.
START_TEST(in_stock_rooms_every_button_finds_its_thing) {
    Party party = {.after_move = judge};
    party_begin(&party, 1);
    Member *ana = party.members;
    const Definition **rooms = content_all(party.replay.game.content, KIND_ROOM);
    size_t pressed = 0;
    party_script(&party, ana, ana, "O set $P level 40;O grant $P 900 gold");
    for (size_t i = (size_t)_i; i < arrlenu(rooms); i += SHARES) {
        party.chosen = rooms[i];
        party_script(&party, ana, ana, "O goto $i;O transfer $P;O restore $P");
        pressed += press_all(&party, ana);
        empty_hands(&party, ana);
    }
    ck_assert_uint_gt(pressed, arrlenu(rooms) / SHARES);
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

START_TEST(each_stock_items_buttons_find_it) {
    Party party = {.after_move = judge};
    party_begin(&party, 1);
    Member *ana = party.members;
    const Definition **items = content_all(party.replay.game.content, KIND_ITEM);
    size_t pressed = 0;
    party_script(&party, ana, ana, "O set $P level 40;O dig up;O up;O transfer $P");
    for (size_t i = (size_t)_i; i < arrlenu(items); i += SHARES) {
        Entity *character = member_character(ana);
        holding_make(party.replay.game.world, items[i], (Place){.holder = character});
        party_script(&party, ana, ana, "O restore $P");
        pressed += press_all(&party, ana);
        clear_out(&party, character->holder);
        empty_hands(&party, ana);
    }
    ck_assert_uint_gt(pressed, arrlenu(items) / SHARES);
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

#define TWO_WAYS                                                                                \
    "{'area': 'a', 'name': 'A', 'rooms': {'hall': {'name': 'Hall'}},"                           \
    " 'items': {'ink': {'name': 'an ink cake'}, 'soot': {'name': 'some soot'},"                 \
    "  'gall': {'name': 'a gall'}},"                                                            \
    " 'recipes': {'one': {'name': 'One', 'skill': 'brewing', 'consumed': ['soot'], 'success': " \
    "['ink']},"                                                                                 \
    "  'two': {'name': 'Two', 'skill': 'brewing', 'consumed': ['gall'], 'success': ['ink']}}}"

START_TEST(of_two_recipes_for_one_thing_the_one_that_is_named_is_made) {
    static const char *const keys[] = {"a:one", "a:two"};
    scratch_write("a.json", TWO_WAYS);
    Replay replay = replay_of(NULL);
    Entity *ana = character_named(&replay, "Ana");
    account_set_role(replay.game.world, ana->being.character->account, ROLE_ADMIN);
    play(&replay, "Ana", "set me skill brewing on");
    play(&replay, "Ana", "load item soot;load item gall");
    EACH_OF (key, keys, COUNT_OF(keys)) {
        learning_grant(replay.game.world, ana,
                       content_find(replay.game.content, KIND_RECIPE, NULL, *key));
    }
    play_printf(&replay, "Ana", "craft #%s", keys[_i]);
    const char *carried = play(&replay, "Ana", "inventory");
    ASSERT_HAS(carried, "ink cake");
    ASSERT_HAS(carried, _i == 0 ? "gall" : "soot");
    ck_assert_ptr_null(strstr(carried, _i == 0 ? "soot" : "gall"));
    replay_free(&replay);
}

// Each is pressed with all that the recipe takes at hand.
START_TEST(a_stock_recipes_buttons_are_understood) {
    Party party = {.after_move = judge};
    party_begin(&party, 1);
    Member *ana = party.members;
    const Definition **recipes = content_all(party.replay.game.content, KIND_RECIPE);
    size_t pressed = 0;
    party_script(&party, ana, ana,
                 "O set $P level 40;O set $P str 900;O dig up;O up;O transfer $P");
    for (size_t i = (size_t)_i; i < arrlenu(recipes); i += (size_t)4 * SHARES) {
        json_t *request = json_sprintf("Mudkiln.Recipe {\"id\": \"%s\"}", recipes[i]->key);
        party_supply(&party, ana, recipes[i]);
        party_send(&party, ana, json_string_value(request));
        const json_t *buttons =
            json_object_get(json_object_get(ana->panels, "Mudkiln.Recipe"), "buttons");
        if (json_array_size(buttons) > 0) {
            const json_t *button = json_array_get(buttons, i % json_array_size(buttons));
            party_press(&party, ana, json_string_value(json_object_get(button, "command")));
            pressed++;
        }
        party_script(&party, ana, ana, "W 600");
        clear_out(&party, member_character(ana)->holder);
        empty_hands(&party, ana);
        json_decref(request);
    }
    ck_assert_uint_gt(pressed, 0);
    ck_assert_uint_eq(party.faults, 0);
    party_free(&party);
}

void buttons_tests(TCase *tests) {
    const int shares = party_seeds(1) < SHARES ? party_seeds(1) : SHARES;
    tcase_add_loop_test(tests, in_random_play_every_button_finds_its_thing, 0, party_seeds(1));
    tcase_add_loop_test(tests, in_stock_rooms_every_button_finds_its_thing, 0, shares);
    tcase_add_loop_test(tests, each_stock_items_buttons_find_it, 0, shares);
    tcase_add_loop_test(tests, a_stock_recipes_buttons_are_understood, 0, shares * shares);
    tcase_add_test(tests, a_button_buys_what_it_names);
    tcase_add_loop_test(tests, of_two_recipes_for_one_thing_the_one_that_is_named_is_made, 0, 2);
}
