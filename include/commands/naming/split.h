// Dividing an argument that names two things: "sword to bo", "long sword old man". Every way of
// dividing it is weighed, and the one that makes most sense is taken.
#pragma once

#include "target.h"

typedef enum Split { SPLIT_NONE, SPLIT_GUESSED, SPLIT_STATED } Split;

// With no split, `first` is the whole text and `second` is "". They last until the end of the pass.
typedef struct Parts {
    Split split;
    const char *first;
    const char *second;
} Parts;

// What one part names. With no scope it can be any words.
typedef struct Operand {
    Scope scope;
    Suits *suits;
} Operand;

typedef struct Syntax {
    Operand first;
    const char *prepositions; // that may come between, with a space before and after each
    Operand second;
    Operand alone;   // what the whole text may name instead; no scope if there must be two parts
    bool reversible; // without a preposition, the second may come first: "give bo bread"
    // Weighs a pair in place of the two operands' own merits; or NULL.
    int (*weigh)(const struct Call *call, const Parts *parts);
} Syntax;

Parts split_argument(const struct Call *call, const char *text, const Syntax *syntax);

// How much sense a text makes as an operand: 0 for none, or SPLIT_SENSE and more.
enum { SPLIT_SENSE = 100, SPLIT_SUITED = 20 };
int split_merit(const struct Call *call, const char *text, Operand operand);
