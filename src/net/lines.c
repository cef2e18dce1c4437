#include "net/lines.h"

#include "base/text.h"

#include <string.h>

enum { DELETE = 0x7F };

static void finish_line(Lines *lines) {
    const char *text = buffer_text(&lines->typing);
    const LineKind kind = lines->overflowed     ? LINE_TOO_LONG
                          : text_is_valid(text) ? LINE_TEXT
                                                : LINE_NOT_UTF8;
    buffer_add_byte(&lines->queue, (char)kind);
    text_add_printable(&lines->queue, kind == LINE_TEXT ? text : "");
    buffer_add_byte(&lines->queue, '\0');
    lines_erase_line(lines);
}

void lines_add(Lines *lines, LineKind kind, const char *text) {
    buffer_add_byte(&lines->queue, (char)kind);
    buffer_append(&lines->queue, text, strlen(text) + 1);
}

void lines_add_byte(Lines *lines, char byte) {
    const char ending = lines->ending;
    lines->ending = '\0';
    if (byte == '\r' || byte == '\n') {
        if (!ending || ending == byte) {
            lines->ending = byte;
            finish_line(lines);
        }
    } else if (byte == '\b' || byte == DELETE) {
        lines_erase_character(lines);
    } else if (byte && lines->typing.length == LINE_LIMIT) {
        lines->overflowed = true;
    } else if (byte) {
        buffer_add_byte(&lines->typing, byte);
    }
}

void lines_erase_character(Lines *lines) {
    if (lines->typing.length > 0) {
        buffer_truncate(&lines->typing,
                        (size_t)text_clip(lines->typing.bytes, lines->typing.length - 1));
    }
}

void lines_erase_line(Lines *lines) {
    buffer_consume(&lines->typing, lines->typing.length);
    lines->overflowed = false;
}

LineKind lines_take(Lines *lines, Buffer *line) {
    if (lines->queue.length == 0) {
        return LINE_NONE;
    }
    const LineKind kind = (LineKind)lines->queue.bytes[0];
    buffer_add(line, lines->queue.bytes + 1);
    buffer_consume(&lines->queue, strlen(lines->queue.bytes) + 1);
    return kind;
}

Buffer lines_take_typed(Lines *lines) {
    Buffer queue = lines->queue;
    lines->queue = (Buffer){0};
    Buffer typed = {0};
    for (size_t at = 0; at < queue.length; at += strlen(queue.bytes + at) + 1) {
        if (queue.bytes[at] >= LINE_GMCP) {
            lines_add(lines, (LineKind)queue.bytes[at], queue.bytes + at + 1);
        } else {
            buffer_append(&typed, queue.bytes + at + 1, strlen(queue.bytes + at));
        }
    }
    buffer_free(&queue);
    return typed;
}

void lines_free(Lines *lines) {
    buffer_free(&lines->typing);
    buffer_free(&lines->queue);
}
