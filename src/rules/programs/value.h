// Lua's values as JSON, for variables and for programs that wait.
//
// Nil, booleans, finite numbers and UTF-8 are themselves. The rest are lists that begin with a tag:
//
//   ["t", key, value, ...]     a table; "g" for one of globals
//   ["r", number]              the table or function that came so-manieth, from 1
//   ["e", id, player, name]    an entity
//   ["b", "hex"], ["n", "inf"] other bytes, and other numbers
//   ["f", upvalue, ...], ["c"] a function, and a thing of the sandbox's own
//
// A function cannot be made from JSON. It is found at the same place in a `live` value that has the
// same shape, and given its upvalues.
#pragma once

#include "internal.h"

// Set `lua`, `budget` and, to take functions, `shape`. Nothing here raises an error but for the
// run's own limits.
typedef struct Encoder {
    lua_State *lua;
    ptrdiff_t budget;    // about how many bytes are left; below 0 once they have run out
    Buffer *shape;       // gains which function is where
    char *marks;         // see encoder_note_open
    const char *refusal; // why it could not be done, if it was not for size
    int seen;            // these are its own
    lua_Integer count;
    lua_Integer upvalues; // twice as many, as `seen` lists a function and a number for each
    int depth;
} Encoder;

// Each pushes a table that must stay on the stack while the encoder or the decoder is used.
void encoder_begin(Encoder *encoder);
int decoder_begin(lua_State *lua);

// Appends a value to a JSON list. False if it cannot, and then the list has only part of it.
bool value_encode(Encoder *encoder, int index, json_t *list);

// Adds to the shape which variable each upvalue so far still is, if any. Lua does not say, so the
// caller first sets each variable to a light userdata of its own, counting up from `marks`.
void encoder_note_open(Encoder *encoder);

// Pushes a value. `seen` is from decoder_begin, and `live` is 0 if there is no function in it.
void value_decode(lua_State *lua, const json_t *json, int seen, int live);

// Appends a value as a builder would write it, cut short if it is long.
void value_describe(lua_State *lua, int index, Buffer *out);
