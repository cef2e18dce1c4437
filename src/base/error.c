#include "base/error.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define ELLIPSIS "..."

void error_vset(Error *error, const char *format, va_list arguments) {
    Error made;
    if (vsnprintf(made.text, sizeof made.text, format, arguments) >= (int)sizeof made.text) {
        const int kept = text_clip(made.text, sizeof made.text - sizeof ELLIPSIS);
        memcpy(made.text + kept, ELLIPSIS, sizeof ELLIPSIS);
    }
    *error = made;
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    return false;
}

bool error_write(Error *error, const Argument *sentence) {
    Buffer text = {0};
    sentence_write(&text, sentence);
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}
