// Parses a formula, by precedence climbing over the table of operators. There is no separate lexer,
// because "d" is dice after an operand and the start of a name before one.
#include "base/nearest.h"
#include "node.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_LIMIT = 1000, NESTING_LIMIT = 40, SIZE_LIMIT = 2000 };

const Operator formula_operators[OPERATION_NUMBER] = {
#define X(name, spelling, binding, least, most) {spelling, binding, least, most},
    OPERATORS(X)
#undef X
};

typedef struct Parser {
    Arena *arena;
    const char *text;
    const char *at;
    const FormulaName *names;
    size_t name_count;
    int nesting;
    Error *error;
} Parser;

static const Formula *parse_expression(Parser *parser, Binding loosest);

static Formula *make_node(Arena *arena, Operation operation, const Formula *const *operands,
                          size_t count) {
    Formula *node = arena_allocate(arena, sizeof *node + count * sizeof node->operands[0]);
    node->operation = operation;
    node->random = operation == OPERATION_DICE || operation == OPERATION_RANDOM;
    node->size = 1;
    node->count = count;
    for (size_t i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        node->random = node->random || operands[i]->random;
        node->size += operands[i]->size;
    }
    return node;
}

const Formula *formula_constant(Arena *arena, double value) {
    Formula *node = make_node(arena, OPERATION_NUMBER, NULL, 0);
    node->number = fmax(-FORMULA_MAXIMUM, fmin(value, FORMULA_MAXIMUM));
    return node;
}

const Formula *formula_rounded(Arena *arena, const Formula *formula) {
    return make_node(arena, OPERATION_FLOOR, &formula, 1);
}

static const Formula *expected(const Parser *parser, const char *what) {
    if (*parser->at) {
        error_set(parser->error, "expected %s at character %td of the formula", what,
                  parser->at - parser->text + 1);
    } else {
        error_set(parser->error, "expected %s at the end of the formula", what);
    }
    return NULL;
}

static bool in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

// Steps past `spelling` if it comes next. A word must not run on into a name.
static bool accept(Parser *parser, const char *spelling) {
    parser->at += strspn(parser->at, " \t\r\n");
    const size_t length = strlen(spelling);
    if (strncasecmp(parser->at, spelling, length) != 0 ||
        (length > 1 && in_name(spelling[0]) && in_name(parser->at[length]))) {
        return false;
    }
    parser->at += length;
    return true;
}

static const Formula *parse_call(Parser *parser, Operation operation) {
    const Operator *function = &formula_operators[operation];
    const Formula *operands[MOST_OPERANDS + 1];
    size_t count = 0;
    if (!accept(parser, "(")) {
        return expected(parser, "'('");
    }
    while (count <= function->most && !accept(parser, ")")) {
        if (count > 0 && !accept(parser, ",")) {
            return expected(parser, "',' or ')'");
        }
        operands[count] = parse_expression(parser, BINDS_OR);
        if (!operands[count++]) {
            return NULL;
        }
    }
    if (count < function->least || count > function->most) {
        const bool few = count < function->least;
        const size_t limit = few ? function->least : function->most;
        error_set(parser->error, "%s takes at %s %zu value%s", function->spelling,
                  few ? "least" : "most", limit, limit == 1 ? "" : "s");
        return NULL;
    }
    return make_node(parser->arena, operation, operands, count);
}

static const Formula *parse_name(Parser *parser) {
    const char *start = parser->at;
    while (in_name(*parser->at)) {
        parser->at++;
    }
    Nearest nearest = {.wanted = arena_copy(parser->arena, start, (size_t)(parser->at - start))};
    for (size_t i = parser->name_count; i-- > 0;) {
        const FormulaName *known = &parser->names[i];
        if (known->name && strcasecmp(known->name, nearest.wanted) == 0) {
            Formula *node = make_node(parser->arena, OPERATION_VALUE, NULL, 0);
            node->index = i;
            return known->meaning ? known->meaning : node;
        }
    }
    for (size_t i = 0; i < parser->name_count; i++) {
        if (parser->names[i].name) {
            nearest_offer(&nearest, parser->names[i].name);
        }
    }
    for (Operation function = OPERATION_IF; function < OPERATION_NUMBER; function++) {
        nearest_offer(&nearest, formula_operators[function].spelling);
    }
    error_set(parser->error, "unknown name '%s' in the formula%s", nearest.wanted,
              nearest_hint(&nearest));
    return NULL;
}

static const Formula *parse_number(Parser *parser) {
    const size_t length = strspn(parser->at, "0123456789.");
    char *end = NULL;
    const double value = strtod(arena_copy(parser->arena, parser->at, length), &end);
    if (*end) {
        return expected(parser, "a number");
    }
    parser->at += length;
    return formula_constant(parser->arena, value);
}

static const Formula *parse_operand(Parser *parser, Binding loosest) {
    if (accept(parser, "(")) {
        const Formula *inner = parse_expression(parser, BINDS_OR);
        if (inner && !accept(parser, ")")) {
            return expected(parser, "')'");
        }
        return inner;
    }
    for (Operation operation = 0; operation < OPERATION_NUMBER; operation++) {
        const Operator *next = &formula_operators[operation];
        if (next->binding == BINDS_CALL && accept(parser, next->spelling)) {
            return parse_call(parser, operation);
        }
        if (next->most == 1 && accept(parser, next->spelling)) {
            const Formula *inner =
                parse_expression(parser, next->binding > loosest ? next->binding : loosest);
            return inner ? make_node(parser->arena, operation, &inner, 1) : NULL;
        }
    }
    if (isdigit((unsigned char)*parser->at) || *parser->at == '.') {
        return parse_number(parser);
    }
    return in_name(*parser->at) ? parse_name(parser) : expected(parser, "a number or a name");
}

// Reads what follows the "?" of "condition ? one : other".
static const Formula *parse_branches(Parser *parser, const Formula *condition) {
    const Formula *operands[] = {condition, parse_expression(parser, BINDS_OR), NULL};
    if (operands[1] && !accept(parser, ":")) {
        return expected(parser, "':'");
    }
    operands[2] = operands[1] ? parse_expression(parser, BINDS_OR) : NULL;
    return operands[2] ? make_node(parser->arena, OPERATION_IF, operands, COUNT_OF(operands))
                       : NULL;
}

// Steps past the operator that comes next, if it binds at least as tightly as `loosest`.
static bool accept_infix(Parser *parser, Binding loosest, Operation *operation) {
    for (*operation = 0; *operation < OPERATION_IF; ++*operation) {
        const Operator *next = &formula_operators[*operation];
        const char *as_in_c = *operation == OPERATION_OR    ? "||"
                              : *operation == OPERATION_AND ? "&&"
                                                            : next->spelling;
        if (next->least == 2 && next->binding >= loosest &&
            (accept(parser, next->spelling) || accept(parser, as_in_c))) {
            return true;
        }
    }
    return false;
}

static const Formula *parse_expression(Parser *parser, Binding loosest) {
    if (++parser->nesting > NESTING_LIMIT) {
        error_set(parser->error, "the formula is nested more than %d deep", NESTING_LIMIT);
        return NULL;
    }
    const Formula *left = parse_operand(parser, loosest);
    for (Operation operation; left && accept_infix(parser, loosest, &operation);) {
        const Binding binding = formula_operators[operation].binding;
        const Binding tighter = binding == BINDS_POWER ? binding : binding + 1;
        const Formula *operands[] = {left, parse_expression(parser, tighter)};
        left = operands[1] ? make_node(parser->arena, operation, operands, 2) : NULL;
    }
    if (left && loosest == BINDS_OR && accept(parser, "?")) {
        left = parse_branches(parser, left);
    }
    parser->nesting--;
    return left;
}

const Formula *formula_compile(Arena *arena, const char *text, const FormulaName *names,
                               size_t name_count, Error *error) {
    if (strlen(text) > LENGTH_LIMIT) {
        error_set(error, "the formula is longer than %d characters", LENGTH_LIMIT);
        return NULL;
    }
    Parser parser = {arena, text, text, names, name_count, 0, error};
    const Formula *formula = parse_expression(&parser, BINDS_OR);
    if (formula && *parser.at) {
        return expected(&parser, *parser.at == '=' ? "'=='" : "an operator");
    }
    if (formula && formula->size > SIZE_LIMIT) {
        error_set(error, "the formula, with those that it names, has more than %d parts",
                  SIZE_LIMIT);
        return NULL;
    }
    return formula;
}
