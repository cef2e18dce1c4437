// The arithmetic that builders write; docs/formulas.md describes the language.
//
// A formula is compiled against a list of names, and evaluated with an array of values in the same
// order. Evaluation cannot fail: it takes bounded time and gives a result within FORMULA_MAXIMUM.
#pragma once

#include "error.h"
#include "memory.h"
#include "random.h"

#include <stdint.h>

#define FORMULA_MAXIMUM 1e15

typedef struct Formula Formula;

typedef struct FormulaName {
    const char *name;       // NULL for a place in the values that this formula may not read
    const Formula *meaning; // when set, the name stands for this formula and not for a value
} FormulaName;

// Compiles a formula into `arena`; NULL on error. Of two names that are alike, the later is meant.
const Formula *formula_compile(Arena *arena, const char *text, const FormulaName *names,
                               size_t name_count, Error *error);
const Formula *formula_constant(Arena *arena, double value);

// Returns a copy of a formula that is rounded down even where it is part of another.
const Formula *formula_rounded(Arena *arena, const Formula *formula);

// Whether a formula has dice or `random`. With a NULL Random, each of those gives its highest.
bool formula_is_random(const Formula *formula);

// Whether a formula reads values[index].
bool formula_reads(const Formula *formula, size_t index);

// Returns a formula's value, rounded down.
int64_t formula_evaluate(const Formula *formula, const double *values, Random *random);

// Returns a formula's value before it is rounded.
double formula_exact(const Formula *formula, const double *values, Random *random);

// Appends the formula with all but its dice worked out: "5d7+3".
void formula_show(const Formula *formula, const double *values, Buffer *out);
Argument arg_formula(const Formula *formula, const double *values); // the same, in a sentence
