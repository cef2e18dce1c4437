// A compiled formula is a tree of these. A name with a meaning shares that formula's tree.
#pragma once

#include "base/formula.h"

// From the loosest to the tightest.
typedef enum Binding {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_DICE,
    BINDS_CALL,
} Binding;

// Name, spelling, binding, and the least and most operands. Of two spellings that start alike, the
// longer comes first.
#define OPERATORS(X)                            \
    X(OR, "or", BINDS_OR, 2, 2)                 \
    X(AND, "and", BINDS_AND, 2, 2)              \
    X(NOT, "not", BINDS_NOT, 1, 1)              \
    X(AT_MOST, "<=", BINDS_COMPARISON, 2, 2)    \
    X(AT_LEAST, ">=", BINDS_COMPARISON, 2, 2)   \
    X(EQUAL, "==", BINDS_COMPARISON, 2, 2)      \
    X(UNEQUAL, "!=", BINDS_COMPARISON, 2, 2)    \
    X(LESS, "<", BINDS_COMPARISON, 2, 2)        \
    X(MORE, ">", BINDS_COMPARISON, 2, 2)        \
    X(ADD, "+", BINDS_SUM, 2, 2)                \
    X(SUBTRACT, "-", BINDS_SUM, 2, 2)           \
    X(MULTIPLY, "*", BINDS_PRODUCT, 2, 2)       \
    X(DIVIDE, "/", BINDS_PRODUCT, 2, 2)         \
    X(REMAINDER, "%", BINDS_PRODUCT, 2, 2)      \
    X(NEGATE, "-", BINDS_SIGN, 1, 1)            \
    X(POWER, "^", BINDS_POWER, 2, 2)            \
    X(DICE, "d", BINDS_DICE, 2, 2)              \
    X(IF, "if", BINDS_CALL, 3, 3)               \
    X(MIN, "min", BINDS_CALL, 2, MOST_OPERANDS) \
    X(MAX, "max", BINDS_CALL, 2, MOST_OPERANDS) \
    X(ABS, "abs", BINDS_CALL, 1, 1)             \
    X(FLOOR, "floor", BINDS_CALL, 1, 1)         \
    X(CEIL, "ceil", BINDS_CALL, 1, 1)           \
    X(ROUND, "round", BINDS_CALL, 1, 1)         \
    X(SQRT, "sqrt", BINDS_CALL, 1, 1)           \
    X(LOG, "log", BINDS_CALL, 1, 1)             \
    X(RANDOM, "random", BINDS_CALL, 0, 2)

enum { MOST_OPERANDS = 8 };

typedef enum Operation {
#define X(name, spelling, binding, least, most) OPERATION_##name,
    OPERATORS(X)
#undef X
        OPERATION_NUMBER,
    OPERATION_VALUE,
} Operation;

typedef struct Operator {
    const char *spelling;
    Binding binding;
    size_t least;
    size_t most;
} Operator;

extern const Operator formula_operators[OPERATION_NUMBER];

struct Formula {
    Operation operation;
    bool random;   // whether this node or one below it is
    size_t size;   // nodes that an evaluation may visit
    double number; // OPERATION_NUMBER
    size_t index;  // OPERATION_VALUE
    size_t count;
    const Formula *operands[];
};

// Rounds down, but takes 28.999999999999996 for the 29 that 0.29 * 100 was meant to be.
double formula_round_down(double value);
