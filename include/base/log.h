// The operator's log: one line for each event, on standard error, with control characters removed.
#pragma once

#include "buffer.h"

typedef enum LogLevel { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2);

// Leaves out what is below `level`, for the whole process.
void log_from(LogLevel level);
