#include "content/code/ids.h"
#include "content/code/tokens.h"

#include "features/feature.h"

#include "base/text.h"
#include "content/content.h"
#include <ctype.h>
#include <string.h>

#define BIT(kind) ((uint64_t)1 << (kind)->number)
#define ROOMS (BIT(KIND_ROOM) | BIT(KIND_ROOM_TYPE))
#define ITEMS (BIT(KIND_ITEM) | BIT(KIND_ITEM_TYPE))
#define MOBILES (BIT(KIND_MOBILE) | BIT(KIND_MOBILE_TYPE))
#define TYPES (BIT(KIND_ROOM_TYPE) | BIT(KIND_ITEM_TYPE) | BIT(KIND_MOBILE_TYPE))

// What the entity that a variable holds can be made from.
static uint64_t kinds_of_entity(const Token *variable, Kind own) {
    const uint64_t families[] = {ROOMS, ITEMS, MOBILES};
    EACH_OF (family, families, COUNT_OF(families)) {
        if (token_is(variable, "self") && *family & BIT(own)) {
            return *family;
        }
    }
    if (token_is(variable, "actor") || token_is(variable, "target")) {
        return MOBILES;
    }
    if (token_is(variable, "room")) {
        return ROOMS;
    }
    return token_is(variable, "item") ? ITEMS : ROOMS | ITEMS | MOBILES;
}

// For the first argument of `receiver:method(`.
static uint64_t kinds_of_first(const Token *method, Kind own) {
    if (token_is(method, "is")) {
        return kinds_of_entity(method - 2, own);
    }
    if (token_is(method, "find") || token_is(method, "contents")) {
        return token_is(method - 2, "text") || token_is(method - 2, "name") ? 0 : ITEMS | MOBILES;
    }
    const bool of_scope = token_is(method - 2, "game") || token_is(method - 2, "area");
    const Api *row = api_named(of_scope ? API_GAME : API_METHOD, method->text, method->length);
    return row && row->takes ? BIT(row->takes) : 0;
}

// For the second argument of `:method('first',`.
static uint64_t kinds_of_second(const Token *method, const Token *first) {
    if (token_is(method, "spawn")) {
        return token_spells(first, "item") ? BIT(KIND_ITEM) : BIT(KIND_MOBILE);
    }
    EACH_OF (field, effect_shape.fields, effect_shape.count) {
        if ((token_is(method, "apply") || token_is(method, "apply_to_fighter")) &&
            token_spells(first, field->name) && field->refers && field->rules & FIELD_ALTERNATIVE) {
            return BIT(field->refers);
        }
    }
    return 0;
}

static bool is_require(const Token *word) {
    return token_is(word, "require") && !token_is(word - 1, ".") && !token_is(word - 1, ":");
}

static uint64_t kinds_of_argument(const Token *literal, Kind own) {
    if (is_require(literal - 1) ||
        (token_is(literal - 1, "(") && is_require(literal - 2) && token_is(literal + 1, ")"))) {
        return BIT(KIND_LIBRARY);
    }
    if (literal->kind == TOKEN_STRING && token_is(literal - 2, ":") &&
        literal[-1].kind == TOKEN_WORD) {
        return kinds_of_first(literal - 1, own); // a call with no brackets
    }
    if (!token_is(literal + 1, ")") && !token_is(literal + 1, ",")) {
        return 0;
    }
    if (token_is(literal - 1, "(") && token_is(literal - 3, ":")) {
        return kinds_of_first(literal - 2, own);
    }
    if (token_is(literal - 1, ",") && literal[-2].kind == TOKEN_STRING &&
        token_is(literal - 3, "(") && token_is(literal - 5, ":")) {
        return kinds_of_second(literal - 4, literal - 2);
    }
    return 0;
}

static bool is_comparison(const Token *token) {
    return token_is(token, "==") || token_is(token, "~=");
}

static uint64_t kinds_of_comparand(const Token *literal, Kind own) {
    if (literal->kind != TOKEN_STRING || token_is(literal - 1, "..") ||
        token_is(literal + 1, "..")) {
        return 0;
    }
    if (is_comparison(literal - 1) && token_is(literal - 2, "id") && token_is(literal - 3, ".")) {
        return kinds_of_entity(literal - 4, own) & ~TYPES;
    }
    if (is_comparison(literal + 1) && token_is(literal + 3, ".") && token_is(literal + 4, "id")) {
        return kinds_of_entity(literal + 2, own) & ~TYPES;
    }
    const bool with_text = (is_comparison(literal - 1) && token_is(literal - 2, "text")) ||
                           (is_comparison(literal + 1) && token_is(literal + 2, "text"));
    uint64_t kinds = 0;
    EACH_KIND (kind) {
        if (with_text && kind->in_event_text) {
            kinds |= BIT(kind);
        }
    }
    return kinds;
}

// Texts have a `find` too, and an event's `text` may be anything.
static bool is_certain(const Token *literal, bool passed, uint64_t kinds) {
    if (!passed) {
        return kinds & (ROOMS | ITEMS | MOBILES);
    }
    const Token *method = literal - (token_is(literal - 1, "(") ? 2 : 1);
    return !token_is(method, "find") || token_is_party(method - 2) ||
           token_is(method - 2, "game") || token_is(method - 2, "area");
}

CodeId *code_ids(const char *code, Kind own) {
    Token *tokens = tokens_of(code);
    CodeId *ids = NULL;
    EACH_IN (token, tokens) {
        if (token->kind != TOKEN_STRING && token->kind != TOKEN_NUMBER) {
            continue;
        }
        const uint64_t passed = kinds_of_argument(token, own);
        const uint64_t kinds = passed ? passed : kinds_of_comparand(token, own);
        if (kinds) {
            arrput(ids, ((CodeId){(size_t)(token->text - code), token->length,
                                  token->kind == TOKEN_STRING, !passed,
                                  is_certain(token, passed, kinds), kinds}));
        }
    }
    arrfree(tokens);
    return ids;
}

const Definition *code_id_find(const Content *content, const Code *code, const CodeId *id) {
    Buffer written = {0};
    Buffer spelt = {0};
    buffer_append(&written, code->text + id->start, id->length);
    text_add_lower(&spelt, buffer_text(&written));
    const Definition *found = NULL;
    EACH_KIND (kind) {
        if (!found && id->kinds & BIT(kind)) {
            found = content_find(content, kind, code->from ? code->from->area : NULL,
                                 buffer_text(&spelt));
        }
    }
    buffer_free(&written);
    buffer_free(&spelt);
    return found;
}
