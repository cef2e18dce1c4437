// Sources as trees, for an editor that shows a whole definition at once.
#include "content/build.h"
#include "content/editing/source.h"
#include "content/files/normalize.h"
#include "content/lineage.h"

static json_t *expand_record(const Shape *shape, json_t *value);

static json_t *expand_field(const Field *field, json_t *value) {
    if (field->type != VALUE_RECORD || json_is_null(value)) {
        return json_incref(value);
    }
    if (field->plurality == FIELD_ONE) {
        return expand_record(field->shape, value);
    }
    json_t *expanded = json_is_array(value) ? json_array() : json_object();
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_append_new(expanded, expand_record(field->shape, json_array_get(value, i)));
    }
    const char *key = NULL;
    json_t *entry = NULL;
    json_object_foreach(value, key, entry) {
        json_object_set_new(expanded, key,
                            json_is_null(entry) ? entry : expand_record(field->shape, entry));
    }
    return expanded;
}

static json_t *expand_record(const Shape *shape, json_t *value) {
    json_t *record = json_object();
    EACH_OF (field, shape->fields, shape->count) {
        const bool shorthand = field == shape->fields && !json_is_object(value);
        json_t *member = shorthand ? value : json_object_get(value, field->name);
        if (member) {
            json_object_set_new(record, field->name, expand_field(field, member));
        }
    }
    return record;
}

json_t *source_expand(Kind kind, const char *source) {
    json_t *tree = json_loads(source, 0, NULL);
    json_t *expanded = expand_record(kind->shape, tree);
    json_decref(tree);
    return expanded;
}

json_t *source_inherited(Content *content, const Definition *definition) {
    json_t *tree = json_loads(definition_source(definition), 0, NULL);
    json_t *inherited = json_array();
    IdTable trees = {0};
    Layers layers;
    lineage_of(content, definition, tree, &trees, &layers);
    EACH_OF (layer, layers.at, layers.count - 1) {
        char *moved = source_moved(content, layer->from, definition->area);
        json_t *source = source_expand(layer->from->kind, moved);
        json_object_del(source, "type");
        json_object_del(source, "extends");
        json_array_append_new(inherited, json_pack("{ss ss so}", "kind", layer->from->kind->name,
                                                   "key", layer->from->key, "source", source));
        free(moved);
    }
    lineage_release(&trees);
    json_decref(tree);
    return inherited;
}

static bool is_same(const json_t *one, const json_t *other) {
    return one == other || json_equal(one, other);
}

static bool merge_members(json_t *was, json_t *now, json_t *current, json_t *merged) {
    json_t *keys = json_object();
    json_object_update(keys, current);
    json_object_update(keys, now);
    bool good = true;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(keys, key, member) {
        good = good && source_merge(json_object_get(was, key), json_object_get(now, key),
                                    json_object_get(current, key), &member);
        if (good && member) {
            json_object_set_new(merged, key, member);
        }
    }
    json_decref(keys);
    return good;
}

// Removes an element from a list. False if it has none like that.
static bool take_element(json_t *list, const json_t *element) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (is_same(json_array_get(list, i), element)) {
            json_array_remove(list, i);
            return true;
        }
    }
    return false;
}

// Elements have no names, so only what both have added at the end can be put together. What
// both have added is added once, as a change may be sent again after a lost link.
static bool merge_additions(json_t *was, json_t *now, json_t *current, json_t *merged) {
    for (size_t i = 0; i < json_array_size(was); i++) {
        const json_t *element = json_array_get(was, i);
        if (!is_same(element, json_array_get(now, i)) ||
            !is_same(element, json_array_get(current, i))) {
            return false;
        }
    }
    json_array_extend(merged, current);
    json_t *theirs = json_array();
    for (size_t i = json_array_size(was); i < json_array_size(current); i++) {
        json_array_append(theirs, json_array_get(current, i));
    }
    for (size_t i = json_array_size(was); i < json_array_size(now); i++) {
        if (!take_element(theirs, json_array_get(now, i))) {
            json_array_append(merged, json_array_get(now, i));
        }
    }
    json_decref(theirs);
    return true;
}

bool source_merge(json_t *was, json_t *now, json_t *current, json_t **merged) {
    if (is_same(was, now) || is_same(was, current) || is_same(now, current)) {
        *merged = json_incref(is_same(was, now) ? current : now);
        return true;
    }
    bool good = false;
    *merged = NULL;
    if (json_is_object(now) && json_is_object(current)) {
        *merged = json_object();
        good = merge_members(was, now, current, *merged);
    } else if (json_is_array(now) && json_is_array(current)) {
        *merged = json_array();
        good = merge_additions(was, now, current, *merged);
    }
    if (!good) {
        json_decref(*merged);
        *merged = NULL;
    }
    return good;
}

Definition source_try(Content *content, const Definition *definition, json_t *written,
                      Findings *findings) {
    Definition trial = {definition->kind,
                        definition->key,
                        definition->id,
                        definition->area,
                        .revision = definition->revision,
                        .number = definition->number};
    Reporter reporter = reporter_for(findings, definition);
    json_t *source = normalize_record(&reporter, definition->kind->shape, written);
    if (json_is_object(source)) {
        build_trial(content, &trial, source, findings);
    }
    json_decref(source);
    reporter_free(&reporter);
    return trial;
}
