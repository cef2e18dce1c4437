// Turning a file into text, and handing that to its reader.
#include "base/file.h"
#include "base/text.h"
#include "scanner.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { FILE_LIMIT = 32 * 1024 * 1024 };

// UTF-16 has a NUL among its first bytes. Any other NUL is damage to the file.
static bool looks_wide(const Buffer *text) {
    return memchr(buffer_text(text), '\0', MIN(text->length, 6));
}

// Fills `text` with UTF-8. On failure, it has what came before the fault.
static bool decode(DikuWorld *diku, Buffer *bytes, Buffer *text) {
    char *next = bytes->bytes;
    size_t left = bytes->length;
    iconv(diku->decoder, NULL, NULL, NULL, NULL);
    while (left > 0) {
        char chunk[16384];
        size_t room = sizeof chunk;
        const bool stuck =
            iconv(diku->decoder, &next, &left, &(char *){chunk}, &room) == (size_t)-1 &&
            errno != E2BIG;
        buffer_append(text, chunk, sizeof chunk - room);
        if (stuck) {
            return false;
        }
    }
    return !looks_wide(text);
}

// A CR ends a line only in a file that has no LF before its end. NULs go. A no-break space, as
// pasted from a web page, becomes a plain one, so that it parts a key from its value.
static void clean_text(Buffer *text) {
    const bool ends_lines = text->length > 0 && !memchr(text->bytes, '\n', text->length - 1);
    size_t kept = 0;
    for (size_t i = 0; i < text->length; i++) {
        if (text->bytes[i] == '\0') {
            continue;
        }
        if (text->bytes[i] == '\xc2' && text->bytes[i + 1] == '\xa0') {
            text->bytes[kept++] = ' ';
            i++;
        } else if (text->bytes[i] != '\r') {
            text->bytes[kept++] = text->bytes[i];
        } else if (ends_lines) {
            text->bytes[kept++] = '\n';
        }
    }
    buffer_truncate(text, kept);
}

bool decode_text(DikuWorld *diku, Buffer *bytes, Buffer *text, Error *error) {
    const bool decoded = decode(diku, bytes, text);
    if (decoded && strlen(buffer_text(text)) < text->length) {
        diku_lose(diku, "the NUL bytes of damaged files", NULL);
    }
    clean_text(text);
    if (!decoded || !text_is_valid(buffer_text(text))) {
        size_t line = 1;
        EACH_OF (byte, text->bytes, text->length) {
            line += *byte == '\n';
        }
        diku->undecoded = true;
        const char *wide = *bytes->bytes ? "utf-16" : "utf-16be";
        return error_set(error,
                         "line %zu: this is not %s text; say what it is with --encoding, such as "
                         "--encoding %s. If the files differ in that, convert this one with iconv",
                         line, diku->encoding ? diku->encoding : "UTF-8",
                         looks_wide(bytes) ? wide : "latin1");
    }
    return true;
}

bool read_text(DikuWorld *diku, const char *path, Buffer *text, Error *error) {
    Buffer bytes = {0};
    const bool good =
        file_read_within(path, FILE_LIMIT, &bytes, error) && decode_text(diku, &bytes, text, error);
    buffer_free(&bytes);
    return good;
}

// A "{", an "&" or an "@" begins a colour only in a file that somewhere has the code to end one.
static Colouring colouring_of(const OldFile *file, const char *text) {
    if (file->dialect == DIALECT_SMAUG) {
        return COLOURING_AMPERSAND;
    }
    if (!dialect_is_circle(file->dialect)) {
        return strstr(text, "{x") ? COLOURING_BRACE : COLOURING_NONE;
    }
    const char *ending = strstr(text, "@n");
    while (ending && isalpha((unsigned char)ending[2])) {
        ending = strstr(ending + 1, "@n");
    }
    return ending || file->dialect == DIALECT_TBA ? COLOURING_AT : COLOURING_NONE;
}

bool read_file(OldFile *file, Error *error) {
    Buffer text = {0};
    bool good = read_text(file->diku, file->path, &text, error);
    if (good) {
        Scanner scanner = {file, buffer_text(&text), buffer_text(&text),
                           .start = buffer_text(&text)};
        // ROM has help files too, in its usual form.
        if (file->reader == read_help_file && scan_peek(&scanner) == '#' &&
            isupper((unsigned char)scanner.at[1])) {
            file->reader = read_area_file;
        }
        file->dialect = file->reader == read_area_file ? DIALECT_MERC : DIALECT_CIRCLE;
        file->reader(&scanner);
        file->colouring = colouring_of(file, buffer_text(&text));
        if (scanner.failed && file->reader == read_area_file) {
            good = error_set(error, "%s", scanner.error.text);
        }
        scan_recover(&scanner);
    }
    arena_free(&file->diku->rows);
    buffer_free(&text);
    return good;
}
