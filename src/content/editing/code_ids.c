#include "code_ids.h"

#include "features/feature.h"

#include <ctype.h>
#include <string.h>

#define BIT(kind) ((uint64_t)1 << (kind)->number)
#define ROOMS (BIT(KIND_ROOM) | BIT(KIND_ROOM_TYPE))
#define ITEMS (BIT(KIND_ITEM) | BIT(KIND_ITEM_TYPE))
#define MOBILES (BIT(KIND_MOBILE) | BIT(KIND_MOBILE_TYPE))
#define TYPES (BIT(KIND_ROOM_TYPE) | BIT(KIND_ITEM_TYPE) | BIT(KIND_MOBILE_TYPE))

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text; // of a string, inside its quotes
    size_t length;
} Token;

// Steps past "[[...]]" or "[=[...]=]", and returns what is inside. Not a string if there is none.
static Token read_long_bracket(const char **cursor) {
    const char *open = *cursor;
    const size_t level = *open == '[' ? strspn(open + 1, "=") : 0;
    if (*open != '[' || open[level + 1] != '[') {
        return (Token){.kind = TOKEN_END};
    }
    const char *inside = open + level + 2;
    const char *end = inside;
    while (*end && !(*end == ']' && strspn(end + 1, "=") == level && end[level + 1] == ']')) {
        end++;
    }
    *cursor = *end ? end + level + 2 : end;
    return (Token){TOKEN_STRING, inside, (size_t)(end - inside)};
}

static const char *skip_spaces_and_comments(const char *code) {
    for (code += strspn(code, " \n"); strncmp(code, "--", 2) == 0; code += strspn(code, " \n")) {
        code += 2;
        if (read_long_bracket(&code).kind != TOKEN_STRING) {
            code = strchrnul(code, '\n');
        }
    }
    return code;
}

static Token read_token(const char **cursor) {
    const char *start = *cursor = skip_spaces_and_comments(*cursor);
    const Token bracketed = read_long_bracket(cursor);
    if (!*start || bracketed.kind == TOKEN_STRING) {
        return bracketed;
    }
    const char *end = start + 1;
    if (*start == '"' || *start == '\'') {
        while (*end && *end != *start) {
            end += *end == '\\' && end[1] ? 2 : 1;
        }
        *cursor = *end ? end + 1 : end;
        return (Token){TOKEN_STRING, start + 1, (size_t)(end - start - 1)};
    }
    const bool word = isalnum((unsigned char)*start) || *start == '_';
    while (word && (isalnum((unsigned char)*end) || *end == '_')) {
        end++;
    }
    if (!word && (strncmp(start, "..", 2) == 0 || (strchr("=~<>", *start) && *end == '='))) {
        end++;
    }
    *cursor = end;
    const TokenKind kind = isdigit((unsigned char)*start) ? TOKEN_NUMBER : TOKEN_WORD;
    return (Token){word ? kind : TOKEN_SIGN, start, (size_t)(end - start)};
}

static bool spells(const Token *token, const char *text) {
    return token->length == strlen(text) && strncasecmp(token->text, text, token->length) == 0;
}

static bool is(const Token *token, const char *text) {
    return token->kind != TOKEN_END && token->kind != TOKEN_STRING && spells(token, text);
}

// What the entity that a variable holds can be made from.
static uint64_t kinds_of_entity(const Token *variable, Kind own) {
    const uint64_t families[] = {ROOMS, ITEMS, MOBILES};
    EACH_OF (family, families, COUNT_OF(families)) {
        if (is(variable, "self") && *family & BIT(own)) {
            return *family;
        }
    }
    if (is(variable, "actor") || is(variable, "target")) {
        return MOBILES;
    }
    if (is(variable, "room")) {
        return ROOMS;
    }
    return is(variable, "item") ? ITEMS : ROOMS | ITEMS | MOBILES;
}

// For the first argument of `receiver:method(`.
static uint64_t kinds_of_first(const Token *method, Kind own) {
    if (is(method, "is")) {
        return kinds_of_entity(method - 2, own);
    }
    if (is(method, "find") || is(method, "contents")) {
        return is(method - 2, "text") || is(method - 2, "name") ? 0 : ITEMS | MOBILES;
    }
    EACH_FEATURE (feature, methods) {
        for (const Method *each = feature->methods; each->name; each++) {
            if (each->takes && is(method, each->name)) {
                return BIT(each->takes);
            }
        }
    }
    return 0;
}

// For the second argument of `:method('first',`.
static uint64_t kinds_of_second(const Token *method, const Token *first) {
    if (is(method, "spawn")) {
        return spells(first, "item") ? BIT(KIND_ITEM) : BIT(KIND_MOBILE);
    }
    EACH_OF (field, effect_shape.fields, effect_shape.count) {
        if (is(method, "apply") && spells(first, field->name) && field->refers &&
            field->rules & FIELD_ALTERNATIVE) {
            return BIT(field->refers);
        }
    }
    return 0;
}

static uint64_t kinds_of_argument(const Token *literal, Kind own) {
    if (literal->kind == TOKEN_STRING && is(literal - 2, ":") && literal[-1].kind == TOKEN_WORD) {
        return kinds_of_first(literal - 1, own); // a call with no brackets
    }
    if (!is(literal + 1, ")") && !is(literal + 1, ",")) {
        return 0;
    }
    if (is(literal - 1, "(") && is(literal - 3, ":")) {
        return kinds_of_first(literal - 2, own);
    }
    if (is(literal - 1, ",") && literal[-2].kind == TOKEN_STRING && is(literal - 3, "(") &&
        is(literal - 5, ":")) {
        return kinds_of_second(literal - 4, literal - 2);
    }
    return 0;
}

static bool is_comparison(const Token *token) {
    return is(token, "==") || is(token, "~=");
}

static uint64_t kinds_of_comparand(const Token *literal, Kind own) {
    if (literal->kind != TOKEN_STRING || is(literal - 1, "..") || is(literal + 1, "..")) {
        return 0;
    }
    if (is_comparison(literal - 1) && is(literal - 2, "id") && is(literal - 3, ".")) {
        return kinds_of_entity(literal - 4, own) & ~TYPES;
    }
    if (is_comparison(literal + 1) && is(literal + 3, ".") && is(literal + 4, "id")) {
        return kinds_of_entity(literal + 2, own) & ~TYPES;
    }
    const bool with_text = (is_comparison(literal - 1) && is(literal - 2, "text")) ||
                           (is_comparison(literal + 1) && is(literal + 2, "text"));
    uint64_t kinds = 0;
    EACH_KIND (kind) {
        if (with_text && kind->in_event_text) {
            kinds |= BIT(kind);
        }
    }
    return kinds;
}

CodeId *code_ids(const char *code, Kind own) {
    // So that the tokens round any other can be looked at, there are blank ones at both ends.
    enum { MARGIN = 5 };
    Token *tokens = NULL;
    const char *cursor = code;
    for (int ends = 0; ends < MARGIN;) {
        const bool begun = arrlenu(tokens) >= MARGIN;
        arrput(tokens, begun ? read_token(&cursor) : (Token){.kind = TOKEN_END});
        ends += begun && arrlast(tokens).kind == TOKEN_END;
    }
    CodeId *ids = NULL;
    EACH_IN (token, tokens) {
        if (token->kind != TOKEN_STRING && token->kind != TOKEN_NUMBER) {
            continue;
        }
        const uint64_t passed = kinds_of_argument(token, own);
        const uint64_t kinds = passed ? passed : kinds_of_comparand(token, own);
        if (kinds) {
            arrput(ids, ((CodeId){(size_t)(token->text - code), token->length,
                                  token->kind == TOKEN_STRING, !passed, kinds}));
        }
    }
    arrfree(tokens);
    return ids;
}
