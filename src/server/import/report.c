// The report of an import: one screen that sums it up, and then the details; or all of it as JSON.
#include "base/text.h"
#include "import.h"

#include <string.h>
#include <unistd.h>

enum { GREATEST_LOSSES = 5, FIRST_REMARKS = 2, FILES_SHOWN = 8, WIDTH = 78 };

void import_show_progress(const char *doing, size_t done, size_t count) {
    if (isatty(STDERR_FILENO)) {
        fflush(stdout);
        if (count > 0) {
            fprintf(stderr, "\r%s %zu of %zu\033[K", doing, done + 1, count);
        } else {
            fprintf(stderr, "\r\033[K");
        }
    }
}

static void add_line(Import *import, const char *list, const char *format, va_list arguments)
    VPRINTF_LIKE(3);
static void add_line(Import *import, const char *list, const char *format, va_list arguments) {
    Buffer line = {0};
    Buffer clean = {0};
    buffer_vprintf(&line, format, arguments);
    text_add_printable(&clean, line.bytes);
    json_array_append_new(json_object_get(import->report, list), json_string(buffer_text(&clean)));
    buffer_free(&line);
    buffer_free(&clean);
}

void import_report(Import *import, const char *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(import, list, format, arguments);
    va_end(arguments);
}

static const char *text_at(const json_t *list, size_t place) {
    return json_string_value(json_array_get(list, place));
}

void import_fail(Import *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(import, "errors", format, arguments);
    va_end(arguments);
    const json_t *errors = json_object_get(import->report, "errors");
    import_show_progress("", 0, 0);
    cli_bad_input("%s", text_at(errors, json_array_size(errors) - 1));
}

// Prints a phrase after a comma, or on a new line if it would not fit.
static void print_wrapped(const char *phrase, size_t *column) {
    const bool fits = *column > 0 && *column + strlen(", ,") + strlen(phrase) <= WIDTH;
    if (*column == 0) {
        printf("  %s", phrase);
    } else {
        printf("%s%s", fits ? ", " : ",\n  ", phrase);
    }
    *column = (fits ? *column : 0) + strlen(", ") + strlen(phrase);
}

static void print_counts(json_t *counts) {
    size_t column = 0;
    const char *what = NULL;
    const json_t *count = NULL;
    puts("Came across:");
    json_object_foreach(counts, what, count) {
        char phrase[WIDTH];
        snprintf(phrase, sizeof phrase, "%s: %" JSON_INTEGER_FORMAT, what,
                 json_integer_value(count));
        print_wrapped(phrase, &column);
    }
    putchar('\n');
}

static void print_names(const json_t *names, const char *heading) {
    if (json_array_size(names) == 0) {
        return;
    }
    size_t column = 0;
    puts(heading);
    for (size_t i = 0; i < json_array_size(names); i++) {
        print_wrapped(text_at(names, i), &column);
    }
    putchar('\n');
}

static void print_lines(const json_t *lines, const char *prefix, size_t from, size_t until) {
    for (size_t i = from; i < until && i < json_array_size(lines); i++) {
        printf("%s%s\n", prefix, text_at(lines, i));
    }
}

static json_int_t count_of(const json_t *loss) {
    return json_integer_value(json_object_get(loss, "count"));
}

static void print_summary(const json_t *report) {
    const json_t *losses = json_object_get(report, "left_out");
    const size_t errors = json_array_size(json_object_get(report, "errors"));
    print_counts(json_object_get(report, "came_across"));
    print_names(json_object_get(report, "staff"), "Staff:");
    print_names(json_object_get(report, "renamed"), "Names that cannot be had here:");
    if (json_array_size(losses) > 0) {
        printf("Did not come across: %zu %s of thing, all listed below. The commonest:\n",
               json_array_size(losses), json_array_size(losses) == 1 ? "kind" : "kinds");
    }
    for (size_t i = 0; i < GREATEST_LOSSES && i < json_array_size(losses); i++) {
        const json_t *loss = json_array_get(losses, i);
        printf("  %6" JSON_INTEGER_FORMAT "  %s\n", count_of(loss),
               json_string_value(json_object_get(loss, "what")));
    }
    if (errors > 0) {
        printf("Errors: %zu, each printed as it came.\n", errors);
    }
    print_lines(json_object_get(report, "remarks"), "", 0, FIRST_REMARKS);
    puts("Next:");
    print_lines(json_object_get(report, "next"), "  ", 0, SIZE_MAX);
    puts("  Read its licence before you open the game: it still applies. Each area's\n"
         "  `notices` name its server's authors; put anything more in the rules' `credits`.");
}

static void print_loss(const json_t *loss) {
    const json_t *files = json_object_get(loss, "files");
    printf("  %s: %" JSON_INTEGER_FORMAT "\n", json_string_value(json_object_get(loss, "what")),
           count_of(loss));
    size_t shown = 0;
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *path = json_string_value(json_object_get(json_array_get(files, i), "file"));
        const json_t *examples = json_object_get(json_array_get(files, i), "examples");
        if (json_array_size(examples) == 0 || shown++ >= FILES_SHOWN) {
            continue;
        }
        printf("    %s%s", path, *path ? ": " : "");
        for (size_t j = 0; j < json_array_size(examples); j++) {
            printf("%s%s", j > 0 ? "; " : "", text_at(examples, j));
        }
        putchar('\n');
    }
    if (shown > FILES_SHOWN) {
        printf("    and in %zu more files, which --json has\n", shown - FILES_SHOWN);
    }
}

void import_print_report(Import *import) {
    json_t *report = import->report;
    const json_t *written = json_object_get(report, "written");
    json_object_update_new(report, diku_report(import->diku));
    if (import->call->flags & FLAG_JSON) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
        return;
    }
    if (json_array_size(written) == 0) {
        return;
    }
    const json_t *losses = json_object_get(report, "left_out");
    print_summary(report);
    putchar('\n');
    print_lines(json_object_get(report, "remarks"), "", FIRST_REMARKS, SIZE_MAX);
    if (json_array_size(losses) > 0) {
        puts("Not carried over:");
    }
    for (size_t i = 0; i < json_array_size(losses); i++) {
        print_loss(json_array_get(losses, i));
    }
    for (size_t i = 0; i < json_array_size(json_object_get(report, "unlisted")); i++) {
        printf("No index lists %s; it is imported all the same.\n",
               text_at(json_object_get(report, "unlisted"), i));
    }
    for (size_t i = 0; i < json_array_size(written); i++) {
        printf("Wrote %s.\n", text_at(written, i));
    }
}
