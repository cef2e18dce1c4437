#include "base/buffer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 128, USUAL_PRINT = 511, KEPT_CAPACITY = 2048 };

static void reserve(Buffer *buffer, size_t extra) {
    const size_t needed = buffer->length + extra + 1;
    if (buffer->bytes && needed <= buffer->capacity) {
        return;
    }
    const size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    buffer->capacity = doubled > needed ? doubled : needed;
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0) {
        return;
    }
    reserve(buffer, length);
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_byte(Buffer *buffer, char byte) {
    buffer_append(buffer, &byte, 1);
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
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
