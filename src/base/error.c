#include "base/error.h"

#include "base/text.h"

#include <string.h>

#define ELLIPSIS "..."

bool error_set(Error *error, const char *format, ...) {
    Error made;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(made.text, sizeof made.text, format, arguments) >= (int)sizeof made.text) {
        const int kept = text_clip(made.text, sizeof made.text - sizeof ELLIPSIS);
        memcpy(made.text + kept, ELLIPSIS, sizeof ELLIPSIS);
    }
    va_end(arguments);
    *error = made;
    return false;
}

bool error_write(Error *error, const Argument *sentence) {
    Buffer text = {0};
    sentence_write(&text, sentence);
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}
