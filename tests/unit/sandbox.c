// Programs that try to get out, or to go on for ever.
#include "unit.h"
#include "world/beings/character.h"

#define BIG "local s = ('a'):rep(10000):rep(20) "

static const char *const escapes[][2] = {
    {"while true do end", "line 1: it ran too long"},
    {"::a:: goto a", "it ran too long"},
    {"while true do pcall(function() while true do end end) end", "global 'pcall'"},
    {"xpcall(error, function() while true do end end)", "global 'xpcall'"},
    {"setmetatable({}, {__gc = function() while true do end end})", "global 'setmetatable'"},
    {"getmetatable('').__index = 1", "global 'getmetatable'"},
    {"coroutine.wrap(print)()", "global 'coroutine'"},
    {"string.rep('', 1e15)", "too many"},
    {"(''):rep(1e15)", "too many"},
    {"table.move({}, 1, 1e15, 1)", "field 'move'"},
    {"local t = {} for i = 1, 10000 do t[i] = i end while true do table.sort(t) end",
     "it ran too long"},
    {"table.sort({1, 2, 3}, function() while true do end end)", "it ran too long"},
    {"table.unpack({}, 1, 1e7)", "too many results"},
    {"table.concat({}, '', 1, 1e15)", "invalid value"},
    {"local t = {} for i = 60, 0, -1 do t[1 << i] = 1 end t[3] = 1 t[5] = 1 table.insert(t, 1, 1) "
     "error('short')",
     "line 1: "},
    {"error(tostring(('a'):rep(50):find(('a*'):rep(50) .. 'b')))", "line 1: nil"},
    {"('a'):rep(50):match(('a*'):rep(50) .. 'b')", "it ran too long"},
    {"('a'):rep(50):find(('a-'):rep(50) .. 'b', 1, false)", "it ran too long"},
    {"for _ in ('('):rep(10000):rep(9):gmatch('%b()') do end", "it ran too long"},
    {BIG "s:gsub('.+', ('%0'):rep(100))", "1 MB of memory"},
    {"('a'):rep(300):match(('a?'):rep(300))", "too complex"},
    {BIG "while true do s:upper() end", "it ran too long"},
    {BIG "local t = s .. 'b' while true do local _ = s < t end", "it ran too long"},
    {"local s = 'a' while true do s = s .. s end", "1 MB of memory"},
    {"local function f() return 1 + f() end f()", "1 MB of memory"},
    {"while true do actor:send('') end", "it said too much"},
    {"while true do room:spawn('item', 'rag') end", "the limit is 100 acts"},
    {"self:set('x', ('a'):rep(1001))", "up to 1,000 bytes"},
    {"self:set('x', '\\xff')", "UTF-8"},
    {"self:set('x', 0/0)", "must be finite"},
    {"io.open('x')", "global 'io'"},
    {"os.exit()", "global 'os'"},
    {"require('os')", "there is no library 'os'"},
    {"load('x = 1')", "global 'load'"},
    {"dofile('x')", "global 'dofile'"},
    {"debug.sethook()", "global 'debug'"},
    {"string.dump(error)", "field 'dump'"},
    {"collectgarbage('stop')", "global 'collectgarbage'"},
    {"actor.role = 'owner'", "attempt to index"},
    {"actor:say('role me owner')", "cannot speak for a player"},
    {"local t = {} for i = 1, 60 do t = {t} end self:set('x', t)", "50 deep"},
    {"self:set('x', {[{}] = 1})", "keys must be"},
    {"local t = {[{}] = 1} wait(1)", "keys must be"},
    {"_ENV['wa' .. 'it'](1)", "written in it"},
    {"actor:act('role me owner')", "cannot be made to act"},
    {"actor:show(('$t'):rep(500), nil, nil, ('a'):rep(500))", "it said too much"},
    {"actor:destroy()", "only an item or a mobile"},
    {"actor.send({}, 'x')", "entity expected"},
    {"actor:apply('give', 'rg')", "did you mean 'rag'?"},
    {"actor:apply('heal', 0/0) actor:apply('damage', 1e300) error({})", "not a text"},
    {"error('\\27[2J\\1r' .. ('漢'):rep(500))", "line 1: [2Jr漢"},
};

START_TEST(a_program_fails_alone) {
    Replay replay = replay_of("yard");
    const Entity *admin = character_named(&replay, "Ana");
    account_set_role(replay.game.world, admin->being.character->account, ROLE_ADMIN);
    Buffer line = {0};
    Error error;
    buffer_printf(&line, "programs use %s", escapes[_i][0]);
    play(&replay, "Ana", "oedit rag");
    ASSERT_HAS(play(&replay, "Ana", line.bytes), "Saved");
    play(&replay, "Ana", "load item rag");
    const char *reply = play(&replay, "Ana", "use rag");
    ASSERT_HAS(reply, "its use program failed");
    ASSERT_HAS(reply, escapes[_i][1]);
    ck_assert_msg(replay_verify(&replay, &error), "%s", error.text);
    buffer_free(&line);
    replay_free(&replay);
}

void sandbox_tests(TCase *tests) {
    ADD_ROWS(tests, a_program_fails_alone, escapes);
}
