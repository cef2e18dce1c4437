#include "value.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <sodium.h>
#include <string.h>

enum { DEPTH_LIMIT = 50, COST_OF_A_VALUE = 8, DESCRIBED_BYTES = 80, DESCRIBED_ENTRIES = 10 };

// The table has a number for each table and function so far, and for each upvalue.
void encoder_begin(Encoder *encoder) {
    lua_newtable(encoder->lua);
    encoder->seen = lua_gettop(encoder->lua);
}

int decoder_begin(lua_State *lua) {
    lua_newtable(lua);
    return lua_gettop(lua);
}

static json_t *append_tagged(json_t *list, const char *tag) {
    json_t *tagged = json_pack("[s]", tag);
    json_array_append_new(list, tagged);
    return tagged;
}

static void encode_text(Encoder *encoder, int index, json_t *list) {
    size_t length = 0;
    const char *text = lua_tolstring(encoder->lua, index, &length);
    encoder->budget -= (ptrdiff_t)length;
    if (encoder->budget < 0 ||
        (strlen(text) == length && json_array_append_new(list, json_string(text)) == 0)) {
        return;
    }
    char *hex = memory_allocate(2 * length + 1);
    json_array_append_new(
        append_tagged(list, "b"),
        json_string(sodium_bin2hex(hex, 2 * length + 1, (const uint8_t *)text, length)));
    encoder->budget -= (ptrdiff_t)length;
    free(hex);
}

static void encode_number(lua_State *lua, int index, json_t *list) {
    const double number = lua_tonumber(lua, index);
    if (lua_isinteger(lua, index)) {
        json_array_append_new(list, json_integer(lua_tointeger(lua, index)));
    } else if (isfinite(number)) {
        json_array_append_new(list, json_real(number));
    } else {
        json_array_append_new(append_tagged(list, "n"), json_sprintf("%f", number));
    }
}

// Encodes a part of a table or a function. The shape keeps the way to it only if it has a function.
static bool encode_part(Encoder *encoder, int index, json_t *list, const char *step) {
    const size_t before = encoder->shape ? encoder->shape->length : 0;
    const bool good = value_encode(encoder, index, list);
    if (encoder->shape && encoder->shape->length > before) {
        buffer_printf(encoder->shape, "@%s;", step);
    }
    return good;
}

static bool encode_table(Encoder *encoder, int index, json_t *list) {
    lua_State *lua = encoder->lua;
    const int top = lua_gettop(lua);
    json_t *table = append_tagged(list, lua_getmetatable(lua, index) ? "g" : "t");
    bool good = order_push_keys(lua, index);
    if (!good) {
        encoder->refusal = "a table's keys must be numbers, texts, booleans or entities";
    }
    const int keys = lua_gettop(lua);
    for (lua_Integer i = 1; good && lua_rawgeti(lua, keys, i) != LUA_TNIL; i++) {
        lua_pushvalue(lua, keys + 1);
        const int type = lua_rawget(lua, index);
        const bool simple = type <= LUA_TSTRING || !encoder->shape;
        const Handle *handle = luaL_testudata(lua, keys + 1, HANDLE);
        const char *step = simple   ? ""
                           : handle ? lua_pushfstring(lua, "#%I", (lua_Integer)handle->id)
                                    : luaL_tolstring(lua, keys + 1, NULL);
        good = value_encode(encoder, keys + 1, table) &&
               encode_part(encoder, keys + 2, table,
                           simple || lua_type(lua, keys + 1) != LUA_TSTRING
                               ? step
                               : lua_pushfstring(lua, "'%s", step));
        lua_settop(lua, keys);
    }
    lua_settop(lua, top);
    return good;
}

// Functions that share an upvalue are of another shape than those that do not.
static void note_sharing(Encoder *encoder, int function, int upvalue) {
    lua_State *lua = encoder->lua;
    assert(encoder->shape);
    const void *id = lua_upvalueid(lua, function, upvalue);
    if (lua_rawgetp(lua, encoder->seen, id) == LUA_TNIL) {
        lua_pushinteger(lua, (lua_Integer)encoder->shape->length);
        lua_rawsetp(lua, encoder->seen, id);
        lua_pushvalue(lua, function);
        lua_rawseti(lua, encoder->seen, ++encoder->upvalues);
        lua_pushinteger(lua, upvalue);
        lua_rawseti(lua, encoder->seen, ++encoder->upvalues);
    }
    buffer_printf(encoder->shape, "u" LUA_INTEGER_FMT, lua_tointeger(lua, -1));
    lua_pop(lua, 1);
}

void encoder_note_open(Encoder *encoder) {
    lua_State *lua = encoder->lua;
    for (lua_Integer i = 1; i < encoder->upvalues; i += 2) {
        lua_rawgeti(lua, encoder->seen, i + 1);
        lua_rawgeti(lua, encoder->seen, i);
        lua_getupvalue(lua, -1, (int)lua_tointeger(lua, -2));
        buffer_printf(
            encoder->shape, "o%td",
            lua_islightuserdata(lua, -1) ? (char *)lua_touserdata(lua, -1) - encoder->marks : -1);
        lua_pop(lua, 3);
    }
}

static bool encode_function(Encoder *encoder, int index, json_t *list) {
    lua_State *lua = encoder->lua;
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    buffer_printf(encoder->shape, "f%s:%d", about.source, about.linedefined);
    json_t *function = append_tagged(list, "f");
    bool good = true;
    for (int upvalue = 1; good && lua_getupvalue(lua, index, upvalue); upvalue++) {
        note_sharing(encoder, index, upvalue);
        good = encode_part(encoder, lua_gettop(lua), function, "");
        lua_pop(lua, 1);
    }
    return good;
}

static bool encode_once(Encoder *encoder, int index, json_t *list) {
    lua_State *lua = encoder->lua;
    lua_pushvalue(lua, index);
    const lua_Integer number =
        lua_rawget(lua, encoder->seen) == LUA_TNIL ? 0 : lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number > 0) {
        json_array_append_new(append_tagged(list, "r"), json_integer(number));
        return true;
    }
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, ++encoder->count);
    lua_rawset(lua, encoder->seen);
    if (encoder->depth == DEPTH_LIMIT) {
        encoder->refusal = "tables can be no more than 50 deep";
        return false;
    }
    encoder->depth++;
    const bool good = lua_istable(lua, index) ? encode_table(encoder, index, list)
                                              : encode_function(encoder, index, list);
    encoder->depth--;
    return good;
}

static void encode_entity(Encoder *encoder, int index, json_t *list) {
    const Handle *handle = lua_touserdata(encoder->lua, index);
    const char *name = handle_name(encoder->lua, index);
    encoder->budget -= (ptrdiff_t)(strlen(name) + COST_OF_A_VALUE);
    json_array_append_new(
        list, json_pack("[sIIs]", "e", (json_int_t)handle->id, (json_int_t)handle->player, name));
}

bool value_encode(Encoder *encoder, int index, json_t *list) {
    lua_State *lua = encoder->lua;
    const int type = lua_type(lua, index);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    encoder->budget -= COST_OF_A_VALUE;
    if (encoder->budget < 0) {
        return false;
    }
    if (type <= LUA_TBOOLEAN) {
        json_array_append_new(list, type == LUA_TBOOLEAN ? json_boolean(lua_toboolean(lua, index))
                                                         : json_null());
    } else if (type == LUA_TNUMBER) {
        encode_number(lua, index, list);
    } else if (type == LUA_TSTRING) {
        encode_text(encoder, index, list);
    } else if (luaL_testudata(lua, index, HANDLE)) {
        encode_entity(encoder, index, list);
    } else if (type != LUA_TTABLE && !encoder->shape) {
        encoder->refusal =
            "only nil, booleans, numbers, texts, entities and tables of them can be kept";
        return false;
    } else if (type == LUA_TTABLE ||
               (type == LUA_TFUNCTION && !interpreter_builtin_name(lua, index))) {
        return encode_once(encoder, index, list);
    } else {
        const char *name = interpreter_builtin_name(lua, index);
        buffer_printf(encoder->shape, "c%s", name ? name : "");
        append_tagged(list, "c");
    }
    return encoder->budget >= 0;
}

static void remember(lua_State *lua, int seen) {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, seen, (lua_Integer)lua_rawlen(lua, seen) + 1);
}

static void decode_table(lua_State *lua, const json_t *json, int seen, int live) {
    lua_newtable(lua);
    const int table = lua_gettop(lua);
    remember(lua, seen);
    for (size_t i = 1; i + 1 < json_array_size(json); i += 2) {
        value_decode(lua, json_array_get(json, i), seen, 0);
        lua_pushvalue(lua, table + 1);
        const bool has_live = live && lua_istable(lua, live);
        if (has_live) {
            lua_rawget(lua, live);
        }
        value_decode(lua, json_array_get(json, i + 1), seen, has_live ? table + 2 : 0);
        lua_remove(lua, table + 2);
        lua_rawset(lua, table);
    }
}

static void decode_function(lua_State *lua, const json_t *json, int seen, int live) {
    if (!live || !lua_isfunction(lua, live)) {
        luaL_error(lua, LOST);
    }
    lua_pushvalue(lua, live);
    remember(lua, seen);
    for (int upvalue = 1;
         (size_t)upvalue < json_array_size(json) && lua_getupvalue(lua, live, upvalue); upvalue++) {
        value_decode(lua, json_array_get(json, (size_t)upvalue), seen, lua_gettop(lua));
        lua_setupvalue(lua, live, upvalue);
        lua_pop(lua, 1);
    }
}

static const char *text_at(const json_t *list, size_t place) {
    return text_or_empty(json_array_get(list, place));
}

static void decode_bytes(lua_State *lua, const char *hex) {
    luaL_Buffer bytes;
    size_t length = strlen(hex) / 2;
    sodium_hex2bin((uint8_t *)luaL_buffinitsize(lua, &bytes, length), length, hex, strlen(hex),
                   NULL, &length, NULL);
    luaL_pushresultsize(&bytes, length);
}

static void decode_tagged(lua_State *lua, const json_t *json, int seen, int live) {
    const char tag = *text_at(json, 0);
    const json_int_t number = json_integer_value(json_array_get(json, 1));
    if (tag == 't' || tag == 'g') {
        decode_table(lua, json, seen, live);
        if (tag == 'g') {
            luaL_setmetatable(lua, GLOBALS);
        }
    } else if (tag == 'f') {
        decode_function(lua, json, seen, live);
    } else if (tag == 'r') {
        lua_rawgeti(lua, seen, number);
    } else if (tag == 'e') {
        handle_push_remembered(lua, (EntityId)number,
                               (EntityId)json_integer_value(json_array_get(json, 2)),
                               text_at(json, 3));
    } else if (tag == 'b') {
        decode_bytes(lua, text_at(json, 1));
    } else if (tag == 'n') {
        lua_pushnumber(lua, strtod(text_at(json, 1), NULL));
    } else if (live) {
        lua_pushvalue(lua, live);
    } else {
        lua_pushnil(lua);
    }
}

void value_decode(lua_State *lua, const json_t *json, int seen, int live) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (json_is_array(json)) {
        decode_tagged(lua, json, seen, live);
    } else if (json_is_boolean(json)) {
        lua_pushboolean(lua, json_is_true(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(lua, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(lua, json_real_value(json));
    } else {
        lua_pushstring(lua, json_string_value(json));
    }
}

static void describe(lua_State *lua, int index, int depth, Buffer *out);

static void describe_table(lua_State *lua, int index, int depth, Buffer *out) {
    order_push_keys(lua, index);
    const int keys = lua_gettop(lua);
    buffer_add_byte(out, '{');
    for (lua_Integer i = 1; lua_rawgeti(lua, keys, i) != LUA_TNIL; i++) {
        buffer_add(out, i > 1 ? ", " : "");
        if (i > DESCRIBED_ENTRIES || depth == 2) {
            buffer_add(out, "...");
            break;
        }
        if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) != i) {
            buffer_add_byte(out, '[');
            describe(lua, keys + 1, depth + 1, out);
            buffer_add(out, "] = ");
        }
        lua_rawget(lua, index);
        describe(lua, keys + 1, depth + 1, out);
        lua_pop(lua, 1);
    }
    buffer_add_byte(out, '}');
    lua_settop(lua, keys - 1);
}

static void describe(lua_State *lua, int index, int depth, Buffer *out) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const int type = lua_type(lua, index);
    if (type == LUA_TTABLE) {
        describe_table(lua, index, depth, out);
    } else if (type == LUA_TSTRING) {
        const char *text = lua_tostring(lua, index);
        char start[DESCRIBED_BYTES + 1] = "";
        memcpy(start, text, (size_t)text_clip(text, DESCRIBED_BYTES));
        buffer_add_byte(out, '\'');
        text_add_printable(out, start);
        buffer_add(out, text[strlen(start)] ? "...'" : "'");
    } else if (luaL_testudata(lua, index, HANDLE)) {
        buffer_printf(out, "<%s>", handle_name(lua, index));
    } else if (luaL_testudata(lua, index, SCOPE)) {
        buffer_add(out, strchr(interpreter_builtin_name(lua, index), '.') + 1);
    } else if (type <= LUA_TNUMBER) {
        buffer_add(out, luaL_tolstring(lua, index, NULL));
        lua_pop(lua, 1);
    } else {
        buffer_add(out, lua_typename(lua, type));
    }
}

void value_describe(lua_State *lua, int index, Buffer *out) {
    describe(lua, lua_absindex(lua, index), 0, out);
}
