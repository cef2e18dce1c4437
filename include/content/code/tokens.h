// Lua as a row of tokens, which is as much as is needed to find the names and ids in it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum TokenKind { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text; // of a string, inside its quotes
    size_t length;
} Token;

// So that the tokens round any other can be looked at, there are this many ends at both ends.
enum { TOKEN_MARGIN = 5 };

// An array, for the caller to free, which points into the code.
Token *tokens_of(const char *code);

// Whether a token has this text, in any case; the second, only if it is no string.
bool token_spells(const Token *token, const char *text);
bool token_is(const Token *token, const char *text);

// Whether a token is one of the variables that hold an event's entities.
bool token_is_party(const Token *token);
