// What the tilesets say of their tiles. The numbers are enough without it, so whatever is wrong
// here is only a warning.
#include "base/text.h"
#include "reader.h"

#include <inttypes.h>
#include <string.h>

enum { TILESET_LIMIT = 100 };

// Returns the tileset at a path from the map's folder; or NULL, with a warning.
static json_t *load_tileset(const Reader *reader, const char *source) {
    const char *map = reader->request->path;
    const char *slash = *source == '/' ? NULL : strrchr(map, '/');
    Buffer path = {0};
    Error error;
    buffer_printf(&path, "%.*s%s", slash ? (int)(slash - map) + 1 : 0, map, source);
    json_t *tileset = tiled_load(reader->request, path.bytes, &error);
    if (!tileset) {
        reader_report(reader, SEVERITY_WARNING,
                      "the tileset %.*s is not used, so its tiles are floor unless a legend "
                      "says otherwise: it %s",
                      CLIPPED(source, 200), error.text);
    }
    buffer_free(&path);
    return tileset;
}

void reader_load_tilesets(Reader *reader) {
    const json_t *tilesets = json_object_get(reader->root, "tilesets");
    reader->tilesets = json_array();
    if (json_array_size(tilesets) > TILESET_LIMIT) {
        reader_report(reader, SEVERITY_WARNING, "only the first %d tilesets are used",
                      TILESET_LIMIT);
    }
    for (size_t i = 0; i < json_array_size(tilesets) && i < TILESET_LIMIT; i++) {
        json_t *entry = json_array_get(tilesets, i);
        const char *source = tiled_text(entry, "source");
        const uint32_t first = tiled_id(entry, "firstgid");
        json_t *tileset = *source ? load_tileset(reader, source) : json_incref(entry);
        size_t place = 0;
        json_t *tile = NULL;
        json_array_foreach(json_object_get(tileset, "tiles"), place, tile) {
            const uint32_t id = tiled_id(tile, "id");
            id_table_put(&reader->tiles, first + id, tile);
        }
        if (!tileset) {
            tileset = json_object();
        }
        json_object_set_new(tileset, "firstgid", json_integer(first));
        json_array_append_new(reader->tilesets, tileset);
    }
}

const json_t *reader_tile(const Reader *reader, uint32_t number) {
    return id_table_get(&reader->tiles, number);
}

const json_t *reader_tileset(const Reader *reader, uint32_t number) {
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(reader->tilesets); i++) {
        const json_t *tileset = json_array_get(reader->tilesets, i);
        const double first = tiled_number(tileset, "firstgid");
        if (first <= number && first >= tiled_number(found, "firstgid")) {
            found = tileset;
        }
    }
    return found;
}

// Returns the one of `tile_names` that a word means, or NULL.
static const char *meaning_named(const char *word) {
    const int place = text_index(tile_names, word);
    return place >= 0                                                ? tile_names[place]
           : text_equal(word, "stair") || text_equal(word, "stairs") ? "down"
                                                                     : NULL;
}

// Returns what a tile is: by its property `is`, by a flag property of that name, or by its class.
static const char *meaning_of(const Reader *reader, uint32_t number, const json_t *tile) {
    const char *stated = json_string_value(tiled_property(tile, "is"));
    if (stated && !meaning_named(stated)) {
        Buffer choices = {0};
        phrases_add_choices(&choices, tile_names);
        reader_report(reader, SEVERITY_WARNING, "tile %" PRIu32 " is '%.*s', which is not %s",
                      number, CLIPPED(stated, 40), choices.bytes);
        buffer_free(&choices);
    }
    const char *meaning = stated ? meaning_named(stated) : NULL;
    const json_t *properties = json_object_get(tile, "properties");
    for (size_t i = 0; !meaning && i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (json_is_true(json_object_get(property, "value"))) {
            meaning = meaning_named(tiled_text(property, "name"));
        }
    }
    return meaning ? meaning : meaning_named(tiled_class(tile));
}

static void add_legend_entry(const Reader *reader, uint32_t number, json_t *legend) {
    const json_t *tile = reader_tile(reader, number);
    const char *named = json_string_value(tiled_property(tile, "key"));
    json_t *key = named ? reader_find(reader, KIND_ITEM, named) : NULL;
    const char *is = named ? "door" : meaning_of(reader, number, tile);
    if (named && !key) {
        reader_report(reader, SEVERITY_WARNING,
                      "tile %" PRIu32 " has the key '%.*s', which is no item, so it has no lock",
                      number, CLIPPED(named, 80));
    }
    if (is) {
        json_array_append_new(
            legend,
            json_pack("{sIssso*so*}", "tile", (json_int_t)number, "is", is, "key", key,
                      "places_key",
                      json_is_false(tiled_property(tile, "places_key")) ? json_false() : NULL));
    }
}

json_t *reader_legend(const Reader *reader) {
    json_t *legend = json_array();
    IdTable seen = {0};
    EACH_OF (number, reader->grid.numbers, (ptrdiff_t)reader->grid.width * reader->grid.height) {
        if (*number && !id_table_get(&seen, *number)) {
            id_table_put(&seen, *number, &seen);
            add_legend_entry(reader, *number, legend);
        }
    }
    id_table_free(&seen);
    return legend;
}
