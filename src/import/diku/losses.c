// Counting what has not come across from each file, and reporting it.
#include "base/text.h"
#include "model.h"

#include <string.h>

enum { NUMBERS_KEPT = 8 };

static json_t *count(OldFile *file, const char *what) {
    json_t *entry = json_object_get(file->losses, what);
    if (!entry) {
        json_object_set_new(file->losses, what, entry = json_pack("[i]", 0));
    }
    json_integer_set(json_array_get(entry, 0), json_integer_value(json_array_get(entry, 0)) + 1);
    return entry;
}

void lose(OldFile *file, const char *format, ...) {
    Buffer what = {0};
    Buffer printable = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&what, format, arguments);
    va_end(arguments);
    text_add_printable(&printable, what.bytes);
    count(file, printable.bytes);
    buffer_free(&what);
    buffer_free(&printable);
}

// One more number is kept than is shown, to tell that there are more.
void lose_number(OldFile *file, const char *what, Vnum number) {
    json_t *entry = count(file, what);
    for (size_t i = 1; i < json_array_size(entry); i++) {
        if (json_integer_value(json_array_get(entry, i)) == number) {
            return;
        }
    }
    if (json_array_size(entry) <= NUMBERS_KEPT + 1) {
        json_array_append_new(entry, json_integer(number));
    }
}

void lose_flags(OldFile *file, const char *what, Bits bits, const char *names) {
    for (int place = 0; bits != 0; bits >>= 1U, place++) {
        const int length = (int)strcspn(names, "|");
        if (bits & 1U && length == 0) {
            lose(file, "%s of bit %d, which is unknown", what, place);
        } else if (bits & 1U && *names != '-') {
            lose(file, "%s '%.*s'", what, length, names);
        }
        names += length + (names[length] != '\0');
    }
}

static void add_loss(const char *what, const json_t *entry, Buffer *report) {
    buffer_printf(report, "    %s: %" JSON_INTEGER_FORMAT, what,
                  json_integer_value(json_array_get(entry, 0)));
    for (size_t i = 1; i < json_array_size(entry); i++) {
        buffer_add(report, i == 1 ? " (" : ", ");
        if (i <= NUMBERS_KEPT) {
            buffer_printf(report, "#%" JSON_INTEGER_FORMAT,
                          json_integer_value(json_array_get(entry, i)));
        } else {
            buffer_add(report, "and more");
        }
    }
    buffer_add(report, json_array_size(entry) > 1 ? ")\n" : "\n");
}

static int alphabetically(const void *one, const void *other) {
    return strcmp(*(const char *const *)one, *(const char *const *)other);
}

void diku_add_losses(const DikuWorld *diku, size_t area, Buffer *report) {
    EACH_IN (file, diku->zones[area]->files) {
        if ((*file)->unlisted) {
            buffer_printf(report, "  No index lists %s; it is imported all the same.\n",
                          (*file)->path);
        }
        const char **kinds = NULL;
        const char *what = NULL;
        const json_t *entry = NULL;
        json_object_foreach((*file)->losses, what, entry) {
            arrput(kinds, what);
        }
        ARRAY_SORT(kinds, alphabetically);
        if (kinds) {
            buffer_printf(report, "  Not carried over from %s:\n", (*file)->path);
        }
        EACH_IN (kind, kinds) {
            add_loss(*kind, json_object_get((*file)->losses, *kind), report);
        }
        arrfree(kinds);
    }
}
