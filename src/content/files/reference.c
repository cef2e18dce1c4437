#include "content/files/reference.h"

#include "base/array.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

static void add_value_type(Buffer *out, const Field *field) {
    static const char *const plurals[] = {"", "list of: ", "set of: ", "map of: "};
    static const char *const simple[] = {
        [VALUE_FLAG] = "true or false",
        [VALUE_WORD] = "word",
        [VALUE_AMOUNT] = "1 or more",
        [VALUE_RATIO] = "number or fraction",
        [VALUE_MONEY] = "money",
        [VALUE_LITERAL] = "plain text",
        [VALUE_LINE] = "line",
        [VALUE_TEXT] = "text",
        [VALUE_CODE] = "Lua",
        [VALUE_FORMULA] = "formula",
        [VALUE_ATTRIBUTE] = "as declared",
    };
    buffer_add(out, field->type == VALUE_SET ? "set of: " : plurals[field->plurality]);
    if (field->type == VALUE_INTEGER) {
        buffer_printf(out, "%" PRId32 " to %" PRId32, field->least, field->most);
        buffer_add(out, field->rules & FIELD_RELATIVE ? ", or a formula over `inherited`" : "");
    } else if (field->choices && field->type != VALUE_RECORD) {
        phrases_add_choices(out, field->choices);
    } else if (field->type == VALUE_REFERENCE) {
        buffer_printf(out, "%s id", field->refers->name);
    } else if (field->type == VALUE_RECORD) {
        buffer_printf(out, "[%s](#%s)", field->shape->name, field->shape->name);
        if (field->choices) {
            buffer_add(out, ", for ");
            phrases_add_choices(out, field->choices);
        }
    } else {
        buffer_add(out, simple[field->type]);
    }
}

static void add_default(Buffer *out, const Field *field) {
    if (field->rules & (FIELD_REQUIRED | FIELD_ALTERNATIVE)) {
        buffer_add(out, field->rules & FIELD_REQUIRED ? "required" : "one of these");
    } else if (field->initial_text) {
        buffer_printf(out, "`%s`", field->initial_text);
    } else if (field->type == VALUE_INTEGER) {
        buffer_printf(out, "%" PRId32, field->initial);
    } else if (field->type == VALUE_FLAG) {
        buffer_add(out, field->initial ? "true" : "false");
    } else if (field->type == VALUE_CHOICE && field->choices[field->initial]) {
        buffer_add(out, field->choices[field->initial]);
    }
}

void reference_add_field(Buffer *out, const Field *field) {
    Buffer usual = {0};
    Buffer text = {0};
    buffer_printf(&text, "%s (", field->name);
    add_value_type(&text, field);
    add_default(&usual, field);
    if (usual.length > 0) {
        buffer_add(&text,
                   field->rules & (FIELD_REQUIRED | FIELD_ALTERNATIVE) ? "; " : "; if not set, ");
    }
    buffer_printf(&text, "%s): %s\n", buffer_text(&usual), field->help);
    // Without the Markdown: a link is its words, and code is in quotes.
    for (const char *byte = text.bytes; *byte; byte++) {
        if (*byte == ']' && byte[1] == '(') {
            byte = strchr(byte, ')');
        } else if (*byte != '[') {
            buffer_add_byte(out, (char)(*byte == '`' ? '\'' : *byte));
        }
    }
    buffer_free(&text);
    buffer_free(&usual);
}

void reference_add_shape(Buffer *out, const Shape *shape) {
    buffer_add(out, "| field | takes | default | meaning |\n| --- | --- | --- | --- |\n");
    EACH_OF (field, shape->fields, shape->count) {
        buffer_printf(out, "| `%s` | ", field->name);
        add_value_type(out, field);
        buffer_add(out, " | ");
        add_default(out, field);
        buffer_printf(out, " | %s%s%s |\n", field->help,
                      field->rules & FIELD_TYPES_ONLY ? " Types only." : "",
                      field->rules & FIELD_MEMBERS_ONLY ? " Not in a type." : "");
    }
}

static void list_shape(const Shape ***shapes, const Shape *shape) {
    EACH_IN (listed, *shapes) {
        if (*listed == shape) {
            return;
        }
    }
    arrput(*shapes, shape);
}

void reference_add_kinds(Buffer *out) {
    const Shape **shapes = NULL;
    EACH_KIND (kind) {
        list_shape(&shapes, kind->shape);
    }
    for (size_t i = 0; i < arrlenu(shapes); i++) {
        const Shape *shape = shapes[i];
        buffer_printf(out, "\n## %s\n\n", shape->name);
        if (shape->shorthand) {
            buffer_printf(out, "A value that is not an object stands for `%s`.\n\n",
                          shape->fields[0].name);
        }
        reference_add_shape(out, shape);
        EACH_OF (field, shape->fields, shape->count) {
            if (field->shape) {
                list_shape(&shapes, field->shape);
            }
        }
    }
    arrfree(shapes);
}
