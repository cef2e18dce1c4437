#include "content/languages/po.h"

#include "base/array.h"
#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unicode/ucnv.h>
#include <unistd.h>

enum { PO_SIZE_LIMIT = 64 * 1024 * 1024, STREAM_COUNT = 3 };

// The start of what msgfmt writes. Each table has a MoText for each entry.
typedef struct MoHeader {
    uint32_t magic;
    uint32_t revision;
    uint32_t count;
    uint32_t tables[2]; // of the originals, and of the translations
} MoHeader;

typedef struct MoText {
    uint32_t length;
    uint32_t offset;
} MoText;

static void take_stream(int stream, Buffer *out) {
    char chunk[16384];
    buffer_truncate(out, 0);
    for (ssize_t length = 0;
         (length = pread(stream, chunk, sizeof chunk, (off_t)out->length)) > 0;) {
        buffer_append(out, chunk, (size_t)length);
    }
    close(stream);
}

// Sets the error to the first complaint that is no warning, with "line" for "<stdin>".
static bool refuse_with(const char *complaints, Error *error) {
    const char *line = strstr(complaints, "<stdin>:");
    while (line && memmem(line, strcspn(line, "\n"), "warning:", strlen("warning:"))) {
        line = strstr(line + 1, "<stdin>:");
    }
    const char *cause = line ? line + strlen("<stdin>:") : complaints;
    return error_set(error, "%s%.*s", line ? "line " : "", (int)strcspn(cause, "\n"), cause);
}

// Replaces a text with what a command makes of it.
static bool filter(char *const *command, Buffer *text, Error *error) {
    int streams[STREAM_COUNT];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = memfd_create(*command, MFD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    pid_t child = 0;
    int status = 0;
    const int failure =
        pwrite(streams[STDIN_FILENO], buffer_text(text), text->length, 0) < 0
            ? errno
            : posix_spawnp(&child, *command, &actions, NULL, command, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    Buffer complaints = {0};
    close(streams[STDIN_FILENO]);
    take_stream(streams[STDOUT_FILENO], text);
    take_stream(streams[STDERR_FILENO], &complaints);
    if (failure) {
        error_set(error, "translations need gettext's %s, which cannot be run: %s", *command,
                  strerror(failure));
    } else if (status != 0) {
        refuse_with(buffer_text(&complaints), error);
    }
    buffer_free(&complaints);
    return !failure && status == 0;
}

static const char *text_at(const Buffer *mo, uint32_t table, uint32_t place) {
    MoText text;
    memcpy(&text, mo->bytes + table + place * sizeof text, sizeof text);
    return mo->bytes + text.offset;
}

// Returns what follows a name in the header, up to any of the `ends`; or NULL.
static const char *header_value(PoFile *file, const char *header, const char *name,
                                const char *ends) {
    const char *found = strstr(header, name);
    return found
               ? arena_copy(&file->arena, found + strlen(name), strcspn(found + strlen(name), ends))
               : NULL;
}

static char *in_utf8(PoFile *file, UConverter *converter, const char *text, UErrorCode *status) {
    const int32_t most = 3 * (int32_t)strlen(text) + 1;
    char *converted = arena_allocate(&file->arena, (size_t)most);
    ucnv_toAlgorithmic(UCNV_UTF8, converter, converted, most, text, -1, status);
    return converted;
}

static bool take_entries(const Buffer *mo, PoFile *file, Error *error) {
    MoHeader head;
    memcpy(&head, mo->bytes, sizeof head);
    const bool has_header = head.count > 0 && !*text_at(mo, head.tables[0], 0);
    const char *header = has_header ? text_at(mo, head.tables[1], 0) : "";
    const char *named = header_value(file, header, "charset=", " ;\n");
    const char *charset = named && strcmp(named, "CHARSET") != 0 ? named : "UTF-8";
    file->plural = header_value(file, header, "plural=", ";\n");
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(charset, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    for (uint32_t i = has_header; U_SUCCESS(status) && i < head.count; i++) {
        char *key = in_utf8(file, converter, text_at(mo, head.tables[0], i), &status);
        char *end = strchr(key, GROUP_END);
        if (end) {
            *end = '\0';
        }
        const PoEntry entry = {end ? key : "", end ? end + 1 : key,
                               in_utf8(file, converter, text_at(mo, head.tables[1], i), &status)};
        arrput(file->entries, entry);
    }
    ucnv_close(converter);
    if (U_FAILURE(status)) {
        return error_set(error, "cannot be read as %.*s; its header must name its charset",
                         CLIPPED(charset, 40));
    }
    return true;
}

bool po_read(const char *path, PoFile *file, Error *error) {
    static char msgen[] = "msgen", msgfmt[] = "msgfmt", output[] = "--output-file=-", input[] = "-";
    const char *extension = strrchr(path, '.');
    Buffer text = {0};
    const bool read =
        file_read_lines(path, PO_SIZE_LIMIT, &text, error) &&
        (strcmp(extension, ".pot") != 0 || filter((char *[]){msgen, input, NULL}, &text, error)) &&
        filter((char *[]){msgfmt, output, input, NULL}, &text, error) &&
        (text.length == 0 || take_entries(&text, file, error));
    buffer_free(&text);
    return read;
}

void po_free(PoFile *file) {
    arrfree(file->entries);
    arena_free(&file->arena);
}

static void add_quoted(Buffer *out, const char *keyword, const char *text) {
    const char *newline = strchr(text, '\n');
    buffer_printf(out, newline && newline[1] ? "%s \"\"\n\"" : "%s \"", keyword);
    for (; *text; text++) {
        if (*text == '\n') {
            buffer_add(out, text[1] ? "\\n\"\n\"" : "\\n");
        } else {
            buffer_add(out, strchr("\"\\", *text) ? "\\" : "");
            buffer_add_byte(out, *text);
        }
    }
    buffer_add(out, "\"\n");
}

void po_add_entry(Buffer *out, const char *note, const char *group, const char *original) {
    buffer_printf(out, "\n#. %s\n", note);
    if (*group) {
        add_quoted(out, "msgctxt", group);
    }
    add_quoted(out, "msgid", original);
    add_quoted(out, "msgstr", "");
}
