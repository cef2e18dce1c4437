#include "content/code/tokens.h"

#include "base/array.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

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
    for (code += strspn(code, " \t\r\n"); strncmp(code, "--", 2) == 0;
         code += strspn(code, " \t\r\n")) {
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

bool token_spells(const Token *token, const char *text) {
    return token->length == strlen(text) && strncasecmp(token->text, text, token->length) == 0;
}

bool token_is(const Token *token, const char *text) {
    return token->kind != TOKEN_END && token->kind != TOKEN_STRING && token_spells(token, text);
}

Token *tokens_of(const char *code) {
    Token *tokens = NULL;
    for (int ends = 0; ends < TOKEN_MARGIN;) {
        const bool begun = arrlenu(tokens) >= TOKEN_MARGIN;
        arrput(tokens, begun ? read_token(&code) : (Token){.kind = TOKEN_END});
        ends += begun && arrlast(tokens).kind == TOKEN_END;
    }
    return tokens;
}

bool token_is_party(const Token *token) {
    return token_is(token, "self") || token_is(token, "actor") || token_is(token, "target") ||
           token_is(token, "item") || token_is(token, "room");
}
