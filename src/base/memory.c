#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    uint64_t memory[];
} ArenaBlock;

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
    return or_abort(realloc(memory, size));
}

char *memory_copy_text(const char *text) {
    return text ? or_abort(strdup(text)) : NULL;
}

void *arena_allocate(Arena *arena, size_t size) {
    ArenaBlock *block = memory_allocate(sizeof *block + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->memory;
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
