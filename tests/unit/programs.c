// Properties of the API and of waiting, on programs that are made at random.
#include "commands/table.h"
#include "content/kinds/program.h"
#include "unit.h"
#include "world/beings/character.h"

#define PICK(random, choices) (choices)[random_between(random, 0, COUNT_OF(choices) - 1)]

static const uint64_t seeds[] = {1, 2, 3};

static void open_stage(Replay *replay) {
    *replay = replay_of("stage");
    json_object_set_new(replay->given, "start_room", json_string("stage:hall"));
    const Entity *admin = character_named(replay, "Ana");
    account_set_role(replay->game.world, admin->being.character->account, ROLE_ADMIN);
}

static void finish(Replay *replay) {
    Error error;
    ck_assert_msg(replay_verify(replay, &error), "%s", error.text);
    replay_free(replay);
}

static const char *const entities[] = {
    "actor", "room", "m", "i", "c", "game:room('cell')", "room:find('porter')"};

// Mostly of the type that a parameter wants.
static const char *any_argument(Random *random, const char *parameter) {
    static const char *const texts[] = {
        "'north'",    "'hatch'",      "'nut'",
        "'ogre'",     "'cell'",       "'item'",
        "'mobile'",   "'give'",       "'damage'",
        "'teleport'", "'force_dart'", "'1 bronze'",
        "'open'",     "'words'",      "'flags'",
        "'exits'",    "'spawns'",     "'programs'",
        "'get all'",  "'kill ogre'",  "'$n $N $o $m $t $v $r $(a|b) $1 {red}'",
        "''",         "'\\xff\\0'",   "('x'):rep(3000)"};
    static const char *const others[] = {
        "1",     "2",    "0",   "-1",
        "1e300", "0/0",  "0.5", "math.tointeger(2^62)",
        "nil",   "true", "{}",  "{door = 'lid', key = 'nut', hidden = true}",
        "print", "game", "area"};
    const char *type = random_between(random, 0, 7) > 0 ? strchr(parameter, ':') : NULL;
    if (type && text_starts_with(type, ": Entity")) {
        return PICK(random, entities);
    }
    if (type && !text_starts_with(type, ": string") && !text_starts_with(type, ": any")) {
        return others[random_between(random, 0,
                                     text_starts_with(type, ": table") ? COUNT_OF(others) - 1 : 7)];
    }
    return random_between(random, 0, 4) > 0 ? PICK(random, texts) : PICK(random, others);
}

static void add_any_call(Random *random, Buffer *code) {
    const Api *row = api_rows()[random_between(random, 0, (int64_t)arrlenu(api_rows()) - 1)];
    const char *const owners[API_KIND_COUNT] = {[API_METHOD] = PICK(random, entities),
                                                [API_PROPERTY] = PICK(random, entities),
                                                [API_FUNCTION] = "_ENV",
                                                [API_VARIABLE] = "_ENV",
                                                [API_GAME] = "game",
                                                [API_AREA] = "area"};
    buffer_printf(code, " x = %s%s%s", owners[row->kind],
                  row->parameters && row->kind != API_FUNCTION ? ":" : ".", row->name);
    for (const char *at = row->parameters; at; at = strchr(at + 1, ',')) {
        buffer_printf(code, "%s%s%s", *at == ',' ? ", " : "(", any_argument(random, at),
                      *at && strchr(at + 1, ',') ? "" : ")");
        if (!*at) {
            break;
        }
    }
}

START_TEST(no_call_breaks_the_world_whatever_it_is_given) {
    Replay replay;
    open_stage(&replay);
    Random random = {seeds[_i]};
    Error error;
    size_t finished = 0;
    for (int round = 0; round < 1200; round++) {
        Buffer code = {0};
        if (round % 20 == 0) {
            play(&replay, "Cy", round % 60 == 0 ? "quit" : "recall");
            play(&replay, "Ana",
                 "eval game:room('hall'):spawn('item', 'ring') actor:move(game:room('hall'))");
        }
        buffer_add(&code, "eval local m, i, c = room:find('ogre') or room:spawn('mobile', 'ogre'), "
                          "room:find('nut') or room:spawn('item', 'nut'), game:player('cy')");
        buffer_add(&code, random_between(&random, 0, 3) == 0 ? " wait(3)" : "");
        add_any_call(&random, &code);
        buffer_add(&code, " return 'finished'");
        finished += strstr(play(&replay, "Ana", code.bytes), "'finished'") != NULL;
        ck_assert_msg(round % 4 != 0 || replay_wait(&replay, SECONDS(1), &error), "%s", error.text);
        ck_assert_msg(round % 300 != 0 || replay_restart(&replay, &error), "%s", error.text);
        buffer_free(&code);
    }
    ck_assert_uint_gt(finished, 200);
    finish(&replay);
}

// Each changes what the program will return.
static void add_statement(Random *random, int depth, Buffer *code) {
    static const char *const simple[] = {"wait(1)",
                                         "wait(1)",
                                         "n = n * 3 % 1000 + 1",
                                         "g = (g or 0) + n",
                                         "t[n % 7] = n t['k' .. n % 5] = g",
                                         "t[n % 7] = nil",
                                         "n = n + count()",
                                         "alias.last = n",
                                         "n = n + require('slow').pause(1)",
                                         "actor:set('v', (actor:get('v') or 0) + 1)",
                                         "s = s .. n % 10",
                                         "f = function() return count() + 1 end",
                                         "n = n + f()",
                                         ("do local x = n kept = kept or function() x = "
                                          "x + 1 return x end wait(1) n = x + kept() end"),
                                         "n = n + select('#', pause(n, nil, s))"};
    static const char *const blocks[][2] = {
        {"for i = 1, 3 do n = n + i", "end"},
        {"for k, v in pairs{a = 1, b = 2, [actor] = 3} do s = s .. v", "end"},
        {"for w in ('p q'):gmatch('%a') do s = s .. w", "end"},
        {"if n % 2 == 0 then", "end"},
        {"do local j = 0 while j < 3 do j = j + 1", "end end"},
        {"do local function h(x) n = n + x", "end h(1) h(2) end"}};
    for (int64_t count = random_between(random, 1, 3); count > 0; count--) {
        if (depth > 0 && random_between(random, 0, 1) == 0) {
            const char *const *block = PICK(random, blocks);
            buffer_printf(code, " %s", block[0]);
            add_statement(random, depth - 1, code);
            buffer_printf(code, " %s", block[1]);
        } else {
            buffer_printf(code, " %s", PICK(random, simple));
        }
    }
}

static char *result_of(Replay *replay, const char *opening, const char *code, bool restarts) {
    Error error;
    play_printf(replay, "Ana", "eval actor:set('v', nil) actor:set('r', nil) %s %s", opening, code);
    for (int second = 1; !json_object_get(character_named(replay, "Ana")->variables, "r");
         second++) {
        ck_assert_msg(second < 200, "it never ended: %s", code);
        ck_assert_msg(replay_wait(replay, SECONDS(1), &error), "%s", error.text);
        ck_assert_msg(!restarts || second != 2 || replay_restart(replay, &error), "%s", error.text);
    }
    return json_dumps(json_object_get(character_named(replay, "Ana")->variables, "r"), 0);
}

START_TEST(a_program_that_waits_ends_as_it_would_have_without) {
    Replay replay;
    open_stage(&replay);
    Random random = {seeds[_i]};
    for (int round = 0; round < 40; round++) {
        Buffer code = {0};
        buffer_add(&code, "local n, s, t, calls = 1, '', {}, 0 local alias = t local function "
                          "count() calls = calls + 1 return calls end local f, kept = count local "
                          "function pause(...) wait(1) return ... end");
        add_statement(&random, 2, &code);
        add_statement(&random, 2, &code);
        buffer_add(&code, " actor:set('r', {n, s, t, g, calls, actor:get('v')})");
        char *plain = result_of(&replay, "function wait() end", code.bytes, false);
        char *waited = result_of(&replay, "", code.bytes, round % 8 == 0);
        ck_assert_msg(strcmp(plain, waited) == 0, "%s, and not %s, from %s", waited, plain,
                      code.bytes);
        free(plain);
        free(waited);
        buffer_free(&code);
    }
    finish(&replay);
}

START_TEST(a_mobile_can_do_each_command_that_is_for_mobiles) {
    static const char *const arguments[] = {
        "",          "all",          "ana",       "me",      "bread",     "torch",    "skin",
        "bread ana", "5 bronze ana", "bread bag", "all bag", "all vault", "all pack", "all corpse",
        "west",      "dart ana",     "skin skin", "it",      "1"};
    Replay replay = stock_replay();
    const Entity *admin = character_named(&replay, "Ana");
    account_set_role(replay.game.world, admin->being.character->account, ROLE_ADMIN);
    size_t tried = 0;
    EACH (command, command_table()) {
        if (!(*command)->for_mobiles) {
            continue;
        }
        play(&replay, "Ana", "goto kilnford:chandlery");
        EACH_OF (argument, arguments, COUNT_OF(arguments)) {
            const char *reply = play_printf(
                &replay, "Ana",
                "eval local m = room:spawn('mobile', 'kilnford:herbalist') for _, id in "
                "ipairs{'bread', 'torch', 'waterskin', 'bag'} do m:apply('give', id) end "
                "m:apply('money', '1 silver') m:act('%s %s') wait(0) m:destroy()",
                (*command)->name, *argument);
            ck_assert_msg(!strstr(reply, "=>"), "%s", reply);
            ck_assert(replay_wait(&replay, SECONDS(1), &(Error){{0}}));
            tried++;
        }
    }
    ck_assert_uint_gt(tried, 40 * COUNT_OF(arguments));
    finish(&replay);
}

START_TEST(only_so_many_wait_for_one_player) {
    Replay replay;
    open_stage(&replay);
    play(&replay, "Ana", "oedit stone");
    play(&replay, "Ana", "programs speech wait(3600)");
    play(&replay, "Ana", "done");
    play(&replay, "Ana", "eval for _ = 1, 100 do room:spawn('item', 'stone') end");
    for (int i = 0; i < 100; i++) {
        ck_assert(!strstr(play(&replay, "Ana", "say hello"), "failed"));
    }
    ASSERT_HAS(play(&replay, "Ana", "say hello"), "too many programs are waiting");
    ASSERT_HAS(play(&replay, "Ana", "programs"), "10000 programs");
    finish(&replay);
}

void programs_tests(TCase *tests) {
    ADD_ROWS(tests, no_call_breaks_the_world_whatever_it_is_given, seeds);
    ADD_ROWS(tests, a_program_that_waits_ends_as_it_would_have_without, seeds);
    tcase_add_test(tests, only_so_many_wait_for_one_player);
    tcase_add_test(tests, a_mobile_can_do_each_command_that_is_for_mobiles);
}
