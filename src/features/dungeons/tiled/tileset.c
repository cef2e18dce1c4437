// What the tilesets say of their tiles. The numbers are enough without it, so whatever is wrong
// here is only a warning.
#include "base/text.h"
#include "reading.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TILESET_LIMIT = 100 };

typedef struct Number {
    char text[24];
} Number;

static Number number_of(int64_t value) {
    Number number;
    snprintf(number.text, sizeof number.text, "%" PRId64, value);
    return number;
}

// Its path is from the map's folder.
static json_t *load_tileset(const Reading *reading, const char *source) {
    const char *map = reading->request->path;
    const char *slash = *source == '/' ? NULL : strrchr(map, '/');
    Buffer path = {0};
    Error error;
    buffer_printf(&path, "%.*s%s", slash ? (int)(slash - map) + 1 : 0, map, source);
    json_t *tileset = tiled_load(path.bytes, &error);
    if (!tileset) {
        reading_report(reading, SEVERITY_WARNING,
                       "the tileset %.*s is not used, so its tiles are floor unless a legend "
                       "says otherwise: it %s",
                       CLIPPED(source, 200), error.text);
    }
    buffer_free(&path);
    return tileset;
}

void reading_load_tilesets(Reading *reading) {
    const json_t *tilesets = json_object_get(reading->root, "tilesets");
    reading->tiles = json_object();
    if (json_array_size(tilesets) > TILESET_LIMIT) {
        reading_report(reading, SEVERITY_WARNING, "only the first %d tilesets are used",
                       TILESET_LIMIT);
    }
    for (size_t i = 0; i < json_array_size(tilesets) && i < TILESET_LIMIT; i++) {
        json_t *entry = json_array_get(tilesets, i);
        const char *source = tiled_text(entry, "source");
        const uint32_t first = (uint32_t)json_integer_value(json_object_get(entry, "firstgid"));
        json_t *tileset = *source ? load_tileset(reading, source) : json_incref(entry);
        size_t place = 0;
        json_t *tile = NULL;
        json_array_foreach(json_object_get(tileset, "tiles"), place, tile) {
            const uint32_t id = (uint32_t)json_integer_value(json_object_get(tile, "id"));
            json_object_set_new(reading->tiles, number_of(first + id).text,
                                json_pack("{sssO*}", "class", tiled_class(tile), "properties",
                                          json_object_get(tile, "properties")));
        }
        json_decref(tileset);
    }
}

const json_t *reading_tile(const Reading *reading, uint32_t number) {
    return json_object_get(reading->tiles, number_of(number).text);
}

// One of `tile_names`, or NULL.
static const char *meaning_named(const char *word) {
    const int place = text_index(tile_names, word);
    return place >= 0                                                ? tile_names[place]
           : text_equal(word, "stair") || text_equal(word, "stairs") ? "down"
                                                                     : NULL;
}

// By its property `is`, by a property of that name that is on, or by its class.
static const char *meaning_of(const Reading *reading, uint32_t number, const json_t *tile) {
    const char *stated = json_string_value(tiled_property(tile, "is"));
    if (stated && !meaning_named(stated)) {
        Buffer choices = {0};
        text_add_choices(&choices, tile_names);
        reading_report(reading, SEVERITY_WARNING, "tile %" PRIu32 " is '%.*s', which is not %s",
                       number, CLIPPED(stated, 40), choices.bytes);
        buffer_free(&choices);
    }
    const char *meaning = stated ? meaning_named(stated) : NULL;
    const json_t *properties = json_object_get(tile, "properties");
    for (size_t i = 0; !meaning && i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        meaning = json_is_true(json_object_get(property, "value"))
                      ? meaning_named(tiled_text(property, "name"))
                      : NULL;
    }
    return meaning ? meaning : meaning_named(tiled_class(tile));
}

static void add_meaning(const Reading *reading, uint32_t number, json_t *legend) {
    const json_t *tile = reading_tile(reading, number);
    const char *named = json_string_value(tiled_property(tile, "key"));
    json_t *key = named ? reading_find(reading, KIND_ITEM, named) : NULL;
    const char *is = named ? "door" : meaning_of(reading, number, tile);
    if (named && !key) {
        reading_report(reading, SEVERITY_WARNING,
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

json_t *reading_legend(const Reading *reading) {
    json_t *legend = json_array();
    IdTable seen = {0};
    EACH_OF (number, reading->grid.numbers, (ptrdiff_t)reading->grid.width * reading->grid.height) {
        if (*number && !id_table_get(&seen, *number)) {
            id_table_put(&seen, *number, &seen);
            add_meaning(reading, *number, legend);
        }
    }
    id_table_free(&seen);
    return legend;
}
