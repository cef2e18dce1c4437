// Finding the ids in a program: the literals that are given to a call which takes one, or compared
// with something that is one. What is put together as the program runs cannot be found.
#pragma once

#include "content/kinds/kind.h"

#include "content/kinds/program.h"
#include <stddef.h>
#include <stdint.h>

typedef struct CodeId {
    size_t start; // in the code, inside any quotes
    size_t length;
    bool quoted;    // otherwise it is a number
    bool whole;     // it is compared with a key, so it cannot leave its area out
    bool certain;   // it can be nothing but an id
    uint64_t kinds; // a bit for each Kind that it may be of
} CodeId;

// An array, in order, for the caller to free. `own` is the kind of definition that has the code.
CodeId *code_ids(const char *code, Kind own);

// The definition that an id in some code means, for a kind that it may be of; or NULL.
struct Content;
const struct Definition *code_id_find(const struct Content *content, const Code *code,
                                      const CodeId *id);
