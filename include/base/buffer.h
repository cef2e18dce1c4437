// Bytes that grow, always followed by a NUL so that they can be read as text. A zeroed Buffer is
// empty.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))

typedef struct Buffer {
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_byte(Buffer *buffer, char byte);
void buffer_add_integer(Buffer *buffer, int64_t number);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) VPRINTF_LIKE(2);

// Returns the text, which is never NULL and is good until the buffer next changes.
const char *buffer_text(const Buffer *buffer);

// Keeps the first `length` bytes.
void buffer_truncate(Buffer *buffer, size_t length);

// Drops the first `length` bytes. A large buffer that this empties gives its memory back.
void buffer_consume(Buffer *buffer, size_t length);

void buffer_free(Buffer *buffer);
