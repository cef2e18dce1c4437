#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FIRST_CAPACITY = 128, USUAL_PRINT = 100, KEPT_CAPACITY = 2048 };

// Makes room for more bytes, and returns where they go.
static inline char *reserve(Buffer *buffer, size_t extra) {
    if (!buffer->bytes || buffer->length + extra >= buffer->capacity) {
        buffer->capacity =
            MAX(MAX(buffer->capacity * 2, FIRST_CAPACITY), buffer->length + extra + 1);
        buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
    }
    return buffer->bytes + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length > 0) {
        char *end = mempcpy(reserve(buffer, length), bytes, length);
        *end = '\0';
        buffer->length += length;
    }
}

void buffer_add(Buffer *buffer, const char *text) {
    if (*text) {
        buffer_append(buffer, text, strlen(text));
    }
}

void buffer_add_byte(Buffer *buffer, char byte) {
    char *end = reserve(buffer, 1);
    end[0] = byte;
    end[1] = '\0';
    buffer->length++;
}

// Printing the digits with printf made `score` a third slower.
void buffer_add_integer(Buffer *buffer, int64_t number) {
    char digits[sizeof "-9223372036854775808"];
    size_t first = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--first] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        digits[--first] = '-';
    }
    buffer_append(buffer, digits + first, sizeof digits - first);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    reserve(buffer, USUAL_PRINT);
    const size_t room = buffer->capacity - buffer->length;
    const int written = vsnprintf(buffer->bytes + buffer->length, room, format, arguments);
    const size_t length = written > 0 ? (size_t)written : 0;
    if (length >= room) {
        reserve(buffer, length);
        vsnprintf(buffer->bytes + buffer->length, length + 1, format, again);
    }
    buffer->length += length;
    va_end(again);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->bytes ? buffer->bytes : "";
}

void buffer_truncate(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void buffer_consume(Buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length -= length;
        memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
    } else if (buffer->capacity > KEPT_CAPACITY) {
        buffer_free(buffer);
    } else {
        buffer_truncate(buffer, 0);
    }
}

void buffer_free(Buffer *buffer) {
    if (buffer->bytes) {
        free(buffer->bytes);
        *buffer = (Buffer){0};
    }
}
