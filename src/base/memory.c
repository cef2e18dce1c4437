#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// A block is an eighth of the size of all before it, unless more is asked for. So a small arena
// wastes little, and a large one seldom calls malloc. Pieces are cut from the first in the list.
typedef struct ArenaBlock {
    struct ArenaBlock *next;
    uint32_t unused; // bytes, which are at its start
    uint32_t total;  // of all the blocks, up to ARENA_TOTAL_LIMIT
    char memory[];
} ArenaBlock;

enum { ARENA_ALIGNMENT = 8, ARENA_TOTAL_LIMIT = 256 * 1024 };

static void *or_abort(void *memory) {
    if (!memory) {
        fputs("mudkiln: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_allocate(size_t size) {
    return or_abort(calloc(1, size ? size : 1));
}

void *memory_resize(void *memory, size_t size) {
    return or_abort(memory ? realloc(memory, size) : malloc(size));
}

char *memory_copy_text(const char *text) {
    return text ? or_abort(strdup(text)) : NULL;
}

static size_t aligned(size_t size) {
    return (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

void *arena_allocate(Arena *arena, size_t size) {
    size = aligned(size);
    ArenaBlock *first = arena->blocks;
    if (first && size <= first->unused) {
        first->unused -= (uint32_t)size;
        return memset(first->memory + first->unused, 0, size);
    }
    const size_t before = first ? first->total : 0;
    const size_t capacity = MAX(size, aligned(before / 8));
    const uint32_t total = (uint32_t)MIN(before + capacity, ARENA_TOTAL_LIMIT);
    ArenaBlock *block = memory_resize(NULL, sizeof *block + capacity);
    *block = (ArenaBlock){first, (uint32_t)(capacity - size), total};
    if (first && first->unused > block->unused) {
        block->next = first->next;
        first->next = block;
        first->total = total;
    } else {
        arena->blocks = block;
    }
    return memset(block->memory + block->unused, 0, size);
}

char *arena_copy(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_allocate(arena, length + 1), text, length);
}

char *arena_copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
}
