// Counting what has come across and what has not.
#include "base/text.h"
#include "model.h"

#include <inttypes.h>
#include <string.h>

enum { EXAMPLES_KEPT = 8 };

static void add_to(json_t *object, const char *key, json_int_t count) {
    json_object_set_new(object, key,
                        json_integer(json_integer_value(json_object_get(object, key)) + count));
}

static json_t *printable(const char *text) {
    Buffer clean = {0};
    text_add_printable(&clean, text);
    json_t *string = json_string(buffer_text(&clean));
    buffer_free(&clean);
    return string;
}

static json_t *printable_format(const char *format, va_list arguments) VPRINTF_LIKE(1);
static json_t *printable_format(const char *format, va_list arguments) {
    Buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    json_t *string = printable(buffer_text(&text));
    buffer_free(&text);
    return string;
}

// Counts one loss, and takes ownership of `example`, which may be NULL.
static void count_loss(OldFile *file, const char *what, json_t *example) {
    json_t *loss = json_object_get(file->losses, what);
    if (!loss) {
        loss = json_pack("{si s[]}", "count", 0, "examples");
        json_object_set_new(file->losses, what, loss);
    }
    add_to(loss, "count", 1);
    json_t *examples = json_object_get(loss, "examples");
    const size_t count = json_array_size(examples);
    if (example && (count < EXAMPLES_KEPT || file == file->diku->elsewhere) &&
        !json_equal(example, json_array_get(examples, count - 1))) {
        json_array_append(examples, example);
    }
    json_decref(example);
}

void lose(OldFile *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *what = printable_format(format, arguments);
    va_end(arguments);
    count_loss(file, json_string_value(what), NULL);
    json_decref(what);
}

void lose_number(OldFile *file, const char *what, Vnum number) {
    count_loss(file, what, json_sprintf("#%" PRId64, number));
}

void lose_example(OldFile *file, const char *what, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    count_loss(file, what, printable_format(format, arguments));
    va_end(arguments);
}

void diku_lose(DikuWorld *diku, const char *what, const char *example) {
    count_loss(diku->elsewhere, what, example ? printable(example) : NULL);
}

void diku_count(DikuWorld *diku, const char *what, size_t count) {
    if (count > 0) {
        add_to(diku->counts, what, (json_int_t)count);
    }
}

void diku_remark(DikuWorld *diku, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(diku->remarks, printable_format(format, arguments));
    va_end(arguments);
}

// `kinds` has an entry for each kind of loss, by its words.
static void gather(const OldFile *file, json_t *kinds) {
    const char *what = NULL;
    json_t *loss = NULL;
    json_object_foreach(file->losses, what, loss) {
        if (!json_object_get(kinds, what)) {
            json_object_set_new(kinds, what,
                                json_pack("{ss si s[]}", "what", what, "count", 0, "files"));
        }
        json_t *kind = json_object_get(kinds, what);
        json_t *entry = json_pack("{so}", "file", printable(file->path));
        json_object_update(entry, loss);
        json_array_append_new(json_object_get(kind, "files"), entry);
        add_to(kind, "count", json_integer_value(json_object_get(loss, "count")));
    }
}

static int by_count(const void *one, const void *other) {
    const json_t *first = *(json_t *const *)one;
    const json_t *second = *(json_t *const *)other;
    const json_int_t more = json_integer_value(json_object_get(second, "count")) -
                            json_integer_value(json_object_get(first, "count"));
    if (more != 0) {
        return more > 0 ? 1 : -1;
    }
    return strcmp(json_string_value(json_object_get(first, "what")),
                  json_string_value(json_object_get(second, "what")));
}

json_t *diku_report(const DikuWorld *diku) {
    json_t *kinds = json_object();
    json_t *unlisted = json_array();
    EACH_IN (file, diku->files) {
        gather(*file, kinds);
        if ((*file)->unlisted && (*file)->zone) {
            json_array_append_new(unlisted, printable((*file)->path));
        }
    }
    gather(diku->elsewhere, kinds);
    json_t **sorted = NULL;
    const char *what = NULL;
    json_t *kind = NULL;
    json_object_foreach(kinds, what, kind) {
        arrput(sorted, kind);
    }
    ARRAY_SORT(sorted, by_count);
    json_t *left_out = json_array();
    EACH_IN (each, sorted) {
        json_array_append(left_out, *each);
    }
    arrfree(sorted);
    json_decref(kinds);
    return json_pack("{sO so sO so}", "came_across", diku->counts, "left_out", left_out, "remarks",
                     diku->remarks, "unlisted", unlisted);
}
