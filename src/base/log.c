#include "base/log.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <time.h>

static LogLevel least_level = LOG_INFO;

void log_from(LogLevel level) {
    least_level = level;
}

// The journal has its own time for each line, and takes its level from a prefix.
static bool goes_to_journal(void) {
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    char own[48];
    return stream && fstat(fileno(stderr), &status) == 0 &&
           snprintf(own, sizeof own, "%ju:%ju", (uintmax_t)status.st_dev,
                    (uintmax_t)status.st_ino) > 0 &&
           strcmp(stream, own) == 0;
}

void log_write(LogLevel level, const char *format, ...) {
    static const char *const labels[] = {"", "warning: ", "error: "};
    static const char *const priorities[] = {SD_INFO, SD_WARNING, SD_ERR};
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
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ ", gmtime_r(&now, &(struct tm){0}));
    fprintf(stderr, "%s%s%s\n", goes_to_journal() ? priorities[level] : stamp, labels[level],
            buffer_text(&line));
    buffer_free(&raw);
    buffer_free(&line);
}
