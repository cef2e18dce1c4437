// The two kinds of sequence.
//
// An array grows: it is an stb_ds pointer, NULL when empty, used with arrput, arrlenu and arrfree.
// A LIST is fixed: it points into memory that something else owns.
#pragma once

#include <stb_ds.h>
#include <stddef.h>
#include <stdlib.h>

// As stb_ds has it, but without casting away the const of an array that is only being read.
#undef arrlenu
#define arrlenu(array) \
    ((array) ? ((const stbds_array_header *)(const void *)(array))[-1].length : 0)

#define LIST(Element) \
    struct {          \
        Element *at;  \
        size_t count; \
    }

// Loops with `name` pointing to each element of a LIST or an array, which must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared
#define EACH_OF(name, first, length)                                                          \
    for (__typeof__((first)[0]) *name = (first), *name##_end = name ? name + (length) : NULL; \
         name != name##_end; name++)
// NOLINTEND(bugprone-macro-parentheses)
#define EACH(name, list) EACH_OF (name, (list).at, (list).count)
#define EACH_IN(name, array) EACH_OF (name, array, arrlenu(array))

// These two shorten an array, and keep its memory.
#define ARRAY_TRUNCATE(array, kept) \
    ((array) ? (void)(stbds_header(array)->length = (kept)) : (void)0)
#define ARRAY_CLEAR(array) ARRAY_TRUNCATE(array, 0)

// Sorts an array, which may be empty.
#define ARRAY_SORT(array, compare) \
    ((array) ? qsort((array), arrlenu(array), sizeof *(array), (compare)) : (void)0)

// Removes each element of an array that equals the value, keeping the order of the rest.
#define ARRAY_REMOVE(array, value)                            \
    do {                                                      \
        for (size_t place_ = arrlenu(array); place_-- > 0;) { \
            if ((array)[place_] == (value)) {                 \
                arrdel(array, place_);                        \
            }                                                 \
        }                                                     \
    } while (0)
