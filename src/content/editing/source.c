#include "content/editing/source.h"

#include "base/text.h"
#include "content/files/normalize.h"

#include <ctype.h>

char *source_with(Kind kind, const char *source, const char *field, json_t *value) {
    json_t *tree = json_loads(source, 0, NULL);
    if (value) {
        json_object_set_new(tree, field, value);
    } else {
        json_object_del(tree, field);
    }
    char *result = source_from_tree(kind, tree, &(Error){{0}});
    json_decref(tree);
    return result;
}

char *source_blank(Kind kind, const char *id) {
    const Shape *shape = kind->shape;
    json_t *tree = json_object();
    Buffer name = {0};
    if (isdigit((unsigned char)*id)) {
        buffer_printf(&name, "%s %s", kind->name, id);
    } else {
        text_add_spaced(&name, id);
    }
    EACH_OF (field, shape->fields, shape->count) {
        if (!(field->rules & FIELD_REQUIRED) || kind_is_type(kind)) {
            continue;
        }
        if (field->type == VALUE_CODE) {
            json_object_set_new(tree, field->name, json_sprintf("-- %s", id));
        } else {
            json_object_set_new(tree, field->name,
                                json_string(field->type == VALUE_WORD ? id : name.bytes));
        }
    }
    char *source = source_from_tree(kind, tree, &(Error){{0}});
    json_decref(tree);
    buffer_free(&name);
    return source;
}

const Field *source_restricted(Kind kind, const char *before, const char *after) {
    const Shape *shape = kind->shape;
    const Field *found = NULL;
    EACH_OF (field, shape->fields, shape->count) {
        if (field->rules & FIELD_ADMIN) {
            json_t *trees[] = {json_loads(before ? before : "{}", 0, NULL),
                               json_loads(after ? after : "{}", 0, NULL)};
            const json_t *was = json_object_get(trees[0], field->name);
            const json_t *now = json_object_get(trees[1], field->name);
            if (was != now && !json_equal(was, now)) {
                found = field;
            }
            json_decref(trees[0]);
            json_decref(trees[1]);
        }
    }
    return found;
}
