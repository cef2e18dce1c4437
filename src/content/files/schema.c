// The JSON Schema of a file, written from the field tables. It is for editors, to complete and to
// catch slips; it takes the usual spellings, and what a reference or a formula means is beyond it.
#include "content/files/reference.h"
#include "document.h"

static json_t *record_schema(json_t *definitions, const Shape *shape);

static json_t *choices_of(const char *const *choices) {
    json_t *list = json_array();
    for (; *choices; choices++) {
        json_array_append_new(list, json_string(*choices));
    }
    return json_pack("{so}", "enum", list);
}

static json_t *either(json_t *one, json_t *other) {
    return json_pack("{s[oo]}", "anyOf", one, other);
}

static json_t *list_of(json_t *element) {
    return json_pack("{ssso}", "type", "array", "items", element);
}

static json_t *map_of(json_t *value) {
    return json_pack("{ssso}", "type", "object", "additionalProperties", value);
}

static json_t *or_null(json_t *schema) {
    return either(schema, json_pack("{ss}", "type", "null"));
}

static json_t *labelled(const char *const *choices) {
    Buffer pattern = {0};
    for (const char *const *choice = choices; *choice; choice++) {
        buffer_printf(&pattern, "%s%s", choice == choices ? "^(" : "|", *choice);
    }
    json_t *schema = json_pack("{ss+}", "pattern", pattern.bytes, ")(:[a-z0-9_]+)?$");
    buffer_free(&pattern);
    return schema;
}

static json_t *one_schema(json_t *definitions, const Field *field) {
    switch (field->type) {
    case VALUE_RECORD:
        return record_schema(definitions, field->shape);
    case VALUE_FLAG:
        return json_pack("{ss}", "type", "boolean");
    case VALUE_INTEGER:
        return json_pack("{sosisi}", "type",
                         field->rules & FIELD_RELATIVE ? json_pack("[ss]", "integer", "string")
                                                       : json_string("integer"),
                         "minimum", field->least, "maximum", field->most);
    case VALUE_AMOUNT:
        return json_pack("{sssi}", "type", "integer", "minimum", 1);
    case VALUE_CHOICE:
    case VALUE_SET:
        return choices_of(field->choices);
    case VALUE_TEXT:
    case VALUE_CODE:
        return json_pack("{s[ss]s{ss}}", "type", "string", "array", "items", "type", "string");
    case VALUE_WORD:
    case VALUE_REFERENCE:
        return json_pack("{s[ss]}", "type", "string", "integer");
    case VALUE_RATIO:
    case VALUE_FORMULA:
        return json_pack("{s[sss]}", "type", "string", "number", "boolean");
    case VALUE_ATTRIBUTE:
        return json_pack("{s[ssss]}", "type", "string", "number", "boolean", "array");
    default:
        return field->when_true ? json_pack("{s[ss]}", "type", "string", "boolean")
                                : json_pack("{ss}", "type", "string");
    }
}

static json_t *field_schema(json_t *definitions, const Field *field) {
    json_t *schema = one_schema(definitions, field);
    const bool set = field->type == VALUE_SET || field->plurality == FIELD_UNION;
    if (set || field->plurality == FIELD_LIST) {
        schema = either(schema, list_of(json_incref(schema)));
    }
    if (set) {
        schema = either(schema, map_of(json_pack("{s[ss]}", "type", "boolean", "null")));
    } else if (field->plurality == FIELD_MAP) {
        schema = map_of(or_null(schema));
        if (field->keys == KEY_CHOICE) {
            json_object_set_new(schema, "propertyNames", choices_of(field->choices));
        } else if (field->keys == KEY_LABELLED) {
            json_object_set_new(schema, "propertyNames", labelled(field->choices));
        }
    }
    schema = or_null(schema);
    json_object_set_new(schema, "description", json_string(field->help));
    return schema;
}

static json_t *properties_of(json_t *definitions, const Shape *shape) {
    json_t *properties = json_object();
    EACH_OF (field, shape->fields, shape->count) {
        json_object_set_new(properties, field->name, field_schema(definitions, field));
    }
    return properties;
}

static json_t *record_schema(json_t *definitions, const Shape *shape) {
    if (!json_object_get(definitions, shape->name)) {
        json_t *record =
            json_pack("{sssosb}", "type", "object", "properties", properties_of(definitions, shape),
                      "additionalProperties", false);
        if (shape->shorthand) {
            json_t *bare = field_schema(definitions, shape->fields);
            json_object_set_new(bare, "not", json_pack("{ss}", "type", "object"));
            record = either(record, bare);
        }
        json_object_set_new(definitions, shape->name, record);
    }
    return json_pack("{so}", "$ref", json_sprintf("#/definitions/%s", shape->name));
}

json_t *reference_schema(void) {
    json_t *definitions = json_object();
    json_t *properties = json_pack("{s{ss}s{si}s{s[ss]}}", "$schema", "type", "string", "format",
                                   "const", FORMAT_VERSION, "area", "type", "string", "integer");
    json_object_update_new(properties, properties_of(definitions, KIND_AREA->shape));
    EACH_KIND_IN_AREA (kind) {
        json_t *section = map_of(record_schema(definitions, kind->shape));
        json_object_set_new(section, "propertyNames",
                            json_pack("{ss}", "pattern", "^[a-z0-9_]{1,64}$"));
        json_object_set_new(properties, kind->plural, section);
    }
    return json_pack("{sssssssosbso}", "$schema", "http://json-schema.org/draft-07/schema#",
                     "title", "A Mudkiln area or data file", "type", "object", "properties",
                     properties, "additionalProperties", false, "definitions", definitions);
}
