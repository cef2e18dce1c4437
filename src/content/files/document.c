#include "document.h"

#include "base/nearest.h"
#include "base/text.h"
#include "content/files/syntax.h"
#include "normalize.h"

#include <stdlib.h>
#include <string.h>

#define ID_RULE "an id is 1 to 64 lower-case letters, digits and underscores"

static void add_entry(Document *document, Reporter *reporter, Kind kind, const char *key,
                      json_t *written) {
    reporter->kind = kind;
    reporter->key = key;
    const size_t errors = reporter_errors(reporter);
    json_t *normal = normalize_record(reporter, kind->shape, written);
    if (reporter_errors(reporter) > errors) {
        reporter_note_incomplete(reporter);
    }
    // An entry that cannot be read still has its id, so that no reference to it is reported.
    char *source = normal ? normalize_dump(normal) : memory_copy_text("{}");
    arrput(document->entries, ((DocumentEntry){kind, memory_copy_text(key), source}));
    json_decref(normal);
    reporter->key = NULL;
}

// False if the section is not laid out as one, so that its definitions are unread.
static bool read_section(Document *document, Reporter *reporter, Kind kind, json_t *section) {
    const size_t mark = reporter_enter(reporter, kind->plural);
    if (!json_is_object(section) && !json_is_null(section)) {
        normalize_expected(reporter, "an object with an entry for each id", section);
    } else if (kind->needs_area && !document->area && json_object_size(section) > 0) {
        reporter_error(reporter, "these belong to an area, and the file has no \"area\"");
        section = NULL;
    }
    reporter_leave(reporter, mark);

    Buffer key = {0};
    const char *id = NULL;
    json_t *written = NULL;
    json_object_foreach(section, id, written) {
        buffer_truncate(&key, 0);
        if (document->area) {
            buffer_printf(&key, "%s:", document->area);
        }
        text_add_lower(&key, id);
        if (!definition_id_is_valid(id)) {
            reporter_error(reporter, "%s '%.*s': " ID_RULE, kind->name, CLIPPED(id, 80));
        }
        // An entry with a bad id is still read, so that no reference to it is reported.
        if (*id && !strchr(id, ':')) {
            add_entry(document, reporter, kind, key.bytes, written);
        }
    }
    buffer_free(&key);
    return json_is_object(section) || json_is_null(section);
}

// Moves the area's own fields from the top level to its definition.
static bool read_area(Document *document, Reporter *reporter, json_t *root) {
    json_t *written = json_object_get(root, "area");
    if (!written) {
        return true;
    }
    const size_t mark = reporter_enter(reporter, "area");
    json_t *id = json_is_string(written)
                     ? json_incref(written)
                     : normalize_scalar(reporter, &(Field){.type = VALUE_REFERENCE}, written);
    const bool valid = id && definition_id_is_valid(json_string_value(id));
    if (id && !valid) {
        reporter_error(reporter, ID_RULE);
    }
    reporter_leave(reporter, mark);
    if (valid) {
        const Shape *shape = KIND_AREA->shape;
        json_t *fields = json_object();
        EACH_OF (field, shape->fields, shape->count) {
            json_object_set(fields, field->name, json_object_get(root, field->name));
            json_object_del(root, field->name);
        }
        add_entry(document, reporter, KIND_AREA, json_string_value(id), fields);
        document->area = arrlast(document->entries).key;
        json_decref(fields);
    }
    json_decref(id);
    return valid;
}

static bool read_format(Reporter *reporter, const json_t *root) {
    static const Field format = {.type = VALUE_INTEGER, .least = 1, .most = INT32_MAX};
    json_t *written = json_object_get(root, "format");
    const size_t mark = reporter_enter(reporter, "format");
    json_t *version = written ? normalize_scalar(reporter, &format, written) : json_integer(1);
    if (json_integer_value(version) > FORMAT_VERSION) {
        reporter_error(reporter, "the file is for a newer Mudkiln; this one reads format %d",
                       FORMAT_VERSION);
    }
    const bool readable = version && json_integer_value(version) <= FORMAT_VERSION;
    reporter_leave(reporter, mark);
    json_decref(version);
    return readable;
}

// False if the member may hold definitions that are unread.
static bool read_member(Document *document, Reporter *reporter, const char *name, json_t *value) {
    Nearest nearest = {.wanted = name};
    nearest_offer(&nearest, "format");
    nearest_offer(&nearest, "area");
    nearest_offer(&nearest, "$schema");
    if (nearest.best && strcmp(nearest.best, name) == 0) {
        return true;
    }
    EACH_KIND_IN_AREA (kind) {
        if (strcmp(kind->plural, name) == 0) {
            return read_section(document, reporter, kind, value);
        }
        nearest_offer(&nearest, kind->plural);
    }
    const Shape *area = KIND_AREA->shape;
    EACH_OF (field, area->fields, area->count) {
        nearest_offer(&nearest, field->name);
    }
    const size_t mark = reporter_enter(reporter, name);
    if (nearest.best && strcmp(nearest.best, name) == 0) {
        reporter_error(reporter, "this describes an area, and the file has no \"area\"");
    } else {
        reporter_error(reporter, "unknown field '%.*s'%s", CLIPPED(name, 80),
                       nearest_hint(&nearest));
    }
    reporter_leave(reporter, mark);
    return json_object_size(value) == 0;
}

static void report_syntax(const Reporter *reporter, const Buffer *contents,
                          const json_error_t *error) {
    Buffer cause = {0};
    buffer_printf(&cause, "%s%s", error->text, syntax_advice(contents, error));
    findings_add(reporter->findings, &(Finding){.severity = SEVERITY_ERROR,
                                                .file = reporter->file,
                                                .cause = cause.bytes,
                                                .line = error->line,
                                                .column = error->column});
    buffer_free(&cause);
}

bool document_read(Document *document, const Buffer *contents, Reporter *reporter) {
    json_error_t error;
    json_t *root =
        json_loadb(buffer_text(contents), contents->length, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        report_syntax(reporter, contents, &error);
        return false;
    }
    if (!json_is_object(root)) {
        normalize_expected(reporter, "an object", root);
    }
    bool understood =
        json_is_object(root) && read_format(reporter, root) && read_area(document, reporter, root);
    if (understood) {
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(root, name, value) {
            if (!read_member(document, reporter, name, value)) {
                understood = false;
            }
        }
    }
    json_decref(root);
    return understood;
}

void document_free(Document *document) {
    EACH_IN (entry, document->entries) {
        free(entry->key);
        free(entry->source);
    }
    arrfree(document->entries);
}
