// Finding the names in a program that mean nothing, before it ever runs.
//
// This goes by tokens, and not by scopes: a name that the code or its libraries set anywhere is
// taken to be known everywhere. So it misses some mistakes, and what it finds are only warnings.
#include "base/nearest.h"
#include "base/text.h"
#include "content/code/ids.h"
#include "content/code/tokens.h"
#include "internal.h"
#include "rules/programs/program.h"

#include <string.h>

enum { MOST_WARNINGS = 10, MOST_LIBRARIES = 20 };

static const char *const keywords[] = {"and",   "break", "do",       "else",  "elseif", "end",
                                       "false", "for",   "function", "goto",  "if",     "in",
                                       "local", "nil",   "not",      "or",    "repeat", "return",
                                       "then",  "true",  "until",    "while", "_ENV",   NULL};

static const struct {
    const char *name;
    const char *const *members;
} tables[] = {{"string", library_string}, {"table", library_table}, {"math", library_math}};

typedef struct Checker {
    const Content *content;
    const Code *code;
    Findings *findings;
    Table variables; // the names that are given a value, or are reported already
    Table members;   // and those of tables' members
    Table libraries; // that have been read
    Arena arena;
    int warnings;
} Checker;

static char *text_of(Checker *checker, const Token *token) {
    return arena_copy(&checker->arena, token->text, token->length);
}

static bool is_member(const Token *word) {
    return token_is(word - 1, ".") || (token_is(word - 1, ":") && !token_is(word - 2, ":"));
}

static bool is_called(const Token *word) {
    return token_is(word + 1, "(") || token_is(word + 1, "{") || word[1].kind == TOKEN_STRING;
}

static void declare(Checker *checker, const Token *word) {
    table_put(is_member(word) ? &checker->members : &checker->variables, text_of(checker, word),
              checker);
}

// Declares "a, b, c", going forward or back from one of them.
static void declare_list(Checker *checker, const Token *word, ptrdiff_t step) {
    for (; word->kind == TOKEN_WORD; word += 2 * step) {
        declare(checker, word);
        if (!token_is(word + step, ",")) {
            break;
        }
    }
}

static void declare_function(Checker *checker, const Token *token) {
    for (; token->kind == TOKEN_WORD || token_is(token, ".") || token_is(token, ":"); token++) {
        if (token_is(token, ":")) {
            table_put(&checker->variables, "self", checker);
        } else if (token_is(token + 1, "(")) {
            declare(checker, token);
        }
    }
    if (token_is(token, "(")) {
        declare_list(checker, token + 1, 1);
    }
}

static void declare_all(Checker *checker, const Code *code) {
    Token *tokens = tokens_of(code->text);
    EACH_IN (token, tokens) {
        if (token_is(token, "function")) {
            declare_function(checker, token + 1);
        } else if (token_is(token, "local") || token_is(token, "for") || token_is(token, "goto")) {
            declare_list(checker, token + 1, 1);
        } else if (token_is(token, "=")) {
            declare_list(checker, token - 1, -1);
        } else if (token_is(token, "<") && token_is(token + 1, "const")) {
            declare(checker, token + 1);
        }
        // "{name = ...}" makes a member; and a label, like the word after "goto", is no variable.
        if (token_is(token, "=") && token[-1].kind == TOKEN_WORD) {
            table_put(&checker->members, text_of(checker, token - 1), checker);
        } else if (token->kind == TOKEN_WORD && token_is(token - 1, ":") &&
                   token_is(token - 2, ":")) {
            declare(checker, token);
        }
    }
    arrfree(tokens);
    CodeId *ids = code_ids(code->text, code->from->kind);
    EACH_IN (id, ids) {
        const Definition *used = code_id_find(checker->content, code, id);
        if (used && used->kind == KIND_LIBRARY && ((const Library *)used->data)->code &&
            !table_get(&checker->libraries, used->key) &&
            table_count(&checker->libraries) < MOST_LIBRARIES) {
            table_put(&checker->libraries, used->key, checker);
            declare_all(checker, ((const Library *)used->data)->code);
        }
    }
    arrfree(ids);
}

static void warn(Checker *checker, const char *where, const char *cause) {
    int line = 1;
    checker->warnings++;
    for (const char *at = checker->code->text; at < where; at++) {
        line += *at == '\n';
    }
    findings_report(checker->findings, SEVERITY_WARNING, checker->code->from, checker->code->field,
                    "line %d: %s", line, cause);
}

static void offer_all(Nearest *nearest, const char *const *words) {
    for (; *words; words++) {
        nearest_offer(nearest, *words);
    }
}

// Offers the rows of a kind; for a `table`, those that are named as its members.
static void offer_rows(Nearest *nearest, ApiKind kind, const char *table) {
    EACH_IN (row, api_rows()) {
        const char *dot = strchr((*row)->name, '.');
        if ((*row)->kind == kind && (table ? dot && text_starts_with((*row)->name, table) : !dot)) {
            nearest_offer(nearest, dot ? dot + 1 : (*row)->name);
        }
    }
}

static void require_offered(Checker *checker, const Token *word, Nearest *nearest,
                            const char *what) {
    Error cause;
    if (!nearest->best || strcmp(nearest->best, nearest->wanted) != 0) {
        error_set(&cause, "there is no %s '%.*s'%s", what, CLIPPED(nearest->wanted, 60),
                  nearest_hint(nearest));
        warn(checker, word->text, cause.text);
        declare(checker, word);
    }
}

static void check_global(Checker *checker, const Token *word, Nearest *nearest) {
    if (text_index(keywords, nearest->wanted) >= 0 ||
        table_get(&checker->variables, nearest->wanted) ||
        api_named(API_VARIABLE, word->text, word->length)) {
        return;
    }
    offer_all(nearest, library_base);
    offer_rows(nearest, API_FUNCTION, NULL);
    offer_rows(nearest, API_VARIABLE, NULL);
    EACH_OF (table, tables, COUNT_OF(tables)) {
        nearest_offer(nearest, table->name);
    }
    require_offered(checker, word, nearest, is_called(word) ? "function" : "variable");
}

// Whether the word before a dot or a colon is the global of that name, as the sandbox gives it.
static bool is_untouched(Checker *checker, const Token *owner) {
    return owner->kind == TOKEN_WORD && !is_member(owner) &&
           !table_get(&checker->variables, text_of(checker, owner));
}

static void check_method(Checker *checker, const Token *word, Nearest *nearest) {
    const Token *owner = word - 2;
    if (is_untouched(checker, owner) && (token_is(owner, "game") || token_is(owner, "area"))) {
        offer_rows(nearest, token_is(owner, "game") ? API_GAME : API_AREA, NULL);
    } else if (is_untouched(checker, owner) && token_is_party(owner)) {
        offer_rows(nearest, API_METHOD, NULL);
    } else if (table_get(&checker->members, nearest->wanted)) {
        return;
    } else {
        offer_rows(nearest, API_METHOD, NULL);
        offer_rows(nearest, API_AREA, NULL);
        offer_rows(nearest, API_GAME, NULL);
        offer_all(nearest, library_string);
    }
    require_offered(checker, word, nearest, "method");
}

static void check_property(Checker *checker, const Token *word, Nearest *nearest) {
    const Token *owner = word - 2;
    if (!is_untouched(checker, owner)) {
        return;
    }
    if (token_is_party(owner) && api_named(API_METHOD, word->text, word->length)) {
        if (is_called(word) && !token_is_party(word + 2)) {
            warn(checker, word->text, "a method is called with ':', and not with '.'");
        }
    } else if (token_is_party(owner)) {
        offer_rows(nearest, API_PROPERTY, NULL);
        require_offered(checker, word, nearest, "property");
    }
    EACH_OF (table, tables, COUNT_OF(tables)) {
        if (token_is(owner, table->name) && !table_get(&checker->members, nearest->wanted)) {
            offer_all(nearest, table->members);
            offer_rows(nearest, API_FUNCTION, table->name);
            require_offered(checker, word, nearest, "function");
        }
    }
}

// For a text that is the first argument of a method.
static void check_argument(Checker *checker, const Token *text) {
    Nearest nearest = {.wanted = text_of(checker, text)};
    if (token_is(text - 2, "show") && token_is(text + 1, "..")) {
        warn(checker, text->text,
             "what is joined to a template is read as part of it; give a player's words as its "
             "`text`");
    }
    if (token_is(text - 2, "apply") && !token_is(text + 1, "..")) {
        EACH_OF (field, effect_shape.fields, effect_shape.count) {
            if (field->rules & FIELD_ALTERNATIVE && token_spells(text, field->name)) {
                return;
            }
            nearest_offer(&nearest, field->rules & FIELD_ALTERNATIVE ? field->name : "");
        }
        require_offered(checker, text, &nearest, "effect");
    }
}

static void check_names(Checker *checker) {
    Token *tokens = tokens_of(checker->code->text);
    for (const Token *token = tokens + TOKEN_MARGIN;
         token->kind != TOKEN_END && checker->warnings < MOST_WARNINGS; token++) {
        if (token->kind == TOKEN_STRING && token_is(token - 1, "(") && token_is(token - 3, ":")) {
            check_argument(checker, token);
        }
        if (token->kind != TOKEN_WORD) {
            continue;
        }
        Nearest nearest = {.wanted = text_of(checker, token)};
        if (!is_member(token)) {
            check_global(checker, token, &nearest);
        } else if (token_is(token - 1, ":")) {
            check_method(checker, token, &nearest);
        } else {
            check_property(checker, token, &nearest);
        }
    }
    arrfree(tokens);
}

static void check_id(Checker *checker, const CodeId *id) {
    const Code *code = checker->code;
    const char *written = arena_copy(&checker->arena, code->text + id->start, id->length);
    const Definition *found = code_id_find(checker->content, code, id);
    Error cause;
    if (found && found->kind == KIND_LIBRARY && found->area &&
        (code_confines(code) || !code->from->area) && found->area != code->from->area) {
        warn(checker, code->text + id->start,
             "a program can require only its own area's libraries and the game's");
    } else if (found && id->whole && strcmp(found->key, written) != 0) {
        error_set(&cause, "an `id` is never '%s'; in full it is '%s'", written, found->key);
        warn(checker, code->text + id->start, cause.text);
    } else if (!found) {
        Kind kind = KIND_AREA;
        while (!(id->kinds >> kind->number & 1U) ||
               (kind_is_type(kind) && id->kinds >> kind->number > 1)) {
            kind = kind->next;
        }
        content_explain_missing(checker->content, kind, code->from->area, written, &cause);
        warn(checker, code->text + id->start, cause.text);
    }
}

void program_check(const Content *content, const Code *code, Findings *findings) {
    Error error;
    if (!program_compiles(code, &error)) {
        findings_report(findings, SEVERITY_ERROR, code->from, code->field, "%s", error.text);
        return;
    }
    Checker checker = {content, code, findings, .warnings = 0};
    declare_all(&checker, code);
    check_names(&checker);
    // The ids in a game-wide library are read in the area of whatever requires it.
    CodeId *ids = code->from->area || code->from->kind != KIND_LIBRARY
                      ? code_ids(code->text, code->from->kind)
                      : NULL;
    EACH_IN (id, ids) {
        if (id->certain && checker.warnings < MOST_WARNINGS) {
            check_id(&checker, id);
        }
    }
    arrfree(ids);
    table_free(&checker.variables);
    table_free(&checker.members);
    table_free(&checker.libraries);
    arena_free(&checker.arena);
}
