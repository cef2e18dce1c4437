// A file, JSON or XML, is loaded as one tree; a layer is chosen as the floor; and that, the
// tilesets and the objects become the source of a map.
#include "tiled.h"

#include "base/file.h"
#include "base/text.h"
#include "content/editing/source.h"
#include "content/files/syntax.h"
#include "reader.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

enum { LAYERS_LISTED = 20 };

// What Tiled calls the layer of a new map.
static const char TILED_FIRST_LAYER[] = "Tile Layer 1";

bool reader_report(const Reader *reader, Severity severity, const char *format, ...) {
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    findings_add(reader->request->findings,
                 &(Finding){severity, reader->request->path, .cause = cause.bytes});
    buffer_free(&cause);
    return false;
}

const char *tiled_text(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

double tiled_number(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    int64_t typed = 0;
    if (json_is_string(value) && text_to_integer(json_string_value(value), &typed)) {
        return (double)typed;
    }
    return json_number_value(value);
}

uint32_t tiled_id(const json_t *object, const char *name) {
    const double id = tiled_number(object, name);
    return id >= 0 && id <= UINT32_MAX ? (uint32_t)id : 0;
}

const char *tiled_class(const json_t *object) {
    return tiled_text(object, *tiled_text(object, "class") ? "class" : "type");
}

const json_t *tiled_property(const json_t *object, const char *name) {
    const json_t *properties = json_object_get(object, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        if (text_equal(tiled_text(json_array_get(properties, i), "name"), name)) {
            return json_object_get(json_array_get(properties, i), "value");
        }
    }
    return NULL;
}

// A name or a class is typed by hand, and a space round it does not show in Tiled.
static void trim_names(json_t *json) {
    const char *key = NULL;
    json_t *value = NULL;
    for (size_t i = 0; i < json_array_size(json); i++) {
        trim_names(json_array_get(json, i));
    }
    json_object_foreach(json, key, value) {
        if (json_is_string(value) &&
            text_index((const char *[]){"name", "class", "type", NULL}, key) >= 0) {
            char *copy = memory_copy_text(json_string_value(value));
            json_string_set(value, text_trim(copy));
            free(copy);
        }
        trim_names(value);
    }
}

static json_t *parse_either(const Buffer *contents, Error *error) {
    if (buffer_text(contents)[strspn(buffer_text(contents), " \t\r\n")] == '<') {
        return tiled_parse_xml(contents, error);
    }
    json_error_t syntax;
    json_t *root = json_loadb(buffer_text(contents), contents->length, 0, &syntax);
    if (json_is_object(root)) {
        return root;
    }
    const enum json_error_code code = json_error_code(&syntax);
    if (root) {
        error_set(error, "is a JSON list, and not something of Tiled's");
    } else if (syntax.line < 0) {
        error_set(error, "needs more memory to read than there is");
    } else {
        error_set(error, "is %s: line %d, column %d: %s%s",
                  code == json_error_premature_end_of_input ? "cut short" : "not JSON", syntax.line,
                  syntax.column, syntax.text, syntax_advice(contents, &syntax));
    }
    json_decref(root);
    return NULL;
}

static json_t *parse(const Buffer *contents, Error *error) {
    json_t *root = parse_either(contents, error);
    trim_names(root);
    return root;
}

static bool read_contents(const TiledRequest *request, const char *path, Buffer *contents,
                          Error *error) {
    if (!request->files) {
        return file_read_within(path, TILED_FILE_LIMIT, contents, error);
    }
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *text = json_string_value(json_object_get(request->files, name));
    if (!text) {
        return error_set(error, "is not among the files that were given");
    }
    buffer_add(contents, text);
    return true;
}

json_t *tiled_load(const TiledRequest *request, const char *path, Error *error) {
    Buffer contents = {0};
    json_t *root = read_contents(request, path, &contents, error) ? parse(&contents, error) : NULL;
    buffer_free(&contents);
    return root;
}

static void gather_layers(Reader *reader, Layer group) {
    const json_t *layers = json_object_get(group.json, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *json = json_array_get(layers, i);
        const Layer layer = {json, group.offset_x + tiled_number(json, "offsetx"),
                             group.offset_y + tiled_number(json, "offsety"),
                             group.hidden || json_is_false(json_object_get(json, "visible"))};
        if (json_object_get(json, "layers")) {
            gather_layers(reader, layer);
        } else {
            arrput(reader->layers, layer);
        }
    }
}

// Returns how many tile layers have the name, of the hidden ones or of the others.
static size_t find_layers(Reader *reader, const char *name, bool hidden) {
    size_t matches = 0;
    EACH_IN (layer, reader->layers) {
        if (layer->hidden == hidden && strcmp(tiled_text(layer->json, "type"), "tilelayer") == 0 &&
            (!name || text_equal(tiled_text(layer->json, "name"), name))) {
            reader->floor = *layer;
            matches++;
        }
    }
    return matches;
}

// Returns how many tile layers could be the floor by the name, or with NULL by any name. A hidden
// layer counts only if no other does.
static size_t find_floor(Reader *reader, const char *name) {
    const size_t matches = find_layers(reader, name, false);
    if (matches > 0) {
        return matches;
    }
    return find_layers(reader, name, true);
}

static bool choose_floor(Reader *reader) {
    const TiledRequest *request = reader->request;
    const char *name = request->layer ? request->layer : "floor";
    const size_t matches = find_floor(reader, name);
    if (matches == 1) {
        return true;
    }
    if (matches == 0 && !request->layer &&
        (find_floor(reader, NULL) == 1 || find_floor(reader, TILED_FIRST_LAYER) == 1)) {
        return true;
    }
    Phrases names = {0};
    EACH_IN (layer, reader->layers) {
        if (strcmp(tiled_text(layer->json, "type"), "tilelayer") == 0 &&
            names.count < LAYERS_LISTED) {
            buffer_printf(phrases_next(&names), "'%.*s'",
                          CLIPPED(tiled_text(layer->json, "name"), 80));
        }
    }
    Buffer list = {0};
    if (!phrases_finish(&names, &list)) {
        buffer_add(&list, "none");
    }
    reader_report(reader, SEVERITY_ERROR, "has %s tile layer called '%s'; rename one%s. It has %s",
                  matches ? "more than one" : "no", name,
                  request->files ? "" : ", or choose with --floor", list.bytes);
    buffer_free(&list);
    return false;
}

// Returns a grid as the rows of a map, with its numbers lined up in columns.
static json_t *rows_of(const Grid *grid) {
    uint32_t highest = 0;
    EACH_OF (number, grid->numbers, (ptrdiff_t)grid->width * grid->height) {
        highest = MAX(highest, *number);
    }
    const int digits = snprintf(NULL, 0, "%" PRIu32, highest);
    json_t *rows = json_array();
    Buffer row = {0};
    for (int32_t y = 0; y < grid->height; y++) {
        buffer_truncate(&row, 0);
        EACH_OF (number, grid->numbers + (ptrdiff_t)y * grid->width, grid->width) {
            if (*number) {
                buffer_printf(&row, "%-*" PRIu32 " ", digits, *number);
            } else {
                buffer_printf(&row, "%-*s ", digits, ".");
            }
        }
        json_array_append_new(rows, json_string(buffer_text(&row)));
    }
    buffer_free(&row);
    return rows;
}

static json_t *compose_map(Reader *reader) {
    static const char *const lists[] = {"legend", "objects", "regions"};
    const Findings *findings = reader->request->findings;
    const size_t errors = findings->counts[SEVERITY_ERROR];
    reader_load_tilesets(reader);
    json_t *map =
        json_pack("{soso}", "rows", rows_of(&reader->grid), "legend", reader_legend(reader));
    reader_add_objects(reader, map);
    EACH_OF (list, lists, COUNT_OF(lists)) {
        if (json_array_size(json_object_get(map, *list)) == 0) {
            json_object_del(map, *list);
        }
    }
    Error error;
    json_t *normal = source_normalize(KIND_MAP, map, &error);
    if (!normal) {
        reader_report(reader, SEVERITY_ERROR, "%s", error.text);
    }
    json_decref(map);
    if (findings->counts[SEVERITY_ERROR] > errors) {
        json_decref(normal);
        return NULL;
    }
    return normal;
}

// Finds the floor's layer and decodes it into the grid, or reports why it cannot.
static bool read_floor(Reader *reader) {
    const char *orientation = tiled_text(reader->root, "orientation");
    if (!json_is_array(json_object_get(reader->root, "layers"))) {
        return reader_report(reader, SEVERITY_ERROR, "is not a Tiled map, as it has no layers");
    }
    if (strcmp(orientation, "hexagonal") == 0 || strcmp(orientation, "staggered") == 0) {
        return reader_report(reader, SEVERITY_ERROR,
                             "is a %s map, whose tiles are not in rows and columns; in Tiled, set "
                             "Map > Map Properties > Orientation to Orthogonal",
                             orientation);
    }
    gather_layers(reader, (Layer){.json = reader->root});
    if (!choose_floor(reader)) {
        return false;
    }
    Error error;
    if (!reader_decode_floor(reader, &error)) {
        return reader_report(reader, SEVERITY_ERROR, "the layer '%.*s' %s",
                             CLIPPED(tiled_text(reader->floor.json, "name"), 80), error.text);
    }
    return true;
}

json_t *tiled_read(const TiledRequest *request) {
    Error error;
    json_t *root = tiled_load(request, request->path, &error);
    Reader reader = {request, .root = root};
    if (!root) {
        reader_report(&reader, SEVERITY_ERROR, "%s", error.text);
        return NULL;
    }
    json_t *map = read_floor(&reader) ? compose_map(&reader) : NULL;
    arrfree(reader.layers);
    free(reader.grid.numbers);
    id_table_free(&reader.tiles);
    json_decref(reader.tilesets);
    json_decref(root);
    return map;
}
