#include "base/error.h"

#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    Error made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}
