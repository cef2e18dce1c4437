// Lua's patterns, as its manual has them, but counting their steps: its own matcher can backtrack
// for hours where no limit sees it.
#include "internal.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { CAPTURE_LIMIT = 32, DEPTH_LIMIT = 200, TRIES_PER_STEP = 8, COUNTED_EVERY = 1024 };
enum { UNFINISHED = -1, POSITION = -2 }; // in place of a capture's length

typedef struct Capture {
    const char *start;
    ptrdiff_t length;
} Capture;

typedef struct Matcher {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    bool anchored;
    int depth;
    size_t tries;
    int count;
    Capture captures[CAPTURE_LIMIT];
} Matcher;

static void count_tries(Matcher *matcher, size_t tries) {
    matcher->tries += tries;
    if (matcher->tries >= COUNTED_EVERY) {
        interpreter_count_steps(matcher->lua, matcher->tries / TRIES_PER_STEP);
        matcher->tries = 0;
    }
}

static bool is_of_class(unsigned char byte, unsigned char letter) {
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = letter ? strchr(letters, tolower(letter)) : NULL;
    return found ? (tests[found - letters](byte) != 0) == (islower(letter) != 0) : byte == letter;
}

// Returns where the item that matches one byte ends: "a", ".", "%d" or "[a-z]".
static const char *item_end(Matcher *matcher, const char *item) {
    const char *end = item + 1;
    if (*item == '[') {
        end += *end == '^';
        do {
            end += *end == '%' ? 2 : 1;
        } while (end < matcher->pattern_end && *end != ']');
    }
    end += *item == '%' || *item == '[';
    if (end > matcher->pattern_end) {
        luaL_error(matcher->lua,
                   *item == '%' ? "the pattern ends with '%%'" : "the pattern lacks a ']'");
    }
    count_tries(matcher, (size_t)(end - item));
    return end;
}

static bool is_in_set(unsigned char byte, const char *set, const char *end) {
    const bool negated = set[1] == '^';
    for (const unsigned char *at = (const unsigned char *)set + 1 + negated;
         (const char *)at < end - 1; at++) {
        bool found = byte == *at;
        if (*at == '%') {
            found = is_of_class(byte, *++at);
        } else if (at[1] == '-' && (const char *)at + 2 < end - 1) {
            found = byte >= *at && byte <= at[2];
            at += 2;
        }
        if (found) {
            return !negated;
        }
    }
    return negated;
}

static bool item_fits(Matcher *matcher, const char *at, const char *item, const char *end) {
    count_tries(matcher, (size_t)(end - item));
    if (at >= matcher->text_end) {
        return false;
    }
    const unsigned char byte = (unsigned char)*at;
    return *item == '%'   ? is_of_class(byte, (unsigned char)item[1])
           : *item == '[' ? is_in_set(byte, item, end)
                          : *item == '.' || *item == *at;
}

// Each of these returns where a match of the rest of the pattern ends, or NULL.
static const char *match(Matcher *matcher, const char *at, const char *pattern);

static const char *match_repeated(Matcher *matcher, const char *at, const char *item,
                                  const char *end) {
    const char *found = NULL;
    if (*end == '-') {
        while (!(found = match(matcher, at, end + 1)) && item_fits(matcher, at, item, end)) {
            at++;
        }
        return found;
    }
    ptrdiff_t count = 0;
    while ((*end != '?' || count == 0) && item_fits(matcher, at + count, item, end)) {
        count++;
    }
    for (; !found && count >= (*end == '+'); count--) {
        found = match(matcher, at + count, end + 1);
    }
    return found;
}

static const char *match_opening(Matcher *matcher, const char *at, const char *pattern) {
    if (matcher->count == CAPTURE_LIMIT) {
        luaL_error(matcher->lua, "the pattern has too many captures");
        return NULL;
    }
    const bool position = pattern[1] == ')';
    matcher->captures[matcher->count++] = (Capture){at, position ? POSITION : UNFINISHED};
    const char *found = match(matcher, at, pattern + 1 + position);
    matcher->count -= !found;
    return found;
}

static const char *match_closing(Matcher *matcher, const char *at, const char *pattern) {
    int open = matcher->count - 1;
    while (open >= 0 && matcher->captures[open].length != UNFINISHED) {
        open--;
    }
    if (open < 0) {
        luaL_error(matcher->lua, "the pattern has a ')' with no '('");
        return NULL;
    }
    matcher->captures[open].length = at - matcher->captures[open].start;
    const char *found = match(matcher, at, pattern + 1);
    if (!found) {
        matcher->captures[open].length = UNFINISHED;
    }
    return found;
}

// For "%b()".
static const char *match_balanced(Matcher *matcher, const char *at, const char *pattern) {
    if (pattern + 4 > matcher->pattern_end) {
        luaL_error(matcher->lua, "'%%b' needs two characters after it");
    }
    if (at == matcher->text_end || *at != pattern[2]) {
        return NULL;
    }
    for (int open = 1; ++at < matcher->text_end;) {
        count_tries(matcher, 1);
        open += *at == pattern[3] ? -1 : *at == pattern[2];
        if (open == 0) {
            return match(matcher, at + 1, pattern + 4);
        }
    }
    return NULL;
}

// For "%f[%w]".
static const char *match_frontier(Matcher *matcher, const char *at, const char *pattern) {
    if (pattern[2] != '[') {
        luaL_error(matcher->lua, "'%%f' needs a set after it");
    }
    const char *end = item_end(matcher, pattern + 2);
    const bool crosses =
        !is_in_set(at > matcher->text ? (unsigned char)at[-1] : 0, pattern + 2, end) &&
        is_in_set((unsigned char)*at, pattern + 2, end);
    return crosses ? match(matcher, at, end) : NULL;
}

// For "%1".
static const char *match_again(Matcher *matcher, const char *at, const char *pattern) {
    const int number = pattern[1] - '1';
    if (number < 0 || number >= matcher->count || matcher->captures[number].length < 0) {
        luaL_error(matcher->lua, "the pattern has no capture %d", number + 1);
        return NULL;
    }
    const Capture capture = matcher->captures[number];
    count_tries(matcher, (size_t)capture.length);
    const bool same = matcher->text_end - at >= capture.length &&
                      memcmp(at, capture.start, (size_t)capture.length) == 0;
    return same ? match(matcher, at + capture.length, pattern + 2) : NULL;
}

static const char *match_items(Matcher *matcher, const char *at, const char *pattern) {
    for (; pattern < matcher->pattern_end; at++) {
        if (*pattern == '(') {
            return match_opening(matcher, at, pattern);
        }
        if (*pattern == ')') {
            return match_closing(matcher, at, pattern);
        }
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end) {
            return at == matcher->text_end ? at : NULL;
        }
        if (*pattern == '%' && pattern[1] == 'b') {
            return match_balanced(matcher, at, pattern);
        }
        if (*pattern == '%' && pattern[1] == 'f') {
            return match_frontier(matcher, at, pattern);
        }
        if (*pattern == '%' && isdigit((unsigned char)pattern[1])) {
            return match_again(matcher, at, pattern);
        }
        const char *end = item_end(matcher, pattern);
        if (*end && strchr("*+-?", *end)) {
            return match_repeated(matcher, at, pattern, end);
        }
        if (!item_fits(matcher, at, pattern, end)) {
            return NULL;
        }
        pattern = end;
    }
    return at;
}

static const char *match(Matcher *matcher, const char *at, const char *pattern) {
    if (++matcher->depth > DEPTH_LIMIT) {
        luaL_error(matcher->lua, "the pattern is too complex");
    }
    count_tries(matcher, 1);
    const char *found = match_items(matcher, at, pattern);
    matcher->depth--;
    return found;
}

static void begin(Matcher *matcher, lua_State *lua, int text, int pattern) {
    size_t lengths[2] = {0};
    *matcher = (Matcher){lua, luaL_checklstring(lua, text, &lengths[0]),
                         .pattern = luaL_checklstring(lua, pattern, &lengths[1])};
    matcher->text_end = matcher->text + lengths[0];
    matcher->pattern_end = matcher->pattern + lengths[1];
    matcher->anchored = *matcher->pattern == '^';
    matcher->pattern += matcher->anchored;
}

// Finds the first match from `*start` on, which is set to where it begins. An empty one at
// `last_end` does not count.
static const char *search(Matcher *matcher, const char **start, const char *last_end) {
    assert(*start);
    for (; *start <= matcher->text_end; ++*start) {
        matcher->count = 0;
        const char *end = match(matcher, *start, matcher->pattern);
        if (end && end != last_end) {
            interpreter_count_steps(matcher->lua, matcher->tries / TRIES_PER_STEP);
            matcher->tries = 0;
            return end;
        }
        if (matcher->anchored) {
            break;
        }
    }
    interpreter_count_steps(matcher->lua, matcher->tries / TRIES_PER_STEP);
    return NULL;
}

// With no captures, the first is the whole match.
static void push_capture(const Matcher *matcher, int number, const char *start, const char *end) {
    const Capture capture = number < matcher->count
                                ? matcher->captures[number]
                                : (Capture){start, number == 0 ? end - start : UNFINISHED};
    if (capture.length == UNFINISHED) {
        luaL_error(matcher->lua, "the pattern has no finished capture %d", number + 1);
    } else if (capture.length == POSITION) {
        lua_pushinteger(matcher->lua, capture.start - matcher->text + 1);
    } else {
        lua_pushlstring(matcher->lua, capture.start, (size_t)capture.length);
    }
}

static int push_captures(const Matcher *matcher, const char *start, const char *end) {
    const int count = matcher->count > 0 ? matcher->count : 1;
    luaL_checkstack(matcher->lua, count, NULL);
    for (int number = 0; number < count; number++) {
        push_capture(matcher, number, start, end);
    }
    return count;
}

static int find_or_match(lua_State *lua, bool finding) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    const lua_Integer length = matcher.text_end - matcher.text;
    const lua_Integer given = luaL_optinteger(lua, 3, 1);
    const lua_Integer from = given > 0                       ? given - 1
                             : given < -length || given == 0 ? 0
                                                             : length + given;
    const char *start = matcher.text + (from <= length ? from : 0);
    const char *end = from <= length ? search(&matcher, &start, NULL) : NULL;
    if (!end) {
        lua_pushnil(lua);
        return 1;
    }
    if (!finding) {
        return push_captures(&matcher, start, end);
    }
    lua_pushinteger(lua, start - matcher.text + 1);
    lua_pushinteger(lua, end - matcher.text);
    return 2 + (matcher.count > 0 ? push_captures(&matcher, start, end) : 0);
}

int pattern_find(lua_State *lua) {
    return find_or_match(lua, true);
}

int pattern_match(lua_State *lua) {
    return find_or_match(lua, false);
}

// Its upvalues are the text, the pattern, and where the last match ended, or -1.
static int next_match(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    const lua_Integer last = lua_tointeger(lua, lua_upvalueindex(3));
    if (last > matcher.text_end - matcher.text || (matcher.anchored && last >= 0)) {
        return 0;
    }
    const char *start = matcher.text + (last > 0 ? last : 0);
    const char *end = search(&matcher, &start, last < 0 ? NULL : start);
    if (!end) {
        return 0;
    }
    lua_pushinteger(lua, end - matcher.text);
    lua_replace(lua, lua_upvalueindex(3));
    return push_captures(&matcher, start, end);
}

int pattern_gmatch(lua_State *lua) {
    luaL_checkstring(lua, 1);
    luaL_checkstring(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, -1);
    lua_pushcclosure(lua, next_match, 3);
    return 1;
}

static void add_template(Matcher *matcher, luaL_Buffer *out, const char *start, const char *end) {
    size_t length = 0;
    const char *template = lua_tolstring(matcher->lua, 3, &length);
    count_tries(matcher, length);
    for (size_t i = 0; i < length; i++) {
        if (template[i] != '%' || template[++i] == '%') {
            luaL_addchar(out, template[i]);
        } else if (template[i] == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else {
            luaL_argcheck(matcher->lua, isdigit((unsigned char)template[i]), 3,
                          "'%' must have a digit or another after it");
            push_capture(matcher, template[i] - '1', start, end);
            luaL_addvalue(out);
        }
    }
}

static void add_replacement(Matcher *matcher, luaL_Buffer *out, const char *start,
                            const char *end) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, 3)) {
        add_template(matcher, out, start, end);
        return;
    }
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(matcher, start, end), 1);
    } else {
        push_capture(matcher, 0, start, end);
        lua_rawget(lua, 3);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, start, (size_t)(end - start));
    }
    luaL_argcheck(lua, lua_isstring(lua, -1), 3, "it must give a text, a number, false or nil");
    luaL_addvalue(out);
}

int pattern_gsub(lua_State *lua) {
    Matcher matcher;
    begin(&matcher, lua, 1, 2);
    luaL_argcheck(lua, lua_isstring(lua, 3) || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                  "a text, a table or a function is needed");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *copied = matcher.text;
    lua_Integer count = 0;
    for (; count < most && !(matcher.anchored && count > 0); count++) {
        const char *start = copied;
        const char *end = search(&matcher, &start, count > 0 ? copied : NULL);
        if (!end) {
            break;
        }
        interpreter_count_steps(lua, 1);
        luaL_addlstring(&out, copied, (size_t)(start - copied));
        add_replacement(&matcher, &out, start, end);
        copied = end;
    }
    luaL_addlstring(&out, copied, (size_t)(matcher.text_end - copied));
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}
