// Allocation that cannot fail. When memory runs out the process ends, which loses nothing that was
// acknowledged.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns zeroed memory, for free().
void *memory_allocate(size_t size);
void *memory_resize(void *memory, size_t size);

// Returns a copy of a text, for free(); NULL for NULL.
char *memory_copy_text(const char *text);

// Allocations that are freed together. A zeroed Arena is empty.
typedef struct Arena {
    struct ArenaBlock *blocks;
} Arena;

// Returns zeroed memory, aligned for anything up to a pointer or a double.
void *arena_allocate(Arena *arena, size_t size);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_copy_text(Arena *arena, const char *text);
void arena_free(Arena *arena);
