#include "content/field.h"

#include "content/kinds/shapes.h"

const Field *shape_field(const Shape *shape, const char *name) {
    EACH_OF (field, shape->fields, shape->count) {
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    return NULL;
}

static bool has_value(const Shape *shape, const Field *field, const char *data) {
    if (field->rules & FIELD_ALTERNATIVE) {
        return *(const int32_t *)(data + shape->which_offset) == field - shape->fields;
    }
    return !(field->rules & FIELD_UNSTORED) && field->shape != &declaration_shape;
}

void shape_walk(const Shape *shape, const void *data, FieldVisitor *visit, void *context) {
    EACH_OF (field, shape->fields, shape->count) {
        if (!has_value(shape, field, data)) {
            continue;
        }
        const char *value = (const char *)data + field->offset;
        visit(field, value, context);
        if (field->type != VALUE_RECORD) {
            continue;
        }
        LIST(const char) records = {value, 1};
        if (field->plurality != FIELD_ONE) {
            memcpy(&records, value, sizeof records);
        }
        for (size_t i = 0; i < records.count; i++) {
            shape_walk(field->shape, records.at + i * field->shape->size, visit, context);
        }
    }
}

bool field_applies(const Field *field, Kind kind) {
    return !(field->rules & (kind_is_type(kind) ? FIELD_MEMBERS_ONLY : FIELD_TYPES_ONLY));
}

size_t field_element_size(const Field *field) {
    return field->type == VALUE_RECORD ? field->shape->size : sizeof(void *);
}

bool field_is_relative(const Field *field, const json_t *value) {
    return field->rules & FIELD_RELATIVE && json_is_string(value) &&
           strcasestr(json_string_value(value), "inherited");
}
