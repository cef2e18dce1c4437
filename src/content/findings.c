#include "content/findings.h"

#include "base/log.h"
#include "base/text.h"
#include "reporter.h"

static const char *copy_printable(Findings *findings, const char *text) {
    Buffer printable = {0};
    text_add_printable(&printable, text ? text : "");
    const char *kept = arena_copy_text(&findings->arena, buffer_text(&printable));
    buffer_free(&printable);
    return kept;
}

void findings_add(Findings *findings, const Finding *finding) {
    if ((findings->errors_only && finding->severity == SEVERITY_WARNING) ||
        findings->counts[finding->severity]++ >= FINDINGS_KEPT) {
        return;
    }
    Finding copy = *finding;
    copy.file = copy_printable(findings, finding->file);
    copy.definition = copy_printable(findings, finding->definition);
    copy.field = copy_printable(findings, finding->field);
    copy.cause = copy_printable(findings, finding->cause);
    arrput(findings->kept, copy);
}

// Appends a definition's name as a finding gives it, which is also its key in `incomplete`.
static void add_name(Kind kind, const char *key, Buffer *out) {
    buffer_printf(out, "%s %s", kind->name, key);
}

bool findings_is_incomplete(const Findings *findings, const Definition *definition) {
    if (!findings || table_count(&findings->incomplete) == 0) {
        return false;
    }
    Buffer name = {0};
    add_name(definition->kind, definition->key, &name);
    const bool found = table_get(&findings->incomplete, name.bytes) != NULL;
    buffer_free(&name);
    return found;
}

void findings_report(Findings *findings, Severity severity, const Definition *definition,
                     const char *field, const char *format, ...) {
    if ((findings->only_in && definition->area != findings->only_in) ||
        findings_is_incomplete(findings, definition)) {
        return;
    }
    Reporter reporter = reporter_for(findings, definition);
    reporter_enter(&reporter, field);
    va_list arguments;
    va_start(arguments, format);
    reporter_vreport(&reporter, severity, format, arguments);
    va_end(arguments);
    reporter_free(&reporter);
}

void findings_free(Findings *findings) {
    arrfree(findings->kept);
    table_free(&findings->incomplete);
    arena_free(&findings->arena);
    *findings = (Findings){0};
}

void finding_describe(const Finding *finding, Buffer *out) {
    if (finding->line > 0) {
        buffer_printf(out, "%s: line %d, column %d: ", finding->file, finding->line,
                      finding->column);
    } else if (*finding->file) {
        buffer_printf(out, "%s: ", finding->file);
    }
    if (*finding->definition) {
        buffer_printf(out, "%s: ", finding->definition);
    }
    if (*finding->field) {
        buffer_printf(out, "%s: ", finding->field);
    }
    buffer_add(out, finding->cause);
}

Reporter reporter_for(Findings *findings, const Definition *definition) {
    const SourceFile *file = definition->revision.file;
    Reporter reporter = {findings, .kind = definition->kind, .key = definition->key};
    if (file) {
        reporter.file = file->path ? file->path : file->name;
        reporter.errors_only = file->aside;
    }
    return reporter;
}

size_t reporter_enter(Reporter *reporter, const char *name) {
    const size_t mark = reporter->path.length;
    buffer_add(&reporter->path, mark > 0 ? "." : "");
    buffer_add(&reporter->path, name);
    return mark;
}

size_t reporter_enter_element(Reporter *reporter, size_t index) {
    const size_t mark = reporter->path.length;
    buffer_printf(&reporter->path, "[%zu]", index + 1);
    return mark;
}

void reporter_leave(Reporter *reporter, size_t mark) {
    buffer_truncate(&reporter->path, mark);
}

void reporter_vreport(Reporter *reporter, Severity severity, const char *format,
                      va_list arguments) {
    if (!reporter->findings || (severity == SEVERITY_WARNING && reporter->errors_only)) {
        return;
    }
    Buffer cause = {0};
    Buffer definition = {0};
    buffer_vprintf(&cause, format, arguments);
    if (reporter->key) {
        add_name(reporter->kind, reporter->key, &definition);
    }
    findings_add(reporter->findings, &(Finding){.severity = severity,
                                                .file = reporter->file,
                                                .definition = definition.bytes,
                                                .field = reporter->path.bytes,
                                                .cause = cause.bytes});
    buffer_free(&cause);
    buffer_free(&definition);
}

void *reporter_error(Reporter *reporter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reporter_vreport(reporter, SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return NULL;
}

void reporter_warn(Reporter *reporter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reporter_vreport(reporter, SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

size_t reporter_errors(const Reporter *reporter) {
    return reporter->findings ? reporter->findings->counts[SEVERITY_ERROR] : 0;
}

void reporter_note_incomplete(const Reporter *reporter) {
    Findings *findings = reporter->findings;
    Buffer name = {0};
    add_name(reporter->kind, reporter->key, &name);
    table_put(&findings->incomplete, arena_copy_text(&findings->arena, name.bytes), findings);
    buffer_free(&name);
}

void reporter_free(Reporter *reporter) {
    buffer_free(&reporter->path);
}

void findings_log(const Findings *findings) {
    EACH_IN (finding, findings->kept) {
        Buffer text = {0};
        finding_describe(finding, &text);
        log_write(finding->severity == SEVERITY_ERROR ? LOG_ERROR : LOG_WARNING, "%s", text.bytes);
        buffer_free(&text);
    }
}
