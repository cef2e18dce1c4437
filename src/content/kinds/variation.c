#include "content/kinds/variation.h"

#include "base/formula.h"
#include "content/kinds/item.h"

#include <math.h>

static const Field own_attribute_fields[] = {
    {MEMBER(OwnAttribute, value), VALUE_ATTRIBUTE,
     .help = "A number, a flag, a text, a list or an id."},
};

const Shape own_attribute_shape = {SHAPE("own_attribute", OwnAttribute, own_attribute_fields),
                                   .shorthand = true};

static json_t *parse_number(const Attribute *attribute, const char *typed, Error *error) {
    const bool flag = attribute->type == ATTRIBUTE_FLAG;
    json_t *json = json_loads(typed, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (flag ? json_is_boolean(json)
             : json_is_real(json) && fabs(json_real_value(json)) <= FORMULA_MAXIMUM) {
        return json;
    }
    json_decref(json);
    error_sentence(error, flag ? N_("$1 takes true or false") : N_("$1 takes a number"),
                   attribute->key);
    return NULL;
}

bool variation_parse(const Content *content, const Definition *item, const Definition *area,
                     OwnAttribute typed, OwnValue *value, Error *error) {
    const Attribute *attribute = attributes_find(&as_thing(item)->attributes, typed.key);
    if (!attribute) {
        return error_sentence(error, "$1 has no attribute '$2'", as_thing(item)->name, typed.key);
    }
    if (!as_item(item)->is_mutable) {
        return error_sentence(error, "$1 is not of a mutable type", as_thing(item)->name);
    }
    *value = (OwnValue){.name = attribute->key};
    const Kind kind = kind_named(attribute->refers);
    if (attribute->type == ATTRIBUTE_TEXT || attribute->type == ATTRIBUTE_LIST) {
        value->json = json_string(typed.value);
    } else if (attribute->type == ATTRIBUTE_NUMBER || attribute->type == ATTRIBUTE_FLAG) {
        value->json = parse_number(attribute, typed.value, error);
    } else if (attribute->type != ATTRIBUTE_REFERENCE || !kind) {
        error_sentence(error, "a formula or money cannot differ from item to item");
    } else if (!(value->reference = content_find(content, kind, area, typed.value))) {
        content_explain_missing(content, kind, area, typed.value, error);
    }
    return value->json || value->reference;
}

void variation_check(const Content *content, const Definition *user, const char *field,
                     const Definition *item, const Variation *variation, Findings *findings) {
    EACH (each, variation->attributes) {
        OwnValue value = {0};
        Error error;
        if (!variation_parse(content, item, user->area, *each, &value, &error)) {
            findings_report(findings, SEVERITY_ERROR, user, field, "%s", error.text);
        }
        json_decref(value.json);
    }
}
