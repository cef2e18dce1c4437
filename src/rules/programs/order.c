// `pairs`, `next` and `table.sort`. Lua's own go by addresses and the clock, and a program that
// waits must do just the same each time that it is run again.
#include "internal.h"

enum { SORT_LIMIT = 10000, BYTES_PER_STEP = 64, KEYS_PER_STEP = 4 };

// Numbers come first, then texts, booleans and entities. What else can be a key has no order.
typedef enum Rank { RANK_NUMBER, RANK_TEXT, RANK_BOOLEAN, RANK_ENTITY, RANK_NONE } Rank;

static Rank rank_of(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return RANK_NUMBER;
    case LUA_TSTRING:
        return RANK_TEXT;
    case LUA_TBOOLEAN:
        return RANK_BOOLEAN;
    default:
        return luaL_testudata(lua, index, HANDLE) ? RANK_ENTITY : RANK_NONE;
    }
}

static bool is_less(lua_State *lua, int one, int other) {
    if (lua_rawlen(lua, one) > BYTES_PER_STEP && lua_type(lua, one) == LUA_TSTRING) {
        interpreter_count_steps(lua, lua_rawlen(lua, one) / BYTES_PER_STEP);
    }
    return lua_compare(lua, one, other, LUA_OPLT);
}

static bool key_is_before(lua_State *lua, int one, int other) {
    const Rank rank = rank_of(lua, one);
    if (rank != rank_of(lua, other)) {
        return rank < rank_of(lua, other);
    }
    if (rank == RANK_ENTITY) {
        return ((const Handle *)lua_touserdata(lua, one))->id <
               ((const Handle *)lua_touserdata(lua, other))->id;
    }
    return rank <= RANK_TEXT
               ? is_less(lua, one, other)
               : rank == RANK_BOOLEAN && !lua_toboolean(lua, one) && lua_toboolean(lua, other);
}

typedef bool Order(lua_State *lua, int one, int other);

// A list being sorted, and a second table to merge into; each by its place on the stack.
typedef struct Sorting {
    int list;
    int spare;
    Order *is_before;
} Sorting;

// Sorts from `first` up to `end`, keeping equals in their order.
static void merge_sort(lua_State *lua, const Sorting *sorting, lua_Integer first, lua_Integer end) {
    if (end - first < 2) {
        return;
    }
    const lua_Integer middle = (first + end) / 2;
    merge_sort(lua, sorting, first, middle);
    merge_sort(lua, sorting, middle, end);
    for (lua_Integer i = first; i < middle; i++) {
        lua_rawgeti(lua, sorting->list, i);
        lua_rawseti(lua, sorting->spare, i - first + 1);
    }
    const int top = lua_gettop(lua);
    for (lua_Integer left = first, right = middle, out = first; left < middle; out++) {
        lua_rawgeti(lua, sorting->spare, left - first + 1);
        lua_rawgeti(lua, sorting->list, right);
        const bool from_right = right < end && sorting->is_before(lua, top + 2, top + 1);
        lua_pushvalue(lua, top + 1 + from_right);
        lua_rawseti(lua, sorting->list, out);
        lua_settop(lua, top);
        right += from_right;
        left += !from_right;
    }
}

static void sort(lua_State *lua, int list, lua_Integer count, Order *is_before) {
    interpreter_count_steps(lua, (size_t)count);
    lua_createtable(lua, (int)(count / 2 + 1), 0);
    merge_sort(lua, &(Sorting){list, lua_gettop(lua), is_before}, 1, count + 1);
    lua_pop(lua, 1);
}

bool order_push_keys(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    const int keys = lua_gettop(lua);
    lua_Integer count = 0;
    bool ordered = true;
    bool in_order = true; // as the keys of a list are
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        ordered = ordered && rank_of(lua, -1) != RANK_NONE;
        in_order = in_order && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == count + 1;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, keys, ++count);
    }
    if (in_order) {
        interpreter_count_steps(lua, (size_t)count / KEYS_PER_STEP);
    } else {
        sort(lua, keys, count, key_is_before);
    }
    return ordered;
}

static void require_order(lua_State *lua, bool ordered) {
    luaL_argcheck(lua, ordered || !run_of(lua)->journal, 1,
                  "in a program that can wait, keys must be numbers, texts, booleans or entities");
}

// Its upvalues are the table, its keys, and how many of those have been given.
static int next_pair(lua_State *lua) {
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3));
    do {
        lua_settop(lua, 0);
        if (lua_rawgeti(lua, lua_upvalueindex(2), ++place) == LUA_TNIL) {
            return 1;
        }
        lua_pushvalue(lua, 1);
    } while (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL);
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

int order_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    require_order(lua, order_push_keys(lua, 1));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

// Each call goes through the whole table, so it is done only where it must be.
int order_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (!run_of(lua)->journal) {
        return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    }
    enum { AFTER = 2, BEST, KEY };
    size_t count = 0;
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); count++) {
        lua_pop(lua, 1);
        require_order(lua, rank_of(lua, KEY) != RANK_NONE);
        if ((lua_isnil(lua, AFTER) || key_is_before(lua, AFTER, KEY)) &&
            (lua_isnil(lua, BEST) || key_is_before(lua, KEY, BEST))) {
            lua_copy(lua, KEY, BEST);
        }
    }
    interpreter_count_steps(lua, count / KEYS_PER_STEP);
    lua_pushvalue(lua, BEST);
    lua_rawget(lua, 1);
    return 2;
}

static bool is_before_by_function(lua_State *lua, int one, int other) {
    interpreter_count_steps(lua, 1);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, one);
    lua_pushvalue(lua, other);
    lua_call(lua, 2, 1);
    const bool before = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return before;
}

int order_sort(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, lua_rawlen(lua, 1) <= SORT_LIMIT, 1, "too long");
    lua_settop(lua, 2);
    luaL_argcheck(lua, lua_isnil(lua, 2) || lua_isfunction(lua, 2), 2, "a function is needed");
    sort(lua, 1, (lua_Integer)lua_rawlen(lua, 1),
         lua_isnil(lua, 2) ? is_less : is_before_by_function);
    return 0;
}
