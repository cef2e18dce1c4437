// Letting a program name things as a player would.
#include "commands/command.h"
#include "rules/programs/run.h"

static int named(lua_State *lua) {
    static const char *const places[] = {"near", "beings", "items", "carried",
                                         "worn", "ground", NULL};
    static const Scope scopes[] = {SCOPE_NEAR,    SCOPE_BEINGS, SCOPE_ITEMS,
                                   SCOPE_CARRIED, SCOPE_WORN,   SCOPE_GROUND};
    const Call call = {run_of(lua)->world, .actor = handle_being(lua, 1)};
    const char *words = luaL_checkstring(lua, 2);
    const Scope scope = scopes[luaL_checkoption(lua, 3, "near", places)];
    Entity *found = NULL;
    if (text_is_valid(words) && !fit_is_too_long(words)) {
        Entity **candidates = target_candidates(&call, scope);
        Language *former = language_use(language_of(call.actor));
        found = target_pick(&call, words, candidates, NULL);
        language_use(former);
        arrfree(candidates);
    }
    interpreter_check_time(lua);
    handle_push(lua, found);
    return 1;
}

const Api naming_api[] = {
    {"named", API_METHOD, named, "words: string, among?: string", "Entity?",
     .help =
         "What a player or a mobile would [mean](naming.md) by some words: of all that is `near`, "
         "or of the `beings`, the `items`, or those `carried`, `worn` or on the `ground`."},
    {0},
};
