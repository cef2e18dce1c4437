// A source is flattened to its values by path, "exits north door", in the words that would set
// them. Showing lays the layers' values over each other, and a diff compares two sets.
#include "base/styled.h"
#include "content/editing/source.h"
#include "content/lineage.h"

#include <string.h>

static void add_record(const Shape *shape, json_t *value, Buffer *out);

static void add_scalar(const json_t *value, Buffer *out) {
    if (json_is_number(value)) {
        buffer_printf(out, "%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        buffer_add(out, json_is_true(value) ? "on" : "off");
    } else {
        buffer_add(out, json_is_string(value) ? json_string_value(value) : "none");
    }
}

// Appends a value on one line.
static void add_value(const Field *field, json_t *value, Buffer *out) {
    const bool record = field->type == VALUE_RECORD;
    if (field->plurality != FIELD_ONE && json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            if (i > 0) {
                buffer_add(out, record ? ", " : " ");
            }
            if (record) {
                add_record(field->shape, json_array_get(value, i), out);
            } else {
                add_scalar(json_array_get(value, i), out);
            }
        }
    } else if (field->plurality == FIELD_MAP && json_is_object(value)) {
        Field one = *field;
        const char *key = NULL;
        json_t *member = NULL;
        const size_t start = out->length;
        one.plurality = FIELD_ONE;
        json_object_foreach(value, key, member) {
            buffer_printf(out, "%s%s ", out->length > start ? ", " : "", key);
            add_value(&one, member, out);
        }
    } else if (record && !json_is_null(value)) {
        add_record(field->shape, value, out);
    } else {
        add_scalar(value, out);
    }
}

static void add_record(const Shape *shape, json_t *value, Buffer *out) {
    if (!json_is_object(value)) {
        add_value(shape->fields, value, out);
    }
    const size_t start = out->length;
    EACH_OF (field, shape->fields, shape->count) {
        json_t *member = json_object_get(value, field->name);
        if (member) {
            buffer_printf(out, "%s%s ", out->length > start ? ", " : "", field->name);
            add_value(field, member, out);
        }
    }
}

// `flat` has a text for each path, or null where one is taken away with all below it.
typedef struct Flattening {
    json_t *flat;
    Buffer path;
} Flattening;

static void flatten_field(Flattening *flattening, const Field *field, json_t *value);

static size_t enter(Flattening *flattening, const char *name) {
    const size_t mark = flattening->path.length;
    buffer_printf(&flattening->path, strchr(name, ' ') ? "%s'%s'" : "%s%s", mark > 0 ? " " : "",
                  name);
    return mark;
}

static void put(Flattening *flattening, json_t *text) {
    json_object_set_new(flattening->flat, buffer_text(&flattening->path), text);
}

static void flatten_record(Flattening *flattening, const Shape *shape, json_t *value) {
    if (json_is_object(value) && json_object_size(value) == 0 && flattening->path.length > 0) {
        put(flattening, json_string("{}"));
    }
    EACH_OF (field, shape->fields, shape->count) {
        const bool shorthand = field == shape->fields && !json_is_object(value);
        json_t *member = shorthand ? value : json_object_get(value, field->name);
        if (member) {
            const size_t mark = enter(flattening, field->name);
            flatten_field(flattening, field, member);
            buffer_truncate(&flattening->path, mark);
        }
    }
}

// Appends a drawing's rows, one to a line, with their numbers at one width to keep its columns.
static void add_drawing(const json_t *rows, Buffer *out) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        buffer_printf(out, "%s#%-3zu ", i > 0 ? "\n" : "", i + 1);
        add_scalar(json_array_get(rows, i), out);
    }
}

static void flatten_one(Flattening *flattening, const Field *field, json_t *value) {
    Buffer text = {0};
    if (json_is_null(value)) {
        put(flattening, value);
    } else if (field->type == VALUE_RECORD && field->plurality != FIELD_LIST) {
        flatten_record(flattening, field->shape, value);
    } else if (field->type == VALUE_RECORD && json_array_size(value) > 0) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            buffer_printf(&text, "%s#%zu ", i > 0 ? "\n" : "", i + 1);
            add_record(field->shape, json_array_get(value, i), &text);
        }
        put(flattening, json_string(text.bytes));
    } else if (field->rules & FIELD_ART && field->plurality == FIELD_LIST &&
               json_array_size(value) > 0) {
        add_drawing(value, &text);
        put(flattening, json_string(text.bytes));
    } else {
        add_value(field, value, &text);
        put(flattening,
            json_string(json_is_array(value) && text.length == 0 ? "none" : buffer_text(&text)));
    }
    buffer_free(&text);
}

static void flatten_field(Flattening *flattening, const Field *field, json_t *value) {
    const bool set = field->type == VALUE_SET || field->plurality == FIELD_UNION;
    if (json_is_null(value) || (!set && field->plurality != FIELD_MAP)) {
        flatten_one(flattening, field, value);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        const size_t mark = enter(flattening, json_string_value(json_array_get(value, i)));
        put(flattening, json_string("on"));
        buffer_truncate(&flattening->path, mark);
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        const size_t mark = enter(flattening, key);
        flatten_one(flattening, set ? &(Field){.type = VALUE_FLAG} : field, member);
        buffer_truncate(&flattening->path, mark);
    }
}

static json_t *flatten(Kind kind, json_t *tree) {
    Flattening flattening = {json_object(), {0}};
    flatten_record(&flattening, kind->shape, tree);
    buffer_free(&flattening.path);
    return flattening.flat;
}

static bool is_within(const char *path, const char *outer) {
    const size_t length = strlen(outer);
    return length == 0 || (strncmp(path, outer, length) == 0 && strchr(" ", path[length]));
}

static void add_indented(const char *lead, const char *lines, size_t length, Buffer *out) {
    for (const char *end = lines + length; lines <= end;) {
        const char *stop = memchr(lines, '\n', (size_t)(end - lines));
        if (!stop) {
            stop = end;
        }
        buffer_printf(out, "%s%.*s\n", lead, (int)(stop - lines), lines);
        lines = stop + 1;
    }
}

static void add_line(const char *path, const char *text, const char *origin, Buffer *out) {
    const bool multiline = strchr(text, '\n') != NULL;
    buffer_printf(out, "  " CYAN("%s") ":%s%s", path, multiline ? "" : " ", multiline ? "" : text);
    buffer_printf(out, *origin ? " (from %s)\n" : "%s\n", origin);
    if (multiline) {
        add_indented("    ", text, strlen(text), out);
    }
}

static const char *text_at(const json_t *flat, const char *path) {
    const json_t *text = json_object_get(flat, path);
    return json_is_null(text) ? "none" : json_string_value(text);
}

// Lays a layer's values over `shown`, which has [text, origin] for each path.
static void overlay(json_t *shown, const Layer *layer, const Definition *definition) {
    json_t *flat = flatten(definition->kind, layer->json);
    const char *path = NULL;
    json_t *text = NULL;
    json_object_foreach(flat, path, text) {
        const char *earlier = NULL;
        json_t *value = NULL;
        void *next = NULL;
        json_object_foreach_safe(shown, next, earlier, value) {
            if (json_is_null(text) && is_within(earlier, path)) {
                json_object_del(shown, earlier);
            }
        }
        if (layer->from == definition ||
            (!json_is_null(text) && strcmp(path, "type") != 0 && strcmp(path, "extends") != 0)) {
            const char *origin = layer->from == definition ? "" : layer->from->key;
            json_object_set_new(shown, path, json_pack("[ss]", text_at(flat, path), origin));
        }
    }
    json_decref(flat);
}

void source_show(Content *content, const Definition *definition, const char *wanted, bool with_art,
                 Buffer *out) {
    const Shape *shape = definition->kind->shape;
    json_t *tree = json_loads(definition_source(definition), 0, NULL);
    json_t *shown = json_object();
    IdTable trees = {0};
    Layers layers;
    lineage_of(content, definition, tree, &trees, &layers);
    EACH (layer, layers) {
        overlay(shown, layer, definition);
    }
    Buffer unset = {0};
    EACH_OF (field, shape->fields, shape->count) {
        const size_t length = out->length;
        const char *path = NULL;
        json_t *pair = NULL;
        json_object_foreach(shown, path, pair) {
            if (is_within(path, field->name) && is_within(path, wanted)) {
                const char *text = json_string_value(json_array_get(pair, 0));
                const bool hidden = !with_art && field->rules & FIELD_ART;
                add_line(path, hidden ? N_("art, which is left out") : text,
                         json_string_value(json_array_get(pair, 1)), out);
            }
        }
        if (out->length == length && field_applies(field, definition->kind)) {
            buffer_printf(&unset, "%s%s", unset.length > 0 ? ", " : "", field->name);
        }
    }
    if (!*wanted && unset.length > 0) {
        sentence_add(out, "Not set: $1.\n", &unset);
    }
    buffer_free(&unset);
    lineage_release(&trees);
    json_decref(shown);
    json_decref(tree);
}

// Leaves out the lines that the two have in common at either end.
static void add_changed_lines(const char *before, const char *after, Buffer *out) {
    for (size_t line = 0;
         before[line = strcspn(before, "\n")] && strncmp(before, after, line + 1) == 0;) {
        before += line + 1;
        after += line + 1;
    }
    size_t lengths[] = {strlen(before), strlen(after)};
    for (const char *last = NULL; (last = memrchr(before, '\n', lengths[0]));) {
        const size_t tail = lengths[0] - (size_t)(last - before);
        if (tail > lengths[1] || memcmp(last, after + lengths[1] - tail, tail) != 0) {
            break;
        }
        lengths[0] -= tail;
        lengths[1] -= tail;
    }
    const size_t first = strcspn(after, "\n");
    const bool appended =
        lengths[0] == first && first < lengths[1] && strncmp(before, after, first) == 0;
    if (lengths[0] > 0 && !appended) {
        add_indented("  - ", before, lengths[0], out);
    }
    if (lengths[1] > 0) {
        const size_t skipped = appended ? first + 1 : 0;
        add_indented("  + ", after + skipped, lengths[1] - skipped, out);
    }
}

static void add_difference(const char *path, const char *before, const char *after, Buffer *out) {
    if (strchr(before ? before : "", '\n') || strchr(after ? after : "", '\n')) {
        buffer_printf(out, "  " CYAN("%s") ":\n", path);
        add_changed_lines(before ? before : "", after ? after : "", out);
    } else {
        buffer_printf(out, "  " CYAN("%s") ": %s", path, after ? after : N_("not set"));
        buffer_printf(out, before ? " (was: %s)\n" : "%s\n", before ? before : "");
    }
}

void source_diff(Kind kind, const char *before, const char *after, Buffer *out) {
    json_t *trees[] = {json_loads(before ? before : "{}", 0, NULL),
                       json_loads(after ? after : "{}", 0, NULL)};
    json_t *flats[] = {flatten(kind, trees[0]), flatten(kind, trees[1])};
    json_t *paths = json_copy(flats[0]);
    json_object_update(paths, flats[1]);
    const char *path = NULL;
    json_t *value = NULL;
    json_object_foreach(paths, path, value) {
        if (!json_equal(json_object_get(flats[0], path), json_object_get(flats[1], path))) {
            add_difference(path, text_at(flats[0], path), text_at(flats[1], path), out);
        }
    }
    json_decref(paths);
    for (size_t i = 0; i < COUNT_OF(trees); i++) {
        json_decref(flats[i]);
        json_decref(trees[i]);
    }
}
