#include "base/log.h"

#include "base/text.h"

#include <stdio.h>
#include <time.h>

static LogLevel least_level = LOG_INFO;

void log_from(LogLevel level) {
    least_level = level;
}

void log_write(LogLevel level, const char *format, ...) {
    static const char *const labels[] = {"", "warning: ", "error: "};
    if (level < least_level) {
        return;
    }
    Buffer raw = {0};
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&line, buffer_text(&raw));

    char stamp[32];
    struct tm parts;
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &parts));
    fprintf(stderr, "%s %s%s\n", stamp, labels[level], buffer_text(&line));
    buffer_free(&raw);
    buffer_free(&line);
}
